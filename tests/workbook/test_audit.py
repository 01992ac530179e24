import re
from random import Random

import openpyxl
import pytest
from openpyxl.utils import get_column_letter

import foldsheet
from tests.support.inserting import insert_row
from tests.support.spreadsheets import edited, formula_cells, named, rewritten, through_libreoffice
from tests.support.workbooks import headers, written


def cells_of(findings):
    return {(finding.sheet, finding.cell) for finding in findings}


@pytest.mark.parametrize("name", ["main", "ladders", "ways", "columns", "labels"])
def test_what_we_write_is_sound(name, originals):
    assert foldsheet.verify(originals[name]) == []


def test_a_workbook_without_stored_results_is_sound(copy_of):
    assert (
        foldsheet.verify(
            edited(copy_of("small"), lambda book: setattr(named(book, "in_pot"), "value", 7))
        )
        == []
    )


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda _: 0.5, "overwritten with 0.5"),
        (lambda _: None, "deleted"),
        ("{}+0".format, "changed"),
    ],
)
def test_any_damaged_formula_on_any_sheet_is_named(damage, problem, copy_of):
    path, random = copy_of("ways"), Random(problem)
    by_sheet = {}
    for (sheet, row, column), formula in formula_cells(path).items():
        if "game_" in formula:  # an input, which may be typed over
            continue
        by_sheet.setdefault(sheet, []).append((sheet, f"{get_column_letter(column)}{row}"))
    chosen = {
        cell for cells in by_sheet.values() for cell in random.sample(cells, min(25, len(cells)))
    }

    def change(workbook):
        for sheet, cell in chosen:
            workbook[sheet][cell] = damage(workbook[sheet][cell].value)

    findings = foldsheet.verify(edited(path, change))
    assert cells_of(findings) == chosen
    assert all(finding.problem.startswith(f"The formula was {problem}") for finding in findings)


def test_a_deleted_chart_sheet_is_no_fault(libreoffice, copy_of):
    def change(workbook):
        del workbook["MDF"]
        for defined in workbook.defined_names.values():
            if defined.attr_text.startswith("'MDF'!"):
                defined.attr_text = "#REF!"

    path = edited(copy_of("small"), change)
    [saved] = through_libreoffice([path], path.parent)
    assert foldsheet.verify(saved) == []
    assert named(openpyxl.load_workbook(saved, data_only=True), "all_checks").value == "ok"


def test_a_coachs_own_totals_are_no_fault(copy_of):
    def change(workbook):
        workbook["Results"]["E9"] = "=AVERAGE(E2:E7)"

    assert foldsheet.verify(edited(copy_of("small"), change)) == []


def test_a_formula_that_points_at_another_row_is_changed(copy_of):
    path = copy_of("small")
    right = formula_cells(path)["Results", 4, 5]

    def change(workbook):
        workbook["Results"]["E4"] = right.replace("B4", "B3")

    [finding] = foldsheet.verify(edited(path, change))
    assert str(finding).startswith("Results!E4: The formula was changed to")
    assert f"It should be {right[:60]}" in finding.problem


def test_a_wrong_stored_result_is_named(originals, tmp_path):
    def change(name, xml):
        return re.sub(rb'(<c r="E4"[^>]*><f>[^<]*B4\*A4[^<]*</f><v>)[^<]*', rb"\g<1>99", xml)

    [finding] = foldsheet.verify(rewritten(originals["small"], tmp_path / "stale.xlsx", change))
    assert str(finding).startswith("Results!E4: The stored result is 99, but the model gives 100.")


def test_a_changed_generated_value_is_named(copy_of):
    expected = set()

    def change(workbook):
        results = workbook["Results"]
        for cell in (
            results.cell(3, headers(results)["EV"]),
            named(workbook, "game_pot").offset(0, 1),
        ):
            cell.value = 0.123
            expected.add((cell.parent.title, cell.coordinate))

    findings = foldsheet.verify(edited(copy_of("small"), change))
    assert cells_of(findings) == expected
    assert all("It holds 0.123, where foldsheet gives" in finding.problem for finding in findings)


