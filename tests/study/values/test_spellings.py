import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldsheet.base.errors import SpellingError
from foldsheet.poker.inputs import INPUTS
from foldsheet.poker.quantity import Spelling
from foldsheet.poker.tournament.icm import amounts_in
from foldsheet.study.values.spellings import read, settle
from foldsheet.study.values.value_lists import read_values


def one(name, text):
    (value,) = read_values(INPUTS[name], text, name, ["Station"])
    return value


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
    value = one("pot", text)
    assert (value.amount, value.unit) == (amount, unit)


BETS = {
    ("bet_chips", 33): ["33", "$33", "33bb"],
    ("bet_share", 1 / 3): ["1/3", "⅓", "1 / 3", "third pot", "a third of the pot", "1/3 pot"],
    ("bet_share", 0.33): ["33%", "33 %", "b33", "B33", "33% pot", "0.33 pot"],
    ("bet_share", 0.5): ["half pot", "Half-Pot", "half", "½", "0.5x pot"],
    ("bet_share", 2 / 3): ["2/3 pot", "two-thirds pot"],
    ("bet_share", 1): ["pot", "POT", "full pot", "pot-sized", "100%"],
    ("bet_share", 1.5): ["1½", "1 1/2", "3/2", "1.5x pot"],
    ("bet_times", 0.5): ["0.5x"],
    ("bet_times", 3): ["3x", "3×", "3 X", "x3"],
    ("bet_streets", 1): ["all-in", "All In", "allin", "jam", "shove"],
    ("bet_streets", 2): ["2e", "2E"],
    ("bet_streets", 3): ["3e"],
}


@pytest.mark.parametrize(("meant", "texts"), BETS.items())
def test_bets(meant, texts):
    values = [one("bet", text) for text in texts]
    assert [(each.entry.name, each.amount) for each in values] == [meant] * len(texts)


@pytest.mark.parametrize(
    ("name", "text", "entry", "amount"),
    [
        ("equity", "35%", "equity_given", 0.35),
        ("equity", "0.35", "equity_given", 0.35),
        ("equity", "35", "equity_given", 0.35),
        ("equity", "1%", "equity_given", 0.01),
        ("equity", "1/4", "equity_given", 0.25),
        ("equity", "0", "equity_given", 0),
        ("fold", "40", "fold_given", 0.4),
        ("fold", "Balanced", "fold_offset", 0),
        ("fold", "balanced+10%", "fold_offset", 0.1),
        ("fold", "balanced − 10%", "fold_offset", -0.1),
        ("fold", " STATION ", "opponent", "Station"),
        ("outs", "9 outs", "outs", 9),
        ("street", "Turn", "street", "turn"),
        ("bubble", "1.5", "bubble", 1.5),
    ],
)
def test_other_inputs(name, text, entry, amount):
    value = one(name, text)
    assert (value.entry.name, value.amount) == (entry, amount)


@pytest.mark.parametrize("text", ["none", "No limit", math.inf])
def test_no_limit(text):
    assert math.isnan(one("stack", text).amount)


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
        ("fold", "statoin", "Station"),
        ("outs", "9.5", "whole number"),
        ("street", "fourth", "preflop, flop, turn or river"),
    ],
)
def test_a_refusal_names_the_value_and_the_mend(name, text, mend):
    with pytest.raises(SpellingError) as refusal:
        one(name, text)
    assert f'"{text}"' in str(refusal.value)
    assert mend in str(refusal.value)


def test_a_refusal_is_short_and_cannot_act_on_a_terminal():
    with pytest.raises(SpellingError) as refusal:
        one("pot", "\x1b[2J" + "9" * 5000)
    assert len(str(refusal.value)) < 150
    assert str(refusal.value).isprintable()


@given(st.integers(0, 100_000))
def test_a_percent_and_its_fraction_are_the_same_float(count):
    percent, fraction = f"{count // 1000}.{count % 1000:03}%", f"{count}e-5"
    exact = float(Fraction(count, 100_000))
    assert one("equity", percent).amount == exact
    assert settle(read(INPUTS["equity"], fraction), fraction, percents=False).amount == exact


PIECES = [*"0123456789./%$x-+e ,:k²½٣", "..", "pot", "bb", "b", "balanced", "half", "of "]
LISTS = [each for each in INPUTS.values() if each.spelling is Spelling.AMOUNTS]
SINGLE = [each for each in INPUTS.values() if each not in LISTS]


@given(st.sampled_from(LISTS), st.lists(st.sampled_from(PIECES), max_size=6))
def test_any_text_is_read_as_amounts_or_refused(declared, pieces):
    try:
        value = one(declared.name, "".join(pieces))
    except SpellingError:
        return
    assert any(amounts_in(value.amount))


@given(st.sampled_from(SINGLE), st.lists(st.sampled_from(PIECES), max_size=6))
def test_any_text_is_read_or_refused(declared, pieces):
    text = "".join(pieces)
    try:
        value = settle(read(declared, text), text, percents=True)
    except SpellingError:
        return
    assert value.entry in declared.entries
    assert math.isfinite(value.amount)
