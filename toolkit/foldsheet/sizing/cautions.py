"""The reasons to doubt a best size."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import all_of, filled, when
from foldsheet.poker import entries
from foldsheet.poker.equity_and_fold import felt_size
from foldsheet.poker.opponents import Opponent
from foldsheet.poker.sizing import best, played, verdict
from foldsheet.poker.sizing.curve_ends import MARGIN
from foldsheet.sizing.comparison import Comparison


class Caution(NamedTuple):
    sign: str
    sentence: str  # beside one spot
    clause: str = ""  # in the summary, if it belongs there


RESTS_ON_CHECK = Caution(
    "?",
    "It depends on the equity of a check or call, which was not given.",
    "the best play depends on what a check or call wins (give their range, or a check equity)",
)
OFF_THE_CURVE = Caution(
    "§",
    "That size is beyond their curve, which is taken to be flat there.",
    "the size is beyond the ends of the opponent's curve",
)
_SIZE_JUDGED = when(best.has_best, best.best_size, felt_size)  # the best, or else the one played
_CONDITIONS = {
    RESTS_ON_CHECK: verdict.rests_on_check,
    Caution("*", "A larger size may be better still."): filled(verdict.is_largest),
    Caution("†", "Equity is the same at every size, which flatters large bets."): (
        filled(verdict.is_equity_held)
    ),
    Caution("‡", "Folds are the same at every size."): filled(verdict.is_fold_held),
    Caution("°", "Later streets, which are not counted, could change this."): (
        verdict.ignores_later_bets
    ),
    Caution("¶", "The pot is assumed."): all_of(best.has_best, verdict.rests_on_assumed_pot),
}


def cautions_of(comparison: Comparison, opponents: Sequence[Opponent]) -> dict[Caution, Array]:
    """The cautions that apply, each with the spots that it applies to."""
    found = {caution: comparison.of_spot(holds) > 0 for caution, holds in _CONDITIONS.items()}
    found[OFF_THE_CURVE] = _are_off_the_curve(comparison, opponents)
    return {caution: spots for caution, spots in found.items() if spots.any()}


def _are_off_the_curve(comparison: Comparison, opponents: Sequence[Opponent]) -> Array:
    size, against, has_cards = map(
        comparison.of_spot, (_SIZE_JUDGED, entries.opponent, played.has_cards)
    )

    def is_outside(points: Sequence[tuple[float, object]]) -> Array:
        if len(points) < 2:
            return size > 0
        return (size < points[0][0] - MARGIN) | (size > points[-1][0] + MARGIN)

    off = np.zeros(len(size), dtype=bool)
    for each in opponents:
        outside = np.where(has_cards, is_outside(each.calls or each.fold), is_outside(each.fold))
        off |= (against == each.name) & outside
    return off
