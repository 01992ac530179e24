"""Lays a study's values out as a chart: its axes, what it holds and what repeats it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from foldsheet.analysis.charts.axis_values import (
    ValuesBySlot,
    given_values,
    inputs_recast,
    values_in_use,
    values_to_try,
)
from foldsheet.analysis.charts.chart_table import ChartTable, are_alike
from foldsheet.analysis.charts.counted.declarations import COUNTED_CHARTS, CountedChart
from foldsheet.analysis.charts.declarations import (
    ALL_IN_CHART,
    CHARTS,
    DEFAULT_CHARTS,
    SIZES,
    Axis,
    Chart,
    Curves,
    for_raises,
)
from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetError, InputError, warn
from foldsheet.base.options import option
from foldsheet.formula.arrays import Array, Figures, at_rows, is_filled, is_text, spread_out
from foldsheet.formula.expression import is_blank, names_in
from foldsheet.poker import entries, ev
from foldsheet.poker.equity_and_fold import equity_shift, fold
from foldsheet.poker.inputs import NO_LIMITS, SLOTS
from foldsheet.poker.quantity import Input, Unit
from foldsheet.poker.rules import are_possible
from foldsheet.study.grid import Grid, why_impossible
from foldsheet.study.study import View
from foldsheet.study.values.value import (
    Value,
    as_columns,
    as_values,
    distinct_values_in,
    first_alike,
    is_standard_for,
)

_CELLS_COMPARED = 200_000
# A range gives one equity and one fold for each size, which its own chart shows.
_BESIDE_A_RANGE = ("mdf",)


def charts_of(grid: Grid) -> list[Chart]:
    """The charts named; or else the default ones, and any that the user gave an input for."""
    study = grid.study
    served = [SLOTS[slot].chart for slot in study.values if SLOTS[slot].chart]
    served += [ALL_IN_CHART] if grid.all_ins_faced else []
    usual = _BESIDE_A_RANGE if COUNTED_CHARTS["range"].suits(study) else DEFAULT_CHARTS
    names = study.look.charts or dict.fromkeys([*(() if grid.only_all_ins else usual), *served])
    return [CHARTS[name] for name in names if name in CHARTS]


def counted_charts_of(grid: Grid) -> list[CountedChart]:
    """The counted charts named, and those that suit a study that asks for all or names none."""
    named = grid.study.look.charts
    wants_all = CHARTS.keys() - {ALL_IN_CHART} <= set(named)  # a stored list may predate that one
    suitable = [
        chart.name
        for chart in COUNTED_CHARTS.values()
        if wants_all or (chart.is_default and not named)
        if chart.suits(grid.study) and not grid.only_all_ins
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


def inputs_unused(grid: Grid, chart: Chart | CountedChart) -> set[str]:
    """The slots on which none of a chart's figures rests."""
    if isinstance(chart, CountedChart):
        return set(chart.unused)
    given = chart_table(grid, chart).figures.given
    used = {slot for slot, declared in SLOTS.items() if declared.is_among(given)}
    return SLOTS.keys() - used - inputs_recast(grid, chart)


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


# What a chart needs for a person, and not for a program: full axes, and the opponents' folds.

_OPPONENTS = Chart(
    name="opponents",
    sheet="",
    topic="",
    subject="",
    question="How often do your opponents fold?",
    hint="A bet pays where they fold more often than it needs.",
    rows=SIZES,
    columns=Axis("fold", "Opponent", ()),
    shows=(fold, equity_shift),
    worked=(),
    headings=((fold, "They fold"), (equity_shift, "Change in your equity")),
)


def with_full_axes(table: ChartTable) -> ChartTable:
    """An axis of one value gives its place to the input that would have repeated the chart most."""
    for on_rows in (True, False):
        axis = table.chart.rows if on_rows else table.chart.columns
        side = table.view.rows if on_rows else table.view.columns
        if axis is None or len(distinct_values_in(axis.slot, side, most=2)) > 1:
            continue
        counts = {
            slot: len(distinct_values_in(slot, table.view.rows))
            for slot in SLOTS
            if slot != table.chart.rows.slot
        }
        most = max(counts, key=counts.__getitem__)
        if counts[most] > 1:
            table = (_along_rows if on_rows else _along_columns)(table, SLOTS[most])
    return table


def _along_rows(table: ChartTable, declared: Input) -> ChartTable:
    view, chart = table.view, table.chart
    single, rows = _parted(view.rows, chart.rows.slot)
    held = {name: each[0].item() for name, each in single.items()}
    plotted = rows.get(declared.name, np.nan)
    curves = None
    if chart.curves and declared.unit is Unit.AMOUNT and np.all(is_filled(plotted)):
        title = f"What does the {declared.label.lower()} change?"
        curves = Curves(title, chart.curves.shows, declared, declared)
    chart = replace(chart, rows=_axis_of(declared), curves=curves)
    return replace(table, chart=chart, view=View({**view.held, **held}, rows, view.columns))


def _along_columns(table: ChartTable, declared: Input) -> ChartTable:
    view, chart = table.view, table.chart
    _, others = _parted(view.rows, declared.name)
    firsts = np.unique(first_alike(others.values()))
    turned = View(
        {**view.held, **{name: each[0].item() for name, each in view.columns.items()}},
        {name: each[firsts] for name, each in others.items()},
        as_columns(distinct_values_in(declared.name, view.rows)),
    )
    runs_down = chart.curves and chart.curves.along in SLOTS[chart.rows.slot].entries
    chart = replace(chart, columns=_axis_of(declared), curves=chart.curves if runs_down else None)
    return replace(table, chart=chart, view=turned)


def _parted(columns: Mapping[str, Array], slot: str) -> tuple[dict[str, Array], dict[str, Array]]:
    """The columns of one slot, and the others."""
    own = {
        entry.name: columns[entry.name] for entry in SLOTS[slot].entries if entry.name in columns
    }
    return own, {name: each for name, each in columns.items() if name not in own}


def _axis_of(declared: Input) -> Axis:
    return Axis(declared.name, declared.label, ())


def opponents_beside(grid: Grid, chart: Chart) -> ChartTable | None:
    """What the named opponents do at each size, for a chart that is read against their folds."""
    if ev.breakeven_fold not in chart.shows and fold not in names_in(chart.shows):
        return None
    given = given_values(grid, _OPPONENTS)
    typed = grid.study.values.get("fold", ())
    named = {value.amount for value in typed if value.entry == entries.opponent}
    named |= set(grid.spots.entries.get(entries.opponent.name, ()))
    opponents = [each for each in grid.study.opponents if each.name in named]
    if not opponents:
        return None
    has_shifts = "cards" not in given and any(each.equity_shift for each in opponents)
    folds = as_values(entries.opponent, *(each.name for each in opponents))
    shown = replace(_OPPONENTS, shows=(fold, equity_shift) if has_shifts else (fold,))
    table = tabulated(grid, shown, given | {"fold": folds})
    return table if table.exists.any() else None
