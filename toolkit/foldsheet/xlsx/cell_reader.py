"""Reads a sheet's cells with their formulas and styles, a block of rows at a time.

No library gives a formula, its stored result and its format in one pass. Cells as programs usually
spell them are found by one pattern, which is several times faster than an XML parser. Any other
spelling goes through the parser.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from html import unescape
from typing import IO, NamedTuple
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from foldsheet.xlsx.addresses import Area, column_number, letters, position_of
from foldsheet.xlsx.formulas import moved

_BLOCK_BYTES = 2**20
_LONGEST_ROW = 64 * 2**20
_CELL_START = r'<c r="({columns})(\d+)"(?: s="(\d+)")?(?: t="(\w+)")? ?'
_CELL = _CELL_START + (
    r"(?:/>|>(?:<(f[^>]*?)(?:/>|>([^<]*)</f>))?"
    r"(?:<v(?: [^>/]*)?>([^<]*)</v>|<v ?/>|<is><t(?: [^>/]*)?>([^<]*)</t></is>)?</c>)"
)
_ANY_CELL = re.compile(r"<c[\s>/]")
_ROOT = re.compile(r"<(\w+:)?\w*sheet\b")
_SHEET_DATA = re.compile(r"<(?:\w+:)?sheetData\s*>")
_PREFIX = re.compile(r"(?:(?<=<)|(?<=</))\w+:")
_PREFIXED_ATTRIBUTE = re.compile(r"""\s\w+:\w+=(?:"[^"]*"|'[^']*')(?=[^<>]*>)""")
_MERGED = re.compile(r"""mergeCell\s+ref=["']([A-Z\d:]+)""")
_SHARED_INDEX = re.compile(r"""\bsi=["'](\d+)""")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")

# Column, row, style, type, the formula's tag, formula, stored value and inline text, as XML.
RawCell = tuple[str, str, str, str, str, str, str, str]
Value = float | str


class DamagedFileError(Exception):
    """The file is not the xlsx that it claims to be."""


class SavedCell(NamedTuple):
    value: Value | None = None  # None if empty, or a formula with no stored result
    formula: str | None = None
    style: str = ""


class Block:
    """Some whole rows of a sheet."""

    def __init__(self, cells: list[RawCell], reader: "SheetReader", size: int = 0) -> None:
        self.cells = cells
        self.size = size  # in bytes
        self._reader = reader
        self._values: dict[int, dict[int, Value]] = {}
        self._formulas: dict[int, dict[int, str]] = {}

    @property
    def columns(self) -> list[int]:
        return [column_number(name) for name, cells in self._by_column.items() if cells]

    def values(self, column: int) -> dict[int, Value]:
        """A column's values, by row."""
        if column not in self._values:
            value = self._reader.value
            self._values[column] = {
                int(cell[1]): value(cell[3], cell[6] or cell[7])
                for cell in self._by_column[letters(column)]
                if cell[6] or cell[7] or cell[3] == "str"
            }
        return self._values[column]

    def formulas(self, column: int) -> dict[int, str]:
        """A column's formulas, by row."""
        if column not in self._formulas:
            self._formulas[column] = {
                int(cell[1]): _unescaped_xml(cell[5]) or self._reader.shared_formula(cell)
                for cell in self._by_column[letters(column)]
                if cell[4]
            }
        return self._formulas[column]

    def row(self, row: int) -> dict[int, Value]:
        """A row's values by column, without the cells that show nothing."""
        cells = Block([cell for cell in self.cells if cell[1] == str(row)], self._reader)
        values = {column: cells.values(column).get(row, "") for column in cells.columns}
        return {column: value for column, value in values.items() if value != ""}

    def all_cells(self) -> Iterator[tuple[tuple[int, int], SavedCell]]:
        for name, number, style, *_ in self.cells:
            row, column = int(number), column_number(name)
            cell = SavedCell(self.values(column).get(row), self.formulas(column).get(row), style)
            yield (row, column), cell

    @cached_property
    def _by_column(self) -> dict[str, list[RawCell]]:
        columns = defaultdict(list)
        for cell in self.cells:
            columns[cell[0]].append(cell)
        return columns


