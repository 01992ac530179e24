import numpy as np
import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError
from foldsheet.analysis.charts.counted.declarations import COUNTED_CHARTS
from foldsheet.base.files.paths import templates_folder
from foldsheet.study.grid import Grid
from tests.support.command import succeed

THEIRS = "KQ,KJ,77,22,TT-88,A7s,AQ,AJs,QJs"
BOARD = {"pot": 60, "board": "Kh7h2c3s", "their_range": THEIRS}
TURN = {**BOARD, "hand": "9h8h"}
FLAGS = f"--pot 60 --board Kh7h2c3s --their-range {THEIRS} --hand 9h8h"


def pages(chart, source=None, **inputs):
    return COUNTED_CHARTS[chart].content(Grid(foldsheet.load(source, **inputs))).pages


def test_the_range_charts_rows_add_up_to_each_sizes_folds_and_equity():
    rows = foldsheet.table(**TURN, bet="1/3,pot,2x", chart="range")
    expected = foldsheet.table(**TURN, bet="1/3,pot,2x").set_index("bet")
    assert set(rows.bet) == set(expected.index)
    for bet, hands in rows.groupby("bet"):
        calling = hands.combinations * hands.calls
        assert 1 - calling.sum() / 69 == pytest.approx(expected.fold[bet])
        assert np.average(hands.equity, weights=calling) == pytest.approx(expected.equity[bet])
    by_class = hands.groupby("class").combinations.sum().to_dict()
    assert by_class == {"set": 6, "top pair": 24, "second pair": 15, "ace high": 20, "nothing": 4}


def test_a_cell_is_shaded_by_the_largest_size_that_it_calls():
    [page] = pages("range", **TURN, bet="1/4,2x")
    [grid] = page.grids
    cells, depths = {cell.label: cell for cell in grid.cells}, dict(grid.key)
    assert cells["77"].fills == ((1, depths["Calls 2× pot"]),)
    assert cells["TT"].fills == ((1, depths["Calls ¼ pot"]),)
    assert cells["QJs"].fills[-1].depth == depths["Folds"]
    assert (cells["99"].figure, cells["KQo"].figure, cells["AA"].fills) == ("3", "9", ())


@pytest.mark.parametrize("who_calls", [{"range": "top pair+"}, {"fold": "45%"}])
def test_each_bluff_gains_what_spot_says_of_that_hand(who_calls):
    inputs = {**BOARD, **who_calls, "my_range": "98s,AK,55", "bet": "pot", "rake": "5%"}
    rows = foldsheet.table(**inputs, chart="bluffs")
    assert len(rows) == 4 + 12 + 6
    for row in rows[::3].itertuples():
        spot = foldsheet.spot(**inputs, hand=row.hand)
        assert (row.fold, row.equity, row.gain) == pytest.approx(
            (spot["fold"], spot["equity"], spot["gain"])
        )


@pytest.mark.parametrize(
    ("chart", "inputs", "lacking"), [("range", {}, "their_range"), ("bluffs", TURN, "my_range")]
)
def test_a_chart_names_the_range_that_it_lacks(chart, inputs, lacking):
    with pytest.raises(FoldsheetError, match=lacking):
        foldsheet.table(**inputs, chart=chart)


def test_the_sample_study_has_both_charts_on_one_page_each(tmp_path):
    study = templates_folder() / "studies" / "c-bet.toml"
    [page] = foldsheet.build(study, out=tmp_path, format="html", charts="range,bluffs")
    html = page.read_text(encoding="utf-8")
    assert "Who continues?" in html
    assert "The bluffs that need the fewest folds" in html
    assert ", continued" not in html


def test_spot_counts_the_classes_and_the_blockers():
    line = f"spot {FLAGS} --bet 2/3 --fold 40%"
    figures, prose = succeed(f"{line} --json").json, succeed(line).prose
    assert (figures["combinations"], figures["range_fold"]) == (69, pytest.approx(0.4))
    assert "Top pair 24 24 –" in prose
    assert "from 40.0% to 42.0%" in prose


def test_spot_names_the_hands_that_make_up_the_mdf():
    line = "spot --pot 60 --facing 60 --board Kh7h2c3s9d --my-range AA,QQ,55,44"
    assert "Continue with AA, QQ." in succeed(line).prose


def test_equity_takes_a_range_against_a_range():
    line = "equity --my-range AA,KK --their-range KK,QQ --board 2c2d7h8s9s --json"
    ties, pairs = 6, 6 * 12 + 6 * 6 + 6
    assert succeed(line).json["equity"] == pytest.approx(1 - ties / 2 / pairs)


def test_every_chart_takes_a_range_without_an_opponent(tmp_path):
    inputs = {**TURN, "bet": "1/2,pot", "stack": 200, "charts": "all"}
    [path] = foldsheet.build(**inputs, out=tmp_path, format="xlsx")
    assert {"Range", "Cards", "EV"} <= set(openpyxl.load_workbook(path, read_only=True).sheetnames)


@pytest.mark.parametrize("chart", ["range", "bluffs"])
def test_a_row_that_faces_an_all_in_has_no_raise_to_chart(chart, tmp_path):
    spots = tmp_path / "spots.csv"
    all_in = "pot,facing,stack,hand,board,their_range,my_range\n100,80,60,AhKh,Qh7h2c,QQ+,AK\n"
    spots.write_text(all_in + "100,50,300,AhKh,Qh7h3c,QQ+,AK\n", encoding="utf-8")
    assert set(foldsheet.table(spots, chart=chart).board) == {"Qh7h3c"}
    spots.write_text(all_in, encoding="utf-8")
    with pytest.raises(FoldsheetError, match="all-in"):
        foldsheet.table(spots, chart=chart)


def test_our_own_csv_of_ranges_comes_back_without_its_results_as_labels(tmp_path):
    succeed(f"build {FLAGS} --bet pot --format csv --name ours --out", str(tmp_path))
    assert "range_fold" not in foldsheet.load(tmp_path / "ours.csv").spots.labels
