"""Which values each chart shows, holds and repeats for."""

import re

import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.analysis.charts.printed import charts_in
from tests.support.asking import OPPONENTS, edited_workbook, heard, rows_of, shown_chart, spot_list
from tests.support.charts import CHARTS
from tests.support.command import attempt
from tests.support.web_pages import pages_of, text_of

SIZES = "¼ pot, ⅓ pot, ½ pot, ⅔ pot, ¾ pot, Pot, 1¼× pot, 1½× pot, 2× pot"
FOLDS = "20%, 25%, 30%, 35%, 40%, 45%, 50%, 55%, 60%"
RAISES = "2×, 2.5×, 3×, 4×"


def chart(name, source=OPPONENTS, **inputs):
    """The tables of the chart's first figure."""
    tables = shown_chart(name, source, **inputs).tables
    figure = tables[0].caption.partition(" · ")[0]
    return [each for each in tables if name == "mdf" or each.caption.startswith(figure)]


def axes(tables):
    rows = [row[0] for row in tables[0].rows]
    columns = [each.partition(": ")[2] for each in tables[0].header if ": " in each]
    return [", ".join(labels) for labels in (rows, columns) if labels]


def headings(tables):
    """What each table holds, without the name of its figure."""
    held = (re.sub(r"^(?!Pot )[^·]+(· |$)", "", table.caption) for table in tables)
    return [each.replace(" · ", ", ").replace("Pot ", "pot ") for each in held]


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
        (
            "mdf",
            {"pot": "60,100", "rake": "5%", "rake_cap": 6},
            ["pot 60, rake 5%, rake cap 6", "pot 100, rake 5%, rake cap 6"],
        ),
        ("fold-equity", {"pot": "60,100", "fold": "35%,50%"}, [""]),
        ("fold-equity", {"pot": "60,100", "bet": "40,50"}, ["pot 60", "pot 100"]),
        ("fold-equity", {"stack": "none,50"}, ["no stack limit", "stack 50, pot 100"]),
        ("fold-equity", {"stack": "280"}, ["pot 100, stack 280"]),
        ("fold-equity", {"rake": "0%,5%"}, ["rake 0%", "rake 5%"]),
        ("fold-equity", {"fold": "30%,40%,station"}, [""]),
        ("fold-equity", {"caller_bubble": "1,2"}, [""]),
        ("ev", {"equity": "0%,30%"}, ["equity 0%, pot 100", "equity 30%, pot 100"]),
        ("draws", {"street": "flop,turn"}, ["on the flop, pot 100", "on the turn, pot 100"]),
        ("streets", {"pot": "60,100", "rake": "0%,5%"}, [""]),
    ],
)
def test_an_input_repeats_a_chart_only_if_it_changes_the_figures(name, inputs, expected):
    assert headings(chart(name, **inputs)) == expected


def test_only_the_figures_that_folds_change_are_repeated_for_them():
    captions = [table.caption for table in shown_chart("multiway", fold="40%,balanced").tables]
    assert captions.count("Each defends") == 1
    assert {"All fold · folds 40%", "All fold · folds balanced"} <= set(captions)


def test_one_short_stack_among_thousands_of_deep_ones_is_noticed():
    stacks = [*range(1000, 2000), 50, *range(2000, 4000)]
    cells = foldsheet.table(chart="fold-equity", stack=stacks)
    assert cells["stack"].unique().tolist() == stacks


def test_bets_and_raises_each_keep_their_own_ladder():
    bets, raises = chart("mdf", facing="0,50")
    assert (bets.header[0], raises.header[0]) == ("Bet size", "Raise size")
    assert (axes([bets]), axes([raises])) == ([SIZES], [RAISES])


def test_a_cell_that_cannot_exist_is_blank():
    table = chart("raises", bet="40,200", stack="120")
    assert axes(table)[0] == "¼ pot, ⅓ pot, ½ pot, ⅔ pot, ¾ pot, Pot"
    assert [sum(row[at] == "–" for row in table[0].rows) for at in (1, 2)] == [4, 0]


def test_their_bets_are_fitted_to_a_stack_that_the_standard_ones_exceed():
    assert axes(chart("raises", stack="20")) == ["2, 4, 6, 8, 10", RAISES]


def test_bets_that_raise_nothing_give_way_to_standard_raises():
    shown = shown_chart("raises", bet="10,20")
    assert "raises chart cannot exist with the values of bet" in shown.said
    assert axes(shown.tables)[1] == RAISES


def test_a_figure_is_placed_by_what_it_changes_with():
    assert chart("draws")[0].header[:4] == [
        "Outs",
        "Typical draw",
        "Equity when called",
        "Bet size: ¼ pot",
    ]
    by_size, by_defenders = shown_chart("multiway").tables
    assert by_size.header[:3] == ["Bet size", "Alpha", "Defenders: 1"]
    assert by_defenders.rows[0] == ["All fold", "50.0%", "25.0%", "12.5%", "6.3%", "3.1%"]


def test_the_worked_cell_is_an_instructive_one():
    worked = {
        "fold-equity": "Bet 100 into 100; equity 20%.",
        "ev": "Bet 100 into 100; equity 20%, folds 50%.",
        "raises": "Raise to 150 over their 50 into 100.",
        "rake": "Bet 100 into 100; rake 5%.",
        "draws": "Bet 125 into 100; 9 outs, on the flop.",
        "streets": "Stack-to-pot ratio 4, 2 streets.",
        "multiway": "Bet 100 into 100; folds 50%, 2 defenders.",
    }
    pages = pages_of(foldsheet.build, charts=[*worked])
    for name, spot in worked.items():
        [page] = (each for each in pages if charts_in([each]) == [name])
        assert spot in text_of(*page.find(".panel"))


