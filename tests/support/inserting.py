"""Inserts and deletes rows and columns as a spreadsheet program does.

openpyxl moves the cells, but leaves every formula and name pointing at the old addresses.
"""

import re

from openpyxl.utils import column_index_from_string, get_column_letter

_CORNER = r"\$?[A-Z]{1,3}\$?\d+"
_TEXT_OR_REFERENCE = re.compile(
    rf""""[^"]*"|(?<![\w.$])(?:('[^']+'|\w+)!)?({_CORNER}(?::{_CORNER})?|\$[A-Z]+:\$[A-Z]+)(?![\w(])"""
)
_ROW, _COLUMN = r"\d+", "[A-Z]+"


def insert_row(sheet, row):
    _shift(sheet, sheet.insert_rows, _ROW, row, 1)


def delete_row(sheet, row):
    _shift(sheet, sheet.delete_rows, _ROW, row, -1)


def insert_column(sheet, column):
    _shift(sheet, sheet.insert_cols, _COLUMN, column, 1)


def delete_column(sheet, column):
    _shift(sheet, sheet.delete_cols, _COLUMN, column, -1)


def _shift(sheet, move_cells, part, at, step):
    def adjusted(formula, own_sheet):
        def reference(match):
            if not match[2] or (match[1] or own_sheet).strip("'") != sheet.title:
                return match[0]
            return match[0].removesuffix(match[2]) + _moved(match[2], part, at, step)

        return _TEXT_OR_REFERENCE.sub(reference, formula)

    for merged in list(sheet.merged_cells.ranges):
        sheet.unmerge_cells(str(merged))
    move_cells(at)
    for each in sheet.parent:
        for cell in (cell for row in each.iter_rows() for cell in row if cell.data_type == "f"):
            cell.value = adjusted(cell.value, each.title)
    for name in sheet.parent.defined_names.values():
        name.attr_text = adjusted(name.attr_text, "")


def _moved(cells, part, at, step):
    """A range grows or shrinks, and a reference to nothing but deleted cells is lost."""
    read, write = (int, str) if part == _ROW else (column_index_from_string, get_column_letter)
    if not (ends := [read(each) for each in re.findall(part, cells)]):
        return cells
    if step < 0 and set(ends) == {at}:
        return "#REF!"
    first = ends[0] + step * (ends[0] >= at + (step < 0))
    moved = iter([first, ends[-1] + step * (ends[-1] >= at)])
    return re.sub(part, lambda _: write(next(moved)), cells)
