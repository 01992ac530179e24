"""Writes rows as XML, each formula with its stored result, which openpyxl cannot do."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, repeat
from typing import Any
from xml.sax.saxutils import escape

import msgspec
import numpy as np

from foldsheet.base.xlsx.addresses import address, letters
from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import is_blank
from foldsheet.workbook.layout.table import ROW, template
from foldsheet.workbook.write.book import Chunk, Sheet, Stream

# A table's rows are filled into one template of bytes, however many there are.
Piece = bytes | list[bytes]  # the same in every row, or one for each

_MOST_ROWS_IN_FULL = 5000
_ROW_MARK = b"\x01"  # no escaped text holds it
_LONGEST_VALUE = 40  # bytes, with its tags


_LONGEST_TEXT = 32_767
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class SharedStrings:
    def __init__(self) -> None:
        self._indices: dict[str, int] = {}

    def index(self, text: str) -> bytes:
        return b"%d" % self._indices.setdefault(text, len(self._indices))

    def xml(self) -> bytes:
        items = (b'<si><t xml:space="preserve">%b</t></si>' % _text(t) for t in self._indices)
        return (
            b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<sst xmlns='
            b'"http://schemas.openxmlformats.org/spreadsheetml/2006/main" uniqueCount="%d">%b</sst>'
        ) % (len(self._indices), b"".join(items))


def numbers_xml(values: Array) -> list[bytes]:
    """A grid's columns hold long runs of one number, so each run is written once."""
    starts = np.flatnonzero(np.append(True, values[1:] != values[:-1]))
    written = msgspec.json.encode(values[starts].tolist())[1:-1].split(b",")
    lengths = np.diff(starts, append=len(values))
    cells: list[bytes] = np.array(written, object).repeat(lengths).tolist()
    return cells


def content_xml(value: Any, strings: SharedStrings, is_result: bool) -> tuple[bytes, bytes]:
    """A cell's type attribute and its <v> element."""
    if value is None or is_blank(value):
        return (b' t="str"', b"<v></v>") if is_result else (b"", b"")
    if not isinstance(value, str):
        return b"", b"<v>%b</v>" % msgspec.json.encode(float(value) + 0.0).removesuffix(b".0")
    if is_result:
        return b' t="str"', b"<v>%b</v>" % _text(value)
    return b' t="s"', b"<v>%b</v>" % strings.index(value)


def formula_xml(formula: str | None) -> bytes:
    return b"" if formula is None else f"<f>{escape(formula)}</f>".encode()


def _text(text: str) -> bytes:
    """Characters that XML forbids are written as _x0001_, and so is the _ of such a spelling."""
    return escape(_NOT_XML.sub(lambda odd: f"_x{ord(odd[0]):04X}_", text[:_LONGEST_TEXT])).encode()


def loose_rows(sheet: Sheet, strings: SharedStrings) -> bytes:
    rows = []
    for row, places in groupby(sorted(sheet.cells), lambda place: place[0]):
        height = sheet.heights.get(row)
        sized = b' ht="%g" customHeight="1"' % height if height else b""
        rows.append(b'<row r="%d"%b>' % (row, sized))
        for place in places:
            value, style, formula = sheet.cells[place]
            kind, stored = content_xml(value, strings, is_result=formula is not None)
            start = f'<c r="{address(*place)}" s="{sheet.book.style_id(style)}"'.encode()
            rows.append(b"%b%b>%b%b</c>" % (start, kind, formula_xml(formula), stored))
        rows.append(b"</row>")
    return b"".join(rows)


def _row(cells: Sequence[tuple[bytes, bytes]], formulas: Sequence[bytes]) -> bytes:
    pairs = zip(cells, formulas, strict=True)
    xml = b"".join(before + each.replace(b"%", b"%%") + after for (before, after), each in pairs)
    return (b'<row r="%b">%b</row>' % (_ROW_MARK, xml)).replace(ROW.encode(), _ROW_MARK)


