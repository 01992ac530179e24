"""The Range sheet, and counted figures on the other sheets."""

import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support import spreadsheets
from tests.support.spreadsheets import (
    differences,
    edited,
    formula_cells,
    named,
    spoiled,
    stored_values,
)
from tests.support.workbooks import notes_on

THEIRS = "KQ,KJ,77,22,TT-88,A7s,AQ,AJs,QJs"
SPOT = {"pot": 60, "rake": "5%", "hand": "9h8h", "board": "Kh7h2c3s", "their_range": THEIRS}
SIZES = "1/3,2/3,3/2"
STUDY = '[opponents.reg]\ncalls = { "1/3" = "any pair, flush draw", pot = "KQ, set" }\n'
FIGURES = {
    "They fold": "fold",
    "Equity when called": "equity",
    "EV": "ev",
    "Gain over checking": "gain",
}


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranges")
    (folder / "reg.toml").write_text(STUDY, encoding="utf-8")
    inputs = {**SPOT, "bet": SIZES, "fold": "reg", "charts": "range,ev"}
    return foldsheet.build(folder / "reg.toml", **inputs, out=folder, format="xlsx")[0]


def only_second_pair_or_better_calls(book):
    """At every size, in a larger pot, with the last size changed to 2× pot."""
    for row in named(book, "range_calls"):
        label = row[0].parent.cell(row[0].row, 1).value
        for cell in row:
            cell.value = 1 if label in ("Set", "Top pair", "Second pair") else None
    named(book, "range_pot").value = 90
    named(book, "range_sizes")[0][-1].value = 2


AS_EDITED = {**SPOT, "pot": 90, "bet": "1/3,2/3,2x", "range": "second pair+"}


def assert_follows(values, expected):
    rows = {
        text: row
        for (sheet, row, column), text in values.items()
        if (sheet, column) == ("Range", 1)
    }
    for label, name in FIGURES.items():
        shown = [values["Range", rows[label], column] for column in (5, 6, 7)]
        assert shown == pytest.approx(list(expected[name]), abs=1e-9), label


def test_as_generated_it_has_the_figures_that_python_counts(workbook):
    expected = foldsheet.table(workbook.with_name("reg.toml"), **SPOT, bet=SIZES, fold="reg")
    stored = stored_values(workbook)
    assert_follows(stored, expected)
    assert (
        differences(
            stored, spreadsheets.ironcalc_values(spoiled(workbook)), formula_cells(workbook)
        )
        == {}
    )


def test_ironcalc_follows_a_coachs_edits(workbook):
    copy = edited(workbook, only_second_pair_or_better_calls)
    assert_follows(spreadsheets.ironcalc_values(copy), foldsheet.table(**AS_EDITED))


def test_libreoffice_recalculates_it_and_follows_the_edits(workbook, libreoffice, tmp_path):
    copies = [spoiled(workbook), edited(workbook, only_second_pair_or_better_calls)]
    same, changed = spreadsheets.through_libreoffice(copies, tmp_path)
    assert differences(stored_values(workbook), stored_values(same), formula_cells(workbook)) == {}
    assert_follows(stored_values(changed), foldsheet.table(**AS_EDITED))
    assert foldsheet.verify(changed) == []


def test_an_edit_behind_a_counted_figure_withholds_its_row(workbook):
    def change(book):
        book["Results"]["B2"] = 0.4

    values = spreadsheets.ironcalc_values(edited(workbook, change, "counted"))
    withheld = {(sheet, row) for (sheet, row, _), text in values.items() if text == "build again"}
    assert {at for at in withheld if at[0] != "About"} == {("Results", 2)}


def test_new_cards_withhold_every_count_and_are_built_from(workbook):
    def change(book):
        named(book, "cards_hand").value = "AhQd"

    values = spreadsheets.ironcalc_values(copy := edited(workbook, change, "cards"))
    withheld = {sheet for (sheet, _, _), text in values.items() if text == "build again"}
    assert withheld == {"About", "Range", "EV", "Results", "Cards"}
    whole = named(openpyxl.load_workbook(copy), "range_check_equity_given")
    assert values["Range", whole.row, whole.column] == "build again"
    inputs = {**SPOT, "bet": SIZES, "fold": "reg", "hand": "AhQd"}
    expected = foldsheet.table(workbook.with_name("reg.toml"), **inputs)
    assert list(foldsheet.table(copy).ev) == pytest.approx(list(expected.ev))


