"""Tells a file's kind from its content, since names are often wrong, and opens its sheets."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetError
from foldsheet.base.phrasing import listed
from foldsheet.base.xlsx.damage import COMPOUND_FILE, NOT_STRICT, DamagedFileError, decoding
from foldsheet.sources.sheets.cells import Cell, Row, SheetCells
from foldsheet.sources.sheets.ods import ods_sheets
from foldsheet.sources.user_files import check_size, decoded, read_bytes

_DELIMITERS = "\t;,|"  # with a single column the first is taken, so that commas stay in numbers
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 20_000


def text_sheet(data: bytes, path: Path, score: Callable[[Sequence[Cell]], int]) -> SheetCells:
    lines = io.StringIO(decoded(data.rstrip(b"\x1a"), path), newline=None)
    start = list(islice(lines, _SAMPLE_LINES))
    if start and (declared := re.match(r'(?i)"?sep=([^\w\n" ])', start[0])):
        delimiter, start[0] = declared[1], "\n"
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(start, each, score))
    return SheetCells(_rows(chain(start, lines), delimiter, path), delimiter=delimiter)


def _fit(
    lines: list[str], delimiter: str, score: Callable[[Sequence[Cell]], int]
) -> tuple[int, int]:
    """The score and the width of the best header that this delimiter gives."""
    rows = (next(_split([line[:_SAMPLE_WIDTH]], delimiter), []) for line in lines)
    return max(((points, len(row)) for row in rows if (points := score(row))), default=(0, 0))


def _split(lines: Iterator[str] | list[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _rows(lines: Iterator[str], delimiter: str, path: Path) -> Iterator[Row]:
    record: list[str] = []

    def noted() -> Iterator[str]:
        for line in lines:
            record.append(line)
            yield line

    number = 0
    try:
        for number, cells in enumerate(_split(noted(), delimiter), start=1):
            if len(record) > 1 and _swallows_rows(record, cells, delimiter):
                raise _open_quote(path, number)
            if len(cells) > limits.LIST_COLUMNS:
                raise FoldsheetError(
                    f"{path}, row {number}: it has {len(cells):,} cells, and may have "
                    f"{limits.LIST_COLUMNS:,}. Put each spot on a line of its own."
                )
            record.clear()
            yield number, cells
    except csv.Error:
        if len(record) > 1:
            raise _open_quote(path, number + 1) from None
        raise FoldsheetError(
            f"{path}, row {number + 1}: a cell has more than {csv.field_size_limit():,} "
            "characters. Shorten it."
        ) from None


def _swallows_rows(record: list[str], cells: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines comes from a stray quotation mark, and not from a note."""
    try:
        next(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return len(cells) > 2 and all(line.count(delimiter) >= len(cells) - 1 for line in record)


def _open_quote(path: Path, number: int) -> FoldsheetError:
    return FoldsheetError(
        f'{path}, row {number}: a quotation mark (") is not closed, so the next rows would '
        "become part of its cell. Close it or remove it."
    )


_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
_SAVE_AGAIN = "Open it in a spreadsheet program and save it as .xlsx or .csv."
_ZIP = b"PK\x03\x04"
ROWS_SEARCHED = 100  # for the header


def open_sheets(path: Path, score: Callable[[Sequence[Cell]], int]) -> list[SheetCells]:
    """`score` says how much a row looks like the header, which shows how a text is divided."""
    data, suffix = read_bytes(path), path.suffix.lower()
    if suffix not in (*_SUFFIXES, ".xlsm"):
        if suffix in (".xls", ".xlsb", ".numbers", ".fods", ".gnumeric"):
            raise FoldsheetError(f"{path} is in a format that is not read. {_SAVE_AGAIN}")
        raise FoldsheetError(
            f"{path} is not a kind of file that is read. A study ends in .toml, "
            f"and a spot list in {listed(_SUFFIXES, 'or')}."
        )
    if data.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise _encrypted(path)
        raise FoldsheetError(f"{path} is in the old Excel format (.xls). {_SAVE_AGAIN}")
    if data.startswith(_ZIP):
        return _within_reach(_packed_sheets(data, path), path, score)
    if suffix in (".xlsx", ".xlsm", ".ods"):
        raise FoldsheetError(
            f"{path} is damaged, or is not a workbook. If it is text, end its name in .csv."
        )
    return [text_sheet(data, path, score)]


def _packed_sheets(data: bytes, path: Path) -> list[SheetCells]:
    from foldsheet.sources.sheets.xlsx import xlsx_sheets  # a text need not wait for openpyxl

    try:
        with decoding(), zipfile.ZipFile(io.BytesIO(data)) as package:
            check_size(path, sum(part.file_size for part in package.infolist()), "unpacks to")
            if _is_encrypted(package):
                raise _encrypted(path)
            return (ods_sheets if "content.xml" in package.namelist() else xlsx_sheets)(package)
    except DamagedFileError as error:
        raise FoldsheetError(
            f"{path} is damaged, or is not a workbook. {_SAVE_AGAIN} {NOT_STRICT}"
        ) from error


def _within_reach(
    sheets: list[SheetCells], path: Path, score: Callable[[Sequence[Cell]], int]
) -> list[SheetCells]:
    """A stray cell far out matters only on a sheet that may hold the list."""

    def best_score(sheet: SheetCells) -> int:
        return max((score(cells) for _, cells in islice(sheet.rows, ROWS_SEARCHED)), default=0)

    whole = [sheet for sheet in sheets if not sheet.far_corner]
    for sheet in sheets:
        if sheet.far_corner and best_score(sheet) >= max(map(best_score, whole), default=0):
            raise FoldsheetError(
                f"{path} reaches to cell {sheet.far_corner}, and a sheet may span "
                f"{limits.LIST_CELLS:,} cells. Delete any stray cells far from the list, "
                "or save the list as .csv."
            )
    return whole


def _is_encrypted(package: zipfile.ZipFile) -> bool:
    if any(part.flag_bits & 1 for part in package.infolist()):
        return True
    manifest = "META-INF/manifest.xml"
    return manifest in package.namelist() and b"encryption-data" in package.read(manifest)


def _encrypted(path: Path) -> FoldsheetError:
    return FoldsheetError(f"{path} is encrypted. Save a copy without a password, and give that.")
