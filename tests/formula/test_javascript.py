import math
import random

import numpy as np
import pytest

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import (
    BLANK,
    Name,
    all_of,
    any_of,
    count_of,
    counted,
    filled,
    is_number,
    item,
    least,
    length,
    most,
    negate,
    parts,
    position,
    snap,
    when,
    whole_part,
)
from foldsheet.formula.writing import as_script, literal
from tests.formula.random_expressions import random_expression

A, B, C, EMPTY, WORD, WORDS, STEPS, TABLE = (
    Name(name, BLANK) for name in ("a", "b", "c", "empty", "word", "words", "steps", "table")
)
GIVEN = {
    "a": 2.5,
    "b": -4.0,
    "c": 7.0,
    "word": "nit",
    "words": np.array(["station", "nit", "nit"]),
    "steps": np.array([1, 2.5, 4]),
    "table": np.array([[1, 2], [3, 4], [5, 6]]),
}


def in_a_page(phone, expressions, given=GIVEN):
    names = [Name(f"n{index}", each) for index, each in enumerate(expressions)]
    page = phone(f"<meta charset=utf-8><script>{as_script(names)}</script>")
    return page.evaluate(
        f"{literal([each.name for each in names])}.map(figuresOf({literal(given)}))"
    )


def divides_by_zero(expression):
    is_finite = math.isfinite(Figures(GIVEN).number(expression))
    return not is_finite or any(map(divides_by_zero, parts(expression)))


def test_seeded_expressions_read_as_they_do_in_arrays(phone):
    chance = random.Random(18)
    drawn = (random_expression(chance, [A, B, C]) for _ in range(500))
    expressions = [each for each in drawn if not divides_by_zero(each)]
    expected = [Figures(GIVEN).number(each) for each in expressions]
    assert len(expected) > 400
    assert in_a_page(phone, expressions) == pytest.approx(expected, rel=1e-12)


def test_every_function_reads_as_it_does_in_arrays(phone):
    conditions = [
        *(filled(A), filled(EMPTY), filled(WORD), is_number(EMPTY), is_number(A / 0)),
        *(all_of(A > 0, B > 0), any_of(A > 0, B > 0), negate(A >= 2.5), WORD.equals("nit")),
        *(EMPTY > 0, EMPTY <= 0, A < C),
    ]
    expressions = [
        *(when(condition, 1, 0) for condition in conditions),
        *(least(A, EMPTY), least(EMPTY, EMPTY), most(A, EMPTY), whole_part(-A), -(A**2), B**2),
        *(snap(A * 1e-10), snap(A * 1e-7), snap(A * 1e-7, 1000), A - -B, A ** (1 / C)),
        *(position(A, STEPS, exact=False), position(WORD, WORDS, exact=True), length(TABLE)),
        *(count_of(WORD, WORDS), item(STEPS, 3), item(TABLE, 3, 1), when(A > 0, B, C) * 2),
    ]
    expected = [Figures(GIVEN).number(each) for each in expressions]
    assert in_a_page(phone, expressions) == pytest.approx(expected, nan_ok=True)


def test_a_counted_figure_is_blank_unless_it_is_given(phone):
    letters = Name("letters", counted(len, WORD))
    assert Figures(GIVEN)[letters] == 3
    assert math.isnan(*in_a_page(phone, [letters + 1]))
    assert in_a_page(phone, [letters + 1], {"letters": 3}) == [4]


def test_a_text_stays_text(phone):
    text = '</script><!-- "a" \\ ` ${b} \u2028 é'
    assert in_a_page(phone, [when(A > 0, text, "")]) == [text]
