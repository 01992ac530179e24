"""The strength of every seven cards, as phevaluator (Apache 2.0) ranks them."""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from phevaluator.evaluator import evaluate_cards

from foldsheet.poker.cards.strength import rank_set_numbers

RANKS, SUITS = 13, 4
_PAST_THE_WORST = 7463  # phevaluator counts from 1, a royal flush, down to 7,462


def _strength(ranks_and_suits):
    cards = (rank * SUITS + suit for rank, suit in ranks_and_suits)
    return _PAST_THE_WORST - evaluate_cards(*cards)


@cache
def plain_strength(ranks):
    """The strength of seven sorted ranks, flushes aside, and 0 if the deck cannot deal them."""
    if max(map(ranks.count, ranks)) > SUITS:
        return 0
    # Dealing the suits in turn to sorted ranks repeats no card and makes no flush.
    return _strength((rank, turn % SUITS) for turn, rank in enumerate(ranks))


def plain_table():
    boards, hands = (
        sorted(combinations_with_replacement(range(RANKS), size), key=_number) for size in (5, 2)
    )
    rows = [[plain_strength(tuple(sorted(board + hand))) for hand in hands] for board in boards]
    return np.array(rows, dtype=np.int16)


def _number(ranks):
    return int(rank_set_numbers(np.array(ranks)))


@cache
def flush_table():
    """The best flush, looked up by a bit for each rank held in its suit, and 0 if there is none."""
    table = np.zeros(1 << RANKS, dtype=np.int16)
    for size in (5, 6, 7):
        for ranks in combinations(range(RANKS), size):
            table[sum(1 << rank for rank in ranks)] = _strength((rank, 0) for rank in ranks)
    return table
