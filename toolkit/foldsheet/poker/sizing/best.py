"""A spot's best play, and the EV that the play made gave up."""

from foldsheet.formula.expression import (
    BLANK,
    all_of,
    any_of,
    first_of,
    least,
    most,
    negate,
    snap,
    when,
)
from foldsheet.poker import entries
from foldsheet.poker.bet import gain_scale, live_pot, matched
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import passive, played, tried
from foldsheet.poker.sizing.flags import flag
from foldsheet.poker.sizing.over_sizes import over_sizes

# With one fold rate and one equity for all sizes the largest always wins, which is no finding.
compares_sizes = flag(
    "compares_sizes", all_of(played.has_equity, played.has_size_read), "Sizes can be compared"
)
# A call or a fold can be scored against the other, whatever is known of raising.
_is_call_or_fold = any_of(passive.called_or_folded, passive.faces_all_in)
has_best = flag(
    "has_best",
    any_of(compares_sizes, all_of(_is_call_or_fold, passive.has_equity)),
    "Has a best line",
)
# Raises that rest on no read would only distract from the question of calling or folding.
shows_bets = all_of(
    negate(passive.faces_all_in), any_of(compares_sizes, negate(passive.called_or_folded))
)
assumes_balanced = all_of(shows_bets, negate(played.has_fold))
has_play = flag("has_play", any_of(played.was_played, passive.was_played), "Has a play")
is_judged = flag("is_judged", all_of(has_best, has_play), "Is judged")

top_ev = over_sizes("top_ev", most(tried.tried_ev), "Highest EV of a bet", Unit.GAIN)
top_sure_gain = over_sizes("top_sure_gain", most(tried.sure_gain), "Highest sure gain", Unit.GAIN)
largest_size = over_sizes("largest_size", most(tried.size), "Largest size", Unit.SIZE)
contender = Quantity(
    tried.PREFIX + "contender",
    when(snap(top_ev - tried.tried_ev, gain_scale) <= 0, tried.bet, BLANK),
    "Bet, if its EV is highest",
    Unit.AMOUNT,
    "The bet, if no other size has a higher EV.",
)
smallest_best = over_sizes("smallest_best", least(contender), "Smallest best bet", Unit.AMOUNT)

a_bet_surely_gains = any_of(passive.is_known, top_sure_gain > 0)
# The equity of a player who called or folded is against the hands that bet, most of the weak ones
# of which would fold to a raise. So a raise is held against that player only if it surely gains.
bets_compete = flag(
    "bets_compete",
    all_of(compares_sizes, any_of(negate(passive.called_or_folded), a_bet_surely_gains)),
    "A bet may be best",
)

best_ev = Quantity(
    "best_ev",
    when(bets_compete, most(top_ev, passive.best_ev), passive.best_ev),
    "Best EV",
    Unit.GAIN,
    "The EV of the best size, or of not betting if that is better.",
)
play_ev = Quantity(
    "play_ev",
    when(played.was_played, played.played_ev, passive.played_ev),
    "EV of the play",
    Unit.GAIN,
    "The EV of the bet, check, call or fold that was played.",
)

AS_PLAYED, BET, RAISE = "as played", "bet", "raise"
best_line = Quantity(
    "best_line",
    first_of(
        (negate(has_best), ""),
        (when(has_play, snap(best_ev - play_ev, gain_scale), 1) <= 0, AS_PLAYED),
        (snap(best_ev - passive.best_ev, gain_scale) <= 0, passive.best_line),
        otherwise=when(entries.facing > 0, RAISE, BET),
    ),
    "Best line",
    Unit.TEXT,
    "The play with the highest EV. Ties go to the play made, then to not betting, then to the "
    "smaller size.",
)
best_is_a_bet = flag(
    "best_is_a_bet",
    any_of(
        best_line.equals(BET),
        best_line.equals(RAISE),
        all_of(best_line.equals(AS_PLAYED), played.was_played),
    ),
    "Best is a bet",
)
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
    when(is_judged, snap(best_ev - play_ev, gain_scale), BLANK),
    "EV given up",
    Unit.WORTH,
    "How much more the best line gains than the play made.",
)
given_up_in_pots = Quantity(
    "given_up_in_pots",
    when(is_judged, given_up / passive.pot_worth, BLANK),
    "Given up, in pots",
    Unit.RATIO,
    "The EV given up as a number of pots, so that games of any stake add up.",
)

ADD_BOTH, ADD_EQUITY, ADD_OPPONENT = "an equity and an opponent", "an equity", "an opponent"
missing = Quantity(
    "missing",
    first_of(
        (has_best, ""),
        (any_of(played.has_size_read, _is_call_or_fold), ADD_EQUITY),
        (played.has_equity, ADD_OPPONENT),
        otherwise=ADD_BOTH,
    ),
    "For a best size, add",
    Unit.TEXT,
    "A best size needs their range, or else an equity and a named opponent.",
)
