"""The Shove sheet and a tournament's sheets: recalculated after edits, audited and read back."""

import numpy as np
import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError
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
from tests.support.workbooks import notes_on

BUBBLE = {"stacks": "14.5,39,25,20", "payouts": "$500,$300,$200"}
JAM = {**BUBBLE, "pot": 1, "facing": 1, "invested": 0.5, "bet": "3x,all-in"}
CALLS = {"AA": 1, "KK": 1, "AKs": 1, "AKo": 0.5, "22": 0.25}
AS_TYPED = {"stack": 12, "pot": 1, "range": "KK+,AKs,AKo:0.5,22:0.25"}
RANKS = "AKQJT98765432"
CELLS = [
    one + other + "s" if row < column else other + one + "o" * (row > column)
    for row, one in enumerate(RANKS)
    for column, other in enumerate(RANKS)
]


def built(folder, **inputs):
    return foldsheet.build(out=folder, format="xlsx", **inputs)[0]


@pytest.fixture(scope="module")
def shove(tmp_path_factory):
    return built(tmp_path_factory.mktemp("shove"), charts="shove", stack="10bb,5bb")


@pytest.fixture(scope="module")
def retyped(shove):
    def retype(workbook):
        named(workbook, "shove_1_stack").value, named(workbook, "shove_pot").value = 12, 1
        cells = (cell for row in named(workbook, "shove_1_calls") for cell in row)
        for hand, cell in zip(CELLS, cells, strict=True):
            cell.value = CALLS.get(hand)

    return edited(shove, retype, "retyped")


@pytest.fixture(scope="module")
def tournament(tmp_path_factory):
    inputs = {**JAM, "equity": "35%,50%", "charts": "icm,mdf,ev,calls,bubble"}
    return built(tmp_path_factory.mktemp("tournament"), **inputs)


def gains_in(path, values):
    cells = named(openpyxl.load_workbook(path), "shove_1_gains")
    return [values["Shove", cell.row, cell.column] for row in cells for cell in row]


def test_the_gains_follow_the_calling_range_the_stack_and_the_antes(retyped):
    expected = foldsheet.table(chart="shove", **AS_TYPED)["gain"]
    assert gains_in(retyped, ironcalc_values(retyped)) == pytest.approx(expected.tolist())


def test_libreoffice_agrees(retyped, tournament, tmp_path, libreoffice):
    shove, prizes = through_libreoffice([retyped, spoiled(tournament)], tmp_path)
    expected = foldsheet.table(chart="shove", **AS_TYPED)["gain"]
    assert gains_in(shove, stored_values(shove)) == pytest.approx(expected.tolist())
    formulas = formula_cells(tournament)
    assert differences(stored_values(tournament), stored_values(prizes), formulas) == {}
    assert foldsheet.verify(shove) == []


def test_an_edited_range_comes_back(retyped):
    chart = foldsheet.table(retyped, chart="shove").query("stack == 12")
    expected = foldsheet.table(chart="shove", **AS_TYPED)
    np.testing.assert_allclose(
        chart[["shove", "call", "gain"]], expected[["shove", "call", "gain"]]
    )


def test_an_unedited_sheet_is_sound_and_comes_back_as_the_equilibrium(shove):
    assert foldsheet.verify(shove) == []
    assert foldsheet.table(shove, chart="shove").equals(
        foldsheet.table(chart="shove", stack="10bb,5bb")
    )


def test_a_bad_call_and_a_typed_over_gain_are_named(shove):
    places = []

    def damage(workbook):
        for name, value in (("shove_1_calls", 50), ("shove_2_gains", 1)):
            cell = named(workbook, name)[3][4]
            cell.value = value
            places.append(cell.coordinate)

    path = edited(shove, damage, "damaged")
    assert [finding.cell for finding in foldsheet.verify(path)] == places
    with pytest.raises(FoldsheetError, match=places[0]):
        foldsheet.load(path)


def test_the_calculator_follows_equity_and_folds_in_prize_money(tournament):
    def retype(workbook):
        named(workbook, "in_equity").value, named(workbook, "in_fold").value = 0.42, 0.7

    path = edited(tournament, retype)
    workbook, values = openpyxl.load_workbook(path), ironcalc_values(path)
    spot = foldsheet.spot(**JAM | {"bet": "3x"}, equity=0.42, fold=0.7)
    for name in ("ev", "check_ev", "breakeven_fold", "call_equity", "facing_call_ev", "worth_lose"):
        cell = named(workbook, f"out_{name}")
        assert values["Calculator", cell.row, cell.column] == pytest.approx(spot[name]), name


def test_a_new_bet_withholds_the_calculators_prize_money(tournament):
    path = edited(tournament, lambda book: setattr(named(book, "in_bet"), "value", 5), "bet")
    workbook, values = openpyxl.load_workbook(path), ironcalc_values(path)
    cells = (named(workbook, name) for name in ("out_verdict", "out_ev", "out_mdf"))
    assert {values["Calculator", cell.row, cell.column] for cell in cells} == {"build again"}


def test_a_tournament_is_sound_and_comes_back(tournament):
    assert foldsheet.verify(tournament) == []
    formulas = formula_cells(tournament)
    assert differences(stored_values(tournament), ironcalc_values(tournament), formulas) == {}
    expected = foldsheet.table(**JAM, equity="35%,50%")
    assert foldsheet.table(tournament)["ev"].tolist() == pytest.approx(expected["ev"].tolist())
    assert foldsheet.table(tournament, chart="icm").equals(foldsheet.table(chart="icm", **BUBBLE))


def test_a_list_with_a_call_of_an_all_in_is_sound(tmp_path):
    spots = tmp_path / "spots.csv"
    spots.write_text(
        "Pot,Bet,Facing,Equity,Stacks\n6,2,,30%,30/39/25\n1,,20,55%,14/19/25\n", "utf-8"
    )
    [path] = foldsheet.build(spots, payouts="70,30", out=tmp_path, format="xlsx", charts="mdf")
    assert foldsheet.verify(path) == []


def test_a_new_pot_is_not_blamed_on_an_earlier_release(tournament):
    def change(workbook):
        named(workbook, "game_pot").value = 2

    assert notes_on(edited(tournament, change, "pot")) == []
