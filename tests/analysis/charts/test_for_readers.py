"""Headings mean what they say, nothing is shown twice, and no table has one row needlessly."""

import numpy as np
import pytest

import foldsheet
from foldsheet.analysis.charts.declarations import CHARTS
from foldsheet.analysis.charts.tabulation import (
    chart_table,
    charts_of,
    opponents_beside,
    with_full_axes,
)
from foldsheet.documents.cheat_sheet.builder import cheat_sheet
from foldsheet.poker import bet, draws, entries, ev, facing
from foldsheet.poker.equity_and_fold import equity, fold
from foldsheet.study.grid import Grid
from tests.support.command import succeed
from tests.support.spots import grid_of

LESSON = """
[grid]
pot = ["$45", "$75"]
bet = ["1/3", "1/2", "2/3", "pot"]
equity = "0%..40%:10%"
fold = ["sticky", "timid"]
rake = "10%"
rake_cap = "$5"
[opponents.sticky]
fold = { "1/3" = "15%", pot = "30%" }
equity_shift = { "1/3" = "0%", pot = "-4%" }
[opponents.timid]
fold = { "1/3" = "40%", pot = "62%" }
[print]
charts = ["mdf", "fold-equity", "ev", "raises", "rake", "draws"]
"""
JAM = {"pot": "1bb", "invested": 0.5, "facing": 1, "bet": "all-in", "stack": "10,12,15,20"}


@pytest.fixture
def lesson(tmp_path):
    (path := tmp_path / "lesson.toml").write_text(LESSON, encoding="utf-8")
    return path


def test_a_column_uses_the_equity_that_heads_it(lesson):
    table = chart_table(Grid(foldsheet.load(lesson)), CHARTS["fold-equity"])
    assert np.unique(table.cells(equity)).tolist() == [0, 0.1, 0.2, 0.3, 0.4]
    assert [panel.repeated_for for panel in table.panels()] == [("pot",), ("pot",)]


def test_rows_of_data_keep_their_opponent(lesson):
    frame = foldsheet.table(lesson, chart="fold-equity")
    assert set(frame["opponent"]) == {"sticky", "timid"}


def test_the_opponents_folds_are_shown_once(lesson):
    opponents = opponents_beside(Grid(foldsheet.load(lesson)), CHARTS["fold-equity"])
    assert opponents.cells(fold)[[0, -1]].tolist() == [[0.15, 0.4], [0.3, 0.62]]
    assert succeed("table --chart ev", lesson).out.count("62.0%") == 1


def test_a_figure_that_an_input_does_not_change_is_not_repeated_for_it():
    first, second = chart_table(grid_of(bubble="1,2", caller_bubble=1), CHARTS["draws"]).panels()
    assert not first.repeats
    assert draws.implied in second.repeats
    assert ev.breakeven_fold not in second.repeats


def test_bet_sizes_are_not_raise_sizes(lesson):
    table = chart_table(Grid(foldsheet.load(lesson)), CHARTS["raises"])
    assert table.labels(table.chart.columns) == ["2×", "2.5×", "3×", "4×"]


def test_a_lessons_cards_fit_one_sheet_and_say_what_they_leave_out(lesson):
    with pytest.warns(foldsheet.FoldsheetWarning, match="one value of pot and equity"):
        assert len(cheat_sheet(Grid(foldsheet.load(lesson, layout="cards"))).pages) == 2


def test_an_input_with_several_values_takes_the_place_of_an_axis_with_one():
    whole = chart_table(grid_of(**JAM, equity="25%,35%"), CHARTS["fold-equity"])
    [table] = with_full_axes(whole).panels()
    assert table.labels(table.chart.rows) == ["10 bb", "12 bb", "15 bb", "20 bb"]
    assert table.cells(ev.breakeven_fold)[0, 0] == pytest.approx(4.25 / 6.75)


def test_it_can_take_the_place_of_the_columns_too():
    whole = chart_table(grid_of(bet="1/2,pot", equity=0, rake="0%,10%"), CHARTS["fold-equity"])
    [table] = with_full_axes(whole).panels()
    assert table.chart.columns.slot == "rake"
    assert table.cells(ev.breakeven_fold)[1] == pytest.approx([0.5, 100 / 190])


def test_the_calls_chart_says_call_or_fold_and_what_is_out_of_reach():
    table = chart_table(grid_of(pot=60, stack=300, bet="2/3", outs="4,9,15"), CHARTS["calls"])
    assert table.cells(entries.facing).tolist() == [[40, 40, 40]]
    assert table.texts(facing.facing_call_ev)[0, 1:].tolist() == ["fold −13.19", "call +4.68"]
    assert table.texts(facing.facing_implied).tolist() == [["(330.00)", "68.89", "none"]]
    assert table.line(draws.rule_of_four) == pytest.approx([0.16, 0.36, 0.6])


def test_the_calls_chart_has_no_rule_of_two_for_typed_equities():
    table = chart_table(grid_of(equity="20%,30%", check_equity="90%"), CHARTS["calls"])
    assert draws.rule_of_two not in table.printed
    assert table.cells(facing.calling_equity)[0].tolist() == [0.2, 0.3]


def test_their_bet_is_rounded_to_the_chip_as_yours_is():
    grid = grid_of(pot=45, bet="1/4,1/2", chip=1)
    calls, mdf = (chart_table(grid, CHARTS[name]) for name in ("calls", "mdf"))
    assert calls.line(entries.facing).tolist() == [11, 23]
    assert calls.line(facing.facing_call_equity) == pytest.approx([11 / 67, 23 / 91])
    assert mdf.line(bet.call_equity) == pytest.approx([11 / 67, 23 / 91])


def test_a_range_takes_the_place_of_the_charts_that_vary_equity_and_folds():
    cards = {"hand": "9h8h", "board": "Kh7h2c3s", "their_range": "KQ,77,AQ"}
    assert [each.name for each in charts_of(grid_of(**cards).study)] == ["mdf"]
