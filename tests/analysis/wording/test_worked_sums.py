"""A reader who types a printed sum into a calculator gets the printed result."""

import re
from random import Random

import pytest

import foldsheet
from tests.support.asking import possible_inputs, with_opponents
from tests.support.charts import CHARTS
from tests.support.expressions import is_true
from tests.support.web_pages import pages_of

pytestmark = pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")


def sums_of(spot):
    lines = re.sub(r"\n +=", " =", str(spot)).splitlines()
    return [line for line in lines if line.count(" = ") > 1]


def sums_on(pages):
    """Some are written in a line, and some are drawn with their fractions."""
    lines = [each.text for page in pages for each in page.find(".hint")]
    drawn = [each.find("title")[0].text for page in pages for each in page.find(".equation")]
    return [text for text in lines if text.count(" = ") > 1] + [
        text
        for text in drawn
        if " = " in text  # a long one has its words on a line of their own
    ]


def untrue(sums, inputs):
    assert sums
    decimals = 0 if "25000" in inputs.get("pot", ()) else 2
    return [each for each in sums if not is_true(each, least_decimals=decimals)]


def test_every_sum_of_a_spot_is_true():
    random = Random(1)
    for _ in range(60):
        fixed = {"bet": random.choice(["1/3", "pot", "3x", "$40", "2e"]), "fold": "45%"}
        inputs = possible_inputs(random, 1, **fixed)
        inputs = {n: each for n, each in inputs.items() if n not in ("spr", "streets", "defenders")}
        assert untrue(sums_of(foldsheet.spot(**inputs)), inputs) == []


@pytest.mark.parametrize("seed", range(12))
def test_every_sum_on_a_cheat_sheet_is_true(seed):
    inputs = possible_inputs(Random(seed), 1)
    charts = [[*CHARTS][(3 * seed + step) % len(CHARTS)] for step in range(3)]
    pages = pages_of(foldsheet.build, with_opponents(), **inputs, charts=charts)
    assert untrue(sums_on(pages), inputs) == []


def test_an_operand_gains_decimals_only_where_the_result_needs_them():
    assert "= 34.968% × 200 − (1 − 34.968%) × 100 = +4.90" in str(sums_of(foldsheet.spot(outs=9)))
    pages = pages_of(foldsheet.build, bet="1/3", charts="mdf")
    assert "= 33.33 ÷ (100 + 33.33) =" in str(sums_on(pages))


def test_a_shifted_equity_is_not_traced_back_through_the_curves():
    inputs = {"outs": 9, "bet": "2x", "fold": "station"}
    sums = sums_on(pages_of(foldsheet.build, with_opponents(), **inputs, charts="ev"))
    assert sums[1].startswith("26.968% × 300")  # 34.968%, less the opponent's 8 points
    assert len(sums) == 3
    assert untrue(sums, inputs) == []
