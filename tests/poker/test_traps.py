"""Spots worked by hand: the mistakes that are easy to make, and each way to give a bet."""

import pytest

import foldsheet
from tests.support.asking import (
    results_of,
)


def test_a_bet_that_gains_when_called_needs_no_folds():
    assert results_of(equity="80%")["breakeven_fold"] == 0  # clamping last would give 350%


@pytest.mark.parametrize("pot", ["100", "0.07", "17", "33.3", "25000000"])
def test_everyday_ties_are_exact(pot):
    even_when_called = results_of(pot=pot, bet="3/4", equity="30%")
    assert even_when_called["verdict"] == "no folds needed"
    assert even_when_called["breakeven_fold"] == even_when_called["called_ev"] == 0
    even = results_of(pot=pot, bet="1/3", fold="25%")
    assert even["verdict"] == "break-even"
    assert even["ev"] == even["fold_margin"] == even["required_equity"] == 0
    assert results_of(pot=pot, bet="2/3", fold="balanced")["verdict"] == "break-even"
    assert results_of(pot=pot, bet="pot", equity="2/3")["verdict"] == "value"
    assert results_of(pot=pot, bet="pot", equity="50%")["verdict"] == "no folds needed"


def test_a_third_is_a_third_and_a_typed_33_percent_stays():
    assert results_of(bet="1/3")["bluff_fold"] == pytest.approx(0.25, abs=1e-15)
    assert results_of(bet="33%")["bluff_fold"] == pytest.approx(33 / 133)


def test_the_river_bluff_share_is_not_bluffs_per_value_bet():
    half_pot = results_of(bet="1/2")
    assert (half_pot["bluff_share"], half_pot["value_per_bluff"]) == pytest.approx((0.25, 3))


def test_a_bet_with_a_positive_ev_can_be_worse_than_a_check():
    results = results_of(equity="20%", fold="35%")
    assert (results["ev"], results["check_ev"], results["gain"]) == pytest.approx((9, 20, -11))


def test_balanced_folds_and_one_equity_always_favour_the_largest_size():
    assert foldsheet.table(equity="20%", fold="balanced")["ev"].is_monotonic_increasing


def test_an_uncalled_bet_is_never_raked():
    results = results_of(bet="500", stack="200", rake="5%")
    assert (results["steal"], results["win"], results["returned"]) == pytest.approx((95, 275, 300))


def test_a_cap_binds_on_the_called_pot_first():
    results = results_of(rake="5%", rake_cap="8")
    assert (results["steal"], results["win"]) == pytest.approx((95, 192))


def test_each_bubble_factor_weighs_only_its_own_side():
    both, apart = results_of(bubble="2"), results_of(bubble="2", caller_bubble="1")
    assert (both["bluff_fold"], both["call_equity"]) == pytest.approx((2 / 3, 1 / 2))
    assert (apart["bluff_fold"], apart["call_equity"]) == pytest.approx((2 / 3, 1 / 3))


def test_a_steal_from_the_small_blind_risks_only_the_rest():
    results = results_of(pot="0", facing="1", invested="0.5", bet="3")
    assert (results["steal"], results["loss"], results["bluff_fold"]) == pytest.approx(
        (1.5, 2.5, 0.625)
    )


def test_facing_a_bet_the_alternative_is_the_better_of_calling_and_folding():
    assert results_of(facing="50", equity="10%")["check_ev"] == 0
    assert results_of(facing="50", equity="40%")["check_ev"] == pytest.approx(30)


def test_certain_folds_need_no_equity():
    assert results_of(fold="100%")["required_equity"] == 0


@pytest.mark.parametrize(
    ("inputs", "chips"),
    [
        ({"bet": "40"}, 40),
        ({"bet": "2x"}, 200),
        ({"bet": "3x", "facing": "20"}, 60),
        ({"bet": "pot", "facing": "50"}, 250),
        ({"bet": "1/2", "facing": "50"}, 150),
        ({"bet": "all-in", "stack": "73.5", "facing": "50"}, 73.5),
        ({"bet": "2e", "stack": "400"}, 100),
        ({"bet": "3e", "stack": "1300"}, 100),
    ],
)
def test_each_way_to_give_a_bet(inputs, chips):
    assert results_of(**inputs)["bet"] == pytest.approx(chips)


@pytest.mark.parametrize("facing", [0, 35])
@pytest.mark.parametrize("streets", [2, 3])
def test_a_geometric_size_is_all_in_on_the_last_street(streets, facing):
    first = results_of(pot=60, stack=777, facing=facing, bet=f"{streets}e")
    put_in = first["bet"]
    for _ in range(streets - 1):
        put_in += first["size"] * (60 + 2 * put_in)
    assert put_in == pytest.approx(777)
