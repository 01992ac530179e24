"""Two spreadsheet engines that are not ours work out every formula."""

import shutil
from fractions import Fraction
from random import Random

import openpyxl
import pytest

import foldsheet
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
from tests.support.workbooks import INPUTS, RESULTS, headers, written

WRITTEN = ["main", "ladders", "ways", "columns", "labels"]
TIES = [
    Spot(bet=Fraction(75), equity=Fraction(3, 10)),
    Spot(bet=Fraction(100, 3), fold=Fraction(1, 4)),
    Spot(equity=Fraction(2, 3), fold=Fraction(1)),
]
SPOTS = TIES + [random_spot(Random(seed)) for seed in range(60)]
LABELS = {name: label for name, label in INPUTS.items() if name in INPUT_NAMES}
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
ENTRY_UNDER = {
    "Pot": "pot",
    "Stack": "stack",
    "Rake": "rake",
    "Rake cap": "rake_cap",
    "Bubble factor": "bubble",
    "Bet, share of pot": "bet_share",
    "Raise, times their bet": "bet_times",
    "Bet in chips": "bet_chips",
    "Their bet, share of pot": "facing_share",
    "Equity": "equity_given",
    "Fold": "fold_given",
    "Fold, above balanced": "fold_offset",
    "Opponent": "opponent",
    "Outs": "outs",
    "Street": "street",
    "Stack-to-pot ratio": "spr",
    "Streets": "streets",
    "Defenders": "defenders",
}


def type_spots(workbook):
    sheet = workbook["Results"]
    columns = headers(sheet)
    for row, spot in enumerate(SPOTS[: sheet.max_row - 1], 2):
        given = spot.floats() | {"bet": float(spot.results()["size"])}
        for name, label in LABELS.items():
            sheet.cell(row, columns[label]).value = given.get(name)


def type_at_random(workbook, random):
    """Over every kind of input cell on every sheet."""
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
        inputs = {
            ENTRY_UNDER[h]: c for h, c in columns.items() if h in ENTRY_UNDER and c < header.column
        }
        for row in range(header.row + 1, sheet.max_row + 1):
            for entry, column in inputs.items():
                if sheet.cell(row, column).value is not None:
                    sheet.cell(row, column).value = random.choice(TYPED[entry])
    if "Opponents" in workbook:
        named(workbook, "opponent_folds")[1][0].value = 0.9
        named(workbook, "opponent_shifts")[0][1].value = -0.5


def type_in_calculator(workbook, first, second):
    for prefix, spot in (("in_", first), ("b_in_", second)):
        named(workbook, prefix + "bet_share").value = None
        for name in INPUTS:
            named(workbook, prefix + name).value = spot.floats().get(name)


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
            copies["columns"], lambda b, p=pair: type_in_calculator(b, *p), str(index)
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


def assert_matches(spot, value_of, names=None):
    for name in names or spot.results():
        exact = spot.results()[name]
        expected = exact if isinstance(exact, str) else pytest.approx(float(exact), 1e-9, 1e-9)
        assert value_of(name) == expected, (name, spot)


@pytest.mark.parametrize("name", WRITTEN)
def test_every_stored_result_is_what_the_formula_gives(name, originals, files, values_of):
    places = formula_cells(originals[name])
    expected = stored_values(originals[name])
    assert len(differences(expected, stored_values(files[name]), places)) == len(places) > 200
    assert differences(expected, values_of(name), places) == {}


def test_edited_results_follow_the_exact_reference(files, values_of):
    values, sheet = values_of("spots"), openpyxl.load_workbook(files["spots"])["Results"]
    columns, labels = headers(sheet), {name: f"{label} (live)" for name, label in RESULTS.items()}
    for row, spot in enumerate(SPOTS[: sheet.max_row - 1], 2):
        assert_matches(spot, lambda name, row=row: values["Results", row, columns[labels[name]]])
        assert values["Results", row, columns["Audit"]] == "inputs edited"


@pytest.mark.parametrize("index", range(3))
def test_both_lines_of_the_calculator_follow_the_exact_reference(index, files, values_of):
    value = by_name(files[index], values_of(index))
    names = ["verdict", "ev", "check_ev", "breakeven_fold", "mdf", "call_equity"]
    assert_matches(SPOTS[index], lambda name: value(f"out_{name}"), names)
    assert_matches(SPOTS[-1 - index], lambda name: value(f"b_out_{name}"), names)


@pytest.mark.parametrize("name", ["random ladders", "random ways"])
def test_every_sheet_follows_random_edits(name, files, saved):
    """The audit holds LibreOffice's results against the model, and ironcalc must match those."""
    problems = [
        each for each in foldsheet.verify(saved[name]) if not each.problem.startswith("It holds")
    ]
    assert problems == []
    places, theirs = formula_cells(files[name]), stored_values(saved[name])
    assert differences(theirs, ironcalc_values(files[name]), places) == {}
    checks = [theirs.get(place) for place in places]
    assert checks.count("inputs edited") > 8


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("in_equity", 1.2),
        ("in_pot", "lots"),
        ("in_fold", None),
        ("in_outs", 9),
        ("in_stack", -5),
    ],
)
def test_a_bad_entry_is_flagged_in_place_of_the_verdict(name, typed, copy_of):
    path = edited(copy_of("small"), lambda workbook: setattr(named(workbook, name), "value", typed))
    value = by_name(path, ironcalc_values(path))
    assert (value("out_verdict"), value("b_out_verdict")) == ("invalid input", "profitable")


@pytest.mark.parametrize(
    ("header", "typed", "check"),
    [
        ("Pot", 80, "inputs edited"),
        ("Equity", 3, "invalid input"),
        ("Bet, share of pot", "half", "invalid input"),
        ("EV (live)", "=1/0", "damaged"),
    ],
)
def test_a_row_has_one_flag_which_about_repeats(header, typed, check, copy_of):
    def change(workbook):
        sheet = workbook["Results"]
        sheet.cell(3, headers(sheet)[header]).value = typed

    path = edited(copy_of("small"), change)
    values = ironcalc_values(path)
    column = headers(openpyxl.load_workbook(path)["Results"])["Audit"]
    own = "#DIV/0!" if check == "damaged" else check
    assert [values["Results", row, column] for row in (2, 3, 4)] == ["ok", own, "ok"]
    assert by_name(path, values)("all_checks") == check


@pytest.mark.parametrize("name", ["game_pot", "mdf_pot", "fold_equity_axis_equity_given"])
def test_a_bad_entry_on_any_sheet_reaches_about(name, copy_of):
    def change(workbook):
        cells = named(workbook, name)
        (cells[0][0] if isinstance(cells, tuple) else cells).value = -1

    path = edited(copy_of("small"), change)
    assert by_name(path, ironcalc_values(path))("all_checks") == "invalid input"


def test_a_long_tables_shared_formulas_are_those_of_a_short_one(tmp_path, monkeypatch, libreoffice):
    short = written(tmp_path / "short.xlsx")
    monkeypatch.setattr("foldsheet.workbook.write.row_xml._MOST_ROWS_IN_FULL", 10)
    monkeypatch.setattr("foldsheet.workbook.write.sheets.results._CHUNK_ROWS", 40)
    long = written(tmp_path / "long.xlsx")
    assert long.stat().st_size < short.stat().st_size
    assert (places := formula_cells(long)) == formula_cells(short)
    assert foldsheet.verify(long) == []
    [saved] = through_libreoffice([spoiled(long)], tmp_path)
    assert differences(stored_values(short), stored_values(saved), places) == {}
