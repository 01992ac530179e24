"""Spots whose folds and equities are counted from their range, or whose gains are prize money."""

import pytest

import foldsheet
from foldsheet.poker.sizing import best, passive, played, tried, verdict
from foldsheet.sizing import Sizing
from foldsheet.sources import read_source
from foldsheet.study.study import Study
from tests.support.reports import sizes, spots
from tests.support.spots import STATION, with_inputs

HELD = "KQ,KJ,K9s,77,AK,QQ,JJ,TT,88,A7s,AQs,AJs,QJs"
CALLING = "KQ,KJ,K9s,77,AK,QQ,JJ,TT"
STUDY = """format = 1
spots = "spots.csv"
[grid]
bet = ["1/3", "pot"]
[opponents.sticky]
calls = { "1/3" = "any pair", pot = "top pair+" }
[opponents.nit]
fold = { "1/3" = "48%", pot = "62%" }
equity_shift = { "1/3" = "0%", pot = "-12%" }
"""


@pytest.fixture
def report(tmp_path):
    def of(bet="", opponent="", fold="", calling=""):
        rows = (
            "Hand,Board,Pot,Bet,Opponent,Fold,Range,Their range\n"
            f'KcTd,Kh7h2c3s9d,100,{bet},{opponent},{fold},"{calling}","{HELD}"\n'
        )
        (tmp_path / "spots.csv").write_text(rows, encoding="utf-8")
        (tmp_path / "study.toml").write_text(STUDY, encoding="utf-8")
        return Sizing(read_source(tmp_path / "study.toml"))

    return of


def one_spot(bet, **inputs):
    cards = {"hand": "KcTd", "board": "Kh7h2c3s9d", "their_range": HELD}
    return foldsheet.spot(**cards, pot=100, bet=bet, **inputs)


def test_a_thin_value_bet_that_folds_out_only_worse_hands_is_a_flat_mistake(report):
    sizing = report("2/3", calling=CALLING)
    assert sizes(sizing, tried.fold) == pytest.approx([0.3281] * 3, abs=5e-5)
    assert sizes(sizing, tried.equity) == pytest.approx([0.3488] * 3, abs=5e-5)
    assert spots(sizing, passive.best_ev) == pytest.approx([56.25])
    assert spots(sizing, best.best_line) == ["check"]
    assert spots(sizing, verdict.verdict) == ["mistake"]
    assert spots(sizing, verdict.given_up_is) == [""]
    assert spots(sizing, verdict.is_fold_held) == [verdict.FOLD_HELD]


@pytest.mark.parametrize(
    ("row", "asked"),
    [
        ({}, [{}, {}]),
        ({"opponent": "nit"}, [{"fold": "48%"}, {"fold": "62%"}]),
        ({"opponent": "sticky"}, [{"range": "any pair"}, {"range": "top pair+"}]),
        ({"opponent": "nit", "bet": "pot", "fold": "52%"}, [{"fold": "38%"}, {"fold": "52%"}]),
    ],
)
def test_each_size_is_counted_as_a_single_spot_would_be(report, row, asked):
    sizing = report(**row)
    alone = [one_spot(bet, **inputs) for bet, inputs in zip(("1/3", "pot"), asked, strict=True)]
    assert sizes(sizing, tried.tried_ev) == pytest.approx([each["ev"] for each in alone])
    assert sizes(sizing, tried.gain) == pytest.approx([each["gain"] for each in alone])
    assert spots(sizing, best.missing) == [""]


def test_a_tournament_is_valued_in_prize_money_and_has_its_all_in():
    table = {"stacks": "14.5,39,25,20", "payouts": "50,30,20", "pot": "4", "equity": "35%"}
    inputs = {**table, "fold": "station", "bet": "pot"}
    sizing = Sizing(with_inputs(Study(opponents=(STATION,)), inputs))
    assert sizes(sizing, tried.bet) == [4, 14.5]
    reads = zip(
        *(sizes(sizing, each) for each in (tried.bet, tried.fold, tried.equity)), strict=True
    )
    alone = [foldsheet.spot(**table | {"bet": b, "fold": f, "equity": e}) for b, f, e in reads]
    assert sizes(sizing, tried.tried_ev) == pytest.approx([each["ev"] for each in alone])
    assert spots(sizing, passive.pot_worth) == pytest.approx([alone[0]["steal"]])
    assert spots(sizing, played.was_played) == [0]
