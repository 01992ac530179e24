"""Every combination of a study's values, a chunk at a time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.formula.expression import Expression
from foldsheet.poker import entries
from foldsheet.poker.bet import live_pot
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.opponents import curve_tables
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.rules import RULES, rules_for
from foldsheet.study.impossible import Impossible
from foldsheet.study.notation import Notation, decimals_for
from foldsheet.study.study import Spots, Study
from foldsheet.study.values import (
    EQUITIES,
    NO_EQUITY,
    USUAL,
    Value,
    Values,
    as_columns,
    blank_of,
    is_standard_for,
    multiples_as_shares,
    standard_bets,
)
from foldsheet.system import limits
from foldsheet.system.errors import InputError

CHUNK_ROWS = 16_384
ALWAYS_IN_PLAY = ("pot", "bet", "equity", "fold")
_RULED_SLOTS = {slot for rule in RULES for slot in rule.about}
_ONE_BLANK_ROW = Spots("", np.zeros(1, dtype=int), {})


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


class Grid:
    """Each spot of the list, with every combination of the values that it leaves out.

    With no list there is one spot, which leaves out everything. `assuming` replaces the
    standard values of inputs that the user did not give.
    """

    def __init__(self, study: Study, assuming: Values | None = None) -> None:
        self.study = study
        self.spots = _ONE_BLANK_ROW if study.spots is None else study.spots
        self.curves = curve_tables(study.opponents)
        self._own = {slot: self.spots.have(slot) for slot in SLOTS}
        self._has_standard_bets = "bet" not in {**study.values, **(assuming or {})}
        self.values = self._values_in_play(assuming or {})
        self._listed = self._listed_entries()
        self._columns = {slot: as_columns(values) for slot, values in self.values.items()}
        self._refuse_if_too_large()
        self.count = self._count_possible_rows()

    @property
    def assumed(self) -> tuple[str, ...]:
        """The main inputs that some rows take from neither the user nor the list."""
        given = self.study.values
        return tuple(slot for slot in ALWAYS_IN_PLAY if self.values[slot] and slot not in given)

    @cached_property
    def entries(self) -> tuple[Quantity, ...]:
        """The entries that rows may fill, in the model's order."""
        used = {*self._listed, *(name for columns in self._columns.values() for name in columns)}
        return tuple(entry for name, entry in ENTRIES.items() if name in used)

    @cached_property
    def notation(self) -> Notation:
        pots = (rows[live_pot].min() for rows in self._walk(["pot", "facing"]))
        return Notation(self.study.unit, decimals_for(float(min(pots))))

    def chunks(self, size: int = CHUNK_ROWS) -> Iterator[Rows]:
        for rows in self._walk(list(self.values), size):
            if len(rows := self._possible(rows) if self._leaves_out else rows):
                yield rows

    def spots_without_equity(self) -> Iterator[Rows]:
        """Every combination but for the equity, with the bet changing fastest."""
        others = [slot for slot in self.values if slot not in ("bet", "equity")]
        return (kept for rows in self._walk([*others, "bet"]) if len(kept := self._possible(rows)))

    def _possible(self, rows: Rows) -> Rows:
        return rows.only(self._are_wanted(rows) & are_possible(rows.figures, len(rows)))

    def _values_in_play(self, assuming: Values) -> dict[str, tuple[Value, ...]]:
        """For each input in play, the values of the rows that leave it out."""
        given = self.study.values
        facing = np.array([value.amount for value in given.get("facing", USUAL["facing"])])
        if self._own["facing"].any():
            listed = self.spots.entries[entries.facing.name][self._own["facing"]]
            facing = listed if self._own["facing"].all() else np.append(listed, facing)
        equities = EQUITIES if self.study.spots is None else NO_EQUITY
        known = {**USUAL, "bet": standard_bets(facing), "equity": equities, **assuming, **given}
        has_outs = entries.outs.name in {*self.spots.entries, *as_columns(known["equity"])}
        in_play = {*ALWAYS_IN_PLAY, *given, *(slot for slot, own in self._own.items() if own.any())}
        in_play = in_play | {"street"} if has_outs else in_play - {"street"}
        if "facing" not in in_play:
            known["bet"] = multiples_as_shares(known["bet"])
        return {
            slot: () if self._own[slot].all() else known[slot]
            for slot, declared in SLOTS.items()
            if slot in in_play and not declared.chart
        }

    def _listed_entries(self) -> dict[str, Array]:
        wanted = {entry.name for slot in self.values for entry in SLOTS[slot].entries}
        listed = {
            name: column
            for name, column in self.spots.entries.items()
            if name in wanted and is_filled(column).any()
        }
        if "facing" not in self.values and entries.bet_times.name in listed:
            shares = listed.get(entries.bet_share.name, math.nan)
            listed[entries.bet_share.name] = np.fmax(shares, listed.pop(entries.bet_times.name))
        folds = self.study.values.get("fold", ())
        if [value.entry for value in folds] == [entries.opponent] and self._own["fold"].any():
            # One opponent for the whole list is also the opponent of rows with a fold of their own.
            named = listed.get(entries.opponent.name, np.array(""))
            balanced = is_filled(listed.get(entries.fold_offset.name, math.nan))
            fills = self._own["fold"] & (named == "") & ~balanced
            listed[entries.opponent.name] = np.where(fills, folds[0].amount, named)
        if entries.opponent.name in {*listed, *as_columns(self.values["fold"])}:
            fixed = self.spots.entries.get(entries.equity_fixed.name)
            if fixed is None and not self.study.views:
                fixed = np.where(self._own["bet"] & self._own["equity"], 1, math.nan)
            if fixed is not None and is_filled(fixed).any():
                listed[entries.equity_fixed.name] = fixed
        return listed

    def _radices(self, slots: Sequence[str]) -> list[Array]:
        """For each slot, how many values each spot takes."""
        return [np.where(self._own[slot], 1, len(self.values[slot])) for slot in slots]

    def _sizes(self, slots: Sequence[str], kind: type = np.int64) -> Array:
        ones: Array = np.ones(len(self.spots), dtype=kind)
        return np.asarray(math.prod(self._radices(slots), start=ones))

    def _refuse_if_too_large(self) -> None:
        count = self._sizes(list(self.values), float).sum()
        if count > limits.GRID_ROWS:
            many = [f"{len(each):,} of {slot}" for slot, each in self.values.items() if each[1:]]
            raise InputError(
                f"The grid has {count:,.0f} rows ({', '.join(many)}), and may have "
                f"{limits.GRID_ROWS:,}. Give fewer values, or take larger steps."
            )

    def _count_possible_rows(self) -> int:
        """Walks only the inputs that rules concern, and says what is left out."""
        ruled = [slot for slot in self.values if slot in _RULED_SLOTS]
        weights = self._sizes([slot for slot in self.values if slot not in ruled])
        kept = np.zeros(len(self.spots), dtype=np.int64)
        impossible = Impossible(self.study)
        for rows in self._walk(ruled, 8 * CHUNK_ROWS):
            wanted, possible = self._are_wanted(rows), are_possible(rows.figures, len(rows))
            np.add.at(kept, rows.spots[wanted & possible], 1)
            if (lost := rows.only(wanted & ~possible)).spots.size:
                impossible.add(lost.spot(0), int(weights[lost.spots].sum()))
        count = int(kept @ weights)
        self._leaves_out = count < self._sizes(list(self.values)).sum()
        impossible.report(kept > 0)
        return count

    def _are_wanted(self, rows: Rows) -> Array:
        if not self._has_standard_bets or "facing" not in self.values:
            return np.ones(len(rows), dtype=bool)
        standard = is_standard_for(rows[entries.facing], rows[entries.bet_times])
        return np.asarray(self._own["bet"][rows.spots] | standard)

    def _walk(self, slots: Sequence[str], size: int = CHUNK_ROWS) -> Iterator[Rows]:
        """Counts through the combinations of these slots, the last of them fastest."""
        slots = [slot for slot in slots if slot in self.values]
        radices, sizes = self._radices(slots), self._sizes(slots)
        ends = np.cumsum(sizes)
        for start in range(0, int(ends[-1]), size):
            index = np.arange(start, min(start + size, ends[-1]))
            spots = np.searchsorted(ends, index, side="right")
            index -= (ends - sizes)[spots]
            given: dict[str, Any] = dict(self.curves)
            for slot, radix in zip(reversed(slots), reversed(radices), strict=True):
                digit: Any = 0
                if len(self.values[slot]) > 1:
                    index, digit = np.divmod(index, radix[spots])
                given |= self._filled(slot, spots, digit)
            if (name := entries.equity_fixed.name) in self._listed:
                given[name] = self._listed[name][spots]
            yield Rows(Figures(given), spots)

    def _filled(self, slot: str, spots: Array, digit: Any) -> Mapping[str, Any]:
        chosen = {name: column[digit] for name, column in self._columns[slot].items()}
        if not self._own[slot].any():
            return chosen
        own = self._own[slot][spots]
        return {
            entry.name: np.where(
                own,
                self._listed[entry.name][spots] if entry.name in self._listed else blank_of(entry),
                chosen.get(entry.name, blank_of(entry)),
            )
            for entry in SLOTS[slot].entries
            if entry.name in self._listed or entry.name in chosen
        }


def are_possible(figures: Figures, shape: int | tuple[int, ...]) -> Array:
    possible = np.ones(shape, dtype=bool)
    for rule in rules_for(figures.given):
        possible &= figures[rule.holds]
    return possible
