"""Which rows are graded, and that a solved one agrees with the solver's other outputs."""

import pytest

import foldsheet
from foldsheet import FoldsheetWarning
from tests.support.asking import heard
from tests.support.reports import CARDS, MINE, RIVER, THEIRS, column, grades, sheet_of

SOLVED = "Hand,Board,Pot,Their bet,Bet,Stack,Act,My range,Their range"
RANGES = {"board": RIVER, "my_range": MINE, "their_range": THEIRS, "pot": 20}
SIZES = ["1/3", "3/4", "150%"]


def solved(hand, bet, facing="", stack=80, act=""):
    return f'{hand},{RIVER},20,{facing},{bet},{stack},{act},"{MINE}","{THEIRS}"'


def range_evs(sizes, **inputs):
    return {s: foldsheet.table(**RANGES, bet=s, **inputs)["solved_range_ev"][0] for s in sizes}


def test_the_csv_has_the_lists_texts_and_then_the_grade(tmp_path):
    rows = grades(tmp_path, CARDS)
    texts = ["Member", "Hand", "Board", "My range", "Their range"]
    assert list(rows[0]) == [*texts, "spot", "played", "best", "basis", "verdict", "cost"]
    assert column(rows, "spot") == list("123456")
    assert column(rows, "played") == ["bet 50%", "check", "fold", "bet 100%", "call", "bet 50%"]
    assert column(rows, "basis") == [*["solved"] * 3, "exact", "exact", "assumed"]
    assert [rows[-1][each] for each in ("best", "verdict", "cost")] == ["", "", ""]


@pytest.mark.parametrize(("hand", "act"), [("AsAc", "last"), ("KcTc", "first"), ("6s5s", "last")])
def test_a_solved_hand_is_graded_on_betting_against_checking(tmp_path, hand, act):
    lines = SOLVED, solved(hand, "1/2", act=act), solved(hand, "check", act=act)
    bet, check = sheet_of("Spots", tmp_path, *lines)
    inputs = {"stack": 80, "act": act}
    evs = range_evs([*SIZES, "1/2"], **inputs)
    for row, size, sign in (bet, "1/2", -1), (check, max(SIZES, key=evs.get), 1):
        alone = foldsheet.spot(**RANGES, **inputs, hand=hand, bet=size)
        gain = alone["solved_ev"] - alone["solved_check_ev"]
        assert row["Cost, in pots"] == pytest.approx(max(0, sign * gain) / 20, abs=1e-6)
    size_cost = (max(evs.values()) - evs["1/2"]) / 20
    assert bet["Size costs the range, in pots"] == pytest.approx(size_cost, abs=1e-6)
    assert check["Size costs the range, in pots"] == ""


@pytest.mark.parametrize("hand", ["AsAc", "KcTc", "6s5s"])
def test_facing_a_bet_a_solved_hand_folds_calls_or_raises(tmp_path, hand):
    lines = (solved(hand, play, facing=10, stack=200) for play in ("fold", "call", "3x"))
    rows = grades(tmp_path, SOLVED, *lines)
    alone = foldsheet.spot(**RANGES, hand=hand, facing=10, bet="3x", stack=200)
    best = max(alone["solved_ev"], alone["solved_check_ev"])
    folding, calling, raising = (best - float(row["cost"]) * 40 for row in rows)
    assert folding == pytest.approx(0, abs=1e-5)
    assert max(0, calling) == pytest.approx(alone["solved_check_ev"], abs=1e-5)
    assert raising == pytest.approx(alone["solved_ev"], abs=1e-5)


def test_a_solved_call_of_an_all_in_costs_what_the_exact_one_does(tmp_path):
    line = solved("KcTc", "fold", facing=10, stack=10)
    both, one = grades(tmp_path, SOLVED, line, line.replace(MINE, ""))
    assert (both["best"], one["best"], one["basis"]) == ("call", "call", "exact")
    assert float(both["cost"]) == pytest.approx(float(one["cost"]), abs=1e-5)


