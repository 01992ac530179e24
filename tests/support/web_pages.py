"""Reads a written web page back. It holds the PDF's blocks in their boxes, and is quicker to read.

front, back = pages_of(foldsheet.build, pot=60)
assert box_faults([front, back]) == []
assert "66.7%" in front.find("table")[0].words
"""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import combinations
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

MARGIN = 32  # points
_SLACK = 0.05
_SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_NEVER_CLOSED = ("br", "col", "hr", "img", "input", "meta")


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self):
        return self.left + self.width

    @property
    def bottom(self):
        return self.top + self.height


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list, repr=False)  # elements and texts

    def __getitem__(self, name):
        return self.attributes[name]

    def matches(self, selector):
        """A tag, classes, or both, as in "td.marked"."""
        tag, *classes = selector.split(".")
        own = self.attributes.get("class", "").split()
        return tag in ("", self.tag) and all(each in own for each in classes)

    def find(self, selector):
        found = []
        for child in self.children:
            if not isinstance(child, str):
                found += [child] * child.matches(selector) + child.find(selector)
        return found

    def points(self, name):
        return float(re.search(rf"(?:^|;){name}:(-?[\d.]+)pt", self["style"])[1])

    @property
    def box(self):
        return Box(*map(self.points, Box._fields))

    @property
    def words(self):
        """Without those of drawings."""
        return self._written().split()

    @property
    def text(self):
        return " ".join(self.words)

    @property
    def rows(self):
        """A table's cells, without its headings."""
        [body] = self.find("tbody")
        return [[cell.text for cell in row.find("th") + row.find("td")] for row in body.find("tr")]

    def _written(self):
        if self.tag == "svg":
            return _SUITS[self.find("title")[0].text] if self.matches(".suit") else " "
        inner = "".join(c if isinstance(c, str) else c._written() for c in self.children)
        return inner if self.tag in ("span", "a") else f" {inner} "


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, dict(attributes))
        if not element.matches(".narrow"):  # which only a phone shows
            self.open[-1].children.append(element)
        if tag not in _NEVER_CLOSED:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def web_pages(job, *source, **settings):
    """The text of each web page that `build` or `drill` writes."""
    with TemporaryDirectory() as folder:
        paths = job(*source, out=folder, format="html", **settings)
        return [path.read_text(encoding="utf-8") for path in paths]


def documents_of(job, *source, **settings):
    """The pages of each file. They are only read, so the slow cutting of their fonts is skipped."""
    with patch("fontTools.subset.Subsetter.subset"), patch("fontTools.ttLib.TTFont.save"):
        return [pages_in(text) for text in web_pages(job, *source, **settings)]


def pages_of(job, *source, **settings):
    return documents_of(job, *source, **settings)[0]


def pages_in(text):
    """Each is styled with the size of its paper."""
    reader = _Reader()
    reader.feed(text[text.index('<section class="page"') : text.rindex("</section>")])
    pages = reader.open[0].find("section.page")
    width, height = re.search(r"@page { size: (\S+) ([^;]+);", text).groups()
    for page in pages:
        page.attributes["style"] = f"left:0pt;top:0pt;width:{width};height:{height}"
    return pages


def text_of(*pages):
    return " ".join(page.text for page in pages)


def box_faults(pages):
    """A sentence on each block that leaves its room, outgrows its box, or lies on another."""
    faults = []
    for page in pages:
        room = Box(MARGIN, MARGIN, page.box.width - 2 * MARGIN, page.box.height - 2 * MARGIN)
        faults += [f"{page['id']}: {fault}" for fault in _faults(page, room)]
    return faults


def _blocks_on(element):
    for child in element.children:
        if not isinstance(child, str):
            yield from [child] if child.matches(".block") else _blocks_on(child)


def _faults(element, room):
    placed = [(block, block.box) for block in _blocks_on(element)]
    for block, box in placed:
        name = f"{block['class']} at {box}"
        spare = box.left - room.left, box.top - room.top
        if min(*spare, room.right - box.right, room.bottom - box.bottom) < -_SLACK:
            yield f"{name} leaves {room}"
        if block.matches(".text"):
            lines = len(block.find("br")) + 1
            if lines * (block.points("line-height") - 0.01) > box.height + _SLACK:
                yield f"{name} is too tall"
        elif block.matches(".table"):
            if sum(each.points("width") - 0.01 for each in block.find("col")) > box.width + _SLACK:
                yield f"{name} is too wide"
            # The rows share whatever height the box has.
            [body] = block.find("tbody")
            if any(row.points("height") < body.points("line-height") for row in body.find("tr")):
                yield f"{name} is too tall"
        else:
            yield from _faults(block, box._replace(left=0, top=0))
    solid = [box for block, box in placed if not block.matches(".cut-marks")]
    for one, other in combinations(solid, 2):
        across = min(one.right, other.right) - max(one.left, other.left)
        down = min(one.bottom, other.bottom) - max(one.top, other.top)
        if min(across, down) > _SLACK:
            yield f"{one} overlaps {other}"


def corners(line):
    """The points of a drawn line."""
    return [tuple(map(float, point.split(","))) for point in line["points"].split()]


@dataclass
class Question:
    title: str
    number: int
    sentences: list = field(default_factory=list)
    steps: list = field(default_factory=list)
    answer: str = ""

    @property
    def text(self):
        return " ".join(self.sentences)


def questions_on(pages):
    """Those of a drill's worksheet or key."""
    questions, title = [], ""
    for block in (block for page in pages for block in page.find(".text")):
        if block.matches(".heading"):
            title = block.text
        elif block.matches(".question-number"):
            questions.append(Question(title, int(block.text)))
        elif block.matches(".question"):
            questions[-1].sentences.append(block.text)
        elif block.matches(".step"):
            questions[-1].steps.append(block.text)
        elif block.matches(".answer"):
            questions[-1].answer = block.text
    return questions