def test_the_calculators_second_line_agrees_with_the_sheet(tmp_path):
    [path] = foldsheet.build(**SPOT, out=tmp_path, format="xlsx")
    book = openpyxl.load_workbook(path, data_only=True)
    [evs] = [row for row in book["Range"].iter_rows(values_only=True) if row[0] == "EV"]
    assert named(book, "b_in_bet").value / 60 == named(book, "range_sizes")[0][1].value == 0.5
    assert named(book, "b_out_ev").value == pytest.approx(evs[5])


def test_typed_calls_reach_the_table(workbook):
    found = foldsheet.table(edited(workbook, only_second_pair_or_better_calls))
    expected = foldsheet.table(**SPOT, bet=SIZES, range="second pair+")
    assert list(found.ev) == pytest.approx(list(expected.ev))


def test_cards_ranges_and_calls_come_back(workbook):
    assert notes_on(workbook) == []
    for flags in ({}, {"hand": "AhQd"}, {"bet": "1/2"}):
        inputs = {**SPOT, "bet": SIZES, "fold": "reg", **flags}
        expected = foldsheet.table(workbook.with_name("reg.toml"), **inputs)
        assert list(foldsheet.table(workbook, **flags).gain) == pytest.approx(list(expected.gain))


def test_a_calling_range_comes_back_with_its_hand(tmp_path):
    cards = {"hand": "AhKh", "board": "Qh7h2c", "range": "QQ,JJ"}
    [path] = foldsheet.build(**cards, bet="pot", charts="mdf", out=tmp_path, format="xlsx")
    other = foldsheet.table(path, hand="AsKs").equity
    assert list(other) == pytest.approx([foldsheet.equity(**cards | {"hand": "AsKs"})])


def test_the_range_chart_prints_a_coachs_calls(workbook):
    copy = edited(workbook, only_second_pair_or_better_calls)
    found, expected = (
        foldsheet.table(copy, chart="range"),
        foldsheet.table(**AS_EDITED, chart="range"),
    )
    assert list(found.calls) == list(expected.calls)
    assert list(found.bet) == pytest.approx(list(expected.bet))
    [rebuilt] = foldsheet.build(copy, out=copy.parent, name="rebuilt", format="xlsx")
    assert list(foldsheet.table(rebuilt, chart="range").calls) == list(expected.calls)


def test_a_bad_share_is_named_by_its_cell(workbook):
    def type_a_word(book):
        named(book, "range_calls")[0][0].value = "often"

    copy = edited(workbook, type_a_word, "word")
    cell = named(openpyxl.load_workbook(copy), "range_calls")[0][0].coordinate
    with pytest.raises(FoldsheetError, match=f"Range.*{cell}.*often"):
        foldsheet.table(copy)
    assert [(each.sheet, each.cell) for each in foldsheet.verify(copy)] == [("Range", cell)]


def test_the_sheet_and_its_page_follow_the_game(workbook):
    def raise_the_rake(book):
        named(book, "game_rake").value = 0.1

    game = {**SPOT, "rake": "10%"}
    expected = foldsheet.table(workbook.with_name("reg.toml"), **game, bet=SIZES, fold="reg")
    copy = edited(workbook, raise_the_rake, "game")
    assert_follows(spreadsheets.ironcalc_values(copy), expected)
    [page] = foldsheet.build(copy, charts="range", format="html", out=copy.parent)
    assert all(f"{ev:+.2f}" in page.read_text("utf-8") for ev in expected.ev)


def test_an_untouched_sheet_leaves_the_opponent_in_place(workbook):
    for path in workbook, edited(workbook, lambda book: None, "without-results"):
        assert set(foldsheet.table(path, chart="range").opponent) == {"reg"}


def test_a_size_that_a_shorter_stack_cuts_keeps_its_typed_calls(workbook, tmp_path):
    inputs = {**SPOT, "bet": SIZES, "fold": "reg", "charts": "range", "stack": 200}
    [path] = foldsheet.build(workbook.with_name("reg.toml"), **inputs, out=tmp_path, format="xlsx")

    def shorten(book):
        named(book, "game_stack").value = 50

    copy = edited(path, shorten)
    values = spreadsheets.ironcalc_values(copy)
    [row] = [at[1] for at, text in values.items() if (at[0], text) == ("Range", "EV")]
    [page] = foldsheet.build(copy, charts="range", format="html", out=tmp_path / "again")
    assert f"{values['Range', row, 7]:+.2f}" in page.read_text("utf-8")
