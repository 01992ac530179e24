"""A sound player must seldom be accused, and a planted fault must be found."""

from fractions import Fraction
from itertools import product, takewhile
from math import comb

import numpy as np
import pytest

from scripts.made_up_hands import Table, history
from tests.support.hands import heads_up, read, sheets, workbooks
from tests.support.internals import accused

FALSE_ALARMS = Fraction(5, 100)


def leaks_in(book):
    """Each leak that the findings name, without the part of the street, and its size."""
    rows = takewhile(lambda row: row[1], book["Findings"][3:])
    return {
        name.split(" · ")[-1].partition(",")[0]: size
        for name, _, size in rows
        if name != "None is named"
    }


def test_a_player_at_the_very_edge_of_sound_play_is_seldom_accused():
    chance, runs = np.random.default_rng(1), 120
    cells = [*product(("flop", "turn", "river"), (True, False), (1 / 3, 0.5, 0.75, 1, 1.5))]

    def answers(street, is_in_position, size):
        allowed = 0.05 * (street != "river") + 0.05 * (not is_in_position)
        return 200, int(chance.binomial(200, size / (1 + size) + allowed))

    found = [accused(a={cell: answers(*cell) for cell in cells}) for _ in range(runs)]
    assert sum(map(bool, found)) <= FALSE_ALARMS * runs


def test_a_balanced_group_has_no_leak_and_its_one_over_folder_is_found():
    balanced = {f"m{seed}": history(500, seed=seed, first_number=1000 * seed) for seed in range(5)}
    planted = history(1500, Table(extra_folds={"river": 0.25}), seed=9, first_number=9000)
    books = workbooks(**balanced, planted=planted)
    assert [*leaks_in(books["week-hands-planted"])] == ["Folding too much on the river"]
    assert [leaks_in(books[f"week-hands-{member}"]) for member in balanced] == [{}] * 5
    assert len(leaks_in(books["week-hands"])) == 1
    assert not any(row[0].startswith("The pool") for row in books["week-hands"]["Findings"])


@pytest.mark.parametrize(
    ("table", "leak"),
    [
        (Table(extra_folds={"flop": 0.3}), "Folding too much on the flop"),
        (Table(extra_folds={"river": -0.3}), "Calling too much on the river"),
        (Table(extra_bluffs=0.35), "Bluffing too much on the river"),
        (Table(extra_bluffs=-1), "Bluffing too little on the river"),
    ],
)
def test_each_planted_fault_is_found_and_no_other(table, leak):
    assert [*leaks_in(sheets("".join(history(1200, table, seed=2))))] == [leak]


def test_over_folding_is_worth_what_those_bets_would_have_made_as_pure_bluffs():
    text = "".join(history(500, Table(extra_folds={"river": 0.4}), seed=1))
    made = sum(
        bet["pot"] if bet["response"] == "fold" else -bet["bet"]
        for bet in read(text).bets
        if (bet["street"], bet["side"]) == ("river", "defender")
    )
    assert [*leaks_in(sheets(text)).values()] == [pytest.approx(made / 5)]


def test_over_bluffing_is_worth_the_pots_and_the_bluffs_that_were_lost():
    text = "".join(heads_up("--1", size=8, cards="9h 8h", number=n) for n in range(1, 21))
    assert leaks_in(sheets(text)) == {"Bluffing too much on the river": 100 * (4 + 4)}


@pytest.mark.parametrize("players", [1, 8])
@pytest.mark.parametrize("bets", [20, 100, 300])
def test_a_leak_is_proved_by_the_exact_binomial_tail_among_all_the_tests_made(bets, players):
    third = Fraction(1, 3)
    chances = [comb(bets, k) * third**k * (1 - third) ** (bets - k) for k in range(bets + 1)]
    tests = 2 * players  # of folding too much, and of calling too much
    least = next(k for k in range(bets) if sum(chances[k:]) < FALSE_ALARMS / tests)
    cell = ("river", True, 0.5)
    sound = {f"sound{n}": {cell: (bets, bets // 3)} for n in range(players - 1)}
    assert accused(suspect={cell: (bets, least)}, **sound) == {"suspect"}
    assert accused(suspect={cell: (bets, least - 1)}, **sound) == set()
