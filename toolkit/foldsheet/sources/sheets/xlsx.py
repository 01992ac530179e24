"""Reads an Excel workbook.

Calamine gives the values. It drops number formats and reads errors as empty cells, yet 75% is not
0.75 chips and #REF! is not "left out", so a pass over each sheet's XML notes those first.
"""

import datetime
import io
import re
from collections.abc import Iterator
from functools import cache, partial
from typing import IO, Any
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from foldsheet.sources.sheets.cells import (
    Cell,
    Kind,
    Row,
    Sheet,
    Stored,
    check_extent,
    number_cell,
)
from foldsheet.xlsx.addresses import column_number
from foldsheet.xlsx.archive import links_of

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}
# In a format: a quoted text, an escaped sign, a currency, or something that shows nothing.
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')


def xlsx_sheets(package: ZipFile, data: bytes) -> list[Sheet]:
    book = next(iter(_related(package, "", "officeDocument").values()), "xl/workbook.xml")
    parts = _related(package, book, "worksheet")
    formats = _formats(package, book)
    contents = _tree(package, book)
    is_stale = contents.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    sheets = []
    try:
        values = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in contents.iterfind("{*}sheets/{*}sheet"):
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            if link in parts:
                with package.open(parts[link]) as part:
                    marks = _Marks(part, formats)
                name = sheet.attrib["name"]
                rows = list(_rows(values.get_sheet_by_name(name), marks, is_stale))
                sheets.append(Sheet(rows, name, sheet.get("state", "visible") != "visible"))
    except (CalamineError, StopIteration) as error:
        raise BadZipFile from error
    return sheets


def _tree(package: ZipFile, part: str) -> ElementTree.Element:
    return ElementTree.fromstring(package.read(part))


def _related(package: ZipFile, part: str, kind: str) -> dict[str, str]:
    """The parts of one kind to which a part links, by the link's id."""
    links = links_of(part, partial(_tree, package))
    return {key: link.part for key, link in links.items() if link.kind == kind}


def _formats(package: ZipFile, book: str) -> dict[str, str]:
    """The number format of each style that shows more than digits."""
    formats = {}
    for part in _related(package, book, "styles").values():
        styles = _tree(package, part)
        codes = _BUILT_IN_FORMATS | {
            each.attrib["numFmtId"]: each.attrib["formatCode"]
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            if any(_shown(code := codes.get(style.get("numFmtId", ""), ""))):
                formats[str(index)] = code
    return formats


@cache
def _shown(code: str) -> tuple[str, bool]:
    """What a format shows beside the digits, and whether it makes them a percentage."""
    positive = code.partition(";")[0]
    bare = _LITERAL.sub("", positive)
    literals = "".join(map("".join, _LITERAL.findall(positive))).replace("/", " ")
    return (literals + "".join(re.findall(r"[/$€£¥x×]", bare))).strip(), "%" in bare


class _Marks:
    """The formats and the faults of a sheet's cells, by row and then column, counted from 0."""

    def __init__(self, part: IO[bytes], formats: dict[str, str]) -> None:
        self.formats: dict[int, dict[int, str]] = {}
        self.faults: dict[int, dict[int, Stored]] = {}
        self._styles = formats
        self._row = self._column = self._last_row = self._last_column = -1
        self._cell: dict[str, str] = {}
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.ParseFile(part)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._cell = attributes
                if name := attributes.get("r"):
                    letters = name.rstrip("0123456789")
                    self._row = int(name[len(letters) :]) - 1
                    self._column = column_number(letters) - 1
                else:
                    self._column += 1
                self._parser.CharacterDataHandler = None
            case "v" | "is":
                self._value()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
                self._parser.CharacterDataHandler = None
            case "f" if tag != "xm:f":  # that one belongs to a validation, not to a cell
                check_extent(self._row + 1, self._column + 1)
                self._fault(Stored(Kind.UNCALCULATED, ""))

    def _value(self) -> None:
        if self._row > self._last_row or self._column > self._last_column:
            self._last_row = max(self._row, self._last_row)
            self._last_column = max(self._column, self._last_column)
            check_extent(self._last_row + 1, self._last_column + 1)
        kind = self._cell.get("t")
        if kind == "e":
            self._parser.CharacterDataHandler = self._error
        elif kind == "str":  # a formula's text, which may well be empty
            self.faults.get(self._row, {}).pop(self._column, None)
        elif code := self._styles.get(self._cell.get("s", "0")):
            self.formats.setdefault(self._row, {})[self._column] = code

    def _error(self, text: str) -> None:
        self._fault(Stored(Kind.ERROR, text))
        self._parser.CharacterDataHandler = None

    def _fault(self, fault: Stored) -> None:
        self.faults.setdefault(self._row, {})[self._column] = fault


def _rows(sheet: CalamineSheet, marks: _Marks, is_stale: bool) -> Iterator[Row]:
    rows: dict[int, list[Any]] = dict(enumerate(sheet.to_python(skip_empty_area=False)))
    for index, row in rows.items():
        formats = marks.formats.get(index, {})
        row[:] = [
            value if isinstance(value, str) else _cell(value, formats.get(column, ""))
            for column, value in enumerate(row)
        ]
    _add_faults(rows, marks.faults, is_stale)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for index in range(top + 1, min(bottom + 1, len(rows))):
            if any(rows.get(index, ())) and left < min(len(rows[index]), len(rows.get(top, ()))):
                rows[index][left] = rows[top][left]
    return ((index + 1, rows[index]) for index in sorted(rows))


def _add_faults(
    rows: dict[int, list[Cell]], faults: dict[int, dict[int, Stored]], is_stale: bool
) -> None:
    """Some libraries store 0 for every formula, and ask the next program to calculate them."""
    for index, found in faults.items():
        row = rows.setdefault(index, [])
        row += [""] * (max(found, default=0) + 1 - len(row))
    places = [(rows[index], *each) for index, found in faults.items() for each in found.items()]
    results = (row[column] for row, column, _ in places)
    are_zeros = is_stale and all(not each or _is_zero(each) for each in results)
    for row, column, fault in places:
        if are_zeros or not row[column]:
            row[column] = fault


def _is_zero(cell: Cell) -> bool:
    return isinstance(cell, Stored) and cell.text == "0"


def _cell(value: object, code: str) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        shown, percent = _shown(code)
        return number_cell(float(value), shown, percent=percent)
    return Stored(Kind.DATE, str(value)) if isinstance(value, datetime.date) else str(value)
