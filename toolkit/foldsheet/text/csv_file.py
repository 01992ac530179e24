"""Writes a table as a CSV file, and knows such a file again."""

import codecs
import csv
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from foldsheet.poker.model import PLAIN_INPUTS, RESULTS
from foldsheet.poker.quantity import Unit
from foldsheet.study.columns import CHOOSABLE
from foldsheet.text.data import as_csv
from foldsheet.text.table import FlatTable

_ROWS_SAMPLED = 5000  # from each end
_NUMBERS = {each.name for each in (*PLAIN_INPUTS, *RESULTS) if each.unit is not Unit.TEXT}
_OUR_NUMBER = re.compile(r"|-?\d+(\.\d+|(\.\d+)?e[+-]?\d+)")


def write_csv(table: FlatTable, path: Path) -> None:
    """Excel needs a byte order mark to read UTF-8, but it trips other programs up."""
    is_marked = False
    with path.open("w+b") as file:
        for piece in as_csv(table):
            if not (is_marked or piece.isascii()):
                _put_mark_first(file)
                is_marked = True
            file.write(piece)


def _put_mark_first(file: BinaryIO) -> None:
    """Moves what was written, since a table that is streamed cannot be asked for again."""
    with tempfile.TemporaryFile() as written:
        file.seek(0)
        shutil.copyfileobj(file, written)
        written.seek(0)
        file.seek(0)
        file.write(codecs.BOM_UTF8)
        shutil.copyfileobj(written, file)


def is_our_csv(path: Path, names: Sequence[str]) -> bool:
    """Whether a CSV that the folder's record does not list looks as we would have left it.

    `names` are the columns about to be written, which need not hold a result. A spreadsheet saves
    our 100.0 as 100, and a row that was typed in seldom has every column in our style.
    """
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.reader(file)
            header = next(rows)
            sample = [*islice(rows, _ROWS_SAMPLED), *deque(rows, _ROWS_SAMPLED)]
    except (OSError, UnicodeError, csv.Error, StopIteration):
        return False
    has_results = any(result.name in header for result in RESULTS)
    return (
        bool(header and sample)
        and header[-1] in CHOOSABLE
        and (has_results or header == list(names))
        and all(len(row) == len(header) for row in sample)
        and all(
            _OUR_NUMBER.fullmatch(cell)
            for row in sample
            for name, cell in zip(header, row, strict=True)
            if name in _NUMBERS
        )
    )
