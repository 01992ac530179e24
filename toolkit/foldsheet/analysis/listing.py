"""A table of figures, in no format. Pages, the terminal, sheets, CSV and JSON all take it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import is_blank
from foldsheet.poker.inputs import NO_LIMITS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.values.notation import Notation, rounded, with_plus

NO_FIGURE = "–"


@dataclass(frozen=True, eq=False)
class ListedColumn:
    """One column of a listing."""

    label: str
    values: Array  # texts, or numbers with NaN for none
    unit: Unit = Unit.TEXT
    name: str = ""  # for programs
    group: str = ""  # on paper, a heading over this column and its neighbours of the same group
    heats: Array | None = None  # shades each cell, from -1 to 1
    has_bars: bool = False  # on paper a share is also drawn
    decimals: int | None = None  # in place of the notation's
    blank: str = NO_FIGURE  # what people read where there is no figure

    @classmethod
    def of(cls, quantity: Quantity, values: Array) -> "ListedColumn":
        blank = NO_LIMITS.get(quantity.name, "")
        return cls(quantity.label, values, quantity.unit, quantity.name, blank=blank)

    @property
    def is_text(self) -> bool:
        return self.unit is Unit.TEXT

    def texts(self, notation: Notation) -> list[str]:
        if self.is_text:
            return list(map(str, self.values.tolist()))
        distinct, picks = np.unique(self.values, return_inverse=True)
        texts = [self._text(number, notation) for number in distinct.tolist()]
        return list(np.array(texts, dtype=object)[picks].tolist())

    def _text(self, number: float, notation: Notation) -> str:
        if is_blank(number):
            return self.blank
        if self.decimals is None:
            return notation.figure(number, self.unit)
        if self.unit.is_percent:
            text = rounded(number * 100, self.decimals)
            if self.unit is Unit.POINTS:
                return with_plus(text)
            return "<1%" if text == "0" and number > 0 else f"{text}%"
        return rounded(number, self.decimals)


@dataclass(frozen=True)
class Listing:
    """A table whose first column names its rows. A label carries its own unit."""

    title: str
    caption: str
    columns: Sequence[ListedColumn]
    marked_row: int | None = None  # on paper it stands out
    minor_rows: int = 0  # so many at its foot only say more of those above


# A table for programs may be too long to hold, so it comes some rows at a time.
Chunks = Iterable[Sequence[ListedColumn]]


def data_column(name: str, values: Array, unit: Unit = Unit.TEXT) -> ListedColumn:
    """A column that people and programs know by the same name."""
    return ListedColumn(name, values, unit, name)


def joined_data(parts: Sequence[Sequence[ListedColumn]]) -> list[ListedColumn]:
    """The rows of several parts that have the same columns."""
    return [
        replace(alike[0], values=np.concatenate([column.values for column in alike]))
        for alike in zip(*parts, strict=True)
    ]
