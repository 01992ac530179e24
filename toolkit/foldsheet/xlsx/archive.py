"""The parts of an xlsx file, and the links between them."""

import posixpath
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # begins both the old Excel format and encrypted workbooks


class Link(NamedTuple):
    kind: str  # such as "worksheet"
    part: str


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
