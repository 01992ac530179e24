"""Whether a best play survives when the folds and the equities behind it are somewhat wrong."""

from typing import NamedTuple

from foldsheet.formula.expression import Expression, clamp, least, most, negate, snap, when
from foldsheet.poker.bet import gain_scale
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import best, passive, played, tried
from foldsheet.poker.sizing.over_sizes import at_size_where, over_sizes

ERROR = 0.05  # five points of folds or of equity
NEAR_TIE = 0.02  # pots; a play that gives up no more than this counts as right


class _Misread(NamedTuple):
    """One way for the reads to be wrong, at every size at once."""

    name: str
    fold: Expression = tried.fold
    equity: Expression = tried.equity
    passive_ev: Expression = passive.staying_ev


def _error_in(equity: Expression) -> Expression:
    """How far an equity may be off. It shrinks near 0% and 100%, which cannot be misread."""
    return least(ERROR, equity, 1 - equity)


_PASSIVE_ERROR = _error_in(passive.equity)
_HALF_SHIFT = when(played.is_counted, 0, (tried.equity - played.base_equity) / 2)
_MISREADS = (
    _Misread("more folds", fold=least(1, tried.fold + ERROR)),
    _Misread("fewer folds", fold=most(0, tried.fold - ERROR)),
    _Misread(
        "more equity",
        equity=tried.equity + _error_in(tried.equity),
        passive_ev=passive.ev_at(passive.equity + _PASSIVE_ERROR),
    ),
    _Misread(
        "less equity",
        equity=tried.equity - _error_in(tried.equity),
        passive_ev=passive.ev_at(passive.equity - _PASSIVE_ERROR),
    ),
    _Misread("larger shifts", equity=clamp(tried.equity + _HALF_SHIFT)),
    _Misread("smaller shifts", equity=tried.equity - _HALF_SHIFT),
)


def _losses(misread: _Misread) -> tuple[Expression, Expression]:
    """What the best play, and what the play made, would give up under this misread."""
    name, words = misread.name.replace(" ", "_"), f"with {misread.name}"
    bet = Quantity(
        f"{tried.PREFIX}ev_{name}",
        tried.ev_at(misread.fold, misread.equity),
        f"EV {words}",
        Unit.GAIN,
        f"The EV of this size {words} than expected.",
    )
    top_bet = over_sizes(f"top_ev_{name}", most(bet), f"Highest EV {words}", Unit.GAIN)
    of_the_best = at_size_where(best.contender, best.smallest_best, bet)
    best_bet = over_sizes(f"best_ev_{name}", of_the_best, f"Best bet's EV {words}", Unit.GAIN)
    as_played = at_size_where(tried.standing, tried.PLAYED, bet)
    bet_played = over_sizes(f"played_ev_{name}", as_played, f"Bet played's EV {words}", Unit.GAIN)
    staying = misread.passive_ev
    top = most(when(best.bets_compete, top_bet, 0), staying)
    named = when(best.best_is_a_bet, best_bet, _unless_folded(passive.best_line, staying))
    made = when(played.was_played, bet_played, _unless_folded(passive.play, staying))
    return top - named, top - made


def _unless_folded(line: Expression, staying: Expression) -> Expression:
    return when(line.equals(passive.FOLD), 0, staying)


def is_near_tie(amount: Expression) -> Expression:
    return snap(amount / passive.pot_worth - NEAR_TIE) <= 0


_OF_THE_BEST, _OF_THE_PLAY = zip(*map(_losses, _MISREADS), strict=True)
worst_miss = Quantity(
    "worst_miss",
    most(*_OF_THE_BEST),
    "Most that the best line can miss by",
    Unit.WORTH,
    "What the best line gives up under the error in folds or equity that suits it least.",
)
least_given_up = Quantity(
    "least_given_up",
    when(best.is_judged, snap(least(best.given_up, *_OF_THE_PLAY), gain_scale), 0),
    "Least given up",
    Unit.WORTH,
    "What the play made gives up under the error in folds or equity that suits it most.",
)

YES, NO = "yes", "no"
survives = Quantity(
    "survives",
    when(negate(best.has_best), "", when(is_near_tie(worst_miss), YES, NO)),
    "Survives 5 points of error",
    Unit.TEXT,
    f"Whether the best line stays within {NEAR_TIE} pots of the best when all folds, or all "
    "equities, are five points higher or lower, and when the equity shifts are half as large "
    "or half as large again.",
)