def test_a_solved_row_with_no_hand_or_no_play_has_no_verdict(tmp_path):
    no_hand, no_play = grades(tmp_path, SOLVED, solved("", "1/2"), solved("AsAc", ""))
    assert (no_hand["basis"], no_hand["best"], no_hand["verdict"]) == ("solved", "", "")
    assert no_play["best"].startswith("bet ")
    assert (no_play["verdict"], no_play["cost"]) == ("", "")


def test_a_solved_tournament_row_is_costed_in_pots_of_prize_money(tmp_path):
    """With one prize, chips are worth money in proportion, so nothing changes."""
    lines = SOLVED, solved("KcTc", "2x", stack=""), solved("AsAc", "fold", 10, stack="")
    cash = sheet_of("Spots", tmp_path / "cash", *lines, stack=80)
    prizes = sheet_of("Spots", tmp_path / "prizes", *lines, stacks="80,80,50", payouts="1000")
    assert column(prizes, "Cost, in pots") == pytest.approx(column(cash, "Cost, in pots"), abs=0.01)
    header = "Size costs the range, in pots"
    assert prizes[0][header] == pytest.approx(cash[0][header], abs=0.003)


@pytest.mark.parametrize(
    ("board", "bet", "opponent", "calling", "basis"),
    [
        (RIVER, "pot", "sticky", "", "exact"),
        (RIVER, "33%", "sticky", "", "exact"),
        (RIVER, "2/3", "sticky", "", "assumed"),  # between the sizes that they name
        (RIVER, "check", "sticky", "", "assumed"),
        (RIVER, "2/3", "", "99", "exact"),
        (RIVER, "2/3", "nit", "", "assumed"),
        (RIVER, "2/3", "", "", "assumed"),
        ("Kh7h2c", "2/3", "", "99", "assumed"),
        ("Kh7h2c", "all-in", "", "99", "exact"),
    ],
)
def test_a_bet_is_exact_only_if_it_is_the_last_and_its_callers_are_named(
    tmp_path, board, bet, opponent, calling, basis
):
    header = "Hand,Board,Pot,Bet,Stack,Opponent,Range,Their range"
    [row] = grades(tmp_path, header, f'KcTc,{board},30,{bet},90,{opponent},{calling},"{THEIRS}"')
    assert (row["basis"], bool(row["verdict"])) == (basis, basis == "exact")


def test_a_call_of_an_all_in_is_for_the_stack_and_sees_both_cards(tmp_path):
    lines = "flop,120,80,fold,80,9", "flop,120,200,fold,80,9", "flop,60,40,call,300,9"
    rows = grades(tmp_path, "Street,Pot,Their bet,Bet,Stack,Outs", *lines)
    assert column(rows, "best") == ["call", "call", ""]
    assert [float(row["cost"]) * 280 for row in rows[:2]] == pytest.approx([17.91] * 2, abs=0.005)


def test_amounts_beside_an_assumed_pot_are_not_graded(tmp_path):
    graded, _ = heard(grades, tmp_path, "Street,Their bet,Bet,Equity", "river,30,call,10%")
    assert column(graded, "verdict") == [""]
    graded = grades(tmp_path, "Street,Their bet,Bet,Equity", "river,30,call,10%", pot=60)
    assert column(graded, "verdict") == ["mistake"]


def test_a_play_that_does_not_fit_the_spot_is_named_and_not_graded(tmp_path):
    lines = "Street,Pot,Their bet,Bet,Equity", "river,22,,call,40%", "river,22,11,check,40%"
    with pytest.warns(FoldsheetWarning, match="row 2 and 1 more"):
        assert column(grades(tmp_path, *lines), "verdict") == ["", ""]


def test_a_made_hand_is_never_scored_as_a_pure_bluff(tmp_path):
    hands = ["KdJd", "4s4c", "KJs", "QdJd"]
    lines = "Hand,Board,Pot,Bet,Opponent", *(f"{hand},Kh9s5c,10,pot,nit" for hand in hands)
    assert column(sheet_of("Spots", tmp_path, *lines), "Folds needed") == ["", "", "", 0.5]
