"""A reader who types a printed sum into a calculator gets the printed result."""

import math
from random import Random

import numpy as np
import pytest

from foldsheet.analysis.charts.declarations import CHARTS
from foldsheet.analysis.charts.tabulation import chart_table
from foldsheet.analysis.wording.worked_sums import WorkedSums
from foldsheet.poker import draws, ev
from foldsheet.poker.model import RESULTS
from foldsheet.study.values.notation import Notation
from tests.support.expressions import value_of
from tests.support.spots import random_grid, results_of


def check_sums(spot, notation, quantities):
    for step in WorkedSums(spot, notation).steps(*quantities):
        figure, unit = spot.number(step.quantity), step.quantity.unit
        if math.isnan(figure):
            continue
        found = value_of(step.numbers)
        # A figure that ends in exactly a half may round either way from rounded operands.
        assert notation.figure(found, unit) == notation.figure(figure, unit) or (
            found == pytest.approx(figure, rel=1e-6, abs=1e-8)
        ), str(step)
        assert step.result == notation.phrase(figure, unit)


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
@pytest.mark.parametrize("seed", range(25))
def test_every_printed_sum_is_true(seed):
    random = Random(seed)
    grid = random_grid(random)
    rows = next(grid.chunks())
    check_sums(
        rows.spot(random.randrange(len(rows))), grid.notation, [*RESULTS[:-1], draws.implied]
    )
    for chart in random.sample(list(CHARTS.values()), 3):
        table = chart_table(grid, chart)
        cell = random.choice(np.argwhere(table.exists).tolist())
        check_sums(table.spot(*cell), grid.notation, chart.worked)


def test_an_operand_gains_decimals_only_where_the_result_needs_them():
    def numbers(quantity, **inputs):
        return WorkedSums(results_of(**inputs).figures, Notation()).sum(quantity).numbers

    assert numbers(ev.check_ev, outs=9) == "34.97% × 100"
    assert numbers(ev.bluff_fold, bet="1/3") == "33.33 ÷ (100 + 33.33)"


def test_a_shifted_equity_is_not_traced_back_through_the_curves():
    spot = results_of(outs=9, bet="2x", fold="station").figures
    steps = WorkedSums(spot, Notation()).steps(ev.equity)
    assert [step.numbers for step in steps] == ["35% + (−8%)"]
