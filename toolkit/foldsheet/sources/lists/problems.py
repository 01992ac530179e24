"""Collects what is wrong in a list, so that all of it is told at once and in order."""

from collections.abc import Callable, Iterable

import numpy as np

from foldsheet.base.errors import refuse_all
from foldsheet.base.phrasing import listed
from foldsheet.formula.arrays import Array
from foldsheet.sources.lists.table import ListColumn

_MOST_ROWS_NAMED = 8


class Problems:
    def __init__(self, place: str, lines: Array) -> None:
        self.place, self.lines = place, lines
        self._found: list[tuple[int, int, str]] = []
        self._garbled = np.zeros(len(lines), dtype=bool)
        self._bad_by_column: dict[int, Array] = {}
        self.bad_rows = self._garbled.copy()

    def at(self, rows: Array) -> str:
        """The place of these rows, such as "spots.csv, rows 4 and 7"."""
        return f"{self.place}, {rows_named(self.lines[rows])}"

    def rows_bad_in(self, columns: Iterable[ListColumn]) -> Array:
        rows = self._garbled.copy()
        for column in columns:
            rows |= self._bad_by_column.get(column.index, False)
        return rows

    def in_column(self, column: ListColumn, message: str) -> None:
        self._found.append((0, column.index, f"{column_named(column)}: {message}"))

    def in_whole_rows(self, rows: Array, message: str) -> None:
        """Nothing more is said of these rows, as their cells are not where they belong."""
        self._found += [(line, 0, f"row {line}: {message}") for line in self.lines[rows].tolist()]
        self._garbled |= rows
        self.bad_rows |= rows

    def in_rows(self, rows: Array, column: ListColumn, message: str | Callable[[int], str]) -> None:
        """Note one kind of fault in these rows. A function words it for each of them."""
        self._bad_by_column[column.index] = rows | self.rows_bad_in([column])
        self.bad_rows |= rows
        for row in np.flatnonzero(rows & ~self._garbled).tolist():
            line = int(self.lines[row])
            header = f", {column.header}" if column.header else ""
            said = message if isinstance(message, str) else message(row)
            place = f"row {line}{header} (cell {column.letter}{line})"
            self._found.append((line, column.index, f"{place}: {said}"))

    def in_cells(self, column: ListColumn, faults: dict[int, str]) -> None:
        """`faults` are keyed by the code of the distinct cell that has them."""
        if faults:
            rows = np.isin(column.codes, list(faults))
            self.in_rows(rows, column, lambda row: faults[column.codes[row]])

    def refuse(self) -> None:
        refuse_all(self.place, [text for *_, text in sorted(self._found)])


def column_named(column: ListColumn) -> str:
    letter = f"column {column.letter}"
    return f'{letter} ("{column.header}")' if column.header else letter


def rows_named(lines: Array) -> str:
    """Row numbers in words, such as "row 4" or "rows 4, 7 and 9"."""
    numbers = [str(line) for line in lines[:_MOST_ROWS_NAMED]]
    if len(lines) > _MOST_ROWS_NAMED:
        numbers.append(f"{len(lines) - _MOST_ROWS_NAMED:,} more")
    return f"{'row' if len(lines) == 1 else 'rows'} {listed(numbers)}"
