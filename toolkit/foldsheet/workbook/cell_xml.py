"""Writes cells as XML, each formula with its stored result, which openpyxl cannot do.

A table's rows are filled into one template of bytes, however many there are.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
import orjson

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import is_blank
from foldsheet.workbook.parts.addresses import address
from foldsheet.workbook.parts.book import Chunk, Sheet, Stream
from foldsheet.workbook.parts.table import ROW
from foldsheet.xlsx.addressing import letters

Piece = bytes | list[bytes]  # the same in every row, or one for each

_LONGEST_TEXT = 32_767
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ROW_MARK = b"\x01"  # no escaped text holds it
_LONGEST_NUMBER = 25  # bytes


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


def loose_rows(sheet: Sheet, strings: SharedStrings) -> bytes:
    rows = []
    for row, places in groupby(sorted(sheet.cells), lambda place: place[0]):
        height = sheet.heights.get(row)
        sized = b' ht="%g" customHeight="1"' % height if height else b""
        rows.append(b'<row r="%d"%b>' % (row, sized))
        for place in places:
            value, style, formula = sheet.cells[place]
            kind, stored = _content(value, strings, is_result=formula is not None)
            start = f'<c r="{address(*place)}" s="{sheet.book.style_id(style)}"'.encode()
            rows.append(b"%b%b>%b%b</c>" % (start, kind, _formula(formula), stored))
        rows.append(b"</row>")
    return b"".join(rows)


class RowTemplate:
    def __init__(self, sheet: Sheet, stream: Stream, strings: SharedStrings) -> None:
        self._stream = stream
        self._strings = strings
        fields = stream.table.fields
        self._formulas = stream.table.formulas(range(1, len(fields) + 1), stream.axis_rows)
        styles = (
            sheet.theme.style(field.role, field.unit, starts_block=field.place == 0)
            for field in fields
        )
        self._starts = [
            f'<c r="{letters(column)}{ROW}" s="{sheet.book.style_id(style)}"'
            for column, style in enumerate(styles, 1)
        ]

    @property
    def most_bytes(self) -> int:
        texts = "".join([*self._starts, *filter(None, self._formulas)]).replace(ROW, "1234567")
        return self._stream.rows * (len(texts) + 3 * _LONGEST_NUMBER * len(self._starts))

    def rows(self, advance: Callable[[int], None]) -> Iterator[bytes]:
        top = self._stream.top
        for chunk in self._stream.chunks:
            template, slots = self._for(chunk)
            numbers = _numbers(np.arange(top, top + chunk.rows))
            values = zip(*slots, strict=True) if slots else [()] * chunk.rows
            yield b"".join(
                [
                    (template % row).replace(_ROW_MARK, number)
                    for row, number in zip(values, numbers, strict=True)
                ]
            )
            top += chunk.rows
            advance(chunk.rows)

    def _for(self, chunk: Chunk) -> tuple[bytes, list[list[bytes]]]:
        """A row with %b for whatever differs between these rows, and what goes in each."""
        pieces: list[bytes] = []
        slots: list[list[bytes]] = []

        def add(piece: Piece) -> None:
            if isinstance(piece, bytes):
                pieces.append(piece.replace(b"%", b"%%"))
            else:
                pieces.append(b"%b")
                slots.append(piece)

        def add_with_placeholders(text: str) -> None:
            for index, part in enumerate(_PLACEHOLDER.split(text)):
                if index % 2 == 0:
                    add(part.encode())
                elif part == ROW.strip("{}"):
                    add(_ROW_MARK)
                else:
                    add(_numbers(np.asarray(chunk.figures.given[part], dtype=int)))

        add_with_placeholders(f'<row r="{ROW}">')
        stored: dict[Any, list[bytes]] = {}
        fields = self._stream.table.fields
        for field, start, formula in zip(fields, self._starts, self._formulas, strict=True):
            values = field.stored(chunk.figures, chunk.rows)
            add_with_placeholders(start)
            if values.dtype.kind == "f" and np.isfinite(values).all():
                key = field.value, field.place
                if key not in stored:  # a value and its live twin store the same numbers
                    stored[key] = _numbers(values)
                kind: Piece = b""
                rest: list[Piece] = [b"<v>", stored[key], b"</v>"]
            else:
                kind, texts = self._mixed(values, is_result=formula is not None)
                rest = [texts]
            add(kind)
            add_with_placeholders(">" + _formula(formula).decode())
            for piece in (*rest, b"</c>"):
                add(piece)
        add(b"</row>")
        return b"".join(pieces), slots

    def _mixed(self, values: Array, *, is_result: bool) -> tuple[Piece, Piece]:
        """The type and content of cells that are not all numbers, each distinct one made once."""
        items = [None if item != item else item for item in values.tolist()]
        made = {item: _content(item, self._strings, is_result) for item in dict.fromkeys(items)}
        sides: list[Piece] = []
        for side in range(2):
            distinct = {content[side] for content in made.values()}
            sides.append(distinct.pop() if len(distinct) == 1 else [made[i][side] for i in items])
        return sides[0], sides[1]


def _numbers(values: Array) -> list[bytes]:
    written = orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY)
    return written[1:-1].split(b",")


def _content(value: Any, strings: SharedStrings, is_result: bool) -> tuple[bytes, bytes]:
    """A cell's type attribute and its <v> element."""
    if value is None or is_blank(value):
        return (b' t="str"', b"<v></v>") if is_result else (b"", b"")
    if not isinstance(value, str):
        return b"", b"<v>%b</v>" % orjson.dumps(float(value) + 0.0).removesuffix(b".0")
    if is_result:
        return b' t="str"', b"<v>%b</v>" % _text(value)
    return b' t="s"', b"<v>%b</v>" % strings.index(value)


def _formula(formula: str | None) -> bytes:
    return b"" if formula is None else f"<f>{escape(formula)}</f>".encode()


def _text(text: str) -> bytes:
    """Characters that XML forbids are written as _x0001_, and so is the _ of such a spelling."""
    return escape(_NOT_XML.sub(lambda odd: f"_x{ord(odd[0]):04X}_", text[:_LONGEST_TEXT])).encode()
