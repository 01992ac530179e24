"""Deals a drill out to the pages of a worksheet and of its key."""

from collections.abc import Callable, Iterator
from itertools import accumulate, groupby, takewhile
from typing import NamedTuple

import numpy as np

from foldsheet.drills import Drill, Question, draw_drill
from foldsheet.printing.document import Document
from foldsheet.printing.drills.blocks import Field, Numbered, answered, asked
from foldsheet.printing.frame import Frame, Page
from foldsheet.printing.layout import HINT, Block, Row, Run, Stack, Text, strong, titled
from foldsheet.study.grid import Grid
from foldsheet.wording.assumptions import cautions, equity_source, ground_rules
from foldsheet.wording.note import Note

_NAME = "Drill"
_GAP = 12


class _Part(NamedTuple):
    title: str
    hint: str
    lines: list[Numbered]

    @property
    def block(self) -> Stack:
        return titled(self.title, self.hint, Stack(self.lines, gap=0))

    def lines_within(self, width: float, height: float) -> int:
        room = height - self._replace(lines=[]).block.height(width)
        bottoms = accumulate(line.height(width) for line in self.lines)
        return len(list(takewhile(lambda bottom: bottom <= room, bottoms)))


def drill_documents(grid: Grid, questions: int, seed: int) -> tuple[Document, Document]:
    """The worksheet and its answer key."""
    drill = draw_drill(grid, questions, seed)
    frame = Frame(grid.study.look, portrait=True)
    rules, notes = _assumptions(grid, drill)
    footnote = " ".join([f"Seed {drill.seed}.", *rules])

    def document(purpose: str, opening: Stack, parts: list[_Part]) -> Document:
        # Parts are kept whole, unless that takes more paper.
        bodies = min((_dealt(frame, opening, parts, whole=each) for each in (True, False)), key=len)
        pages = [Page(_NAME, purpose, body, footnote) for body in bodies]
        return Document(frame, pages, f"{_NAME} {drill.seed}: {purpose}")

    fields = [Field("Name"), Field("Date"), Field("Score", f"of {len(drill.questions)}")]
    opening = Stack([Row(fields, [5, 3, 2]), *notes], gap=9)
    answers = [part._replace(hint="") for part in _parts(drill, answered)]
    return (
        document("worksheet", opening, list(_parts(drill, asked))),
        document("answer key", Stack(notes), answers),
    )


def _parts(drill: Drill, line_for: Callable[[int, Question], Numbered]) -> Iterator[_Part]:
    for title, group in groupby(enumerate(drill.questions, 1), key=lambda each: each[1].title):
        numbered = list(group)
        yield _Part(title, numbered[0][1].kind.hint, [line_for(*each) for each in numbered])


def _dealt(frame: Frame, opening: Stack, parts: list[_Part], *, whole: bool) -> list[Stack]:
    """A part that runs on to another page has its heading there too."""
    pages: list[list[Block]] = [[opening] if opening.blocks else []]
    for part in parts:
        while part.lines:
            room = frame.height - sum(block.height(frame.width) + _GAP for block in pages[-1])
            fitting = part.lines_within(frame.width, room)
            may_move = any(block is not opening for block in pages[-1])
            if pages[-1] and (not fitting or (whole and may_move and fitting < len(part.lines))):
                pages.append([])
                continue
            count = max(1, fitting)
            pages[-1].append(part._replace(lines=part.lines[:count]).block)
            part = part._replace(lines=part.lines[count:])
    return [Stack(blocks, _GAP) for blocks in pages]


def _assumptions(grid: Grid, drill: Drill) -> tuple[list[str], list[Text]]:
    """The rules for the foot of each page, and a paragraph on those that the questions need."""
    spots = [question.spot.given for question in drill.questions]
    names = {name for spot in spots for name in spot}
    given = {name: np.array([spot[name] for spot in spots if name in spot]) for name in names}
    shown = {quantity for question in drill.questions for quantity in question.kind.worked}
    notes = cautions(given, shown)
    if grid.study.showdown:
        notes.append(Note("Cards", f"{equity_source(grid.study.showdown)}."))
    runs = [run for note in notes for run in (strong(f"{note.lead}: "), Run(f"{note.text} "))]
    return ground_rules(given, shown), [Text(runs, HINT)] if runs else []
