import numpy as np
import pytest

from foldsheet.errors import FoldsheetWarning, InputError
from foldsheet.poker.opponents import Opponent
from foldsheet.poker.sizing import best, passive, played, totals, tried, verdict
from foldsheet.sizing import Sizing
from foldsheet.sizing.cautions import OFF_THE_CURVE
from foldsheet.study.study import Study
from tests.support.group import sizing_of
from tests.support.reports import sizes, spots
from tests.support.spots import NIT, STATION, with_inputs


def grid(*opponents, **inputs):
    return Sizing(with_inputs(Study(opponents=opponents or (STATION, NIT)), inputs))


def test_a_plain_grid_has_a_spot_for_all_but_the_bet_and_assumes_balanced():
    sizing = grid(pot="60,100", bet="1/2,pot", equity="0%,20%,30%")
    assert len(sizing) == 6
    assert sizing.assumes_balanced
    assert sizes(sizing, tried.fold) == pytest.approx([1 / 3, 1 / 2] * 6)
    assert set(spots(sizing, best.best_line)) == {""}
    assert set(spots(sizing, best.missing)) == {"an opponent"}


def test_parts_go_by_the_street_as_it_was_typed_even_beside_outs():
    sizing = sizing_of(
        labels={"Street": ["flop", "river"], "Player": ["Player 1", "Player 2"]},
        outs=[9, None],
        equity_given=[None, 0.2],
    )
    assert [name for name, _ in sizing.by("street")] == ["flop", "river"]
    assert [name for name, _ in sizing.by("member")] == ["Player 1", "Player 2"]


def test_a_best_size_beyond_the_opponents_curve_is_doubted():
    def are_doubted(*opponents, **inputs):
        return OFF_THE_CURVE in grid(*opponents, equity="0%", **inputs).cautions

    timid = Opponent("timid", ((1 / 3, 0.5), (1, 0.6)))
    assert are_doubted(timid, fold="timid", bet="1/4,1/3,pot")
    assert not are_doubted(timid, fold="timid", bet="1/3,pot")
    assert are_doubted(Opponent("steady", ((1, 0.6),)), fold="steady", bet="pot,2x")


def test_an_assumed_equity_names_no_best_size():
    assert set(spots(grid(fold="station"), best.missing)) == {"an equity"}
    assert set(spots(grid(fold="station"), best.best_line)) == {""}
    assert spots(grid(fold="station"), played.base_equity)[:3] == [0, 0.05, 0.1]
    assert spots(sizing_of(pot=[10]), best.missing) == ["an equity and an opponent"]


def test_a_rows_own_fold_and_equity_belong_to_the_size_played():
    sizing = sizing_of(
        {"bet": "1/3,2x"}, bet_share=[1], fold_given=[0.4], equity_given=[0.3], opponent=["station"]
    )
    assert sizes(sizing, tried.fold) == pytest.approx([0.25, 0.4, 0.52])
    assert sizes(sizing, tried.equity) == pytest.approx([0.332, 0.3, 0.252])
    assert sizes(sizing, tried.tried_ev - tried.gain) == pytest.approx([30] * 3)


def test_a_fold_from_a_flag_holds_at_every_size():
    sizing = sizing_of({"bet": "1/3", "fold": "40%"}, bet_share=[1, 1], fold_given=[None, 0.4])
    assert sizes(sizing, tried.fold) == pytest.approx([0.4, 0.4, 0.15, 0.4])
    assert not sizing.assumes_balanced


def test_sizes_at_or_above_the_stack_are_one_all_in():
    sizing = sizing_of({"bet": "1/2,pot,2x,500"}, stack=[100, 100], bet_chips=[None, 300])
    assert sizes(sizing, tried.bet) == [50, 100, 50, 100]
    assert sizes(sizing, tried.standing) == ["tried", "all-in", "tried", "played"]


def test_ties_go_to_the_size_played_then_checking_then_the_smaller_size():
    always_folds = Opponent("always", ((1, 1),))
    flags = {"bet": "2x,1/2,pot"}
    tied = {"fold_given": [1, 1], "opponent": ["nit"] * 2, "equity_given": [1, 1]}
    assert spots(sizing_of(flags, bet_share=[0.5, None], **tied), best.best_line) == [
        "as played",
        "check",
    ]
    assert spots(grid(always_folds, fold="always", equity="20%", **flags), best.best_bet) == [50]


