"""Reads a sheet's cells with their formulas, a block of rows at a time.

No library gives both a formula and its stored result in one pass, and an XML parser would take
five times as long over a million rows.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from html import unescape
from typing import IO, Any, NamedTuple
from xml.sax.saxutils import escape

from openpyxl.formula.translate import Translator

from foldsheet.xlsx.addresses import column_number, letters

_BLOCK_BYTES = 2**20
_LONGEST_ROW = 64 * 2**20
_CELL = (
    r'<c r="({columns})(\d+)"(?: s="\d+")?(?:[^>]*? t="(\w+)")?[^>]*?(?:/>|>\s*'
    r"(?:<(f[^>]*?)(?:/>|>([^<]*)</f>)\s*)?"
    r"(?:<v(?: [^>/]*)?>([^<]*)</v>|<is>(.*?)</is>)?)"
)
_ANY_CELL = re.compile(r"<c[\s>]")
_PREFIX = re.compile(rb"<(\w+:)worksheet\b")
_ADDRESS_NOT_FIRST = re.compile(r'<c(\s[^>]*?)?\s(r="\w+")')
_INLINE_TEXT = re.compile(r"<t(?: [^>/]*)?>([^<]*)</t>")
_SHARED_INDEX = re.compile(r'\bsi="(\d+)"')
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")

# Column, row, type, the start of the formula's tag, formula, stored value, inline text.
Raw = tuple[str, str, str, str, str, str, str]
Shared = dict[str, Any]  # a translator for each shared formula, by its index


class UnusualSheetError(Exception):
    pass


class SavedCell(NamedTuple):
    value: float | str | None = None  # None if empty, or a formula with no stored result
    formula: str | None = None


class Block:
    def __init__(self, cells: list[Raw], strings: Sequence[str], shared: Shared, size: int) -> None:
        self.size = size  # in bytes
        self._cells = cells
        self._strings = strings
        self._shared = shared

    @cached_property
    def _columns(self) -> dict[str, list[Raw]]:
        columns = defaultdict(list)
        for cell in self._cells:
            columns[cell[0]].append(cell)
        return columns

    def values(self, column: int) -> dict[int, float | str]:
        """By row, for the cells that have one."""
        return {
            int(cell[1]): float(cell[5]) if cell[2] in ("", "n") else self._text(cell)
            for cell in self._columns[letters(column)]
            if cell[5] or cell[6]
        }

    def formulas(self, column: int) -> dict[int, str]:
        """By row, still escaped as they are in the file."""
        return {
            int(cell[1]): cell[4] or self._followed(cell)
            for cell in self._columns[letters(column)]
            if cell[3]
        }

    def row(self, row: int) -> dict[int, float | str]:
        """By column, for the cells that have a value."""
        cells = [cell for cell in self._cells if cell[1] == str(row)]
        return {
            column: cell.value
            for (_, column), cell in Block(cells, self._strings, self._shared, 0).all_cells()
            if cell.value is not None and cell.value != ""
        }

    def all_cells(self) -> Iterator[tuple[tuple[int, int], SavedCell]]:
        for column in map(column_number, list(self._columns)):
            values, formulas = self.values(column), self.formulas(column)
            for row in values.keys() | formulas.keys():
                formula = unescape(formulas[row]) if row in formulas else None
                yield (row, column), SavedCell(values.get(row), formula)

    def _text(self, cell: Raw) -> str:
        _, _, kind, _, _, value, inline = cell
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        return unescaped(unescape("".join(_INLINE_TEXT.findall(inline)) or value))

    def _followed(self, cell: Raw) -> str:
        """Excel writes a run of like formulas once, in its first cell."""
        index = _SHARED_INDEX.search(cell[3])
        if not index or index[1] not in self._shared:
            return ""
        return escape(self._shared[index[1]].translate_formula(cell[0] + cell[1])[1:])


def blocks_of(
    part: IO[bytes], strings: Sequence[str], columns: Collection[int] | None
) -> Iterator[Block]:
    wanted = "[A-Z]+" if columns is None else "|".join(map(letters, columns))
    pattern = re.compile(_CELL.format(columns=wanted), re.DOTALL)
    shared: Shared = {}
    for size, xml in _whole_rows(part):
        if xml.count('<c r="') != len(_ANY_CELL.findall(xml)):
            xml = _ADDRESS_NOT_FIRST.sub(r"<c \2\1", xml)
            if xml.count('<c r="') != len(_ANY_CELL.findall(xml)):
                raise UnusualSheetError
        cells = pattern.findall(xml)
        if 't="shared"' in xml:
            for column, row, _, tag, formula, _, _ in cells:
                if formula and (index := _SHARED_INDEX.search(tag)):
                    shared[index[1]] = Translator("=" + unescape(formula), column + row)
        yield Block(cells, strings, shared, size)


def _whole_rows(part: IO[bytes]) -> Iterator[tuple[int, str]]:
    rest, prefix = b"", None
    while piece := part.read(_BLOCK_BYTES):
        if prefix is None:
            prefix = found[1] if (found := _PREFIX.search(piece[:4096])) else b""
        whole, _, rest = (rest + piece).rpartition(b"</%brow>" % prefix)
        if len(rest) > _LONGEST_ROW:
            raise EOFError
        if prefix:
            whole = whole.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</")
        yield len(piece), whole.decode("utf-8")
    if not rest.rstrip().endswith((b"worksheet>", b"/>")):
        raise EOFError


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
