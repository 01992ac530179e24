"""Figures that look beyond one street and one opponent."""

from foldsheet.formula.expression import BLANK, all_of, filled, first_of, most, snap, when
from foldsheet.poker.bet import bluff_fold, call, called_pot, geometric, live_pot
from foldsheet.poker.entries import defenders, outs, pot, stack, streets
from foldsheet.poker.equity_and_fold import equity, fold, on_turn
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

spr = Quantity(
    "spr",
    when(all_of(filled(stack), pot > 0), stack / pot, BLANK),
    "Stack-to-pot ratio",
    Unit.FACTOR,
    "The stack divided by the pot (SPR).",
    word="SPR",
)
geometric_size = Quantity(
    "geometric_size",
    geometric(spr, streets),
    "Geometric size",
    Unit.SIZE,
    "The share of the pot that, bet on every street, is all-in on the last.",
    word="size",
)
value_share = Quantity(
    "value_share",
    ((1 + geometric_size) / (1 + 2 * geometric_size)) ** streets,
    "Value share",
    Unit.SHARE,
    "The value bets among the first street's bets, for a polarised range.",
)

each_folds = Quantity(
    "each_folds",
    bluff_fold ** (1 / defenders),
    "Each folds",
    Unit.SHARE,
    "The most that each defender may fold, if they are equal and independent.",
)
each_defends = Quantity(
    "each_defends",
    1 - each_folds,
    "Each defends",
    Unit.SHARE,
    "The least that each defender must continue, if they are equal and independent.",
)
all_fold = Quantity(
    "all_fold",
    fold**defenders,
    "All fold",
    Unit.SHARE,
    "How often every defender folds, if they are equal and independent.",
)
all_fold_min = Quantity(
    "all_fold_min",
    most(0, snap(defenders * fold - (defenders - 1))),
    "All fold, at least",
    Unit.SHARE,
    "The least often that every defender can fold, however their hands are linked.",
)
all_fold_max = Quantity(
    "all_fold_max",
    fold,
    "All fold, at most",
    Unit.SHARE,
    "The most often that every defender can fold, however their hands are linked.",
)
