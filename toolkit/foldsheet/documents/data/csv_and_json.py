"""CSV and JSON, for programs: the model's names and full precision, as UTF-8."""

import codecs
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import msgspec
import numpy as np

from foldsheet.analysis.listing import Chunks
from foldsheet.formula.arrays import Array

_ROWS_AT_ONCE = 100  # few enough for their numbers to stay in the processor's cache
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")  # the last, so that it can be undone
_SIGNED_NUMBER = re.compile(r"[+-]\d*[.,]?\d+%?", re.ASCII)  # which is no formula
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|^\s|\s$')


def as_csv(chunks: Chunks) -> Iterator[bytes]:
    for number, chunk in enumerate(chunks):
        if not number:
            yield b",".join(_csv_text(column.name) for column in chunk) + b"\n"
        parts: list[list[bytes]] = []
        for is_text, run in groupby(chunk, key=lambda column: column.is_text):
            arrays = [column.values for column in run]
            if is_text:
                parts += [_each_once(array, _csv_text) for array in arrays]
            else:
                parts.append(_csv_numbers(arrays))
        lines = map(b",".join, zip(*parts, strict=True))
        yield b"\n".join([*(line or b'""' for line in lines), b""])  # readers skip an empty line


def as_json(chunks: Chunks) -> Iterator[bytes]:
    """A list of flat objects, one to a line."""
    opening = b"[\n"
    for chunk in chunks:
        keys = (_json_text(column.name).replace(b"%", b"%%") for column in chunk)
        template = b"{%b}" % b", ".join(key + b": %b" for key in keys)
        cells = [
            _each_once(each.values, _json_text)
            if each.is_text
            else _dumped(each.values)[1:-1].split(b",")
            for each in chunk
        ]
        yield opening + b",\n".join([template % row for row in zip(*cells, strict=True)])
        opening = b",\n"
    yield b"\n]\n"


def _dumped(numbers: Array) -> bytes:
    """The numbers as JSON, in the fewest digits that read back exactly. A blank is null."""
    return msgspec.json.encode((numbers + 0.0).tolist())


def _csv_numbers(columns: Sequence[Array]) -> list[bytes]:
    """JSON's rows of numbers are already CSV, and far quicker to make than Python's."""
    table, rows = np.column_stack(columns), []
    for top in range(0, len(table), _ROWS_AT_ONCE):
        rows += _dumped(table[top : top + _ROWS_AT_ONCE])[2:-2].replace(b"null", b"").split(b"],[")
    return rows


def _each_once(texts: Array, written: Callable[[str], bytes]) -> list[bytes]:
    cells = texts.tolist()
    known = {text: written(text) for text in set(cells)}
    return list(map(known.__getitem__, cells))


def _json_text(text: str) -> bytes:
    return msgspec.json.encode(str(text))  # it refuses subclasses of str


def _csv_text(text: str) -> bytes:
    if text.startswith(_STARTS_A_FORMULA) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    if _NEEDS_QUOTES.search(text):
        text = '"' + text.replace('"', '""') + '"'
    return text.encode("utf-8", errors="replace")


def write_csv(chunks: Chunks, path: Path) -> None:
    """Excel needs a byte order mark to read UTF-8, but it trips other programs up."""
    is_marked = False
    with path.open("w+b") as file:
        for piece in as_csv(chunks):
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
