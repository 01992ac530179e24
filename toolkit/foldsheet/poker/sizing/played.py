"""A spot's bet as it was played. This is the model, but bet, equity or fold may be missing."""

from dataclasses import replace

from foldsheet.formula.expression import BLANK, ZERO, all_of, any_of, filled, negate, when
from foldsheet.formula.graph import Variant
from foldsheet.poker import entries, equity_and_fold, ev
from foldsheet.poker.bet import bluff_fold
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit, in_variant

spot_number = Quantity("spot", BLANK, "Spot", Unit.COUNT, "The spot's number in the report.")
equity_assumed = Quantity(
    "equity_assumed",
    ZERO,
    "Equity assumed",
    Unit.SHARE,
    "The equity that stands in while none is given. No best size is named from it.",
)
pot_assumed = Quantity(
    "pot_assumed",
    BLANK,
    "Pot is assumed",
    Unit.COUNT,
    "1 if the list gave no pot. Empty it once you have typed the real one.",
)
is_early = Quantity(
    "is_early",
    BLANK,
    "Is before the turn",
    Unit.COUNT,
    "1 on the flop and before it, where a smaller bet can be made up for on later streets.",
)
fold_held = Quantity(
    "fold_held",
    BLANK,
    "Fold is for every size",
    Unit.COUNT,
    "1 if the fold holds at every size. Empty means that it belongs to the size played.",
)
equity_unshifted = Quantity(
    "equity_unshifted",
    BLANK,
    "Opponent moves this equity",
    Unit.COUNT,
    "1 if the opponent's equity_shift applies at the size played too. Empty means that the "
    "equity belongs to the size played.",
)

# A bet or a raise was played. passive.py has the checks, calls and folds.
was_played = any_of(*map(filled, SLOTS["bet"].entries))
is_pot_assumed = filled(pot_assumed)
has_cards = filled(entries.cards)
is_counted = filled(entries.equity_from_cards)
has_equity = any_of(*map(filled, SLOTS["equity"].entries))
has_fold = any_of(*map(filled, SLOTS["fold"].entries))
has_opponent = filled(entries.opponent)
has_size_read = any_of(has_opponent, is_counted)  # says how their calls change with the size
has_own_fold = all_of(was_played, filled(entries.fold_given), negate(filled(fold_held)))
has_own_equity = all_of(was_played, has_equity, negate(filled(equity_unshifted)))


base_equity = replace(
    equity_and_fold.base_equity,
    name="spot_equity",
    definition=when(has_equity, equity_and_fold.base_equity.definition, equity_assumed),
)
fold = replace(
    equity_and_fold.fold,
    name="played_fold",
    definition=when(has_fold, equity_and_fold.fold.definition, bluff_fold),
)
equity = replace(
    equity_and_fold.equity,
    name="played_equity",
    definition=when(
        all_of(has_opponent, negate(has_own_equity), negate(has_cards)),
        base_equity + equity_and_fold.bounded(equity_and_fold.equity_shift, base_equity),
        base_equity,
    ),
)
_AS_PLAYED = Variant(
    "played_",
    {
        equity_and_fold.base_equity.name: base_equity,
        equity_and_fold.equity.name: equity,
        equity_and_fold.fold.name: fold,
    },
)


def as_played(quantity: Quantity) -> Quantity:
    """A figure of the model, with stand-ins for the equity and the fold that a spot lacks."""
    return in_variant(_AS_PLAYED, quantity)


breakeven_fold = as_played(ev.breakeven_fold)
fold_margin = as_played(ev.fold_margin)
folds_suffice = when(was_played, fold_margin, 0) > 0
played_ev = as_played(ev.ev)
