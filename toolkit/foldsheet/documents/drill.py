"""Lays out a drill's worksheet and its answer key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from foldsheet.analysis.drills.drawing import Drill, draw_drill
from foldsheet.analysis.drills.question import Figure, Question
from foldsheet.analysis.wording.assumptions import cautions, ground_rules
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.worked_sums import Sum
from foldsheet.documents.pictures import PlayingCards
from foldsheet.documents.web.navigation import quiz
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame
from foldsheet.render.layout.blocks import Block, Panel, Placed, Row, Stack, rule
from foldsheet.render.layout.marks import Box
from foldsheet.render.layout.paging import Section
from foldsheet.render.layout.text import HINT, Run, Text, TextStyle, strong
from foldsheet.study.grid import Grid

_QUESTION = TextStyle(size=11, leading=1.3, role="question")
_DETAILS = TextStyle(size=10, leading=1.3, role="question")
_NUMBER = TextStyle(size=11, leading=1.3, strong=True, tone="lead", role="question-number")
_STEP = TextStyle(size=9, leading=1.3, role="step")
_ANSWER = TextStyle(size=13, leading=1.1, strong=True, tone="lead", align="right", role="answer")
_NUMBER_WIDTH, _GAP, _PADDING = 22, 12, 5
_BOX_HEIGHT = 27
_CHOICE = TextStyle(size=10.5, leading=1.6, align="center", role="choice")
_FIELD = TextStyle(size=9, leading=1.75, tone="muted", role="hint")
_UNBROKEN = "\N{NO-BREAK SPACE}"


def _answer_box(choices: Sequence[str], suffix: str) -> Panel:
    """A box to write an answer in, or with choices to ring."""
    at_the_end = replace(_CHOICE, tone="muted", align="right")
    texts = [Text(each, _CHOICE) for each in choices] or [Text(suffix + _UNBROKEN * 2, at_the_end)]
    return Panel(Row(texts, gap=0), _PADDING, "blank", radius=4, least_height=_BOX_HEIGHT)


def writing_line(label: str, after: str = "") -> Block:
    """A label on a line that is left to be filled in."""
    texts = Row([Text(label, _FIELD), Text(after, replace(_FIELD, align="right"))], gap=0)
    return Stack([Stack([]), texts, rule("muted")], gap=1.7)


@dataclass(frozen=True)
class NumberedQuestion(Block):
    """A question below a thin rule. `room` is the least height, for working by hand."""

    number: int
    content: Block
    room: float = 0
    give: float = 0

    def height(self, width: float) -> float:
        return max(self.room, self.content.height(width - _NUMBER_WIDTH) + 2 * _PADDING)

    def stretch(self, width: float) -> float:
        return self.give

    def place(self, box: Box) -> Iterator[Placed]:
        top, height = box.top + _PADDING, box.height - 2 * _PADDING
        yield from rule().place(box)
        yield from Text(str(self.number), _NUMBER).place(Box(box.left, top, _NUMBER_WIDTH, height))
        yield from self.content.place(
            Box(box.left + _NUMBER_WIDTH, top, box.width - _NUMBER_WIDTH, height)
        )


@dataclass(frozen=True)
class Sentences(Block):
    """A paragraph whose lines break between its sentences, where they can."""

    sentences: list[list[str]]

    def height(self, width: float) -> float:
        return self._lines(width).height(width)

    def place(self, box: Box) -> Iterator[Placed]:
        return self._lines(box.width).place(box)

    def _lines(self, width: float) -> Stack:
        lines: list[list[Run]] = []
        for runs in (_runs([sentence]) for sentence in self.sentences):
            if lines and Text([*lines[-1], *runs], _DETAILS).width() <= width:
                lines[-1] += runs
            else:
                lines.append(runs)
        return Stack([Text(line, _DETAILS) for line in lines], gap=0)


def asked(number: int, question: Question) -> NumberedQuestion:
    """A question on the worksheet. A longer working gets more room."""
    sums = len(question.kind.worked) + (not question.kind.defending)
    bet, *details = question.sentences
    wording = Stack([Text(_runs([bet]), _QUESTION), Sentences(details)], gap=0)
    box = _answer_box(question.choices, question.suffix)
    if shown := question.cards_shown:
        row = Row([wording, PlayingCards(*shown), box], [37, 45, 18], _GAP)
    else:
        row = Row([wording, Stack([]), box], [45, 33, 22], _GAP)
    return NumberedQuestion(number, row, room=38 + 5 * sums, give=16 + 6 * sums)


def answered(number: int, question: Question) -> NumberedQuestion:
    lines = [*([Run(text)] for text in question.findings), *map(_sum, question.steps)]
    cards: list[list[str]] = [[Figure(f"{question.cards.title}.")]] if question.cards else []
    steps = Stack([Text(line, _STEP) for line in lines], gap=0)
    working = Stack([Sentences([*cards, *question.sentences]), steps], gap=1)
    return NumberedQuestion(
        number, Row([working, Text(question.answer, _ANSWER)], [9, 1], _GAP), give=10
    )


def _runs(sentences: list[list[str]]) -> list[Run]:
    return [
        strong(piece.replace(" ", _UNBROKEN)) if isinstance(piece, Figure) else Run(piece)
        for sentence in sentences
        for piece in (*sentence, " ")
    ]


def _sum(step: Sum) -> list[Run]:
    return [
        Run(step.label),
        Run(f" = {step.words}", tone="muted"),
        Run(f" = {step.numbers} = "),
        strong(step.result.replace(" ", _UNBROKEN)),
    ]


_NAME = "Drill"
_BETWEEN_SECTIONS = 12


def drill_documents(grid: Grid, questions: int, seed: int) -> tuple[Document, Document]:
    """The worksheet and its answer key."""
    drill = draw_drill(grid, questions, seed)
    frame = Frame(grid.study.look, portrait=True)
    rules, notes = _assumptions(drill)
    footnote = " ".join([f"Seed {drill.seed}.", *rules])

    def document(purpose: str, opening: list[Block], sections: list[Section]) -> Document:
        # Sections are kept whole, unless that takes more paper.
        whole = [*sections[:1], *(replace(each, fewest_lines=each.rows) for each in sections[1:])]
        choices = (
            frame.pages(_NAME, purpose, [*opening, *each], footnote, _BETWEEN_SECTIONS)
            for each in (whole, sections)
        )
        return Document(frame, min(choices, key=len), f"{_NAME} {drill.seed}: {purpose}")

    fields = [
        writing_line("Name"),
        writing_line("Date"),
        writing_line("Score", f"of {len(drill.questions)}"),
    ]
    opening = Stack([Row(fields, [5, 3, 2]), *_paragraph(notes)], gap=9)
    answers = [replace(section, hint="") for section in _sections(drill, answered)]
    worksheet = document("worksheet", [opening], list(_sections(drill, asked)))
    return (
        replace(worksheet, additions=lambda: [quiz(drill.questions, notes, footnote)]),
        document("answer key", _paragraph(notes), answers),
    )


def _sections(
    drill: Drill, line_for: Callable[[int, Question], NumberedQuestion]
) -> Iterator[Section]:
    for title, group in groupby(enumerate(drill.questions, 1), key=lambda each: each[1].title):
        numbered = list(group)
        lines = [line_for(*each) for each in numbered]
        yield Section.of_blocks(title, numbered[0][1].kind.hint, lines, gap=0)


def _assumptions(drill: Drill) -> tuple[list[str], list[Note]]:
    """The rules for the foot of each page, and the cautions that the questions need."""
    spots = [question.spot.given for question in drill.questions]
    names = {name for spot in spots for name in spot}
    # Not every question has every entry, so each one's values are repeated to a common length.
    given = {n: np.resize([spot[n] for spot in spots if n in spot], len(spots)) for n in names}
    shown = {quantity for question in drill.questions for quantity in question.kind.worked}
    game = [Note("In every question", f"{', '.join(drill.game)}.")] if drill.game else []
    return ground_rules(given, shown), [*game, *cautions(given, shown)]


def _paragraph(notes: list[Note]) -> list[Block]:
    runs = [run for note in notes for run in (strong(f"{note.lead}: "), Run(f"{note.text} "))]
    return [Text(runs, HINT)] if runs else []
