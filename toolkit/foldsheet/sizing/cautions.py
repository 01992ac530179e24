"""The reasons to doubt a best size."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import TOLERANCE, filled
from foldsheet.poker import entries
from foldsheet.poker.opponents import Opponent
from foldsheet.poker.sizing import best
from foldsheet.sizing.comparison import Comparison


class Caution(NamedTuple):
    sign: str
    sentence: str  # beside one spot
    clause: str  # in the summary


_LIVE = {  # the workbook has these too
    best.is_largest: Caution(
        "*", "It is merely the largest size tried.", "the best size is merely the largest tried"
    ),
    best.is_equity_held: Caution(
        "†", "Equity was held constant.", "equity was held constant across sizes"
    ),
    best.is_fold_held: Caution(
        "‡", "Folds were held constant.", "folds were held constant across sizes"
    ),
}
OFF_THE_CURVE = Caution(
    "§",
    "That size is beyond their curve.",
    "the best size lies beyond the ends of the opponent's curve, where folds are taken to stay "
    "the same",
)


def cautions_of(comparison: Comparison, opponents: Sequence[Opponent]) -> dict[Caution, Array]:
    """Those that apply, each with the spots that it applies to."""
    found = {caution: comparison.of_spot(filled(each)) > 0 for each, caution in _LIVE.items()}
    found[OFF_THE_CURVE] = _are_off_the_curve(comparison, opponents)
    return {caution: spots for caution, spots in found.items() if spots.any()}


def _are_off_the_curve(comparison: Comparison, opponents: Sequence[Opponent]) -> Array:
    """Below a curve's first size a smaller bluff folds as many hands, so it always wins."""
    size, against = map(comparison.of_spot, (best.best_size, entries.opponent))
    off = np.zeros(len(size), dtype=bool)
    for opponent in opponents:
        first, last = opponent.fold[0][0], opponent.fold[-1][0]
        is_outside = (size < first - TOLERANCE) | (size > last + TOLERANCE)
        off |= (against == opponent.name) & (size > 0 if first == last else is_outside)
    return off
