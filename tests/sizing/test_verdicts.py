"""The advice of a report, in spots where a strong player knows the answer."""

import math

import pytest

from foldsheet.errors import FoldsheetWarning
from foldsheet.poker.sizing import best, misreads, passive, played, totals, tried, verdict
from foldsheet.sizing import Sizing
from foldsheet.sources import read_source
from tests.support.group import sizing_of
from tests.support.reports import sizes, spots

STUDY = """format = 1
spots = "spots.csv"
[grid]
bet = ["1/3", "1/2", "3/4", "pot", "150%"]
[opponents.station]
fold = { "1/3" = "12%", pot = "26%", "2x" = "36%" }
equity_shift = { "1/3" = "0%", pot = "-5%", "2x" = "-14%" }
[opponents.nit]
fold = { "1/3" = "48%", pot = "62%", "2x" = "68%" }
equity_shift = { "1/3" = "0%", pot = "-12%", "2x" = "-24%" }
"""


@pytest.fixture
def report(tmp_path):
    def of(*lines):
        (tmp_path / "spots.csv").write_text("\n".join(lines), encoding="utf-8")
        (tmp_path / "study.toml").write_text(STUDY, encoding="utf-8")
        return Sizing(read_source(tmp_path / "study.toml"))

    return of


def test_no_hand_and_the_nuts_keep_their_equity_at_every_size(report):
    sizing = report(
        "Pot,Bet,Stack,Equity,Opponent", "42,all-in,55,0%,nit", "120,1/3,380,100%,station"
    )
    assert sizes(sizing, tried.equity) == [0] * 5 + [1] * 6


def test_all_in_is_tried_unless_it_is_far_too_deep(report):
    sizing = report(
        "Pot,Bet,Stack,Equity,Opponent", "120,1/3,380,100%,station", "5,1/3,97,100%,station"
    )
    assert spots(sizing, best.best_bet) == [380, 7.5]
    assert spots(sizing, verdict.is_largest) == ["", verdict.LARGEST]
    assert sizing.comparison.of_size(tried.standing)[-1] == tried.TOO_DEEP


@pytest.mark.parametrize(
    ("row", "smallest"),
    [
        ("preflop,2.5,,,14", 3.75),  # the blind is unknown, and at most ⅔ of the pot
        ("preflop,2.5bb,,,14bb", 2.5),
        ("flop,2.5bb,,,14bb", 1.25),
        ("preflop,0bb,1bb,0.5bb,10bb", 2),
        ("river,20,10,,100", 10 + 40 / 3),
        ("river,2,30,,100", 30 + 31),
        ("flop,2bb,,,0.5bb", 0.5),  # all-in for less
    ],
)
def test_no_size_under_the_legal_minimum_is_tried(report, row, smallest):
    sizing = report("Street,Pot,Their bet,Already in,Stack,Equity,Opponent", f"{row},38%,nit")
    assert min(sizes(sizing, tried.bet)) == pytest.approx(smallest)


def test_calls_folds_and_checks_are_scored(report):
    sizing = report(
        "Pot,Their bet,Bet,Stack,Equity,Opponent",
        "22,11,call,80,40%,nit",
        "22,11,fold,80,40%,",
        "22,11,call,80,10%,",
        "100,,check,,95%,station",
        "100,,check,,0%,station",
    )
    assert spots(sizing, best.best_line) == ["as played", "call", "fold", "bet", "as played"]
    assert spots(sizing, best.given_up)[:3] == pytest.approx([0, 6.6, 6.6])
    assert spots(sizing, verdict.verdict) == ["best", "mistake", "mistake", "mistake", "best"]
    assert spots(sizing, verdict.leak) == ["", "should call", "should fold", "should bet", ""]


def test_a_call_of_an_all_in_is_for_the_stack_and_sees_both_cards(report):
    sizing = report(
        "Street,Pot,Their bet,Bet,Stack,Outs",
        "flop,120,80,fold,80,9",
        "flop,120,200,,80,9",
        "flop,60,40,call,300,9",
    )
    assert spots(sizing, passive.staying_ev) == pytest.approx([17.91, 17.91, -13.19], abs=0.005)
    assert spots(sizing, best.best_line) == ["call", "call", "fold"]
    assert set(sizes(sizing, played.spot_number)) == {3}


def test_a_raise_counts_against_a_call_only_if_it_surely_gains(report):
    sizing = report(
        "Pot,Their bet,Bet,Stack,Equity,Check equity,Opponent",
        "22,11,call,80,40%,,nit",
        "22,11,call,80,98%,,station",
        "22,11,call,80,40%,40%,nit",
    )
    assert spots(sizing, best.best_line) == ["as played", "raise", "raise"]
    assert spots(sizing, verdict.rests_on_check) == [1, 0, 0]


def test_a_play_that_does_not_fit_the_spot_is_named_and_not_scored(report):
    with pytest.warns(FoldsheetWarning, match="row 2 and 1 more"):
        sizing = report(
            "Pot,Their bet,Bet,Equity,Opponent", "22,,call,40%,nit", "22,11,check,40%,nit"
        )
    assert spots(sizing, best.is_judged) == [0, 0]


def test_what_depends_on_the_equity_of_a_check_is_marked():
    sizing = sizing_of(
        {"bet": "pot"},
        bet_share=[1, None, 1, 1, 1],
        play=[None, "check", None, None, None],
        equity_given=[0.2, 0.2, 0.2, 0.8, 0],
        check_equity_given=[None, None, 0.4, None, None],
        fold_given=[0.5, 0.5, 0.5, 0.5, 0.3],
        opponent=["nit"] * 5,
    )
    assert spots(sizing, verdict.check_to_match) == pytest.approx(
        [0.3, 0.3, *[math.nan] * 3], nan_ok=True
    )
    assert spots(sizing, verdict.given_up_is) == ["at least", "at most", "", "", "at least"]
    assert spots(sizing, verdict.verdict) == ["best", "unsure", "mistake", "best", "mistake"]


