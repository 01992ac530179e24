"""Finds the list among a file's sheets, and gathers its cells by column."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.sources.lists.headers import header_score, is_figure
from foldsheet.sources.sheets.cells import Cell, Row, Sheet, text_of
from foldsheet.sources.sheets.opening import open_sheets
from foldsheet.system.errors import FoldsheetError, warn

_ROWS_SEARCHED = 100
_CHUNK_ROWS = 4096
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u200e\u200f"))


@dataclass(frozen=True, eq=False)
class Column:
    """Each distinct cell is held once, so that it is also parsed only once."""

    header: str
    index: int  # counted from 0
    cells: Sequence[Cell]
    codes: Array  # for each row, which of the cells it has

    def spread(self, values: Sequence[Any], kind: type = object) -> Array:
        """One value for each distinct cell, as one for each row."""
        return np.array(values, dtype=kind)[self.codes]

    def where(self, holds: Callable[[Cell], object]) -> Array:
        return self.spread([bool(holds(cell)) for cell in self.cells], bool)

    def text_at(self, row: int) -> str:
        return text_of(self.cells[self.codes[row]])

    def only(self, rows: Array) -> "Column":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Column(self.header, self.index, [self.cells[code] for code in used], codes)


@dataclass(frozen=True, eq=False)
class Table:
    place: str
    lines: Array  # each row's number in its file
    columns: list[Column]
    delimiter: str
    headers: list[str]  # the whole row, with those of empty and unwanted columns


@dataclass
class _Candidate:
    sheet: Sheet
    rest: Iterator[Row] = field(init=False)

    def __post_init__(self) -> None:
        rows = (row for row in self.sheet.rows if any(row[1]))
        start = list(islice(rows, _ROWS_SEARCHED))
        scores = [header_score(cells) for _, cells in start]
        self.score = max(scores, default=0)
        at = scores.index(self.score) if self.score else len(start)
        self.above, self.header = start[:at], start[at][1] if self.score else []
        self.has_rows = len(start) > at + 1
        self.rest = chain(start[at + 1 :], rows)


def read_table(path: Path, is_wanted: Callable[[list[str]], list[bool]]) -> Table:
    """`is_wanted` says, of the headers, which columns are worth gathering."""
    candidates = [_Candidate(sheet) for sheet in open_sheets(path, header_score)]
    lists = [each for each in candidates if each.score]
    if not lists:
        raise FoldsheetError(_no_header(path, candidates))
    best = max(lists, key=lambda each: (each.has_rows, not each.sheet.hidden, each.score))
    place = f'{path} (sheet "{best.sheet.name}")' if len(candidates) > 1 else str(path)
    if others := [f'"{each.sheet.name}"' for each in lists if each is not best and each.has_rows]:
        warn(
            f"Only {place} is read, but there seem to be spots on {', '.join(others)} too. "
            "Put all the spots on one sheet."
        )
    for number, cells in best.above:
        if sum(map(bool, cells)) > 1 and any(is_figure(text_of(cell)) for cell in cells):
            warn(f"{place}, row {number}: its figures stand above the header and are not read.")
    headers = [" ".join(text_of(tidy(cell)).split()) for cell in best.header]
    lines, columns = _gathered(best.rest, headers, is_wanted(headers))
    return Table(place, lines, columns, best.sheet.delimiter, headers)


def _no_header(path: Path, candidates: list[_Candidate]) -> str:
    rows = [cells for each in candidates for _, cells in each.above]
    texts = [[text for cell in cells if (text := text_of(tidy(cell)))] for cells in rows]
    mend = "A spot list needs a row of headers such as pot, bet, equity and fold"
    if not any(texts):
        return f"{path} is empty. {mend}."
    widest = max(texts, key=len)
    seen = " ".join(", ".join(widest).split())
    if any(each.sheet.delimiter for each in candidates):
        mend += ", with commas, semicolons or tabs between them"
    return f'{path} has no header that names an input, only "{seen[:80]}". {mend}.'


def tidy(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    return cell.replace("\r\n", "\n").strip()


def _gathered(
    rows: Iterator[Row], headers: list[str], wanted: list[bool]
) -> tuple[Array, list[Column]]:
    lines: list[int] = []
    distinct: dict[int, dict[Cell, int]] = defaultdict(
        lambda: defaultdict(count(1).__next__, {"": 0})
    )
    pieces: dict[int, list[tuple[int, Array]]] = defaultdict(list)
    while chunk := list(islice(rows, _CHUNK_ROWS)):
        numbers, records = zip(*chunk, strict=True)
        for index, cells in enumerate(zip_longest(*records, fillvalue="")):
            if (index >= len(wanted) or wanted[index]) and any(cells):
                codes = np.fromiter(map(distinct[index].__getitem__, cells), np.int32, len(cells))
                pieces[index].append((len(lines), codes))
        lines += numbers
    columns = []
    for index in sorted({*pieces, *(i for i, each in enumerate(headers) if each and wanted[i])}):
        codes = np.zeros(len(lines), np.int32)
        for start, piece in pieces[index]:
            codes[start : start + len(piece)] = piece
        header = headers[index] if index < len(headers) else ""
        columns.append(Column(header, index, list(map(tidy, distinct[index])), codes))
    return np.array(lines, dtype=int), columns
