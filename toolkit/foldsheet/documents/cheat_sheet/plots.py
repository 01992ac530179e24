"""The plot that a chart declares, and the EV line of one spot."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from foldsheet.analysis.charts.chart_table import ChartTable
from foldsheet.analysis.charts.declarations import ALL_IN_CHART, Axis, Curves
from foldsheet.analysis.wording.assumptions import condition
from foldsheet.analysis.wording.worked_sums import WorkedSums
from foldsheet.documents.cheat_sheet.presentation import ChartPresentation
from foldsheet.formula.arrays import Array, Figures
from foldsheet.poker import entries, ev, facing
from foldsheet.poker.equity_and_fold import check_equity, fold
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.rules import are_possible
from foldsheet.render.layout.blocks import Block
from foldsheet.render.layout.plot import Plot, Ring, Scale, Series, round_scale
from foldsheet.render.layout.text import titled
from foldsheet.study.study import View
from foldsheet.study.values.notation import axis_percent, rounded, with_plus
from foldsheet.study.values.value import Value

HEIGHTS = (112, 420)
_STEPS = np.linspace(0.001, 1, 61) ** 2  # closest together near zero, where curves bend most
_MOST_LINES = 4
_LARGEST_SIZE = 4  # pots; a deep all-in would squeeze every usual size against the axis


def curves_of(presentation: ChartPresentation) -> Block | None:
    if presentation.chart.name == ALL_IN_CHART:
        working = WorkedSums(presentation.spot, presentation.grid.notation)
        plot = call_plot(working, HEIGHTS, has_hand=presentation.has_hand)
        return titled("What is the call worth at each equity?", "The worked example's call.", plot)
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
        round_scale(0, max(np.nanmax(line.ys) for line in lines), axis_percent),
        lines,
        f"{', '.join(map(panel.chart.heading, curves.shows))}, by {across.title.lower()}.",
        [Ring(at, y) for y in rings if math.isfinite(y) and presentation.is_example_a_cell],
        HEIGHTS,
    )
    return titled(curves.title, _hint(panel, curves, is_ringed=bool(plot.marks)), plot)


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


def ev_line(presentation: ChartPresentation) -> Block:
    spot = presentation.spot
    working = WorkedSums(spot, presentation.grid.notation)
    plot = ev_plot(working, HEIGHTS)
    unsaid = "" if spot[entries.opponent] else "fold"  # an opponent also shifts the equity
    situation = presentation.described(spot, (ev.ev, ev.check_ev), but=unsaid)
    against = _against(working, plot.lines[1].label.lower())
    return titled(_slope(working), f"{situation} {against}", plot)


def ev_plot(working: WorkedSums, heights: tuple[float, float], rings: Sequence[Ring] = ()) -> Plot:
    """A bet's EV, from never folding to always, against what could be done instead."""
    spot = working.spot
    ends = Figures({**spot.given, fold.name: np.array([0.0, 1.0])}).spread(ev.ev, 2)
    check = spot.number(ev.check_ev)
    move, instead = "Bet", "Check"
    if spot[entries.facing] > 0:
        move, instead = "Raise", "Call" if check > 0 else "Fold"

    marks = list(rings)
    if needed := spot.number(ev.breakeven_fold):
        marks.append(Ring(needed, 0, f"breaks even at {working.phrase(ev.breakeven_fold)}"))
    if 0 < (to_beat := spot.number(ev.fold_to_beat_check)) <= 1 and check > 0:
        marks.append(Ring(to_beat, check))

    return Plot(
        round_scale(0, 1, axis_percent, "How often they fold", steps=4),
        round_scale(min(0, *ends), max(check, *ends), gain_label),
        [Series(move, (0, 1), ends.tolist(), shaded=True), Series(instead, (0, 1), (check, check))],
        "EV against how often they fold.",
        marks,
        heights,
    )


def call_plot(working: WorkedSums, heights: tuple[float, float], *, has_hand: bool) -> Plot:
    """A call's EV, from never winning to always."""
    spot, equity = working.spot, facing.realised_calling_equity
    swept = Figures({**spot.given, equity.name: np.array([0.0, 1.0])})
    ends = swept.spread(facing.facing_call_ev, 2).tolist()
    needed = facing.facing_call_equity
    rings = [Ring(spot.number(needed), 0, f"breaks even at {working.phrase(needed)}")]
    if has_hand:
        rings.append(Ring(spot.number(equity), spot.number(facing.facing_call_ev), "your hand"))
    return Plot(
        round_scale(0, 1, axis_percent, "Your equity", steps=4),
        round_scale(min(0, *ends), max(0, *ends), gain_label),
        [Series("Call", (0, 1), ends, shaded=True), Series("Fold", (0, 1), (0, 0))],
        "The EV of a call against your equity.",
        rings,
        heights,
    )


def _slope(working: WorkedSums) -> str:
    slope = working.spot.number(ev.ev_per_point)
    amount = working.notation.phrase(abs(slope), Unit.WORTH)
    if amount == working.notation.phrase(0, Unit.WORTH):
        return "Folds barely change the EV" if slope else "Folds do not change the EV"
    return f"Each point of folds {'adds' if slope > 0 else 'costs'} {amount}"


def _against(working: WorkedSums, instead: str) -> str:
    """Names the equity of the check, which is a guess unless it was given or counted."""
    spot, to_beat = working.spot, working.spot.number(ev.fold_to_beat_check)
    if to_beat >= 1:
        return f"It never beats a {instead}."
    if instead != "fold":
        instead += f" that wins {working.notation.operand(spot[check_equity], Unit.SHARE)}"
    if not to_beat:
        return f"It is never worse than a {instead}."
    return f"Above {working.phrase(ev.fold_to_beat_check)} folds it beats a {instead}."


def gain_label(amount: float) -> str:
    return with_plus(rounded(amount, 7, trimmed=True))
