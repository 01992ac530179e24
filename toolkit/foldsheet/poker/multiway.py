"""A pure bluff into several players, who share the defence."""

from foldsheet.formula.expression import most, snap
from foldsheet.poker.bet import bluff_fold
from foldsheet.poker.entries import defenders
from foldsheet.poker.equity_and_fold import fold
from foldsheet.poker.quantity import Quantity, Unit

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
