"""The rules of poker and a brute force over them. They share no code with the product."""

from collections import Counter
from functools import cache
from itertools import combinations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
# Few suits and few ranks, so that flushes, wheels and full houses often meet.
CROWDED_DECK = [rank + suit for rank in "A23456" for suit in "hs"] + ["Ac", "2c", "2d", "Kh", "9h"]


def five_card_strength(cards):
    tally = Counter(RANKS.index(card[0]) for card in cards)
    ranks = sorted(tally, key=lambda rank: (tally[rank], rank), reverse=True)
    shape = [tally[rank] for rank in ranks]
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len(cards) == 5 and len({card[1] for card in cards}) == 1
    big = shape if shape[0] == 4 or shape == [3, 2] else []
    return straight and flush, big, flush, straight, shape, ranks


@cache
def best_five(cards):
    return max(map(five_card_strength, combinations(cards, min(5, len(cards)))))


@cache
def hand_equity(ours, theirs, board):
    unseen = [card for card in DECK if card not in ours + theirs + board]
    shares = []
    for to_come in combinations(unseen, 5 - len(board)):
        our_best, their_best = (best_five(hand + board + to_come) for hand in (ours, theirs))
        shares.append(0.5 if our_best == their_best else our_best > their_best)
    return sum(shares) / len(shares)


def meetings(ours, theirs, board):
    """For two ranges as {hand: weight}: each pair that can be dealt, with its weight."""
    return [
        (mine, other, ours[mine] * theirs[other])
        for mine in ours
        for other in theirs
        if len({*mine, *other, *board}) == 4 + len(board)
    ]


def range_equity(ours, theirs, board):
    pairs = meetings(ours, theirs, board)
    won = sum(weight * hand_equity(mine, other, board) for mine, other, weight in pairs)
    return won / sum(weight for *_, weight in pairs)
