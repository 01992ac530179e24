"""What is true of any Excel file, be it a user's spot list or a workbook of ours."""

import posixpath
from collections.abc import Callable
from functools import cache, reduce
from typing import NamedTuple
from xml.etree.ElementTree import Element

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # begins both the old Excel format and encrypted workbooks


class Link(NamedTuple):
    kind: str  # such as "worksheet"
    part: str


@cache
def letters(column: int) -> str:
    """A column's name, counting from 1."""
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)


@cache
def column_number(name: str) -> int:
    return reduce(lambda number, letter: number * 26 + ord(letter) - ord("A") + 1, name.upper(), 0)


def links_part(part: str) -> str:
    """The part that lists what this one refers to. The package itself is the part ""."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def links_of(part: str, read: Callable[[str], Element]) -> dict[str, Link]:
    """By their ids."""
    links = {}
    for link in read(links_part(part)):
        target = link.attrib["Target"].replace("\\", "/")
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target))
        links[link.attrib["Id"]] = Link(posixpath.basename(link.attrib["Type"]), path.lstrip("/"))
    return links
