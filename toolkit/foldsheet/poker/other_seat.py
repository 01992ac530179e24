"""The bet that you face, worked out as its maker would: the same formulas, from their seat.

An input's `other_seat` names the input of yours that plays its part there, or gives a number. Their
bet is a raise of whatever you have in, and the two bubble factors change places. Every other input,
such as the rake, is the same from both seats.
"""

from dataclasses import replace

from foldsheet.formula.expression import Name, wrap
from foldsheet.formula.graph import Variant
from foldsheet.poker import bet
from foldsheet.poker.inputs import INPUTS
from foldsheet.poker.quantity import Quantity

# What a figure is called once it concerns you, and what it then means.
_YOURS = {
    bet.mdf: ("Your MDF", "The share of your range that must continue against their bet."),
    bet.pot_odds: ("Your pot odds", "What your call can win for each chip that it costs."),
    bet.call_equity: ("Equity you need to call", "The equity at which your call breaks even."),
    bet.call: ("To call", "What it costs you to call."),
    bet.prize: ("Your call can win", "What your call can win."),
}


def _relabelled(name: Name) -> Name:
    assert isinstance(name, Quantity)
    own = next((each for each in _YOURS if name.name == f"facing_{each.name}"), None)
    if own is None:
        return replace(name, label=f"Their bet: {name.label.lower()}", word=f"their {_word(name)}")
    label, meaning = _YOURS[own]
    return replace(name, label=label, meaning=meaning, word=label[0].lower() + label[1:])


def _word(name: Name) -> str:
    return name.word or name.name.removeprefix("facing_").replace("_", " ")


_their_seat = Variant(
    "facing_",
    {
        name: INPUTS[role] if isinstance(role, str) else wrap(role)
        for name, declared in INPUTS.items()
        if (role := declared.other_seat) is not None
    },
    _relabelled,
)


def from_their_seat(quantity: Quantity) -> Quantity:
    theirs = _their_seat(quantity)
    assert isinstance(theirs, Quantity)
    return theirs


facing_mdf = from_their_seat(bet.mdf)
facing_pot_odds = from_their_seat(bet.pot_odds)
facing_call_equity = from_their_seat(bet.call_equity)
facing_call = from_their_seat(bet.call)
facing_prize = from_their_seat(bet.prize)
