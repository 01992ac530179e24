"""The verdict on a play, and every reason to doubt a best play."""

from foldsheet.formula.expression import (
    BLANK,
    TOLERANCE,
    Constant,
    Expression,
    all_of,
    any_of,
    filled,
    first_of,
    least,
    most,
    negate,
    snap,
    when,
)
from foldsheet.poker import entries
from foldsheet.poker.bet import gain_scale, is_all_in, live_pot, matched, takes_the_stack
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import best, curve_ends, misreads, passive, played, recount, tried
from foldsheet.poker.sizing.flags import flag
from foldsheet.poker.sizing.misreads import is_near_tie
from foldsheet.poker.sizing.over_sizes import over_sizes

# Unless the equity of a check is known, a check is valued at the least that it can be worth.
check_to_match = Quantity(
    "check_to_match",
    when(
        all_of(
            best.compares_sizes,
            negate(best.a_bet_surely_gains),
            snap(best.top_ev - passive.best_ev, gain_scale) > 0,
        ),
        passive.equity_to_match(best.top_ev),
        BLANK,
    ),
    "Betting is best only if a check wins under",
    Unit.SHARE,
    "Filled in where the best line depends on the equity of a check (or a call), which was not "
    "given: at this equity a check is as good as the best bet.",
)
rests_on_check = filled(check_to_match)

AT_LEAST, AT_MOST = "at least", "at most"
given_up_is = Quantity(
    "given_up_is",
    first_of(
        (any_of(negate(best.is_judged), passive.is_known), ""),
        (all_of(passive.was_played, best.best_is_a_bet), AT_MOST),
        (any_of(rests_on_check, all_of(played.was_played, negate(best.best_is_a_bet))), AT_LEAST),
        otherwise="",
    ),
    "Given up is",
    Unit.TEXT,
    "Filled in where the EV given up depends on the equity of a check, which was not given.",
)


def _is_constant(figure: Quantity, word: str) -> Expression:
    lowest, highest = (
        over_sizes(f"{end}_{word}", pick(figure), f"{end.capitalize()} {word}", figure.unit)
        for end, pick in (("lowest", least), ("highest", most))
    )
    return all_of(best.bets_compete, best.largest_size > 0, snap(highest - lowest) <= 0)


LARGEST, EQUITY_HELD, FOLD_HELD = "largest tried", "equity held", "folds held"
_IS_LARGEST = all_of(
    snap(best.largest_size - best.best_size) <= 0, negate(takes_the_stack(best.best_bet))
)
is_largest = Quantity(
    "is_largest",
    when(best.best_is_a_bet, when(_IS_LARGEST, LARGEST, ""), ""),
    "Caution: size",
    Unit.TEXT,
    "The best size is the largest tried, so a larger one may be better still.",
)
_ONE_EQUITY_FOR_ALL = when(
    played.has_cards,
    all_of(best.bets_compete, negate(played.is_counted)),
    _is_constant(tried.equity_shift, "shift"),
)
is_equity_held = Quantity(
    "is_equity_held",
    when(_ONE_EQUITY_FOR_ALL, EQUITY_HELD, ""),
    "Caution: equity",
    Unit.TEXT,
    "Your equity is the same at every size, which flatters large bets.",
)
_ONE_FOLD_FOR_ALL = all_of(
    best.bets_compete, filled(entries.fold_given), negate(played.has_own_fold)
)
is_fold_held = Quantity(
    "is_fold_held",
    when(
        when(played.has_cards, _is_constant(tried.fold, "fold"), _ONE_FOLD_FOR_ALL), FOLD_HELD, ""
    ),
    "Caution: folds",
    Unit.TEXT,
    "They fold equally often to every size, so the best size only echoes that.",
)


def _joined(cautions: list[tuple[Quantity, str]], *so_far: str) -> Expression:
    """One text that lists the cautions that apply."""
    if not cautions:
        return Constant(", ".join(so_far))
    (caution, text), *rest = cautions
    return when(filled(caution), _joined(rest, *so_far, text), _joined(rest, *so_far))


_TO_ADD = (best.ADD_BOTH, best.ADD_EQUITY, best.ADD_OPPONENT)
remark = Quantity(
    "remark",
    first_of(
        *((best.missing.equals(each), f"add {each}") for each in _TO_ADD),
        otherwise=_joined(
            [(is_largest, LARGEST), (is_equity_held, EQUITY_HELD), (is_fold_held, FOLD_HELD)]
        ),
    ),
    "On the best size",
    Unit.TEXT,
    "What to add to get a best size, or else why to doubt it: it is the largest tried, or "
    "equity or folds are the same at every size.",
)

