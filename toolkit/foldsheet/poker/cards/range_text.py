"""Writes a set of hands in the usual shorthand, so that `read_range` reads it back."""

from itertools import groupby

import numpy as np

from foldsheet.poker.cards.card import RANKS
from foldsheet.poker.cards.hands import CELL_OF_HAND, CELLS, Flags, by_cell, hand_name

_FROM_ACE = RANKS[::-1]
# The runs along which a + or a dash reads: the pairs, then each top card suited and offsuit.
_RUNS = [[rank * 2 for rank in _FROM_ACE]] + [
    [high + low + suffix for low in _FROM_ACE[place + 1 :]]
    for place, high in enumerate(_FROM_ACE[:-1])
    for suffix in "so"
]


def range_text(wanted: Flags, among: Flags | None = None) -> str:
    """Such as "TT+, AQ+, A5s-A2s, Kh9h". A cell is named if all its hands `among` are wanted."""
    among = np.ones_like(wanted) if among is None else among
    held, possible = by_cell((wanted & among) * 1.0), by_cell(among * 1.0)
    is_whole = (held > 0) & (held == possible)
    whole = {CELLS[cell] for cell in np.flatnonzero(is_whole)}
    parts = [
        _run_text(list(cells), run[0])
        for run in _RUNS
        for is_in, cells in groupby(run, whole.__contains__)
        if is_in
    ]
    both = {part for part in parts if "s" in part and part.replace("s", "o") in parts}
    parts = [
        part.replace("s", "") if part in both else part
        for part in parts
        if "o" not in part or part.replace("o", "s") not in both
    ]
    single = np.flatnonzero(wanted & among & ~is_whole[CELL_OF_HAND])[::-1]
    return ", ".join([*parts, *map(hand_name, single)])


def _run_text(cells: list[str], best: str) -> str:
    if len(cells) == 1:
        return cells[0]
    return f"{cells[-1]}+" if cells[0] == best else f"{cells[0]}-{cells[-1]}"
