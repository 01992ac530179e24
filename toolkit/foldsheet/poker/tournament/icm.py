"""The Independent Chip Model (Malmuth-Harville): the prize money that each stack is worth.

A player takes the best place that is left in proportion to their chips. Ten players can finish in
3,628,800 orders, but who takes the next place depends only on the set of players already placed.
So the chances are carried from place to place over those 1,024 sets, for many tables at once.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from foldsheet.formula.arrays import Array

_TABLES_AT_ONCE = 256  # few enough for the working arrays to stay in the processor's cache


class _Place(NamedTuple):
    """The sets of players who can have finished above one place."""

    is_unplaced: Array  # by set and player
    last_placed: Array  # by set: each member, as the one who was placed last
    set_before: Array  # by set: the set of the place above, without that member


def prize_money(stacks: ArrayLike, payouts: Sequence[float]) -> Array:
    """What each stack is worth. The last axis is the players, and any others are tables.

    A player with no chips is out, and takes the lowest prize that is left.
    """
    chips = np.asarray(stacks, dtype=float)
    players = chips.shape[-1]
    tables = chips.reshape(-1, players)
    prizes = np.array([*payouts, *[0.0] * players][:players])
    worth = np.empty_like(tables)
    for start in range(0, len(tables), _TABLES_AT_ONCE):
        some = slice(start, start + _TABLES_AT_ONCE)
        worth[some] = _worth_of_chips(tables[some].T, prizes).T
    is_out = tables == 0
    lowest_shared = np.cumsum(prizes[::-1]) / np.arange(1, players + 1)
    consolation = lowest_shared[is_out.sum(axis=1, keepdims=True) - 1]
    return np.where(is_out, consolation, worth).reshape(chips.shape)


def _worth_of_chips(chips: Array, prizes: Array) -> Array:
    """The prize money of the players who have chips, by player and table."""
    worth = np.zeros_like(chips)
    chance_per_chip = np.empty(0)
    paid = int(np.count_nonzero(prizes))
    for above, place in enumerate(_places(len(chips))[:paid]):
        chance = (
            (chance_per_chip[place.set_before] * chips[place.last_placed]).sum(axis=1)
            if above
            else 1.0
        )
        chips_left = place.is_unplaced @ chips
        chance_per_chip = chance / np.where(chips_left > 0, chips_left, np.inf)
        worth += prizes[above] * chips * (place.is_unplaced.T @ chance_per_chip)
    return worth


@cache
def _places(players: int) -> list[_Place]:
    places = []
    numbers: dict[tuple[int, ...], int] = {}
    for above in range(players):
        sets = list(combinations(range(players), above))
        numbers |= {members: number for number, members in enumerate(sets)}
        unplaced = [[player not in members for player in range(players)] for members in sets]
        before = [[numbers[each[:i] + each[i + 1 :]] for i in range(above)] for each in sets]
        places.append(_Place(np.array(unplaced, float), np.array(sets, int), np.array(before, int)))
    return places
