"""One value of one input, and the standard values that stand in for those not given."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.formula.expression import is_blank
from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit


@dataclass(frozen=True, eq=False)
class Value:
    entry: Quantity  # the way in which it was given, such as a share of the pot
    amount: float | str  # math.nan for "no limit"
    unit: str = ""  # such as "$" or "bb", if one was typed

    @property
    def _key(self) -> tuple[str, float | str]:
        return self.entry.name, "" if is_blank(self.amount) else self.amount  # NaN equals nothing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


_FIRST_LOOK = 1000  # rows; usually enough to find that a list has many different values

Values = Mapping[str, tuple[Value, ...]]  # by slot


def as_values(entry: Quantity, *amounts: float | str) -> tuple[Value, ...]:
    return tuple(Value(entry, amount) for amount in amounts)


def percents(entry: Quantity, first: int, last: int, step: int) -> tuple[Value, ...]:
    return as_values(entry, *(percent / 100 for percent in range(first, last + 1, step)))


BET_SIZES = as_values(entries.bet_share, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1, 1.25, 1.5, 2)
RAISE_SIZES = as_values(entries.bet_times, 2, 2.5, 3, 4)
POT_SIZED = as_values(entries.bet_share, 1)
ALL_IN = Value(entries.bet_streets, 1)
EQUITIES = percents(entries.equity_given, 0, 40, 5)
NO_EQUITY = as_values(entries.equity_given, 0)
TYPICAL_EQUITY = 0.2
BALANCED = as_values(entries.fold_offset, 0)

# What each input is when nobody mentions it. The bet and the equity depend on the job.
USUAL: Values = {
    slot: as_values(declared.entries[0], declared.usual)
    for slot, declared in SLOTS.items()
    if declared.usual is not None
}
_NEUTRAL = {each.entries[0].name: each.usual for each in SLOTS.values() if each.is_neutral}


def makes_a_difference(name: str, amount: float | str) -> bool:
    """Whether an entry matters. No rake, or an empty stack, might as well be left out."""
    return not is_blank(amount) and amount != _NEUTRAL.get(name)


def standard_bets(facing: Any) -> tuple[Value, ...]:
    """Sizes of bets, of raises, or of both if only some spots face a bet."""
    raising = np.asarray(facing) > 0
    return (() if raising.all() else BET_SIZES) + (RAISE_SIZES if raising.any() else ())


def is_standard_for(facing: Any, bet_times: Any) -> Any:
    """Whether a standard size suits a row: a multiple suits a raise, and a share a first bet."""
    return (np.asarray(facing) > 0) == is_filled(bet_times)


def multiples_as_shares(bets: Iterable[Value]) -> tuple[Value, ...]:
    """The bets with each multiple as a share: with no bet to raise, 2x is twice the pot."""
    return distinct(
        Value(entries.bet_share, bet.amount) if bet.entry == entries.bet_times else bet
        for bet in bets
    )


def distinct(values: Iterable[Value]) -> tuple[Value, ...]:
    return tuple(dict.fromkeys(values))


def blank_of(entry: Quantity) -> float | str:
    return "" if entry.unit is Unit.TEXT else math.nan


def as_columns(values: Sequence[Value]) -> dict[str, Array]:
    """A column for each entry that the values use, blank where a value uses another."""
    return {
        entry.name: np.array(
            [value.amount if value.entry == entry else blank_of(entry) for value in values],
            dtype=str if entry.unit is Unit.TEXT else float,
        )
        for entry in dict.fromkeys(value.entry for value in values)
    }


def value_in(slot: str, row: Mapping[str, Any]) -> Value | None:
    """What one row of entries holds for a slot; None if it has no entry of that slot."""
    present = [entry for entry in SLOTS[slot].entries if entry.name in row]
    for entry in present:
        if not is_blank(amount := row[entry.name]):
            return Value(entry, str(amount) if entry.unit is Unit.TEXT else float(amount))
    return Value(present[0], blank_of(present[0])) if present else None


def with_values(spot: Figures, values: Mapping[str, Value]) -> Figures:
    """The spot with these slots given anew, whichever way it had them."""
    gone = {entry.name for slot in values for entry in SLOTS[slot].entries}
    kept = {name: each for name, each in spot.given.items() if name not in gone}
    return Figures(kept | {value.entry.name: value.amount for value in values.values()})


def values_in(slot: str, columns: Mapping[str, Array]) -> tuple[Value, ...]:
    """The value of every row of some columns, if they hold the slot at all."""
    own = {each.name: columns[each.name] for each in SLOTS[slot].entries if each.name in columns}
    rows = (dict(zip(own, row, strict=True)) for row in zip(*own.values(), strict=True))
    return tuple(value for row in rows if (value := value_in(slot, row)))


def distinct_values_in(
    slot: str, columns: Mapping[str, Array], among: Array | None = None, most: int | None = None
) -> tuple[Value, ...]:
    """The first `most` different values, of the rows `among`. Quick even for a million rows."""
    own = {each.name: columns[each.name] for each in SLOTS[slot].entries if each.name in columns}
    if not own:
        return ()
    if among is not None:
        own = {name: column[among] for name, column in own.items()}
    firsts = np.unique(first_alike(column[:_FIRST_LOOK] for column in own.values()))
    if most is None or len(firsts) < most:
        firsts = np.unique(first_alike(own.values()))
    found = values_in(slot, {name: column[firsts[:most]] for name, column in own.items()})
    return distinct(found)


def first_alike(columns: Iterable[Array]) -> Array:
    """For each row, the first row that is the same in every one of these columns."""
    firsts: Any = 0
    for column in columns:
        codes = firsts * len(column) + np.unique(column, return_inverse=True)[1]
        _, places, groups = np.unique(codes, return_index=True, return_inverse=True)
        firsts = places[groups]
    return np.asarray(firsts)
