import math

import numpy as np

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import (
    BLANK,
    Constant,
    Name,
    filled,
    item,
    least,
    position,
    snap,
    when,
)

a, b, table = (Name(name, BLANK) for name in ("a", "b", "table"))


def test_a_given_value_takes_the_place_of_a_definition():
    pot = Name("pot", Constant(100))
    assert (Figures({})[pot + 1], Figures({"pot": 5})[pot + 1]) == (101, 6)


def test_rows_and_columns_broadcast():
    figures = Figures({"a": np.array([[1], [2]]), "b": np.array([[10, 20]])})
    assert figures[a + b].tolist() == [[11, 21], [12, 22]]
    assert figures.spread(a, (2, 2)).tolist() == [[1, 1], [2, 2]]


def test_an_empty_limit_is_no_limit():
    assert Figures({"a": np.array([3, math.nan])})[least(5, a)].tolist() == [3, 5]


def test_numbers_and_texts_can_be_blank():
    figures = Figures({"a": np.array([0, math.nan]), "b": np.array(["x", ""])})
    assert figures[filled(a)].tolist() == figures[filled(b)].tolist() == [True, False]


def test_the_branch_not_taken_may_divide_by_zero(recwarn):
    assert Figures({"a": np.array([0, 4])})[when(a > 0, 1 / a, 9)].tolist() == [9, 0.25]
    assert not recwarn


def test_the_tolerance_is_relative_to_the_scale():
    figures = Figures({"a": np.array([1e-8, -1e-8, 1e-6])})
    assert figures[snap(a, 100)].tolist() == [0, 0, 1e-6]
    assert figures[snap(a)].tolist() == [1e-8, -1e-8, 1e-6]


def test_zero_has_no_sign():
    figures = Figures({"a": 0.0})
    assert str(figures.number(a * -1)) == str(figures.spread(a * -1, 1)[0]) == "0.0"


def test_look_ups_count_from_one_as_a_spreadsheet_does():
    figures = Figures({"a": np.array([10, 25, 30]), "table": np.array([10, 20, 30])})
    assert figures[position(a, table, exact=False)].tolist() == [1, 2, 3]
    assert figures[position(30, table, exact=True)] == 3
    assert figures[item(table, 2)] == 20
