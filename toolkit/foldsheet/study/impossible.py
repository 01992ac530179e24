"""Tells the user of combinations that cannot exist."""

from collections.abc import Callable

from foldsheet.errors import FoldsheetError, InputError, warn
from foldsheet.formula.arrays import Array, Figures
from foldsheet.options import option
from foldsheet.phrasing import and_more
from foldsheet.poker import entries
from foldsheet.poker.rules import RULES
from foldsheet.study.study import Study
from foldsheet.values.notation import Notation
from foldsheet.values.value import USUAL, Value, value_in

_MOST_ROWS_NAMED = 12


def why_impossible(spot: Figures, place: Callable[[str], str] = str) -> str | None:
    """The values at fault in one spot, and the mend. `place` is how an input is called."""
    for rule in RULES:
        if not spot[rule.holds]:
            values = (_value_of(slot, spot) for slot in rule.about)
            named = (
                f"{place(slot)} {Notation().label(value)}"
                for slot, value in zip(rule.about, values, strict=True)
            )
            return f"{' with '.join(named)}. {rule.mend}"
    return None


def _value_of(slot: str, spot: Figures) -> Value:
    if slot == entries.stack.name:  # a tournament's stacks may have set it
        return Value(entries.stack, spot.number(entries.stack))
    return value_in(slot, spot.given) or USUAL[slot][0]


class ImpossibleRows:
    """Counts the rows that cannot exist, and keeps the first as an example."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._count = 0
        self._example = ""

    def add(self, example: Figures, count: int) -> None:
        place = str if self._study.sources else option
        self._example = self._example or why_impossible(example, place) or ""
        self._count += count

    def report(self, spots_kept: Array) -> None:
        """Warn of what is left out, or refuse if that is everything."""
        if not self._count:
            return
        spots = self._study.spots
        if not spots_kept.any():
            if sources := self._study.sources:
                place = sources[0] if spots is None else f"{spots.place}, row {spots.lines[0]}"
                raise FoldsheetError(f"{place}: {self._example}")
            raise InputError(self._example)
        message = (
            f"{self._count:,} combinations cannot exist and are left out, such as {self._example}"
            if self._count > 1
            else f"1 combination cannot exist and is left out: {self._example}"
        )
        if spots is not None and not spots_kept.all():
            lines = spots.lines[~spots_kept]
            more = and_more(len(lines) - _MOST_ROWS_NAMED)
            named = ", ".join(map(str, lines[:_MOST_ROWS_NAMED]))
            rows = "rows" if len(lines) > 1 else "row"
            message += f" Nothing is left of {rows} {named}{more} of {spots.place}."
        warn(message)
