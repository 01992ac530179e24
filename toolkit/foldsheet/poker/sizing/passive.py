"""A spot without a bet or a raise: a check or, facing a bet, a call or a fold."""

from foldsheet.formula.expression import (
    NO_TEXT,
    ZERO,
    Expression,
    all_of,
    any_of,
    filled,
    most,
    negate,
    snap,
    when,
)
from foldsheet.poker import calling, entries, equity_and_fold, ev, other_seat
from foldsheet.poker.bet import gain_scale, steal
from foldsheet.poker.other_seat import faces_bet
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import played
from foldsheet.poker.sizing.flags import flag
from foldsheet.poker.sizing.played import as_played
from foldsheet.poker.tournament.worth import is_tournament

CHECK, CALL, FOLD = PLAYS = ("check", calling.CALL, calling.FOLD)
play = Quantity(
    "play",
    NO_TEXT,
    "Check, call or fold",
    Unit.TEXT,
    "What was played, if it was no bet or raise.",
)

faces_all_in = all_of(faces_bet, calling.faces_all_in)
# A call or a fold needs a bet to answer, and a check needs there to be none.
was_played = flag(
    "passive_was_played",
    all_of(
        filled(play),
        negate(played.was_played),
        when(faces_bet, negate(play.equals(CHECK)), play.equals(CHECK)),
    ),
    "Checked, called or folded",
)
called_or_folded = flag("called_or_folded", all_of(was_played, faces_bet), "Called or folded")
is_known = flag(
    "check_is_known",
    any_of(equity_and_fold.knows_check_equity, played.base_equity >= 1),
    "Equity of a check is known",
)
has_equity = any_of(played.has_equity, equity_and_fold.knows_check_equity)


def _if_calling(
    name: str, of_call: Expression, of_check: Expression, label: str, unit: Unit
) -> Quantity:
    meaning = "That of a call where you face a bet, and otherwise that of a check."
    return Quantity(name, when(faces_bet, of_call, of_check), label, unit, meaning)


raw_equity = when(
    faces_bet, as_played(calling.calling_equity), as_played(equity_and_fold.check_equity)
)
equity = _if_calling(
    "staying_equity",
    as_played(calling.realised_calling_equity),
    as_played(equity_and_fold.realised_check_equity),
    "Equity of a check or call",
    Unit.SHARE,
)
_win = _if_calling("staying_win", other_seat.call_win, steal, "A check or call wins", Unit.WORTH)
_loss = _if_calling("staying_loss", other_seat.call_loss, ZERO, "A call risks", Unit.WORTH)
_called_pot = entries.pot + 2 * when(faces_all_in, entries.stack, entries.facing)
pot_worth = Quantity(
    "pot_worth",
    when(is_tournament, _win + _loss, _called_pot),
    "Pot once called",
    Unit.WORTH,
    "What gains are divided by, so that games of any stake add up.",
)


def ev_at(share: Expression) -> Expression:
    """The EV of checking, or calling, with this much equity realised."""
    return share * (_win + _loss) - _loss


def ev_with(raw: Expression) -> Expression:
    """The EV of checking, or calling, with this equity at showdown."""
    return ev_at(equity_and_fold.realised(raw, entries.realisation))


def equity_to_match(wanted: Expression) -> Expression:
    """The equity at showdown with which checking, or calling, has this EV."""
    return (wanted + _loss) / (_win + _loss) / entries.realisation


call_ev = as_played(calling.facing_call_ev)
staying_ev = Quantity(
    "staying_ev",
    when(faces_bet, call_ev, equity * _win),
    "EV of a check or call",
    Unit.GAIN,
    "What checking gains or, facing a bet, what calling gains against folding.",
)
best_ev = Quantity(
    "played_check_ev",
    most(0, staying_ev),
    "EV of checking",
    Unit.GAIN,
    "What checking gains; facing a bet, the better of calling and folding.",
)
best_line = Quantity(
    "passive_line",
    when(faces_bet, when(staying_ev > 0, CALL, FOLD), CHECK),
    "Without betting",
    Unit.TEXT,
    "What you do if you do not bet: check or, when you face a bet, call or fold.",
)
played_ev = when(play.equals(FOLD), 0, staying_ev)

gain = Quantity(
    "played_gain",
    snap(played.played_ev - best_ev, gain_scale),
    "Gain over checking",
    Unit.GAIN,
    ev.gain.meaning,
)
gain_in_pots = Quantity(
    "gain_in_pots",
    gain / pot_worth,
    "Gain, in pots",
    Unit.RATIO,
    "The gain over checking as a number of pots, so that games of any stake add up.",
)
