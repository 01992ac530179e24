"""One of a report's tables, as it was saved."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from foldsheet.formula.arrays import Array
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.sizing import played
from foldsheet.workbook.layout.validity import Condition
from foldsheet.workbook.read.entries import as_entry, invalid_entries
from foldsheet.workbook.read.findings import Finding
from foldsheet.workbook.read.named_inputs import LostPartError
from foldsheet.workbook.read.saved_book import SavedBook
from foldsheet.workbook.report import links
from foldsheet.workbook.report.figures import member_number
from foldsheet.xlsx.addresses import address

_ANEW = "Undo that, or make the report again."


class SavedSheet:
    """A table's rows are those that have the number of a spot, or on Totals of a member."""

    def __init__(self, book: SavedBook, title: str) -> None:
        self.book, self.title = book, title
        if title not in book.sheets:
            raise self.lost("A1", "The sheet was deleted or renamed.")
        cells = next(book.blocks(title)).row(1)
        self.headers = [cells.get(column) for column in range(1, max(cells, default=0) + 1)]

    def lost(self, cell: str, problem: str) -> LostPartError:
        return LostPartError(self.book, Finding(self.title, cell, f"{problem} {_ANEW}"))

    def column(self, header: str) -> int:
        if header not in self.headers:
            raise self.lost("A1", f"The column “{header}” was deleted or renamed.")
        return self.headers.index(header) + 1

    def between(self, first: str, last: str) -> list[Any]:
        return self.headers[self.column(first) : self.column(last) - 1]

    @cached_property
    def numbers(self) -> dict[int, int]:
        """By row."""
        key = member_number if self.title == links.TOTALS else played.spot_number
        cells = self._cells([self.column(key.label)])[0]
        return {row: int(value) for row, value in cells.items() if isinstance(value, float)}

    def contents(self, wanted: Sequence[Quantity]) -> dict[Quantity, list[Any]]:
        found = self._cells([self.column(each.label) for each in wanted])
        return {q: list(map(each.get, self.numbers)) for q, each in zip(wanted, found, strict=True)}

    def invalid(
        self,
        conditions: list[Condition],
        contents: Mapping[Quantity, list[Any]],
        curves: Mapping[str, Array],
    ) -> list[Finding]:
        def locate(entry: Quantity, index: int) -> tuple[str, str]:
            return self.title, address(rows[index], self.column(entry.label))

        rows = list(self.numbers)
        return invalid_entries(
            conditions, {**curves, **as_entries(contents, curves)}, contents, locate
        )[1]

    def _cells(self, columns: list[int]) -> list[dict[int, Any]]:
        found: list[dict[int, Any]] = [{} for _ in columns]
        for block in self.book.blocks(self.title, columns):
            for column, cells in zip(columns, found, strict=True):
                cells |= block.values(column)
        return found


def as_entries(
    contents: Mapping[Quantity, list[Any]], curves: Mapping[str, Array]
) -> dict[str, Array]:
    return {entry.name: as_entry(entry, each, curves) for entry, each in contents.items()}
