"""Checks the places that a document gives its blocks, which needs no engine and so is quick."""

from itertools import combinations

from foldsheet.render.frame import MARGIN
from foldsheet.render.layout.marks import Box
from foldsheet.render.layout.table import TableBlock
from foldsheet.render.layout.text import Text

_SLACK = 0.05  # points


def drawn(document):
    """For each page, every block with its box on the paper. What a block holds follows it."""
    for number, page in enumerate(document.pages, 1):
        parts = document.frame.placed(page, number, len(document.pages))
        yield [each for placed in parts.values() for each in _with_insides(placed, 0, 0)]


def words_of(blocks):
    for block, _ in blocks:
        if isinstance(block, TableBlock):
            yield from (w for cells in block.cells for cell in cells for w in cell.text.split())
        elif isinstance(block, Text):
            yield from "".join(run.text for run in block.runs).split()


def box_faults(document):
    paper = document.frame.paper
    printable = Box(MARGIN, MARGIN, paper.width - 2 * MARGIN, paper.height - 2 * MARGIN)
    return [
        f"page {number}: {fault}"
        for number, page in enumerate(document.pages, 1)
        for placed in [document.frame.placed(page, number, len(document.pages))]
        for fault in _faults([each for part in placed.values() for each in part], printable)
    ]


def _with_insides(placed, left, top):
    for block, box in placed:
        moved = box._replace(left=box.left + left, top=box.top + top)
        yield block, moved
        if hasattr(block, "inside"):
            yield from _with_insides(block.inside(box), moved.left, moved.top)


def _faults(placed, room):
    for block, box in placed:
        name = type(block).__name__
        if not _holds(room, box):
            yield f"{name} at {box} leaves {room}"
        if isinstance(block, TableBlock) and block.width() > box.width + _SLACK:
            yield f"{name} is wider than {box}"
        if block.height(box.width) > box.height + _SLACK:
            yield f"{name} is taller than {box}"
        if hasattr(block, "inside"):
            yield from _faults(list(block.inside(box)), box._replace(left=0, top=0))
    solid = [each for each in placed if type(each.block).__name__ != "CutMarks"]
    for one, other in combinations(solid, 2):
        if _shrunk(one.box).overlaps(other.box):
            yield f"{one.box} overlaps {other.box}"


def _shrunk(box):
    return Box(box.left + _SLACK, box.top + _SLACK, box.width - 2 * _SLACK, box.height - 2 * _SLACK)


def _holds(room, box):
    left, top, width, height = _shrunk(box)
    return (
        room.left <= left <= room.left + room.width - width
        and room.top <= top <= room.top + room.height - height
    )
