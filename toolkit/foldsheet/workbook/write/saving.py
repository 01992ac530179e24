"""Saves a book: openpyxl writes every part, and the cells are then set into its sheets."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.packaging.custom import StringProperty
from openpyxl.xml.constants import (
    ARC_CONTENT_TYPES,
    ARC_CUSTOM,
    ARC_SHARED_STRINGS,
    ARC_WORKBOOK_RELS,
    REL_NS,
    SHARED_STRINGS,
)

from foldsheet.base.errors import warn
from foldsheet.base.files.paths import CREATOR
from foldsheet.base.progress import Advance, progress
from foldsheet.workbook.layout.names import FORMAT, FORMAT_NAME, SEAL, seal_of
from foldsheet.workbook.write.book import Book, Sheet
from foldsheet.workbook.write.row_xml import RowTemplate, SharedStrings, loose_rows
from foldsheet.workbook.write.sheets.record import add_record

_MENTIONS = {
    ARC_CONTENT_TYPES: (
        f'<Override PartName="/{ARC_SHARED_STRINGS}" ContentType="{SHARED_STRINGS}"/>'
    ),
    ARC_WORKBOOK_RELS: (
        f'<Relationship Id="rIdStrings" Type="{REL_NS}/sharedStrings" Target="sharedStrings.xml"/>'
    ),
}
PLAIN_ZIP_BYTES = 2**32 - 1  # a larger part needs zip64, which Excel may take for damage
_UNSEALED = "not yet sealed"
_SHEET_DATA = re.compile(rb"<sheetData ?/>|<sheetData>.*</sheetData>", re.DOTALL)
_DIMENSION = re.compile(rb'(?<=<dimension ref=")[^"]*')
_COMPRESSION = 2  # higher levels take much longer and gain little


def save(book: Book, path: Path) -> None:
    add_record(book)
    strings = SharedStrings()
    sheets = [book.sheets[title] for title in book.workbook.sheetnames]
    # Styles are registered as cells are prepared, so that comes before openpyxl writes them.
    prepared = {
        f"xl/worksheets/sheet{number}.xml": (
            sheet,
            loose_rows(sheet, strings),
            RowTemplate(sheet, sheet.stream, strings) if sheet.stream else None,
        )
        for number, sheet in enumerate(sheets, 1)
    }
    rows = sum(sheet.stream.rows for sheet in sheets if sheet.stream)
    with (
        _plain_zip_to_its_limit(),
        ZipFile(_shell(book)) as shell,
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION) as archive,
        progress("Writing the workbook", rows) as advance,
    ):
        # Programs that guess a file's type look for the list of contents at its start.
        for name in sorted(shell.namelist(), key=lambda name: not name.startswith("[")):
            if name in prepared:
                sheet, loose, template = prepared[name]
                is_huge = template is not None and template.most_bytes > PLAIN_ZIP_BYTES
                if is_huge:
                    warn(
                        f"The sheet {sheet.title} takes about 4 GB or more, so Excel may offer to "
                        "repair the workbook. For a smaller one, give fewer values or columns."
                    )
                with archive.open(name, "w", force_zip64=is_huge) as part:
                    _write_behind(
                        part, _sheet_xml(shell.read(name), sheet, loose, template, advance)
                    )
            elif name not in (ARC_SHARED_STRINGS, ARC_CUSTOM):
                archive.writestr(name, _mentioning_strings(name, shell.read(name)))
        archive.writestr(ARC_SHARED_STRINGS, strings.xml())
        sealed = shell.read(ARC_CUSTOM).replace(_UNSEALED.encode(), seal_of(archive).encode())
        archive.writestr(ARC_CUSTOM, sealed)


@contextmanager
def _plain_zip_to_its_limit() -> Iterator[None]:
    """Python would turn to zip64 at 2 GB, and has no option for that."""
    usual = zipfile.ZIP64_LIMIT
    zipfile.ZIP64_LIMIT = PLAIN_ZIP_BYTES  # type: ignore[misc]
    try:
        yield
    finally:
        zipfile.ZIP64_LIMIT = usual  # type: ignore[misc]


def _shell(book: Book) -> IO[bytes]:
    workbook, look = book.workbook, book.theme.look
    workbook.properties.title = look.title or None
    workbook.properties.creator = look.author or CREATOR
    for name, value in ((FORMAT_NAME, str(FORMAT)), (SEAL, _UNSEALED)):
        workbook.custom_doc_props.append(StringProperty(name, value))
    shell = io.BytesIO()
    workbook.save(shell)
    return shell


def _mentioning_strings(name: str, part: bytes) -> bytes:
    """Some releases of openpyxl have no shared strings, and so do not list them."""
    if name not in _MENTIONS or b"sharedStrings" in part:
        return part
    end = part.rindex(b"</")
    return part[:end] + _MENTIONS[name].encode() + part[end:]


def _sheet_xml(
    shell: bytes, sheet: Sheet, loose: bytes, template: RowTemplate | None, advance: Advance
) -> Iterator[bytes]:
    before, after = _SHEET_DATA.split(shell)
    yield _DIMENSION.sub(sheet.extent.local.encode(), before) + b"<sheetData>" + loose
    if template:
        yield from template.rows(advance)
    yield b"</sheetData>" + after


def _write_behind(part: IO[bytes], pieces: Iterable[bytes]) -> None:
    """Compresses each piece on a second core while the next is made."""
    with ThreadPoolExecutor(1) as compressor:
        pending = compressor.submit(part.write, b"")
        for piece in pieces:
            pending.result()
            pending = compressor.submit(part.write, piece)
        pending.result()
