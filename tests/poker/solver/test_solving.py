"""What is solved, for which hand, and how many games at once."""

import math
import os
import signal
import sys

import numpy as np
import pytest

import foldsheet
from foldsheet.base import limits
from tests.support.command import attempt, finish, start
from tests.support.internals import (
    cut_solving_short,
    forget_solved_games,
    solve_on_two_cores,
    watching_progress,
)

SPOT = {
    "board": "Qs8s3d7c2s",
    "pot": 100,
    "my_range": "QQ+,88,AQ,KQs,AKs,AJs,JTs,T9s,A5s",
    "their_range": "AQo,KQ,QJs,QTs,JJ-99,87s,33,KJs,J9s,65s,A8s,AsJs",
}
OF_THE_HAND = ("solved_bet", "solved_ev", "solved_check_ev")
OF_THE_RANGE = ("solved_range_ev", "solved_range_bet", "range_fold", "range_raise")


@pytest.fixture(autouse=True)
def solved_games(monkeypatch):
    """Each test begins with nothing solved."""
    return forget_solved_games(monkeypatch)


def figures(spot, names):
    return [spot[name] for name in names]


def test_the_same_input_gives_the_same_output_on_one_core_or_two(monkeypatch, solved_games):
    def table():
        solved_games.clear()
        boards = (SPOT, SPOT | {"board": "Qs8s3d7c", "stack": 60})
        return [foldsheet.table(**each, bet="1/3,pot", hand="AhQh").to_csv() for each in boards]

    first = table()
    assert table() == first
    solve_on_two_cores(monkeypatch)
    assert table() == first


def test_a_hand_outside_your_range_is_valued_against_the_same_solution(solved_games):
    alone, outside = foldsheet.spot(**SPOT), foldsheet.spot(**SPOT, hand="As4s")
    assert figures(outside, OF_THE_RANGE) == figures(alone, OF_THE_RANGE)
    assert len(solved_games) == 1
    assert figures(alone, OF_THE_HAND) == [None] * 3
    assert (outside["solved_bet"], outside["solved_check_ev"]) == (1, pytest.approx(100))
    assert outside["solved_ev"] > 140
    assert "not in your range" in str(outside)


def test_a_cell_is_the_mean_of_its_hands_as_often_as_each_is_dealt():
    hands = [foldsheet.spot(**SPOT, hand=f"A{suit}5{suit}") for suit in "cdhs"]
    ranges = {"board": SPOT["board"], "range": SPOT["their_range"]}
    flags = [f"--{name}={value}" for name, value in ranges.items()]
    met = [attempt(f"equity --json --hand A{s}5{s}", *flags).json["combinations"] for s in "cdhs"]
    means = np.average([figures(each, OF_THE_HAND) for each in hands], axis=0, weights=met)
    assert len(set(met)) > 1
    assert figures(foldsheet.spot(**SPOT, hand="A5s"), OF_THE_HAND) == pytest.approx(means)


@pytest.mark.parametrize(
    "change",
    [{"board": "Qs8s3d"}, {"my_range": None}, {"fold": "40%"}, {"range": "KQ"}],
    ids=str,
)
def test_a_spot_is_not_solved_without_all_that_it_takes(change, solved_games):
    assert foldsheet.spot(**SPOT | change, hand="AhQh").get("solved_range_ev") is None
    assert not solved_games


@pytest.mark.parametrize(
    ("board", "pots"), [("Qs8s3d7c2s", limits.SOLVED_RIVERS), ("Qs8s3d7c", 300)]
)
def test_too_many_games_are_refused_before_any_is_solved(solved_games, board, pots):
    with pytest.raises(foldsheet.FoldsheetError, match="too much to solve"):
        foldsheet.table(**SPOT | {"board": board, "pot": f"1..{pots}:1"}, bet="1/2,pot")
    assert not solved_games


def test_progress_is_told_of_every_game():
    with watching_progress("Solving") as steps:
        foldsheet.table(**SPOT, bet="1/3,1/2,pot")
    assert steps == [3, 1, 1, 1]


# Ctrl-C reaches the whole process group, here as soon as a worker has begun to load its modules.
INTERRUPTING_WORKER = f"""
import os, sys, time
if "LokyProcess-1" in sys.orig_argv:
    time.sleep(0.3)
    os.killpg(0, {signal.SIGINT:d})
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_while_the_workers_start_is_quiet(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(INTERRUPTING_WORKER, encoding="utf-8")
    process = start(
        "table --board Ks7d2c4h --my-range btn-open --their-range bb-v-btn --pot 1..9:1 --bet 1",
        before="import os; os.cpu_count = lambda: 2",
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path[1:]])},
        start_new_session=True,
    )
    outcome = finish(process)  # which waits for every process that holds its pipes
    assert (outcome.code, outcome.err.strip()) == (130, "")


def test_a_game_that_does_not_settle_is_warned_of(monkeypatch):
    cut_solving_short(monkeypatch)
    with pytest.warns(foldsheet.FoldsheetWarning, match="No exact equilibrium"):
        assert foldsheet.spot(**SPOT)["exploitability"] > 0.0005


def test_act_has_several_spellings_and_is_last_unless_said():
    def evs(*acts):
        return {foldsheet.spot(**SPOT, act=act)["solved_range_ev"] for act in acts}

    (last,), (first,) = evs(None, "last", "ip", "IP"), evs("first", "oop", "OOP", "First")
    assert last > first + 1


def test_an_unknown_act_is_refused_with_the_choices():
    with pytest.raises(foldsheet.FoldsheetError, match=r'"middle".*last \(or ip\).*first'):
        foldsheet.spot(**SPOT, act="middle")


def test_ranges_that_can_never_meet_are_refused():
    with pytest.raises(foldsheet.FoldsheetError, match="shares a card with every hand"):
        foldsheet.spot(**SPOT | {"my_range": "AhKh", "their_range": "AhQh,AhJh"})


def test_a_size_that_is_never_bet_has_no_defence():
    row = foldsheet.table(**SPOT | {"my_range": "JJ", "their_range": "AA,54o"}, bet="pot").iloc[0]
    assert row["solved_range_bet"] < 0.005
    assert all(math.isnan(row[name]) for name in ("range_fold", "range_raise"))
