"""The cards and the street of each row of a study, as far as it tells them."""

import re

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.poker.cards.showdown import Showdown
from foldsheet.study.study import Study

PREFLOP, FLOP = "preflop", "flop"
_BY_BOARD = {0: PREFLOP, 3: FLOP, 4: "turn", 5: "river"}
_RANK = re.compile("10|[2-9TJQKA]")
_OTHER_WORDS = {"pre": PREFLOP, "pf": PREFLOP}


def showdowns_by_row(study: Study) -> list[Showdown | None]:
    """For each row of the list, or for the one row of a grid, the cards behind its equity."""
    if (spots := study.spots) is None:
        return [study.showdown]
    has_own = spots.have("equity") | spots.have("cards")
    return [spots.showdowns.get(row) if own else study.showdown for row, own in enumerate(has_own)]


def streets_of(study: Study) -> Array:
    """Each row's street by its board, or else by its Street column; empty if neither says."""
    texts = {} if study.spots is None else {**study.spots.labels, **study.spots.cards}
    by_header = {header.casefold(): column for header, column in texts.items()}

    def cell(header: str, row: int) -> str:
        return str(by_header[header][row]) if header in by_header else ""

    def street(row: int, cards: Showdown | None) -> str:
        if cards is not None:
            return _BY_BOARD[len(cards.board)]
        if (ranks := len(_RANK.findall(cell("board", row)))) and ranks in _BY_BOARD:
            return _BY_BOARD[ranks]
        word = "".join(filter(str.isalpha, cell("street", row).casefold()))
        return _OTHER_WORDS.get(word, word)

    return np.array([street(*each) for each in enumerate(showdowns_by_row(study))])
