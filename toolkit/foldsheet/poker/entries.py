"""The figures that users type: the inputs that are one number, and the ways to give the others."""

import math

from foldsheet.base.limits import LARGEST_AMOUNT, SMALLEST_AMOUNT
from foldsheet.formula.expression import (
    BLANK,
    NO_TEXT,
    ONE,
    ZERO,
    Constant,
    Expression,
    Name,
    counted,
    filled,
    first_of,
    least,
    most,
    rounded_to,
    when,
)
from foldsheet.poker.quantity import Cost, Entry, Input, Quantity, Spelling, Unit
from foldsheet.poker.tournament import icm

_ANY_AMOUNT = (0, LARGEST_AMOUNT)
_SOME_AMOUNT = (SMALLEST_AMOUNT, LARGEST_AMOUNT)
_SIZES = (0.001, 1000)
_BUBBLE_FACTORS = (1, 20)
ICM_LIMITS = "Bounties, future blinds and skill are not modelled."
NO_RAKE = "No rake."
BUBBLE_COST = Cost("Bubble factor", "Chips valued as money.")

pot = Input(
    "pot",
    Constant(100),
    "Pot",
    Unit.AMOUNT,
    "The pot before any bet on this street: earlier streets and antes.",
    spelling=Spelling.AMOUNT,
    example="100 or 12.5bb",
    bounds=_ANY_AMOUNT,
    is_neutral=False,
    headers="pot size, starting pot, pot before, pot before bet, pot amount, current pot",
)
chip = Input(
    "chip",
    BLANK,
    "Smallest chip",
    Unit.AMOUNT,
    "The smallest chip. A bet given as a share or a multiple is rounded to it.",
    spelling=Spelling.LIMIT,
    example="1 or none",
    bounds=_SOME_AMOUNT,
    if_empty="none",
    phrase_if_empty="bets not rounded",
    phrase="bets rounded to {}",
    headers="chip size, min chip, minimum chip",
    of_game=True,
)


def to_a_chip(amount: Expression) -> Expression:
    """The amount rounded half up to the smallest chip, if one is given, and to at least one."""
    return when(filled(chip), most(1, rounded_to(rounded_to(amount / chip, 9), 0)) * chip, amount)


