from pathlib import Path

import pytest

import foldsheet
from foldsheet.workbook import audit_workbook, is_ours, read_workbook, reason_not_to_replace
from tests.support.reports import reverse_rows, sizing_of, two_spots, type_in, written
from tests.support.spreadsheets import edited, spoiled, stored_values
from tests.support.workbooks import audit


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return two_spots(tmp_path_factory.mktemp("audit"))


def found(path, change):
    return [f"{each.sheet}!{each.cell}: {each.problem}" for each in audit(edited(path, change))]


def test_a_report_is_ours(path):
    assert is_ours(path)
    assert reason_not_to_replace(path) is None
    assert audit_workbook(path) == ([], [])


def test_a_mended_spot_is_reported_again(path, tmp_path):
    mended = edited(path, lambda workbook: type_in(workbook["Spots"], 2, "Pot", 77))
    [again] = foldsheet.report(mended, format="xlsx", out=tmp_path, name="again")
    assert read_workbook(again).spots.entries["pot"][0] == 77


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
def test_a_report_of_a_report_is_the_same(tmp_path):
    study = Path(__file__).parents[1] / "format-1" / "group-report.xlsx"
    [first] = foldsheet.report(study, format="xlsx", out=tmp_path, name="first")
    [second] = foldsheet.report(first, format="xlsx", out=tmp_path, name="second")
    ours, theirs = (
        {at: v for at, v in stored_values(each).items() if at[0] in ("Summary", "Totals", "Sizes")}
        for each in (first, second)
    )
    assert ours == theirs


def test_a_size_typed_for_one_spot_is_named(tmp_path):
    path = written(sizing_of({"bet": "1/3,2x"}, pot=[10, 20, 30]), tmp_path / "three.xlsx")
    typed = edited(path, lambda workbook: type_in(workbook["Sizes"], 2, "Bet, share of pot", 0.41))
    with pytest.warns(UserWarning, match="Sizes!B2: A report tries the same sizes"):
        assert [each.amount for each in read_workbook(typed).values["bet"]] == [2, 1 / 3]


def test_edited_inputs_sorting_and_columns_at_the_end_are_no_faults(path):
    def change(workbook):
        type_in(workbook["Spots"], 2, "Equity", None)
        type_in(workbook["Sizes"], 2, "Bet, share of pot", 0.4)
        reverse_rows(workbook["Spots"])
        reverse_rows(workbook["Summary"])
        workbook["Summary"]["FA1"] = "My notes"

    assert found(path, change) == []


@pytest.mark.parametrize(
    ("sheet", "header", "value", "expected"),
    [
        ("Spots", "Equity", 1.2, "Spots!E2: It holds 120%."),
        ("Spots", "Bet in chips", 5, "Spots!C2: It holds 100%. Fill in just one of"),
        ("Sizes", "Bet, share of pot", "half", 'Sizes!B2: It holds the text "half"'),
        ("Sizes", "EV", 5, "Sizes!I2: The formula was overwritten with 5."),
        ("Summary", "Pot", "=B3", "Summary!C2: The formula was changed to =B3."),
        ("Totals", "Spots", None, "Totals!B2: The formula was deleted."),
    ],
)
def test_a_damaged_cell_is_named(path, sheet, header, value, expected):
    [finding] = found(path, lambda workbook: type_in(workbook[sheet], 2, header, value))
    assert finding.startswith(expected)


def test_a_formula_that_points_at_another_row_is_named(path):
    def copy_up(workbook):
        workbook["Sizes"]["I2"] = workbook["Sizes"]["I3"].value

    [finding] = found(path, copy_up)
    assert finding.startswith("Sizes!I2: The formula was changed")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda workbook: reverse_rows(workbook["Sizes"]), "The rows were sorted"),
        (lambda workbook: workbook["Spots"].delete_rows(3), "Spots were added or deleted"),
        (lambda workbook: workbook.remove(workbook["Sizes"]), "The sheet was deleted"),
    ],
)
def test_a_broken_layout_gets_one_finding(path, change, expected):
    [finding] = found(path, change)
    assert expected in finding


def test_stored_results_that_disagree_are_named(path):
    findings = audit(spoiled(path))
    assert {each.sheet for each in findings} >= {"Summary", "Totals", "Spots", "Sizes"}
    assert all("The stored result is -777.7" in each.problem for each in findings)
