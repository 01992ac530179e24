"""What we read is what the recalculated sheet shows, or we name the cell."""

import re
import warnings
from random import Random

import openpyxl
import pytest
from openpyxl.formula.translate import Translator

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.command import attempt
from tests.support.inserting import delete_column, delete_row, insert_column, insert_row
from tests.support.spreadsheets import edited, ironcalc_values, named, rewritten
from tests.support.web_pages import pages_of
from tests.support.workbooks import OPPONENTS, copy_rows, headers, written

ROWS = range(2, 8)  # of Results


def change_an_input(workbook, dice):
    name = dice.choice(["in_pot", "mdf_pot", "game_pot", "in_stack"])
    named(workbook, name).value = dice.randint(2, 9) * 30


def change_a_row(workbook, dice):
    workbook["Results"].cell(dice.choice(ROWS), 1).value = dice.randint(20, 300)


def sort_results(workbook, dice):
    copy_rows(workbook["Results"], dict(zip(ROWS, dice.sample(ROWS, len(ROWS)), strict=True)))


def copy_a_row(workbook, dice):
    copy_rows(workbook["Results"], {dice.choice(ROWS): 8})


def add_an_average(workbook, dice):
    sheet = workbook["Results"]
    sheet["A10"], sheet["B10"], sheet["E10"] = "Average", "=AVERAGE(B2:B7)", "=AVERAGE(E2:E7)"


def add_a_note(workbook, dice):
    named(workbook, "mdf_header").parent.cell(dice.randint(40, 50), 1).value = "Ask about 3-bets"


def type_over_a_formula(workbook, dice):
    header = named(workbook, "mdf_header")
    cells = workbook["Results"].cell(dice.choice(ROWS), 5), header.parent.cell(header.row + 1, 2)
    (cell := dice.choice([*cells, named(workbook, "out_matched")])).value = 45
    return cell


def insert_a_row(workbook, dice):
    sheet = workbook[dice.choice(["Results", "MDF", "Calculator", "Game"])]
    insert_row(sheet, dice.randint(2, sheet.max_row))


def insert_a_column(workbook, dice):
    sheet = workbook[dice.choice(["Results", "MDF", "Calculator", "Game"])]
    insert_column(sheet, dice.randint(1, sheet.max_column))


def insert_a_copied_row(workbook, dice):
    sheet = workbook["Results"]
    insert_row(sheet, row := dice.randint(3, 5))
    copy_rows(sheet, {row - 1: row})


def delete_a_row(workbook, dice):
    header = named(workbook, dice.choice(["results_header", "mdf_header"]))
    delete_row(header.parent, header.row + dice.randint(1, 2))


SOUND = [
    *(change_an_input, change_a_row, sort_results, copy_a_row),
    *(add_an_average, add_a_note),
]


