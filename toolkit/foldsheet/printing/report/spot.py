"""One spot's figures and names, taken out of the comparison's arrays."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import Expression, filled, when
from foldsheet.phrasing import printable_line
from foldsheet.poker import entries
from foldsheet.poker.bet import live_pot
from foldsheet.poker.quantity import Unit
from foldsheet.poker.sizing import best, played, tried
from foldsheet.sizing import Sizing
from foldsheet.sizing.cautions import Caution
from foldsheet.values.notation import Notation, decimals_for
from foldsheet.values.spellings import BALANCED_WORD
from foldsheet.values.value import USUAL, Value, value_in

_LONGEST_TEXT = 4000
_ALL_IN = Value(entries.bet_streets, 1)
_IS_ALL_IN = tried.is_all_in(tried.bet)
_IS_SHARE = when(
    filled(tried.as_played),
    filled(entries.bet_share),
    filled(tried.ENTRIES[entries.bet_share.name]),
)
# How a spot's inputs are introduced, in the order in which they are read out.
_FACTS = {
    "pot": "pot",
    "facing": "facing",
    "invested": "already in",
    "stack": "stack",
    "equity": "equity",
    "check_equity": "equity if you check",
    "fold": "folds",
    "rake": "rake",
    "rake_cap": "cap",
    "bubble": "bubble factor",
    "caller_bubble": "caller's bubble factor",
}


class Spots:
    """All of a report's spots. Each array is worked out once, for them all."""

    def __init__(self, sizing: Sizing) -> None:
        self.sizing = sizing
        self._known: dict[tuple[int, bool], tuple[Expression, Array]] = {}
        counts = sizing.comparison.of_size(tried.counts) > 0
        self._counted = np.flatnonzero(counts)
        self.starts = np.searchsorted(self._counted, sizing.comparison.starts)

    def __iter__(self) -> Iterator["Spot"]:
        return (Spot(self, index) for index in range(len(self.sizing)))

    def values(self, expression: Expression, *, by_size: bool) -> Array:
        if (key := (id(expression), by_size)) not in self._known:
            comparison = self.sizing.comparison
            self._known[key] = (
                expression,  # kept, so that no other can take its id
                comparison.of_size(expression)[self._counted]
                if by_size
                else comparison.of_spot(expression),
            )
        return self._known[key][1]

    @cached_property
    def telling_slots(self) -> list[str]:
        """The inputs that tell spots apart where their labels do not."""
        study = self.sizing.study
        several = {slot for slot, values in study.values.items() if len(values) > 1}
        if played.equity_assumed.name in self.sizing.spots.entries:
            several.add("equity")
        if not self.sizing.name_headers and (study.spots is not None or not several - {"bet"}):
            several |= {"pot", "equity"}
        return [slot for slot in _FACTS if slot in several]


@dataclass(frozen=True, eq=False)
class Spot:
    among: Spots
    index: int

    def __getitem__(self, expression: Expression) -> Any:
        return self.among.values(expression, by_size=False)[self.index].item()

    def by_size(self, expression: Expression) -> list[Any]:
        start, stop = self.among.starts[self.index : self.index + 2]
        return list(self.among.values(expression, by_size=True)[start:stop].tolist())

    @property
    def number(self) -> str:
        return f"{self[played.spot_number]:.0f}"

    @cached_property
    def notation(self) -> Notation:
        return Notation(str(self.among.sizing.units[self.index]), decimals_for(self[live_pot]))

    def amount(self, number: float, unit: Unit = Unit.AMOUNT) -> str:
        return self.notation.phrase(number, unit)

    @cached_property
    def names(self) -> list[str]:
        """What tells it from the others. In a member's own report, the member goes unsaid."""
        sizing = self.among.sizing
        labels = [self._label(header) for header in sizing.name_headers]
        facts = [self.facts.get(slot, "") for slot in self.among.telling_slots]
        return [text for text in [*labels, *facts] if text and text != sizing.part]

    @property
    def notes(self) -> dict[str, str]:
        sizing = self.among.sizing
        others = (header for header in sizing.labels if header not in sizing.name_headers)
        return {header: text for header in others if (text := self._label(header))}

    @cached_property
    def facts(self) -> dict[str, str]:
        """Its inputs in words, but for those that it leaves as they usually are."""
        row = {name: each[self.index] for name, each in self.among.sizing.spots.entries.items()}
        facts = {}
        for slot, word in _FACTS.items():
            if slot == "equity":
                facts[slot] = self._equity(value_in(slot, row))
            elif slot == "fold":
                facts[slot] = self._folds(value_in(slot, row))
            elif (value := value_in(slot, row)) and (slot == "pot" or _is_unusual(slot, value)):
                facts[slot] = f"{word} {self.notation.label(value)}"
        return facts

    @property
    def cautions(self) -> list[Caution]:
        return [each for each, spots in self.among.sizing.cautions.items() if spots[self.index]]

    @cached_property
    def sizes(self) -> list[str]:
        """A name for each size that counts."""
        rows = map(self.by_size, (tried.bet, tried.size, _IS_SHARE, _IS_ALL_IN))
        return [self.notation.label(self._size(*row)) for row in zip(*rows, strict=True)]

    @cached_property
    def played_row(self) -> int | None:
        standings = self.by_size(tried.standing)
        return standings.index(tried.PLAYED) if tried.PLAYED in standings else None

    @cached_property
    def best_row(self) -> int | None:
        """None if there is no best size, or it is best not to bet."""
        bet = self[best.best_bet]
        return None if math.isnan(bet) else self.by_size(tried.bet).index(bet)

    def _size(self, bet: float, size: float, is_share: bool, is_all_in: bool) -> Value:
        if is_all_in:
            return _ALL_IN
        if self[entries.facing] and not is_share:
            return Value(entries.bet_times, bet / self[entries.facing])
        is_fraction = math.isclose(size * 12, round(size * 12))
        return Value(entries.bet_share, size if is_fraction or size < 0.01 else round(size, 3))

    def _label(self, header: str) -> str:
        return one_line(str(self.among.sizing.labels[header][self.index]))

    def _equity(self, given: Value | None) -> str:
        share = self.notation.operand(self[played.base_equity], Unit.SHARE)
        if not self[played.has_equity]:
            return f"equity {share} (assumed)"
        if given and given.entry == entries.outs:
            return f"equity {share} ({self.notation.label(given)} on the {self[entries.street]})"
        return f"equity {share}"

    def _folds(self, given: Value | None) -> str:
        if not self[played.has_fold]:
            return f"folds {BALANCED_WORD} (assumed)"
        against = f"against {self[entries.opponent]}" if self[played.has_opponent] else ""
        if given is None or given.entry == entries.opponent:
            return against
        return f"folds {self.notation.label(given)} {against}".rstrip()


def one_line(text: str) -> str:
    """No page has room for more than its start, and measuring the rest would be slow."""
    return printable_line(text[:_LONGEST_TEXT])


def _is_unusual(slot: str, value: Value) -> bool:
    return not math.isnan(float(value.amount)) and value != USUAL[slot][0]
