"""What each spot adds to its member's totals. Amounts are in pots, since units differ by row."""

from dataclasses import replace

from foldsheet.formula.expression import ONE, Expression, all_of, when
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import best, passive, played, verdict


def _count(name: str, holds: Expression, label: str, meaning: str) -> Quantity:
    return Quantity(name, when(holds, 1, 0), label, Unit.COUNT, meaning)


# Without an equity, a bet that looks like a losing bluff may have been a value bet.
is_bet_with_equity = all_of(played.was_played, played.has_equity)
_IS_MISTAKE = verdict.verdict.equals(verdict.MISTAKE)

spots = Quantity("spots", ONE, "Spots", Unit.COUNT, "How many spots there are.")
bets = _count("bets", played.was_played, "Bets played", "Spots with a size played.")
below_check = _count(
    "below_check",
    when(is_bet_with_equity, passive.gain, 0) < 0,
    "Worse than checking",
    "Spots with an equity where the size played gains less than not betting.",
)
gain = replace(
    passive.gain_in_pots,
    name="total_gain",
    definition=when(is_bet_with_equity, passive.gain_in_pots, 0),
)
judged = _count("judged", best.is_judged, "Judged", "Spots with a play made and a best play.")
right = _count(
    "found", verdict.is_right, "Played the best", "Spots where the play is best or a near tie."
)
given_up = replace(
    best.given_up_in_pots,
    name="total_given_up",
    definition=when(best.is_judged, best.given_up_in_pots, 0),
)
mistakes = _count("mistakes", _IS_MISTAKE, "Mistakes", "Spots whose verdict is a mistake.")
cost_of_mistakes = Quantity(
    "cost_of_mistakes",
    when(_IS_MISTAKE, best.given_up_in_pots, 0),
    "Mistakes cost, in pots",
    Unit.RATIO,
    "The EV that the mistakes gave up. Near ties and unsure verdicts are left out.",
)
SUMMED = (spots, bets, below_check, gain, judged, right, given_up, mistakes, cost_of_mistakes)
