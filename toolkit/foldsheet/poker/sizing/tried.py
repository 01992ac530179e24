"""A spot at one of the sizes tried. Every name that changes with the size begins with PREFIX."""

from dataclasses import replace

from foldsheet.formula.expression import (
    BLANK,
    Expression,
    Name,
    all_of,
    any_of,
    clamp,
    filled,
    first_of,
    least,
    negate,
    snap,
    when,
)
from foldsheet.formula.graph import Variant
from foldsheet.poker import bet as model
from foldsheet.poker import entries, equity_and_fold, ev
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.rules import RULES
from foldsheet.poker.sizing import played
from foldsheet.poker.sizing.played import in_variant

PREFIX = "tried_"

ENTRIES = {entry.name: replace(entry, name=PREFIX + entry.name) for entry in SLOTS["bet"].entries}
as_played = Quantity(
    PREFIX + "as_played",
    BLANK,
    "Is the size played",
    Unit.COUNT,
    "1 in the row that takes its size from the bet played.",
)
# The same figures of the row before, once a spot's sizes are in rising order.
spot_above = Name(PREFIX + "spot_above", BLANK)
bet_above = Name(PREFIX + "bet_above", BLANK)


def is_per_size(name: Name) -> bool:
    return name.name.startswith(PREFIX)


def is_all_in(amount: Expression) -> Expression:
    left = snap(entries.stack - amount, model.live_pot)
    return when(filled(entries.stack), left, 1) <= 0


_HAS_ITS_STACK, _IS_A_RAISE = (rule.holds for rule in RULES if rule.about[0] == "bet")
_from_ladder = Variant(PREFIX, ENTRIES)
_can_be_sized = _from_ladder(all_of(played.was_played, _HAS_ITS_STACK))
asked = Quantity(
    PREFIX + "asked",
    when(
        filled(as_played),
        when(played.was_played, model.bet, 0),
        when(_can_be_sized, _from_ladder(model.bet.definition), 0),
    ),
    "Bet before the stack",
    Unit.AMOUNT,
    "What the size comes to before the stack limits it, or 0 if it cannot be worked out.",
)
bet = replace(model.bet, name=PREFIX + model.bet.name, definition=least(asked, entries.stack))

_AT_THIS_SIZE = {model.bet.name: bet, model.matched.name: bet}
_sized = Variant(PREFIX, _AT_THIS_SIZE)
equity_shift = in_variant(_sized, equity_and_fold.equity_shift)
fold = replace(
    equity_and_fold.fold,
    name=PREFIX + equity_and_fold.fold.name,
    definition=when(
        played.has_own_fold,
        clamp(
            entries.fold_given + (_sized(equity_and_fold.usual_fold) - equity_and_fold.usual_fold)
        ),
        _sized(played.fold.definition),
    ),
)
_shift = equity_shift - when(played.has_own_equity, equity_and_fold.equity_shift, 0)
equity = replace(
    equity_and_fold.equity,
    name=PREFIX + equity_and_fold.equity.name,
    definition=when(played.has_opponent, clamp(played.base_equity + _shift), played.base_equity),
)

_tried = Variant(
    PREFIX,
    _AT_THIS_SIZE
    | {
        equity_and_fold.fold.name: fold,
        equity_and_fold.equity.name: equity,
        ev.check_ev.name: played.check_ev,
    },
)
size = in_variant(_tried, model.size)
breakeven_fold = in_variant(_tried, ev.breakeven_fold)
tried_ev = in_variant(_tried, ev.ev)
gain = in_variant(_tried, ev.gain)


def _is_same_as(amount: Expression, provided: Expression) -> Expression:
    return when(provided, snap(bet - amount, model.live_pot), 1).equals(0)


PLAYED, TRIED, ALL_IN = "played", "tried", "all-in"
NOT_PLAYED, IMPOSSIBLE, REPEATED, MERGED = "none played", "not possible", "same as played", "merged"
standing = Quantity(
    PREFIX + "standing",
    first_of(
        (filled(as_played), when(played.was_played, PLAYED, NOT_PLAYED)),
        (negate(_sized(_IS_A_RAISE)), IMPOSSIBLE),
        (_is_same_as(model.matched, played.was_played), REPEATED),
        (_is_same_as(bet_above, spot_above.equals(played.spot_number)), MERGED),
        (is_all_in(bet), ALL_IN),
        otherwise=TRIED,
    ),
    "Standing",
    Unit.TEXT,
    "Whether the size counts. Sizes that come to the same bet, such as all those at or above "
    "the stack, count once.",
)
counts = any_of(*(standing.equals(each) for each in (PLAYED, TRIED, ALL_IN)))