facing_share = Entry(
    "facing_share",
    BLANK,
    "Their bet, share of pot",
    Unit.SIZE,
    "The bet that you face, as a share of the pot.",
    bounds=_SIZES,
)
facing_all_in = Entry(
    "facing_all_in",
    BLANK,
    "Their all-in",
    Unit.AMOUNT,
    "The bet that you face, where a call ends the betting whatever the stack.",
    bounds=_SOME_AMOUNT,
)
facing = Input(
    "facing",
    first_of(
        (filled(facing_all_in), facing_all_in),
        (filled(facing_share), to_a_chip(facing_share * pot)),
        otherwise=0,
    ),
    "Their bet",
    Unit.AMOUNT,
    "The bet that you face, to call or to raise.",
    word="their bet",
    spelling=Spelling.AMOUNT,
    example="50",
    bounds=_ANY_AMOUNT,
    more_ways=(facing_share, facing_all_in),
    default=0,
    headers="facing bet, bet faced, bet facing, villain bet, villains bet, opponent bet",
    other_seat="invested",
)
invested = Input(
    "invested",
    ZERO,
    "Already in",
    Unit.AMOUNT,
    "What you already have in on this street, such as a blind or an earlier bet.",
    word="already in",
    spelling=Spelling.AMOUNT,
    example="2",
    bounds=_ANY_AMOUNT,
    headers="already invested",
    other_seat=0,
)
stacks = Input(
    "stacks",
    NO_TEXT,
    "Stacks",
    Unit.TEXT,
    "In a tournament, the chips that each player has behind: yours, your opponent's, the rest.",
    spelling=Spelling.AMOUNTS,
    example="14.5,39,25,20",
    phrase="stacks ({})",
    caution="bets are chips, and gains are prize money by ICM. " + ICM_LIMITS,
    cost=Cost("ICM", BUBBLE_COST.without),
)
payouts = Input(
    "payouts",
    NO_TEXT,
    "Payouts",
    Unit.TEXT,
    "In a tournament, the prizes from first place down. Gains are then in prize money.",
    spelling=Spelling.AMOUNTS,
    example="50,30,20",
    phrase="prizes ({})",
    headers="prizes",
)
your_stack = Quantity(
    "your_stack",
    counted(icm.your_stack, stacks),
    "Your chips behind",
    Unit.AMOUNT,
    "The first of the stacks.",
)
their_stack = Quantity(
    "their_stack",
    counted(icm.their_stack, stacks),
    "Their chips behind",
    Unit.AMOUNT,
    "The second of the stacks.",
)
your_chips = Quantity(
    "your_chips",
    your_stack + invested,
    "Your chips",
    Unit.AMOUNT,
    "Your chips at the start of this street.",
)
their_chips = Quantity(
    "their_chips",
    their_stack + facing,
    "Their chips",
    Unit.AMOUNT,
    "Their chips at the start of this street.",
)
stack = Input(
    "stack",
    when(filled(stacks), least(your_chips, their_chips), BLANK),
    "Stack",
    Unit.AMOUNT,
    "The most that they can put in on this street, in total. Empty means no limit.",
    spelling=Spelling.LIMIT,
    example="250 or none",
    bounds=_SOME_AMOUNT,
    default=math.nan,
    other_seat="stack",
    if_empty="no limit",
    phrase_if_empty="no stack limit",
    headers="stack size, eff stack, eff stacks, effective stack, effective stacks, "
    "effective stack size, eff stack size, stack eff, stack effective",
    of_game=True,
)
rake = Input(
    "rake",
    ZERO,
    "Rake",
    Unit.SHARE,
    "The house's share of the pot.",
    spelling=Spelling.SHARE,
    example="5%",
    bounds=(0, 0.25),
    headers="rake rate",
    caution="it is taken on a fold too, unless the spot is known to be preflop.",
    cost=Cost("Rake", NO_RAKE),
    of_game=True,
)
rake_cap = Input(
    "rake_cap",
    BLANK,
    "Rake cap",
    Unit.AMOUNT,
    "The most that the house takes in rake. Empty means no cap.",
    word="cap",
    spelling=Spelling.LIMIT,
    example="3 or none",
    bounds=_ANY_AMOUNT,
    if_empty="no cap",
    phrase_if_empty="no rake cap",
    headers="max rake",
    sentence="It is capped at {rake_cap}.",
    needs="rake",
    of_game=True,
)
bubble = Input(
    "bubble",
    ONE,
    "Bubble factor",
    Unit.FACTOR,
    "Your tournament bubble factor: what a lost chip is worth in won chips, in an all-in.",
    spelling=Spelling.NUMBER,
    example="1.5",
    bounds=_BUBBLE_FACTORS,
    headers="bf",
    sentence="{Bettors} bubble factor is {bubble}.",
    cost=BUBBLE_COST,
    other_seat="caller_bubble",
    of_game=True,
)
drop = Input(
    "drop",
    ZERO,
    "Drop",
    Unit.AMOUNT,
    "A flat sum that the house takes beside the rake, as for a jackpot.",
    spelling=Spelling.AMOUNT,
    example="2",
    bounds=_ANY_AMOUNT,
    headers="jackpot drop, promo drop, promotion drop, bbj drop, flat drop",
    sentence="The house takes a drop of {drop}.",
    caution="it is taken on a fold too, unless the spot is known to be preflop.",
    cost=Cost("Drop", NO_RAKE),
    of_game=True,
)
realisation = Input(
    "realisation",
    ONE,
    "Equity realisation",
    Unit.SHARE,
    "The share of your equity that you turn into money while chips are behind.",
    word="realisation",
    spelling=Spelling.SHARE,
    example="80%",
    bounds=(0.01, 3),
    aliases=("realization",),
    headers="equity realization, eqr",
    phrase="realisation {}",
    sentence="You realise {realisation} of your equity, unless you are all-in.",
    caution="your equity counts by that share, unless the call is all-in or on the river.",
)
outs = Input(
    "outs",
    BLANK,
    "Outs",
    Unit.COUNT,
    "Cards that make you the winner, in place of an equity. All are taken to be clean.",
    spelling=Spelling.NUMBER,
    example="9",
    bounds=(0, 21),
    headers="clean outs, number of outs",
    stands_for="equity",
)
street = Input(
    "street",
    NO_TEXT,
    "Street",
    Unit.TEXT,
    "It decides what outs count for, and that a fold before the flop pays no rake. Cards tell it.",
    spelling=Spelling.STREET,
    example="preflop, flop, turn or river",
    default="flop",  # for outs
    is_neutral=False,
    phrase="on the {}",
)
is_preflop, is_river = street.equals("preflop"), street.equals("river")
live_realisation = when(is_river, 1, realisation)  # on the river nothing is left to realise
streets = Input(
    "streets",
    ONE,
    "Streets",
    Unit.COUNT,
    "The streets of betting that are left.",
    spelling=Spelling.NUMBER,
    example="3",
    bounds=(1, 3),
    chart="streets",
)
defenders = Input(
    "defenders",
    ONE,
    "Defenders",
    Unit.COUNT,
    "The players who face your bluff.",
    spelling=Spelling.NUMBER,
    example="2",
    bounds=(1, 8),
    chart="multiway",
)

