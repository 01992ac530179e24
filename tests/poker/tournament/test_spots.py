"""A spot in prize money, against endings that are played out chip by chip."""

import random
from fractions import Fraction

import numpy as np
import pytest

import foldsheet
from tests.support.tournaments import worth_by_every_order

BUBBLE = {"stacks": "14.5,39,25,20", "payouts": "50,30,20"}
JAM = {**BUBBLE, "pot": 0, "facing": 1, "invested": 0.5, "bet": "all-in", "equity": "35%"}


def seeded_spot(seed):
    draw = random.Random(seed)
    stacks = [draw.randint(12, 60) for _ in range(draw.randint(2, 5))]
    payouts = draw.choice([[50, 30, 20], [70, 30], [9, 4, 2, 2, 1], [1] * (len(stacks) - 1)])
    facing = draw.choice([0, 2, 5])
    spot = {"pot": draw.randint(1, 20), "facing": facing, "invested": draw.randint(0, facing)}
    spot |= {"bet": facing + draw.choice([3, 9, 80]), "equity": 0.4, "fold": 0.25}
    return {"stacks": stacks, "payouts": payouts, **spot}


def worth_after(spot, *, you_put_in, they_put_in, you_win):
    """Both players' prize money, once each has put so much into this street in all."""
    stacks = list(spot["stacks"])
    stacks[0] -= you_put_in - spot["invested"]
    stacks[1] -= they_put_in - spot["facing"]
    stacks[0 if you_win else 1] += spot["pot"] + you_put_in + they_put_in
    return worth_by_every_order(stacks, spot["payouts"])[:2]


def test_the_jam_on_a_four_handed_bubble():
    spot = foldsheet.spot(**JAM)
    figures = [spot[name] for name in ("breakeven_fold", "bluff_fold", "call_equity")]
    assert figures == pytest.approx([0.8666, 0.9357, 0.5159], abs=5e-5)
    assert (spot["stack"], spot["bet"]) == (15, 15)


@pytest.mark.parametrize("seed", range(20))
def test_a_bet_is_valued_by_its_endings(seed):
    given = seeded_spot(seed)
    facing, invested = given["facing"], given["invested"]
    matched = min(given["bet"], given["stacks"][0] + invested, given["stacks"][1] + facing)
    give_up, _ = worth_after(given, you_put_in=invested, they_put_in=facing, you_win=False)
    steal, fold = worth_after(given, you_put_in=matched, they_put_in=facing, you_win=True)
    win, beaten = worth_after(given, you_put_in=matched, they_put_in=matched, you_win=True)
    lose, winning = worth_after(given, you_put_in=matched, they_put_in=matched, you_win=False)
    lost_call, _ = worth_after(given, you_put_in=facing, they_put_in=facing, you_win=False)
    equity, folds = Fraction(2, 5), Fraction(1, 4)
    called_pot = given["pot"] + 2 * matched
    expected = {
        "ev": folds * steal + (1 - folds) * (equity * win + (1 - equity) * lose) - give_up,
        "check_ev": max(0, equity * steal + (1 - equity) * lost_call - give_up),
        "bluff_fold": (give_up - lose) / (steal - lose),
        "call_equity": (fold - beaten) / (winning - beaten),
        "risk_premium": (give_up - lose) / (win - lose) - Fraction(matched - invested, called_pot),
    }
    spot = foldsheet.spot(**given)
    assert {name: spot[name] for name in expected} == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize(
    ("stacks", "facing"), [([30, 25, 40], 8), ([14, 10, 25, 20], 20), ([40, 0, 25, 20], 9)]
)
def test_a_call_is_valued_by_its_endings_even_if_it_is_all_in(stacks, facing):
    given = {"stacks": stacks, "payouts": [50, 30, 20], "pot": 3, "facing": facing, "invested": 1}
    matched = min(facing, stacks[0] + 1)
    fold, bluff_works = worth_after(given, you_put_in=1, they_put_in=facing, you_win=False)
    win, bluff_fails = worth_after(given, you_put_in=matched, they_put_in=matched, you_win=True)
    lose, _ = worth_after(given, you_put_in=matched, they_put_in=matched, you_win=False)
    _, no_bluff = worth_after(given, you_put_in=1, they_put_in=0, you_win=True)
    expected = {
        "facing_call_ev": (win * 55 + lose * 45) / 100 - fold,
        "facing_call_equity": (fold - lose) / (win - lose),
        "facing_mdf": (bluff_works - no_bluff) / (bluff_works - bluff_fails),
    }
    spot = foldsheet.spot(**given, equity="55%")
    assert {name: spot[name] for name in expected} == pytest.approx(expected)
    assert f"{float(win):.2f}" in str(spot)


def test_winner_takes_all_gives_the_chip_figures():
    grid = {"pot": 10, "facing": 4, "invested": 1, "bet": "12,all-in", "equity": "0%,30%,70%"}
    in_chips = foldsheet.table(**grid, stack=31)
    in_prizes = foldsheet.table(**grid, stacks=[30, 45, 10], payouts=100)  # 100 chips in play
    for name in ("ev", "gain", "mdf", "call_equity", "facing_call_ev", "implied", "facing_implied"):
        np.testing.assert_allclose(in_prizes[name], in_chips[name], atol=1e-9, err_msg=name)
    assert (in_prizes["risk_premium"] == 0).all()


def test_small_prizes_beside_huge_stacks_are_not_taken_for_dust():
    spot = {"equity": "45%", "fold": "40%", "bet": "pot"}
    small = foldsheet.spot(stacks=[30, 50, 20], payouts=[50, 30], pot=2, **spot)
    huge = foldsheet.spot(stacks="300m,500m,200m", payouts=[0.5, 0.3], pot=2e7, **spot)
    assert huge["ev"] == pytest.approx(small["ev"] / 100)
    assert huge["verdict"] == small["verdict"]


def test_a_satellite_folds_what_would_be_an_easy_call_in_chips():
    spot = {"stacks": [29, 20, 30, 1], "pot": 0, "facing": 30, "invested": 1, "equity": "85%"}
    assert foldsheet.spot(**spot, payouts=[1, 1, 1])["facing_verdict"] == "fold"
    assert foldsheet.spot(**spot, payouts=[3])["facing_verdict"] == "call"
