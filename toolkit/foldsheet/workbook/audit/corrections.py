"""Says where a sound formula of an earlier release gives a result that has been corrected since."""

from collections.abc import Iterator
from typing import Any

from foldsheet.phrasing import counted
from foldsheet.workbook.read.findings import Remark, shown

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
                f"In all, that changes {counted(self._count, 'cell')} of {labels}. For today's "
                "figures, make a new workbook from this one.",
            )
