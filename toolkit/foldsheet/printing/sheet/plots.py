"""A chart's curves, and the EV line."""

import math
from collections.abc import Iterator

import numpy as np

from foldsheet.formula.arrays import Array, Figures
from foldsheet.poker import entries, ev
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.printing.layout import Block, Line, Mark, Plot, Scale, round_scale, titled
from foldsheet.printing.sheet.showing import Showing
from foldsheet.study.chart_table import ChartTable
from foldsheet.study.charts import Curves
from foldsheet.study.grid import are_possible
from foldsheet.study.notation import MINUS, rounded
from foldsheet.study.values import Value
from foldsheet.study.working import Working

_POINTS_ON_A_CURVE = 41
_MOST_LINES = 4
_HEIGHTS = (112, 330)


def ev_line(showing: Showing) -> Block:
    """The example's EV, from never folding to always, against what it could do instead."""
    spot, notation = showing.spot, showing.grid.notation
    phrase = Working(spot, notation).phrase
    ends = Figures({**spot.given, entries.fold_given.name: np.array([0.0, 1.0])}).spread(ev.ev, 2)
    check = spot.number(ev.check_ev)
    move, instead = ("Raise", "No raise") if spot[entries.facing] > 0 else ("Bet", "Check")

    marks = []
    if needed := spot.number(ev.breakeven_fold):
        marks.append(Mark(needed, 0, f"breaks even at {phrase(ev.breakeven_fold)}"))
    verdict = (
        f"Against {'calling or folding' if move == 'Raise' else 'a check'}, it needs no folds."
    )
    if to_beat := spot.number(ev.fold_to_beat_check):
        rival = (
            "calling" if move == "Raise" and check else "folding" if move == "Raise" else "a check"
        )
        verdict = f"It beats {rival} above {phrase(ev.fold_to_beat_check)} folds."
        marks += [Mark(to_beat, check)] if to_beat != needed else []

    title = showing.chart.question.replace(" bet ", f" {move.lower()} ")
    slope = f"A point of folds is worth {phrase(ev.ev_per_point)}."
    plot = Plot(
        round_scale(0, 1, _percent, "How often they fold", steps=4),
        round_scale(min(0, *ends), max(check, *ends), _gain),
        [Line(move, (0, 1), ends.tolist(), shaded=True), Line(instead, (0, 1), (check, check))],
        f"EV against how often they fold. {slope}",
        marks,
        _HEIGHTS,
    )
    return titled(
        title,
        f"{showing.described(spot, (ev.ev, ev.check_ev), but='fold')} {slope} {verdict}",
        plot,
    )


def curves_of(showing: Showing) -> Block | None:
    """For the panel of the worked example, whose cell is ringed."""
    curves, panel = showing.chart.curves, showing.example_panel
    if curves is None:
        return None
    last = float(panel.cells(curves.position)[panel.exists].max())
    if not math.isfinite(last):
        return None  # no size is a share of an empty pot
    across = _across(panel, curves.along, last)
    xs = np.linspace(across.high * 1e-6, across.high, _POINTS_ON_A_CURVE)
    if curves.along.unit is Unit.COUNT:
        xs = np.arange(across.high + 1)
    row, column = showing.example_cell
    lines = list(_lines(panel, curves, xs, column))
    if not lines:
        return None
    at = float(panel.cells(curves.position)[row, column])
    marks = [
        Mark(at, y)
        for q in curves.shows
        for y in _sweep(panel, curves, q, np.array([at]))[:, column]
    ]
    highest = max(np.nanmax(line.ys, initial=0.001) for line in lines)
    plot = Plot(
        across,
        round_scale(0, highest, _percent),
        lines,
        f"{', '.join(map(panel.chart.heading, curves.shows))}, by {across.title.lower()}.",
        [mark for mark in marks if math.isfinite(mark.y) and (mark.y or not curves.above_plain)],
        _HEIGHTS,
    )
    return titled(curves.title, _hint(panel, curves), plot)


def _across(panel: ChartTable, along: Quantity, last: float) -> Scale:
    title = panel.title(panel.chart.rows)
    if along.unit is not Unit.SIZE:
        most = max(last, 12 if along.unit is Unit.COUNT else 4)
        return round_scale(0, most, lambda each: f"{each:g}", title, whole=True)

    def label(share: float) -> str:
        return panel.notation.label(Value(along, share)).removesuffix(" pot") if share else "0"

    return round_scale(0, max(last, 1), label, f"{title}, in pots", steps=4)


def _lines(panel: ChartTable, curves: Curves, xs: Array, example: int) -> Iterator[Line]:
    chart = panel.chart
    labels = panel.labels(chart.columns) if chart.columns else []
    columns = (
        _few(range(curves.above_plain, panel.shape[1]), example)
        if curves.shows[1:] == ()
        else [example]
    )
    for quantity in curves.shows:
        ys = _sweep(panel, curves, quantity, xs)
        for column in columns:
            label = labels[column] if labels and not curves.shows[1:] else chart.heading(quantity)
            if np.isfinite(ys[:, column]).any():
                yield Line(label, xs.tolist(), ys[:, column].tolist(), shaded=quantity == chart.bar)


def _few(columns: range, example: int) -> list[int]:
    """Spread over them all. The example's comes first, and so has the boldest line."""
    places = np.linspace(0, len(columns) - 1, min(_MOST_LINES, len(columns))).round()
    spread = [columns[int(place)] for place in places]
    if example not in columns:
        return spread
    spread.remove(min(spread, key=lambda column: abs(column - example)))
    return [example, *spread]


def _sweep(panel: ChartTable, curves: Curves, quantity: Quantity, xs: Array) -> Array:
    """The figure at these places along the rows' axis, for every column."""
    replaced = {entry.name for entry in SLOTS[panel.chart.rows.slot].entries}
    given = {name: each for name, each in panel.figures.given.items() if name not in replaced}
    figures = Figures({**given, curves.along.name: xs[:, np.newaxis]})
    shape = len(xs), panel.shape[1]
    ys = np.where(are_possible(figures, shape), figures.spread(quantity, shape), np.nan)
    return ys - ys[:, :1] if curves.above_plain else ys


def _hint(panel: ChartTable, curves: Curves) -> str:
    subject = "Rings mark the worked example"
    if panel.chart.columns:
        figure = panel.chart.heading(curves.shows[0])
        figure = f"Points added to {figure.lower()}" if curves.above_plain else figure
        subject = f"{figure}, by {panel.title(panel.chart.columns).lower()}"
    own = panel.conditions(without=SLOTS.keys() - set(panel.repeated_for))
    return f"{subject} ({', '.join(own)})." if own else f"{subject}."


def _percent(share: float) -> str:
    return rounded(share * 100, 3, trimmed=True) + "%"


def _gain(amount: float) -> str:
    text = rounded(amount, 7, trimmed=True)
    return text if text == "0" or text.startswith(MINUS) else f"+{text}"
