"""Walks every combination of some values, for each spot of a list, a chunk at a time."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.formula.expression import Expression
from foldsheet.poker import entries
from foldsheet.poker.facing import faces_all_in
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.rules import are_possible
from foldsheet.study.study import Spots
from foldsheet.study.values.value import Values, as_columns, blank_of, is_standard_for

CHUNK_ROWS = 16_384
ONE_BLANK_SPOT = Spots("", np.zeros(1, dtype=int), {})


@dataclass(frozen=True)
class Rows:
    """Some rows of a grid. A figure that is the same in all of them may be a single number."""

    figures: Figures
    spots: Array  # the row of the spot list that each comes from, counted from 0

    def __len__(self) -> int:
        return len(self.spots)

    def __getitem__(self, expression: Expression) -> Array:
        return self.figures.spread(expression, len(self))

    def only(self, wanted: Array) -> "Rows":
        given = {
            name: each[wanted] if name in ENTRIES and np.ndim(each) else each
            for name, each in self.figures.given.items()
        }
        return Rows(Figures(given), self.spots[wanted])

    def spot(self, index: int) -> Figures:
        """One row, as single numbers."""
        given = self.only(np.array(index)).figures.given
        return Figures({n: np.asarray(v).item() if n in ENTRIES else v for n, v in given.items()})


@dataclass(frozen=True, eq=False)
class Combinations:
    """Each spot with every combination of `values` for the slots that it leaves out."""

    values: Values
    held: Mapping[str, Any]  # the same in every row, such as the opponents' curves
    spots: Spots = ONE_BLANK_SPOT
    listed: Mapping[str, Array] = field(default_factory=dict)  # the spots' entries that count
    has_standard_bets: bool = False
    calls_all_ins: bool = False  # a row that faces an all-in is a call, and not an impossible raise

    @cached_property
    def entry_names(self) -> set[str]:
        names = {*self.listed, *(name for columns in self._columns.values() for name in columns)}
        return names | {entries.no_raise.name} if self.calls_all_ins else names

    def counts(self, slots: Iterable[str], kind: type = np.int64) -> Array:
        """For each spot, the combinations that it has of these slots."""
        ones: Array = np.ones(len(self.spots), dtype=kind)
        return np.asarray(math.prod((self._radices[s] for s in self._in_play(slots)), start=ones))

    def walk(self, slots: Sequence[str], size: int = CHUNK_ROWS) -> Iterator[Rows]:
        """The combinations of these slots, the last of them changing fastest."""
        counts = self.counts(slots)
        ends = np.cumsum(counts)
        starts = ends - counts
        for start in range(0, int(ends[-1]), size):
            index = np.arange(start, min(start + size, ends[-1]))
            spots = np.searchsorted(ends, index, side="right")
            yield self.rows_at(slots, spots, index - starts[spots])

    def rows_at(self, slots: Sequence[str], spots: Array, places: Array) -> Rows:
        """For each of these spots, the combination at that place among its own."""
        given = dict(self.held)
        bet_digit: Any = 0
        for slot in reversed(self._in_play(slots)):
            digit: Any = 0
            if len(self.values[slot]) > 1:
                places, digit = np.divmod(places, self._radices[slot][spots])
            given |= self._filled(slot, spots, digit)
            bet_digit = digit if slot == "bet" else bet_digit
        if self.calls_all_ins:
            given |= self._as_calls(given, ~self._own["bet"][spots] & (bet_digit == 0))
        if (name := entries.equity_fixed.name) in self.listed:
            given[name] = self.listed[name][spots]
        if entries.street.name in given and np.ndim(outs := given.get(entries.outs.name, 0)):
            street = given[entries.street.name]  # a row without outs has no use for the usual one
            is_idle = np.isnan(outs) & np.equal(street, str(entries.street.usual))
            given[entries.street.name] = np.where(is_idle, "", street)
        return Rows(Figures(given), spots)

    def walk_possible(self, slots: Sequence[str], size: int = CHUNK_ROWS) -> Iterator[Rows]:
        for rows in self.walk(slots, size):
            if len(kept := self.possible(rows)):
                yield kept

    def possible(self, rows: Rows) -> Rows:
        return rows.only(self.are_wanted(rows) & are_possible(rows.figures, len(rows)))

    def are_wanted(self, rows: Rows) -> Array:
        """Which rows to keep. A standard size may not suit its row, as a bet's size to a raise."""
        wanted = np.ones(len(rows), dtype=bool)
        if self.has_standard_bets and "facing" in self.values:
            wanted = is_standard_for(rows[entries.facing], rows[entries.bet_times])
        if self.calls_all_ins:
            wanted = np.where(rows.figures[faces_all_in], is_filled(rows[entries.no_raise]), wanted)
        return np.asarray(self._own["bet"][rows.spots] | wanted) if "bet" in self.values else wanted

    @staticmethod
    def _as_calls(given: Mapping[str, Any], among: Array) -> dict[str, Array]:
        """The entries that make a call of each of these rows that faces an all-in."""
        is_call = among & Figures(given)[faces_all_in]
        bets = (entry.name for entry in SLOTS["bet"].entries if entry.name in given)
        return {
            entries.no_raise.name: np.where(is_call, 1, math.nan),
            **{name: np.where(is_call, math.nan, given[name]) for name in bets},
        }

    @cached_property
    def _own(self) -> dict[str, Array]:
        return {slot: self.spots.have(slot) for slot in self.values}

    @cached_property
    def _columns(self) -> dict[str, dict[str, Array]]:
        return {slot: as_columns(values) for slot, values in self.values.items()}

    @cached_property
    def _radices(self) -> dict[str, Array]:
        """For each slot, how many values each spot takes."""
        return {slot: np.where(own, 1, len(self.values[slot])) for slot, own in self._own.items()}

    def _in_play(self, slots: Iterable[str]) -> list[str]:
        return [slot for slot in slots if slot in self.values]

    def _filled(self, slot: str, spots: Array, digit: Any) -> Mapping[str, Any]:
        chosen = {name: column[digit] for name, column in self._columns[slot].items()}
        if not SLOTS[slot].is_among(self.listed):
            return chosen
        own = self._own[slot][spots]
        return {
            entry.name: np.where(
                own,
                self.listed[entry.name][spots] if entry.name in self.listed else blank_of(entry),
                chosen.get(entry.name, blank_of(entry)),
            )
            for entry in SLOTS[slot].entries
            if entry.name in self.listed or entry.name in chosen
        }
