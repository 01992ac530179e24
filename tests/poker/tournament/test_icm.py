import random
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from pokerkit import calculate_icm

import foldsheet
from tests.support.asking import (
    spot_list,
)
from tests.support.tournaments import worth_by_every_order


def prize_money(stacks, payouts):
    chart = foldsheet.table(chart="icm", stacks=stacks, payouts=payouts)
    return chart.groupby("player")["worth"].first().to_numpy()


def seeded_table(seed, most_players):
    draw = random.Random(seed)
    players = draw.randint(2, most_players)
    stacks = [draw.choice([1, 7, 40, 900, 250_000]) * draw.randint(1, 9) for _ in range(players)]
    prizes = [draw.choice([10, 10, 25, 60]) for _ in range(draw.randint(1, players))]
    first, *others = sorted(prizes, reverse=True)
    is_flat = [first, *others] == [first] * players  # which leaves nothing to play for
    return stacks, [first + is_flat, *others]


def test_the_published_example():
    assert prize_money([50, 30, 20], [70, 30]) == pytest.approx([45.18, 32.25, 22.57], abs=0.005)


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_a_walk_over_every_finishing_order(seed):
    stacks, payouts = seeded_table(seed, 6)
    exact = [float(each) for each in worth_by_every_order(stacks, payouts)]
    assert prize_money(stacks, payouts) == pytest.approx(exact, rel=1e-12)


@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_pokerkit(seed):
    stacks, payouts = seeded_table(seed, 10)
    assert prize_money(stacks, payouts[:4]) == pytest.approx(calculate_icm(payouts[:4], stacks))


def test_a_full_final_table_shares_out_every_prize_in_the_order_of_the_stacks():
    payouts = [30, 20, 14, 10, 8, 6, 5, 3, 2.5, 1.5]
    worth = prize_money(np.arange(1, 11) ** 2, payouts)
    assert worth.sum() == pytest.approx(100)
    assert (np.diff([1.5, *worth, 30]) > 0).all()


def test_many_tables_at_once_are_each_valued_alone(tmp_path):
    tables = ["/".join(map(str, row)) for row in np.random.default_rng(1).integers(1, 30, (300, 5))]
    spots = {"pot": 4, "bet": "all-in", "payouts": "50,30,20"}
    rows = foldsheet.table(
        spot_list(tmp_path, stacks=tables, pot=[4] * 300), bet="all-in", payouts="50,30,20"
    )
    for row in (0, 257, 299):
        alone = foldsheet.spot(stacks=tables[row], **spots)
        for name in ("worth_steal", "worth_win", "worth_lose"):
            assert rows[name][row] == pytest.approx(alone[name])


@pytest.mark.parametrize(("payouts", "worth"), [("50,30,20", [20, 42]), ("70,30", [0, 54])])
def test_a_player_who_is_out_takes_the_next_prize(payouts, worth):
    spot = foldsheet.spot(stacks="29,29,40", payouts=payouts, pot=2, bet="all-in")
    assert [spot["worth_lose"], spot["their_worth_win"]] == pytest.approx(worth)


def test_prizes_beyond_the_players_left_are_already_paid():
    assert prize_money([60, 40], [50, 30, 20]) == pytest.approx([42, 38])


def test_winner_takes_all_values_every_chip_alike():
    assert prize_money([10, 25, 65], [200]) == pytest.approx([20, 50, 130])
    chart = foldsheet.table(chart="icm", stacks=[10, 25, 65], payouts=200)
    assert chart["bubble_factor"].tolist() == pytest.approx([1] * 6)
    assert chart["risk_premium"].abs().max() < 1e-12


def test_each_pairs_bubble_factor_is_its_loss_over_its_win():
    stacks, payouts = [15, 40, 25, 20], [50, 30, 20]
    chart = foldsheet.table(chart="icm", stacks=stacks, payouts=payouts).set_index(
        ["player", "against"]
    )
    for player, opponent in permutations(range(4), 2):
        worth = []
        for sign in (-1, 0, 1):
            after, moved = list(stacks), sign * min(stacks[player], stacks[opponent])
            after[player] += moved
            after[opponent] -= moved
            worth.append(worth_by_every_order(after, payouts)[player])
        lost, now, won = worth
        pair = chart.loc[player + 1, opponent + 1]
        assert pair["bubble_factor"] == pytest.approx(float((now - lost) / (won - now)))
        needed = (now - lost) / (won - lost) - Fraction(1, 2)
        assert pair["risk_premium"] == pytest.approx(float(needed))
