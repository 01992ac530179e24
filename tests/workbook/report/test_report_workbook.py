"""The report's workbook, recalculated by programs that are not ours, as written and edited."""

import re

import openpyxl
import pytest

from foldsheet.workbook.report import write_report_workbook
from tests.support.group import random_columns, sizing_of
from tests.support.reports import MEMBERS, SPOTS, reverse_rows, sizings, two_spots, type_in, written
from tests.support.spreadsheets import (
    differences,
    edited,
    formula_cells,
    ironcalc_values,
    spoiled,
    stored_values,
    through_libreoffice,
)
from tests.support.workbooks import audit

HEADERS = {
    "pot": "Pot",
    "facing": "Their bet",
    "invested": "Already in",
    "bet_chips": "Bet in chips",
    "bet_share": "Bet, share of pot",
    "stack": "Stack",
    "play": "Check, call or fold",
    "drop": "Drop",
    "rake": "Rake",
    "rake_cap": "Rake cap",
    "bubble": "Bubble factor",
    "equity_given": "Equity",
    "check_equity_given": "Equity if you check",
    "fold_given": "Fold",
    "opponent": "Opponent",
}
FUNCTIONS = {
    "IF",
    "AND",
    "OR",
    "NOT",
    "MIN",
    "MAX",
    "ABS",
    "INT",
    "ISNUMBER",
    "INDEX",
    "MATCH",
    "ROWS",
    "COUNTIF",
    "SUMIF",
}
LADDER = {"bet": "1/3,2/3,pot,2x,3x"}


def records(values, sheet):
    """Each row of a sheet by its headers, of which the first of any name counts."""
    cells = {place[1:]: value for place, value in values.items() if place[0] == sheet}
    headers = {value: c for (row, c), value in reversed(cells.items()) if row == 1}
    rows = range(2, max(row for row, _ in cells) + 1)
    found = [{h: cells.get((row, c)) for h, c in headers.items()} for row in rows]
    return [{h: "" if value is None else value for h, value in each.items()} for each in found]


def findings(values):
    """Whatever order the rows are in."""
    keys = {"Summary": "Spot", "Totals": "Member"}
    return {
        (sheet, row[key], header): value
        for sheet, key in keys.items()
        for row in records(values, sheet)
        for header, value in row.items()
        if header != "Place on Spots"
    }


@pytest.fixture(scope="module")
def workbooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    return {name: written(each, folder / f"{name}.xlsx") for name, each in sizings().items()}


@pytest.fixture(scope="module")
def retyped(tmp_path_factory):
    """One list's workbook with another's inputs typed in and its rows reversed; and the other's."""
    folder = tmp_path_factory.mktemp("retyped")
    before, after = random_columns(SPOTS, 3), random_columns(SPOTS, 4)
    # A list may leave it out, but the sheet must be told.
    after["bubble"] = [factor or 1 for factor in after["bubble"]]
    after["drop"] = [drop or 0 for drop in after["drop"]]

    def retype(workbook):
        sheet = workbook["Spots"]
        for name, cells in after.items():
            for row, value in enumerate(cells, 2):
                type_in(sheet, row, HEADERS[name], value)
        reverse_rows(sheet)

    first = written(sizing_of(LADDER, MEMBERS, **before), folder / "before.xlsx")
    second = written(sizing_of(LADDER, MEMBERS, **after), folder / "after.xlsx")
    return edited(first, retype), findings(stored_values(second))


@pytest.mark.parametrize(
    "name", ["list", "plain", "assumed", "outs", "flags", "ranges", "tournament"]
)
def test_ironcalc_agrees_with_every_stored_result(workbooks, name):
    path = workbooks[name]
    formulas = formula_cells(path)
    assert {sheet for sheet, _, _ in formulas} >= {"Summary", "Spots", "Sizes"}
    assert differences(stored_values(path), ironcalc_values(spoiled(path)), formulas) == {}
    assert audit(path) == []


def test_best_sizes_and_totals_follow_edits_and_sorting(retyped):
    path, expected = retyped
    assert {"as played", "bet", "check"} <= set(expected.values())
    assert differences(expected, findings(ironcalc_values(path)), expected) == {}


def test_libreoffice_agrees_as_written_and_edited(libreoffice, workbooks, retyped, tmp_path):
    paths = list(workbooks.values())
    *saved, changed = through_libreoffice([*map(spoiled, paths), retyped[0]], tmp_path)
    for ours, theirs in zip(paths, saved, strict=True):
        assert differences(stored_values(ours), stored_values(theirs), formula_cells(ours)) == {}
    assert differences(retyped[1], findings(stored_values(changed)), retyped[1]) == {}
    assert [audit(path) for path in (*saved, changed)] == [[]] * 8


