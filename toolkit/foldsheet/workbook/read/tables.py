"""Finds our tables again, wherever rows and columns were added, deleted or sorted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from foldsheet.charts.declarations import Chart
from foldsheet.formula.arrays import Array
from foldsheet.poker.entries import facing, facing_share
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.streets import spr
from foldsheet.progress import progress
from foldsheet.study.columns import AS_GENERATED, CHOOSABLE
from foldsheet.study.grid import ALWAYS_IN_PLAY
from foldsheet.workbook.layout.chart_fields import HELD_STATE, ChartFields, key_of
from foldsheet.workbook.layout.checks import generated
from foldsheet.workbook.layout.table import OK, Table, axis_name, header_name
from foldsheet.workbook.layout.validity import Condition, conditions
from foldsheet.workbook.read.entries import UNCALCULATED, as_entry, invalid_entries
from foldsheet.workbook.read.findings import Finding, shown
from foldsheet.workbook.read.named_inputs import (
    LostPartError,
    Read,
    read_line,
    read_single,
    require_area,
)
from foldsheet.workbook.read.saved_book import SavedBook
from foldsheet.workbook.write.sheets import results
from foldsheet.xlsx.addresses import Area, address
from foldsheet.xlsx.cell_reader import Block


@dataclass(frozen=True)
class RowsRead:
    lines: list[int]
    given: dict[str, Array]
    valid: Array
    findings: list[Finding]


@dataclass(frozen=True)
class FoundTable:
    book: SavedBook
    table: Table
    header: Area  # its last cell
    headers: Mapping[str, int]  # the column of each; of a block, its first
    inputs: Sequence[Quantity]
    mark_a_row: Sequence[Quantity]  # a row is in use if it has one of these
    conditions: Sequence[Condition]
    curves: Mapping[str, Array]
    held: Read = field(default_factory=lambda: Read({}))
    axis: Read = field(default_factory=lambda: Read({}))
    axis_rows: Mapping[str, int] = field(default_factory=dict)
    chart: ChartFields | None = None

    @property
    def sheet(self) -> str:
        return self.header.sheet

    @property
    def columns(self) -> list[int | None]:
        """Where each field stands now."""
        firsts = (self.headers.get(each.header) for each in self.table.fields)
        return [
            first and first + (each.place or 0)
            for each, first in zip(self.table.fields, firsts, strict=True)
        ]

    def blocks(self, columns: Sequence[int] | None = None) -> Iterator[Block]:
        with progress(f"Reading {self.sheet}", self.book.size_of(self.sheet)) as advance:
            for block in self.book.blocks(self.sheet, columns):
                yield block
                advance(block.size)

    def read(self, block: Block) -> RowsRead:
        found = {entry: self._contents(block, entry) for entry in self.inputs}
        in_use = {row for entry in self.mark_a_row for row, c in found[entry].items() if c != ""}
        lines = sorted(row for row in in_use if row > self.header.top)
        contents = {entry: list(map(each.get, lines)) for entry, each in found.items()}
        given = {entry.name: as_entry(entry, each, self.curves) for entry, each in contents.items()}

        def locate(entry: Quantity, index: int) -> tuple[str, str]:
            return self.sheet, address(lines[index], self.headers[entry.label])

        if self.held.findings:  # no row can be judged
            return RowsRead(lines, given, np.zeros(len(lines), dtype=bool), [])
        everything = {**self.curves, **self.held.given, **given}
        return RowsRead(
            lines, given, *invalid_entries(self.conditions, everything, contents, locate)
        )

    def _contents(self, block: Block, entry: Quantity) -> dict[int, Any]:
        column = self.headers[entry.label]
        return dict.fromkeys(block.formulas(column), UNCALCULATED) | block.values(column)


def find_results(book: SavedBook, curves: Mapping[str, Array]) -> FoundTable:
    header = require_area(book, header_name(results.KEY), results.TITLE)
    headers = _headers(book, header, header.top)
    inputs = _inputs(book, header, headers)
    for slot in ALWAYS_IN_PLAY:
        if not set(SLOTS[slot].entries) & set(inputs):
            raise _lost_column(book, header, SLOTS[slot].entries[0])
    pairs = [each for each in CHOOSABLE.values() if each == spr or each.name not in ENTRIES]
    before_check = {text: column for text, column in headers.items() if column < header.left}
    places = {q: headers.get(q.label + results.LIVE) or before_check.get(q.label, 0) for q in pairs}
    shown_results = sorted(filter(places.get, pairs), key=places.__getitem__)
    table = results.results_table(inputs, shown_results)
    wanted = conditions([entry.name for entry in inputs])
    return FoundTable(book, table, header, headers, inputs, inputs, wanted, curves)


def find_chart(book: SavedBook, chart: Chart, curves: Mapping[str, Array]) -> FoundTable | None:
    """None if the workbook has no sheet for it, or no longer has."""
    key = key_of(chart)
    anchors = (book.area(name) for name in (header_name(key), f"{key}_{HELD_STATE.name}"))
    if not any(anchors):
        return None
    header = require_area(book, header_name(key), chart.sheet)
    axis = {
        entry: require_area(book, axis_name(key, name), chart.sheet)
        for name, entry in ENTRIES.items()
        if axis_name(key, name) in book.references
    }
    headers = _headers(book, header, header.top)
    if axis:
        headers |= _headers(book, header, min(area.top for area in axis.values()) - 1)
    on_axis = SLOTS[chart.rows.slot].entries
    inputs = sorted(_inputs(book, header, headers), key=lambda entry: entry in on_axis)
    if not set(on_axis) & set(inputs):
        raise _lost_column(book, header, on_axis[0])
    held = [entry for name, entry in ENTRIES.items() if f"{key}_{name}" in book.references]
    width = max((area.right - area.left + 1 for area in axis.values()), default=1)
    fields = ChartFields(chart, held, inputs, list(axis), width)

    names = {entry: fields.name_of(entry) for entry in held}
    return FoundTable(
        book,
        fields.table,
        header,
        headers,
        inputs,
        fields.on_axis,
        fields.row_conditions,
        curves,
        held=read_single(book, names, chart.sheet, fields.held_conditions, curves),
        axis=_read_axis(book, fields, axis, curves),
        axis_rows={entry.name: area.top for entry, area in axis.items()},
        chart=fields,
    )


def as_generated(found: FoundTable, curves: Mapping[str, Array]) -> dict[str, Any]:
    """The held inputs and the axis of a table, as they were when it was written."""
    if (fields := found.chart) is None:
        return {}
    names = {entry: fields.name_of(generated(entry)) for entry in fields.held}
    areas = {
        entry: require_area(found.book, fields.axis_names(entry)[1], found.sheet)
        for entry in fields.columns
    }
    axis = read_line(found.book, areas, (), curves).given
    held = read_single(found.book, names, found.sheet, curves=curves).given
    return {**held, **{name: each[np.newaxis] for name, each in axis.items()}, HELD_STATE.name: OK}


def _read_axis(
    book: SavedBook,
    fields: ChartFields,
    areas: Mapping[Quantity, Area],
    curves: Mapping[str, Array],
) -> Read:
    """Clearing a column's head takes the column away, and is no fault."""
    others = [entry.name for entry in (*fields.held, *fields.rows)]
    own = [each for each in fields.cell_conditions if not each.concerns(others)]
    read = read_line(book, areas, own, curves)
    cleared = {
        address(area.top, area.left + place)
        for place in range(fields.width)
        if all(
            book.cell(a.sheet, a.top, a.left + place).value in (None, "") for a in areas.values()
        )
        for area in areas.values()
    }
    return Read(read.given, [each for each in read.findings if each.cell not in cleared])


