from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning


def amounts(name, values):
    """Into a pot of 1, a bet's chips are also its share."""
    inputs = {"pot": 1, "bet": "pot", "equity": 0, name: values}
    return foldsheet.table(columns=name, **inputs)[name].tolist()


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("bet", "1/3,1/2,pot", [1 / 3, 0.5, 1]),
        ("bet", ["1/2, pot", "50%", 40], [0.5, 1, 40]),
        ("bet", "40,75%", [40, 0.75]),
        ("bet", "25%..pot:25%", [0.25, 0.5, 0.75, 1]),
        ("bet", "1/4..100%:25", [0.25, 0.5, 0.75, 1]),
        ("bet", "2..3x:0.5", [2, 2.5, 3]),
        ("pot", "60,100", [60, 100]),
        ("pot", "'$60,$100'", [60, 100]),
        ("pot", "1k..2k:500", [1000, 1500, 2000]),
        ("pot", "10..25:10", [10, 20]),
        ("pot", range(10, 31, 10), [10, 20, 30]),
        ("pot", [Decimal("2.5"), Fraction(1, 2), np.int64(3), np.array(4.0)], [2.5, 0.5, 3, 4]),
        ("equity", "0%..30%:10%", [0, 0.1, 0.2, 0.3]),
        ("equity", "0..0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("equity", "0..30%:10", [0, 0.1, 0.2, 0.3]),
        ("equity", "0,1,35", [0, 0.01, 0.35]),
        ("equity", "0,0.5,1", [0, 0.5, 1]),
        ("equity", "35%,0.4", [0.35, 0.4]),
        ("equity", 1.0, [1]),
        ("equity", [1.0, 5.0], [0.01, 0.05]),
        ("equity", np.array([0.1, 0.2], dtype=np.float32), [0.1, 0.2]),
        ("fold", "balanced-5%..balanced+5%:5%", [0.45, 0.5, 0.55]),
        ("pot", ["$5", 5.0], [5]),
    ],
)
def test_each_value_once_in_the_order_given(name, values, expected):
    assert amounts(name, values) == expected


def test_no_limit_is_one_value_however_it_is_written():
    assert len(amounts("stack", ["none", "No limit", float("inf")])) == 1


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("equity", "0.35,35", "0.35 beside 35"),
        ("equity", 1, "1% or 100%"),
        ("equity", "0%..1:5%", "Give it a % sign"),
        ("bet", "0.5..100%:25%", "Give it a % sign"),
        ("bet", "1x..2x:25%", "mixes kinds"),
        ("bet", "0,5x", "Write 0.5x"),
        ("pot", "$1..3bb:1", "mixes kinds"),
        ("pot", "1,000", "Write 1000"),
        ("pot", "50,$1,000,000", r"Write \$1000000"),
        ("pot", "10..5:1", "empty range"),
        ("pot", "5..10:0", "empty range"),
        ("pot", "1..2", "not a whole range"),
        ("pot", "1...3:1", "not a whole range"),
        ("equity", "0..0.5:5", "step longer"),
        ("stack", "10..none:5", "not a range of numbers"),
        ("pot", "0..1e12:1", "1,000,000,000,001 values"),
        ("pot", range(10**12), "1,000,000,000,000 values"),
        ("pot", ["1..60000:1", "0.5..60000:1"], "120,000 values"),
        ("pot", " , ", "No value"),
        ("pot", [], "No value"),
        ("pot", True, "not a number or a text"),
        ("pot", {"a": 1}, "not a number or a text"),
        pytest.param("pot", 10**5000, "cannot be read", id="huge"),
    ],
)
def test_refusals(name, values, message):
    with pytest.raises(FoldsheetError, match=message):
        amounts(name, values)


@pytest.mark.parametrize(
    ("name", "text", "mend"),
    [
        ("pot", "1,500", "1500"),
        ("pot", "€2,50", "€2.50"),
        ("pot", "12,5bb", "12.5bb"),
        ("bet", "2,5x", "2.5x"),
        ("rake", "2,5%", "2.5%"),
    ],
)
def test_a_comma_that_may_be_part_of_a_number_is_questioned(name, text, mend):
    with pytest.warns(FoldsheetWarning, match=f'{name} "{text}" .* write {mend}'):
        assert len(amounts(name, text)) == 2


@given(st.integers(0, 500), st.integers(1, 25), st.integers(1, 20))
def test_a_range_is_exact_and_includes_its_end(first, step, steps):
    tenths = range(first, first + step * steps + 1, step)
    text = f"{first / 10}%..{tenths[-1] / 10}%:{step / 10}%"
    assert amounts("equity", text) == [each / 1000 for each in tenths]


@given(st.lists(st.floats(0, 1).filter(lambda x: x == 0 or x > 1e-20), min_size=1, unique=True))
def test_a_programs_fractions_pass_unchanged(shares):
    assert amounts("equity", shares) == shares
