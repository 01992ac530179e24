"""Exact equities before the flop, from a stored table.

Renaming the suits changes no equity. So the table holds only the first hand of each cell, against
every hand of that cell and of later ones, as boards won less boards lost out of 1,712,304.
"""

from functools import cache
from itertools import permutations
from math import comb

import numpy as np

from foldsheet.poker.cards.card import SUITS
from foldsheet.poker.cards.hands import (
    CELL_OF_HAND,
    CELL_SIZES,
    CELLS,
    HAND_RANKS,
    HAND_SUITS,
    HANDS,
    Floats,
    Integers,
    by_cell,
    can_meet,
    hand_numbers,
)
from foldsheet.poker.cards.stored import stored_table

BOARDS = comb(48, 5)
FIRST_HANDS: Integers = np.unique(CELL_OF_HAND, return_index=True)[1]  # one of each cell

_EVERY_HAND = np.arange(len(HANDS))


@cache
def suit_renamings() -> Integers:
    """For each way to rename the suits, the hand that each hand becomes."""
    suits = np.array(list(permutations(range(len(SUITS)))))
    return hand_numbers(HAND_RANKS * len(SUITS) + suits[:, HAND_SUITS])


def preflop_shares(ours: Integers, theirs: Integers) -> Floats:
    """The equity of each of our hands against each of theirs, and 0 where they share a card."""
    is_later = CELL_OF_HAND[ours, None] > CELL_OF_HAND[theirs]
    leads = np.where(is_later, -_stored_leads(theirs, ours).T, _stored_leads(ours, theirs))
    return np.asarray((0.5 + leads / (2 * BOARDS)) * can_meet(ours, theirs))


def _stored_leads(ours: Integers, theirs: Integers) -> Integers:
    """Looks each pair up with the suits renamed so that our hand is the first of its cell."""
    renamings, cells = suit_renamings(), CELL_OF_HAND[ours]
    chosen = (renamings[:, ours] == FIRST_HANDS[cells]).argmax(axis=0)
    return np.asarray(stored_table("preflop")[cells[:, None], renamings[:, theirs][chosen]])


@cache
def cell_meetings() -> Floats:
    """For each cell of ours (a row) and of theirs, the pairs of hands that share no card."""
    left = can_meet(FIRST_HANDS, _EVERY_HAND).astype(float)
    return np.asarray(np.apply_along_axis(by_cell, 1, left) * CELL_SIZES[:, None])


@cache
def cell_equities() -> Floats:
    """The 169 × 169 table: the equity of each cell of ours (a row) against each of theirs."""
    won = np.apply_along_axis(by_cell, 1, preflop_shares(FIRST_HANDS, _EVERY_HAND))
    return np.asarray(won * CELL_SIZES[:, None] / cell_meetings())


def top_cells(share: float) -> list[str]:
    """The best cells by equity against a random hand, as near to this share of hands as can be."""
    order = _cells_from_best()
    count = np.abs(np.cumsum(CELL_SIZES[order]) - share * len(HANDS)).argmin() + 1
    return [CELLS[cell] for cell in order[:count]] if share else []


@cache
def _cells_from_best() -> Integers:
    return np.argsort(-np.average(cell_equities(), axis=1, weights=cell_meetings()))
