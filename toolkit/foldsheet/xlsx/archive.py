"""An xlsx file's sheets, names, strings and formats, be it a user's list or a workbook of ours."""

import posixpath
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from foldsheet import limits
from foldsheet.xlsx.cell_reader import Block, DamagedFileError, SheetReader, text_in, unescaped
from foldsheet.xlsx.number_formats import BUILT_IN, NumberFormat, number_format

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # begins both the old Excel format and encrypted workbooks
PROPERTIES = "docProps/custom.xml"
_SIGNS_OF_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    ElementTree.ParseError,
    ValueError,
    NotImplementedError,
)


class _Link(NamedTuple):
    kind: str  # such as "worksheet"
    part: str


@contextmanager
def decoding() -> Iterator[None]:
    """Wraps only the code that decodes the file, so a bug elsewhere never passes for damage."""
    try:
        yield
    except _SIGNS_OF_DAMAGE as error:
        raise DamagedFileError from error


class Archive:
    def __init__(self, package: ZipFile) -> None:
        self.package = package
        with decoding():
            self._book = next(iter(self.related("", "officeDocument")), "xl/workbook.xml")
            root, links = self._xml(self._book), self._links(self._book)
            listed = {each: links[_id_of(each)] for each in root.iterfind("{*}sheets/{*}sheet")}
            self.sheets = {
                sheet.attrib["name"]: link.part
                for sheet, link in listed.items()
                if link.kind == "worksheet"
            }
            self.hidden = {
                s.attrib["name"] for s in listed if s.get("state", "visible") != "visible"
            }
            # A copied sheet gets names of its own, which are left out.
            self.references = {
                name.attrib["name"].lower(): name.text or ""
                for name in root.iterfind(".//{*}definedName")
                if "localSheetId" not in name.attrib
            }
        self.asks_to_be_calculated = _is_set(root, "calcPr", "fullCalcOnLoad")
        self.counts_days_from_1904 = _is_set(root, "workbookPr", "date1904")

    @contextmanager
    def reader(self, sheet: str) -> Iterator[SheetReader]:
        with decoding(), self.package.open(self.sheets[sheet]) as part:
            yield SheetReader(part, self._strings)

    def blocks(self, sheet: str, columns: Collection[int] | None = None) -> Iterator[Block]:
        with self.reader(sheet) as reader:
            yield from reader.blocks(columns)

    def size_of(self, sheet: str) -> int:
        with decoding():
            return self.package.getinfo(self.sheets[sheet]).file_size

    def format_of(self, style: str) -> NumberFormat:
        return number_format(self._format_codes.get(style or "0", ""))

    def related(self, part: str, kind: str) -> list[str]:
        """The parts of one kind to which a part links. The package itself is the part ""."""
        with decoding():
            return [link.part for link in self._links(part).values() if link.kind == kind]

    def read(self, part: str) -> bytes:
        with decoding():
            if self.package.getinfo(part).file_size > limits.LIST_BYTES:
                raise PartTooLargeError
            return self.package.read(part)

    @cached_property
    def properties(self) -> dict[str, str]:
        if PROPERTIES not in self.package.namelist():
            return {}
        return {each.get("name", ""): "".join(each.itertext()) for each in self._xml(PROPERTIES)}

    @cached_property
    def _strings(self) -> list[str]:
        parts = map(self._xml, self.related(self._book, "sharedStrings"))
        return [unescaped(text_in(item)) for part in parts for item in part.iterfind("{*}si")]

    @cached_property
    def _format_codes(self) -> dict[str, str]:
        found = {}
        for styles in map(self._xml, self.related(self._book, "styles")):
            codes = BUILT_IN | {
                each.get("numFmtId", ""): each.get("formatCode", "")
                for each in styles.iterfind("{*}numFmts/{*}numFmt")
            }
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                found[str(index)] = codes.get(style.get("numFmtId", ""), "")
        return found

    def _xml(self, part: str) -> ElementTree.Element:
        with decoding():
            return ElementTree.fromstring(self.read(part))

    def _links(self, part: str) -> dict[str, _Link]:
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in self._xml(listing) if listing in self.package.namelist() else ():
            target = link.attrib["Target"].replace("\\", "/")
            path = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            links[link.attrib["Id"]] = _Link(posixpath.basename(link.attrib["Type"]), path)
        return links


class PartTooLargeError(Exception):
    """A part that has to be held whole unpacks to more than the limit."""


def _id_of(sheet: ElementTree.Element) -> str:
    """The id of a sheet's link, whose namespace differs in strict files."""
    return {key.rpartition("}")[2]: value for key, value in sheet.attrib.items()}["id"]


def _is_set(root: ElementTree.Element, tag: str, option: str) -> bool:
    return any(each.get(option) in ("1", "true") for each in root.iterfind("{*}" + tag))
