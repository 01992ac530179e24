"""What each column is taken for."""

import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.sources.files import contents, labels, refusal, results, some, units

STUDY = (
    'spots = "spots.csv"',
    "[opponents.Station]",
    'fold = "20%"',
    "[opponents.nit]",
    "fold = 60",
)


@pytest.mark.parametrize(
    ("header", "cell", "name", "amount", "unit"),
    [
        ("Pot size", "10", "pot", 10, ""),
        ("potSize_BB", "10", "pot", 10, "bb"),
        ("Pot in big blinds", "10", "pot", 10, "bb"),
        ("Pot [USD]", "$10", "pot", 10, "$"),
        ("Bet (bb)", "40", "bet", 40, "bb"),
        ("Bet (bb)", "1/2", "size", 0.5, ""),
        ("Bet %", "75", "size", 0.75, ""),
        ("Bet (% of pot)", "150", "size", 1.5, ""),
        ("% pot", "33", "size", 0.33, ""),
        ("Bet/pot", "0.5", "size", 0.5, ""),
        ("Size (x pot)", "2", "size", 2, ""),
        ("Bet/raise (x)", "3", "size", 3, ""),
        ("Sizing", "b50", "size", 0.5, ""),
        ("Equity %", "1", "equity", 0.01, ""),
        ("Eq", "35", "equity", 0.35, ""),
        ("Hero equity", "0.35", "equity", 0.35, ""),
        ("Fold%", "40", "fold", 0.4, ""),
        ("Eff. stack", "90", "stack", 90, ""),
        ("Villain's bet", "5", "facing", 5, ""),
        ("Rake %", "0.5", "rake", 0.005, ""),
        ("rake-cap ($)", "3", "rake_cap", 3, "$"),
        ("Chip ($)", "1", "chip", 1, "$"),
        ("Bubble factor", "1.125", "bubble", 1.125, ""),
        ("CHECK_EQUITY", "45%", "check_equity", 0.45, ""),
    ],
)
def test_headers(listed, header, cell, name, amount, unit):
    path = listed(f"{header},outs", f"{cell},")
    assert (contents(path)[name], labels(path), units(path)) == ([amount], {}, unit)


def test_what_is_already_in_has_a_header_of_its_own(listed):
    assert some(listed("Facing,Already in", "2,1"), "facing", "invested") == [[2], [1]]


def test_other_columns_are_text_with_distinct_headers(listed):
    path = listed("Spot,pot,Note,note,,Stakes,Pot odds,Result", '007,10,=1+1,"a\r\nb",<b>,1/2,3,-5')
    assert labels(path) == {
        "Spot": ["007"],
        "Note": ["=1+1"],
        "note (D)": ["a\nb"],
        "Column E": ["<b>"],
        "Stakes": ["1/2"],
        "Pot odds": ["3"],
        "Result": ["-5"],
    }


@pytest.mark.parametrize(
    ("header", "meant"),
    [
        ("Equty", "equity"),
        ("Bte", "bet"),
        ("Pot %", "bet"),
        ("Hero stack", "stack"),
        ("Rake ($)", "rake"),
        ("Villain stack", "stack"),
        ("Fold equity", "fold"),
        ("Win %", "equity"),
        ("To call", "facing"),
    ],
)
def test_a_header_that_looks_like_an_input_is_questioned(listed, header, meant):
    with pytest.warns(FoldsheetWarning, match=f'column B .* head it "{meant}"'):
        assert contents(listed(f"pot,{header}", "100,35"))[header] == ["35"]


def test_the_question_says_what_the_input_means(listed):
    with pytest.warns(FoldsheetWarning, match='“the pot before any bet.*”, head it "pot"'):
        contents(listed("Pot after bet,bet", "150,50"))


def test_opponents_under_another_header_are_questioned(listed, studied):
    listed("pot,Read", "10,Station")
    with pytest.warns(FoldsheetWarning, match='column B .* head it "opponent"'):
        foldsheet.load(studied('spots = "spots.csv"', "[opponents.station]", 'fold = "30%"'))


def test_every_opponent_that_is_not_described_is_named(listed):
    said = refusal(listed("pot,opponent", "10,nit", "10,balanced", "10,station", "10,nit"))
    assert 'how these opponents play: "nit", "station". ' in said


def test_two_columns_for_one_input(listed):
    assert 'It gives the equity, as column B ("Eq") does' in refusal(
        listed("pot,Eq,equity", "9,5,6")
    )
    assert contents(listed("Size,bet", "large,40"))["Size (label)"] == ["large"]


def test_a_bet_in_chips_beside_its_share(listed):
    with pytest.warns(FoldsheetWarning, match="the bet is taken from column C"):
        found = contents(listed("pot,Bet %,Bet (bb)", "30,33,10", "30,50,"))
    assert found["bet"] == [10, 15]


def test_a_column_of_words_under_an_inputs_name(listed):
    assert "To carry it along as text, rename it" in refusal(listed("pot,Fold?", "9,yes", "8,no"))


def test_each_row_has_its_own_unit(listed):
    path = listed("pot,bet,unit", "$10,5,", "20,5bb,", "30,9,EUR", "40,9,")
    assert labels(path) == {"unit": ["$", "bb", "€", ""]}


def test_a_rows_street_is_named_or_told_by_its_board(listed):
    found = contents(listed("pot,rake,Street", "100,10%,Pre-flop", "100,10%,showdown"))
    assert found["steal"] == [100, 90]  # a fold before the flop pays no rake
    assert contents(listed("outs,board", "9,Kh7h2c3s"))["street"] == ["turn"]
    found = contents(listed("Outs,Street,equity", "9,Turn,", ",river,20%"))
    assert (found["street"], found["Street (label)"]) == (["turn", "river"], ["Turn", "river"])
    assert "(cell B2): Outs count on the flop or" in refusal(listed("outs,street", "9,river"))
    assert "Outs count on the flop or" in refusal(listed("outs,board", "9,Kh7h2c3s9d"))
    assert results(listed("outs,street,bet", "0,river,50"))["equity"] == ["0.0"]


