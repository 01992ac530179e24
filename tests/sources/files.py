"""Saves lists and studies, and reads them back as plain values."""

import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.asking import (
    heard,
    unit_of,
)


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def workbook(path, **sheets):
    """A cell is a value, or a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows, start=1):
            for column, cell in enumerate(cells, start=1):
                value, code = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(row, column, value).number_format = code
    book.save(path)
    return path


def contents(path):
    """Each column of the table, with one row for each spot. A blank figure or bet is None."""
    # Left alone, a row without a bet would get every standard size.
    study, _ = heard(foldsheet.load, foldsheet.load(path), bet="37/41")
    frame = foldsheet.table(study)
    frame.loc[(frame["size"] - 37 / 41).abs() < 1e-9, ["bet", "size"]] = None
    return {name: [None if x != x else x for x in frame[name].tolist()] for name in frame}


def some(path, *names):
    found = contents(path)
    return [found[name] for name in names]


def labels(path):
    """The list's own columns, which come before the pot."""
    found = contents(path)
    return {name: found[name] for name in [*found][: [*found].index("pot")]}


def units(path):
    """The units of the rows if they differ, or else the one that heads the amounts."""
    return contents(path).get("unit") or unit_of(path)


def results(path):
    """Every input and result as text, without the list's own columns."""
    frame = foldsheet.table(path).loc[:, "pot":]
    return {name: list(map(str, frame[name])) for name in frame}


def refusal(path):
    with pytest.raises(FoldsheetError) as raised:
        foldsheet.load(path)
    assert raised.type is FoldsheetError  # a bad file, as opposed to a bad command line
    assert path.name in str(raised.value)
    return str(raised.value)
