"""Risk premiums: how much more equity an all-in needs in prize money than it needs in chips."""

from foldsheet.formula.expression import snap
from foldsheet.poker.bet import call, call_equity, called_pot, loss, matched, win
from foldsheet.poker.entries import invested
from foldsheet.poker.quantity import Quantity, Unit

risk_premium = Quantity(
    "risk_premium",
    snap(loss / (win + loss) - (matched - invested) / called_pot),
    "Risk premium",
    Unit.POINTS,
    "In a tournament, the equity that you need when called, beyond what you would need in chips.",
)
their_risk_premium = Quantity(
    "their_risk_premium",
    snap(call_equity - call / called_pot),
    "Their risk premium",
    Unit.POINTS,
    "In a tournament, the equity that their call needs, beyond what it would need in chips.",
)
