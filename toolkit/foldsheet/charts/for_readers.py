"""What a chart needs for a person, and not for a program: full axes, and the opponents' folds."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from foldsheet.charts.axis_values import given_values
from foldsheet.charts.chart import SIZES, Axis, Chart, Curves
from foldsheet.charts.chart_table import ChartTable
from foldsheet.charts.tabulation import tabulated
from foldsheet.formula.arrays import Array, is_filled
from foldsheet.formula.graph import names_in
from foldsheet.poker import entries, ev
from foldsheet.poker.declaration import Input
from foldsheet.poker.equity_and_fold import equity_shift, fold
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Unit
from foldsheet.study.grid import Grid
from foldsheet.study.study import View
from foldsheet.values.value import as_columns, as_values, distinct_values_in, first_alike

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
