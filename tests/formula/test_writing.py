"""Both printers: the brackets that are needed, and no others."""

from random import Random

import pytest

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import (
    BLANK,
    Constant,
    Name,
    all_of,
    any_of,
    filled,
    first_of,
    most,
    negate,
    snap,
    when,
)
from foldsheet.formula.maths import as_maths, as_taken, opened
from foldsheet.formula.spreadsheet import as_formula
from tests.formula.random_expressions import random_expression
from tests.support.expressions import value_of

a, b, c = NAMES = [Name(letter, BLANK) for letter in "abc"]


def formula(expression):
    return as_formula(expression, lambda name: name.name)


@pytest.mark.parametrize(
    ("expression", "in_a_sheet", "on_paper"),
    [
        (a + b * c, "a+b*c", "a + b × c"),
        ((a + b) * c, "(a+b)*c", "(a + b) × c"),
        (a - b - c, "a-b-c", "a − b − c"),
        (a - (b - c), "a-(b-c)", "a − (b − c)"),
        (a / (b * c), "a/(b*c)", "a ÷ (b × c)"),
        (a * b / c, "a*b/c", "a × b ÷ c"),
        (-(a + b), "-(a+b)", "−(a + b)"),
        (a * -b, "a*(-b)", "a × (−b)"),
        (a - Constant(-2), "a-(-2)", "a − (−2)"),
        # Spreadsheets and books disagree on -a^2 and on a^b^c, so neither is ever written.
        (-(a**2), "-(a^2)", "−(a^2)"),
        ((-a) ** 2, "(-a)^2", "(−a)^2"),
        ((a**b) ** c, "(a^b)^c", "(a^b)^c"),
        (a ** (b**c), "a^(b^c)", "a^(b^c)"),
        (a + b >= c, "a+b>=c", "a + b ≥ c"),
        (most(0, a - b), "MAX(0,a-b)", "max(0, a − b)"),
        (a * when(b > 0, b, c), "a*IF(b>0,b,c)", "a × (b if b > 0, else c)"),
        (
            first_of((all_of(a > 0, b > 0), 1), (c > 0, 2), otherwise=3),
            "IF(AND(a>0,b>0),1,IF(c>0,2,3))",
            "1 if a > 0 and b > 0, else 2 if c > 0, else 3",
        ),
        (
            all_of(any_of(a > 0, b > 0), c > 0),
            "AND(OR(a>0,b>0),c>0)",
            "(a > 0 or b > 0) and c > 0",
        ),
        (when(filled(a), a, BLANK), 'IF(a<>"",a,"")', "a if a is given, else empty"),
        (snap(a - b, c) / 2, "(a-b)/2", "(a − b) ÷ 2"),
        (snap(a - b, c) > 0, "ROUND(a-b,8)>0", "a − b > 0"),
        (a.equals('say "no"'), 'a="say ""no"""', 'a = “say "no"”'),
    ],
)
def test_how_an_expression_is_written(expression, in_a_sheet, on_paper):
    assert formula(expression) == in_a_sheet
    assert as_maths(expression) == on_paper


def test_an_empty_cell_is_tested_directly():
    assert formula(negate(filled(a))) == 'a=""'


def test_a_negative_number_put_in_is_bracketed():
    assert as_maths(a + b * c, lambda name: "−4") == "−4 + (−4) × (−4)"


@pytest.mark.parametrize("write", [formula, as_maths])
def test_what_is_written_reads_back_as_the_same_value(write):
    random, values, compared = Random(2), {"a": 1.7, "b": -2.9, "c": 4.3}, 0
    for _ in range(600):
        expression = random_expression(random, NAMES)
        try:
            read_back = value_of(write(expression), **values)
        except ZeroDivisionError:
            continue
        assert read_back == pytest.approx(Figures(values).number(expression)), write(expression)
        compared += 1
    assert compared > 400


def test_a_worked_sum_shows_only_the_branch_that_it_takes():
    choice = when(a > 0, most(0, b - c), 0)
    assert as_maths(as_taken(choice, Figures({"a": 1, "b": 5, "c": 2}))) == "b − c"
    assert as_maths(as_taken(choice, Figures({"a": 1, "b": 2, "c": 5}))) == "max(0, b − c)"
    assert as_maths(as_taken(choice, Figures({"a": 0, "b": 2, "c": 5}))) == "0"


def test_a_name_can_be_written_out_in_its_place():
    profit = Name("profit", snap(a - b))
    assert as_maths(opened(-profit, {"profit"})) == "b − a"
    assert as_maths(opened(c * profit, {"profit"})) == "c × (a − b)"
    assert as_maths(opened(c * profit, set())) == "c × profit"
