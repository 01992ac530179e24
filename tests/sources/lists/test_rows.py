"""How cells and rows are read, and what is said of the doubtful ones."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.sources.files import contents, refusal
from tests.support.reports import column, grades

reusing_the_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_a_check_is_a_row_with_no_bet(listed, tmp_path):
    lines = "pot,facing,bet", "10,,Checked back", "10,,5", "10,4,call", "10,4,Folded"
    assert contents(listed(*lines))["bet"] == [None, 5, None, None]
    assert column(grades(tmp_path, *lines), "played") == ["check", "bet 50%", "call", "fold"]
    assert contents(listed("pot,facing", "10,check", "10,4"))["facing"] == [0, 4]
    assert '"0%" is no bet. Leave the cell empty' in refusal(listed("pot,bet", "10,0%"))


def test_a_raise_of_no_bet_is_questioned(listed):
    with pytest.warns(FoldsheetWarning, match="row 3: no bet is faced"):
        contents(listed("pot,raise to,facing", "10,3x,4", "10,3x,"))


def test_bets_that_look_like_percentages_are_questioned(listed):
    with pytest.warns(FoldsheetWarning, match='row 3: a bet of 75 .* pot of 6.*"Bet %"'):
        assert contents(listed("pot,size", "24,50", "6,75"))["bet"] == [50, 75]
    for meant in ("6,75,75,", "6,75,,25", "6,75bb,,", "6,75,,\n6,4,,"):
        contents(listed("pot,bet,stack,facing", meant))


def test_a_list_with_no_possible_row_names_the_first(listed):
    with pytest.raises(FoldsheetError, match=r"spots\.csv, row 2: bet All-in.* needs a stack"):
        foldsheet.table(listed("pot,bet", "10,all-in"))


def test_only_rows_without_a_bet_decide_the_standard_sizes(listed):
    assert foldsheet.table(listed("pot,bet,facing", "10,5,", "10,,4"))["bet"].tolist() == [
        5,
        8,
        10,
        12,
        16,
    ]


def test_all_bad_rows_are_told_at_once_in_order(listed):
    path = listed(
        "Week 12",
        "Pot,Bet,Equity,Stack,Facing,Invested",
        "-5,lots,120%,,,",
        "100,50,30%,,,",
        "",
        "$100,5bb,,,,",
        "0,50,,,,",
        "100,20,,,30,",
        "100,60,,20,30,",
        "100,,,,30,40",
        "#REF!,,,,,",
        "1,250,50,30%,,,",
    )
    heading, *lines = refusal(path).splitlines()
    expected = [
        'row 3, Pot (cell A3): "-5" is out of range',
        'row 3, Bet (cell B3): "lots" cannot be read',
        'row 3, Equity (cell C3): "120%" is out of range',
        "row 6, Bet (cell B6): It is in bb, but the rest of the row is in $",
        "row 7, Pot (cell A7): pot 0. The pot must be above 0",
        "row 8, Bet (cell B8): bet 20 with facing 30. A raise must",
        "row 9, Stack (cell D9): stack 20 with facing 30",
        "row 10, Invested (cell F10): invested 40 with facing 30",
        "row 11, Pot (cell A11): It holds the error #REF!",
        "row 12: It has more cells than the header's 6",
    ]
    assert heading.endswith("has 10 problems:")
    assert [line[2 : 2 + len(each)] for line, each in zip(lines, expected, strict=True)] == expected


def test_what_a_flag_may_yet_supply_is_no_fault(listed):
    path = listed("pot,bet,invested", "10,all-in,2")
    assert foldsheet.table(path, stack=50, facing=4)["bet"].tolist() == [50]


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("2-Jan", "1/2"),
        ("Feb-03", "2/3"),
        ("01. Mrz", "1/3"),
        ("03-avr", "3/4"),
        ("3/4/2026", "3/4"),
        ("01.02.26", "1/2"),
        ("2026-03-02 00:00:00", "2/3"),
        ("02/01", "1/2"),
        ("1月3日", "1/3"),
    ],
)
def test_a_fraction_that_became_a_date(listed, text, typed):
    message = refusal(listed("pot,bet", f"100,{text}"))
    assert f'(cell B2): "{text}" is a date. Excel turns a typed {typed} into a date' in message


@pytest.mark.parametrize(
    ("lines", "pots"),
    [
        (["pot;bet", "1.250;12,5"], [1250]),
        (["pot;bet", "1,250;12,5"], [1.25]),
        (["pot;bet", "1,250;12.5"], [1250]),
        (["pot;bet", "$1,250;90"], [1250]),
        (["pot;bet", "1.250;9", "1.000.000;9"], [1250, 1e6]),
        (["pot;bet", "2,5;9", "3.5;9", "0,125;9"], [2.5, 3.5, 0.125]),
        (["pot;bet", "1'250.5;9", "1 250;9", "1,25,000;9"], [1250.5, 1250, 125_000]),
        (["pot,bet", '"1,250",90', "12.125,9"], [1250, 12.125]),
        (["pot", "12,5"], [12.5]),
    ],
)
def test_separators_are_judged_by_the_whole_list(listed, lines, pots):
    assert contents(listed(*lines))["pot"] == pots


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["pot;bet", "1.250;90"], '"1.250" could mean 1250 or a little over 1'),
        (["pot", "1,250", "2,5", "2.5"], "Write 1250 or 1,2500"),
        (["pot;bet", "1,2,3;9"], '"1,2,3" cannot be read'),
        (["pot;bet", "9;1/3,1/2"], '"1/3,1/2" cannot be read'),
        (["pot,equity", "9,1"], "1% or 100%"),
        (["pot,equity", "9,0.35", "9,35"], 'column B ("equity"): 0.35 beside 35'),
        (["pot,Bet %", "9,0.5", "9,75"], "0.5% or 50% of the pot"),
    ],
)
def test_what_is_ambiguous_is_refused(listed, lines, cause):
    assert cause in refusal(listed(*lines))


def test_a_percent_sign_in_the_header_settles_bare_shares(listed):
    assert contents(listed("Equity %", "0.5", "35"))["equity"] == [0.005, 0.35]


@pytest.mark.parametrize(
    ("lines", "message", "name", "values"),
    [
        (["Equity %", "0.35", "1"], "0.35 is read as 35%", "equity", [0.35, 1]),
        (["Bet %", "0.5", "1.5"], "1.5 is read as 150%", "size", [0.5, 1.5]),
        (["pot,bet", "100,0.5"], "row 2: a bet of 0.5 is read as 0.5 chips", "bet", [0.5]),
        (["pot,bet", "100,46024"], "row 2: .* number of a date", "bet", [46024]),
        (["m,pot", "a,5", "Total,5"], "row 3: left out as a total", "pot", [5]),
        (["m,pot", "a,5", "m,pot", "b,6"], "row 3: left out as a repeat", "pot", [5, 6]),
        (["m,pot", "Week 2,", "a,5"], "row 2: left out as a note", "pot", [5]),
        (["Rake,5%", "pot,bet", "9,5"], "row 1: its figures stand above", "pot", [9]),
    ],
)
def test_nothing_doubtful_passes_silently(listed, lines, message, name, values):
    with pytest.warns(FoldsheetWarning, match=message):
        assert contents(listed(*lines))[name] == values


def test_a_row_may_leave_every_input_to_the_study(listed, studied):
    listed("member,hand,bet", "Player 1,AK,", "Player 2,QQ,1/2")
    assert contents(studied('spots = "spots.csv"', "grid.pot = 10"))["bet"] == [None, 5]


def test_a_long_list_keeps_its_rows_in_step(listed):
    rows = [f"{number},pot,{'late' * (number == 9000)}" for number in range(2, 10_000)]
    frame = foldsheet.table(listed("pot,bet,note", *rows), columns="pot")
    assert frame["pot"].tolist() == list(range(2, 10_000))
    assert frame["pot"][frame["note"] == "late"].tolist() == [9000]
    assert "row 10000, pot" in refusal(listed("pot,bet,note", *rows, "x,1,"))


NOTES = st.text("ab ,;\t\"'=|é", max_size=8).map(lambda text: f"<{text}>")
SPOTS = st.lists(
    st.tuples(st.integers(1, 10**10), st.integers(0, 1000), NOTES), min_size=1, max_size=6
)
MARKS = st.sampled_from([".,", ",.", ", ", ".'", ",\xa0", "."])


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


@settings(reusing_the_file, max_examples=60)
@given(SPOTS, MARKS, st.sampled_from(",;\t"), st.sampled_from(["\n", "\r\n", "\r"]), st.booleans())
def test_any_local_way_of_writing_reads_the_same(listed, spots, marks, delimiter, end, signed):
    local = str.maketrans({".": marks[0], ",": marks[1:]})
    rows = [
        (
            f"{cents / 100:,.2f}".translate(local) + " €" * signed,
            f"{tenths / 10}%".translate(local),
            note,
        )
        for cents, tenths, note in spots
    ]
    text = as_csv([("Pot", "Eq", "Note"), *rows], delimiter=delimiter, lineterminator=end)
    frame = foldsheet.table(listed(text), bet="pot", columns="pot,equity")
    assert frame.to_dict("list") == {
        "pot": [cents / 100 for cents, _, _ in spots],
        "equity": [tenths / 1000 for _, tenths, _ in spots],
        "Note": [note for *_, note in spots],
    }


HEADERS = "pot,bet,Bet %,equity,fold,stack,facing,outs,street,opponent,unit,hand,range,mdf,"
CELLS = ",,1,9,50,0.5,1/2,35%,$5,5bb,pot,all-in,balanced,flop,x,-,2-Jan,bb"


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
@settings(reusing_the_file, max_examples=200)
@given(st.data())
def test_any_table_is_read_whole_or_refused(listed, data):
    headers = data.draw(st.lists(st.sampled_from(HEADERS.split(",")), min_size=1, max_size=5))
    row = st.tuples(*[st.sampled_from(CELLS.split(","))] * len(headers))
    rows = data.draw(st.lists(row, min_size=1, max_size=3))
    try:
        pots = contents(listed(as_csv([headers, *rows])))["pot"]
    except FoldsheetError:
        return
    assert 0 < len(pots) <= len(rows)