def test_a_near_tie_counts_as_right(report):
    sizing = report("Pot,Bet,Equity,Opponent", "100,35%,0%,nit", "100,pot,0%,nit")
    assert 0 < spots(sizing, best.given_up_in_pots)[0] < 0.01
    assert spots(sizing, verdict.verdict)[0] == verdict.NEAR_TIE
    assert spots(sizing, totals.right) == [1, 0]


def test_mistakes_that_survive_come_first_however_much_the_others_cost():
    sizing = sizing_of(
        {"bet": "1/2"},
        pot=[100, 100],
        facing=[None, 50],
        bet_share=[3, None],
        play=[None, "call"],
        equity_given=[0, 0.15],
        fold_given=[0.53, None],
        opponent=["nit", None],
    )
    assert spots(sizing, misreads.survives) == ["no", "yes"]
    assert spots(sizing, best.given_up_in_pots) == pytest.approx([0.88, 0.1])
    assert sizing.ranking.tolist() == [1, 0]
    assert sizing.totals[0].sums[totals.cost_of_mistakes] == pytest.approx(0.1)
    assert spots(sizing, verdict.sure_loss)[0] == pytest.approx(0.75)


def test_chips_beside_an_assumed_pot_are_no_mistake(report):
    rows = "100,pot,0%,station", ",pot,0%,station", ",100bb,0%,station"
    with pytest.warns(FoldsheetWarning, match="no pot"):
        sizing = report("Pot,Bet,Equity,Opponent", *rows)
    assert spots(sizing, played.is_pot_assumed) == [0, 1, 1]
    assert spots(sizing, verdict.verdict) == ["mistake", "mistake", "unsure"]


def test_a_curve_without_an_equity_gives_only_folds_needed_against_folds_expected(report):
    sizing = report("Hand,Board,Pot,Bet,Opponent,Their range", "AhKh,Qh7h2c,10,pot,station,")
    assert spots(sizing, played.fold_margin) == pytest.approx([0.26 - 0.5])
    assert spots(sizing, best.best_line) == [""]
    assert spots(sizing, totals.below_check) == [0]


@pytest.mark.parametrize(
    ("tried_sizes", "size_played", "equity", "doubt"),
    [
        ("1/4,1/2", 0.5, 0, "beyond their curve"),
        ("1/4,1/2", 5, 0, ""),  # half pot, which is on the curve, beats it too
        ("1/2,150%,3x", 1.5, 1, "beyond their curve"),
        ("1/2,150%,3x", 0.5, 1, ""),
    ],
)
def test_a_play_that_loses_only_to_a_size_beyond_the_curve_is_unsure(
    tried_sizes, size_played, equity, doubt
):
    spot = {"pot": [100], "bet_share": [size_played], "equity_given": [equity]}
    sizing = sizing_of({"bet": tried_sizes}, **spot, opponent=["nit"], fold_given=[None])
    assert spots(sizing, best.best_bet) == [300 if equity else 25]
    assert spots(sizing, verdict.doubt) == [doubt]
    assert spots(sizing, verdict.verdict) == ["unsure" if doubt else "mistake"]


def test_a_huge_bet_that_wins_only_on_a_flat_curve_is_not_called_the_best(report):
    sizing = report(
        "Pot,Bet,Stack,Equity,Opponent",
        "10,all-in,400,100%,nit",
        "10,all-in,30,100%,nit",
        "10,all-in,400,0%,nit",
    )
    assert spots(sizing, verdict.verdict) == ["unsure", "best", "mistake"]
    assert spots(sizing, verdict.doubt) == ["beyond their curve", "", ""]
    assert sizing.totals[0].sums[totals.right] == 1


def test_a_small_bet_is_no_mistake_with_two_streets_to_come(report):
    rows = (f"{street},100,1/3,150,90%,station" for street in ("flop", "turn", "river"))
    sizing = report("Street,Pot,Bet,Stack,Equity,Opponent", *rows)
    assert spots(sizing, verdict.verdict) == ["unsure", "mistake", "mistake"]


def test_a_jam_is_not_called_a_mistake_for_a_small_bet_that_must_play_later_streets(report):
    rows = (f"{street},2.5,jam,14,38%,nit" for street in ("preflop", "river"))
    sizing = report("Street,Pot,Bet,Stack,Equity,Opponent", *rows)
    assert spots(sizing, verdict.doubt) == ["later streets", ""]
    assert spots(sizing, verdict.verdict) == ["unsure", "mistake"]


def test_the_street_is_also_told_by_a_board_that_gives_no_equity(report):
    rows = (f"AhKh,{board},100,1/3,90%,station" for board in ("Kd 7c 2s", "K72r 10", ""))
    sizing = report("Hand,Board,Pot,Bet,Equity,Opponent", *rows)
    assert spots(sizing, played.is_early) == pytest.approx([1, math.nan, math.nan], nan_ok=True)


def test_a_spot_with_no_legal_size_is_kept_and_named():
    with pytest.warns(FoldsheetWarning, match="row 2: every size is under the legal minimum"):
        sizing = sizing_of({"bet": "80"}, pot=[100, 100], facing=[50, 20])
    assert len(sizing) == 2
    assert sizes(sizing, played.spot_number) == [2]
