"""Entries: the figures that users type, each defined as the value that it has when left out.

An input that can be given in several ways has an entry for each way, and a row fills one of them.
That is how a bet given as a share of the pot stays a share.
"""

from foldsheet.formula.expression import BLANK, NO_TEXT, ONE, ZERO, Constant, Name, filled, when
from foldsheet.poker.quantity import Quantity, Unit

pot = Quantity(
    "pot",
    Constant(100),
    "Pot",
    Unit.AMOUNT,
    "The pot before any bet on this street: earlier streets and antes.",
)
stack = Quantity(
    "stack",
    BLANK,
    "Stack",
    Unit.AMOUNT,
    "The most that they can put in on this street, in total. Empty means no limit.",
)
facing_share = Quantity(
    "facing_share",
    BLANK,
    "Their bet, share of pot",
    Unit.SIZE,
    "Their bet, which you are raising, as a share of the pot.",
)
facing = Quantity(
    "facing",
    when(filled(facing_share), facing_share * pot, 0),
    "Their bet",
    Unit.AMOUNT,
    "Their bet, which you are raising.",
    word="their bet",
)
invested = Quantity(
    "invested",
    ZERO,
    "Already in",
    Unit.AMOUNT,
    "What you already have in on this street, such as a blind or an earlier bet.",
    word="already in",
)
rake = Quantity("rake", ZERO, "Rake", Unit.SHARE, "The house's share of the pot.")
rake_cap = Quantity(
    "rake_cap",
    BLANK,
    "Rake cap",
    Unit.AMOUNT,
    "The most that the house takes. Empty means no cap.",
    word="cap",
)
bubble = Quantity(
    "bubble",
    ONE,
    "Bubble factor",
    Unit.FACTOR,
    "The bettor's tournament bubble factor: what a lost chip is worth in won chips.",
)
caller_bubble_given = Quantity(
    "caller_bubble_given",
    BLANK,
    "Caller's bubble factor",
    Unit.FACTOR,
    "The caller's bubble factor. Empty means the same as the bettor's.",
)
check_equity_given = Quantity(
    "check_equity_given",
    BLANK,
    "Equity if you check",
    Unit.SHARE,
    "Your share of the pot if you check, or only call. Empty means your equity as typed.",
)

bet_chips = Quantity(
    "bet_chips",
    BLANK,
    "Bet in chips",
    Unit.AMOUNT,
    "Your bet as an amount; for a raise, the total that you raise to.",
)
bet_share = Quantity(
    "bet_share",
    BLANK,
    "Bet, share of pot",
    Unit.SIZE,
    "Your bet as a share of the pot; for a raise, of the pot once you have called.",
)
bet_times = Quantity(
    "bet_times",
    BLANK,
    "Raise, times their bet",
    Unit.FACTOR,
    "Your raise as a multiple of their bet; of the pot, if they have not bet.",
)
bet_streets = Quantity(
    "bet_streets",
    BLANK,
    "Streets to all-in",
    Unit.COUNT,
    "1 is all-in now. 2 or 3 is the share of the pot that gets all-in over that many streets.",
)

equity_given = Quantity(
    "equity_given",
    BLANK,
    "Equity",
    Unit.SHARE,
    "Your share of the pot against the hands that call.",
)
outs = Quantity(
    "outs",
    BLANK,
    "Outs",
    Unit.COUNT,
    "Cards that make you the winner, in place of an equity. All are taken to be clean.",
)
street = Quantity(
    "street",
    Constant("flop"),
    "Street",
    Unit.TEXT,
    "Where the outs are counted: flop (two cards to come, so an all-in) or turn (one card).",
)
equity_fixed = Quantity(
    "equity_fixed",
    BLANK,
    "Equity is for this bet",
    Unit.COUNT,
    "1 if the equity already belongs to this bet, so that the opponent does not shift it.",
)

fold_given = Quantity("fold_given", BLANK, "Fold", Unit.SHARE, "How often they fold.")
fold_offset = Quantity(
    "fold_offset",
    BLANK,
    "Fold, above balanced",
    Unit.POINTS,
    "How much more they fold than a balanced player, who folds just what a pure bluff needs.",
)
opponent = Quantity(
    "opponent",
    NO_TEXT,
    "Opponent",
    Unit.TEXT,
    "A named opponent, whose folds and calling range change with the size of the bet.",
)

streets = Quantity("streets", ONE, "Streets", Unit.COUNT, "The streets of betting that are left.")
defenders = Quantity("defenders", ONE, "Defenders", Unit.COUNT, "The players who face your bluff.")

# The opponents' curves: a row for each size, a column for each opponent.
opponent_names = Name("opponent_names", BLANK)
opponent_sizes = Name("opponent_sizes", BLANK)
opponent_folds = Name("opponent_folds", BLANK)
opponent_shifts = Name("opponent_shifts", BLANK)
CURVES = (opponent_names, opponent_sizes, opponent_folds, opponent_shifts)
