"""Reads a spot's stacks and payouts, which it holds as texts, and counts what they are worth."""

import re
from functools import lru_cache

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.poker.tournament.stacks import THEM, YOU, Tournament

SEPARATOR = ", "
_NUMBER = re.compile(r"\d+\.?\d*")


@lru_cache(maxsize=1024)
def amounts_in(text: str) -> tuple[float, ...]:
    """The amounts in a text as values/amount_lists.py writes it, such as "$50, $30, $20"."""
    return tuple(map(float, _NUMBER.findall(text)))


def unit_in(text: str) -> str:
    return _NUMBER.sub("", text.partition(SEPARATOR)[0]).strip()


def tournament_of(stacks: str, payouts: str) -> Tournament:
    return Tournament(amounts_in(stacks), amounts_in(payouts))


def your_stack(stacks: str) -> float:
    return amounts_in(stacks)[YOU]


def their_stack(stacks: str) -> float:
    return amounts_in(stacks)[THEM]


def worth_with(stacks: str, payouts: Array, own_chips: Array, other_chips: Array) -> Array:
    """The prize money of one of the two players in the hand, once they hold these chips."""
    worth = np.full(len(payouts), np.nan)
    for prizes in set(payouts.tolist()) - {""}:
        rows = payouts == prizes
        worth[rows] = tournament_of(stacks, prizes).worth_after(own_chips[rows], other_chips[rows])
    return worth
