"""Checks what a formula stores against what it gives from the cells that it refers to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from foldsheet.base.phrasing import how_many
from foldsheet.base.xlsx.addresses import LAST_ROW, Area, address, sheet_prefix
from foldsheet.base.xlsx.archive import RowBlock
from foldsheet.workbook.audit.calculation import Cells, NoResultError, calculate
from foldsheet.workbook.read.saved_book import Finding, Remark, SavedBook, disagree, shown

_KEPT_DIGITS = 1e-13  # a program may save no more of a number than this
_ERRORS = ("#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!")


class _Uncalculated(str):
    """The formula of a cell that stores no result."""


_Columns = dict[int, dict[int, Any]]


class StoredResults:
    def __init__(self, book: SavedBook) -> None:
        self._book = book
        self._sheets: dict[str, _Columns] = {}
        self._near: tuple[str, range, _Columns] = "", range(0), {}
        self._known: dict[tuple[str, str], Cells] = {}

    def move_to(self, sheet: str, block: RowBlock, rows: list[int]) -> None:
        """While formulas keep to these rows, a long sheet need not be held whole."""
        self._near = sheet, range(rows[0], rows[-1] + 1), _columns_of([block])
        self._known = {
            key: cells for key, cells in self._known.items() if key[1][0] in "$" or "!" in key[1]
        }

    def value(self, sheet: str, row: int, column: int) -> Any:
        """What the cell stores, or else what its formula gives. Raises NoResultError."""
        near, rows, columns = self._near
        if sheet != near or row not in rows:
            if sheet not in self._sheets:
                self._sheets[sheet] = _columns_of(self._book.blocks(sheet))
            columns = self._sheets[sheet]
        value = columns[column].get(row)
        if isinstance(value, _Uncalculated):
            columns[column][row] = _ERRORS[0]  # in case the formula leads back to this cell
            value = columns[column][row] = calculate(value, partial(self._look_up, sheet))
        if value in _ERRORS:
            raise NoResultError
        return value

    def stale(self, sheet: str, cells: Iterable[tuple[int, int, str, Any]]) -> Iterator[Finding]:
        """Names each wrong (row, column, formula, stored) that rests on no other wrong one."""
        wrong = {}
        for row, column, formula, stored in cells:
            try:
                if stored is not None:
                    result = calculate(formula, partial(self._look_up, sheet))
                    if disagree(stored, result):
                        wrong[Area.cell(sheet, row, column)] = formula, stored, result
            except NoResultError:
                continue
        for cell, (formula, stored, result) in wrong.items():
            used = self._used_by(formula, sheet)
            numbers = (n for cells in used.values() for n in cells.values if type(n) is float)
            rounding = _KEPT_DIGITS * max(map(abs, numbers), default=0)
            if wrong.keys().isdisjoint(used) and disagree(stored, result, rounding):
                problem = (
                    f"The stored result is {shown(stored)}, but the model gives {shown(result)}. "
                    "Recalculate the workbook and save it."
                )
                yield Finding(sheet, address(cell.top, cell.left), problem)

    def _used_by(self, formula: str, sheet: str) -> dict[Area, Cells]:
        used = {}

        def look_up(reference: str) -> Cells:
            used[self._area(sheet, reference)] = cells = self._look_up(sheet, reference)
            return cells

        calculate(formula, look_up)
        return used

    def _look_up(self, sheet: str, reference: str) -> Cells:
        if (cells := self._known.get((sheet, reference))) is None:
            area = self._area(sheet, reference)
            rows, columns = range(area.top, area.bottom + 1), range(area.left, area.right + 1)
            values = [self.value(area.sheet, row, column) for row in rows for column in columns]
            cells = self._known[sheet, reference] = Cells(values, area.width)
        return cells

    def _area(self, sheet: str, reference: str) -> Area:
        qualified = reference if "!" in reference else sheet_prefix(sheet) + reference
        area = self._book.area(reference) or Area.read(qualified)
        if area is None or area.sheet not in self._book.sheets or area.bottom == LAST_ROW:
            raise NoResultError
        return area


def _columns_of(blocks: Iterable[RowBlock]) -> _Columns:
    columns: _Columns = defaultdict(dict)
    for block in blocks:
        for column in block.columns:
            values, formulas = block.values(column), block.formulas(column)
            columns[column] |= {
                row: _Uncalculated(formulas[row]) for row in formulas.keys() - values
            }
            columns[column] |= values
    return columns


# Says where a sound formula of an earlier release gives a result that has been corrected since.

_CORRECTED = "The formulas are as an earlier release wrote them, and have been corrected since."


class Corrections:
    """Gathers one sheet's results that differ from today's."""

    def __init__(self, sheet: str, cause: str = _CORRECTED) -> None:
        self._sheet, self._cause = sheet, cause
        self._labels: dict[str, None] = {}
        self._first: tuple[str, Any, Any] | None = None
        self._count = 0

    def add(self, label: str, cell: str, stored: Any, today: Any) -> None:
        self._labels[label] = None
        self._first = self._first or (cell, stored, today)
        self._count += 1

    def remarks(self) -> Iterator[Remark]:
        if self._first:
            cell, stored, today = self._first
            labels = ", ".join(f"“{label}”" for label in self._labels)
            yield Remark(
                self._sheet,
                cell,
                f"It shows {shown(stored)}, and foldsheet now gives {shown(today)}. {self._cause} "
                f"In all, that changes {how_many(self._count, 'cell')} of {labels}. For today's "
                "figures, make a new workbook from this one.",
            )
