"""A spot's best size, what the size played gave up, and how far to trust either."""

from foldsheet.formula.expression import (
    BLANK,
    Constant,
    Expression,
    all_of,
    filled,
    first_of,
    least,
    most,
    negate,
    snap,
    when,
)
from foldsheet.poker import entries
from foldsheet.poker.bet import live_pot, matched
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import played, tried

# With one fold rate or one equity for all sizes the largest always wins, which is no finding.
has_best = all_of(played.has_equity, played.has_opponent)
is_judged = all_of(has_best, played.was_played)

top_ev = Quantity(
    "top_ev", most(tried.tried_ev), "Highest EV of a bet", Unit.GAIN, "Of all the sizes tried."
)
best_ev = Quantity(
    "best_ev",
    most(top_ev, played.check_ev),
    "Best EV",
    Unit.GAIN,
    "The EV of the best size, or of checking if that is better.",
)


contender = Quantity(
    tried.PREFIX + "contender",
    when(snap(top_ev - tried.tried_ev, live_pot) <= 0, tried.bet, BLANK),
    "Bet, if its EV is highest",
    Unit.AMOUNT,
    "The bet, if no other size has a higher EV.",
)
smallest_best = Quantity(
    "smallest_best",
    least(contender),
    "Smallest best bet",
    Unit.AMOUNT,
    "The smallest of the bets that tie for the highest EV.",
)
largest_bet = Quantity(
    "largest_bet", most(tried.bet), "Largest bet", Unit.AMOUNT, "Of all the sizes tried."
)
lowest_shift = Quantity(
    "lowest_shift",
    least(tried.equity_shift),
    "Lowest shift",
    Unit.POINTS,
    "Of all the sizes tried.",
)
highest_shift = Quantity(
    "highest_shift",
    most(tried.equity_shift),
    "Highest shift",
    Unit.POINTS,
    "Of all the sizes tried.",
)
# Each is the least or the most of one figure over a spot's sizes, and may use those before it.
OVER_SIZES = (top_ev, smallest_best, largest_bet, lowest_shift, highest_shift)

AS_PLAYED = "as played"
best_line = Quantity(
    "best_line",
    first_of(
        (negate(has_best), ""),
        (when(played.was_played, snap(best_ev - played.played_ev, live_pot), 1) <= 0, AS_PLAYED),
        (snap(best_ev - played.check_ev, live_pot) <= 0, played.passive_line),
        otherwise=when(entries.facing > 0, "raise", "bet"),
    ),
    "Best line",
    Unit.TEXT,
    "What has the highest EV. Ties go to the size played, then checking, then the smaller size.",
)
best_is_a_bet = all_of(has_best, negate(best_line.equals(played.passive_line)))
best_bet = Quantity(
    "best_bet",
    when(best_is_a_bet, when(best_line.equals(AS_PLAYED), matched, smallest_best), BLANK),
    "Best bet",
    Unit.AMOUNT,
    "The bet with the highest EV. Empty if it is best not to bet.",
)
best_size = Quantity(
    "best_size",
    when(best_is_a_bet, (best_bet - entries.facing) / live_pot, BLANK),
    "Best size",
    Unit.SIZE,
    "The best bet as a share of the pot.",
)
given_up = Quantity(
    "given_up",
    when(is_judged, snap(best_ev - played.played_ev, live_pot), BLANK),
    "EV given up",
    Unit.AMOUNT,
    "How much more the best line gains than the size played.",
)
given_up_in_pots = Quantity(
    "given_up_in_pots",
    when(is_judged, given_up / live_pot, BLANK),
    "Given up, in pots",
    Unit.RATIO,
    "The EV given up as a number of pots, so that games of any stake add up.",
)

ADD_BOTH, ADD_EQUITY, ADD_OPPONENT = "an equity and an opponent", "an equity", "an opponent"
missing = Quantity(
    "missing",
    when(
        played.has_equity,
        when(played.has_opponent, "", ADD_OPPONENT),
        when(played.has_opponent, ADD_EQUITY, ADD_BOTH),
    ),
    "For a best size, add",
    Unit.TEXT,
    "A best size needs an equity and a named opponent. Otherwise the largest would always win.",
)

LARGEST, EQUITY_HELD, FOLD_HELD = "largest tried", "equity held", "folds held"
is_largest = Quantity(
    "is_largest",
    when(
        best_is_a_bet,
        when(
            all_of(snap(largest_bet - best_bet, live_pot) <= 0, negate(tried.is_all_in(best_bet))),
            LARGEST,
            "",
        ),
        "",
    ),
    "Caution: size",
    Unit.TEXT,
    "The best size is merely the largest tried, so a larger one may be better still.",
)
is_equity_held = Quantity(
    "is_equity_held",
    when(all_of(has_best, snap(highest_shift - lowest_shift) <= 0), EQUITY_HELD, ""),
    "Caution: equity",
    Unit.TEXT,
    "Equity was held constant: the opponent has no equity_shift over these sizes, "
    "which flatters large bets.",
)
is_fold_held = Quantity(
    "is_fold_held",
    when(all_of(has_best, filled(entries.fold_given), negate(played.has_own_fold)), FOLD_HELD, ""),
    "Caution: folds",
    Unit.TEXT,
    "Folds were held constant: the fold given belongs to no size played, so every size has it.",
)


def _listed(cautions: list[tuple[Quantity, str]], *so_far: str) -> Expression:
    """The texts of those that apply, as one."""
    if not cautions:
        return Constant(", ".join(so_far))
    (caution, text), *rest = cautions
    return when(filled(caution), _listed(rest, *so_far, text), _listed(rest, *so_far))


remark = Quantity(
    "remark",
    first_of(
        *((missing.equals(each), f"add {each}") for each in (ADD_BOTH, ADD_EQUITY, ADD_OPPONENT)),
        otherwise=_listed(
            [(is_largest, LARGEST), (is_equity_held, EQUITY_HELD), (is_fold_held, FOLD_HELD)]
        ),
    ),
    "On the best size",
    Unit.TEXT,
    "What to add to get a best size, or else why to doubt it: it is merely the largest tried, "
    "or equity or folds were held constant across sizes.",
)
