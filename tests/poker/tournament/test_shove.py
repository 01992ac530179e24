"""Shove or fold, against published figures and a best response over single combinations."""

from functools import cache

import numpy as np
import pytest

import foldsheet
from tests.support.asking import (
    weights_of,
)
from tests.support.internals import preflop_equities
from tests.support.poker_rules import RANKS
from tests.support.tournaments import worth_by_every_order

BLINDS = {"pot": 0, "facing": 1, "invested": 0.5}


@cache
def every_deal():
    """The hands; and by yours and theirs, whether both can be dealt, and your equity."""
    hands, equity = preflop_equities()
    cards = np.array([(hand[:2], hand[2:]) for hand in hands])
    shares_a_card = (cards[:, None, :, None] == cards[None, :, None, :]).any(axis=(2, 3))
    return hands, ~shares_a_card, equity


def cell_of(hand):
    high, low = sorted(hand[::2], key=RANKS.index, reverse=True)
    return high + low + ("" if high == low else "s" if hand[1] == hand[3] else "o")


def by_hand(chart, column):
    return chart.set_index("hand")[column][[*map(cell_of, every_deal()[0])]].to_numpy()


def played_out(chart, endings, their_range="any"):
    """Each combination's gain, and what both best responses would gain a deal between them."""
    give_up, steal, win, lose = np.array(endings, dtype=float)
    (hands, can_meet, equity), held = every_deal(), weights_of(their_range)
    dealt = can_meet * np.array([held.get(hand, 0) for hand in hands])
    shoves, calls = (by_hand(chart, name) for name in ("shove", "call"))
    yours, theirs = (equity * win[seat] + (1 - equity) * lose[seat] for seat in (0, 1))
    shoving = (dealt * (calls * yours + (1 - calls) * steal[0] - give_up[0])).sum(axis=1)
    calling = (dealt * shoves[:, None] * (theirs - steal[1])).sum(axis=0)
    regrets = [np.maximum(g, 0) - share * g for g, share in ((shoving, shoves), (calling, calls))]
    return shoving / dealt.sum(axis=1), np.sum(regrets) / dealt.sum()


def in_chips(stack, pot, facing, invested):
    """What each player gains on the street, if you give up, steal, win and lose."""
    return [(gain, pot - gain) for gain in (-invested, pot + facing, pot + stack, -stack)]


@pytest.mark.parametrize(
    ("stack", "shoved", "called"), [(5, 0.715, 0.621), (10, 0.583, 0.374), (20, 0.402, 0.217)]
)
def test_the_published_shares_of_hands(stack, shoved, called):
    chart = foldsheet.table(chart="shove", stack=stack)
    shares = [by_hand(chart, name).mean() for name in ("shove", "call")]
    assert shares == pytest.approx([shoved, called], abs=0.001)


@pytest.mark.parametrize(
    ("spot", "their_range"),
    [
        ({"stack": 10, **BLINDS}, None),
        ({"stack": 6.5, **BLINDS, "pot": 1}, None),
        ({"stack": 22, "pot": 1.5, "facing": 2.2, "invested": 1}, "22+,A2s+,A8o+,KTs+,KQo:0.5,98s"),
    ],
)
def test_no_best_response_gains_a_thousandth_of_a_blind(spot, their_range):
    chart = foldsheet.table(chart="shove", **spot, their_range=their_range)
    gains, exploitability = played_out(chart, in_chips(**spot), their_range or "any")
    assert 0 <= exploitability < 0.001
    assert by_hand(chart, "gain") == pytest.approx(gains)


@pytest.mark.parametrize(
    ("stacks", "payouts"), [([14.5, 39, 25, 20], [50, 30, 20]), ([39.5, 9, 12, 3], [1, 1, 1])]
)
def test_the_equilibrium_holds_in_prize_money(stacks, payouts):
    chart = foldsheet.table(chart="shove", stacks=stacks, payouts=payouts)
    yours, theirs = stacks[0] + 0.5, stacks[1] + 1
    endings = [
        worth_by_every_order([yours + gain, theirs + loss, *stacks[2:]], payouts)[:2]
        for gain, loss in in_chips(min(yours, theirs), **BLINDS)
    ]
    gains, exploitability = played_out(chart, endings)
    a_blind = float(endings[1][0] - endings[0][0]) / 1.5
    assert exploitability < 0.001 * a_blind
    assert by_hand(chart, "gain") == pytest.approx(gains)


def test_winner_takes_all_gives_the_chart_in_chips():
    prizes = foldsheet.table(chart="shove", stacks=[9.5, 49, 40], payouts=100)
    chips = foldsheet.table(chart="shove", stack=10)
    assert prizes["gain"].to_numpy() == pytest.approx(chips["gain"].to_numpy(), abs=0.002)


def test_against_a_known_caller_every_hand_that_gains_is_shoved():
    chart = foldsheet.table(chart="shove", stack=15, range="22+,A2+,KT+,QJs:0.5")
    gains, _ = played_out(chart, in_chips(15, **BLINDS))
    assert (by_hand(chart, "shove") == (gains > 0)).all()
    assert 0 < chart["shove"].mean() < 1
    assert chart.set_index("hand")["call"][["A2o", "QJs", "K9s"]].tolist() == [1, 0.5, 0]


def test_an_ace_in_your_hand_takes_calls_out_of_their_range():
    gains = foldsheet.table(chart="shove", stack=10, range="AA").set_index("hand")["gain"]
    equity = foldsheet.equity("A2o", range="AA")
    assert gains["A2o"] == pytest.approx(1.5 + 3 / 1225 * (20 * equity - 11))
