"""Opens a saved workbook: its sheets, its names and its format, or the cause why not."""

import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from foldsheet import limits
from foldsheet.errors import FoldsheetError
from foldsheet.files.unreadable import cannot_read
from foldsheet.phrasing import uncapitalised
from foldsheet.workbook.marks import FORMAT, FORMAT_NAME, PROPERTIES, SEAL, seal_of
from foldsheet.xlsx.addresses import Area
from foldsheet.xlsx.archive import COMPOUND_FILE, Link, links_of, links_part
from foldsheet.xlsx.cell_reader import Block, SavedCell, UnusualSheetError, blocks_of, unescaped

_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    IndexError,
    ElementTree.ParseError,
    ValueError,
)
_SAVE_AGAIN = "Open it in a spreadsheet program and save it again as .xlsx"


class SavedBook:
    def __init__(self, path: Path, archive: ZipFile) -> None:
        self.path = path
        self.archive = archive
        self._part = self.related("", "officeDocument")[0]
        root, links = self._xml(self._part), self._links(self._part)
        self.sheets = {
            sheet.attrib["name"]: links[_attribute(sheet, "id")].part
            for sheet in root.iterfind(".//{*}sheet")
        }
        # A copied sheet gets names of its own, which are not ours.
        self.references = {
            name.attrib["name"].lower(): name.text or ""
            for name in root.iterfind(".//{*}definedName")
            if "localSheetId" not in name.attrib
        }
        self._small_sheets: dict[str, dict[tuple[int, int], SavedCell]] = {}

    @property
    def is_ours(self) -> bool:
        return FORMAT_NAME in self.references or FORMAT_NAME in self._properties

    @property
    def is_untouched(self) -> bool:
        return self._properties.get(SEAL) == seal_of(self.archive)

    def require_known_format(self) -> None:
        if not self.is_ours:
            raise FoldsheetError(
                f"{self.path} was not written by foldsheet. Make one with: foldsheet build"
            )
        stated = [self.named(FORMAT_NAME).value, self._properties.get(FORMAT_NAME)]
        newest = max((_number(each) for each in stated), default=FORMAT)
        if newest > FORMAT:
            raise FoldsheetError(
                f"{self.path} has format {newest:g}, and this foldsheet reads up to format "
                f"{FORMAT}. Upgrade foldsheet to read it."
            )

    def area(self, name: str) -> Area | None:
        area = Area.read(self.references.get(name, ""))
        return area if area and area.sheet in self.sheets else None

    def named(self, name: str) -> SavedCell:
        area = self.area(name)
        return self.cell(area.sheet, area.top, area.left) if area else SavedCell()

    def cell(self, sheet: str, row: int, column: int) -> SavedCell:
        """Keeps the whole sheet, so it is not for Results."""
        if sheet not in self._small_sheets:
            blocks = self.blocks(sheet)
            self._small_sheets[sheet] = {k: v for block in blocks for k, v in block.all_cells()}
        return self._small_sheets[sheet].get((row, column), SavedCell())

    def values(self, area: Area) -> list[list[Any]]:
        columns = range(area.left, area.right + 1)
        rows = range(area.top, area.bottom + 1)
        return [[self.cell(area.sheet, row, column).value for column in columns] for row in rows]

    def blocks(self, sheet: str, columns: Collection[int] | None = None) -> Iterator[Block]:
        with self.archive.open(self.sheets[sheet]) as part:
            yield from blocks_of(part, self._strings, columns)

    def size_of(self, sheet: str) -> int:
        return self.archive.getinfo(self.sheets[sheet]).file_size

    def related(self, part: str, kind: str) -> list[str]:
        return [link.part for link in self._links(part).values() if link.kind == kind]

    def read(self, part: str) -> bytes:
        if self.archive.getinfo(part).file_size > limits.LIST_BYTES:
            raise _too_large(self.path, limits.LIST_BYTES)
        return self.archive.read(part)

    @cached_property
    def _strings(self) -> list[str]:
        def text(item: ElementTree.Element) -> str:
            runs = [*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")]
            return unescaped("".join(run.text or "" for run in runs))

        parts = self.related(self._part, "sharedStrings")
        return [text(item) for part in parts for item in self._xml(part).iterfind("{*}si")]

    @cached_property
    def _properties(self) -> dict[str, str]:
        if PROPERTIES not in self.archive.namelist():
            return {}
        return {each.get("name", ""): "".join(each.itertext()) for each in self._xml(PROPERTIES)}

    def _xml(self, part: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.read(part))

    def _links(self, part: str) -> dict[str, Link]:
        return links_of(part, self._xml) if links_part(part) in self.archive.namelist() else {}


@contextmanager
def opened(path: Path) -> Iterator[SavedBook]:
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
            with ZipFile(file) as archive:
                if any(part.flag_bits & 1 for part in archive.infolist()):
                    raise FoldsheetError(f"{path} is encrypted. {_SAVE_AGAIN}, without a password.")
                if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
                    raise _too_large(path, limits.WORKBOOK_BYTES)
                if "content.xml" in archive.namelist():
                    raise FoldsheetError(f"{path} is an OpenDocument file. {_SAVE_AGAIN}.")
                yield SavedBook(path, archive)
    except OSError as error:
        raise cannot_read(path, error) from error
    except UnusualSheetError:
        raise FoldsheetError(f"{path} has cells without addresses. {_SAVE_AGAIN}.") from None
    except (*_DAMAGE, NotImplementedError) as error:
        raise FoldsheetError(
            f"{path} is damaged, or is no Excel workbook. Take an earlier copy. "
            f"Or else: {uncapitalised(_SAVE_AGAIN)}."
        ) from error


def _too_large(path: Path, most: int) -> FoldsheetError:
    return FoldsheetError(
        f"{path} unpacks to more than {most // 2**20:,} MB, which is more than foldsheet writes. "
        "Delete the sheets or rows that are not needed."
    )


def _attribute(element: ElementTree.Element, name: str) -> str:
    """Whatever its namespace, which differs in strict files."""
    return {key.rpartition("}")[2]: value for key, value in element.attrib.items()}[name]


def _number(stated: Any) -> float:
    try:
        return float(stated)
    except (TypeError, ValueError):
        return 0
