"""Lists as a group really types them: what is clear is read, and what is doubtful is said."""

import pytest

from tests.sources.files import contents, refusal, results, units
from tests.support.asking import heard
from tests.support.command import succeed
from tests.support.reports import column, grades

STUDY = ('spots = "spots.csv"', "[opponents.nit]", "fold = 60")


@pytest.mark.parametrize(
    ("header", "cell", "name", "amount"),
    [
        ("equity", "~35", "equity", 0.35),
        ("equity", "≈ 0.35", "equity", 0.35),
        ("equity", "50ish", "equity", 0.5),
        ("equity", "About 35%", "equity", 0.35),
        ("equity", "0.3-0.4", "equity", 0.35),
        ("fold", "60?", "fold", 0.6),
        ("fold", "35-40%", "fold", 0.375),
        ("fold", "35,5% – 40%", "fold", 0.3775),
        ("fold", "40 to 60%", "fold", 0.5),
        ("bet", "pot-ish", "size", 1),
        ("bet", "b50-70", "size", 0.6),
        ("bet", "2-3x", "size", 2.5),
        ("stack", "$90-$110", "stack", 100),
        ("outs", "1 out", "outs", 1),
        ("equity", "~9 outs", "outs", 9),
    ],
)
def test_an_estimate_is_read_and_told(listed, header, cell, name, amount):
    found, [said] = heard(contents, listed(f"pot;{header}", f"10;{cell}"))
    assert found[name] == [amount]
    assert f'"{cell}" as' in said


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        *(("fold", cell) for cell in ("60-40", "40-60", "<15", "30+", "35%-40", "~", "ish")),
        *(("bet", cell) for cell in ("2-3", "x/r", "overbet", "1/3-1/2", "9 outs")),
        ("equity", "99 outs"),
        ("check equity", "9 outs"),
    ],
)
def test_what_gives_no_one_value_is_refused(listed, header, cell):
    message, _ = heard(refusal, listed(f"pot,{header}", f"10,{cell}"))
    assert "(cell B2)" in message
    assert "date" not in message


def test_shorthand_for_plays_and_for_not_knowing(listed, tmp_path):
    lines = "pot,facing,bet", "10,x,X", "10,5,x/c", "10,5,x/f", "10,,?", "10,,2x"
    found, [said] = heard(contents, listed(*lines))
    assert (found["bet"], found["facing"][0]) == ([None] * 4 + [20], 0)
    assert '"?" as empty' in said
    graded, _ = heard(grades, tmp_path, *lines)
    assert column(graded, "played") == ["check", "call", "fold", "", "bet 200%"]


def test_outs_in_the_equity_column_count_on_their_own_street(listed):
    rows = ("9 outs,flop,", "9 outs,Turn,", "9 outs,,Kc9c5d2h", "40%,river,")
    found, _ = heard(results, listed("equity,street,board,bet", *(f"{row},pot" for row in rows)))
    expected = [1 - 38 * 37 / (47 * 46), 9 / 46, 9 / 46, 0.4]
    assert list(map(float, found["equity"])) == pytest.approx(expected)


def test_one_run_finds_every_fault_and_doubt(listed):
    path = listed(
        "Who,Pot,Facing,Bet,Equity", "Player 1,10,8,5,<15", "player 1,10,,33,~5", "x,9,,1/2,"
    )
    message, said = heard(refusal, path)
    assert "(cell D2)" in message
    assert "(cell E2)" in message
    assert len(said) == 3


class TestVillain:
    def test_it_is_the_opponent_and_still_a_label(self, listed, studied):
        listed("pot,fold,Villain", "10,,Nit", "10,40%,nit", "10,balanced,nit", "10,,fish")
        found, [said] = heard(contents, studied(*STUDY))
        assert found["opponent"] == ["nit", "nit", "", ""]
        assert found["Villain"] == ["Nit", "nit", "nit", "fish"]
        assert '"fish"' in said

    def test_screen_names_are_only_labels(self, listed, studied):
        listed("pot,Villain", "10,Player 9")
        assert "opponent" not in contents(studied(*STUDY))


class TestUnits:
    def test_one_rows_unit_is_not_anothers(self, listed):
        assert units(listed("pot,bet", "5.5,b33", "$120,$40")) == ["", "$"]

    def test_they_stay_apart_in_our_own_files(self, listed, tmp_path):
        succeed(
            "build --format xlsx,csv --name a --out", tmp_path, listed("pot,bet", "5,1", "$9,2")
        )
        for name in ("a.xlsx", "a.csv"):
            rows = succeed("table --format json", tmp_path / name).json
            assert [row["unit"] for row in rows] == ["", "$"]

    def test_a_cells_own_unit_goes_over_the_headers(self, listed):
        found, [said] = heard(contents, listed("Pot (bb),bet", "6,2", "$120,40"))
        assert (found["pot"], found["unit"]) == ([6, 120], ["bb", "$"])
        assert "row 3" in said
        message, _ = heard(refusal, listed("Pot (bb),Bet (bb)", "$120,40"))
        assert "(cell B2)" in message


def test_a_table_with_nothing_of_a_spot_is_no_list(listed, studied):
    assert "not a spot list" in refusal(listed("stack_size,hand,net", "25,Ts 3c,0"))
    assert contents(studied('spots = "spots.csv"', "grid.pot = 10"))["stack"] == [25]


@pytest.mark.parametrize(
    ("last", "is_questioned"),
    [(",45.2,40", True), (",90,80", True), (",60,40", False), ("Turn,45,40", False)],
)
def test_an_unlabelled_average_or_total(listed, last, is_questioned):
    _, said = heard(contents, listed("Flop,pot,fold", "K83,40,45", "QJ4,50,35", last))
    assert ["row 4" in each for each in said] == [True] * is_questioned


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["Member,pot", "Player 1,5", "player1,5", "Player 2,5"], '"Player 1" and "player1"'),
        (["hand,board,pot", "AsKs,As9s4d,5", "AKs,Ks9s4d,5", "A5s,5s4d2c,5"], "row 2: a card (As)"),
        (["pot,bet", "20.5,33", "12,2/3", "60,33", "100,150", "20,27"], "row 2: a bet of 33"),
        (["pot,SPR", "100,1"], 'SPR times the pot: give that in a column headed "stack"'),
        (["pot,Villain's equity", "9,65%"], "Your equity is 100% less theirs"),
        (["pot,Opp eq %", "9,65"], "Your equity is 100% less theirs"),
        (["pot,Call %", "9,70"], "Their folds are 100% less their calls"),
        (["pot,Villain calls", "9,70%"], "Their folds are 100% less their calls"),
    ],
)
def test_a_likely_slip_gets_one_warning(listed, lines, words):
    _, [said] = heard(contents, listed(*lines))
    assert words in said
    assert "head it" not in said


@pytest.mark.parametrize("lines", [("pot,stack,SPR", "9,18,2"), ("pot,Hero fold %", "9,40")])
def test_a_harmless_label_gets_none(listed, lines):
    assert heard(contents, listed(*lines))[1] == []


def test_a_signed_number_leaves_our_csv_as_it_came(listed):
    path = listed("net,pot,bet", "-12.5,9,5", "+3%,9,5", "-1+2,9,5")
    lines = succeed("table --format csv", path).out.splitlines()[1:]
    assert [line.split(",")[0] for line in lines] == ["-12.5", "+3%", "'-1+2"]
