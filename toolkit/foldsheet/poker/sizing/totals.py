"""What each spot adds to its member's totals. Amounts are in pots, since units differ by row."""

from dataclasses import replace

from foldsheet.formula.expression import ONE, Expression, when
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import best, played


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
