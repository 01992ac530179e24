"""Audits every row of a table: its inputs, its formulas and what they store."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.expression import TOLERANCE
from foldsheet.poker.quantity import Quantity
from foldsheet.study.columns import AS_GENERATED
from foldsheet.workbook.layout.chart_fields import HELD_STATE
from foldsheet.workbook.layout.checks import CHECK
from foldsheet.workbook.layout.table import OK, ROW, Field
from foldsheet.workbook.read.entries import as_entry
from foldsheet.workbook.read.findings import (
    Finding,
    changed_value,
    disagree,
    formula_problem,
    stale_result,
)
from foldsheet.workbook.read.tables import FoundTable, as_generated
from foldsheet.workbook.write.styles import Role
from foldsheet.xlsx.addresses import address, row_of
from foldsheet.xlsx.cell_reader import Block, SavedCell


def audit_table(found: FoundTable, generated_curves: Mapping[str, Array]) -> Iterator[Finding]:
    yield from (*found.held.findings, *found.axis.findings)
    fields, columns = found.table.fields, found.columns
    for header in dict.fromkeys(f.header for f, c in zip(fields, columns, strict=True) if not c):
        problem = f"The column “{header}” was deleted or renamed."
        yield Finding(found.sheet, address(found.header.top, 1), problem)
    templates = found.table.formulas(columns, found.axis_rows)
    patterns = [
        _Pattern(found.sheet, column, template)
        for column, template in zip(columns, templates, strict=True)
        if column and template and "#REF!" not in template
    ]
    placed = [(f, c) for f, c in zip(fields, columns, strict=True) if c]
    results = [(f, c) for f, c in placed if f.formula and isinstance(f.value, Quantity)]
    copies = [(f, c) for f, c in placed if f.role is Role.GENERATED and f.value not in found.inputs]
    axis = {name: each[np.newaxis] for name, each in found.axis.given.items()}
    now = {**found.curves, **found.held.given, **axis, HELD_STATE.name: OK}
    then = {**generated_curves, **as_generated(found, generated_curves)}

    for block in found.blocks():
        read = found.read(block)
        yield from read.findings
        lines = np.array(read.lines, dtype=int)
        broken = list(_broken_formulas(found, block, patterns, read.lines))
        yield from broken
        # In a row with a broken formula, every result that follows from it would be named too.
        sound = read.valid & ~np.isin(lines, [row_of(finding.cell) for finding in broken])
        rows = {name: each[sound] for name, each in read.given.items()}
        wrong = _wrong(block, results, lines[sound], now, rows)
        yield from (Finding(found.sheet, cell, stale_result(*pair)) for cell, *pair in wrong)
        has_copy, rows = _generated_rows(found, block, read.lines, generated_curves)
        wrong = _wrong(block, copies, lines[has_copy], then, rows)
        yield from (Finding(found.sheet, cell, changed_value(*pair)) for cell, *pair in wrong)


class _Pattern:
    """One column's formula. Once a program's spelling of it is known, rows need only comparing."""

    def __init__(self, sheet: str, column: int, template: str) -> None:
        self.sheet = sheet
        self.column = column
        self._template = template
        self._spelling = [""]

    def findings(
        self, block: Block, formulas: Mapping[int, str], rows: list[int]
    ) -> Iterator[Finding]:
        values = None
        for row in rows:
            formula = formulas.get(row)
            if formula and formula == str(row).join(self._spelling):
                continue
            values = block.values(self.column) if values is None else values
            cell = SavedCell(values.get(row), formula and unescape(formula))
            if problem := formula_problem(cell, self._template.replace(ROW, str(row))):
                yield Finding(self.sheet, address(row, self.column), problem)
            elif formula:
                self._spelling = re.split(rf"(?<=[A-Z]){row}(?!\d)", formula)


def _broken_formulas(
    found: FoundTable, block: Block, patterns: Sequence[_Pattern], in_use: list[int]
) -> Iterator[Finding]:
    """A row of inputs alone is an added spot, and one of a few formulas alone a coach's totals."""
    formulas = {pattern.column: block.formulas(pattern.column) for pattern in patterns}
    used = set(in_use)
    rows = used & formulas.get(found.headers.get(CHECK, 0), {}).keys()
    if lacking := used - rows:
        for column in formulas:
            rows |= lacking & (formulas[column].keys() | block.values(column).keys())
    spare = Counter(row for each in formulas.values() for row in each.keys() - used)
    rows |= {row for row, count in spare.items() if 2 * count > len(patterns)}
    ordered = sorted(row for row in rows if row > found.header.top)
    for pattern in patterns:
        yield from pattern.findings(block, formulas[pattern.column], ordered)


def _generated_rows(
    found: FoundTable, block: Block, lines: list[int], curves: Mapping[str, Array]
) -> tuple[Array, dict[str, Array]]:
    contents = {
        entry: list(map(block.values(found.headers[entry.label + AS_GENERATED]).get, lines))
        for entry in found.inputs
    }
    marks = [[each is not None for each in contents[entry]] for entry in found.mark_a_row]
    has_copy = np.any(np.array(marks, dtype=bool), axis=0)
    return has_copy, {e.name: as_entry(e, each, curves)[has_copy] for e, each in contents.items()}


def _wrong(
    block: Block,
    fields: Sequence[tuple[Field, int]],
    lines: Array,
    held: Mapping[str, Any],
    rows: Mapping[str, Array],
) -> Iterator[tuple[str, Any, Any]]:
    """Each cell that disagrees with the model: its address, what it stores and what it should."""
    if not len(lines):
        return
    figures = Figures({**held, **{name: each[:, np.newaxis] for name, each in rows.items()}})
    for field, column in fields:
        stored = list(map(block.values(column).get, lines.tolist()))
        expected = field.stored(figures, len(lines))
        doubtful: Any = range(len(lines))
        if expected.dtype.kind == "f" and set(map(type, stored)) == {float}:
            doubtful = np.flatnonzero(
                ~np.isclose(np.array(stored), expected, TOLERANCE, 0)
            ).tolist()
        items = expected.tolist()
        for index in doubtful:
            if disagree(stored[index], items[index]):
                yield address(lines[index], column), stored[index], items[index]
