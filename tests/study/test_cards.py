"""Ranges as inputs: from keywords, studies and lists."""

import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning

THEIRS = "KQ,KJ,77,22,TT-88,A7s,AQ,AJs,QJs"
TURN = {"pot": 60, "hand": "9h8h", "board": "Kh7h2c3s", "their_range": THEIRS}
FIGURES = ["fold", "equity", "check_equity"]
BY_RANGE, BY_SHARE = (0.5652, 0.1909, 0.2431), (0.4203, 0.1909, 0.2431)
STUDY = f"""
[ranges]
bb-defend = "{THEIRS}"
strong = "top pair+"
[opponents.reg]
calls = {{ "1/3" = "any pair", pot = "strong" }}
[opponents.curve]
fold = {{ pot = "40%" }}
equity_shift = {{ pot = "-10%" }}
"""


def near(*rows):
    return [pytest.approx(row, abs=5e-5) for row in rows]


def figures(source=None, **inputs):
    return [
        tuple(row) for row in foldsheet.table(source, columns=FIGURES, **inputs).to_numpy()[:, -3:]
    ]


def study_with(folder, rows, grid=""):
    (folder / "spots.csv").write_text(rows, encoding="utf-8")
    (folder / "s.toml").write_text(f'spots = "spots.csv"\n{STUDY}[grid]\n{grid}', encoding="utf-8")
    return folder / "s.toml"


def test_each_way_of_saying_who_calls():
    assert figures(**TURN, bet="1/3,pot", range="top pair+") == near(BY_RANGE, BY_RANGE)
    assert figures(**TURN, bet="1/3", fold="40%") == near(BY_SHARE)
    assert figures(**TURN, bet="2/3") == near(BY_SHARE)  # balanced is 40% at this size


def test_an_opponent_calls_by_size_and_a_fold_curve_shifts_no_equity(tmp_path):
    (tmp_path / "s.toml").write_text(STUDY, encoding="utf-8")
    inputs = TURN | {"their_range": "bb-defend", "bet": "1/4,2/3,2x"}
    small, middle, large = figures(tmp_path / "s.toml", **inputs, fold="reg")
    assert [small, large] == near(*figures(**TURN, bet=1e2, range="any pair"), BY_RANGE)
    assert middle[0] == pytest.approx((small[0] + large[0]) / 2)
    assert figures(tmp_path / "s.toml", **inputs, fold="curve") == near(*[BY_SHARE] * 3)


def test_a_typed_figure_counts_and_a_warning_says_so():
    with pytest.warns(FoldsheetWarning, match="typed fold counts"):
        assert figures(**TURN, bet=40, range="top pair+", fold=0.1) == near((0.1, *BY_RANGE[1:]))
    with pytest.warns(FoldsheetWarning, match="typed equity counts"):
        assert figures(**TURN, bet=40, equity=0.3) == near((0.4203, 0.3, 0.2431))


def test_the_rows_of_a_list_each_have_their_own_way(tmp_path):
    rows = "Hand,Board,Their range,Range,Fold,Equity,Pot,Bet\n" + "".join(
        f"9h8h,Kh7h2c3s,{cells},60,2/3\n"
        for cells in ("bb-defend,strong,,", "bb-defend,,,", ",,30%,25%", "bb-defend,,curve,")
    )
    assert figures(study_with(tmp_path, rows)) == near(
        BY_RANGE, BY_SHARE, (0.3, 0.25, 0.25), BY_SHARE
    )


def test_a_study_gives_its_ranges_to_rows_that_have_a_hand(tmp_path):
    study = study_with(
        tmp_path, "Hand,Board,Pot,Bet\n9h8h,Kh7h2c3s,60,2/3\n", 'their_range = "bb-defend"'
    )
    assert figures(study) == near(BY_SHARE)
    assert figures(study, range="strong") == near(BY_RANGE)


@pytest.mark.parametrize(
    ("rows", "grid", "message"),
    [
        ("Hand,Board,Their range\n9h8h,Kh7h2c,bb-defnd\n", "", "row 2.*bb-defnd"),
        ("Hand,Board,Their range\n,Kh7h2c,QQ\n", "", "needs your hand"),
        ("Hand,Board,Pot\nAhAd,As7h2c,9\n", 'their_range = "AA"', "Row 2 .* wholly blocked"),
        ("Pot,Equity\n9,20%\n", 'fold = "reg"', "reg has calls, which need their_range"),
        ("Hand,Their range,Opponent\nAA,KK,reg\n", "", "opponent reg.*needs a board"),
        ("Pot\n9\n", '[opponents.x]\ncalls = { pot = "tp" }', "opponents.x.calls"),
    ],
)
def test_a_fault_names_its_place(tmp_path, rows, grid, message):
    with pytest.raises(FoldsheetError, match=message):
        figures(study_with(tmp_path, rows, grid))


@pytest.mark.parametrize(
    ("given", "message"),
    [({"range": "QQ"}, "your hand too"), ({"hand": "AhKh"}, "hands that call")],
)
def test_half_of_the_cards_is_refused(given, message):
    with pytest.raises(FoldsheetError, match=message):
        foldsheet.table(**given)


def test_a_range_counts_before_an_opponent(tmp_path):
    (tmp_path / "s.toml").write_text(STUDY, encoding="utf-8")
    with pytest.warns(FoldsheetWarning, match="range counts"):
        found = figures(tmp_path / "s.toml", **TURN, bet=20, fold="reg", range="strong")
    assert found == near(BY_RANGE)


def test_a_row_with_a_typed_equity_keeps_it_and_a_warning_says_so(tmp_path):
    rows = "Hand,Board,Pot,Bet,Equity\n9h8h,Kh7h2c3s,60,2/3,30%\n"
    with pytest.warns(FoldsheetWarning, match="row 2: there is an equity beside"):
        found = figures(study_with(tmp_path, rows, 'their_range = "bb-defend"'))
    assert found == near((0.4203, 0.3, 0.2431))
