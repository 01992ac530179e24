"""Draws: what the next card is worth, and what a call must win later."""

from foldsheet.formula.expression import BLANK, filled, first_of, most, snap, when
from foldsheet.poker.bet import call, called_pot, live_pot
from foldsheet.poker.entries import outs
from foldsheet.poker.equity_and_fold import equity, on_turn
from foldsheet.poker.quantity import Quantity, Unit

_DRAWS = {
    0: "No draw",
    2: "Pair to a set",
    3: "One overcard",
    4: "Gutshot",
    5: "Pair to improve",
    6: "Two overcards",
    8: "Open-ender",
    9: "Flush draw",
    12: "Flush + gutshot",
    15: "Flush + open-ender",
}
draw = Quantity(
    "draw",
    first_of(*((outs.equals(count), name) for count, name in _DRAWS.items()), otherwise=""),
    "Typical draw",
    Unit.TEXT,
    "A draw that has this many outs.",
)
one_card_equity = Quantity(
    "one_card_equity",
    when(filled(outs), outs / when(on_turn, 46, 47), equity),
    "Next card",
    Unit.SHARE,
    "The chance that the next card is one of the outs.",
    word="next-card equity",
)
implied = Quantity(
    "implied",
    when(one_card_equity > 0, most(0, snap(call / one_card_equity - called_pot, live_pot)), BLANK),
    "Must win later",
    Unit.AMOUNT,
    "Implied odds: what a call with this draw must win on later streets, seeing one card.",
)
