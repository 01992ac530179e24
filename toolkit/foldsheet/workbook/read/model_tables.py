"""The inputs of Results and of a chart's sheet."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from foldsheet.analysis.charts.declarations import CHARTS, Chart
from foldsheet.base.xlsx.addresses import address
from foldsheet.formula.arrays import Array
from foldsheet.poker.entries import no_raise
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.quantity import Quantity
from foldsheet.study.grid import ALWAYS_IN_PLAY
from foldsheet.study.study import Spots
from foldsheet.workbook.layout.chart_fields import ChartFields, key_of
from foldsheet.workbook.layout.names import UNIT_HEADER
from foldsheet.workbook.layout.table import Role
from foldsheet.workbook.layout.validity import conditions
from foldsheet.workbook.read.named_inputs import InputsRead, read_line, read_single
from foldsheet.workbook.read.saved_book import Finding, SavedBook, as_text
from foldsheet.workbook.read.tables import SavedTable, TableInputs, input_columns, lost_column


@dataclass(frozen=True)
class ChartInputs:
    rows: TableInputs
    held: InputsRead
    axis: InputsRead


def charts_in(book: SavedBook) -> dict[str, Chart]:
    """The charts that still have a sheet, by key."""
    charts = {key_of(chart): chart for chart in CHARTS.values()}
    return {key: each for key, each in charts.items() if key in book.record and book.title_of(key)}


def results_inputs(table: SavedTable, shared: Mapping[str, Array]) -> TableInputs:
    columns = input_columns(table, ENTRIES)
    for slot in ("pot", "equity") if no_raise in columns else ALWAYS_IN_PLAY:
        _require_one(table, slot, columns)
    return TableInputs(table, columns, conditions([entry.name for entry in columns]), shared)


def chart_inputs(table: SavedTable, chart: Chart, curves: Mapping[str, Array]) -> ChartInputs:
    book, columns = table.book, input_columns(table, ENTRIES)
    _require_one(table, chart.rows.slot, columns)
    entries = [e for name, e in ENTRIES.items() if f"{table.key}_{name}" in book.references]
    on_axis = [ENTRIES[name] for name in table.axis]
    fields = ChartFields(chart, entries, list(columns), on_axis, table.placement.width)
    table.marks = [columns[entry] for entry in fields.on_axis]  # a spare row has all the others
    names = {entry: fields.name_of(entry) for entry in entries}
    held = read_single(book, names, table.sheet, fields.held_conditions, curves)
    wanted = None if held.findings else fields.row_conditions
    rows = TableInputs(table, columns, wanted, {**curves, **held.given})
    return ChartInputs(rows, held, _read_axis(table, fields, curves))


def _require_one(table: SavedTable, slot: str, columns: Mapping[Quantity, int]) -> None:
    if columns.keys().isdisjoint(SLOTS[slot].entries):
        raise lost_column(table, SLOTS[slot].entries[0].label)


def _read_axis(table: SavedTable, fields: ChartFields, curves: Mapping[str, Array]) -> InputsRead:
    """Emptying a column's heading takes the column away, and is no fault."""
    book, areas = table.book, {entry: table.axis[entry.name] for entry in fields.columns}
    others = [entry.name for entry in (*fields.held, *fields.rows)]
    own = [each for each in fields.cell_conditions if not each.concerns(others)]
    read = read_line(book, areas, own, curves)
    emptied = {
        address(area.top, area.left + place)
        for place in range(fields.width)
        if all(book.values(each)[0][place] in (None, "") for each in areas.values())
        for area in areas.values()
    }
    return InputsRead(read.given, [each for each in read.findings if each.cell not in emptied])


# Reads a table's rows as spots, with a coach's own columns as their labels.


def saved_spots(inputs: TableInputs, findings: list[Finding]) -> Spots:
    table = inputs.table
    ours = {item.where for item in table.items if item.role is not Role.LABEL or item.figure}
    labels = {text: column for text, column in table.headers.items() if text not in ours}
    lines: list[int] = []
    given: dict[str, list[Array]] = defaultdict(list)
    texts: dict[str, list[str]] = defaultdict(list)
    for block in table.blocks():
        read = inputs.read(block)
        findings += read.findings
        lines += read.lines
        for name, column in read.given.items():
            given[name].append(column)
        for header, place in labels.items():
            texts[header] += map(as_text, map(block.values(place).get, read.lines))
    if not lines:
        problem = "There are no rows left. Restore at least one."
        findings.append(Finding(table.sheet, address(table.header.top + 1, 1), problem))
    columns = {header: np.array(each, dtype=object) for header, each in texts.items()}
    units = columns.pop(UNIT_HEADER, None)
    return Spots(
        f"{table.book.path}, {table.sheet}",
        np.array(lines, dtype=int),
        {name: np.concatenate(each) for name, each in given.items()},
        columns,
        None if units is None else units.astype(str),
        are_a_grid=True,
    )