def _headers(book: SavedBook, header: Area, row: int) -> dict[str, int]:
    """Of two like headers the second gets its column's address added."""
    found: dict[str, int] = {}
    for block in book.blocks(header.sheet):
        for column, value in sorted(block.row(row).items()):
            text = value.strip() if isinstance(value, str) else shown(value)
            found[f"{text} ({address(row, column)})" if text in found else text] = column
        if found:
            break
    return found


def _inputs(book: SavedBook, header: Area, headers: Mapping[str, int]) -> list[Quantity]:
    """Those that the formulas use. A column that a coach added has no copy as generated."""
    inputs = [entry for entry in ENTRIES.values() if entry.label + AS_GENERATED in headers]
    for entry in inputs:
        if entry.label not in headers:
            raise _lost_column(book, header, entry)
    for entry in ENTRIES.values():
        is_worked_out = entry == spr or (entry == facing and facing_share in inputs)
        if entry.label in headers and entry not in inputs and not is_worked_out:
            problem = (
                f"The column “{entry.label}” has no “{entry.label}{AS_GENERATED}”, so the formulas "
                "may not use it. Restore that column, or give this one another header."
            )
            cell = address(header.top, headers[entry.label])
            raise LostPartError(book, Finding(header.sheet, cell, problem))
    return inputs


def _lost_column(book: SavedBook, header: Area, entry: Quantity) -> LostPartError:
    problem = f"The column “{entry.label}” was deleted or renamed. Restore it, with that header."
    return LostPartError(book, Finding(header.sheet, address(header.top, 1), problem))
