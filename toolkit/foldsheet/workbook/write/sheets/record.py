"""The hidden Record sheet, which lists the workbook's columns, formulas and constants."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from foldsheet.base.xlsx.addresses import address
from foldsheet.formula.expression import Name
from foldsheet.poker.quantity import Quantity
from foldsheet.workbook.layout import record
from foldsheet.workbook.layout.checks import CHECK
from foldsheet.workbook.layout.names import ABOUT_TITLE
from foldsheet.workbook.layout.record import Item, ItemKind, SheetRecord
from foldsheet.workbook.layout.table import Field, Role, Table
from foldsheet.workbook.write.book import Book, Sheet
from foldsheet.workbook.write.styles import Style


def add_record(book: Book) -> None:
    sheets = []
    for sheet in book.sheets.values():
        book.define(record.sheet_name(sheet.key), sheet.extent)
        items = [*_cells(sheet), *(_columns(sheet.stream.table) if sheet.stream else ())]
        own = SheetRecord(sheet.key, sheet.title, sheet.extent.local, items)
        items += [*_loose_constants(sheet), *_rows_of_constants(sheet, own)]
        sheets.append(own)
    hidden = book.add_sheet(record.TITLE, "")
    hidden.worksheet.sheet_state = "hidden"
    hidden.set_widths(16, 10, 32, 12, 24, 100)
    for row, texts in enumerate([record.HEADERS, *record.as_rows(sheets)], 1):
        for column, text in enumerate(texts, 1):
            hidden.put(row, column, str(text), Style(Role.TEXT, "@", bold=row == 1))
    book.define(record.KEY, hidden.extent)


def _columns(table: Table) -> Iterator[Item]:
    for field, pattern in zip(table.fields, table.patterns, strict=True):
        if not field.place:
            kind = ItemKind.COLUMN if field.place is None else ItemKind.BLOCK
            # An input may be typed over, so its formula is not audited.
            formulas = [pattern] if pattern and field.role is not Role.INPUT else []
            yield Item(kind, field.header, field.role, _figure_of(field), formulas)


def _figure_of(field: Field) -> str:
    """The model's name for what a column holds. A user's own label has none."""
    if field.header == CHECK:
        return record.AUDIT
    named = field.value if isinstance(field.value, Name) else field.name
    is_users_label = field.role is Role.LABEL and not isinstance(named, Quantity)
    return named.name if named and not is_users_label else ""


def _cells(sheet: Sheet) -> Iterator[Item]:
    for place, (_, style, formula) in sheet.cells.items():
        name, is_input = sheet.names.get(place), style.role is Role.INPUT
        if name and (formula or is_input):
            yield Item(
                ItemKind.NAME, name, style.role, formulas=[] if is_input else [formula or ""]
            )
        elif formula and not is_input and place not in sheet.repeats:
            yield Item(ItemKind.CELL, address(*place), style.role, formulas=[formula])


def _loose_constants(sheet: Sheet) -> Iterator[Item]:
    rows: dict[int, dict[int, float | str]] = defaultdict(dict)
    for (row, column), (value, style, formula) in sheet.cells.items():
        is_constant = style.role is Role.GENERATED and not (formula or style.is_header)
        if is_constant and sheet.title != ABOUT_TITLE:
            rows[row][column] = record.as_recorded(value)
    for row, constants in rows.items():
        yield Item(ItemKind.VALUES, str(row), Role.GENERATED, formulas=[_as_json(constants)])


def _rows_of_constants(sheet: Sheet, own: SheetRecord) -> Iterator[Item]:
    if not (stream := sheet.stream) or stream.rows > record.MOST_ROWS:
        return
    by_place = {(each.header, each.place or 0): each for each in stream.table.fields}
    fields = [by_place[item.where, at] for item, at in own.constant_columns(stream.placement.width)]
    sheet.stream = stream = replace(stream, chunks=list(stream.chunks))
    for count, figures in stream.chunks:
        for row in zip(*(each.stored(figures, count).tolist() for each in fields), strict=True):
            yield Item(
                ItemKind.ROW,
                "",
                Role.GENERATED,
                formulas=[_as_json([*map(record.as_recorded, row)])],
            )


def _as_json(constants: object) -> str:
    return json.dumps(constants, separators=(",", ":"))
