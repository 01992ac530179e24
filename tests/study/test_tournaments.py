import re

import pandas as pd
import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.web_pages import (
    documents_of,
    questions_on,
)

TABLE = {"stacks": "30,39,25,20", "payouts": "50,30,20"}


def listed(folder, text):
    path = folder / "spots.csv"
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"stacks": "10,20"}, "payouts"),
        ({"payouts": "50,30"}, "stacks"),
        ({"stacks": "10,20,30", "payouts": "5,5,5,1"}, "same prize"),
        ({"stacks": "10,0,30", "payouts": "5,1"}, "all-in"),
    ],
)
def test_half_a_tournament_or_one_with_nothing_to_play_for_is_refused(given, said):
    with pytest.raises(FoldsheetError, match=said):
        foldsheet.spot(**given)


@pytest.mark.parametrize(
    "other", [{"stack": 5}, {"bubble": 2}, {"their_bubble": 2}, {"rake": "5%"}]
)
def test_an_input_that_the_stacks_replace_changes_nothing_and_says_so(other):
    with pytest.warns(FoldsheetWarning, match="does nothing"):
        spot = foldsheet.spot(**TABLE, pot=10, **other)
    assert dict(spot) == dict(foldsheet.spot(**TABLE, pot=10))


def test_each_row_of_a_list_may_have_its_own_table_and_comes_back_from_our_csv(tmp_path):
    path = listed(
        tmp_path,
        'Pot,Bet,Facing,Equity,Stacks,Payouts\n10,5,,30%,"30,20,50","70,30"\n3,,12,50%,8/0/50,9/6\n',
    )
    rows = foldsheet.table(path)
    bet = foldsheet.spot(pot=10, bet=5, equity="30%", stacks="30,20,50", payouts="70,30")
    call = foldsheet.spot(pot=3, facing=12, equity="50%", stacks="8,0,50", payouts="9,6")
    assert (rows["ev"][0], rows["facing_call_ev"][1]) == (bet["ev"], call["facing_call_ev"])
    (ours,) = foldsheet.build(path, out=tmp_path / "out", format="csv")
    pd.testing.assert_frame_equal(foldsheet.table(ours), rows)


def test_a_list_takes_its_payouts_from_a_flag_and_names_a_row_without_stacks(tmp_path):
    path = listed(tmp_path, 'Pot,Bet,Stacks\n10,5,"30,20,50"\n10,5,\n')
    with pytest.raises(FoldsheetError, match=r"row 3.*stacks"):
        foldsheet.table(path, payouts="70,30")
    rows = foldsheet.table(path, **TABLE)
    assert rows["stack"].tolist() == [20, 30]


def test_the_commas_between_stacks_are_no_sign_of_decimal_commas(tmp_path):
    path = listed(tmp_path, 'Pot,Bet,Stacks,Payouts\n"3,000","1,500",8000/9000/500,"70,30"\n')
    assert foldsheet.table(path)[["pot", "bet"]].iloc[0].tolist() == [3000, 1500]


def test_columns_of_single_amounts_are_still_a_stack_and_a_label(tmp_path):
    with pytest.warns(FoldsheetWarning, match="as text"):
        rows = foldsheet.table(listed(tmp_path, 'Pot,Bet,Stacks,Payouts\n10,5,"1,250.50",$120\n'))
    assert rows[["stack", "Payouts", "steal"]].iloc[0].tolist() == [1250.5, "$120", 10]


def test_charts_are_in_prize_money_but_for_that_of_bubble_factors():
    chart = foldsheet.table(chart="mdf", **TABLE, pot=6, bet="pot")
    assert chart["mdf"][0] == foldsheet.spot(**TABLE, pot=6)["mdf"] < 0.5
    factors = foldsheet.table(chart="bubble", **TABLE, pot=6, bet="all-in")
    assert factors["bluff_fold"].tolist() == pytest.approx(
        [30 * each / (6 + 30 * each) for each in factors["bubble"]]
    )


def test_a_drill_tells_the_prize_money_at_stake_with_the_reader_in_the_first_seat():
    _, key = documents_of(foldsheet.drill, **TABLE, pot=6, questions=12, seed=1)
    questions = questions_on(key)
    assert len(questions) == 12
    for question in questions:
        stacks = "39,30,25,20" if question.text.startswith("They") else TABLE["stacks"]
        bet = re.search(r"bet ([\d.]+)", question.text)[1]
        spot = foldsheet.spot(**TABLE | {"stacks": stacks}, pot=6, bet=bet)
        calling = spot["their_worth_fold"] - spot["their_worth_lose"]
        told = float(re.search(r"or loses? ([\d.]+\d)", question.text)[1])
        assert told == pytest.approx(
            calling if "your call" in question.text else spot["loss"], 0.005
        )
        assert "worth" not in str(question.steps)
