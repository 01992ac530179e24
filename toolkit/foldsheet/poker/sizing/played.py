"""A spot as it was played. This is the model itself, but bet, equity or fold may be missing."""

from dataclasses import replace

from foldsheet.formula.expression import BLANK, ZERO, all_of, any_of, clamp, filled, negate, when
from foldsheet.formula.graph import Variant
from foldsheet.poker import entries, equity_and_fold, ev
from foldsheet.poker.bet import bluff_fold, live_pot
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit

spot_number = Quantity("spot", BLANK, "Spot", Unit.COUNT, "The spot's number in the report.")
equity_assumed = Quantity(
    "equity_assumed",
    ZERO,
    "Equity assumed",
    Unit.SHARE,
    "The equity that stands in while none is given. No best size is named from it.",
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
    "Equity is before any shift",
    Unit.COUNT,
    "1 if the opponent shifts the equity at the size played too. Empty means that it stays.",
)

was_played = any_of(*map(filled, SLOTS["bet"].entries))
has_equity = any_of(*map(filled, SLOTS["equity"].entries))
has_fold = any_of(*map(filled, SLOTS["fold"].entries))
has_opponent = filled(entries.opponent)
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
_is_shifted = all_of(has_opponent, negate(has_own_equity))
equity = replace(
    equity_and_fold.equity,
    name="played_equity",
    definition=when(_is_shifted, clamp(base_equity + equity_and_fold.equity_shift), base_equity),
)
_as_played = Variant(
    "played_",
    {
        equity_and_fold.base_equity.name: base_equity,
        equity_and_fold.equity.name: equity,
        equity_and_fold.fold.name: fold,
    },
)


def in_variant(variant: Variant, quantity: Quantity) -> Quantity:
    changed = variant(quantity)
    assert isinstance(changed, Quantity)
    return changed


check_equity = in_variant(_as_played, equity_and_fold.check_equity)
breakeven_fold = in_variant(_as_played, ev.breakeven_fold)
played_ev = in_variant(_as_played, ev.ev)
check_ev = in_variant(_as_played, ev.check_ev)
gain = in_variant(_as_played, ev.gain)
gain_in_pots = Quantity(
    "gain_in_pots",
    gain / live_pot,
    "Gain, in pots",
    Unit.RATIO,
    "The gain over checking as a number of pots, so that games of any stake add up.",
)

CHECK, CALL, FOLD = "check", "call", "fold"
passive_line = Quantity(
    "passive_line",
    when(entries.facing > entries.invested, when(check_ev > 0, CALL, FOLD), CHECK),
    "Without betting",
    Unit.TEXT,
    "What you do if you do not bet: check or, when you face a bet, call or fold.",
)