INSERTIONS = [insert_a_row, insert_a_column]


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_are_read_as_the_sheet_shows_them_or_are_named(seed, copy_of):
    dice, damaged = Random(seed), []

    def change(workbook):
        for edit in dice.choices(SOUND, k=8):
            edit(workbook, dice)
        # Rows and columns move last, as the edits above go by their first addresses.
        cells = [type_over_a_formula(workbook, dice)] if seed % 3 == 0 else []
        moves = [] if cells else [insert_a_copied_row, delete_a_row]
        for edit in [*moves, *INSERTIONS * 3]:
            edit(workbook, dice)
        damaged.extend(f"{cell.parent.title}!{cell.coordinate}:" for cell in cells)

    path = edited(copy_of("small"), change)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        study = foldsheet.load(path)
    assert [str(finding).split()[0] for finding in foldsheet.verify(path)] == damaged
    assert len(caught) == len(damaged)
    if damaged:
        assert damaged[0] in str(caught[0].message)
        return
    workbook, values = openpyxl.load_workbook(path), ironcalc_values(path)

    def numbers(sheet, column, top):
        cells = [v for at, v in values.items() if at[::2] == (sheet, column) and at[1] > top]
        return pytest.approx([each for each in cells if isinstance(each, float)])

    results = headers(workbook["Results"])["EV (live)"]
    assert list(foldsheet.table(study).ev) == numbers("Results", results, 1)
    mdfs = foldsheet.table(study, chart="mdf").mdf.tolist()
    top = named(workbook, "mdf_header").row
    assert mdfs == numbers("MDF", headers(workbook["MDF"], top)["MDF"], top)
    cell = named(workbook, "out_ev")
    shown = values["Calculator", cell.row, cell.column]
    [page] = pages_of(foldsheet.build, study, charts="ev")
    worked = page.find(".equation")[-1].find("text")[-1].text
    assert float(worked.replace("−", "-")) == pytest.approx(shown, abs=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_a_deleted_column_is_named_by_its_sheet(seed, copy_of):
    title = ("Results", "MDF")[seed % 2]

    def change(workbook):
        delete_column(workbook[title], Random(seed).randint(1, workbook[title].max_column))

    path = edited(copy_of("small"), change)
    assert {finding.sheet for finding in foldsheet.verify(path)} - {"About"} == {title}
    with warnings.catch_warnings():
        warnings.simplefilter("error", FoldsheetWarning)
        with pytest.raises((FoldsheetError, FoldsheetWarning), match=f"{title}![A-Z]"):
            foldsheet.load(path)


def test_a_figure_just_beyond_a_table_is_named(tmp_path):
    path = written(tmp_path / "a.xlsx", OPPONENTS, bet="pot", equity="10%,30%", fold="nit")
    for name, step in ("opponent_sizes", (1, 0)), ("fold_equity_axis_equity_given", (0, 1)):
        workbook = openpyxl.load_workbook(path)
        cell = named(workbook, name)[-1][-1].offset(*step)
        cell.value = 0.9
        workbook.save(saved := tmp_path / "b.xlsx")
        assert (cell.parent.title, cell.coordinate) in {
            (f.sheet, f.cell) for f in foldsheet.verify(saved)
        }
        with pytest.raises(FoldsheetError, match=f"{cell.parent.title}!{cell.coordinate}"):
            foldsheet.load(saved)


def test_a_row_without_formulas_is_read_and_named(copy_of):
    def change(workbook):
        sheet = workbook["Results"]
        for cell in sheet[3][4:]:
            cell.value = None
        sheet.append([60, 1, 0, 0.5])

    told = attempt("verify", path := edited(copy_of("small"), change))
    assert re.findall(r"Results!(\w+):", told.out) == ["A3"]
    assert re.findall(r"Note: Results!(\w+):", told.err) == ["A8"]
    assert len(foldsheet.table(path)) == 7


def test_a_column_inserted_in_a_charts_grid_is_followed(copy_of):
    def change(workbook):
        sheet = workbook["Fold equity"]
        insert_column(sheet, 3)
        for row in range(named(workbook, "fold_equity_header").row, 12):
            origin = sheet.cell(row, 2)
            is_formula = origin.data_type == "f"
            copied = (
                Translator(origin.value, origin.coordinate).translate_formula(f"C{row}")
                if is_formula
                else 0.2
            )
            sheet.cell(row, 3).value = copied

    path = edited(copy_of("small"), change)
    assert foldsheet.verify(path) == []
    assert foldsheet.table(path, chart="fold-equity").equity.unique().tolist() == [0.1, 0.2, 0.3]


def test_a_bug_of_ours_is_not_called_damage(originals, monkeypatch):
    monkeypatch.setattr("foldsheet.workbook.read.study.read_curves", lambda book: [][0])
    with pytest.raises(IndexError):
        foldsheet.load(originals["small"])


@pytest.mark.parametrize("command", [foldsheet.load, foldsheet.verify])
def test_a_workbook_that_lost_its_names_gets_one_message(command, originals, tmp_path):
    def change(name, xml):
        without = re.sub(rb"<definedNames>.*</definedNames>", b"", xml)
        return None if name == "docProps/custom.xml" else without

    with pytest.raises(FoldsheetError, match="was written by foldsheet, but has lost the names"):
        command(rewritten(originals["small"], tmp_path / "copied.xlsx", change))


def test_own_sheets_and_columns_that_a_reprint_leaves_out_are_named_once(copy_of, tmp_path):
    def change(workbook):
        workbook.create_sheet("Homework")["A1"] = "Three spots"
        header = named(workbook, "mdf_header")
        header.parent.cell(header.row, header.parent.max_column + 1).value = "My view"

    with pytest.warns(UserWarning, match="“Homework”.*“My view”") as caught:
        foldsheet.build(edited(copy_of("small"), change), format="html", out=tmp_path / "again")
    assert len(caught) == 1
