"""A drop, the smallest chip and equity realisation."""

import pytest

import foldsheet
from foldsheet import FoldsheetError


def test_a_drop_counts_from_both_seats():
    assert foldsheet.spot(pot=20, facing=10, drop=5)["facing_mdf"] == pytest.approx(0.6)
    assert foldsheet.spot(pot=20, bet=10, drop=5)["mdf"] == pytest.approx(0.6)


def test_a_drop_is_taken_beside_a_capped_rake():
    spot = foldsheet.spot(pot=45, bet=23, rake="10%", rake_cap=5, drop=2)
    assert (spot["steal"], spot["win"]) == pytest.approx((45 - 4.5 - 2, 45 + 23 - 5 - 2))


def test_a_drop_takes_no_more_than_is_left():
    spot = foldsheet.spot(pot=3, bet=3, drop=5, equity="90%")
    assert [spot[name] for name in ("steal", "win", "mdf", "breakeven_fold")] == [0, 1, 0, 0]


def test_a_drop_that_takes_even_a_called_pot_is_refused():
    with pytest.raises(FoldsheetError, match="drop 9 with pot 3"):
        foldsheet.spot(pot=3, bet=3, drop=9)


@pytest.mark.parametrize(
    ("inputs", "bet"),
    [
        ({"pot": 45, "bet": "1/2", "chip": 1}, 23),
        ({"pot": 45, "bet": "1/3", "chip": 10}, 20),
        ({"pot": 0.35, "bet": "1/2", "chip": 0.01}, 0.18),
        ({"pot": 4, "bet": "10%", "chip": 5}, 5),
        ({"pot": 10, "facing": 7, "bet": "2.5x", "chip": 5}, 20),
        ({"pot": 45, "bet": 22.5, "chip": 1}, 22.5),
        ({"pot": 45, "bet": "all-in", "stack": 77.5, "chip": 5}, 77.5),
        ({"pot": 10, "bet": "2e", "stack": 50, "chip": 1}, 12),
    ],
)
def test_a_share_or_a_multiple_is_rounded_to_a_chip(inputs, bet):
    assert foldsheet.spot(**inputs)["bet"] == pytest.approx(bet)


def test_realisation_counts_unless_the_call_is_all_in():
    given = {"pot": 100, "bet": 100, "equity": "40%", "realization": "50%"}
    deep, all_in = (foldsheet.spot(**given, stack=stack) for stack in (101, 100))
    assert (deep["called_ev"], all_in["called_ev"]) == pytest.approx((-40, 20))
    assert (deep["check_ev"], all_in["check_ev"]) == pytest.approx((20, 20))


def test_realised_equity_is_at_most_the_whole_pot():
    assert foldsheet.spot(bet=50, equity="90%", realisation=1.5)["called_ev"] == 150


def test_an_input_under_both_of_its_names_is_refused():
    with pytest.raises(FoldsheetError, match="caller_bubble and their_bubble"):
        foldsheet.spot(caller_bubble=2, their_bubble=3)