def test_cards_are_labels_and_give_the_equity_beside_a_range(listed):
    assert contents(listed("pot,hand,board", "10,AK,dry"))["hand"] == ["AK"]
    path = listed("hand,board,range,equity", "AK,,,20%", 'AhKh,Qh 7h 2c,"QQ,JJ",')
    found = contents(path)
    assert found["equity"] == [0.2, pytest.approx(0.44007, abs=1e-5)]
    assert found["range"] == ["", "QQ,JJ"]


def test_bad_cards_and_equity_given_twice(listed):
    path = listed(
        "hand,board,range,outs,equity",
        "AhAh,,QQ,,",
        "AhKh,Ah7h2c,QQ,,",
        "AhKh,,QX,,",
        "AhKh,,QQ,,30%",
        ",,,9,30%",
    )
    lines = refusal(path).splitlines()[1:]
    assert [line.split("cell ")[1][:2] for line in lines] == ["A2", "B3", "C4", "C5", "D6"]
    assert all('so does "equity"' in line for line in lines[3:])


def test_a_range_without_a_hand_is_questioned(listed):
    with pytest.warns(FoldsheetWarning, match="needs a hand column"):
        assert contents(listed("pot,range", "10,wide"))["range"] == ["wide"]


def test_opponents(listed, studied):
    listed(
        "pot,fold,opponent", "9,,station", "9,40%,NIT", "9,nit,", "9,,balanced+5%", "9,30%,balanced"
    )
    found = contents(studied(*STUDY))
    assert found["opponent"] == ["Station", "nit", "nit", "", ""]
    assert found["fold"] == pytest.approx([0.2, 0.4, 0.6, found["bluff_fold"][3] + 0.05, 0.3])


def test_opponents_that_are_unknown_or_clash(listed, studied):
    path = listed("pot,fold,opponent", "9,,staton", "9,nit,station", "9,balanced,nit", "9,nit,nit")
    _, unknown, two, balanced = refusal(studied(*STUDY)).splitlines()
    assert unknown.endswith("Did you mean Station?")
    assert 'The fold is already "nit"' in two
    assert 'The fold is already "balanced"' in balanced
    assert refusal(path).count("[opponents.NAME]") == 1
    assert "problems" not in refusal(listed("pot,opponent", "9,nit", "8,station"))


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Flop,Turn,River", "7hKh2c,3s,9d"),
        ("River card,Turn card,Flop cards", "9d,3s,7h Kh 2c"),
        ("Board,Turn,River", "7hKh2c,3s,9d"),
        ("Board,Turn,River", "7hKh2c3s9d,3s,9d"),
        ("Runout,Turn,River", "7hKh2c3s9d,check,40"),
        ("Community", "7hKh2c3s9d"),
    ],
)
def test_a_board_is_read_however_it_is_laid_out(listed, headers, cells):
    spots = listed(f"Hand,{headers},Bet,Range", f'7c7d,{cells},50,"KQ,KJ,AA,QQ"')
    assert results(spots)["equity"] == ["1.0"]
    on_the_turn = listed(f"Hand,{headers},Street,Range", f"7c7d,{cells},turn,KQ")
    assert "The board shows the river" in refusal(on_the_turn)


@pytest.mark.parametrize(
    ("headers", "cells", "words"),
    [
        ("Board,Street", ",river", "The street is the river, so the equity needs its board"),
        (
            "Board,Street",
            "7hKh2c3s9d,flop",
            "The board shows the river, but the street is the flop",
        ),
        ("Flop,Turn,River", "7hKh2c,,9d", "7hKh2c ? 9d"),
    ],
)
def test_cards_must_agree_with_the_street(listed, headers, cells, words):
    assert words in refusal(listed(f"Hand,{headers},Range", f"7c7d,{cells},KQ"))


@pytest.mark.parametrize("header", ["Villain bet size", "Opp. sizing", "Their bet amount"])
def test_their_bet_is_the_one_faced(listed, header):
    assert results(listed(f"Pot,{header},Bet", "60,40,120"))["facing"] == ["40.0"]


@pytest.mark.parametrize("header", ["Villain range", "Opponent's range"])
def test_the_villains_range_is_all_that_they_hold(listed, header):
    def folds(header):
        return results(listed(f"Hand,Board,Bet,{header}", '9h8h,Kh7h2c3s,40,"KQ,77,TT-88,AQ"'))[
            "fold"
        ]

    assert folds(header) == folds("their_range") != folds("Calling range")


def test_one_suffix_stands_for_both_ends_of_a_run(listed):
    def equity(hands):
        return results(listed("Hand,Bet,Range", f"KhKd,50,{hands}"))["equity"]

    assert equity("A5-A2s") == equity("A5s-A2s") != equity("A5-A2")


def test_a_board_may_be_given_beside_the_list(listed):
    spots = listed("Hand,Street,Bet,Range", '7c7d,river,50,"KQ,AA"')
    study = spots.with_name("study.toml")
    study.write_text(f'spots = "{spots.name}"', encoding="utf-8")
    for source in (spots, study):
        assert foldsheet.table(source, board="7hKh2c3s9d")["equity"].tolist() == [1]
        with pytest.raises(FoldsheetError, match="shows the flop, but the street is the river"):
            foldsheet.table(source, board="7hKh2c")