def test_an_edit_to_an_opponent_changes_the_best_size(tmp_path):
    def fold_to_small_bets(workbook):
        workbook["Opponents"]["B8"] = 0.9

    path = two_spots(tmp_path)
    assert records(stored_values(path), "Summary")[0]["Best line"] == "check"
    first = records(ironcalc_values(edited(path, fold_to_small_bets)), "Summary")[0]
    assert (first["Best line"], first["Best size"]) == ("bet", pytest.approx(1 / 3))


@pytest.mark.parametrize(
    ("header", "value"),
    [("Pot", "ten"), ("Pot", 0), ("Equity", 1.2), ("Opponent", "fish"), ("Bet in chips", 5)],
)
def test_a_bad_entry_is_flagged_and_spoils_nothing_else(tmp_path, header, value):
    path = edited(two_spots(tmp_path), lambda book: type_in(book["Spots"], 2, header, value))
    values = ironcalc_values(path)
    assert [row["Audit"] for row in records(values, "Summary")] == ["invalid input", "ok"]
    assert records(values, "Totals")[0]["Judged"] == 1
    assert not [each for each in values.values() if str(each).startswith("#")]


def test_sizes_at_the_stack_count_once(tmp_path):
    sizing = sizing_of({"bet": "1/2,pot,2x"}, stack=[80])
    rows = records(stored_values(written(sizing, tmp_path / "a.xlsx")), "Sizes")
    assert [row["Standing"] for row in rows] == ["tried", "all-in", "merged", "merged"]
    assert rows[2]["EV"] == ""


def test_a_members_workbook_names_nobody_else_and_text_stays_text(tmp_path):
    labels = {"Member": ["=1+1", "Player 2"], "Note": ["@x", "secret"], "Spot": ["<b>", "other"]}
    whole = sizing_of(None, labels, bet_share=[1, 1], opponent=["nit", "station"])
    path = written(whole.by("member")[0][1], tmp_path / "part.xlsx")
    texts = {str(value) for value in stored_values(path).values()}
    assert {"=1+1", "@x", "<b>", "Spot (label)"} <= texts
    assert not [t for t in texts for word in ("Player 2", "secret", "station") if word in t]
    assert "=1+1" not in formula_cells(path).values()


def test_protection_leaves_only_inputs_open(tmp_path):
    write_report_workbook(sizing_of(pot=[10]), tmp_path / "a.xlsx", protect=True)
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert all(sheet.protection.sheet for sheet in workbook)
    cells = zip(*workbook["Spots"][1:2], strict=True)
    unlocked = {head.value for head, cell in cells if not cell.protection.locked}
    assert unlocked == {"Pot", "Stack", "Equity", "Fold", "Opponent"}


@pytest.mark.parametrize("name", ["list", "plain", "assumed"])
def test_formulas_are_plain_and_flow_one_way(workbooks, name):
    order = ["Spots", "Sizes", "Summary", "Totals"]
    for (sheet, _, _), formula in formula_cells(workbooks[name]).items():
        if sheet in order:
            assert set(re.findall(r"([A-Z.]+)\(", formula)) <= FUNCTIONS, formula
            assert set(re.findall(r"(\w+)!", formula)) <= set(order[: order.index(sheet)])
    for sheet in openpyxl.load_workbook(workbooks[name], read_only=True):
        if sheet.title in order:
            headers = [cell.value.casefold() for cell in next(sheet.rows)]
            assert len(set(headers)) == len(headers), headers


def test_counted_figures_stay_while_evs_follow_and_say_when_they_are_out_of_date(workbooks):
    def change(workbook):
        spots = workbook["Spots"]
        type_in(spots, 4, "Pot", 56)  # doubled with the stack, so every size is the same share
        type_in(spots, 4, "Stack", 172)
        type_in(spots, 5, "Bet, share of pot", 0.6)
        type_in(spots, 9, "Opponent", "nit")
        type_in(spots, 11, "Check, call or fold", None)
        type_in(spots, 11, "Bet, share of pot", 0.5)

    path = workbooks["ranges"]
    values = ironcalc_values(edited(path, change))
    before, after = (
        {row["Spot"]: row for row in records(each, "Summary")}
        for each in (stored_values(path), values)
    )
    assert after[3]["EV given up"] == pytest.approx(2 * before[3]["EV given up"])
    stale = {spot for spot, row in after.items() if row["Folds and equities"] == "out of date"}
    assert stale == {4, 8, 10}
    assert (before[8]["Verdict"], after[8]["Verdict"]) == ("mistake", "unsure")
    assert not [each for each in values.values() if str(each).startswith("#")]
