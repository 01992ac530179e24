from random import Random

import numpy as np
import pytest

import foldsheet
from foldsheet.formula.arrays import Figures, is_text
from foldsheet.formula.expression import BLANK, ONE, ZERO, Constant, Name, Variant, least, names_in
from foldsheet.formula.maths import as_maths
from foldsheet.formula.simplify import Simplifier
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker import bet, ev
from foldsheet.poker.model import FURTHER_RESULTS, PLAIN_INPUTS, RESULTS
from foldsheet.study.grid import Grid
from tests.formula.random_expressions import random_expression
from tests.support.asking import possible_inputs, with_opponents
from tests.support.expressions import value_of

a, b = Name("a", BLANK), Name("b", BLANK)
nought, unity, limit = Name("nought", ZERO), Name("unity", ONE), Name("limit", BLANK)


def test_a_plain_study_reads_plainly():
    mdf = Simplifier({"pot", "bet"})(bet.mdf).definition
    assert as_maths(mdf) == "pot ÷ (pot + bet)"
    assert as_formula(mdf, lambda name: {"pot": "A2", "bet": "B2"}[name.name]) == "A2/(A2+B2)"


@pytest.mark.parametrize(
    ("given", "quantity", "maths"),
    [
        ("", bet.win, "pot + bet"),
        ("stack", bet.win, "pot + matched"),
        ("facing", bet.steal, "pot + their bet"),
        ("rake", bet.fold_rake, "rake × pot"),
        ("rake rake_cap", bet.fold_rake, "min(rake × pot, cap)"),
        ("bubble", bet.loss, "bubble × bet"),
        ("equity", ev.check_ev, "check equity × pot"),
    ],
)
def test_only_the_inputs_in_play_appear(given, quantity, maths):
    simplify = Simplifier({"pot", "bet", "check_equity", *given.split()})
    assert as_maths(simplify(quantity).definition) == maths


@pytest.mark.parametrize(
    ("expression", "maths"),
    [
        (a * unity + b * nought, "a"),
        (least(a, limit), "a"),
        (a + 2 * b - (b - nought), "a + b"),
        (nought - a + b, "−a + b"),
        (a - a, "0"),
        (a / (unity + unity), "a ÷ 2"),
        (a - (b + 3), "a − (b + 3)"),
    ],
)
def test_neutral_parts_drop_out_and_the_rest_stays_as_written(expression, maths):
    assert as_maths(Simplifier("ab")(expression)) == maths


def test_simplifying_changes_no_value_of_a_random_expression():
    random, values, compared = Random(3), {"a": 1.75, "b": -2.5}, 0
    names = [a, b, nought, unity, Name("seven", Constant(7)), Name("twice", 2 * a + nought)]
    for _ in range(800):
        expression = random_expression(random, names)
        try:
            expected = value_of(
                as_maths(expression), nought=0, unity=1, seven=7, twice=3.5, **values
            )
        except ZeroDivisionError:
            continue
        simple = Simplifier(values)(expression)
        assert Figures(values).number(simple) == pytest.approx(expected), as_maths(expression)
        compared += 1
    assert compared > 400


@pytest.mark.filterwarnings("ignore:.*cannot exist")
def test_simplifying_changes_no_figure_of_the_model():
    random = Random(4)
    for _ in range(60):
        inputs = possible_inputs(random)
        rows = next(Grid(foldsheet.load(with_opponents(), **inputs)).chunks())
        simplify, fresh = Simplifier(rows.figures.given), Figures(rows.figures.given)
        for quantity in (*PLAIN_INPUTS, *RESULTS, *FURTHER_RESULTS):
            simple, full = fresh.spread(simplify(quantity), len(rows)), rows[quantity]
            if is_text(full):
                assert simple.tolist() == full.tolist(), inputs
            else:
                np.testing.assert_allclose(simple, full, 1e-9, 1e-9, err_msg=f"{quantity} {inputs}")


def test_names_come_after_those_that_they_need():
    total = Name("total", a + b)
    assert names_in([Name("share", a / total), total]) == [a, b, total, Name("share", BLANK)]


def test_a_variant_renames_only_what_rests_on_a_replacement():
    total, double = Name("total", a + b), Name("double", 2 * b)
    varied = Variant("other_", {"a": Constant(10)})(total * double)
    assert as_maths(varied) == "other total × double"
    figures = Figures({"a": 1, "b": 2})
    assert (figures[total * double], figures[varied]) == (12, 48)
