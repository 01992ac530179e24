"""After any edit a figure is right or says to build again, and a changed constant is named."""

from functools import lru_cache
from random import Random

import numpy as np
import openpyxl
import pytest
from openpyxl.worksheet.cell_range import CellRange

import foldsheet
from tests.support.spreadsheets import (
    differences,
    formula_cells,
    ironcalc_values,
    stored_values,
    with_numbers,
)
from tests.support.workbooks import notes_on

pytestmark = pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")

CARDS = {"pot": 60, "hand": "9h8h", "board": "Kh7h2c3s", "their_range": "KQ,KJ,77,TT-88,A7s,AQ"}
RIVER = {"board": "Qs8s3d7c2h", "my_range": "QQ+,88,AQ,JTs,T9s", "their_range": "AQ,KQ,JJ-99,33"}
STUDIES = {
    "grid": {"bet": "1/2,pot", "equity": "10%,30%", "fold": "40%", "stack": 90, "rake": "5%"},
    "opponent": {"bet": "1/2,pot", "equity": "25%", "fold": "station"},
    "range": {**CARDS, "bet": "1/2,pot", "stack": 200, "rake": "5%"},
    "range and a rate": {**CARDS, "bet": "1/2,pot", "fold": "40%"},
    "solved": {**RIVER, "pot": 100, "bet": "1/2,pot"},
    "tournament": {
        "stacks": "30,20,12,5",
        "payouts": "50,30,20",
        "pot": 6,
        "bet": "1/2,pot",
        "equity": "30%",
        "fold": "40%",
        "charts": "icm,ev",
    },
    "report": {},
}
OPPONENTS = """
[opponents.station]
fold = { "1/3" = "20%", "pot" = "35%", "2x" = "50%" }
"""
SPOTS = """Member,Hand,Board,My range,Their range,Pot,Bet,Equity,Fold
Player 1,9h8h,Kh7h2c3s,,"KQ,KJ,77,AQ",60,1/2,,40%
Player 1,AhQh,Qs8s3d7c2h,"QQ+,AQ,JTs","AQ,KQ,JJ-99",100,1/2,,
Player 2,,,,,80,3/4,30%,45%
"""
NOT_OF_THE_MODEL = ("About", "Record", "Cards")


def made(kind, source, folder, name, **inputs):
    make = foldsheet.report if kind == "report" else foldsheet.build
    [path] = make(source, **inputs, out=folder, name=name, format="xlsx")
    return path


@pytest.fixture(scope="module", params=STUDIES)
def original(request, tmp_path_factory):
    kind, folder = request.param, tmp_path_factory.mktemp("stale")
    source = folder / ("spots.csv" if kind == "report" else "study.toml")
    source.write_text(SPOTS if kind == "report" else OPPONENTS if kind == "opponent" else "# None.")
    return kind, made(kind, source, folder, "original", **STUDIES[kind])


@lru_cache(maxsize=1)
def opened(path):
    return openpyxl.load_workbook(path, data_only=True)


def numbers_where(path, is_wanted):
    """By sheet, the cells that show a number other than 0."""
    found = {}
    for sheet in opened(path):
        cells = (cell for row in sheet.iter_rows() for cell in row)
        own = [c for c in cells if isinstance(c.value, int | float) and c.value and is_wanted(c)]
        if own and sheet.title not in NOT_OF_THE_MODEL:
            found[sheet.title] = own
    return found


def one_cell(cells_by_sheet, seed):
    """The sheets take turns, so that a long one does not get every edit."""
    sheets = list(cells_by_sheet.values())
    return Random(seed).choice(sheets[seed % len(sheets)])


def with_less_in(path, cells, name):
    less = {(cell.parent.title, cell.coordinate): cell.value * 0.8 for cell in cells}
    return with_numbers(path, less, name)


def shown_results(path):
    """The formulas that are printed. Line B is the coach's alone, and is not built again."""
    areas = {
        sheet.title: CellRange(sheet.print_area.split("!")[1])
        for sheet in opened(path)
        if sheet.title not in NOT_OF_THE_MODEL
    }
    return [
        (sheet, row, column)
        for sheet, row, column in formula_cells(path)
        if sheet in areas and row <= areas[sheet].max_row
        if column <= (2 if sheet == "Calculator" else areas[sheet].max_col)
    ]


@pytest.mark.parametrize("seed", range(7))
def test_after_an_edit_every_figure_is_that_of_a_fresh_build_or_is_withheld(original, seed):
    kind, path = original
    cell = one_cell(numbers_where(path, lambda cell: not cell.protection.locked), seed)
    changed = with_less_in(path, [cell], f"edit-{seed}")
    assert notes_on(changed) == []
    live, before = ironcalc_values(changed), stored_values(path)
    fresh = stored_values(made(kind, changed, path.parent, f"fresh-{seed}"))
    # These stay right for their own inputs, and are built again for those of the edited sheet.
    rebuilt = {"Results": "Range", "Range": "Calculator"}.get(cell.parent.title)
    typed = cell.parent.title, cell.row, cell.column
    places = [at for at in shown_results(path) if at[0] != rebuilt and at != typed]
    figures = {sheet: [] for sheet, _, _ in places}
    for (sheet, _, _), value in fresh.items():
        if sheet in figures and not isinstance(value, str):
            figures[sheet].append(value)
    figures = {sheet: np.array(values) for sheet, values in figures.items()}
    for place in (each for each in places if isinstance(live[each], float)):
        assert np.isclose(figures[place[0]], live[place], 1e-7, 1e-9).any(), (
            cell,
            place,
            live[place],
        )
    assert not [place for place in places if str(live[place]).startswith("#")]
    label = str(cell.parent.cell(cell.row, 1).value)
    if not label.startswith("Stack"):  # a shorter one may still cover every bet
        assert differences(before, live, formula_cells(path).keys() - {typed})


def test_each_changed_constant_is_named(original):
    _, path = original
    formulas = formula_cells(path)

    def is_constant(cell):
        return cell.font.i and (cell.parent.title, cell.row, cell.column) not in formulas

    cells = {one_cell(numbers_where(path, is_constant), seed) for seed in range(5)}
    named = {
        (each.sheet, each.cell) for each in foldsheet.verify(with_less_in(path, cells, "damage"))
    }
    assert named == {(cell.parent.title, cell.coordinate) for cell in cells}
