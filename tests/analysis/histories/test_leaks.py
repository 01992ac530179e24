"""A sound player must seldom be accused, and a planted fault must be found."""

from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest

from foldsheet.analysis.histories.hand import FLOP, RIVER, TURN
from foldsheet.analysis.histories.rates import (
    IN_POSITION,
    OUT_OF_POSITION,
    SIZE_BANDS,
    BetKind,
    Count,
    Counts,
    Situation,
    Viewpoint,
)
from foldsheet.analysis.histories.report import FALSE_ALARMS, Fault, at_least, find_leaks
from scripts.made_up_hands import Table, history
from tests.support.hands import read, report_on

SIZES = dict(zip(SIZE_BANDS, (1 / 3, 0.5, 0.75, 1, 1.5), strict=True))


def defence(chance, bets, extra_folds):
    """A player's answers to so many bets a cell. `extra_folds` takes a street and position."""
    cells = {}
    for street, position, band in product(
        (FLOP, TURN, RIVER), (IN_POSITION, OUT_OF_POSITION), SIZES
    ):
        needed = SIZES[band] / (1 + SIZES[band])
        folds = int(chance.binomial(bets, needed + extra_folds(street, position)))
        winnings = 10 * (folds - (bets - folds) * SIZES[band])
        situation = Situation(
            "a", Viewpoint.DEFENCE, BetKind.FIRST_BET, street, position, "", "", band
        )
        cells[situation] = Count(bets, folds, bets * needed, bets * 10, bets, winnings)
    return Counts(cells)


def faults(report):
    return {(leak.player, leak.fault, leak.street) for leak in report.leaks}


def test_a_player_at_the_very_edge_of_sound_play_is_seldom_accused():
    def edge(street, position):
        return 0.05 * (street != RIVER) + 0.05 * (position == OUT_OF_POSITION)

    chance, runs = np.random.default_rng(1), 120
    accused = [find_leaks({"a": defence(chance, 200, edge)}).leaks for _ in range(runs)]
    assert sum(map(bool, accused)) <= FALSE_ALARMS * runs


def test_a_balanced_group_has_no_leak_and_its_one_over_folder_is_found():
    balanced = {f"m{seed}": history(500, seed=seed, first_number=1000 * seed) for seed in range(5)}
    planted = history(1500, Table(extra_folds={"river": 0.25}), seed=9, first_number=9000)
    report = report_on(**balanced, planted=planted)
    assert faults(report) == {("planted", Fault.OVER_FOLDS, RIVER)}
    assert [len(member.leaks) for member in report.members] == [0, 0, 0, 0, 0, 1]
    assert report.pool_leaks == []


@pytest.mark.parametrize(
    ("table", "fault", "street"),
    [
        (Table(extra_folds={"flop": 0.3}), Fault.OVER_FOLDS, FLOP),
        (Table(extra_folds={"river": -0.3}), Fault.OVER_CALLS, RIVER),
        (Table(extra_bluffs=0.35), Fault.OVER_BLUFFS, RIVER),
        (Table(extra_bluffs=-1), Fault.UNDER_BLUFFS, RIVER),
    ],
)
def test_each_planted_fault_is_found_and_no_other(table, fault, street):
    assert faults(report_on(one=history(1200, table, seed=2))) == {("one", fault, street)}


def test_a_leak_is_worth_what_those_bets_would_have_made_as_pure_bluffs():
    texts = [*history(500, Table(extra_folds={"river": 0.4}), seed=1)]
    report = report_on(one=texts)
    made = sum(
        (bet.pot if bet.response == "fold" else -bet.bet) / hand.big_blind
        for hand in read("".join(texts))[0]
        for bet in hand.bets
        if bet.street == RIVER and "Player 1" in bet.opponents
    )
    [leak] = report.leaks
    assert report.per_100_hands(leak) == pytest.approx(made / 5)


def test_the_same_gap_counts_for_less_among_more_tests():
    situation = Situation(
        "a", Viewpoint.DEFENCE, BetKind.FIRST_BET, RIVER, IN_POSITION, "", "", "85–115%"
    )
    suspect, sound = (
        Counts({situation: Count(100, n, 50, 1000, 100, 20 * n - 1000)}) for n in (62, 50)
    )
    assert find_leaks({"a": suspect}).leaks
    assert not find_leaks({"a": suspect} | dict.fromkeys("bcdefgh", sound)).leaks


@pytest.mark.parametrize(("hits", "trials"), [(9, 20), (20, 20), (130, 300)])
def test_the_binomial_tail_is_exact(hits, trials):
    p = Fraction(1, 3)
    exact = sum(comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(hits, trials + 1))
    assert at_least(hits, trials, 1 / 3) == pytest.approx(float(exact), rel=1e-9)
