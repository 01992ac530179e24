"""Compares the formulas of a table with the pattern that is recorded for each column."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from foldsheet.base.xlsx.addresses import Area, address
from foldsheet.base.xlsx.archive import RowBlock, SavedCell
from foldsheet.base.xlsx.formulas import are_one_formula, parse
from foldsheet.workbook.layout import table as patterns
from foldsheet.workbook.layout.record import Item
from foldsheet.workbook.layout.table import ROW, MissingColumnError, Role
from foldsheet.workbook.read.formulas import RecordedFormulas, formula_problem, is_built_of
from foldsheet.workbook.read.saved_book import Finding, Remark
from foldsheet.workbook.read.tables import SavedTable, lost_column

_ROWS_CONSULTED = 7


class TableFormulas:
    """Checks a table's formulas, a block of rows at a time."""

    def __init__(self, recorded: RecordedFormulas, table: SavedTable) -> None:
        self.recorded, self.table = recorded, table
        self._columns: dict[int, _Column | None] = {}
        self._bare_rows: list[int] = []
        self._last_row = 0

    def rows(self, block: RowBlock) -> list[int]:
        """The rows that should have formulas. One of inputs alone is noted for `bare_rows`."""
        table = self.table
        rows = table.rows_with_formulas(block)
        for row in sorted(set(table.rows_in_use(block)) - rows):
            if any(
                row in block.values(c) or row in block.formulas(c) for c in table.formula_columns
            ):
                rows.add(row)
            else:
                self._bare_rows.append(row)
        self._last_row = max(rows, default=self._last_row)
        return sorted(rows)

    def findings(self, block: RowBlock, rows: list[int]) -> Iterator[Finding]:
        for item in self.table.items if rows else ():
            for column, place in self.table.columns_of(item).items() if item.formulas else ():
                if column not in self._columns:
                    yield from self._learn(item, column, place, block, rows)
                if expected := self._columns[column]:
                    yield from expected.findings(block, rows)

    def lost_columns(self) -> Iterator[Finding]:
        for item in self.table.recorded:
            if item.where not in self.table.headers and item.role is not Role.LABEL:
                yield lost_column(self.table, item.where).finding

    def bare_rows(self) -> Iterator[Finding]:
        """Names rows without formulas, after the last block. Below the table they are no fault."""
        for row in self._bare_rows:
            problem = (
                "This row has inputs but no formulas, so the sheet shows no results for it. "
                "Copy a whole row onto it, and type its inputs again."
            )
            is_a_gap = row < self._last_row
            yield (Finding if is_a_gap else Remark)(self.table.sheet, address(row, 1), problem)

    def _learn(
        self, item: Item, column: int, place: int | None, block: RowBlock, rows: list[int]
    ) -> Iterator[Finding]:
        """Finds the column's formula. In format 1 that is the possible one that most rows have."""
        table, formulas = self.table, block.formulas(column)
        self._columns[column] = None
        possible, lacking = {}, {}
        for pattern in self.recorded.renamed(item.formulas):
            try:
                text = patterns.template(pattern, table.placement, place, self.recorded.placement)
                possible[pattern] = _Column(self, column, text, pattern)
            except MissingColumnError as error:
                lacking[pattern] = error.args
        consulted = {row: formulas.get(row, "") for row in rows[:_ROWS_CONSULTED]}
        if item.in_parts:
            found = self._built_of(list(possible.values()), column, consulted)
        else:
            found = [c for c in possible.values() for row, f in consulted.items() if c.fits(row, f)]
        if found:
            self._columns[column] = chosen = Counter(found).most_common(1)[0][0]
            yield from self.recorded.names_lost_to(chosen.formula(rows[0]), table.sheet)
        elif item.in_parts:
            problem = f"The formulas of “{item.where}” were changed, or have lost a column."
            yield Finding(table.sheet, address(rows[0], column), problem)
        elif possible and not (lacking and self._leaves_the_table(consulted[rows[0]])):
            self._columns[column] = possible[_nearest(consulted[rows[0]], list(possible))]
        else:
            sheet, header = lacking[_nearest(consulted[rows[0]], list(lacking))]
            yield lost_column(self.recorded.table(self.recorded.sheets[sheet].key), header).finding

    def _leaves_the_table(self, formula: str) -> bool:
        """Whether it refers to a deleted column, or to one whose header is not ours."""
        ours = {column for item in self.table.items for column in self.table.columns_of(item)}
        areas = (Area.read(f"_!{each}") for each in parse(formula)[1])
        return "#REF!" in formula or any(area.left not in ours for area in areas if area)

    def _built_of(
        self, parts: list["_Column"], column: int, formulas: Mapping[int, str]
    ) -> list["_Column"]:
        """A column for each of these formulas that is built of known parts."""
        found: list[_Column] = []
        for row, formula in formulas.items():
            if alike := [each for each in found if each.fits(row, formula)]:
                found.append(alike[0])
            elif is_built_of(formula, [each.formula(row) for each in parts], self.table.sheet):
                found.append(_Column(self, column, ROW.join(_around_row(formula, row)), ""))
        return found


class _Column:
    """One column's formula. Once a program's spelling of it is known, rows need only comparing."""

    def __init__(self, owner: TableFormulas, column: int, template: str, pattern: str) -> None:
        self._recorded, self._table, self._column = owner.recorded, owner.table, column
        self._template, self._pattern = template, pattern
        self._is_same_in_each_row = "{" not in template.replace(ROW, "")
        self._spelling = template.split(ROW)

    def formula(self, row: int) -> str:
        text = self._template.replace(ROW, str(row))
        if self._is_same_in_each_row:
            return text
        start, end = self._runs.get(self._table.keys.get(row), (row, row))
        numbers = {patterns.ROW_ABOVE: row - 1, patterns.RUN_START: start, patterns.RUN_END: end}
        for name, number in numbers.items():
            text = text.replace(f"{{{name}}}", str(number))
        return text

    def fits(self, row: int, formula: str) -> bool:
        return are_one_formula(formula, self.formula(row), self._table.sheet)

    def findings(self, block: RowBlock, rows: list[int]) -> Iterator[Finding]:
        formulas, sheet = block.formulas(self._column), self._table.sheet
        for row in rows:
            formula = formulas.get(row)
            if formula == str(row).join(self._spelling):
                continue
            cell = SavedCell(block.values(self._column).get(row), formula)
            if problem := formula_problem(cell, [self.formula(row)], sheet):
                yield Finding(sheet, address(row, self._column), problem)
            elif formula and self._is_same_in_each_row:
                self._spelling = _around_row(formula, row)

    @cached_property
    def _runs(self) -> dict[Any, tuple[int, int]]:
        """The first and the last row for each key, in the table that the formula sums up."""
        runs: dict[Any, tuple[int, int]] = {}
        if other := re.search(r"\|run\|(\w+)\]", self._pattern):
            for row, key in self._recorded.table(other[1]).keys.items():
                runs[key] = runs.get(key, (row,))[0], row
        return runs


def _nearest(formula: str, patterns: Sequence[str]) -> str:
    """The pattern that reads most like the formula, whichever cells either refers to."""
    bare = re.sub(r"#REF!|\$?[A-Z]+\$?\d+", "@", formula)

    def likeness(pattern: str) -> float:
        return SequenceMatcher(None, bare, re.sub(r"\[.*?\]", "@", pattern)).ratio()

    return max(patterns, key=likeness)


def _around_row(formula: str, row: int) -> list[str]:
    return re.split(rf"(?<=[A-Z]){row}(?!\d)", formula)
