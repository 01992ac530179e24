"""Opens a workbook of ours or says why not, and tells ours from other files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetError
from foldsheet.base.files.paths import cannot_read
from foldsheet.base.phrasing import uncapitalised
from foldsheet.base.xlsx.damage import COMPOUND_FILE, NOT_STRICT, DamagedFileError, decoding
from foldsheet.workbook.layout import record
from foldsheet.workbook.layout.names import (
    ABOUT_TITLE,
    ALL_CHECKS_LABEL,
    FORMAT,
    FORMAT_LABEL,
    FORMAT_NAME,
    SEAL,
    seal_of,
)
from foldsheet.workbook.read import format_1
from foldsheet.workbook.read.saved_book import SavedBook

_SAVE_AGAIN = "Open it in a spreadsheet program and save it again as .xlsx"


@contextmanager
def opened_book(path: Path) -> Iterator[SavedBook]:
    """The workbook, with the record of what it should hold."""
    with _any_workbook(path) as book:
        if not _is_ours(book):
            raise FoldsheetError(
                f"{path} was not written by foldsheet. Make one with: foldsheet build"
            )
        stated = [book.named(FORMAT_NAME).value, book.properties.get(FORMAT_NAME)]
        version = max(map(_number, stated))
        if version > FORMAT:
            raise FoldsheetError(
                f"{path} has format {version:g}, and this foldsheet reads up to format "
                f"{FORMAT}. Upgrade foldsheet to read it."
            )
        book.format = version
        is_recorded = version > 1 or record.KEY in book.references
        book.record = _record_in(book) if is_recorded else format_1.record_of(book)
        if not book.record:
            raise FoldsheetError(
                f"{path} was written by foldsheet, but has lost the names or the hidden sheet by "
                "which its cells are found. That happens when sheets are copied to a new workbook. "
                "Make your edits in the original, or in one that you build again."
            )
        yield book


def is_ours(path: Path) -> bool:
    try:
        with _any_workbook(path) as book:
            return _is_ours(book)
    except FoldsheetError:
        return False


def is_untouched(book: SavedBook) -> bool:
    return book.properties.get(SEAL) == seal_of(book.package)


def reason_not_to_replace(path: Path) -> str | None:
    """Why the file may not simply be replaced, if there is a reason."""
    try:
        with _any_workbook(path) as book:
            if is_untouched(book):
                return None
            if _is_ours(book):
                return "was edited, or saved again, since foldsheet wrote it"
    except FoldsheetError:
        return "is damaged or encrypted, or is no workbook, so it may hold someone's work"
    return "was not written by foldsheet"


def _is_ours(book: SavedBook) -> bool:
    """A workbook is known by its name, property or About sheet, as any may be lost."""
    if FORMAT_NAME in book.references or FORMAT_NAME in book.properties:
        return True
    cells = book.cells(ABOUT_TITLE).values() if ABOUT_TITLE in book.sheets else ()
    return {FORMAT_LABEL, ALL_CHECKS_LABEL} <= {cell.value for cell in cells}


def _record_in(book: SavedBook) -> dict[str, record.SheetRecord]:
    area = book.area(record.KEY)
    rows = book.values(area)[1:] if area else []
    try:
        return record.from_rows([str(cell or "") for cell in row] for row in rows)
    except (KeyError, ValueError):
        return {}


@contextmanager
def _any_workbook(path: Path) -> Iterator[SavedBook]:
    """Whatever is wrong with the file, now or as it is read, becomes a message with the cause."""
    try:
        with path.open("rb") as file:
            start = file.read(len(COMPOUND_FILE))
            if path.suffix.lower() != ".xlsx" and not start.startswith((b"PK", COMPOUND_FILE)):
                raise FoldsheetError(f"{path} is no workbook. Give the .xlsx that foldsheet wrote.")
            if start == COMPOUND_FILE:
                raise FoldsheetError(
                    f"{path} is encrypted with a password, or is an old .xls file. "
                    f"{_SAVE_AGAIN}, without a password."
                )
            with decoding():
                package = ZipFile(file)
            if any(part.flag_bits & 1 for part in package.infolist()):
                raise FoldsheetError(f"{path} is encrypted. {_SAVE_AGAIN}, without a password.")
            if sum(part.file_size for part in package.infolist()) > limits.WORKBOOK_BYTES:
                raise _too_large(path, limits.WORKBOOK_BYTES)
            held_whole = (part for part in package.infolist() if "worksheets/" not in part.filename)
            if any(part.file_size > limits.LIST_BYTES for part in held_whole):
                raise _too_large(path, limits.LIST_BYTES)
            if "content.xml" in package.namelist():
                raise FoldsheetError(f"{path} is an OpenDocument file. {_SAVE_AGAIN}.")
            yield SavedBook(path, package)
    except OSError as error:
        raise cannot_read(path, error) from error
    except DamagedFileError as error:
        raise FoldsheetError(
            f"{path} is damaged, or is no Excel workbook. Take an earlier copy. "
            f"Or else: {uncapitalised(_SAVE_AGAIN)}. {NOT_STRICT}"
        ) from error


def _too_large(path: Path, most: int) -> FoldsheetError:
    return FoldsheetError(
        f"{path} unpacks to more than {most // 2**20:,} MB, which is more than foldsheet writes. "
        "Delete the sheets or rows that are not needed."
    )


def _number(stated: Any) -> float:
    try:
        return float(stated)
    except (TypeError, ValueError):
        return 0
