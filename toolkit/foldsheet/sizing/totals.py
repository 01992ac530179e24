"""What each member's spots add up to. Amounts are in pots, since units differ by row."""

from dataclasses import dataclass, replace

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import ONE, Expression, when
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.sizing import best, played
from foldsheet.sizing.comparison import Comparison


def _count(name: str, holds: Expression, label: str, meaning: str) -> Quantity:
    return Quantity(name, when(holds, 1, 0), label, Unit.COUNT, meaning)


spots = Quantity("spots", ONE, "Spots", Unit.COUNT, "How many spots there are.")
bets = _count("bets", played.was_played, "Bets played", "Spots with a size played.")
below_check = _count(
    "below_check",
    when(played.was_played, played.gain, 0) < 0,
    "Worse than checking",
    "Spots where the size played gains less than not betting.",
)
gain = replace(
    played.gain_in_pots,
    name="total_gain",
    definition=when(played.was_played, played.gain_in_pots, 0),
)
judged = _count("judged", best.is_judged, "Judged", "Spots with a size played and a best size.")
found = _count(
    "found",
    best.best_line.equals(best.AS_PLAYED),
    "Played the best",
    "Spots where no size tried beats the size played, and nor does checking.",
)
given_up = replace(
    best.given_up_in_pots,
    name="total_given_up",
    definition=when(best.is_judged, best.given_up_in_pots, 0),
)
SUMMED = (spots, bets, below_check, gain, judged, found, given_up)


@dataclass(frozen=True)
class Total:
    member: str
    number: int  # stands for the member wherever a name could be misread, counted from 1
    sums: dict[Quantity, float]


def totals_of(comparison: Comparison, names: list[str], member_of_spot: Array) -> list[Total]:
    """The costliest first."""
    sums = {each: np.bincount(member_of_spot, comparison.of_spot(each)) for each in SUMMED}
    order = np.lexsort((sums[gain].round(9), -sums[given_up].round(9)))
    return [
        Total(names[index], index + 1, {each: float(sums[each][index]) for each in SUMMED})
        for index in order.tolist()
    ]
