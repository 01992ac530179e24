import math
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import foldsheet
from foldsheet import FoldsheetError
from tests.support.asking import (
    heard,
    results_of,
    unit_of,
)


def one(name, text, **others):
    return results_of(**{name: text}, **others)[name]


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("100", 100, ""),
        (" .5 ", 0.5, ""),
        ("$100", 100, "$"),
        ("100 USD", 100, "$"),
        ("€2.50", 2.5, "€"),
        ("2.50 €", 2.5, "€"),
        ("R$ 5", 5, "R$"),
        ("12.5bb", 12.5, "bb"),
        ("12.5 Big Blinds", 12.5, "bb"),
        ("1.5k", 1500, ""),
        ("$2M", 2_000_000, "$"),
        ("5kr", 5, "kr"),
        ("1e3", 1000, ""),
        ("１２．５", 12.5, ""),
    ],
)
def test_amounts(text, amount, unit):
    assert (one("pot", text), unit_of(pot=text, bet="pot", equity=0)) == (amount, unit)


# Each raises a bet of 10 in a pot of 100, which is 120 once it is called.
BETS = {
    33: ["33", "$33", "33bb"],
    50: ["1/3", "⅓", "1 / 3", "third pot", "a third of the pot", "1/3 pot"],
    49.6: ["33%", "33 %", "b33", "B33", "33% pot", "0.33 pot"],
    70: ["half pot", "Half-Pot", "half", "½", "0.5x pot"],
    90: ["2/3 pot", "two-thirds pot"],
    130: ["pot", "POT", "full pot", "pot-sized", "100%"],
    190: ["1½", "1 1/2", "3/2", "1.5x pot", "3e"],
    15: ["1.5x"],
    30: ["3x", "3×", "3 X", "x3"],
    3790: ["all-in", "All In", "allin", "jam", "shove"],
    430: ["2e", "2E"],
}


@pytest.mark.parametrize(("meant", "texts"), BETS.items())
def test_bets(meant, texts):
    bets = [one("bet", text, facing=10, stack=3790) for text in texts]
    assert bets == pytest.approx([meant] * len(texts))


@pytest.mark.parametrize(
    ("name", "text", "amount"),
    [
        ("equity", "35%", 0.35),
        ("equity", "0.35", 0.35),
        ("equity", "35", 0.35),
        ("equity", "1%", 0.01),
        ("equity", "1/4", 0.25),
        ("equity", "0", 0),
        ("fold", "40", 0.4),
        ("fold", "Balanced", 0.5),
        ("fold", "balanced+10%", 0.6),
        ("fold", "balanced − 10%", 0.4),
        ("fold", " STATION ", 0.3),
        ("outs", "9 outs", 9),
        ("bubble", "1.5", 1.5),
    ],
)
def test_other_inputs(name, text, amount):
    assert one(name, text) == amount


def test_a_street():
    assert one("street", "Turn", outs=9) == "turn"


@pytest.mark.parametrize("text", ["none", "No limit", math.inf])
def test_no_limit(text):
    assert math.isnan(one("stack", text))


@pytest.mark.parametrize(
    ("name", "text", "mend"),
    [
        ("pot", "-5", "from 0 to"),
        ("pot", "--5", "like 100"),
        ("pot", "-$-5", "like 100"),
        ("pot", "nan", "like 100"),
        ("pot", "inf", "like 100"),
        ("pot", "50%", "like 100"),
        ("pot", "$5bb", "like 100"),
        ("pot", "1e13", "1,000,000,000,000"),
        ("pot", "0.00000001", "at least 0.0001"),
        ("pot", "1e999999999", "ordinary number"),
        ("bet", "0", "from 0.0001"),
        ("bet", "1/0", "like 40"),
        ("bet", "$1/2", "like 40"),
        ("bet", "4e", "2e or 3e"),
        ("bet", "2e2", "geometric"),
        ("bet", "75 pot", "75% or 75x pot"),
        ("equity", "120%", "from 0% to 100%"),
        ("equity", "1", "1% or 100%"),
        ("rake", "0.5", "read as 50%"),
        ("fold", "balanced+10", "balanced+10%"),
        ("fold", "statoin", "station"),
        ("outs", "9.5", "whole number"),
        ("street", "fourth", "preflop, flop, turn or river"),
    ],
)
def test_a_refusal_names_the_value_and_the_mend(name, text, mend):
    with pytest.raises(FoldsheetError) as refusal:
        one(name, text)
    assert f'"{text}"' in str(refusal.value)
    assert mend in str(refusal.value)


def test_a_refusal_is_short_and_cannot_act_on_a_terminal():
    with pytest.raises(FoldsheetError) as refusal:
        one("pot", "\x1b[2J" + "9" * 5000)
    assert len(str(refusal.value)) < 150
    assert str(refusal.value).isprintable()


def test_a_percent_and_its_fraction_are_the_same_float():
    counts = [0, *Random(1).sample(range(1, 100_000), 2000), 100_000]
    exact = [float(Fraction(count, 100_000)) for count in counts]
    percents = [f"{count // 1000}.{count % 1000:03}%" for count in counts]
    for texts in (percents, [f"{count}e-5" for count in counts]):
        assert foldsheet.table(bet="pot", equity=texts)["equity"].tolist() == exact


PIECES = [*"0123456789./%$x-+e ,:k²½٣", "..", "pot", "bb", "b", "balanced", "half", "of "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
SINGLE = [
    *("pot", "bet", "equity", "fold", "stack", "facing", "invested", "rake", "rake_cap", "bubble"),
    *("caller_bubble", "check_equity", "outs", "drop", "chip", "realisation"),
]


@given(st.sampled_from(["stacks", "payouts"]), TEXTS)
def test_any_text_is_read_as_amounts_or_refused(name, text):
    try:
        spot, _ = heard(foldsheet.spot, **{"stacks": "30,20,50", "payouts": "2,1", name: text})
    except FoldsheetError:
        return
    assert set(spot[name]) & set("123456789")


@given(st.sampled_from(SINGLE), TEXTS)
def test_any_text_is_read_or_refused(name, text):
    try:
        frame, _ = heard(foldsheet.table, columns=name, **{name: text})
    except FoldsheetError:
        return
    assert all(map(math.isfinite, frame[name]))
