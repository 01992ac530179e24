"""Two spreadsheet engines that are not ours work out every formula."""

import shutil
from fractions import Fraction
from random import Random

import openpyxl
import pytest

from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.model import PLAIN_INPUTS, RESULTS
from tests.support.reference import INPUT_NAMES, Spot, random_spot
from tests.support.spreadsheets import (
    differences,
    edited,
    formula_cells,
    ironcalc_values,
    named,
    spoiled,
    stored_values,
    through_libreoffice,
)
from tests.support.workbooks import audit, headers

WRITTEN = ["main", "ladders", "ways", "columns", "labels"]
TIES = [
    Spot(bet=Fraction(75), equity=Fraction(3, 10)),
    Spot(bet=Fraction(100, 3), fold=Fraction(1, 4)),
    Spot(equity=Fraction(2, 3), fold=Fraction(1)),
]
SPOTS = TIES + [random_spot(Random(seed)) for seed in range(60)]
LABELS = {name: slot.entries[0].label for name, slot in SLOTS.items() if name in INPUT_NAMES}
# What a coach might type in each entry.
TYPED = {
    "pot": [7, 60, 250.5],
    "stack": [40, 400, None],
    "rake": [0, 0.1],
    "rake_cap": [None, 0, 2],
    "bubble": [1, 2.5],
    "bet_share": [0.1, 1 / 3, 0.75, 3],
    "bet_times": [2.2, 5],
    "bet_chips": [12, 30],
    "facing_share": [0.2, 2],
    "equity_given": [0, 0.3, 1],
    "fold_given": [0, 0.25, 1],
    "fold_offset": [-1, 0.05],
    "opponent": ["nit", "Station"],
    "outs": [0, 1, 21],
    "street": ["turn", "Flop"],
    "spr": [0.5, 40],
    "streets": [1, 3],
    "defenders": [1, 8],
}


def type_spots(workbook):
    sheet = workbook["Results"]
    columns = headers(sheet)
    for row, spot in enumerate(SPOTS[: sheet.max_row - 1], 2):
        given = spot.floats() | {"bet": float(spot.results()["size"])}
        for name, label in LABELS.items():
            sheet.cell(row, columns[label]).value = given.get(name)


def type_at_random(workbook, random):
    """Over every kind of input cell on every sheet, and into the spare rows."""
    by_label = {entry.label: name for name, entry in ENTRIES.items()}
    for name in workbook.defined_names:
        entry = next((e for e in TYPED if name.endswith(f"_{e}") and "generated" not in name), None)
        if entry and not name.startswith(("in_", "b_", "out_", "gap_")):
            cells = named(workbook, name)
            for cell in cells[0] if isinstance(cells, tuple) else [cells]:
                if cell.value is not None:
                    cell.value = random.choice(TYPED[entry])
    for name in [name for name in workbook.defined_names if name.endswith("_header")]:
        header = named(workbook, name)
        sheet, columns = header.parent, headers(header.parent, header.row)
        inputs = {by_label[h]: c for h, c in columns.items() if h in by_label and c < header.column}
        for row in range(header.row + 1, sheet.max_row + 1):
            for entry, column in inputs.items():
                is_spare = row == sheet.max_row and len(inputs) == 1
                if entry in TYPED and (is_spare or sheet.cell(row, column).value is not None):
                    sheet.cell(row, column).value = random.choice(TYPED[entry])
    if "Opponents" in workbook:
        named(workbook, "opponent_folds")[1][0].value = 0.9
        named(workbook, "opponent_shifts")[0][1].value = -0.5


def type_in_calculator(workbook, first, second):
    for prefix, spot in (("in_", first), ("b_in_", second)):
        for each in PLAIN_INPUTS:
            named(workbook, prefix + each.name).value = spot.floats().get(each.name)