class RowTemplate:
    def __init__(self, sheet: Sheet, stream: Stream, strings: SharedStrings) -> None:
        self._stream = stream
        self._strings = strings
        self._is_long = stream.rows > _MOST_ROWS_IN_FULL
        fields = stream.table.fields
        self._formulas = [
            pattern and template(pattern, stream.placement, field.place, sheet.book.placement)
            for field, pattern in zip(fields, stream.table.patterns, strict=True)
        ]
        styles = (
            sheet.theme.style(field.look, field.unit, starts_block=field.place == 0)
            for field in fields
        )
        self._starts = [
            f'<c r="{letters(column)}{ROW}" s="{sheet.book.style_id(style)}"'
            for column, style in enumerate(styles, 1)
        ]

    @property
    def most_bytes(self) -> int:
        cells = zip(self._starts, self._formulas, strict=True)
        xml = b"".join(start.encode() + formula_xml(formula) for start, formula in cells)
        row = len(xml.replace(ROW.encode(), b"1234567")) + _LONGEST_VALUE * len(self._starts)
        return self._stream.rows * row

    def rows(self, advance: Callable[[int], None]) -> Iterator[bytes]:
        top = self._stream.top
        for at, chunk in enumerate(self._stream.chunks):
            first, others = self._formulas_in(at, top, top + chunk.rows - 1)
            cells, slots = self._cells_of(chunk)
            blanks = chain([_row(cells, first)], repeat(_row(cells, others)))
            numbers = numbers_xml(np.arange(top, top + chunk.rows))
            values = zip(*slots, strict=True) if slots else [()] * chunk.rows
            rows = zip(blanks, values, numbers, strict=False)
            yield b"".join([blank.replace(_ROW_MARK, number) % row for blank, row, number in rows])
            top += chunk.rows
            advance(chunk.rows)

    def _formulas_in(self, chunk: int, top: int, bottom: int) -> tuple[list[bytes], list[bytes]]:
        """For a chunk's first row, and for its others. A long table shares them, as Excel does."""
        first = [formula_xml(each) for each in self._formulas]
        others = list(first)
        for at in (at for at, each in enumerate(first) if each and self._is_long):
            tag, column = b'<f t="shared" si="%d"' % (chunk * len(first) + at), letters(at + 1)
            cells = f"{column}{top}:{column}{bottom}".encode()
            first[at] = first[at].replace(b"<f", b'%b ref="%b"' % (tag, cells), 1)
            others[at] = tag + b"/>"
        return first, others

    def _cells_of(self, chunk: Chunk) -> tuple[list[tuple[bytes, bytes]], list[list[bytes]]]:
        """The XML around each formula, with %b where rows differ, and what goes in each."""
        cells, slots = [], []

        def filled_in(piece: Piece) -> bytes:
            if isinstance(piece, bytes):
                return piece.replace(b"%", b"%%")
            slots.append(piece)
            return b"%b"

        stored: dict[Any, list[bytes]] = {}
        fields = self._stream.table.fields
        for field, start, formula in zip(fields, self._starts, self._formulas, strict=True):
            values = field.stored(chunk.figures, chunk.rows)
            if values.dtype.kind == "f" and np.isfinite(values).all():
                key = field.value, field.place
                if key not in stored:  # a value and its live twin store the same numbers
                    stored[key] = numbers_xml(values)
                kind: Piece = b""
                rest: list[Piece] = [b"<v>", stored[key], b"</v>"]
            else:
                kind, texts = self._mixed(values, is_result=formula is not None)
                rest = [texts]
            before = start.encode() + filled_in(kind) + b">"
            cells.append((before, b"".join(map(filled_in, rest)) + b"</c>"))
        return cells, slots

    def _mixed(self, values: Array, *, is_result: bool) -> tuple[Piece, Piece]:
        """The type and content of cells that are not all numbers, each distinct one made once."""
        items = [None if item != item else item for item in values.tolist()]
        made = {item: content_xml(item, self._strings, is_result) for item in dict.fromkeys(items)}
        sides: list[Piece] = []
        for side in range(2):
            distinct = {content[side] for content in made.values()}
            sides.append(distinct.pop() if len(distinct) == 1 else [made[i][side] for i in items])
        return sides[0], sides[1]