# Amounts of chips mean nothing beside a pot that nobody gave. Shares of it still do.
rests_on_assumed_pot = all_of(
    played.is_pot_assumed,
    any_of(filled(entries.bet_chips), filled(entries.stack), entries.facing > 0),
)
# Only one bet is valued. With two streets to come, a small bet or a check can be followed up; and
# a hand that stops short of all-in may not get to realise its equity.
ignores_later_bets = all_of(
    filled(played.is_early),
    negate(passive.play.equals(passive.FOLD)),
    when(
        all_of(best.is_judged, best.best_is_a_bet),
        when(
            played.was_played,
            any_of(best.best_bet > matched, all_of(is_all_in, best.best_bet < matched)),
            1,
        ),
        0,
    ),
)
_MAY_BE_NO_LOSS = all_of(given_up_is.equals(AT_MOST), is_near_tie(best.top_sure_gain))
_IS_RIGHT_ON_THE_CURVE = all_of(
    best.best_is_a_bet, is_near_tie(most(curve_ends.top_ev, passive.best_ev) - best.play_ev)
)
# A flat curve has them call a jam of 40 pots as often as a bet of 2, which nobody does.
_IS_HUGE = matched - entries.facing > (tried.DEEPEST_ALL_IN + TOLERANCE) * live_pot
wins_far_beyond_the_curve = flag(
    "wins_far_beyond_the_curve",
    when(
        all_of(best.is_judged, played.was_played),
        all_of(
            _IS_HUGE,
            is_near_tie(best.given_up),
            negate(is_near_tie(best.play_ev - most(curve_ends.top_ev, passive.best_ev))),
        ),
        0,
    ),
    "Wins far beyond the curve",
)
_BEYOND_THE_CURVE = "beyond their curve"
_DOUBTS = {
    "counts out of date": recount.is_due,
    "pot assumed": rests_on_assumed_pot,
    "same folds at all sizes": all_of(filled(is_fold_held), best.best_is_a_bet),
    "check equity unknown": _MAY_BE_NO_LOSS,
    _BEYOND_THE_CURVE: _IS_RIGHT_ON_THE_CURVE,
    "later streets": ignores_later_bets,
    "5 points change the best": misreads.survives.equals(misreads.NO),
    "5 points close the gap": misreads.least_given_up <= 0,
}
doubt = Quantity(
    "doubt",
    first_of(
        (negate(best.is_judged), ""),
        (wins_far_beyond_the_curve, _BEYOND_THE_CURVE),
        (is_near_tie(best.given_up), ""),
        *((holds, reason) for reason, holds in _DOUBTS.items()),
        otherwise="",
    ),
    "Unsure because",
    Unit.TEXT,
    "The first reason why a play counts as neither right nor a mistake.",
)
BEST, NEAR_TIE, MISTAKE, UNSURE = "best", "near tie", "mistake", "unsure"
verdict = Quantity(
    "play_verdict",
    first_of(
        (negate(best.is_judged), ""),
        (filled(doubt), UNSURE),
        (best.given_up <= 0, BEST),
        (is_near_tie(best.given_up), NEAR_TIE),
        otherwise=MISTAKE,
    ),
    "Verdict",
    Unit.TEXT,
    f"A play is {BEST}, or a {NEAR_TIE} if it gives up no more than {misreads.NEAR_TIE} pots. "
    f"Any other is a {MISTAKE} if it still loses under five points of error, which the best "
    f"line survives, and rests on nothing unknown, and is otherwise {UNSURE}. So is a bet of "
    f"over {tried.DEEPEST_ALL_IN} pots that wins only beyond the end of their curve.",
)
is_right = any_of(verdict.equals(BEST), verdict.equals(NEAR_TIE))

TOO_SMALL, TOO_LARGE = "too small", "too large"
_INSTEAD = (*passive.PLAYS, best.BET, best.RAISE)
leak = Quantity(
    "leak",
    first_of(
        (any_of(negate(best.is_judged), is_right), ""),
        (
            all_of(played.was_played, best.best_is_a_bet),
            when(best.best_bet > matched, TOO_SMALL, TOO_LARGE),
        ),
        *((best.best_line.equals(line), f"should {line}") for line in _INSTEAD),
        otherwise="",
    ),
    "What went wrong",
    Unit.TEXT,
    "How the play differs from the best.",
)
sure_loss = Quantity(
    "sure_loss",
    when(
        given_up_is.equals(AT_MOST),
        most(0, least(misreads.least_given_up, best.top_sure_gain)),
        misreads.least_given_up,
    )
    / passive.pot_worth,
    "At the least",
    Unit.RATIO,
    "The pots that the play gives up even under the error that suits it most.",
)
