"""Compares a workbook's formulas with those that its record lists."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from foldsheet.base.xlsx.addresses import Area, address, position_of, sheet_prefix
from foldsheet.base.xlsx.archive import SavedCell
from foldsheet.base.xlsx.formulas import (
    Tree,
    are_one_formula,
    meaning,
    parse,
    parts_of,
    workbook_names_in,
)
from foldsheet.poker import entries
from foldsheet.workbook.layout.record import Item, ItemKind, SheetRecord, sheet_name
from foldsheet.workbook.layout.table import Placement, Role, repeat_of
from foldsheet.workbook.read.saved_book import Finding, LostPartError, Remark, SavedBook, shown
from foldsheet.workbook.read.tables import SavedTable

_LONGEST_FORMULA_SHOWN = 90


def formula_problem(
    cell: SavedCell, expected: Sequence[str], sheet: str, *, in_parts: bool = False
) -> str | None:
    if cell.formula is not None and (
        is_built_of(cell.formula, expected, sheet)
        if in_parts
        else are_one_formula(cell.formula, expected[0], sheet)
    ):
        return None
    mend = "Undo that." if in_parts else f"It should be {_abridged(expected[0])}"
    if cell.formula is None:
        was = "deleted" if cell.value is None else f"overwritten with {shown(cell.value)}"
        return f"The formula was {was}. {mend}"
    return f"The formula was changed to {_abridged(cell.formula)}. {mend}"


def is_built_of(formula: str, parts: Sequence[str], sheet: str) -> bool:
    return set(_tests_in(meaning(formula, sheet))) <= {meaning(each, sheet) for each in parts}


def _tests_in(tree: Tree, joins: Sequence[str] = ("IF",)) -> Iterator[Tree]:
    """What a check is built of, without the functions that join the pieces."""
    if tree[0] not in joins:
        yield tree
        return
    further = ("+",) if tree[0] in ("<=", "+") else ("IF", "AND", "OR", "NOT", "<=")
    for part in parts_of(tree):
        yield from _tests_in(part, further)


def _abridged(formula: str) -> str:
    is_short = len(formula) <= _LONGEST_FORMULA_SHOWN
    return f"={formula}" if is_short else f"={formula[:_LONGEST_FORMULA_SHOWN]}…"


_ALLOWS_FOR_A_LOST_NAME = re.compile("ISREF|IFERROR")


class RecordedFormulas:
    """What each formula of a workbook should be, now that its sheets are as they are."""

    def __init__(self, book: SavedBook) -> None:
        self.book = book
        self.table = cache(lambda key: SavedTable(book, key))
        titles = {key: book.title_of(key) for key in book.record}
        self.sheets = {title: book.record[key] for key, title in titles.items() if title}

    def loose_cells(self, title: str) -> Iterator[tuple[Item, Area]]:
        """The formulas of a sheet that are in no table, and that can still be found."""
        for item in self.sheets[title].of_kind(ItemKind.NAME, ItemKind.CELL):
            if not item.formulas or any(map(self.has_moved, self._sheets_addressed(item, title))):
                continue
            if item.kind is ItemKind.CELL:
                yield item, Area.cell(title, *position_of(item.where))
            elif area := self.book.area(item.where):
                yield item, area

    def loose_findings(self, title: str) -> Iterator[Finding]:
        book, record = self.book, self.sheets[title]
        for item in record.of_kind(ItemKind.NAME):
            yield from self._lost_names([item.where], title)
        cells = list(self.loose_cells(title))
        for item, area in cells:
            cell, expected = book.cell(title, area.top, area.left), self.renamed(item.formulas)
            if problem := formula_problem(cell, expected, title, in_parts=item.in_parts):
                yield Finding(title, address(area.top, area.left), problem)
            elif not _ALLOWS_FOR_A_LOST_NAME.search(cell.formula or ""):
                yield from self.names_lost_to(cell.formula or "", title)
        if self.has_moved(title) and record.of_kind(ItemKind.CELL):
            problem = "Rows or columns were added or deleted, so not every formula was audited."
            yield Remark(title, "A1", problem)
        for repeat, source in self._repeats(record, title):
            if problem := formula_problem(book.cell(title, *repeat), [repeat_of(source)], title):
                yield Finding(title, address(*repeat), problem)

    def names_lost_to(self, formula: str, title: str) -> Iterator[Finding]:
        return self._lost_names(
            sorted(workbook_names_in(parse(formula)[0]) - {"true", "false"}), title
        )

    def renamed(self, formulas: Sequence[str]) -> list[str]:
        """The formulas, with each sheet that they mention under today's title."""
        renames = {sheet_prefix(r.title): sheet_prefix(now) for now, r in self.sheets.items()}
        mention = re.compile(rf"(?<![\w'])(?:{'|'.join(map(re.escape, renames))})")
        return [mention.sub(lambda at: renames[at[0]], each) for each in formulas]

    def placement(self, key: str) -> Placement:
        if key not in self.book.record or not self.book.title_of(key):
            problem = "The sheet was deleted. Undo that, or make the workbook again."
            raise LostPartError(self.book, Finding(key.capitalize(), "A1", problem))
        return self.table(key).placement

    def _lost_names(self, names: Sequence[str], title: str) -> Iterator[Finding]:
        for name in names:
            try:
                self.book.require_area(name, title)
            except LostPartError as lost:
                yield lost.finding

    def _sheets_addressed(self, item: Item, title: str) -> set[str]:
        references = parse(self.renamed(item.formulas[:1])[0])[1]
        areas = (
            Area.read(each if "!" in each else sheet_prefix(title) + each) for each in references
        )
        return {area.sheet for area in areas if area} | (
            {title} if item.kind is ItemKind.CELL else set()
        )

    def has_moved(self, title: str) -> bool:
        if (record := self.sheets.get(title)) is None:
            return True
        area = self.book.area(sheet_name(record.key))
        return area is not None and area.local != record.extent

    def _repeats(self, record: SheetRecord, title: str) -> Iterator[tuple[tuple[int, int], str]]:
        """Each heading that repeats another, and the address of that one."""
        names, shifts = (
            self.book.area(c.name) for c in (entries.opponent_names, entries.opponent_shifts)
        )
        if names and shifts and names.sheet == title:
            for offset in range(min(names.width, shifts.width)):
                yield (names.top, shifts.left + offset), address(names.top, names.left + offset)
        if record.of_kind(ItemKind.BLOCK):
            yield from _repeated_axes(self.table(record.key))


def _repeated_axes(table: SavedTable) -> Iterator[tuple[tuple[int, int], str]]:
    """Every live block after the first repeats the first one's headings."""
    for item in table.items:
        if item.kind is ItemKind.BLOCK and item.role is not Role.GENERATED:
            first = table.headers[item.where]
            for area in (each for each in table.axis.values() if each.left != first):
                for place in range(table.placement.width):
                    yield (area.top, first + place), address(area.top, area.left + place)
