"""The EV line of one spot."""

from collections.abc import Sequence

import numpy as np

from foldsheet.formula.arrays import Figures
from foldsheet.poker import entries, ev
from foldsheet.poker.equity_and_fold import check_equity, fold
from foldsheet.poker.quantity import Unit
from foldsheet.printing.cheat_sheet.curves import HEIGHTS, percent
from foldsheet.printing.cheat_sheet.presentation import ChartPresentation
from foldsheet.printing.layout import Block, Plot, Ring, Series, round_scale, titled
from foldsheet.values.notation import rounded, with_plus
from foldsheet.wording.worked_sums import WorkedSums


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
        round_scale(0, 1, percent, "How often they fold", steps=4),
        round_scale(min(0, *ends), max(check, *ends), gain_label),
        [Series(move, (0, 1), ends.tolist(), shaded=True), Series(instead, (0, 1), (check, check))],
        "EV against how often they fold.",
        marks,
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
