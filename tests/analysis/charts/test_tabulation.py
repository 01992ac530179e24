"""Which values each chart shows, holds and repeats for."""

from dataclasses import replace

import numpy as np
import pytest

from foldsheet.analysis.charts.chart_table import VariesBy
from foldsheet.analysis.charts.declarations import CHARTS
from foldsheet.analysis.charts.tabulation import chart_table, charts_of
from foldsheet.base.errors import FoldsheetError, FoldsheetWarning, InputError
from foldsheet.poker import bet, ev
from foldsheet.poker.draws import draw
from foldsheet.poker.multiway import all_fold
from foldsheet.study.branding import PrintSettings
from foldsheet.study.examples import example_spot
from foldsheet.study.study import Study, View
from tests.support.spots import grid_of, listing

SIZES = "¼ pot, ⅓ pot, ½ pot, ⅔ pot, ¾ pot, Pot, 1¼× pot, 1½× pot, 2× pot"
FOLDS = "20%, 25%, 30%, 35%, 40%, 45%, 50%, 55%, 60%"
RAISES = "2×, 2.5×, 3×, 4×"


def chart(name, study=None, **inputs):
    return chart_table(grid_of(study, **inputs), CHARTS[name])


def axes(table):
    return [", ".join(table.labels(axis)) for axis in table.chart.axes]


def headings(table):
    return [", ".join(panel.conditions()) for panel in table.panels()]


@pytest.mark.parametrize(
    ("name", "ladders", "heading"),
    [
        ("mdf", [SIZES], "pot 100"),
        ("fold-equity", [SIZES, "0%, 5%, 10%, 15%, 20%, 25%, 30%, 35%, 40%"], ""),
        ("equity-needed", [SIZES, FOLDS], ""),
        ("ev", [SIZES, FOLDS], "pot 100, equity 20%"),
        ("raises", ["¼ pot, ⅓ pot, ½ pot, ⅔ pot, ¾ pot, Pot, 1½× pot", RAISES], ""),
        ("rake", [SIZES, "0%, 2.5%, 5%, 7.5%, 10%"], ""),
        ("bubble", [SIZES, "1, 1.2, 1.5, 2, 3"], ""),
        (
            "draws",
            ["2 outs, 4 outs, 6 outs, 8 outs, 9 outs, 12 outs, 15 outs", SIZES],
            "pot 100, on the flop",
        ),
        ("streets", ["1, 1.5, 2, 3, 4, 6, 8, 13, 20", "1, 2, 3"], ""),
        ("multiway", [SIZES, "1, 2, 3, 4, 5"], "folds 50%"),
    ],
)
def test_a_chart_with_no_inputs_has_its_standard_ladders(name, ladders, heading):
    assert (axes(chart(name)), headings(chart(name))) == (ladders, [heading])


@pytest.mark.parametrize(
    ("name", "inputs", "expected"),
    [
        ("fold-equity", {"bet": "2x,40", "equity": "30%,0%"}, ["2× pot, 40", "30%, 0%"]),
        ("ev", {"bet": "pot", "fold": "balanced,station"}, ["Pot", "balanced, station"]),
        ("mdf", {"facing": "50"}, [RAISES]),
        ("raises", {"facing": "0,20", "bet": "3x,pot"}, ["20", "3×, Pot"]),
        ("rake", {"bet": "pot", "rake": "5%,0%"}, ["Pot", "0%, 5%"]),
        ("bubble", {"bet": "pot", "bubble": "1.7"}, ["Pot", "1, 1.7"]),
        ("draws", {"bet": "pot", "outs": "9,4"}, ["9 outs, 4 outs", "Pot"]),
        ("streets", {"spr": "4", "streets": "2"}, ["4", "2"]),
    ],
)
def test_a_chart_takes_the_values_given_for_its_axes(name, inputs, expected):
    assert axes(chart(name, **inputs)) == expected


