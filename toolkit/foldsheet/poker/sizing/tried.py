"""A spot at one of the sizes tried. Every name that changes with the size begins with PREFIX."""

from dataclasses import replace

from foldsheet.formula.expression import (
    BLANK,
    TOLERANCE,
    Expression,
    Name,
    all_of,
    any_of,
    clamp,
    filled,
    first_of,
    least,
    most,
    negate,
    snap,
    when,
)
from foldsheet.formula.graph import Variant
from foldsheet.poker import bet as model
from foldsheet.poker import entries, equity_and_fold, ev
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit, in_variant
from foldsheet.poker.sizing import passive, played

PREFIX = "tried_"
DEEPEST_ALL_IN = 5  # pots; no read on an opponent reaches further, unless the user asks for it

ENTRIES = {entry.name: replace(entry, name=PREFIX + entry.name) for entry in SLOTS["bet"].entries}
as_played = Quantity(
    PREFIX + "as_played",
    BLANK,
    "Is the size played",
    Unit.COUNT,
    "1 in the row that takes its size from the bet played.",
)
added_all_in = Quantity(
    PREFIX + "added_all_in",
    BLANK,
    "Is the all-in added",
    Unit.COUNT,
    "1 in the row that tries all-in, although it was not among the sizes asked for.",
)
blind_minimum = Quantity(
    "blind_minimum",
    BLANK,
    "Smallest bet by the blinds",
    Unit.AMOUNT,
    "One big blind, or two before the flop. Where the big blind is unknown, the most it can be.",
)
# The same figures of the row before, once a spot's sizes are in rising order.
spot_above = Name(PREFIX + "spot_above", BLANK)
bet_above = Name(PREFIX + "bet_above", BLANK)


def is_per_size(name: Name) -> bool:
    return name.name.startswith(PREFIX)


_from_step = Variant(PREFIX, ENTRIES)
_has_its_stack = any_of(negate(filled(entries.bet_streets)), filled(entries.stack))
_can_be_sized = _from_step(all_of(played.was_played, _has_its_stack))
asked = Quantity(
    PREFIX + "asked",
    when(
        filled(as_played),
        when(played.was_played, model.bet, 0),
        when(_can_be_sized, _from_step(model.bet.definition), 0),
    ),
    "Bet before the stack",
    Unit.AMOUNT,
    "What the size comes to before the stack limits it, or 0 if it cannot be worked out.",
)
bet = replace(model.bet, name=PREFIX + model.bet.name, definition=least(asked, entries.stack))

_AT_THIS_SIZE = {model.bet.name: bet, model.matched.name: bet}
at_this_size = Variant(PREFIX, _AT_THIS_SIZE)
equity_shift = in_variant(at_this_size, equity_and_fold.equity_shift)
_own_fold = clamp(
    entries.fold_given + (at_this_size(equity_and_fold.usual_fold) - equity_and_fold.usual_fold)
)
_counting = Variant(
    PREFIX,
    _AT_THIS_SIZE
    | {entries.fold_given.name: when(played.has_own_fold, _own_fold, entries.fold_given)},
)
counted_fold = in_variant(_counting, equity_and_fold.counted_fold)
counted_equity = in_variant(_counting, equity_and_fold.counted_equity)
fold_rate = first_of(
    (played.has_own_fold, _own_fold),
    (played.has_fold, at_this_size(equity_and_fold.fold_as_given)),
    otherwise=at_this_size(model.bluff_fold),
)
fold = replace(
    equity_and_fold.fold,
    name=PREFIX + equity_and_fold.fold.name,
    definition=when(filled(counted_fold), counted_fold, fold_rate),
)
_shift = equity_shift - when(played.has_own_equity, equity_and_fold.equity_shift, 0)
_is_shifted = all_of(played.has_opponent, negate(filled(counted_fold)))
equity = replace(
    equity_and_fold.equity,
    name=PREFIX + equity_and_fold.equity.name,
    definition=first_of(
        (played.is_counted, counted_equity),
        (_is_shifted, played.base_equity + equity_and_fold.bounded(_shift, played.base_equity)),
        otherwise=played.base_equity,
    ),
)

