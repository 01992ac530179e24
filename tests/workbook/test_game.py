"""The game is set once, and the calculator answers what a player asks."""

import openpyxl
import pytest

import foldsheet
from tests.support.spreadsheets import edited, ironcalc_values, named, stored_values
from tests.support.workbooks import OPPONENTS, headers, written

GAME = {"rake": 0.1, "rake_cap": 5, "drop": 2, "chip": 1, "stack": 150, "bubble": 1.2}


def typed(path, **values):
    def change(workbook):
        for name, value in values.items():
            named(workbook, name).value = value

    return edited(path, change)


def shown(path, *names):
    workbook, values = openpyxl.load_workbook(path), ironcalc_values(path)
    cells = [named(workbook, name) for name in names]
    return [values.get((cell.parent.title, cell.row, cell.column)) for cell in cells]


def test_naming_an_input_adds_it_and_every_sheet_follows_game(tmp_path):
    idle = {
        "rake": "0",
        "rake_cap": "none",
        "drop": "0",
        "chip": "0.01",
        "stack": "none",
        "bubble": "1",
    }
    path = written(tmp_path / "a.xlsx", bet="1/2,pot,2x", equity="10%,30%", **idle)
    path = typed(path, **{f"game_{name}": value for name, value in GAME.items()})
    expected = foldsheet.table(bet="1/2,pot,2x", equity="10%,30%", **GAME)
    values, workbook = ironcalc_values(path), openpyxl.load_workbook(path)
    column, first = headers(workbook["Results"])["EV (live)"], named(workbook, "mdf_header").row + 1
    assert [values["Results", row, column] for row in range(2, 8)] == pytest.approx(
        list(expected.ev)
    )
    assert [
        values["MDF", first + row, headers(workbook["MDF"], first - 1)["MDF"]] for row in range(3)
    ] == pytest.approx(list(expected.mdf[::2]))
    assert shown(path, "out_mdf") == pytest.approx([expected.mdf[2]])
    assert list(foldsheet.table(path).ev) == pytest.approx(list(expected.ev))
    assert foldsheet.verify(path) == []


def test_a_cell_that_was_typed_over_stays_and_the_page_says_so(tmp_path):
    path = written(tmp_path / "a.xlsx", pot="$45", bet="pot", rake="10%", rake_cap="5")
    path = typed(path, game_rake_cap=7, in_rake_cap=5)
    assert shown(path, "mdf_rake_cap", "in_rake_cap", "b_in_rake_cap") == [7, 5, 7]
    [page] = foldsheet.build(path, format="html", out=tmp_path / "again")
    assert "differ in rake cap: $7 and $5" in page.read_text("utf-8")


def test_the_calculator_takes_a_share_of_the_pot(copy_of):
    path = typed(copy_of("small"), in_bet=None, in_bet_share=0.75, in_pot=60)
    assert shown(path, "out_matched") == [45]
    assert foldsheet.verify(path) == []


def test_a_percentage_typed_as_the_amount_is_named(copy_of):
    def change(workbook):
        cell = named(workbook, "in_bet")
        cell.value, cell.number_format = 0.75, "0%"

    assert shown(edited(copy_of("small"), change), "out_verdict") == ["is the bet a share?"]
    with pytest.raises(foldsheet.FoldsheetError, match=r"Calculator!B5: It shows a percentage"):
        foldsheet.load(edited(copy_of("small"), change))


@pytest.mark.parametrize(
    ("pot", "facing", "stack", "answer"),
    [(120, 80, 80, ["call", 17.91, 0]), (60, 40, 300, ["fold", -13.19, 68.89])],
)
def test_the_calculator_answers_call_or_fold(pot, facing, stack, answer, copy_of):
    spot = {"in_pot": pot, "in_facing": facing, "in_stack": stack, "in_equity": None, "in_outs": 9}
    names = "out_facing_verdict", "out_facing_call_ev", "out_facing_implied"
    assert shown(typed(copy_of("small"), **spot), *names) == pytest.approx(answer, abs=0.005)


@pytest.mark.parametrize(
    ("folds", "proviso", "condition"), [(0.35, "worse", 0.09), (0.5, "it depends", 0.3)]
)
def test_a_verdict_has_its_proviso(folds, proviso, condition, copy_of):
    path = typed(copy_of("small"), in_equity=0.2, in_fold=folds)
    below = named(openpyxl.load_workbook(path), "out_verdict").offset(1)
    assert ironcalc_values(path)["Calculator", below.row, below.column] == proviso
    assert shown(path, "out_verdict", "out_check_equity_to_match") == [
        "profitable",
        pytest.approx(condition),
    ]


def test_a_row_that_faces_an_all_in_has_a_call_and_no_raise(tmp_path):
    (spots := tmp_path / "l.csv").write_text("pot,facing,stack,outs\n120,80,80,9\n", "utf-8")
    options = {"columns": "ev,facing_call_ev", "charts": "streets", "format": "xlsx"}
    [path] = foldsheet.build(spots, out=tmp_path, **options)
    columns, values = headers(openpyxl.load_workbook(path)["Results"]), stored_values(path)
    assert values["Results", 2, columns["EV of calling (live)"]] == pytest.approx(17.91, abs=0.005)
    assert ("Results", 2, columns["EV (live)"]) not in values
    assert foldsheet.verify(path) == []
    assert list(foldsheet.table(path).facing_verdict) == ["call"]


def test_the_smallest_pot_passes_its_own_audit(tmp_path):
    assert foldsheet.verify(written(tmp_path / "a.xlsx", pot="0.0001", bet="1/3", equity="0")) == []


def test_protection_keeps_charts_and_lets_a_size_be_inserted(tmp_path):
    path = written(tmp_path / "a.xlsx", OPPONENTS, bet="pot", fold="nit", equity="0", protect=True)
    workbook = openpyxl.load_workbook(path)
    assert all(sheet.protection.objects for sheet in workbook)
    assert [sheet.title for sheet in workbook if not sheet.protection.insertRows] == ["Opponents"]