@pytest.mark.parametrize(
    ("name", "inputs", "expected"),
    [
        ("mdf", {"pot": "60,100"}, ["pot 60", "pot 100"]),
        ("fold-equity", {"pot": "60,100", "fold": "35%,50%"}, [""]),
        ("fold-equity", {"pot": "60,100", "bet": "40"}, ["pot 60", "pot 100"]),
        ("fold-equity", {"stack": "none,50"}, ["no stack limit", "pot 100, stack 50"]),
        ("fold-equity", {"stack": "280"}, ["pot 100, stack 280"]),
        ("fold-equity", {"rake": "0%,5%"}, ["rake 0%", "rake 5%"]),
        ("fold-equity", {"fold": "30%,40%,station"}, [""]),
        ("fold-equity", {"caller_bubble": "1,2"}, [""]),
        ("ev", {"equity": "0%,30%"}, ["pot 100, equity 0%", "pot 100, equity 30%"]),
        ("draws", {"street": "flop,turn"}, ["pot 100, on the flop", "pot 100, on the turn"]),
        ("multiway", {"fold": "40%,balanced"}, ["folds 40%", "folds balanced"]),
        ("streets", {"pot": "60,100", "rake": "0%,5%"}, [""]),
    ],
)
def test_an_input_repeats_a_chart_only_if_it_changes_the_figures(name, inputs, expected):
    assert headings(chart(name, **inputs)) == expected


def test_one_short_stack_among_thousands_of_deep_ones_is_noticed():
    stacks = [*range(1000, 2000), 50, *range(2000, 4000)]
    assert len(chart("fold-equity", stack=stacks).panels()) == len(stacks)


def test_bets_and_raises_each_keep_their_own_ladder():
    bets, raises = chart("mdf", facing="0,50").panels()
    assert (axes(bets), axes(raises)) == ([SIZES], [RAISES])
    assert [each.title(each.chart.rows) for each in (bets, raises)] == ["Bet size", "Raise size"]


def test_a_cell_that_cannot_exist_is_blank():
    table = chart("raises", bet="40,200", stack="120")
    assert axes(table)[0] == "¼ pot, ⅓ pot, ½ pot, ⅔ pot, ¾ pot, Pot"
    assert np.isnan(table.cells(bet.bluff_fold)).sum(axis=0).tolist() == [4, 0]


def test_their_bets_are_fitted_to_a_stack_that_the_standard_ones_exceed():
    assert axes(chart("raises", stack="20")) == ["2, 4, 6, 8, 10", RAISES]


def test_bets_that_raise_nothing_give_way_to_standard_raises():
    with pytest.warns(FoldsheetWarning, match="raises chart cannot exist with the values of bet"):
        assert axes(chart("raises", bet="10,20"))[1] == RAISES


def test_a_figure_is_placed_by_what_it_changes_with():
    draws, multiway = chart("draws"), chart("multiway")
    assert draws.varies_by(draw) is multiway.varies_by(bet.bluff_fold) is VariesBy.ROW
    assert draws.varies_by(ev.breakeven_fold) is VariesBy.CELL
    assert multiway.varies_by(all_fold) is VariesBy.COLUMN
    assert multiway.line(all_fold).tolist() == [0.5, 0.25, 0.125, 0.0625, 0.03125]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("fold-equity", ["Pot", "20%"]),
        ("ev", ["Pot", "50%"]),
        ("raises", ["½ pot", "3×"]),
        ("rake", ["Pot", "5%"]),
        ("draws", ["9 outs", "Pot"]),
        ("streets", ["4", "2"]),
        ("multiway", ["Pot", "2"]),
    ],
)
def test_the_worked_cell_is_an_instructive_one(name, expected):
    table = chart(name)
    cell = table.example_cell(example_spot(grid_of()))
    labels = [table.labels(axis)[at] for axis, at in zip(table.chart.axes, cell, strict=True)]
    assert labels == expected


def test_charts_are_those_named_or_else_the_default_and_those_with_an_input():
    names = [each.name for each in charts_of(grid_of(defenders="3").study)]
    assert names == ["mdf", "fold-equity", "equity-needed", "ev", "multiway"]
    assert charts_of(Study(look=PrintSettings(charts=("rake",)))) == [CHARTS["rake"]]


