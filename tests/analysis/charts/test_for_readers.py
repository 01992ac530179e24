"""Headings mean what they say, nothing is shown twice, and no table has one row needlessly."""

import pytest

import foldsheet
from tests.analysis.charts.printed import charts_in
from tests.support.asking import shown_chart
from tests.support.command import succeed
from tests.support.web_pages import pages_of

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
    small, large = shown_chart("fold-equity", lesson).tables[:2]
    assert ("pot $45" in small.caption, "pot $75" in large.caption) == (True, True)
    assert [each.partition(": ")[2] for each in small.header[1:]] == [
        "0%",
        "10%",
        "20%",
        "30%",
        "40%",
    ]
    unshifted = foldsheet.spot(pot=45, bet="pot", equity="20%", rake="10%", rake_cap=5)
    assert small.rows[-1][3] == f"{unshifted['breakeven_fold']:.1%}"


def test_rows_of_data_keep_their_opponent(lesson):
    frame = foldsheet.table(lesson, chart="fold-equity")
    assert set(frame["opponent"]) == {"sticky", "timid"}


def test_the_opponents_folds_are_shown_once(lesson):
    [folds] = (each for each in shown_chart("fold-equity", lesson).tables if "They" in each.caption)
    assert [folds.rows[0][1:], folds.rows[-1][1:]] == [["15.0%", "40.0%"], ["30.0%", "62.0%"]]
    assert succeed("table --chart ev", lesson).out.count("62.0%") == 1


def test_a_figure_that_an_input_does_not_change_is_not_repeated_for_it():
    tables = shown_chart("draws", bubble="1,2", caller_bubble=1).tables
    shown = [table.caption.partition(" · ")[0] for table in tables]
    assert shown == ["Folds needed", "Must win later", "Folds needed"]


def test_bet_sizes_are_not_raise_sizes(lesson):
    header = shown_chart("raises", lesson).tables[0].header
    assert header[1:] == [f"Your raise: {size}×" for size in (2, 2.5, 3, 4)]


def test_a_lessons_cards_fit_one_sheet_and_say_what_they_leave_out(lesson):
    with pytest.warns(foldsheet.FoldsheetWarning, match="one value of pot and equity"):
        assert len(pages_of(foldsheet.build, lesson, layout="cards")) == 2


def test_an_input_with_several_values_takes_the_place_of_an_axis_with_one():
    [table] = shown_chart("fold-equity", **JAM, equity="25%,35%").tables
    assert [row[0] for row in table.rows] == ["10 bb", "12 bb", "15 bb", "20 bb"]
    assert table.rows[0][1] == f"{4.25 / 6.75:.1%}"


def test_it_can_take_the_place_of_the_columns_too():
    [table] = shown_chart("fold-equity", bet="1/2,pot", equity=0, rake="0%,10%").tables
    assert table.header[1:] == ["Rake: 0%", "Rake: 10%"]
    assert table.rows[1] == ["Pot", "50.0%", f"{100 / 190:.1%}"]


def test_the_calls_chart_says_call_or_fold_and_what_is_out_of_reach():
    calls, later, rules = shown_chart("calls", pot=60, stack=300, bet="2/3", outs="4,9,15").tables
    assert calls.rows == [["⅔ pot", "28.6%", "fold −28.09", "fold −13.19", "call +4.68"]]
    assert later.rows == [["⅔ pot", "(330.00)", "68.89", "none"]]
    assert rules.rows[-1] == ["Rule of 4", "16.0%", "36.0%", "60.0%"]


def test_the_calls_chart_has_no_rule_of_two_for_typed_equities():
    tables = shown_chart("calls", pot=100, bet="pot", equity="20%,30%", check_equity="90%").tables
    assert "Rule of" not in str(tables)
    assert tables[0].rows[0][2:] == ["fold −40.00", "fold −10.00"]


def test_their_bet_is_rounded_to_the_chip_as_yours_is():
    inputs = {"pot": 45, "bet": "1/4,1/2", "chip": 1}
    calls = foldsheet.table(chart="calls", outs=9, **inputs)
    assert calls["facing"].tolist() == [11, 23]
    prices = pytest.approx([11 / 67, 23 / 91])
    assert calls["facing_call_equity"].tolist() == prices
    assert foldsheet.table(chart="mdf", **inputs)["call_equity"].tolist() == prices


def test_a_range_takes_the_place_of_the_charts_that_vary_equity_and_folds():
    cards = {"hand": "9h8h", "board": "Kh7h2c3s", "their_range": "KQ,77,AQ"}
    assert charts_in(pages_of(foldsheet.build, **cards, bet="pot")) == ["mdf"]
