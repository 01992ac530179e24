"""The plot that a chart declares, drawn for the panel of its worked example."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from foldsheet.charts.chart import Axis, Curves
from foldsheet.charts.chart_table import ChartTable
from foldsheet.formula.arrays import Array, Figures
from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.rules import are_possible
from foldsheet.printing.cheat_sheet.presentation import ChartPresentation
from foldsheet.printing.layout import Block, Plot, Ring, Scale, Series, round_scale, titled
from foldsheet.study.study import View
from foldsheet.values.notation import rounded
from foldsheet.values.value import Value
from foldsheet.wording.conditions import condition

HEIGHTS = (112, 420)
_STEPS = np.linspace(0.001, 1, 61) ** 2  # closest together near zero, where curves bend most
_MOST_LINES = 4
_LARGEST_SIZE = 4  # pots; a deep all-in would squeeze every usual size against the axis


def curves_of(presentation: ChartPresentation) -> Block | None:
    return _plotted(presentation, presentation.chart.curves)


def _plotted(presentation: ChartPresentation, curves: Curves | None) -> Block | None:
    if curves is None:
        return None
    panel = presentation.example_panel
    row, column = presentation.example_cell
    if curves.along not in SLOTS[panel.chart.rows.slot].entries:
        panel, row, column = _turned(panel), column, row
    positions = panel.cells(curves.position)
    if not math.isfinite(last := float(positions[panel.exists].max())):
        return _plotted(presentation, curves.otherwise)  # no size is a share of an empty pot
    at = float(positions[row, column])
    if curves.along.unit is Unit.SIZE:
        last = min(last, max(at, _LARGEST_SIZE))
    across = _across(panel, curves.along, last)
    xs = np.sort([*(_STEPS * across.high), at])
    lines = list(_lines(panel, curves, xs, column))
    if not lines:
        return None
    rings = (_sweep(panel, curves, each, np.array([at]))[0, column] for each in curves.shows)
    plot = Plot(
        across,
        round_scale(0, max(np.nanmax(line.ys) for line in lines), percent),
        lines,
        f"{', '.join(map(panel.chart.heading, curves.shows))}, by {across.title.lower()}.",
        [Ring(at, y) for y in rings if math.isfinite(y) and presentation.is_example_a_cell],
        HEIGHTS,
    )
    return titled(curves.title, _hint(panel, curves, is_ringed=bool(plot.marks)), plot)


def percent(share: float) -> str:
    return rounded(share * 100, 4, trimmed=True) + "%"


def _turned(panel: ChartTable) -> ChartTable:
    chart, view = panel.chart, panel.view
    assert chart.columns
    turned = replace(chart, rows=chart.columns, columns=chart.rows)
    return replace(panel, chart=turned, view=View(view.held, view.columns, view.rows))


def _across(panel: ChartTable, along: Quantity, last: float) -> Scale:
    title = panel.title(panel.chart.rows)
    if along.unit is not Unit.SIZE:
        return round_scale(0, max(last, 4), lambda each: rounded(each, 2, trimmed=True), title)

    def label(share: float) -> str:
        return panel.notation.label(Value(along, share)).removesuffix(" pot") if share else "0"

    return round_scale(0, max(last, 1), label, f"{title}, against the pot", steps=4)


def _lines(panel: ChartTable, curves: Curves, xs: Array, example: int) -> Iterator[Series]:
    """A line that never leaves zero is not drawn."""
    chart = panel.chart
    for quantity in curves.shows:
        ys = _sweep(panel, curves, quantity, xs)
        drawn = np.flatnonzero((ys > 1e-6).any(axis=0)).tolist()
        if chart.columns and len(curves.shows) == 1:
            for column in _few(drawn, example):
                yield Series(
                    _name(panel, chart.columns, column), xs.tolist(), ys[:, column].tolist()
                )
        elif example in drawn:
            heading = chart.heading(quantity)
            yield Series(
                heading, xs.tolist(), ys[:, example].tolist(), shaded=quantity == chart.bar
            )


def _name(panel: ChartTable, axis: Axis, column: int) -> str:
    value = panel.values(axis)[column]
    label = panel.notation.label(value)
    is_plain_number = label.removesuffix("%").replace(".", "").isdigit()
    return condition(SLOTS[axis.slot], value, panel.notation) if is_plain_number else label


def _few(columns: list[int], example: int) -> list[int]:
    """A few columns, evenly spread. The example's comes first, and so gets the unbroken line."""
    places = np.linspace(0, len(columns) - 1, min(_MOST_LINES, len(columns))).round()
    spread = [columns[int(place)] for place in places]
    if example not in columns:
        return spread
    spread.remove(min(spread, key=lambda column: abs(column - example)))
    return [example, *spread]


def _sweep(panel: ChartTable, curves: Curves, quantity: Quantity, xs: Array) -> Array:
    """The figure at these places along the rows' axis, for every column."""
    replaced = {entry.name for entry in SLOTS[panel.chart.rows.slot].entries}
    replaced.add(entries.chip.name)  # which would make steps of a curve
    given = {name: each for name, each in panel.figures.given.items() if name not in replaced}
    figures = Figures({**given, curves.along.name: xs[:, np.newaxis]})
    shape = len(xs), panel.shape[1]
    ys = np.where(are_possible(figures, shape), figures.spread(quantity, shape), np.nan)
    return ys - ys[:, :1] if curves.above_plain else ys


def _hint(panel: ChartTable, curves: Curves, *, is_ringed: bool) -> str:
    own = panel.conditions(without=SLOTS.keys() - set(panel.repeated_for))
    where = f" ({', '.join(own)})" if own else ""
    if len(curves.shows) > 1:
        return f"Rings mark the worked example{where}." if is_ringed else where.strip()
    figure = panel.chart.heading(curves.shows[0])
    figure = f"Points added to {figure.lower()}" if curves.above_plain else figure
    return f"{figure}{where}." + " The ring is the worked example." * is_ringed
