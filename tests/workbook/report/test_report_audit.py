import pytest

from foldsheet.errors import FoldsheetError
from foldsheet.workbook import is_ours, read_workbook, reason_not_to_replace
from tests.support.reports import reverse_rows, two_spots, type_in
from tests.support.spreadsheets import edited, spoiled
from tests.support.workbooks import audit


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return two_spots(tmp_path_factory.mktemp("audit"))


def found(path, change):
    return [f"{each.sheet}!{each.cell}: {each.problem}" for each in audit(edited(path, change))]


def test_a_report_is_ours_but_is_no_source(path):
    assert is_ours(path)
    assert reason_not_to_replace(path) is None
    with pytest.raises(FoldsheetError, match=r"is a report.*Edit the spot list"):
        read_workbook(path)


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
        (lambda workbook: workbook["Spots"].insert_rows(3), "Rows were inserted"),
        (lambda workbook: workbook["Sizes"].insert_cols(5), "belongs here"),
        (lambda workbook: workbook["Spots"].delete_cols(2), "“Pot” was deleted"),
        (lambda workbook: workbook["Summary"].delete_rows(1, 3), "belongs here"),
        (lambda workbook: workbook.remove(workbook["Sizes"]), "The sheet was deleted"),
    ],
)
def test_a_broken_layout_gets_one_finding(path, change, expected):
    [finding] = found(path, change)
    assert expected in finding


def test_stored_results_that_disagree_are_named(path):
    findings = audit(spoiled(path))
    assert {each.sheet for each in findings} == {"Summary", "Totals", "Spots", "Sizes"}
    assert all("The stored result is -777.7" in each.problem for each in findings)
