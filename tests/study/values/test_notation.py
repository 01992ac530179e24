import math
from fractions import Fraction
from itertools import product

import pytest

from tests.support.asking import (
    flags,
    shown_chart,
)
from tests.support.command import succeed
from tests.support.reference import Spot


def cells(columns, **inputs):
    """Each row of a table for people."""
    given = flags(**{"bet": "pot", "equity": 0} | inputs)
    _, _, *lines = succeed("table --format markdown --columns", columns, *given).out.splitlines()
    return [[each.strip().replace("\\", "") for each in line.split("|")[1:-1]] for line in lines]


@pytest.mark.parametrize(
    ("column", "inputs", "text"),
    [
        ("fold", {"fold": "31.25%"}, "31.3%"),
        ("fold_margin", {"fold": "18.75%"}, "−31.3%"),
        ("bet", {"bet": "$2.675"}, "2.68"),
        ("bet", {"pot": 25000, "bet": "$0.5"}, "1"),
        ("bet", {"bet": "$0.12499999999998579"}, "0.13"),
        ("bet", {"bet": "$0.1249"}, "0.12"),
        ("ev", {"fold": "49.998%"}, "0.00"),
        ("stack", {"stack": "999999999999.995"}, "1,000,000,000,000.00"),
    ],
)
def test_rounding_is_half_away_from_zero(column, inputs, text):
    assert cells(column, **inputs) == [[text]]


def test_every_ev_is_shown_as_exact_arithmetic_would_round_it():
    """Round inputs often give an EV that ends in exactly half a cent."""
    pots, bets, shares = [7, 45, 1250], [5, 15, 975], [5, 10, 25, 30, 50, 65]
    rows = cells("ev", pot=pots, bet=[f"${b}" for b in bets], equity=shares, fold=shares)
    halves = 0
    for [shown], (pot, bet, equity, fold) in zip(
        rows, product(pots, bets, shares, shares), strict=True
    ):
        exact = Spot(Fraction(pot), Fraction(bet), Fraction(equity, 100), Fraction(fold, 100))
        cents = abs(exact.results()["ev"]) * 100
        halves += cents.denominator == 2
        assert shown.lstrip("+−") == f"{math.floor(cents + Fraction(1, 2)) / 100:,.2f}"
    assert halves > 20


@pytest.mark.parametrize(
    ("column", "inputs", "text"),
    [
        ("bet", {"bet": "1/3"}, "33.33"),
        ("pot", {"pot": "$1200", "bet": "1/3"}, "1,200.00"),
        ("ev", {"fold": "51.25%"}, "+2.50"),
        ("ev", {"fold": "30%"}, "−40.00"),
        ("equity", {}, "0.0%"),
        ("breakeven_fold", {"equity": "40%"}, "none"),
        ("breakeven_fold", {"equity": "33.326%"}, "<0.1%"),
        ("fold_margin", {"fold": "55%"}, "+5.0%"),
        ("fold_margin", {"fold": "49.99%"}, "0.0%"),
        ("pot_odds", {"bet": "3/4"}, "2.3 : 1"),
        ("bubble", {"bubble": 1.5}, "1.5"),
        ("spr", {}, ""),
        ("stack", {}, "no limit"),
    ],
)
def test_a_figure_in_a_table(column, inputs, text):
    assert cells(column, **inputs) == [[text]]


@pytest.mark.parametrize(
    ("inputs", "phrase", "operand"),
    [
        ({"pot": "$100", "bet": "1/3"}, "Bet $33.33 into $100", "100 + 33.33 ="),
        ({"pot": "$1200"}, "Bet $1,200 into $1,200", "1,200 + 1,200 ="),
        ({"pot": "$100", "fold": "51.25%"}, "+$2.50", "51.25% × 100"),
        ({"pot": "$100", "fold": "30%"}, "−$40", "× (−100) ="),
        ({"pot": "$100", "fold": "49.9995%"}, "= $0 ", "= 0% × 200"),
        ({"pot": "100bb", "fold": "43.75%"}, "−12.50 bb", "100 + 100 ="),
    ],
)
def test_a_sentence_has_the_unit_and_a_sum_leaves_it_out(inputs, phrase, operand):
    said = succeed("spot", *flags(**inputs)).prose
    assert phrase in said
    assert operand in said


@pytest.mark.parametrize(
    "inputs",
    [
        {"pot": "0.07", "bet": "3/4", "equity": "30%"},
        {"pot": "17", "bet": "1/3", "fold": "25%"},
        {"pot": "17", "bet": "2/3", "fold": "balanced-40%"},
    ],
)
def test_float_dust_never_shows(inputs):
    [shown], [[needed]] = (cells(columns, **inputs) for columns in ("all", "breakeven_fold"))
    assert not set(shown) & {"−0.00", "+0.00", "−0.0%", "+0.0%", "<0.1%", "+0.0000", "−0.0000"}
    assert needed != "0.0%"


def test_a_bet_is_labelled_as_it_was_given():
    labels = {
        "1/3": "⅓ pot",
        "33%": "33% pot",
        "100%": "Pot",
        "125%": "1¼× pot",
        "200%": "2× pot",
        "0.1%": "0.1% pot",
        "1/7": "14.3% pot",
        "2.5x": "2.5×",
        "2.125x": "2.125×",
        "jam": "All-in",
        "3e": "3e",
        "$0.025": "$0.025",
    }
    [table] = shown_chart("fold-equity", bet=[*labels], pot="$2.5", facing=0.01, stack=50).tables
    assert [row[0] for row in table.rows] == [*labels.values()]
    assert "pot $2.50" in table.caption


@pytest.mark.parametrize(
    ("chart", "inputs", "labels"),
    [
        ("calls", {"outs": "1,2"}, ["1 out", "2 outs"]),
        ("fold-equity", {"equity": "0%,31.25%"}, ["0%", "31.25%"]),
        ("ev", {"fold": "balanced,balanced-10%,station"}, ["balanced", "balanced −10%", "station"]),
    ],
)
def test_other_inputs_are_labelled_as_they_were_given(chart, inputs, labels):
    header = shown_chart(chart, **inputs).tables[0].header
    assert [each.partition(": ")[2] for each in header if ": " in each] == labels
