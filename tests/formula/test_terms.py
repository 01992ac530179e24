import pytest

from foldsheet.formula.expression import BLANK, Name, least
from foldsheet.formula.maths import as_term

a, b, c = (Name(letter, BLANK) for letter in "abc")


@pytest.mark.parametrize(
    ("expression", "fraction"),
    [
        (a / (a + b), ("a", "a + b")),
        (2 * b / (a + b / c), ("2 × b", "a + b ÷ c")),
        ((a + b) * (c + 1) / 2, ("(a + b) × (c + 1)", "2")),
        (1 - a / b, None),
        (a / b * c, None),
        (least(a / b, c), None),
    ],
)
def test_only_a_whole_division_is_a_fraction(expression, fraction):
    assert as_term(expression).fraction == fraction


def test_a_power_is_known_within_either_side_of_a_fraction():
    over, under = as_term(((1 + a) ** (1 / b) - 1) / 2).fraction
    assert (over.power, under.power) == (("(1 + a)", "1 ÷ b", " − 1"), None)