INVALID = [
    ("b_in_rake", 0.3, "Rake must be from 0% to 25%."),
    ("in_stack", "deep", "not a number"),
    ("mdf_bubble", 0.5, "Bubble factor must be from 1 to 20."),
    ("draws_street", "river", "Street must be flop or turn."),
    ("draws_axis_bet_share", -1, "must be from 0.1% to"),
    ("multiway_axis_defenders", 2.5, "a whole number from 1 to 8"),
    ("ev_axis_opponent", "maniac", "one of the names on the Opponents sheet"),
    ("about_paper", "a3", "is not known"),
]
INVALID_OPPONENTS = [
    ("opponent_folds", 2, "from 0% to 100%"),
    ("opponent_sizes", 0, "larger than the one above"),
]


@pytest.mark.parametrize("entries", [INVALID, INVALID_OPPONENTS])
def test_each_invalid_input_is_named(entries, copy_of):
    mends = {}

    def change(workbook):
        for name, typed, mend in entries:
            cell = named(workbook, name)
            cell = cell[0][0] if isinstance(cell, tuple) else cell
            cell.value = typed
            mends[cell.parent.title, cell.coordinate] = mend

    findings = foldsheet.verify(edited(copy_of("ways"), change))
    assert sorted((each.sheet, each.cell) for each in findings) == sorted(mends)
    assert [each for each in findings if mends[each.sheet, each.cell] not in each.problem] == []


def test_a_lost_part_is_named_and_the_rest_is_still_audited(copy_of):
    def change(workbook):
        workbook.defined_names["in_pot"].attr_text = "Calculator!#REF!"
        workbook["Results"]["E2"] = 1

    problems = [str(finding) for finding in foldsheet.verify(edited(copy_of("small"), change))]
    assert [problem[:45] for problem in problems] == [
        "Calculator!A1: The cells named in_pot were de",
        "Results!E2: The formula was overwritten with ",
    ]


@pytest.mark.parametrize(
    ("respell", "is_same"),
    [
        (lambda text: text.replace("IF(", "if( ").replace(",", " , "), True),
        (lambda text: re.sub(r"\b([A-Z]2)\b", r"$\1", text), True),
        (lambda text: re.sub(r"\b([A-Z]2)\b", r"('Results'!\1)", text), True),
        (lambda text: text.replace("(1-", "(1E+00-"), True),
        (lambda text: re.sub("([<>])(?!=)", r"\1=", text), False),
        (lambda text: text.replace("profitable", "PROFITABLE"), False),
        (lambda text: re.sub(r"(\w+\*)(\w+\+\(1-\w+\))", r"\1(\2)", text), False),
        (lambda text: re.sub(r"\b([A-Z]2)\b", r"MDF!\1", text), False),
    ],
)
def test_spelling_is_no_change_of_formula(respell, is_same, copy_of):
    respelt = set()

    def change(workbook):
        for cell in workbook["Results"][2]:
            if cell.data_type == "f" and respell(cell.value) != cell.value:
                cell.value = respell(cell.value)
                respelt.add(("Results", cell.coordinate))

    found = cells_of(foldsheet.verify(edited(copy_of("small"), change)))
    assert respelt
    assert found == (set() if is_same else respelt)


def test_a_changed_value_is_named_in_a_table_too_long_for_the_record(tmp_path, monkeypatch):
    monkeypatch.setattr("foldsheet.workbook.layout.record.MOST_ROWS", 5)

    def change(workbook):
        results = workbook["Results"]
        results.cell(3, headers(results)["EV"]).value = 0.123
        results.cell(4, headers(results)["Equity"]).value = 0.33

    assert cells_of(foldsheet.verify(edited(written(tmp_path / "a.xlsx"), change))) == {
        ("Results", "P3")
    }


def test_a_changed_count_is_found_below_an_inserted_row(tmp_path):
    inputs = {"stacks": "30,20,12,5", "payouts": "50,30,20", "pot": 6, "charts": "icm"}
    [path] = foldsheet.build(**inputs, out=tmp_path, format="xlsx")

    def change(workbook):
        insert_row(workbook["ICM"], 4)
        workbook["ICM"]["D10"] = 99

    assert cells_of(foldsheet.verify(edited(path, change))) == {("ICM", "D10")}
