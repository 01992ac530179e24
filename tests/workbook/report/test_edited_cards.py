"""Cards that are typed in a report's workbook count when it is reported again."""

import pytest

import foldsheet
from foldsheet.errors import FoldsheetWarning
from foldsheet.poker.sizing import best
from foldsheet.sizing import Sizing
from foldsheet.workbook import read_workbook
from tests.support.reports import spots, type_in
from tests.support.spreadsheets import edited

LIST = """Hand,Board,Pot,Bet,Their range,Range
AdKc,Ks9h4d2c7s,24,1/3,"KQ,44",
AcKs,Kd8c7h2sJd,28,1/2,,
QdQc,Td7s3c2h8d,20,1/2,,"JJ,AA"
"""


def listed(folder, text):
    (folder / "spots.csv").write_text(text, encoding="utf-8")
    return folder / "spots.csv"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    return foldsheet.report(listed(folder, LIST), format="xlsx", out=folder)[0]


def read_after(path, row, header, text):
    return read_workbook(edited(path, lambda book: type_in(book["Spots"], row, header, text)))


@pytest.mark.parametrize(
    ("row", "header", "text", "old", "new"),
    [
        (2, "Their range", "KQ,KJ,KT,44,99,AA", '"KQ,44"', '"KQ,KJ,KT,44,99,AA"'),
        (2, "Hand", "AdQc", "AdKc", "AdQc"),
        (2, "Board", "Ks9h4d2cQs", "2c7s", "2cQs"),
        (3, "Their range", "KQ,A8", "28,1/2,,", '28,1/2,"KQ,A8",'),
    ],
)
def test_an_edit_gives_what_the_same_edit_of_the_list_gives(
    path, tmp_path, row, header, text, old, new
):
    def evs(study):
        return spots(Sizing(study), best.best_ev)

    expected = evs(foldsheet.load(listed(tmp_path, LIST.replace(old, new))))
    assert evs(read_after(path, row, header, text)) == pytest.approx(expected)
    assert evs(read_workbook(path)) != pytest.approx(expected)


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
        read_after(path, row, header, text)


def test_a_list_with_no_range_yet_has_a_column_to_fill_in(tmp_path):
    source = listed(tmp_path, "Hand,Board,Pot,Bet,Their range\nAdKc,Ks9h4d2c7s,24,1/3,\n")
    [path] = foldsheet.report(source, format="xlsx", out=tmp_path)
    assert Sizing(read_after(path, 2, "Their range", "KQ,44")).count(best.has_best) == 1
