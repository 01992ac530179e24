"""Reads the inputs that have workbook names: the calculator's, a chart's, and the opponents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from foldsheet.errors import FoldsheetError
from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import Name
from foldsheet.poker import entries
from foldsheet.poker.quantity import Quantity
from foldsheet.workbook.layout import plays
from foldsheet.workbook.layout.checks import generated
from foldsheet.workbook.layout.plays import Play
from foldsheet.workbook.layout.validity import Condition, conditions
from foldsheet.workbook.read.entries import UNCALCULATED, as_entry, invalid_entries
from foldsheet.workbook.read.findings import Finding, shown
from foldsheet.workbook.read.saved_book import SavedBook
from foldsheet.workbook.write.sheets import calculator, opponents
from foldsheet.workbook.write.sheets.opponents import SHARE_LIMITS, mend_for_curve
from foldsheet.xlsx.addresses import Area, address
from foldsheet.xlsx.cell_reader import SavedCell


class LostPartError(FoldsheetError):
    """Something that the model needs was deleted or renamed."""

    def __init__(self, book: SavedBook, finding: Finding) -> None:
        super().__init__(f"{book.path}, {finding}")
        self.finding = finding


@dataclass(frozen=True)
class Read:
    given: dict[str, Any]
    findings: list[Finding] = field(default_factory=list)


def require_area(book: SavedBook, name: str, sheet: str) -> Area:
    if area := book.area(name):
        return area
    problem = f"The cells named {name} were deleted. Undo that, or build the workbook again."
    raise LostPartError(book, Finding(sheet, "A1", problem))


def content_of(cell: SavedCell) -> Any:
    return UNCALCULATED if cell.value is None and cell.formula else cell.value


def read_line(
    book: SavedBook,
    areas: Mapping[Quantity, Area],
    conditions: Iterable[Condition],
    curves: Mapping[str, Array],
) -> Read:
    """Entries that each fill one cell, or one row of cells."""
    contents = {
        entry: [content_of(book.cell(a.sheet, a.top, c)) for c in range(a.left, a.right + 1)]
        for entry, a in areas.items()
    }
    given = {entry.name: as_entry(entry, each, curves) for entry, each in contents.items()}

    def locate(entry: Quantity, index: int) -> tuple[str, str]:
        return areas[entry].sheet, address(areas[entry].top, areas[entry].left + index)

    _, findings = invalid_entries(conditions, {**curves, **given}, contents, locate)
    return Read(given, findings)


def read_single(
    book: SavedBook,
    names: Mapping[Quantity, str],
    sheet: str,
    conditions: Iterable[Condition] = (),
    curves: Mapping[str, Array] | None = None,
) -> Read:
    areas = {entry: require_area(book, name, sheet) for entry, name in names.items()}
    read = read_line(book, areas, conditions, curves or {})
    return Read({name: each[0].item() for name, each in read.given.items()}, read.findings)


def read_curves(book: SavedBook, *, as_generated: bool = False) -> Read:
    if entries.opponent_names.name not in book.references:
        return Read({})

    def area(curve: Name) -> Area:
        return require_area(
            book, (generated(curve) if as_generated else curve).name, opponents.TITLE
        )

    findings = []
    names = ["" if n is None else n for n in book.values(area(entries.opponent_names))[0]]
    for index, name in enumerate(names):
        if not isinstance(name, str) or (name and name.casefold() in map(_folded, names[:index])):
            problem = f"It holds {shown(name)}. Give each opponent a name of its own, in words."
            findings.append(_at(area(entries.opponent_names), 0, index, problem))
    used = [index for index, name in enumerate(names) if name != ""]
    curves = {entries.opponent_names.name: np.array([str(names[index]) for index in used])}

    for curve in (entries.opponent_sizes, *SHARE_LIMITS):
        rows, is_sizes = book.values(area(curve)), curve == entries.opponent_sizes
        columns = [0] if is_sizes else used
        if as_generated:  # a row that a coach inserted is empty here
            rows = [row for row in rows if row[0] is not None]
        numbers = np.array([[_number(row[column]) for column in columns] for row in rows])
        if is_sizes:
            is_valid = np.diff(numbers, axis=0, prepend=0) > 0
            mend = "Give a share of the pot that is larger than the one above it."
        else:
            least, most = SHARE_LIMITS[curve]
            is_valid, mend = (least <= numbers) & (numbers <= most), mend_for_curve(curve)
        for row, column in np.argwhere(~is_valid).tolist():
            problem = f"It holds {shown(rows[row][columns[column]])}. {mend}"
            findings.append(_at(area(curve), row, columns[column], problem))
        curves[curve.name] = numbers[:, 0] if is_sizes else numbers
    return Read(curves, findings)


def _at(area: Area, down: int, across: int, problem: str) -> Finding:
    return Finding(area.sheet, address(area.top + down, area.left + across), problem)


def _number(content: Any) -> float:
    return content if isinstance(content, float) else np.nan


def _folded(name: Any) -> str:
    return str(name).casefold()


def read_play(book: SavedBook, play: Play) -> Read:
    names = {entry: play.name(entry) for entry in plays.ENTRIES}
    return read_single(book, names, calculator.TITLE, conditions([e.name for e in plays.ENTRIES]))
