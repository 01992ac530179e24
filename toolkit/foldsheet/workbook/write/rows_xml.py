"""Turns a sheet's rows into XML.

A table's rows are filled into one template of bytes, however many there are.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.workbook.layout.patterns import ROW, template
from foldsheet.workbook.write.book import Chunk, Sheet, Stream
from foldsheet.xlsx.addresses import address, letters
from foldsheet.xlsx.cell_writer import SharedStrings, content_xml, formula_xml, numbers_xml

Piece = bytes | list[bytes]  # the same in every row, or one for each

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ROW_MARK = b"\x01"  # no escaped text holds it
_LONGEST_VALUE = 40  # bytes, with its tags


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


class RowTemplate:
    def __init__(self, sheet: Sheet, stream: Stream, strings: SharedStrings) -> None:
        self._stream = stream
        self._strings = strings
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
        for chunk in self._stream.chunks:
            blank, slots = self._for(chunk)
            numbers = numbers_xml(np.arange(top, top + chunk.rows))
            values = zip(*slots, strict=True) if slots else [()] * chunk.rows
            yield b"".join(
                [
                    (blank % row).replace(_ROW_MARK, number)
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
                    add(numbers_xml(np.asarray(chunk.figures.given[part], dtype=int)))

        add_with_placeholders(f'<row r="{ROW}">')
        stored: dict[Any, list[bytes]] = {}
        fields = self._stream.table.fields
        for field, start, formula in zip(fields, self._starts, self._formulas, strict=True):
            values = field.stored(chunk.figures, chunk.rows)
            add_with_placeholders(start)
            if values.dtype.kind == "f" and np.isfinite(values).all():
                key = field.value, field.place
                if key not in stored:  # a value and its live twin store the same numbers
                    stored[key] = numbers_xml(values)
                kind: Piece = b""
                rest: list[Piece] = [b"<v>", stored[key], b"</v>"]
            else:
                kind, texts = self._mixed(values, is_result=formula is not None)
                rest = [texts]
            add(kind)
            add_with_placeholders(">" + formula_xml(formula).decode())
            for piece in (*rest, b"</c>"):
                add(piece)
        add(b"</row>")
        return b"".join(pieces), slots

    def _mixed(self, values: Array, *, is_result: bool) -> tuple[Piece, Piece]:
        """The type and content of cells that are not all numbers, each distinct one made once."""
        items = [None if item != item else item for item in values.tolist()]
        made = {item: content_xml(item, self._strings, is_result) for item in dict.fromkeys(items)}
        sides: list[Piece] = []
        for side in range(2):
            distinct = {content[side] for content in made.values()}
            sides.append(distinct.pop() if len(distinct) == 1 else [made[i][side] for i in items])
        return sides[0], sides[1]
