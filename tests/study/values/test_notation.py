import math
from fractions import Fraction
from itertools import product

import pytest

from foldsheet.poker import entries, ev
from foldsheet.poker.model import RESULTS
from foldsheet.poker.quantity import Unit
from foldsheet.study.values.notation import Notation, rounded
from foldsheet.study.values.value import Value
from tests.support.reference import Spot
from tests.support.spots import grid_of, results_of


@pytest.mark.parametrize(
    ("number", "decimals", "text"),
    [
        (31.25, 1, "31.3"),
        (-31.25, 1, "−31.3"),
        (2.675, 2, "2.68"),
        (0.5, 0, "1"),
        (0.12499999999998579, 2, "0.13"),
        (0.1249, 2, "0.12"),
        (-0.004, 2, "0.00"),
        (-0.0, 2, "0.00"),
        (999999999999.995, 2, "1,000,000,000,000.00"),
        (1e21, 0, "1,000,000,000,000,000,000,000"),
    ],
)
def test_rounding_is_half_away_from_zero(number, decimals, text):
    assert rounded(number, decimals) == text


def test_every_ev_is_shown_as_exact_arithmetic_would_round_it():
    """Round inputs often give an EV that ends in exactly half a cent."""
    pots, bets, shares = [7, 45, 1250], [5, 15, 975], [5, 10, 25, 30, 50, 65]
    (rows,) = grid_of(pot=pots, bet=[f"${b}" for b in bets], equity=shares, fold=shares).chunks()
    halves = 0
    for number, (pot, bet, equity, fold) in zip(
        rows[ev.ev], product(pots, bets, shares, shares), strict=True
    ):
        exact = Spot(Fraction(pot), Fraction(bet), Fraction(equity, 100), Fraction(fold, 100))
        cents = abs(exact.results()["ev"]) * 100
        halves += cents.denominator == 2
        assert rounded(abs(number), 2) == f"{math.floor(cents + Fraction(1, 2)) / 100:,.2f}"
    assert halves > 20


@pytest.mark.parametrize(
    ("number", "unit", "figure", "phrase", "operand"),
    [
        (100 / 3, Unit.AMOUNT, "33.33", "$33.33", "33.33"),
        (1200, Unit.AMOUNT, "1,200.00", "$1,200", "1,200"),
        (2.5, Unit.GAIN, "+2.50", "+$2.50", "2.50"),
        (-40, Unit.GAIN, "−40.00", "−$40", "−40"),
        (-0.001, Unit.GAIN, "0.00", "$0", "0"),
        (0.3125, Unit.SHARE, "31.3%", "31.3%", "31.3%"),
        (0, Unit.SHARE, "0.0%", "0.0%", "0%"),
        (0, Unit.NEED, "none", "none", "0%"),
        (0.0002, Unit.NEED, "<0.1%", "<0.1%", "0%"),
        (0.05, Unit.POINTS, "+5.0%", "+5.0%", "5%"),
        (-0.0001, Unit.POINTS, "0.0%", "0.0%", "0%"),
        (7 / 3, Unit.ODDS, "2.3 : 1", "2.3 : 1", "2.33"),
        (1.5, Unit.FACTOR, "1.5", "1.5", "1.5"),
    ],
)
def test_a_figure_in_a_table_in_a_sentence_and_in_a_sum(number, unit, figure, phrase, operand):
    notation = Notation("$")
    shown = [write(number, unit) for write in (notation.figure, notation.phrase, notation.operand)]
    assert shown == [figure, phrase, operand]


def test_a_blank_is_empty_and_a_word_for_a_unit_follows_its_amount():
    assert Notation().figure(math.nan, Unit.AMOUNT) == Notation().phrase("", Unit.TEXT) == ""
    assert Notation("bb").phrase(-12.5, Unit.GAIN) == "−12.50 bb"


@pytest.mark.parametrize(
    "inputs",
    [
        {"pot": "0.07", "bet": "3/4", "equity": "30%"},
        {"pot": "17", "bet": "1/3", "fold": "25%"},
        {"pot": "17", "bet": "2/3", "fold": "balanced-40%"},
    ],
)
def test_float_dust_never_shows(inputs):
    figures = results_of(**inputs).figures
    shown = {Notation().figure(figures[each], each.unit) for each in RESULTS}
    assert not shown & {"−0.00", "+0.00", "−0.0%", "+0.0%", "<0.1%"}
    assert "0.0%" not in {Notation().figure(figures[ev.breakeven_fold], Unit.NEED)}


@pytest.mark.parametrize(
    ("entry", "amount", "label"),
    [
        (entries.bet_share, 1 / 3, "⅓ pot"),
        (entries.bet_share, 0.33, "33% pot"),
        (entries.bet_share, 1, "Pot"),
        (entries.bet_share, 1.25, "1¼× pot"),
        (entries.bet_share, 2, "2× pot"),
        (entries.bet_share, 0.001, "0.1% pot"),
        (entries.bet_share, 1 / 7, "14.3% pot"),
        (entries.bet_times, 2.5, "2.5×"),
        (entries.bet_times, 2.125, "2.125×"),
        (entries.bet_streets, 1, "All-in"),
        (entries.bet_streets, 3, "3e"),
        (entries.bet_chips, 0.025, "$0.025"),
        (entries.pot, 2.5, "$2.50"),
        (entries.stack, math.nan, "no limit"),
        (entries.outs, 1, "1 out"),
        (entries.equity_given, 0.3125, "31.25%"),
        (entries.fold_offset, 0, "balanced"),
        (entries.fold_offset, -0.1, "balanced −10%"),
        (entries.opponent, "station", "station"),
    ],
)
def test_an_input_is_labelled_as_it_was_given(entry, amount, label):
    assert Notation("$").label(Value(entry, amount)) == label
