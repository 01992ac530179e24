"""The 1,326 two-card hands and the 169 cells of the 13 × 13 grid, numbered for use in arrays.

A range is an array with a weight for each hand. Cells run as players read the grid: AA, AKs and
so on to A2s, then AKo, KK and the rest of the second row.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foldsheet.poker.cards.card import RANKS, SUITS, Card

Integers = NDArray[np.intp]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Board = tuple[Card, ...]

DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
SIDE = len(RANKS)

# The two cards of each hand, as places in the deck. The higher card is first.
HANDS: Integers = np.column_stack(np.tril_indices(len(DECK), -1))
HAND_RANKS, HAND_SUITS = np.divmod(HANDS, len(SUITS))
IS_SUITED: Flags = HAND_SUITS[:, 0] == HAND_SUITS[:, 1]


def _cell_name(row: int, column: int) -> str:
    ranks = RANKS[::-1][min(row, column)] + RANKS[::-1][max(row, column)]
    return ranks + ("" if row == column else "s" if row < column else "o")


CELLS = tuple(_cell_name(row, column) for row in range(SIDE) for column in range(SIDE))
_HIGH, _LOW = SIDE - 1 - HAND_RANKS.T
CELL_OF_HAND: Integers = np.where(IS_SUITED, _HIGH * SIDE + _LOW, _LOW * SIDE + _HIGH)
CELL_SIZES: Integers = np.bincount(CELL_OF_HAND)  # 6 for a pair, 4 if suited, 12 if offsuit


def card_numbers(cards: Iterable[Card]) -> Integers:
    return np.array([DECK.index(card) for card in cards], dtype=np.intp)


def hand_numbers(pairs: Integers) -> Integers:
    """The place in `HANDS` of each pair of card numbers, which lie along the last axis."""
    high, low = pairs.max(axis=-1), pairs.min(axis=-1)
    return np.asarray(high * (high - 1) // 2 + low)


def hand_name(hand: int) -> str:
    return "".join(str(DECK[card]) for card in HANDS[hand])


def card_bits(cards: Integers) -> NDArray[np.int64]:
    """Each set of cards along the last axis as one number, with a bit for each card."""
    return np.asarray((np.int64(1) << cards).sum(axis=-1))


HAND_BITS = card_bits(HANDS)


def unblocked(cards: Iterable[Card]) -> Flags:
    """Which hands hold none of these cards."""
    return np.asarray(HAND_BITS & card_bits(card_numbers(cards)) == 0)


def can_meet(ours: Integers, theirs: Integers) -> Flags:
    """For each of our hands and each of theirs, whether they have no card in common."""
    return np.asarray(HAND_BITS[ours, None] & HAND_BITS[theirs] == 0)


def by_cell(amounts: Floats) -> Floats:
    """The sum in each cell of an amount for each hand."""
    return np.asarray(np.bincount(CELL_OF_HAND, amounts, len(CELLS)), dtype=float)


def share_of(part: Floats | float, whole: Floats | float) -> Floats:
    """The part over the whole, and NaN where there is no whole."""
    return np.asarray(part / np.where(np.greater(whole, 0), whole, np.nan))
