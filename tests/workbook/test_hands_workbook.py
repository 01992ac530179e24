"""The workbook on hands: its formulas recalculate to the counts, and it can be audited."""

import openpyxl
import pandas as pd
import pytest

import foldsheet
from scripts.made_up_hands import Table, history
from tests.support import spreadsheets
from tests.support.spreadsheets import edited, ironcalc_values, named, stored_values


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hands")
    members = {
        "folder": history(400, Table(extra_folds={"river": 0.5})),
        "=1+1": history(12, seed=1, first_number=1000),
    }
    for name, hands in members.items():
        (folder / f"{name}.txt").write_text("".join(hands), encoding="utf-8")
    files = [folder / f"{name}.txt" for name in members]
    paths = foldsheet.hands(files, by="member", name="a", format="xlsx,csv", out=folder / "out")
    return {path.name: path for path in paths}


@pytest.fixture(scope="module")
def book(written):
    return written["a-hands.xlsx"]


def rows_of(values, sheet):
    headers = {at[2]: text for at, text in values.items() if at[:2] == (sheet, 1)}
    numbers = sorted({at[1] for at in values if at[0] == sheet})[1:]
    return [{name: values.get((sheet, row, at)) for at, name in headers.items()} for row in numbers]


def test_every_formula_recalculates_to_its_stored_result(book):
    formulas = spreadsheets.formula_cells(book)
    assert len(formulas) > 500
    found = ironcalc_values(spreadsheets.spoiled(book))
    assert spreadsheets.differences(stored_values(book), found, formulas) == {}


def test_a_row_has_the_reports_figures_and_a_name_stays_text(book, written):
    rows = rows_of(stored_values(book), "Your defence")
    [river] = [row for row in rows if [*row.values()][:3] == ["First bet", "River", "All"]]
    faced = pd.read_csv(written["a-bets.csv"]).query(
        "side == 'defender' and street == 'river' and opponents == 1 and facing == 0"
    )
    assert (river["Bets"], river["Continued"]) == (len(faced), (faced.response != "fold").sum())
    assert river["MDF"] == pytest.approx((faced.pot / (faced.pot + faced.bet)).mean())
    assert "=1+1" in {row["Part"] for row in rows}


def test_results_follow_an_edit_and_a_bad_count_is_flagged(book):
    def change(workbook):
        named(workbook, "interval_width").value = 2.576
        for address, value in {"E2": 100, "F2": 60, "G2": 10, "H2": 0.5, "F3": 10**6}.items():
            workbook["The pool"][address] = value

    first, second, *_ = rows_of(ironcalc_values(edited(book, change)), "The pool")
    assert first["A bluff made, of the pot"] == pytest.approx(0.6 - 0.4 * 0.5)
    assert (first["From"], first["To"]) == pytest.approx((0.4714, 0.7161), abs=1e-4)
    assert second["Audit"] == second["Measured"] == "invalid input"


def test_verify_passes_it_and_finds_a_formula_that_was_typed_over(book):
    assert foldsheet.verify(book) == []
    workbook = openpyxl.load_workbook(book)
    workbook["The pool"]["K4"] = 0.5
    workbook.save(damaged := book.with_stem("damaged"))
    assert [(each.sheet, each.cell) for each in foldsheet.verify(damaged)] == [("The pool", "K4")]


def test_it_is_no_source_and_says_what_is(book):
    with pytest.raises(foldsheet.FoldsheetError, match="Give the study"):
        foldsheet.table(book)