caller_bubble_given = Entry(
    "caller_bubble_given",
    BLANK,
    "Caller's bubble factor",
    Unit.FACTOR,
    "Your opponent's bubble factor. Empty means the same as yours.",
    bounds=_BUBBLE_FACTORS,
)
check_equity_given = Entry(
    "check_equity_given",
    BLANK,
    "Equity if you check",
    Unit.SHARE,
    "Your share of the pot if you check, or only call. Empty means your equity as typed.",
)

bet_chips = Entry(
    "bet_chips",
    BLANK,
    "Bet in chips",
    Unit.AMOUNT,
    "Your bet as an amount; for a raise, the total that you raise to.",
    bounds=_SOME_AMOUNT,
)
bet_share = Entry(
    "bet_share",
    BLANK,
    "Bet, share of pot",
    Unit.SIZE,
    "Your bet as a share of the pot; for a raise, of the pot once you have called.",
    bounds=_SIZES,
)
bet_times = Entry(
    "bet_times",
    BLANK,
    "Raise, times their bet",
    Unit.FACTOR,
    "Your raise as a multiple of their bet; of the pot, if they have not bet.",
    bounds=_SIZES,
)
bet_streets = Entry(
    "bet_streets",
    BLANK,
    "Streets to all-in",
    Unit.COUNT,
    "1 is all-in now. 2 or 3 is the share of the pot that gets all-in over that many streets.",
    bounds=(1, 3),
)

equity_given = Entry(
    "equity_given",
    BLANK,
    "Equity",
    Unit.SHARE,
    "Your share of the pot against the hands that call.",
    word="equity",
)
equity_from_cards = Entry(
    "equity_from_cards",
    BLANK,
    "Equity is counted",
    Unit.COUNT,
    "1 if the equity is counted against the part of their range that calls this bet.",
    bounds=(1, 1),
)
equity_fixed = Entry(
    "equity_fixed",
    BLANK,
    "Equity is for this bet",
    Unit.COUNT,
    "1 if the equity already belongs to this bet, so that the opponent does not shift it.",
    bounds=(1, 1),
)

no_raise = Entry(
    "no_raise",
    BLANK,
    "Call or fold only",
    Unit.COUNT,
    "1 if the spot has no raise, as when their bet covers the stack.",
    bounds=(1, 1),
)

fold_given = Entry("fold_given", BLANK, "Fold", Unit.SHARE, "How often they fold.")
fold_offset = Entry(
    "fold_offset",
    BLANK,
    "Fold, above balanced",
    Unit.POINTS,
    "How much more they fold than a balanced player, who folds just what a pure bluff needs.",
    bounds=(-1, 1),
)
fold_from_cards = Entry(
    "fold_from_cards",
    BLANK,
    "Fold is counted",
    Unit.COUNT,
    "1 if they fold all of their range but the hands that the cards name as calling.",
    bounds=(1, 1),
)
opponent = Entry(
    "opponent",
    NO_TEXT,
    "Opponent",
    Unit.TEXT,
    "A named opponent, whose folds and calling range change with the size of the bet.",
)

cards = Input(
    "cards",
    NO_TEXT,
    "Cards and ranges",
    Unit.TEXT,
    "The hand, the board and the ranges from which folds and equities are counted.",
    spelling=Spelling.CARDS,
    example="hand: AhKh | board: Qh7h2c | their_range: 22+,AK",
    phrase="{}",
    caution="folds and equities are counted exactly, blockers and all. "
    "Unless the spot is solved, nobody raises and no later street is bet.",
)

# The opponents' curves: a row for each size, a column for each opponent.
opponent_names = Name("opponent_names", BLANK)
opponent_sizes = Name("opponent_sizes", BLANK)
opponent_folds = Name("opponent_folds", BLANK)
opponent_shifts = Name("opponent_shifts", BLANK)
CURVES = (opponent_names, opponent_sizes, opponent_folds, opponent_shifts)
opponent_calls = Name("opponent_calls", NO_TEXT)  # see counting.py
