import numpy as np
import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.asking import (
    STUDIES,
)
from tests.support.command import succeed
from tests.support.web_pages import (
    pages_of,
)

THEIRS = "KQ,KJ,77,22,TT-88,A7s,AQ,AJs,QJs"
BOARD = {"pot": 60, "board": "Kh7h2c3s", "their_range": THEIRS}
TURN = {**BOARD, "hand": "9h8h"}
FLAGS = f"--pot 60 --board Kh7h2c3s --their-range {THEIRS} --hand 9h8h"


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


def labelled(drawing):
    """For each label in a drawing, the colours that are laid before it and the figures after."""
    found, fills, figures = {}, [], []
    for mark in drawing.children:
        if getattr(mark, "tag", "") == "rect" and mark["fill"] != "none":
            fills.append(mark["fill"])
        elif getattr(mark, "tag", "") == "text" and fills:
            found[mark.text], fills = (fills, figures := []), []
        elif getattr(mark, "tag", "") == "text":
            figures.append(mark.text)
    return found


def test_a_cell_is_shaded_by_the_largest_size_that_it_calls():
    [page] = pages_of(foldsheet.build, **TURN, bet="1/4,2x", charts="range")
    [grid] = (each for each in page.find("svg") if "Calls 2× pot" in str(labelled(each)))
    cells = labelled(grid)
    assert cells["77"] == (cells["Calls 2× pot"][0], ["3"])
    assert cells["TT"] == (cells["Calls ¼ pot"][0], ["6"])
    assert cells["Folds"][0][0] in cells["QJs"][0]
    assert (cells["99"][1], cells["KQo"][1], cells["AA"][1]) == (["3"], ["9"], [])
    assert len({cells[each][0][-1] for each in ("77", "TT", "Folds")}) == 3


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
    study = STUDIES / "c-bet.toml"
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
    assert "range_fold" not in foldsheet.table(tmp_path / "ours.csv").loc[:, :"pot"]