def test_charts_are_those_named_or_else_the_default_and_those_with_an_input(tmp_path):
    def charts(**settings):
        [path] = foldsheet.build(bet="pot", equity=0, **settings, out=tmp_path, format="xlsx")
        titles = openpyxl.load_workbook(path).sheetnames
        return [name for name, chart in CHARTS.items() if chart.sheet in titles]

    assert charts(defenders=3) == ["mdf", "fold-equity", "equity-needed", "ev", "multiway"]
    assert charts(charts="rake") == ["rake"]


def test_a_sheet_that_is_too_large_loses_repeats_first_and_says_so(tmp_path):
    with pytest.warns(FoldsheetWarning, match=r"shows \d+ of the 40 values of pot. Results has"):
        [path] = foldsheet.build(
            pot="10..400:10", equity=0, charts="ev", out=tmp_path, format="xlsx"
        )
    cells = foldsheet.table(path, chart="ev")
    assert (cells["pot"].min(), cells["pot"].max()) == (10, 400)
    assert set(cells.groupby("pot").size()) == {9 * 9}


def test_a_chart_beyond_the_limit_is_refused():
    outcome = attempt("table --chart ev --pot 1..30000:1")
    assert outcome.code == 2
    assert re.search(r"(?s)ev chart would have 2,430,000 cells, .* --charts", outcome.err)


def test_a_list_gives_its_values_in_rising_order(tmp_path):
    study = spot_list(tmp_path, bet=["pot", "1/2", "pot"], equity=[0.3, 0.1, None])
    assert axes(chart("fold-equity", study)) == ["½ pot, Pot", "10%, 30%"]


def test_flags_fill_what_a_list_leaves_out_and_override_nothing(tmp_path):
    def values(name, cells, **inputs):
        study = spot_list(tmp_path, note=["a", "b"], bet=["pot"] * 2, **{name: cells})
        return rows_of(heard(foldsheet.table, study, chart="mdf", **inputs)[0], name)

    assert values("pot", [20, 45], pot=70) == [(20,), (45,)]
    assert values("pot", [20, None], pot=70) == [(20,), (70,)]
    assert set(values("stack", [50, None])) == {(50,), (None,)}


def test_amounts_bet_into_different_pots_become_sizes(tmp_path):
    study = spot_list(tmp_path, pot=[0.3, 30, 50], bet=[0.1, 10, 40])
    assert axes(chart("equity-needed", study))[0] == "⅓ pot, 80% pot"


def test_a_long_list_gives_way_to_its_first_spot_and_says_so(tmp_path):
    tables, _, said = shown_chart("mdf", spot_list(tmp_path, pot=range(50, 100), bet=[20] * 50))
    assert "spots.csv differ too much" in said
    assert (axes(tables), headings(tables)) == ([SIZES], ["pot 50"])


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    """Its results, its two sheets and its calculator each have a pot of their own."""
    folder = tmp_path_factory.mktemp("workbook")
    inputs = {"pot": 500, "bet": "80%,40%", "outs": 5, "street": "turn", "stack": 900}
    [path] = foldsheet.build(**inputs, charts="mdf,draws", out=folder, format="xlsx")
    calculator = {"in_pot": 33, "in_bet": 11, "in_outs": None, "in_equity": 0.4, "in_stack": None}
    sheets = {"mdf_pot": 70, "draws_pot": 70, "mdf_stack": None, "draws_stack": None}
    return edited_workbook(path, folder / "edited.xlsx", **sheets, **calculator)


def test_a_chart_of_a_workbook_reads_its_own_sheet_or_else_the_calculator(workbook):
    own, other = chart("mdf", workbook), chart("ev", workbook)
    assert (axes(own), headings(own)) == (["80% pot, 40% pot"], ["pot 70"])
    assert (axes(other), headings(other)) == ([SIZES, FOLDS], ["pot 33, equity 40%"])


def test_flags_override_only_their_own_input_on_a_sheet(workbook):
    raked = chart("mdf", workbook, rake="5%")
    assert (axes(raked), headings(raked)) == (["80% pot, 40% pot"], ["pot 70, rake 5%"])
    draws = chart("draws", workbook, bet="pot", equity="30%")
    assert (axes(draws), headings(draws)) == (["5 outs", "Pot"], ["pot 70, on the turn"])


def test_a_sheet_that_a_flag_makes_impossible_takes_the_setting_of_the_example(workbook, tmp_path):
    short = edited_workbook(workbook, tmp_path / "short.xlsx", mdf_stack=40)
    tables, _, said = shown_chart("mdf", short, facing=50)
    assert "cannot exist with the values of pot and stack" in said
    assert headings(tables) == ["pot 500, stack 900, their bet 50"]


def test_a_sheet_edited_until_nothing_can_exist_is_refused(workbook, tmp_path):
    with pytest.raises(FoldsheetError, match=r"MDF!B4: It holds 0\. The pot must be above 0"):
        foldsheet.table(edited_workbook(workbook, tmp_path / "no.xlsx", mdf_pot=0), chart="mdf")
