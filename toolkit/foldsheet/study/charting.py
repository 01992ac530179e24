"""Chooses each chart's values from a study."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array, Figures, is_filled, is_text
from foldsheet.formula.expression import is_blank
from foldsheet.formula.graph import names_in
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.rules import RULES
from foldsheet.study.chart_table import ChartTable, are_alike
from foldsheet.study.charts import CHARTS, DEFAULT_CHARTS, SIZES, Axis, Chart
from foldsheet.study.example import example_spot
from foldsheet.study.grid import Grid, are_possible
from foldsheet.study.impossible import why_impossible
from foldsheet.study.study import EXAMPLE, Study, View
from foldsheet.study.values import (
    TYPICAL_EQUITY,
    USUAL,
    Value,
    as_columns,
    blank_of,
    distinct,
    is_standard_for,
    ladder,
    multiples_as_shares,
    standard_bets,
    value_in,
    values_in,
)
from foldsheet.system import limits
from foldsheet.system.errors import InputError, warn

Chosen = dict[str, tuple[Value, ...]]  # by slot

MOST_FROM_A_LIST = 12  # values on an axis, and repeats of a chart
_HELD = {"pot": USUAL["pot"], "fold": USUAL["fold"]} | {
    "equity": ladder(entries.equity_given, TYPICAL_EQUITY)
}


def charts_of(study: Study) -> list[Chart]:
    """Those named; or else the default ones, and any that the user gave an input for."""
    served = (SLOTS[slot].chart for slot in study.values if SLOTS[slot].chart)
    names = study.look.charts or dict.fromkeys([*DEFAULT_CHARTS, *served])
    return [CHARTS[name] for name in names]


def chart_table(grid: Grid, chart: Chart, most_cells: int | None = None) -> ChartTable:
    """Beyond `most_cells` the chart is cut down with a warning; beyond the limit it is refused."""
    study = grid.study
    view = study.views.get(chart.name)
    if view is None or study.values:
        view = _view(grid, chart, most_cells)
    return ChartTable(chart, view, grid.curves, grid.notation)


def _view(grid: Grid, chart: Chart, most_cells: int | None) -> View:
    given = _given_values(grid, chart)
    chosen = _in_use(chart, _with_ladders(chart, given))
    axes = [axis.slot for axis in chart.axes]
    others = [slot for slot in SLOTS if slot in chosen and slot not in axes]
    for slot in others:
        if not _changes_figures(grid, chart, chosen, slot):
            chosen[slot] = chosen[slot][:1]
    if most_cells:
        _cut_down(chart, chosen, others, most_cells)
    if (cells := math.prod(map(len, chosen.values()))) > limits.CHART_CELLS:
        raise InputError(
            f"The {chart.name} chart would have {cells:,} cells, and may have "
            f"{limits.CHART_CELLS:,}. Give fewer values, or leave it out with --charts."
        )
    held = _columns_of({slot: chosen[slot] for slot in others if len(chosen[slot]) == 1})
    varied = [slot for slot in others if len(chosen[slot]) > 1]
    view = View(
        {name: column.item() for name, column in held.items()},
        _columns_of({slot: chosen[slot] for slot in [*varied, axes[0]]}),
        as_columns(chosen[axes[1]]) if chart.columns else {},
    )
    table = ChartTable(chart, view, grid.curves, grid.notation)
    return _without_impossible_rows(table, has_standard_bets="bet" not in given)


def _given_values(grid: Grid, chart: Chart) -> Chosen:
    """A workbook's own sheet, or else its calculator, or else the list; and flags over those."""
    study = grid.study
    given: Chosen = {}
    if view := study.views.get(chart.name) or study.views.get(EXAMPLE):
        own_axes = () if chart.name in study.views else [axis.slot for axis in chart.axes]
        for slot in SLOTS.keys() - own_axes:
            held = value_in(slot, view.held)
            found = values_in(slot, view.rows) or values_in(slot, view.columns)
            if found or held:
                given[slot] = distinct([held] if held else found)
    elif study.spots is not None:
        given = _listed_values(grid, chart)
    return given | dict(study.values)


def _listed_values(grid: Grid, chart: Chart) -> Chosen:
    """A list's values where they are few. Charts are for look-up, so many give way to a ladder."""
    spots = grid.spots
    listed: Chosen = {}
    for slot in SLOTS:
        if (own := spots.have(slot)).any():
            columns = {name: column[own] for name, column in spots.entries.items()}
            listed[slot] = distinct(values_in(slot, columns))
    if len(listed.get("pot", ())) > 1 and entries.bet_chips.name in as_columns(
        listed.get("bet", ())
    ):
        del listed["bet"]  # amounts bet into different pots make no axis
    axes = {axis.slot for axis in chart.axes}
    others = _in_use(chart, _with_ladders(chart, listed)).keys() - axes
    repeats = math.prod(len(listed.get(slot, "1")) for slot in others)
    if repeats > MOST_FROM_A_LIST:
        warn(
            f"The spots of {spots.place} differ too much for a chart of each, so the charts hold "
            "the first spot's values. Every spot is in the results; `foldsheet report` prints each."
        )
        first = example_spot(grid).given
        listed |= {slot: (value,) for slot in others if (value := value_in(slot, first))}
    return {
        slot: tuple(sorted(values, key=_rising)) if slot in axes else values
        for slot, values in listed.items()
        if len(values) <= MOST_FROM_A_LIST
    }


