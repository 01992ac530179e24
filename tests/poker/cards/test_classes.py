"""Every class against its definition in docs/ranges.md, written out plainly."""

import random
import re
from contextlib import suppress

import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.asking import (
    weights_of,
)
from tests.support.poker_rules import RANKS, best_five

BOARDS = [
    "Kh7h2c",
    "Th9h8h",
    "AsAd5c",
    "7c7d7h",
    "5s4d3c",
    "KhKd7c7s",
    "Kh7d2c2s",
    "Kh7d7c2s",
    "9h8h7h6h",
    "QcQdQhQs",
    "AhKdQc2s",
    "7c7d7hKs",
    "9c8d7h6s5c",
    "Ah9h7h4h2h",
    "9h8h7h6h5h",
    "KcKdKh7s7c",
    "7c7d7hKsKc",
    "KhKd7c7s2h",
    "QcQdQhQs2c",
    "Kh7h2c3s9d",
    "5h4h3h2sKd",
    "Th9h8h8s8d",
]
MADE = ["straight flush", "quads", "full house", "flush", "straight"]
DRAWS = ["flush draw", "open-ender", "gutshot", "overcards", "backdoor flush draw"]
STRAIGHTS = [set("A23456789TJQKA"[low : low + 5]) for low in range(10)]


def five_card_class(five):
    is_straight_flush, shape, is_flush, is_straight, *_ = five
    holds = is_straight_flush, shape[:1] == [4], shape == [3, 2], is_flush, is_straight
    return next((name for name, each in zip(MADE, holds, strict=False) if each), None)


def plain_made_class(hand, board):
    best, alone = best_five(hand + board), best_five(board)
    held, shared = ([RANKS.index(card[0]) for card in cards] for cards in (hand, board))
    unmade = "ace high" if 12 in held else "nothing"
    if name := five_card_class(best):
        only_a_kicker = name == "quads" == five_card_class(alone)
        return unmade if best == alone or only_a_kicker else name
    *_, shape, ranks = best
    ours = {
        rank: count for count, rank in zip(shape, ranks, strict=True) if count > 1 and rank in held
    }
    if 3 in ours.values():
        return "set" if held[0] == held[1] else "trips"
    if len(ours) != 1:
        return "two pair" if ours else unmade
    (pair,) = ours
    if pair >= max(shared):
        return "top pair" if pair in shared else "overpair"
    return "second pair" if len({rank for rank in shared if rank > pair}) == 1 else "weak pair"


def straight_height(ranks):
    return max((height for height, run in enumerate(STRAIGHTS) if run <= ranks), default=-1)


def plain_draws(hand, board, made):
    if len(board) == 5:
        return set()
    held, shared = ({card[0] for card in cards} for cards in (hand, board))
    suited = max([card[1] for card in hand + board].count(mine[1]) for mine in hand)
    outs = sum(straight_height(held | shared | {r}) > straight_height(shared | {r}) for r in RANKS)
    lacks_flush, lacks_straight = made not in MADE[:4], made not in MADE[:5]
    is_over = min(map(RANKS.index, held)) > max(map(RANKS.index, shared))
    holds = {
        "flush draw": lacks_flush and suited == 4,
        "open-ender": lacks_straight and outs >= 2,
        "gutshot": lacks_straight and outs == 1,
        "overcards": is_over and made in ("ace high", "nothing"),
        "backdoor flush draw": lacks_flush and suited == 3 and len(board) == 3,
    }
    return {name for name in holds if holds[name]}


@pytest.mark.parametrize("text", BOARDS)
def test_each_class_is_as_it_is_defined(text):
    rows = foldsheet.table(chart="range", their_range="any", board=text, bet="pot")
    made = dict(zip(rows["hand"], rows["class"], strict=True))
    drawing = {hand: set() for hand in made}
    for draw in DRAWS:
        with suppress(FoldsheetError):  # no hand has it
            for hand in weights_of(draw, text):
                drawing[hand].add(draw)
    # Some hands of each class and draw, so that the rare ones are tried too.
    kinds = {}
    for hand in random.Random(text).sample([*made], len(made)):
        kinds.setdefault((made[hand], *sorted(drawing[hand])), []).append(hand)
    for hand in {*(each for hands in kinds.values() for each in hands[:12]), *[*made][::9]}:
        cards = (hand[:2], hand[2:]), tuple(re.findall("..", text))
        expected = plain_made_class(*cards)
        assert (made[hand], drawing[hand]) == (expected, plain_draws(*cards, expected)), hand
