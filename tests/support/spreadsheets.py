"""Workbooks as other programs see them."""

import math
import re
import subprocess
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

import ironcalc
import openpyxl
from openpyxl.utils import coordinate_to_tuple

from tests.support.needs import require_program

# Without this LibreOffice keeps the stored results, and a test of them could not fail.
_ALWAYS_RECALCULATE = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item>
</oor:items>"""
_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_COLUMN = re.compile(rb"!(\$[A-Z]+):\1(?=</definedName>)")
_FORMULA_CELL = re.compile(
    rb'(<c r="\w+" s="\d+")(?: t="\w+")?(><f[^>]*(?:/>|>[^<]*</f>))<v>[^<]*</v>'
)


def rewritten(path, copy, change):
    """A copy in which `change(name, content)` gives each part; None leaves one out."""
    with ZipFile(path) as source, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            if (content := change(name, source.read(name))) is not None:
                target.writestr(name, content)
    return copy


def spoiled(path):
    """A copy in which every stored result is wrong."""
    copy = path.with_stem(f"{path.stem}-spoiled")
    return rewritten(path, copy, lambda _, xml: _FORMULA_CELL.sub(rb"\1\2<v>-777.7</v>", xml))


def edited(path, change, name="edited"):
    """A copy after `change(workbook)`. openpyxl drops every stored result."""
    workbook = openpyxl.load_workbook(path)
    change(workbook)
    workbook.save(saved := path.with_stem(f"{path.stem}-saved"))
    # openpyxl calls an empty cell a number, which ironcalc then reads as 0.
    copy = path.with_stem(f"{path.stem}-{name}")
    return rewritten(saved, copy, lambda _, xml: re.sub(rb' t="n"(?= ?/>|></c>)', b"", xml))


def with_numbers(path, numbers, name):
    """A quick `edited`, for numbers that are typed in filled cells: {(sheet, address): number}."""
    with ZipFile(path) as archive:
        parts = _sheet_parts(archive)

    def change(part, xml):
        for (sheet, address), number in numbers.items():
            if parts[sheet] == part:
                cell = rf'(<c r="{address}" s="\d+").*?</c>'.encode()
                xml, count = re.subn(cell, rf"\1><v>{number!r}</v></c>".encode(), xml)
                assert count == 1
        return _FORMULA_CELL.sub(rb"\1\2", xml)

    return rewritten(path, path.with_stem(f"{path.stem}-{name}"), change)


def named(workbook, name):
    """The cell, or the rows of cells, that a workbook name stands for."""
    [(sheet, reference)] = workbook.defined_names[name].destinations
    return workbook[sheet][reference.replace("$", "")]


def through_libreoffice(paths, folder, kind="xlsx"):
    """The files as LibreOffice saves them once it has recalculated."""
    command = [
        require_program("soffice"),
        f"-env:UserInstallation={Path(_profile().name).as_uri()}",
        "--headless",
    ]
    subprocess.run(
        [*command, "--convert-to", kind, "--outdir", folder / "saved", *paths],
        check=True,
        capture_output=True,
    )
    return [folder / "saved" / f"{path.stem}.{kind}" for path in paths]


@cache
def _profile():
    """One for each process, since LibreOffice is slow to set a new one up."""
    profile = TemporaryDirectory()
    settings = Path(profile.name, "user/registrymodifications.xcu")
    settings.parent.mkdir()
    settings.write_text(_ALWAYS_RECALCULATE, encoding="utf-8")
    return profile


def formula_cells(path):
    """The formula of each (sheet, row, column) that has one."""
    return dict(_formulas(Path(path).read_bytes()))


def stored_values(path):
    """What a program that does not calculate shows, by (sheet, row, column)."""
    _, cells = _contents(Path(path).read_bytes())
    return {place: value for place, value in cells.items() if value is not None}


def ironcalc_values(path):
    """The same, as ironcalc works them out."""
    titles, cells = _contents(Path(path).read_bytes())
    # ironcalc visits every row of a whole column, so it gets only those that are in use.
    in_use = rb"!\1$1:\1$%d" % max(row for _, row, _ in cells)
    with TemporaryDirectory() as folder:
        copy = rewritten(path, Path(folder, "copy.xlsx"), lambda _, x: _COLUMN.sub(in_use, x))
        model = ironcalc.load_from_xlsx(str(copy), "en", "UTC", "en")
    model.evaluate()
    return {place: model.get_cell_value(titles.index(place[0]), *place[1:]) for place in cells}


def differences(expected, found, places):
    """The places at which two sets of values disagree, with both values."""

    def agree(ours, theirs):
        ours, theirs = ("" if value is None else value for value in (ours, theirs))
        if isinstance(ours, str) or isinstance(theirs, str):
            return ours == theirs
        return math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-11)

    pairs = {place: (expected.get(place), found.get(place)) for place in places}
    return {place: pair for place, pair in pairs.items() if not agree(*pair)}


@lru_cache(maxsize=32)
def _formulas(content):
    workbook = openpyxl.load_workbook(BytesIO(content), read_only=True)
    cells = ((sheet.title, c) for sheet in workbook for row in sheet.iter_rows() for c in row)
    return {(title, c.row, c.column): c.value for title, c in cells if c.data_type == "f"}


@lru_cache(maxsize=32)
def _contents(content):
    """The titles, and the stored value of each filled cell. openpyxl is several times as slow."""
    with ZipFile(BytesIO(content)) as archive:
        parts, cells, texts = _sheet_parts(archive), {}, []
        if "xl/sharedStrings.xml" in archive.namelist():
            texts = [*map(_text_in, ElementTree.fromstring(archive.read("xl/sharedStrings.xml")))]
        for title, part in parts.items():
            for cell in ElementTree.fromstring(archive.read(part)).iter(f"{_MAIN}c"):
                value = _stored(cell, texts)
                if value is not None or cell.find(f"{_MAIN}f") is not None:
                    cells[title, *coordinate_to_tuple(cell.get("r"))] = value
    return list(parts), cells


def _sheet_parts(archive):
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target").removeprefix("/xl/") for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iter(f"{_MAIN}sheet")
    return {sheet.get("name"): f"xl/{targets[sheet.get(_LINK)]}" for sheet in sheets}


def _text_in(element):
    return "".join(each.text or "" for each in element.iter(f"{_MAIN}t")).replace("x005F_", "")


def _stored(cell, texts):
    kind, value = cell.get("t", "n"), cell.findtext(f"{_MAIN}v")
    if kind == "inlineStr":
        return _text_in(cell)
    if not value:
        return None
    if kind == "n":
        return int(value) if value.lstrip("-").isdigit() else float(value)
    return texts[int(value)] if kind == "s" else value == "1" if kind == "b" else value
