"""The bet, its three outcomes and its price: all that needs no guess about equity or folds."""

from foldsheet.formula.expression import Expression, filled, first_of, least, when
from foldsheet.poker.entries import (
    bet_chips,
    bet_share,
    bet_streets,
    bet_times,
    bubble,
    caller_bubble_given,
    facing,
    invested,
    pot,
    rake,
    rake_cap,
    stack,
)
from foldsheet.poker.quantity import Quantity, Unit

# What a share of the pot is a share of, and the scale against which ties are judged.
live_pot = pot + 2 * facing


def geometric(spr: Expression, streets: Expression) -> Expression:
    return ((1 + 2 * spr) ** (1 / streets) - 1) / 2


def _from_share(share: Expression) -> Expression:
    return facing + share * live_pot


_to_all_in = when(
    bet_streets.equals(1), stack, _from_share(geometric((stack - facing) / live_pot, bet_streets))
)
bet = Quantity(
    "bet",
    first_of(
        (filled(bet_chips), bet_chips),
        (filled(bet_share), _from_share(bet_share)),
        (filled(bet_times), bet_times * when(facing > 0, facing, pot)),
        (filled(bet_streets), _to_all_in),
    ),
    "Bet",
    Unit.AMOUNT,
    "Your bet; for a raise, the total that you raise to.",
)
caller_bubble = Quantity(
    "caller_bubble",
    when(filled(caller_bubble_given), caller_bubble_given, bubble),
    "Caller's bubble factor used",
    Unit.FACTOR,
    "The caller's bubble factor. Unless given, it is the bettor's.",
    word="caller's bubble",
)
size = Quantity(
    "size",
    (bet - facing) / live_pot,
    "Size",
    Unit.SIZE,
    "The bet as a share of the pot; for a raise, of the pot once you have called.",
)
matched = Quantity(
    "matched",
    least(bet, stack),
    "Matched",
    Unit.AMOUNT,
    "The part of the bet that they can match. Only this is at risk.",
)
returned = Quantity(
    "returned",
    bet - matched,
    "Returned",
    Unit.AMOUNT,
    "The part of the bet that they cannot match, which comes back to you.",
)
called_pot = pot + 2 * matched
fold_rake = Quantity(
    "fold_rake",
    least(rake * live_pot, rake_cap),
    "Rake on a fold",
    Unit.AMOUNT,
    "What the house takes when they fold. An uncalled bet is never raked.",
    word="rake on a fold",
)
call_rake = Quantity(
    "call_rake",
    least(rake * called_pot, rake_cap),
    "Rake on a call",
    Unit.AMOUNT,
    "What the house takes when they call.",
    word="rake on a call",
)
steal = Quantity(
    "steal",
    live_pot - fold_rake - (facing - invested),
    "Steal",
    Unit.AMOUNT,
    "What you gain when they fold.",
)
win = Quantity(
    "win",
    called_pot - call_rake - (matched - invested),
    "Win",
    Unit.AMOUNT,
    "What you gain when they call and you win.",
)
loss = Quantity(
    "loss",
    bubble * (matched - invested),
    "Loss",
    Unit.AMOUNT,
    "What you give up when they call and you lose.",
)
bluff_fold = Quantity(
    "bluff_fold",
    loss / (steal + loss),
    "Bluff needs",
    Unit.SHARE,
    "The folds that a bluff with no equity needs, and so the most that a defender may fold.",
    word="bluff needs",
)
mdf = Quantity(
    "mdf",
    steal / (steal + loss),
    "MDF",
    Unit.SHARE,
    "Minimum defence frequency: the share of a range that must continue, "
    "or a bluff with any two cards profits.",
    word="MDF",
)
crossover_equity = Quantity(
    "crossover_equity",
    (steal + loss) / (win + loss),
    "Crossover equity",
    Unit.SHARE,
    "Above this equity you would rather be called than see a fold.",
)
call = Quantity("call", matched - facing, "Call", Unit.AMOUNT, "What it costs them to call.")
prize = Quantity(
    "prize", called_pot - call_rake - call, "Prize", Unit.AMOUNT, "What their call can win."
)
pot_odds = Quantity(
    "pot_odds",
    prize / call,
    "Pot odds",
    Unit.ODDS,
    "What a call can win for each chip that it costs.",
)
call_equity = Quantity(
    "call_equity",
    caller_bubble * call / (prize + caller_bubble * call),
    "Equity to call",
    Unit.SHARE,
    "The equity that a call needs to break even.",
    word="equity to call",
)
bluff_share = Quantity(
    "bluff_share",
    call_equity,
    "Bluff share",
    Unit.SHARE,
    "The share of river bets that are bluffs when the bettor is balanced.",
)
value_per_bluff = Quantity(
    "value_per_bluff",
    (1 - bluff_share) / bluff_share,
    "Value bets per bluff",
    Unit.RATIO,
    "The value bets that a balanced river bettor holds for each bluff.",
)