def test_a_sheet_that_is_too_large_loses_repeats_first_and_says_so():
    with pytest.warns(FoldsheetWarning, match="shows 5 of the 40 values of pot. Results has"):
        table = chart_table(grid_of(pot="10..400:10"), CHARTS["ev"], most_cells=500)
    pots = [panel.view.held["pot"] for panel in table.panels()]
    assert (table.shape, pots[0], pots[-1]) == ((45, 9), 10, 400)


def test_a_chart_beyond_the_limit_is_refused():
    with pytest.raises(InputError, match=r"ev chart would have 2,430,000 cells, .* --charts"):
        chart("ev", pot="1..30000:1")


def test_a_list_gives_its_values_in_rising_order():
    study = listing(bet_share=[1, 0.5, 1], equity_given=[0.3, 0.1, None])
    assert axes(chart("fold-equity", study)) == ["½ pot, Pot", "10%, 30%"]


@pytest.mark.filterwarnings("ignore:.*does nothing")
def test_flags_fill_what_a_list_leaves_out_and_override_nothing():
    assert headings(chart("mdf", listing(pot=[20, 45]), pot="70")) == ["pot 20", "pot 45"]
    assert headings(chart("mdf", listing(pot=[20, None]), pot="70")) == ["pot 20", "pot 70"]
    assert len(chart("mdf", listing(stack=[50, None])).panels()) == 2


def test_amounts_bet_into_different_pots_become_sizes():
    study = listing(pot=[0.3, 30, 50], bet_chips=[0.1, 10, 40])
    assert axes(chart("equity-needed", study))[0] == "⅓ pot, 80% pot"


def test_a_long_list_gives_way_to_its_first_spot_and_says_so():
    study = listing(pot=range(50, 100), bet_chips=[20] * 50)
    with pytest.warns(FoldsheetWarning, match="spots.csv differ too much"):
        table = chart("mdf", study)
    assert (axes(table), headings(table)) == ([SIZES], ["pot 50"])


@pytest.fixture
def workbook():
    sizes = {"bet_share": np.array([0.8, 0.4])}
    views = {
        "mdf": View({"pot": 70.0}, sizes),
        "draws": View({"pot": 70.0, "street": "turn"}, {"outs": np.array([5.0])}, sizes),
    }
    example = View({"pot": 33.0, "bet_chips": 11.0, "equity_given": 0.4, "fold_given": 0.1})
    return replace(listing(pot=[500], bet_share=[1]), chart_views=views, example=example)


def test_a_chart_of_a_workbook_reads_its_own_sheet_or_else_the_calculator(workbook):
    own, other = chart("mdf", workbook), chart("ev", workbook)
    assert (axes(own), headings(own)) == (["80% pot, 40% pot"], ["pot 70"])
    assert (axes(other), headings(other)) == ([SIZES, FOLDS], ["pot 33, equity 40%"])


def test_flags_override_only_their_own_input_on_a_sheet(workbook):
    raked = chart("mdf", workbook, rake="5%")
    assert (axes(raked), headings(raked)) == (["80% pot, 40% pot"], ["pot 70, rake 5%"])
    draws = chart("draws", workbook, bet="pot", equity="30%")
    assert (axes(draws), headings(draws)) == (["5 outs", "Pot"], ["pot 70, on the turn"])


def test_a_sheet_that_a_flag_makes_impossible_takes_the_setting_of_the_example(workbook):
    views = {"mdf": replace(workbook.chart_views["mdf"], held={"pot": 70.0, "stack": 40.0})}
    with pytest.warns(FoldsheetWarning, match="cannot exist with the values of pot and stack"):
        table = chart("mdf", replace(workbook, chart_views=views), facing="50")
    assert headings(table) == ["pot 500, their bet 50"]


def test_a_sheet_edited_until_nothing_can_exist_is_refused(workbook):
    views = {"mdf": replace(workbook.chart_views["mdf"], held={"pot": 0.0})}
    with pytest.raises(FoldsheetError, match="No cell of the mdf chart can exist: pot 0"):
        chart("mdf", replace(workbook, chart_views=views))