class SheetReader:
    def __init__(self, part: IO[bytes], strings: Sequence[str]) -> None:
        self.merged: list[Area] = []  # known once the last block has been read
        self._part = part
        self._strings = strings
        self._shared: dict[str, tuple[str, int, int]] = {}
        self._last_row = 0

    def blocks(self, columns: Collection[int] | None = None) -> Iterator[Block]:
        wanted = "[A-Z]+" if columns is None else "|".join(map(letters, columns))
        whole_cell = re.compile(_CELL.format(columns=wanted))
        for size, xml, has_prefix in self._whole_rows():
            cells = whole_cell.findall(xml)
            expected = len(_ANY_CELL.findall(xml))
            if columns is not None and expected == xml.count('<c r="'):
                expected = len(re.findall(rf'<c r="(?:{wanted})\d', xml))
            if has_prefix or len(cells) != expected or "<!" in xml:
                cells = list(self._parsed(xml))
            if "shared" in xml:
                for column, row, _, _, tag, formula, _, _ in cells:
                    if formula and (index := _SHARED_INDEX.search(tag)):
                        self._shared[index[1]] = unescape(formula), int(row), column_number(column)
            yield Block(cells, self, size)

    def value(self, kind: str, xml: str) -> Value:
        """What a cell of this type stores."""
        try:
            if kind in ("", "n"):
                return float(xml)
            if kind == "s":
                return self._strings[int(xml)]
        except (ValueError, IndexError) as error:
            raise DamagedFileError from error
        if kind == "b":
            return "TRUE" if xml in ("1", "true") else "FALSE"
        return unescaped(_unescaped_xml(xml))

    def shared_formula(self, cell: RawCell) -> str:
        """Excel writes a run of like formulas once, in its first cell."""
        index = _SHARED_INDEX.search(cell[4])
        if not index or index[1] not in self._shared:
            return ""
        formula, row, column = self._shared[index[1]]
        return moved(formula, int(cell[1]) - row, column_number(cell[0]) - column)

    def _whole_rows(self) -> Iterator[tuple[int, str, bool]]:
        """Each piece's size in the file, its rows, and whether their tags have a prefix."""
        piece = self._part.read(_BLOCK_BYTES)
        is_wide = piece.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        decoder = codecs.getincrementaldecoder("utf-16" if is_wide else "utf-8-sig")()
        rest, row_end, has_begun = "", "", False
        while piece:
            rest += decoder.decode(piece)
            if not row_end and (root := _ROOT.search(rest)):
                row_end = f"</{root[1] or ''}row>"
            if not has_begun and (start := _SHEET_DATA.search(rest)):
                rest, has_begun = rest[start.end() :], True
            if has_begun and row_end:
                rows, end, rest = rest.rpartition(row_end)
                yield len(piece), rows + end, ":" in row_end
            if len(rest) > _LONGEST_ROW:
                raise DamagedFileError
            piece = self._part.read(_BLOCK_BYTES)
        if not row_end or not rest.rstrip().endswith(("sheet>", "/>")) or _ANY_CELL.search(rest):
            raise DamagedFileError
        self.merged = list(filter(None, (Area.read(f"_!{at}") for at in _MERGED.findall(rest))))

    def _parsed(self, xml: str) -> Iterator[RawCell]:
        """A row or cell without an address follows the one before it."""
        plain = _PREFIXED_ATTRIBUTE.sub("", _PREFIX.sub("", xml))
        for row in ElementTree.fromstring(f"<rows>{plain}</rows>"):
            self._last_row, column = int(row.get("r", self._last_row + 1)), 0
            for cell in row.iterfind("c"):
                at = cell.get("r")
                self._last_row, column = position_of(at) if at else (self._last_row, column + 1)
                formula, inline = cell.find("f"), cell.find("is")
                yield (
                    letters(column),
                    str(self._last_row),
                    cell.get("s", ""),
                    cell.get("t", ""),
                    "" if formula is None else f'f si="{formula.get("si", "")}"',
                    escape(cell.findtext("f", "")),
                    escape(cell.findtext("v", "")),
                    "" if inline is None else escape(text_in(inline)),
                )


def text_in(item: ElementTree.Element) -> str:
    """The text of a shared or inline string, without its guide to pronunciation."""
    return "".join(run.text or "" for run in (*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")))


def unescaped(text: str) -> str:
    """A character that XML forbids is written like _x0007_."""
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _unescaped_xml(xml: str) -> str:
    """Replacing the usual entities first is much faster over a long column of formulas."""
    if "&" not in xml:
        return xml
    return unescape(xml.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"'))
