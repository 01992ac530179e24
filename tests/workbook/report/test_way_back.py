"""A report's workbook, edited or from an earlier release, can be reported again."""

from pathlib import Path

import pytest

import foldsheet
from foldsheet import FoldsheetWarning
from tests.support.reports import (
    CARDS,
    column,
    grades,
    lines_of,
    random_rows,
    records,
    sheet_of,
    type_in,
    written,
)
from tests.support.spreadsheets import differences, edited, stored_values

LIST = """Hand,Board,Pot,Bet,Their range,Range
AdKc,Ks9h4d2c7s,24,1/3,"KQ,44",
AcKs,Kd8c7h2sJd,28,1/2,,
QdQc,Td7s3c2h8d,20,1/2,,"JJ,AA"
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return written(tmp_path_factory.mktemp("cards"), LIST, bet="pot")


def typed(path, row, header, text, sheet="Spots"):
    return edited(path, lambda book: type_in(book[sheet], row, header, text))


def assert_alike(first, second):
    ours, theirs = (
        {
            (title, index, header): value
            for title in ("Summary", "Totals", "Sizes")
            for index, row in enumerate(records(values, title))
            for header, value in row.items()
        }
        for values in map(stored_values, (first, second))
    )
    assert len(theirs) > len(ours) * 0.8
    assert differences(ours, theirs, ours.keys() & theirs.keys()) == {}
    assert {place[:2] for place in ours} == {place[:2] for place in theirs}


@pytest.mark.parametrize(
    ("lines", "settings"),
    [
        ([CARDS], {}),
        (lines_of(random_rows(12, 5)), {}),
        (["Pot,Their bet,Bet", "20,,pot", "20,10,call"], {"bet": "pot"}),
        (["Pot,Bet,Stack", "20,pot,900"], {"bet": "1/2,all-in"}),
    ],
)
def test_a_report_of_a_report_is_the_same(tmp_path, lines, settings):
    first = written(tmp_path, *lines, **settings)
    assert_alike(first, written(tmp_path, source=first, name="again"))


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_a_released_report_is_sound_and_is_reported_again_whole(tmp_path, release):
    old = Path(__file__).parents[1] / release / "group-report.xlsx"
    assert foldsheet.verify(old) == []
    new = written(tmp_path, source=old)
    assert foldsheet.verify(new) == []
    before, after = stored_values(old), stored_values(new)
    for header in "Member", "Pot", "Stack", "Opponent", "Note", "Bet played":
        assert column(records(after, "Spots"), header) == column(records(before, "Spots"), header)
    tried = [row for row in records(before, "Sizes") if row["Standing"] in ("tried", "played")]
    sizes = {(row["Spot"], round(row["Bet"], 6)) for row in records(after, "Sizes")}
    assert {(row["Spot"], round(row["Bet"], 6)) for row in tried} - sizes == set()


@pytest.mark.parametrize(
    ("row", "header", "text", "old", "new"),
    [
        (2, "Pot", 77, ",24,", ",77,"),
        (2, "Their range", "KQ,KJ,KT,44,99,AA", '"KQ,44"', '"KQ,KJ,KT,44,99,AA"'),
        (2, "Hand", "AdQc", "AdKc", "AdQc"),
        (2, "Board", "Ks9h4d2cQs", "2c7s", "2cQs"),
        (3, "Their range", "KQ,A8", "28,1/2,,", '28,1/2,"KQ,A8",'),
    ],
)
def test_an_edit_gives_what_the_same_edit_of_the_list_gives(
    path, tmp_path, row, header, text, old, new
):
    expected = written(tmp_path, LIST.replace(old, new), bet="pot")
    assert_alike(expected, written(tmp_path, source=typed(path, row, header, text), name="again"))


def test_a_size_typed_for_one_spot_is_tried_for_that_spot(path, tmp_path):
    source = typed(path, 3, "Bet, share of pot", 0.75, "Sizes")
    assert column(sheet_of("Sizes", tmp_path, source=source), "Bet") == [8, 18, 14, 28, 10, 20]


@pytest.mark.parametrize(
    ("row", "header", "text", "said"),
    [
        (2, "Their range", "bb-defend", r"Spots![A-Z]+2: These cannot be read"),
        (3, "Their range", "KX", r"Spots![A-Z]+3: These cannot be read"),
        (4, "Range", "JJ", r"Spots![A-Z]+4: These cards do not give"),
    ],
)
def test_an_edit_that_is_not_used_is_named(path, row, header, text, said):
    with pytest.warns(FoldsheetWarning, match=said):
        foldsheet.load(typed(path, row, header, text))


@pytest.mark.parametrize(("header", "text"), [("Hand", "KcKd"), ("Their range", "btn-open")])
def test_a_spot_with_a_studys_name_for_a_range_can_be_edited(tmp_path, header, text):
    row = "AsAc,Kh7h2c3s9d,20,100,call,their-jam"
    path = written(tmp_path, "Hand,Board,Pot,Their bet,Bet,Their range", row, row)
    rows = grades(tmp_path, source=typed(path, 2, header, text))
    assert column(rows, "best") == ["call", "fold"]


def test_a_list_with_no_range_yet_has_a_column_to_fill_in(tmp_path):
    path = written(
        tmp_path, "Hand,Board,Pot,Their bet,Bet,Their range", "AdKc,Ks9h4d2c7s,24,8,fold,"
    )
    [row] = grades(tmp_path, source=typed(path, 2, "Their range", "KQ,44"))
    assert (row["basis"], row["best"]) == ("exact", "call")
