"""The bet that you face: its price, what a call is worth, and what it must win later."""

from dataclasses import replace

from foldsheet.base.phrasing import uncapitalised
from foldsheet.formula.expression import (
    BLANK,
    Expression,
    Name,
    Operand,
    Variant,
    all_of,
    any_of,
    filled,
    first_of,
    negate,
    snap,
    when,
    wrap,
)
from foldsheet.poker import bet, entries
from foldsheet.poker.bet import gain_scale, takes_the_stack
from foldsheet.poker.draws import OUT_OF_REACH, reach, to_win_later
from foldsheet.poker.entries import (
    facing,
    invested,
    is_river,
    live_realisation,
    outs,
    realisation,
    stack,
)
from foldsheet.poker.equity_and_fold import (
    check_equity,
    knows_check_equity,
    next_card_hits,
    realised,
)
from foldsheet.poker.inputs import INPUTS
from foldsheet.poker.quantity import Quantity, Unit, in_variant
from foldsheet.poker.tournament import premiums

# The bet that you face, worked out as its maker would: the same formulas, from their seat.
# An input's `other_seat` names the input of yours that plays its part there, or gives a number.
# Their bet is a raise of whatever you have in, and the two bubble factors change places. Every
# other input, such as the rake, is the same from both seats.

# What a figure is called once it concerns you, and what it then means.
_YOURS = {
    bet.mdf: ("Your MDF", "The share of your range that must continue against their bet."),
    bet.pot_odds: ("Your pot odds", "What your call can win for each chip that it costs."),
    bet.call_equity: ("Equity you need", "The equity at which your call breaks even."),
    bet.matched: ("Their bet that counts", "The part of their bet that your stack can match."),
    bet.call_rake: ("Rake on your call", "What the house takes in rake when you call."),
    bet.call_drop: ("Drop on your call", "The drop when you call."),
    bet.call_bubble: ("Bubble factor for your call", bet.call_bubble.meaning),
    bet.call: ("To call", "What it costs you to call."),
    bet.prize: ("Pot that you can win", "What your call can win."),
    bet.worth.they_fold: ("Worth if you fold", "Your prize money by ICM if you fold."),
    bet.worth.they_win: ("Worth if you call and win", "Your prize money by ICM if your call wins."),
    bet.worth.they_lose: ("Worth if you call and lose", "Your prize money by ICM if it loses."),
    bet.their_win: ("Your call's win", "The prize money that your call gains when it wins."),
    bet.their_loss: ("Your call's loss", "The prize money that your call gives up when it loses."),
    premiums.their_risk_premium: (
        "Your call's risk premium",
        "The equity that your call needs, beyond what it would need in chips.",
    ),
}
_WORDS = {bet.call: "call", bet.prize: "pot to win"}


def _relabelled(name: Name) -> Name:
    assert isinstance(name, Quantity)
    own = next((each for each in _YOURS if name.name == f"facing_{each.name}"), None)
    if own is None:
        return replace(name, label=f"Their bet: {name.label.lower()}", word=_word(name))
    label, meaning = _YOURS[own]
    return replace(name, label=label, meaning=meaning, word=_WORDS.get(own, uncapitalised(label)))


def _word(name: Name) -> str:
    return name.word or name.name.removeprefix("facing_").replace("_", " ")


_their_seat = Variant(
    "facing_",
    {
        name: INPUTS[role] if isinstance(role, str) else wrap(role)
        for name, declared in INPUTS.items()
        if (role := declared.other_seat) is not None
    }
    | {entries.your_chips.name: entries.their_chips, entries.their_chips.name: entries.your_chips},
    _relabelled,
)


def from_their_seat(quantity: Quantity) -> Quantity:
    return in_variant(_their_seat, quantity)


faces_bet = facing > invested  # a big blind's option is no bet to call


def if_facing(formula: Expression, otherwise: Operand = BLANK) -> Expression:
    """The formula where there is a bet to call, and `otherwise` where there is none."""
    return when(faces_bet, formula, otherwise)


def _price(quantity: Quantity) -> Quantity:
    theirs = from_their_seat(quantity)
    return replace(theirs, definition=if_facing(theirs.definition))


facing_mdf = _price(bet.mdf)
facing_pot_odds = _price(bet.pot_odds)
facing_call_equity = _price(bet.call_equity)
facing_matched = from_their_seat(bet.matched)
facing_bubble = from_their_seat(bet.call_bubble)
facing_call = from_their_seat(bet.call)
facing_risk_premium = from_their_seat(premiums.their_risk_premium)
facing_prize = from_their_seat(bet.prize)
# What your call wins and loses: chips weighed by your bubble factor, or else prize money.
call_win, call_loss = _their_seat(bet.caller_win), _their_seat(bet.caller_loss)
call_weight = _their_seat(bet.caller_weight)


# Call or fold: what a call of their bet is worth, and what it must win later.

CALL, FOLD, BREAK_EVEN = "call", "fold", "break-even"

faces_all_in = any_of(filled(entries.facing_all_in), takes_the_stack(facing))
buys_one_card = all_of(filled(outs), negate(knows_check_equity), negate(faces_all_in))
calling_equity = Quantity(
    "calling_equity",
    when(buys_one_card, next_card_hits, check_equity),
    "Equity if you call",
    Unit.SHARE,
    "Your equity against their bet. Outs count for one card, unless the call is all-in.",
    word="equity",
)
realised_calling_equity = Quantity(
    "realised_calling_equity",
    realised(calling_equity, when(faces_all_in, 1, live_realisation)),
    "Realised equity if you call",
    Unit.SHARE,
    "The part of that equity that you turn into money: all of it, if the call is all-in.",
    word="realised equity",
)

_wins, _risk = realised_calling_equity, call_weight * facing_call
facing_call_ev = Quantity(
    "facing_call_ev",
    if_facing(snap(_wins * call_win - (1 - _wins) * call_loss, gain_scale)),
    "EV of calling",
    Unit.GAIN,
    "What a call of their bet gains on average, against folding.",
    word="EV of calling",
)
facing_verdict = Quantity(
    "facing_verdict",
    if_facing(
        first_of((facing_call_ev > 0, CALL), (facing_call_ev < 0, FOLD), otherwise=BREAK_EVEN), ""
    ),
    "Call or fold",
    Unit.TEXT,
    f"“{CALL}”, “{FOLD}” or “{BREAK_EVEN}”, counting nothing that is won later.",
)
facing_implied = Quantity(
    "facing_implied",
    if_facing(to_win_later(_wins, _risk, facing_prize, faces_all_in, facing_call_ev >= 0)),
    "You must win later",
    Unit.AMOUNT,
    "Implied odds: what you must win later, when you hit, for your call to break even.",
)
facing_implied_reach = Quantity(
    "facing_implied_reach",
    reach(facing_implied, stack - facing),
    "Within your stack?",
    Unit.TEXT,
    f"“{OUT_OF_REACH}” where your call must win more later than is behind.",
)

ends_the_betting = any_of(faces_all_in, is_river)
facing_realisation = Quantity(
    "facing_realisation",
    if_facing(
        when(
            any_of(ends_the_betting, buys_one_card, calling_equity <= 0),
            BLANK,
            facing_call_equity / calling_equity,
        )
    ),
    "Call must realise",
    Unit.SHARE,
    "With cards to come, the share of its equity that your hand must realise for a call to pay.",
)
# Hands commonly realise from 70% to 130%, so within that the equity alone decides nothing.
is_close_call = all_of(
    realisation.equals(1),
    when(filled(facing_realisation), all_of(facing_realisation > 0.7, facing_realisation < 1.3), 0),
)