def test_not_betting_is_calling_or_folding_when_facing_a_bet():
    sizing = sizing_of(
        facing=[None, 50, 50, 2], invested=[None, 0, 0, 2], equity_given=[0, 0, 1, 0]
    )
    assert spots(sizing, passive.best_line) == ["check", "fold", "call", "check"]


def test_cautions():
    sizing = sizing_of(
        equity_given=[0.9] * 4,
        stack=[None, 150, None, None],
        opponent=["station", "station", "nit", "station"],
        fold_given=[None, None, None, 0.3],
    )
    assert spots(sizing, verdict.is_largest) == [
        verdict.LARGEST,
        "",
        verdict.LARGEST,
        verdict.LARGEST,
    ]
    assert spots(sizing, verdict.is_equity_held) == ["", "", verdict.EQUITY_HELD, ""]
    assert spots(sizing, verdict.is_fold_held) == ["", "", "", verdict.FOLD_HELD]


def four_spots():
    return sizing_of(
        {"bet": "pot"},
        {"Note": ["a", "", "", ""], "Member": ["Player 1", "player 1", "", "Player 1"]},
        pot=[1000, 10, 10, 10],
        bet_share=[0.5, 2, None, 1],
        equity_given=[0, 0, 0, 0.5],
        opponent=["station", "station", "nit", None],
    )


def test_cost_is_measured_in_pots():
    sizing = four_spots()
    assert spots(sizing, best.given_up)[:2] == pytest.approx([218.75, 7.4])
    assert sizing.ranking.tolist() == [1, 0, 3, 2]
    assert [(each.member, each.sums[totals.given_up]) for each in sizing.totals] == [
        ("player 1", pytest.approx(0.74)),
        ("Player 1", pytest.approx(0.21875)),
        ("(no member)", 0),
    ]
    assert sizing.totals[1].sums[totals.gain] == pytest.approx(-0.21875 + 0.25)


def test_a_part_has_only_its_own_rows_and_opponents():
    whole = four_spots()
    assert len(whole.totals) == 3
    parts = dict(whole.by(" MEMBER"))
    assert list(parts) == ["Player 1", "player 1", "(no member)"]
    first = parts["Player 1"]
    assert spots(first, played.spot_number) == [1, 4]
    assert [each.member for each in first.totals] == ["Player 1"]
    assert [each.name for each in first.study.opponents] == ["station"]
    assert list(first.labels) == ["Member", "Note"]
    assert list(parts["player 1"].labels) == ["Member"]
    assert np.allclose(spots(first, best.best_ev), np.take(spots(whole, best.best_ev), [0, 3]))


def test_parts_by_opponent():
    assert [name for name, _ in four_spots().by("opponent")] == ["station", "nit", "(no opponent)"]


def test_more_members_than_the_limit_are_refused():
    def group(count):
        members = {"Member": [f"Player {number}" for number in range(count)]}
        return sizing_of({"bet": "pot", "equity": "30%", "fold": "40%"}, members, pot=[60] * count)

    with pytest.raises(InputError, match='"Member" has 1,001 different values, and may have 1,000'):
        group(1001).by("member")
    assert len(group(1000).by("member")) == 1000


def test_an_unknown_column_gets_a_suggestion():
    with pytest.raises(InputError, match=r'no text column "membr"\. Did you mean member\?'):
        four_spots().by("membr")
    with pytest.raises(InputError, match="needs a spot list"):
        grid().by("member")


def test_sizes_that_cannot_exist_are_counted_and_left_out():
    with pytest.warns(FoldsheetWarning, match="3 combinations cannot exist.*left of row 3 "):
        sizing = sizing_of({"bet": "40,all-in"}, facing=[0, 50, 0], stack=[None, None, 90])
    assert spots(sizing, played.spot_number) == [1, 3]
    assert sizes(sizing, tried.bet) == [40, 40, 90]
    with pytest.raises(InputError, match="A raise must be to more than their bet"):
        grid(facing="50", bet="40")


def test_too_many_rows_are_refused():
    with pytest.raises(InputError, match="1,800,000 rows"):
        grid(pot="1..2000:1", equity="1%..100%:1%")


def test_each_spot_has_its_own_unit():
    assert sizing_of(pot=[1, 2], units=["$", "bb"]).units.tolist() == ["$", "bb"]
    assert grid(pot="$10", equity="0%").units.tolist() == ["$"]