def _rising(value: Value) -> tuple[str, Any]:
    return value.entry.name, value.amount


def _with_ladders(chart: Chart, given: Chosen) -> Chosen:
    chosen = {**_HELD, **given}
    facing = [value.amount for value in chosen.get("facing", USUAL["facing"])]
    for axis in chart.axes:
        own = tuple(value for value in given.get(axis.slot, ()) if _belongs(value, axis))
        standard = standard_bets(facing) if axis is SIZES else axis.ladder
        chosen[axis.slot] = distinct(axis.plain + (own or standard))
    if "bet" in chosen and "facing" not in chosen:
        chosen["bet"] = multiples_as_shares(chosen["bet"])
    if entries.outs.name in as_columns(chosen["equity"]):
        chosen.setdefault("street", USUAL["street"])
    return chosen


def _belongs(value: Value, axis: Axis) -> bool:
    is_no_bet = axis.slot == "facing" and not value.amount
    return axis.only in (None, value.entry) and not is_no_bet and value not in axis.plain


def _in_use(chart: Chart, chosen: Chosen) -> Chosen:
    """Only what the chart's figures rest on. Of a fold, that may be just the opponent's name."""
    given = {value.entry.name for values in chosen.values() for value in values}
    simplify = Simplifier(given | {curve.name for curve in entries.CURVES})
    needed = set(names_in(map(simplify, chart.shows)))
    if needed & set(SLOTS["bet"].entries):
        needed |= set(names_in(simplify(rule.holds) for rule in RULES))
    in_use: Chosen = {}
    for slot, values in chosen.items():
        if used := [value.entry for value in values if value.entry in needed]:
            blank = Value(used[0], blank_of(used[0]))
            in_use[slot] = distinct(value if value.entry in needed else blank for value in values)
    return in_use


def _changes_figures(grid: Grid, chart: Chart, chosen: Chosen, slot: str) -> bool:
    if len(chosen[slot]) == 1:
        return False
    # A large grid is judged by some of its values, always with the first and the last of each.
    most = max(3, int((limits.CHART_CELLS / 10) ** (1 / sum(len(v) > 1 for v in chosen.values()))))
    given: dict[str, Any] = dict(grid.curves)
    for place, each in enumerate([slot, *chosen.keys() - {slot}]):
        along = (-1, *(1,) * (len(chosen) - place - 1))
        columns = as_columns(_spread_out(chosen[each], most))
        given |= {name: column.reshape(along) for name, column in columns.items()}
    figures = Figures(given)
    shape = np.broadcast_shapes(*(given[name].shape for name in given.keys() - grid.curves.keys()))
    possible = are_possible(figures, shape)
    if not are_alike(possible, possible[:1]):
        return True
    shown = (figures.spread(quantity, shape) for quantity in chart.shows)
    cells = (np.where(possible, each, "" if is_text(each) else 0) for each in shown)
    return not all(are_alike(each, each[:1]) for each in cells)


def _spread_out(values: tuple[Value, ...], most: int) -> tuple[Value, ...]:
    places = np.linspace(0, len(values) - 1, min(most, len(values))).round().astype(int)
    return tuple(values[place] for place in places)


def _cut_down(chart: Chart, chosen: Chosen, others: list[str], most_cells: int) -> None:
    before = {slot: len(values) for slot, values in chosen.items()}
    while math.prod(map(len, chosen.values())) > most_cells:
        slot = max([s for s in others if chosen[s][1:]] or chosen, key=lambda s: len(chosen[s]))
        chosen[slot] = _spread_out(chosen[slot], len(chosen[slot]) // 2)
    cuts = [
        f"{len(values):,} of the {before[slot]:,} values of {slot}"
        for slot, values in chosen.items()
        if len(values) < before[slot]
    ]
    if cuts:
        warn(f"The sheet {chart.sheet} shows {' and '.join(cuts)}. Results has them all.")


def _columns_of(chosen: Mapping[str, tuple[Value, ...]]) -> dict[str, Array]:
    """A row for every combination, the last slot changing fastest."""
    shape = [len(values) for values in chosen.values()]
    digits = np.indices(shape).reshape(len(shape), math.prod(shape))
    return {
        name: column[digit]
        for values, digit in zip(chosen.values(), digits, strict=True)
        for name, column in as_columns(values).items()
    }


def _without_impossible_rows(table: ChartTable, *, has_standard_bets: bool) -> View:
    exists, view = table.exists, table.view
    if has_standard_bets and table.chart.rows is SIZES:
        exists = exists & is_standard_for(*(table.figures[e] for e in _STANDARD_BET_ENTRIES))
    if not exists.any():
        raise InputError(
            f"No cell of the {table.chart.name} chart can exist: {why_impossible(table.spot(0, 0))}"
        )
    rows = {name: column[exists.any(axis=1)] for name, column in view.rows.items()}
    held = {name: each for name, each in view.held.items() if name in _LIMITS or not is_blank(each)}
    return replace(view, held=held, rows={n: c for n, c in rows.items() if is_filled(c).any()})


_STANDARD_BET_ENTRIES = (entries.facing, entries.bet_times)
_LIMITS = (entries.stack.name, entries.rake_cap.name)