_tried = Variant(
    PREFIX,
    _AT_THIS_SIZE
    | {
        equity_and_fold.fold.name: fold,
        equity_and_fold.equity.name: equity,
        ev.check_ev.name: passive.best_ev,
    },
)
size = in_variant(_tried, model.size)
breakeven_fold = in_variant(_tried, ev.breakeven_fold)
fold_margin = in_variant(_tried, ev.fold_margin)
fold_to_beat_check = in_variant(_tried, ev.fold_to_beat_check)
tried_ev = in_variant(_tried, ev.ev)
gain = in_variant(_tried, ev.gain)
_steal, _win, _loss, _realisation = map(
    _tried, (model.steal, model.win, model.loss, model.called_realisation)
)


def ev_at(folds: Expression, share: Expression) -> Expression:
    """The EV of this size with other folds, or another equity when called."""
    called = equity_and_fold.realised(share, _realisation) * (_win + _loss) - _loss
    return folds * _steal + (1 - folds) * called


# A player who called or folded gave the equity against all of their hands, and not just those
# that call a raise. At worst, each hand that folds was beaten.
_worst_equity = Quantity(
    PREFIX + "worst_equity",
    when(
        all_of(passive.called_or_folded, fold < 1),
        least(equity, most(0, played.base_equity - fold) / (1 - fold)),
        equity,
    ),
    "Least equity when called",
    Unit.SHARE,
    "Your equity when called, if you beat every hand that folds.",
)
sure_gain = Quantity(
    PREFIX + "sure_gain",
    snap(
        ev_at(fold, _worst_equity) - most(0, passive.ev_with(fold + (1 - fold) * _worst_equity)),
        model.gain_scale,
    ),
    "Sure gain",
    Unit.GAIN,
    "The gain over checking even if a check would beat every hand that folds.",
)
equity_to_match = Quantity(
    PREFIX + "equity_to_match",
    ((passive.best_ev - fold * _steal) / (1 - fold) + _loss) / (_win + _loss) / _realisation,
    "Equity to beat a check",
    Unit.SHARE,
    "The equity when called at which this size is as good as not betting.",
)


def _is_same_as(amount: Expression, provided: Expression) -> Expression:
    return when(provided, snap(bet - amount, model.live_pot), 1).equals(0)


minimum_bet = Quantity(
    "minimum_bet",
    most(2 * entries.facing - entries.invested, when(filled(blind_minimum), blind_minimum, 0)),
    "Minimum bet",
    Unit.AMOUNT,
    "The least that may be bet, or raised to, short of all-in.",
)
_IS_TOO_DEEP = bet - entries.facing > (DEEPEST_ALL_IN + TOLERANCE) * model.live_pot

PLAYED, TRIED, ALL_IN = "played", "tried", "all-in"
NOT_PLAYED, IMPOSSIBLE, REPEATED, MERGED = "none played", "not possible", "same as played", "merged"
NO_RAISE, NO_STACK, TOO_DEEP, TOO_SMALL = "facing all-in", "no stack", "too deep", "under minimum"
standing = Quantity(
    PREFIX + "standing",
    first_of(
        (filled(as_played), when(played.was_played, PLAYED, NOT_PLAYED)),
        (passive.faces_all_in, NO_RAISE),
        (all_of(filled(added_all_in), negate(filled(entries.stack))), NO_STACK),
        (bet <= entries.facing * (1 + TOLERANCE), IMPOSSIBLE),
        (_is_same_as(model.matched, played.was_played), REPEATED),
        (_is_same_as(bet_above, spot_above.equals(played.spot_number)), MERGED),
        (all_of(filled(added_all_in), _IS_TOO_DEEP), TOO_DEEP),
        (model.takes_the_stack(bet), ALL_IN),
        (bet < minimum_bet * (1 - TOLERANCE), TOO_SMALL),
        otherwise=TRIED,
    ),
    "Standing",
    Unit.TEXT,
    "Whether the size counts. Sizes that come to the same bet count once. A size under the "
    f"legal minimum does not count, nor does an all-in of over {DEEPEST_ALL_IN} pots that "
    "nobody asked for.",
)
counts = any_of(*(standing.equals(each) for each in (PLAYED, TRIED, ALL_IN)))
