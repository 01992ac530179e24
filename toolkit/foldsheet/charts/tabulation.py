"""Lays a study's values out as a chart: its axes, what it holds and what repeats it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from foldsheet import limits
from foldsheet.charts.axis_values import ValuesBySlot, given_values, values_in_use, values_to_try
from foldsheet.charts.chart import SIZES, Chart
from foldsheet.charts.chart_table import ChartTable, are_alike
from foldsheet.charts.counted.declarations import COUNTED_CHARTS, CountedChart
from foldsheet.charts.declarations import CHARTS, DEFAULT_CHARTS, for_raises
from foldsheet.errors import FoldsheetError, InputError, warn
from foldsheet.formula.arrays import Array, Figures, at_rows, is_filled, is_text, spread_out
from foldsheet.formula.expression import is_blank
from foldsheet.options import option
from foldsheet.poker import entries
from foldsheet.poker.inputs import NO_LIMITS, SLOTS
from foldsheet.poker.rules import are_possible
from foldsheet.study.grid import Grid
from foldsheet.study.impossible import why_impossible
from foldsheet.study.study import Study, View
from foldsheet.values.value import Value, as_columns, is_standard_for

_CELLS_COMPARED = 200_000
# A range gives one equity and one fold for each size, which its own chart shows.
_BESIDE_A_RANGE = ("mdf",)


def charts_of(study: Study) -> list[Chart]:
    """The charts named; or else the default ones, and any that the user gave an input for."""
    served = (SLOTS[slot].chart for slot in study.values if SLOTS[slot].chart)
    usual = _BESIDE_A_RANGE if COUNTED_CHARTS["range"].suits(study) else DEFAULT_CHARTS
    names = study.look.charts or dict.fromkeys([*usual, *served])
    return [CHARTS[name] for name in names if name in CHARTS]


def counted_charts_of(study: Study) -> list[CountedChart]:
    """The counted charts named, and those that suit a study that asks for all or names none."""
    named = study.look.charts
    wants_all = CHARTS.keys() <= set(named)
    suitable = [
        chart.name
        for chart in COUNTED_CHARTS.values()
        if (wants_all or (chart.is_default and not named)) and chart.suits(study)
    ]
    names = dict.fromkeys([*named, *suitable])
    return [COUNTED_CHARTS[name] for name in names if name in COUNTED_CHARTS]


def chart_table(
    grid: Grid, chart: Chart, most_cells: int | None = None, *, as_data: bool = False
) -> ChartTable:
    """Beyond `most_cells` the chart is cut down with a warning; beyond the limit it is refused."""
    study = grid.study
    if chart.name in study.chart_views and not study.values:
        table = ChartTable(chart, study.chart_views[chart.name], grid.curves, grid.notation)
    else:
        table = tabulated(grid, chart, given_values(grid, chart, as_data=as_data), most_cells)
    if not table.exists.any():
        raise FoldsheetError(
            f"No cell of the {chart.name} chart can exist: {why_impossible(table.spot(0, 0))}"
        )
    return replace(table, chart=for_raises(chart)) if table.is_of_raises else table


def tabulated(
    grid: Grid, chart: Chart, given: ValuesBySlot, most_cells: int | None = None
) -> ChartTable:
    """The chart with these values or, if no cell can exist, with the nearest that allow one."""
    for values in values_to_try(grid, chart, given):
        whole = _without_needless_repeats(grid, chart, values_in_use(chart, values))
        chosen = _cut_down(chart, whole, most_cells) if most_cells else whole
        table = ChartTable(chart, _view(chart, chosen), grid.curves, grid.notation)
        exists = table.exists
        if "bet" not in values and chart.rows is SIZES:
            facing, times = table.figures[entries.facing], table.figures[entries.bet_times]
            exists = exists & is_standard_for(facing, times)
        if exists.any():
            _warn_of_replaced(chart, given, values)
            _warn_of_cuts(chart, whole, chosen)
            return replace(table, view=_only_rows(table.view, exists))
    return table


def _off_axis(chart: Chart, chosen: ValuesBySlot) -> list[str]:
    axes = [axis.slot for axis in chart.axes]
    return [slot for slot in SLOTS if slot in chosen and slot not in axes]


def _without_needless_repeats(grid: Grid, chart: Chart, chosen: ValuesBySlot) -> ValuesBySlot:
    for slot in _off_axis(chart, chosen):
        if len(chosen[slot]) > 1 and not _changes_figures(grid, chart, chosen, slot):
            chosen = chosen | {slot: chosen[slot][:1]}
    return chosen


def _changes_figures(grid: Grid, chart: Chart, chosen: ValuesBySlot, slot: str) -> bool:
    sample = _sample_of(chosen)
    given: dict[str, Any] = dict(grid.curves)
    for place, each in enumerate([slot, *(other for other in sample if other != slot)]):
        along = (-1, *(1,) * (len(sample) - place - 1))
        given |= {name: column.reshape(along) for name, column in as_columns(sample[each]).items()}
    figures = Figures(given)
    shape = np.broadcast_shapes(*(given[name].shape for name in given.keys() - grid.curves.keys()))
    possible = are_possible(figures, shape)
    if not are_alike(possible, possible[:1]):
        return True
    shown = (figures.spread(quantity, shape) for quantity in chart.shows)
    cells = (np.where(possible, each, "" if is_text(each) else 0) for each in shown)
    return not all(are_alike(each, each[:1]) for each in cells)


def _sample_of(chosen: ValuesBySlot) -> ValuesBySlot:
    """A large grid is judged by some of its values, with the least and the most of each kind."""
    sample = dict(chosen)
    while _cells(sample) > _CELLS_COMPARED:
        slot = max(sample, key=lambda slot: len(sample[slot]))
        fewer = {*_thinned(sample[slot], len(sample[slot]) // 8), *_extremes(sample[slot])}
        if len(fewer) == len(sample[slot]):
            break
        sample[slot] = tuple(value for value in sample[slot] if value in fewer)
    return sample


def _extremes(values: tuple[Value, ...]) -> set[Value]:
    kinds: dict[tuple[str, bool], list[Value]] = {}
    for value in values:
        kinds.setdefault((value.entry.name, is_blank(value.amount)), []).append(value)
    return {
        end(kind, key=lambda each: each.amount) for kind in kinds.values() for end in (min, max)
    }


def _thinned(values: tuple[Value, ...], most: int) -> tuple[Value, ...]:
    return tuple(values[place] for place in spread_out(len(values), most))


def _cells(chosen: ValuesBySlot) -> int:
    return math.prod(map(len, chosen.values()))


def _cut_down(chart: Chart, whole: ValuesBySlot, most_cells: int) -> ValuesBySlot:
    """Thins the values until the chart fits: repeats go first, and then values of the axes."""
    chosen = dict(whole)
    if chart.columns:
        chosen[chart.columns.slot] = _thinned(whole[chart.columns.slot], limits.SHEET_COLUMNS)
    while _cells(chosen) > most_cells:
        repeating = [slot for slot in _off_axis(chart, chosen) if len(chosen[slot]) > 1]
        slot = max(repeating or chosen, key=lambda slot: len(chosen[slot]))
        chosen[slot] = _thinned(whole[slot], len(chosen[slot]) // 2)
    return chosen


def _view(chart: Chart, chosen: ValuesBySlot) -> View:
    if (cells := _cells(chosen)) > limits.CHART_CELLS:
        raise InputError(
            f"The {chart.name} chart would have {cells:,} cells, and may have "
            f"{limits.CHART_CELLS:,}. Give fewer values, or leave it out with {option('charts')}."
        )
    others = _off_axis(chart, chosen)
    held = _columns_of({slot: chosen[slot] for slot in others if len(chosen[slot]) == 1})
    varied = [slot for slot in others if len(chosen[slot]) > 1]
    return View(
        {name: column.item() for name, column in held.items()},
        _columns_of({slot: chosen[slot] for slot in [*varied, chart.rows.slot]}),
        as_columns(chosen[chart.columns.slot]) if chart.columns else {},
    )


def _columns_of(chosen: Mapping[str, tuple[Value, ...]]) -> dict[str, Array]:
    """A row for every combination, the last slot changing fastest."""
    shape = [len(values) for values in chosen.values()]
    digits = np.indices(shape).reshape(len(shape), math.prod(shape))
    return {
        name: column[digit]
        for values, digit in zip(chosen.values(), digits, strict=True)
        for name, column in as_columns(values).items()
    }


def _only_rows(view: View, exists: Array) -> View:
    """The rows with a cell that exists. Entries left blank go too, but for a held limit."""
    rows = at_rows(view.rows, np.flatnonzero(exists.any(axis=1)))
    held = {n: each for n, each in view.held.items() if n in NO_LIMITS or not is_blank(each)}
    return replace(view, held=held, rows={n: c for n, c in rows.items() if is_filled(c).any()})


def _warn_of_replaced(chart: Chart, given: ValuesBySlot, used: ValuesBySlot) -> None:
    if replaced := [slot for slot, values in given.items() if used.get(slot) != values]:
        warn(
            f"The {chart.name} chart cannot exist with the values of {' and '.join(replaced)} "
            "that are given, so it shows others."
        )


def _warn_of_cuts(chart: Chart, whole: ValuesBySlot, chosen: ValuesBySlot) -> None:
    cuts = [
        f"{len(values):,} of the {len(whole[slot]):,} values of {slot}"
        for slot, values in chosen.items()
        if len(values) < len(whole[slot])
    ]
    if cuts:
        warn(f"The sheet {chart.sheet} shows {' and '.join(cuts)}. Results has them all.")
