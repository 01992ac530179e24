"""The strength of many hands on many boards at once, from the tables that ship with foldsheet."""

from functools import cache
from itertools import combinations
from math import comb
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from foldsheet.base.errors import FoldsheetError
from foldsheet.poker.cards.hands import (
    DECK,
    HAND_BITS,
    HAND_RANKS,
    HAND_SUITS,
    RANKS,
    SUITS,
    Board,
    Integers,
    card_numbers,
)

TABLES = ("plain", "flushes", "preflop")
TABLES_FOLDER = Path(__file__).with_name("tables")


@cache
def stored_table(name: str) -> NDArray[Any]:
    path = TABLES_FOLDER / f"{name}.npz"
    try:
        with np.load(path) as archive:
            return np.asarray(archive[name])
    except (OSError, EOFError, ValueError, BadZipFile) as error:
        raise FoldsheetError(f"{path} is missing or damaged. Install foldsheet again.") from error


# Without a flush only ranks matter, so one table has a row for each board's five ranks and a column
# for each hand's two. A board can have three or more cards of only one suit, and a second table
# gives the best flush from the ranks held in that suit. A hand's strength is the greater of the
# two, from 1 for the worst five cards to 7,462 for a royal flush.

Strengths = NDArray[np.int16]

FULL_BOARD = 5
BLOCKED = 0  # the strength of a hand that needs a card of the board

_SUITS = np.arange(len(SUITS))[:, None, None]
_CHOOSE = np.array([[comb(n, k) for k in range(6)] for n in range(len(RANKS) + FULL_BOARD)])


def rank_set_numbers(ranks: Integers) -> Integers:
    """Numbers each set of ranks along the last axis, with repeats, from 0 and without gaps."""
    steps = np.arange(ranks.shape[-1])
    return np.asarray(_CHOOSE[np.sort(ranks) + steps, steps + 1].sum(axis=-1))


def _bits_by_suit(ranks: Integers, suits: Integers) -> Integers:
    """For each suit and each row of cards, a bit for each rank held in that suit."""
    return np.asarray(((suits == _SUITS) << ranks).sum(axis=-1))


_LACKS_CARD = HAND_BITS >> np.arange(len(DECK))[:, None] & 1 == 0  # by card and hand
_HAND_COLUMNS = rank_set_numbers(HAND_RANKS)
_HAND_BITS_BY_SUIT = _bits_by_suit(HAND_RANKS, HAND_SUITS)


def runouts(board: Board) -> Integers:
    """Every full board that a flop, turn or river can become, as a row of card numbers."""
    dealt = card_numbers(board)
    left = np.delete(np.arange(len(DECK)), dealt)
    to_come = left[_choices(len(left), FULL_BOARD - len(board))]
    return np.column_stack([np.tile(dealt, (len(to_come), 1)), to_come])


@cache
def _choices(among: int, taken: int) -> Integers:
    return np.array(list(combinations(range(among), taken)), dtype=np.intp)


def strengths(boards: Integers, hands: Integers) -> Strengths:
    """A row for each full board, and a column for each hand."""
    ranks, suits = np.divmod(boards, len(SUITS))
    by_ranks = stored_table("plain")[rank_set_numbers(ranks)]
    found: Strengths = by_ranks.take(_HAND_COLUMNS[hands], axis=1)
    for suit, bits in enumerate(_bits_by_suit(ranks, suits)):
        rows = np.flatnonzero(np.bitwise_count(bits) >= 3)
        flushes = stored_table("flushes").take(bits[rows, None] | _HAND_BITS_BY_SUIT[suit, hands])
        found[rows] = np.maximum(found[rows], flushes)
    found *= _LACKS_CARD.take(hands, axis=1)[boards.T].all(axis=0)
    return found
