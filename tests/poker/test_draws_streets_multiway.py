import math
from itertools import combinations, product

import pytest

import foldsheet
from tests.support.asking import (
    results_of,
)


@pytest.mark.parametrize("outs", range(22))
def test_outs_agree_with_dealing_the_cards(outs):
    deals = list(combinations(range(47), 2))
    flop, turn = (results_of(outs=outs, street=street) for street in ("flop", "turn"))
    assert flop["equity"] == pytest.approx(sum(min(deal) < outs for deal in deals) / len(deals))
    assert turn["equity"] == pytest.approx(outs / 46)
    next_card = foldsheet.table(chart="calls", outs=outs, street="flop,turn", bet="pot")[
        "next_card"
    ]
    assert next_card.tolist() == pytest.approx([outs / 47, outs / 46])


def test_a_flush_draw():
    assert results_of(outs=9, street="turn")["equity"] == pytest.approx(0.1957, abs=5e-5)
    assert results_of(outs=9)["equity"] == pytest.approx(0.3497, abs=5e-5)
    assert set(foldsheet.table(chart="draws", outs=9)["draw"]) == {"Flush draw"}


def test_implied_odds_are_what_a_call_must_win_later():
    assert results_of(pot=20, bet=10, equity="20%")["implied"] == pytest.approx(10)
    assert results_of(pot=20, bet=10, equity="25%")["implied"] == 0
    assert results_of(pot=20, bet=10, equity="60%")["implied"] == 0
    assert results_of(pot=20, bet=10, outs=9)["implied"] == pytest.approx(10 * 47 / 9 - 40)


@pytest.mark.parametrize(
    "inputs",
    [{"equity": "0%"}, {"outs": 0}, {"equity": "1.6%", "bet": "2/3", "fold": "station"}],
)
def test_implied_odds_are_empty_with_no_equity(inputs):
    assert math.isnan(results_of(**inputs)["implied"])


def test_spr_needs_a_stack_and_a_pot():
    assert results_of(pot=20, stack=90)["spr"] == 4.5
    assert math.isnan(results_of()["spr"])
    assert math.isnan(results_of(pot=0, facing=2, stack=90)["spr"])


def cell(chart, **inputs):
    [row] = foldsheet.table(chart=chart, **inputs).to_dict("records")
    return row


def test_geometric_sizes_and_their_value_shares():
    deep, short = cell("streets", spr=13, streets=3), cell("streets", spr=0.75, streets=1)
    assert (deep["geometric_size"], deep["value_share"]) == pytest.approx((1, 8 / 27))
    assert short["value_share"] == pytest.approx(0.7)


def test_more_defenders_may_each_defend_less():
    each = foldsheet.table(chart="multiway", bet="pot", defenders="1..8:1")["each_defends"].tolist()
    assert each[:2] == pytest.approx([0.5, 0.293], abs=5e-4)
    assert each == sorted(each, reverse=True)
    assert [(1 - share) ** n for n, share in enumerate(each, 1)] == pytest.approx([0.5] * 8)


@pytest.mark.parametrize(("defenders", "tenths"), [(1, 3), (2, 4), (2, 5), (2, 8), (3, 9), (3, 10)])
def test_the_bounds_on_all_folding_are_met_by_some_way_of_linking_hands(defenders, tenths):
    """Each defender folds on a run of ten equally likely deals. Try every placing of the runs."""
    runs = [{(start + step) % 10 for step in range(tenths)} for start in range(10)]
    shares = [len(set.intersection(*placed)) / 10 for placed in product(runs, repeat=defenders)]
    figures = cell("multiway", bet="pot", fold=tenths / 10, defenders=defenders)
    assert figures["all_fold_min"] == pytest.approx(min(shares))
    assert figures["all_fold_max"] == pytest.approx(max(shares))
    assert figures["all_fold"] == pytest.approx(sum(shares) / len(shares))
