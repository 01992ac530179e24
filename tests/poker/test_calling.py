"""Call or fold, implied odds and the condition on a check, against plain counts of chips."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

import foldsheet
from tests.support.asking import (
    heard,
    results_of,
    table_of,
)
from tests.support.command import succeed
from tests.support.reference import random_spot

SPOTS = [random_spot(Random(seed)) for seed in range(400)]


def call_gains(spot, later=0):
    """Follows the chips of a call, which wins `later` more when it wins."""
    theirs = spot.facing if spot.stack is None else min(spot.facing, spot.stack)
    share = spot.equity if spot.check_equity is None else spot.check_equity
    share = share if theirs == spot.stack else min(1, share * spot.realisation)
    won, lost = spot.outcomes(theirs, theirs)
    return share * (won + later) + (1 - share) * spot.scaled(spot.bubble, theirs) * lost


@pytest.fixture(scope="module")
def faced():
    """Spots that face a bet or an all-in, each with what `spot` says of it."""
    bets = [spot for spot in SPOTS if spot.facing > spot.invested]
    all_ins = [replace(spot, stack=(spot.facing + spot.invested) / 2) for spot in bets[::3]]
    return [
        (spot, heard(foldsheet.spot, **spot.floats() | {"bet": None})[0]) for spot in bets + all_ins
    ]


def test_a_call_gains_what_its_chips_say(faced):
    for spot, figures in faced:
        gain = call_gains(spot)
        assert figures["facing_call_ev"] == pytest.approx(float(gain))
        assert figures["facing_verdict"] == (
            "call" if gain > 0 else "fold" if gain else "break-even"
        )


def test_a_call_breaks_even_at_its_price_and_with_what_it_must_win_later(faced):
    for spot, figures in faced:
        price = Fraction(figures["facing_call_equity"])
        at_price = replace(spot, check_equity=price, realisation=Fraction(1))
        assert call_gains(at_price) == pytest.approx(0, abs=1e-6)
        if later := figures["facing_implied"]:
            assert call_gains(spot, later) == pytest.approx(0, abs=1e-6)


def test_a_bet_ties_with_a_check_of_the_equity_to_match(tmp_path):
    matched = 0
    for spot, figures in zip(SPOTS, table_of(tmp_path, SPOTS).to_dict("records"), strict=True):
        share = figures["check_equity_to_match"]
        if figures["ev"] > 0 and 0 <= share <= min(1, 1 / spot.realisation):
            matched += 1
            tied = replace(spot, check_equity=Fraction(share)).results()
            assert tied["gain"] == pytest.approx(0, abs=1e-6)
    assert matched > 100


def test_an_all_in_sees_both_cards_and_has_no_raise():
    spot = foldsheet.spot(pot=120, facing=80, stack=80, outs=9)
    assert (round(spot["facing_call_ev"], 2), spot["facing_verdict"]) == (17.91, "call")
    assert {spot[name] for name in ("bet", "implied", *SPOTS[0].results())} == {None}
    assert "Verdict: call, +17.91" in str(spot)


def test_a_short_stack_calls_only_what_it_has():
    spot = foldsheet.spot(pot=120, facing=500, stack=80, outs=9)
    assert round(spot["facing_call_ev"], 2) == 17.91
    assert "take back the other 420" in " ".join(str(spot).split())


def test_with_chips_behind_a_call_buys_one_card():
    spot = foldsheet.spot(pot=60, facing=40, stack=300, outs=9)
    figures = [round(spot[name], 2) for name in ("facing_call_ev", "facing_implied", "check_ev")]
    assert (figures, spot["facing_verdict"]) == ([-13.19, 68.89, 8.95], "fold")
    assert str(spot).index("−13.19") < str(spot).index("68.89") < str(spot).index("+8.95")


def test_without_an_equity_there_is_a_price_and_no_verdict():
    spot = foldsheet.spot(pot=60, facing=40)
    assert (spot["facing_mdf"], spot["facing_verdict"], spot["bet"]) == (0.6, None, 180)


def test_a_lists_row_that_faces_an_all_in_is_one_call(tmp_path):
    path = tmp_path / "spots.csv"
    path.write_text("pot,facing,stack,outs\n120,80,80,9\n60,40,300,9\n", encoding="utf-8")
    frame = foldsheet.table(path)
    assert frame["facing_call_ev"].round(2).tolist() == [17.91, *[-13.19] * 4]
    assert frame["ev"].isna().tolist() == [True, *[False] * 4]


def test_a_grid_of_raises_leaves_an_all_in_out():
    with pytest.warns(foldsheet.FoldsheetWarning, match="left out"):
        assert foldsheet.table(facing=80, stack=[80, 300], bet="3x", equity=0.2)[
            "stack"
        ].tolist() == [300]


@pytest.mark.parametrize(
    ("inputs", "implied"),
    [
        ({"pot": 45, "bet": 15, "street": "turn", "rake": "10%", "rake_cap": 7}, 26 / 3),
        ({"pot": 45, "bet": 15, "street": "turn", "caller_bubble": 2}, 30 * 37 / 9 - 60),
        ({"pot": 100, "bet": "all-in", "stack": 100}, 0),
        ({"pot": 100, "bet": "all-in", "stack": 100, "street": "turn"}, None),
    ],
)
def test_implied_odds_count_what_the_price_of_a_call_counts(inputs, implied):
    assert foldsheet.spot(**inputs, outs=9)["implied"] == pytest.approx(implied)


def test_more_than_is_behind_is_out_of_reach():
    line = "table --bet 50 --outs 9 --columns implied --stack"
    assert ["out of reach" in succeed(line, stack).out for stack in (112, 111)] == [False, True]


@pytest.mark.parametrize(
    ("typed", "used"), [(0, 0), (1.0, 1), (0.05, 0), (0.97, 0.94), (0.5, 0.42)]
)
def test_a_shift_is_no_larger_than_the_way_to_the_nearer_end(typed, used):
    assert results_of(bet="2x", equity=typed, fold="station")["equity"] == pytest.approx(used)


RANGE_ON_A_FLOP = {"hand": "AhKh", "board": "Qh7h2c", "their_range": "QQ+,AQs,77"}


def test_an_all_in_that_pays_has_nothing_out_of_reach():
    spot = foldsheet.spot(pot=100, facing=80, stack=60, equity=0.35)
    assert spot["facing_implied"] == 0
    assert "later" not in str(spot)


def test_no_check_matches_a_bet_that_makes_more_than_the_pot():
    spot = foldsheet.spot(pot=100, bet=100, equity="60%", fold="10%", realisation="120%")
    assert spot["ev"] == pytest.approx(114.4)
    assert spot["check_equity_to_match"] > 1


def test_against_an_all_in_the_equity_is_against_their_whole_range():
    spot = foldsheet.spot(pot=100, facing=80, stack=60, **RANGE_ON_A_FLOP)
    assert spot["equity"] == spot["check_equity"] == pytest.approx(0.36316, abs=1e-5)
    assert spot["range_fold"] is None


def test_a_call_against_their_range_is_not_told_as_outs():
    flags = "--hand AhKh --board Qh7h2c --their-range QQ+,AQs,77"
    told = succeed(f"spot --pot 60 --facing 40 --outs 9 {flags}").out
    assert "36.3% equity" in told
    assert "you hit" not in told


def test_a_big_blind_with_the_option_checks_and_does_not_call():
    told = succeed("spot --pot 0 --facing 1 --invested 1 --bet 4x --equity 45%").out
    assert "A check:" in told
    assert "A call:" not in told


def test_no_check_is_asked_to_win_less_than_nothing():
    told = succeed("spot --pot 100 --bet 50 --fold balanced").out
    assert "break-even" in told
    assert "less than 0%" not in " ".join(told.split())


def test_a_callers_bubble_factor_of_one_is_stated_beside_your_own():
    told = succeed("spot --pot 100 --bet 50 --bubble 2 --caller-bubble 1").out
    assert "caller's bubble factor 1" in told


def test_an_all_in_assumes_no_bet_and_no_folds():
    assert not succeed("spot --pot 120 --facing 80 --stack 80 --equity 30% --json").err