@pytest.fixture(scope="module")
def files(originals, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recalculated")
    copies = {name: shutil.copy(originals[name], folder / f"{name}.xlsx") for name in originals}
    found = {name: spoiled(copies[name]) for name in WRITTEN}
    found["spots"] = edited(copies["columns"], type_spots)
    for name in ("ladders", "ways"):
        found[f"random {name}"] = edited(copies[name], lambda book: type_at_random(book, Random(3)))
    for index in range(3):
        pair = SPOTS[index], SPOTS[-1 - index]
        found[index] = edited(
            copies["small"], lambda b, p=pair: type_in_calculator(b, *p), str(index)
        )
    return found


@pytest.fixture(scope="module")
def saved(libreoffice, files):
    paths = list(files.values())
    return dict(zip(files, through_libreoffice(paths, paths[0].parent), strict=True))


@pytest.fixture(params=["ironcalc", "LibreOffice"])
def values_of(request, files):
    if request.param == "ironcalc":
        return lambda key: ironcalc_values(files[key])
    saved = request.getfixturevalue("saved")
    return lambda key: stored_values(saved[key])


def by_name(path, values):
    workbook = openpyxl.load_workbook(path)

    def value(name):
        cell = named(workbook, name)
        return values.get((cell.parent.title, cell.row, cell.column))

    return value


def assert_matches(spot, value_of):
    for name, exact in spot.results().items():
        expected = exact if isinstance(exact, str) else pytest.approx(float(exact), 1e-9, 1e-9)
        assert value_of(name) == expected, (name, spot)


@pytest.mark.parametrize("name", WRITTEN)
def test_every_stored_result_is_what_the_formula_gives(name, originals, files, values_of):
    places = formula_cells(originals[name])
    expected = stored_values(originals[name])
    assert len(differences(expected, stored_values(files[name]), places)) == len(places) > 500
    assert differences(expected, values_of(name), places) == {}


def test_edited_results_follow_the_exact_reference(files, values_of):
    values, sheet = values_of("spots"), openpyxl.load_workbook(files["spots"])["Results"]
    columns, labels = headers(sheet), {each.name: f"{each.label} (live)" for each in RESULTS}
    for row, spot in enumerate(SPOTS[: sheet.max_row - 1], 2):
        assert_matches(spot, lambda name, row=row: values["Results", row, columns[labels[name]]])
        assert values["Results", row, columns["Audit"]] == "inputs edited"


@pytest.mark.parametrize("index", range(3))
def test_both_lines_of_the_calculator_follow_the_exact_reference(index, files, values_of):
    value = by_name(files[index], values_of(index))
    assert_matches(SPOTS[index], lambda name: value(f"out_{name}"))
    assert_matches(SPOTS[-1 - index], lambda name: value(f"b_out_{name}"))
    assert value("gap_ev") == pytest.approx(value("b_out_ev") - value("out_ev"))
    assert value("all_checks").startswith("ok, with inputs edited")


@pytest.mark.parametrize("name", ["random ladders", "random ways"])
def test_every_sheet_follows_random_edits(name, files, saved):
    """The audit holds LibreOffice's results against the model, and ironcalc must match those."""
    problems = [each for each in audit(saved[name]) if not each.problem.startswith("It holds")]
    assert problems == []
    places, theirs = formula_cells(files[name]), stored_values(saved[name])
    assert differences(theirs, ironcalc_values(files[name]), places) == {}
    checks = [theirs.get(place) for place in places]
    assert "MISMATCH" not in checks
    assert checks.count("inputs edited") > 80


BAD_ENTRIES = [
    ("in_equity", 1.2, "Equity must be from 0% to 100%."),
    ("in_pot", "lots", "Pot must be from 0 to 1,000,000,000,000."),
    ("in_pot", 0, "The pot must be above 0 when there is no bet to raise."),
    ("in_bubble", None, "Bubble factor must be from 1 to 20."),
    ("in_facing", 500, "A raise must be to more than their bet."),
]


@pytest.mark.parametrize(("name", "typed", "sentence"), BAD_ENTRIES)
def test_a_bad_entry_shows_a_sentence_and_no_error(name, typed, sentence, copy_of):
    path = edited(copy_of("small"), lambda workbook: setattr(named(workbook, name), "value", typed))
    values = ironcalc_values(path)
    value = by_name(path, values)
    assert (value("out_verdict_words"), value("out_ev")) == (sentence, "")
    assert value("all_checks").startswith("invalid input")
    assert not [place for place in formula_cells(path) if str(values[place]).startswith("#")]


@pytest.mark.parametrize(
    ("header", "typed", "check"),
    [
        ("Pot", 80, "inputs edited"),
        ("Equity", 3, "invalid input"),
        ("Bet, share of pot", "half", "invalid input"),
        ("EV (live)", 1, "MISMATCH"),
        ("MDF", 0.1, "MISMATCH"),
        ("Verdict (live)", "fine", "MISMATCH"),
    ],
)
def test_the_check_tells_an_edit_from_a_mismatch(header, typed, check, copy_of):
    def change(workbook):
        sheet = workbook["Results"]
        sheet.cell(3, headers(sheet)[header]).value = typed

    path = edited(copy_of("small"), change)
    values = ironcalc_values(path)
    column = headers(openpyxl.load_workbook(path)["Results"])["Audit"]
    assert [values["Results", row, column] for row in (2, 3, 4)] == ["ok", check, "ok"]
    assert check in by_name(path, values)("all_checks")


@pytest.mark.parametrize("table", ["mdf", "fold_equity"])
def test_a_charts_check_sees_an_overwritten_cell(table, copy_of):
    header = named(openpyxl.load_workbook(copy_of("small")), f"{table}_header")
    sheet, row, column = header.parent.title, header.row + 1, header.column

    def change(workbook):
        workbook[sheet].cell(row, column - 1).value = 0.4321

    values = ironcalc_values(edited(copy_of("small"), change))
    assert [values[sheet, row + down, column] for down in range(4)] == ["MISMATCH", "ok", "ok", ""]
