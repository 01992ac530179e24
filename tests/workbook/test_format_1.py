"""Workbooks that the first release wrote open whole, whatever the model has become since."""

import shutil
from pathlib import Path
from random import Random

import openpyxl
import pytest
from openpyxl.utils import get_column_letter

import foldsheet
from tests.support.charts import CHARTS
from tests.support.spreadsheets import edited, formula_cells, named, stored_values
from tests.support.workbooks import (
    EVERY_WAY,
    OPPONENTS,
    headers,
    notes_on,
    written,
)

FOLDER = Path(__file__).parent
STORED = {path.stem: path for path in [FOLDER / "format-1.xlsx", *FOLDER.glob("format-1/*.xlsx")]}
# The sheets that show implied odds after rake, an equity that a shift took too far, or a bubble
# factor beside a stack.
_WITH_A_BUBBLE = {"Calculator", "MDF", "Fold equity", "Equity needed", "EV", "Raises", "Rake"}
_WITH_A_BUBBLE |= {"Bubble", "Draws", "Multiway", "Results"}
CORRECTED = {
    "format-1": _WITH_A_BUBBLE,
    "opponents": {"Fold equity", "EV", "Results"},
    "protected": {"Calculator"},
    "raked-draws": _WITH_A_BUBBLE,
}


@pytest.mark.parametrize("name", STORED)
def test_it_is_sound_and_corrected_results_are_only_noted(name):
    notes = notes_on(STORED[name])
    if name != "group-report":
        assert {sheet for sheet, _ in notes} == CORRECTED.get(name, set())


@pytest.mark.parametrize("name", ["every-chart", "protected", "spot-list"])
def test_its_results_come_back_as_it_shows_them(name):
    cells = {at[1:]: v for at, v in stored_values(STORED[name]).items() if at[0] == "Results"}
    [column] = [column for (row, column), value in cells.items() if (row, value) == (1, "EV")]
    shown = [value for at, value in cells.items() if at[1] == column][1:]
    assert foldsheet.table(STORED[name])["ev"].tolist() == pytest.approx(shown)


def test_its_charts_opponents_and_settings_come_back(tmp_path):
    study = foldsheet.load(STORED["format-1"])
    ours, theirs = foldsheet.table(study), foldsheet.table(OPPONENTS, **EVERY_WAY)
    assert ours.ev.tolist() == pytest.approx(theirs.ev.tolist())
    again = openpyxl.load_workbook(written(tmp_path / "again.xlsx", study))
    assert set(again.sheetnames) >= {each.sheet for each in CHARTS.values()} - {"Calls", "All-in"}
    assert [cell.value for cell in named(again, "opponent_names")[0][:2]] == ["station", "nit"]
    settings = [named(again, f"about_{name}").value for name in ("title", "paper", "unit")]
    assert settings == ["Format 1", "letter", "$"]


@pytest.mark.parametrize("name", ["raked-draws", "group-report"])
def test_a_tampered_formula_on_any_sheet_is_still_named(name, tmp_path):
    path, by_sheet = Path(shutil.copy(STORED[name], tmp_path)), {}
    for sheet, row, column in formula_cells(path):
        by_sheet.setdefault(sheet, {})[column] = f"{get_column_letter(column)}{row}"
    dice = Random(1)
    chosen = {
        (sheet, cell)
        for sheet, cells in by_sheet.items()
        for cell in dice.sample(list(cells.values()), min(4, len(cells)))
    }

    def change(workbook):
        for sheet, cell in chosen:
            workbook[sheet][cell] = workbook[sheet][cell].value + "+0"

    assert {(each.sheet, each.cell) for each in foldsheet.verify(edited(path, change))} == chosen


def test_a_whole_column_that_forgets_the_rake_is_named(tmp_path):
    """The release did write this formula, but never in a workbook with rake."""

    def change(workbook):
        sheet = workbook["Results"]
        for row in range(2, sheet.max_row + 1):
            sheet.cell(row, headers(sheet)["Steal"]).value = f"=A{row}"
        named(workbook, "out_mdf").value = "=out_loss/(out_steal+out_loss)"

    findings = foldsheet.verify(edited(Path(shutil.copy(STORED["protected"], tmp_path)), change))
    assert [each.sheet for each in findings] == ["Calculator", *["Results"] * 4]


def test_a_later_change_of_labels_and_formulas_spares_todays_workbooks(originals, monkeypatch):
    from foldsheet.poker import entries, ev  # to stand in for a later release

    monkeypatch.setitem(vars(ev.ev), "label", "Worth")
    monkeypatch.setitem(vars(ev.ev), "definition", ev.ev.definition + 1)
    monkeypatch.setitem(vars(entries.pot), "label", "In the middle")
    assert {sheet for sheet, _ in notes_on(originals["small"])} == {"Calculator", "EV", "Results"}
    assert foldsheet.table(originals["small"])["pot"].tolist() == [100] * 6
