"""Folds and equities of a row of the model, counted from its cards.

Each function takes the text of one spot's cards, and then for each row that has them: the
opponent, the opponents' `calls`, the size that they face and the share of their range that is to
fold. Who calls is said by the cards' `range`; or else by the opponent's `calls`; or else that share
folds, weakest first.
"""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from foldsheet.errors import FoldsheetError
from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import is_blank
from foldsheet.poker.cards.card import CardsError
from foldsheet.poker.cards.defence import Defence
from foldsheet.poker.cards.hands import Floats
from foldsheet.poker.cards.showdown import Calls, Showdown, showdown_in

Measure = Callable[[Showdown, Defence, Floats], Floats]


def calls_text(calls: Iterable[tuple[str, Calls]]) -> str:
    """Every opponent's `calls` as one text, which is how a formula can hold them."""
    named = {name: each for name, each in calls if each}
    return json.dumps(named) if named else ""


@lru_cache(maxsize=16)
def calls_in(text: str) -> dict[str, Calls]:
    return {name: tuple(map(tuple, each)) for name, each in json.loads(text or "{}").items()}


def defence_of(cards: Showdown, opponent: str, all_calls: str) -> tuple[Defence, bool]:
    """Who calls, and whether its points are sizes, as opposed to shares that fold."""
    if cards.range:
        return cards.fixed_defence(), True
    if calls := calls_in(all_calls).get(opponent):
        try:
            return cards.defence_by_size(calls), True
        except CardsError as error:
            raise FoldsheetError(f"The calls of the opponent {opponent}: {error}") from None
    return cards.defence_by_strength(), False


def counter(measure: Measure) -> Callable[..., Floats]:
    """A function for `counted`, which takes this measure at each row's point of its defence."""

    def count(text: str, opponents: Array, all_calls: Array, sizes: Array, shares: Array) -> Floats:
        cards, found = showdown_in(text), np.empty(len(sizes))
        calls = "" if is_blank(all_calls[0]) else str(all_calls[0])
        for opponent in set(opponents.tolist()):
            rows = opponents == opponent
            defence, is_by_size = defence_of(cards, opponent, calls)
            found[rows] = measure(cards, defence, (sizes if is_by_size else shares)[rows])
        return found

    return count


def count_folds(text: str, is_by_range: Array, opponents: Array, *others: Array) -> Floats:
    """How often they fold in each row. A typed rate beats the cards' `range`."""
    folds = counter(Showdown.fold)(text, opponents, *others)
    is_typed = np.isnan(is_by_range) & (opponents == "") & bool(showdown_in(text).range)
    return np.where(is_typed, others[-1], folds)


def count_equities(text: str, is_wanted: Array, *who_calls: Array) -> Floats:
    """The equity when called in each row, but blank where the row has its own."""
    equities = counter(Showdown.equity_when_called)(text, *who_calls)
    return np.where(np.isnan(is_wanted), np.nan, equities)


def range_equity(text: str) -> float:
    return showdown_in(text).range_equity
