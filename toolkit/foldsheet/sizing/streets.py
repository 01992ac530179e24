"""The cards and the street of each row of a study, as far as it tells them."""

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.poker.cards.showdown import Showdown
from foldsheet.study.study import Study

PREFLOP, FLOP = "preflop", "flop"
_BY_BOARD = {0: PREFLOP, 3: FLOP, 4: "turn", 5: "river"}
_OTHER_WORDS = {"pre": PREFLOP, "pf": PREFLOP}


def showdowns_of(study: Study) -> list[Showdown | None]:
    """For each row of the list, or for the one row of a grid, the cards behind its equity."""
    if (spots := study.spots) is None:
        return [study.showdown]
    has_own = spots.have("equity") | spots.have("cards")
    return [spots.showdowns.get(row) if own else study.showdown for row, own in enumerate(has_own)]


def streets_of(study: Study) -> Array:
    """Each row's street by its board, or else by its Street column; empty if neither says."""
    labels = {} if study.spots is None else study.spots.labels
    named = next((texts for header, texts in labels.items() if header.casefold() == "street"), None)

    def street(row: int, cards: Showdown | None) -> str:
        if cards is not None:
            return _BY_BOARD[len(cards.board)]
        word = "" if named is None else "".join(filter(str.isalpha, named[row].casefold()))
        return _OTHER_WORDS.get(word, word)

    return np.array([street(*each) for each in enumerate(showdowns_of(study))])
