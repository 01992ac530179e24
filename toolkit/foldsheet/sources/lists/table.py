"""Finds the list among a file's sheets, and gathers its cells by column."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from foldsheet.base.errors import FoldsheetError, warn
from foldsheet.base.xlsx.addresses import letters
from foldsheet.formula.arrays import Array
from foldsheet.sources.lists.headers import are_units, header_score, is_figure
from foldsheet.sources.sheets.cells import Cell, Row, SheetCells, text_of
from foldsheet.sources.sheets.opening import ROWS_SEARCHED, open_sheets
from foldsheet.study.values.spellings import quoted

_CHUNK_ROWS = 4096
_INVISIBLE = str.maketrans("\xa0\u202f", "  ", "\ufeff\u200b\u2060\u200e\u200f")


@dataclass(frozen=True, eq=False)
class ListColumn:
    """Each distinct cell is held once, so that it is also parsed only once."""

    header: str
    index: int  # counted from 0
    cells: Sequence[Cell]
    codes: Array  # for each row, which of the cells it has

    @property
    def letter(self) -> str:
        return letters(self.index + 1)

    def spread(self, values: Sequence[Any], kind: type = object) -> Array:
        """One value for each distinct cell, as one for each row."""
        return np.array(values, dtype=kind)[self.codes]

    def where(self, holds: Callable[[Cell], object]) -> Array:
        answers = np.fromiter(map(holds, self.cells), bool, len(self.cells))
        return np.asarray(answers[self.codes])

    def text_at(self, row: int) -> str:
        return text_of(self.cells[self.codes[row]])

    def only(self, rows: Array) -> "ListColumn":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return ListColumn(
            self.header, self.index, [self.cells[code] for code in used.tolist()], codes
        )


@dataclass(frozen=True, eq=False)
class ListTable:
    place: str
    lines: Array  # each row's number in its file
    widths: Array  # and how many cells it has
    columns: list[ListColumn]
    delimiter: str
    headers: list[str]  # the whole row, with those of empty and unwanted columns


class _Candidate:
    """A sheet, divided at the row that looks most like a header."""

    def __init__(self, sheet: SheetCells) -> None:
        self.sheet = sheet
        rows = (row for row in sheet.rows if any(row[1]))
        start = list(islice(rows, ROWS_SEARCHED))
        scores = [header_score(cells) for _, cells in start]
        self.score = max(scores, default=0)
        at = scores.index(self.score) if self.score else len(start)
        self.above, below = start[:at], start[at + 1 :]
        self.headers = list(map(_line, start[at][1])) if self.score else []
        if below and are_units(units := list(map(_line, below[0][1]))):
            pairs = zip_longest(self.headers, units, fillvalue="")
            self.headers = [f"{header} {unit}".strip() for header, unit in pairs]
            del below[0]
        self.has_rows = bool(below)
        self.rest = chain(below, rows)


def read_table(path: Path, is_wanted: Callable[[list[str]], list[bool]]) -> ListTable:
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
    lines, widths, columns = _gathered(best.rest, best.headers, is_wanted(best.headers))
    return ListTable(place, lines, widths, columns, best.sheet.delimiter, best.headers)


def _line(cell: Cell) -> str:
    return " ".join(text_of(trimmed(cell)).split())


def _no_header(path: Path, candidates: list[_Candidate]) -> str:
    rows = [cells for each in candidates for _, cells in each.above]
    texts = [list(filter(None, map(_line, cells))) for cells in rows]
    mend = "A spot list needs a row of headers such as pot, bet, equity and fold"
    if not any(text.strip(",;| ") for row in texts for text in row):
        return f"{path} is empty. {mend}."
    widest = max(texts, key=len)
    seen = quoted(", ".join(widest))
    if any(each.sheet.delimiter for each in candidates):
        mend += ", with commas, semicolons or tabs between them"
    return f"{path} has no header that names an input, only {seen}. {mend}."


def trimmed(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    return cell.replace("\r\n", "\n").strip()


def _gathered(
    rows: Iterator[Row], headers: list[str], wanted: list[bool]
) -> tuple[Array, Array, list[ListColumn]]:
    lines: list[int] = []
    widths: list[int] = []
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
        widths += map(len, records)
    columns = []
    for index in sorted({*pieces, *(i for i, each in enumerate(headers) if each and wanted[i])}):
        codes = np.zeros(len(lines), np.int32)
        for start, piece in pieces[index]:
            codes[start : start + len(piece)] = piece
        header = headers[index] if index < len(headers) else ""
        columns.append(ListColumn(header, index, list(map(trimmed, distinct[index])), codes))
    return np.array(lines, dtype=int), np.array(widths, dtype=int), columns
