"""Places a coach's notes: at the head of the page that they concern, or on pages before it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from foldsheet.analysis.wording.notes import BULLET, Note, Paragraph, paragraphs_of
from foldsheet.base.errors import warn
from foldsheet.base.options import option
from foldsheet.render.frame import PREFACE_GAP, Frame, Page
from foldsheet.render.layout.blocks import GAP, Block, Placed, Row, Stack, rule
from foldsheet.render.layout.marks import Box
from foldsheet.render.layout.paging import fill_pages
from foldsheet.render.layout.text import HEADING, Run, Text, TextStyle
from foldsheet.study.study import INTRO, Lesson

_LEAST_LINES = 2  # of a paragraph, on either side of a break


@dataclass(frozen=True)
class SetParagraph(Block):
    """A paragraph, with the space above it and the marker of its list."""

    runs: Sequence[Run]
    style: TextStyle
    marker: str = ""
    indent: float = 0
    above: float = 0
    is_heading: bool = False
    rest: Sequence[Run] = ()

    def height(self, width: float) -> float:
        return self.above + self._text.height(width - self.indent)

    def place(self, box: Box) -> Iterator[Placed]:
        top, height = box.top + self.above, box.height - self.above
        marker = Text(
            self.marker, replace(self.style, strong=True, tone="lead", role="list-marker")
        )
        yield from marker.place(Box(box.left, top, self.indent, height))
        yield from self._text.place(
            Box(box.left + self.indent, top, box.width - self.indent, height)
        )

    def parts(self, width: float, first_room: float, room: float) -> Iterator["SetParagraph"]:
        """Cut between its lines, so that the first part fits `first_room` and the others `room`."""
        lines, part = self._text.lines(width - self.indent), self
        fitting = int((first_room - self.above) / self.style.line_height)
        while lines:
            if fitting < len(lines):
                fitting = min(fitting, len(lines) - _LEAST_LINES)
            if fitting >= min(_LEAST_LINES, len(lines)):
                own, lines = lines[:fitting], lines[fitting:]
                rest = list(chain.from_iterable(lines)) if part is self else []
                yield replace(part, runs=list(chain.from_iterable(own)), rest=rest)
                part = replace(
                    self, marker="", above=0, style=replace(self.style, role="words continued")
                )
            fitting = max(2 * _LEAST_LINES, int((room - part.above) / self.style.line_height))

    @property
    def _text(self) -> Text:
        return Text(self.runs, self.style, rest=self.rest)


def set_paragraphs(words: str, size: float) -> list[SetParagraph]:
    style = TextStyle(size=size, leading=1.35 if size > 9 else 1.2, role="words")
    return [_set(each, style, is_first=not at) for at, each in enumerate(paragraphs_of(words))]


def _set(paragraph: Paragraph, style: TextStyle, *, is_first: bool) -> SetParagraph:
    tone = "lead" * paragraph.is_heading
    ems = 0 if not paragraph.marker else 1.1 if paragraph.marker == BULLET else 1.6
    return SetParagraph(
        [Run(text, is_bold, tone) for text, is_bold in paragraph.pieces()],
        replace(style, role="list-item") if paragraph.marker else style,
        paragraph.marker,
        indent=ems * style.size,
        above=0 if is_first else style.size * (0.6 if paragraph.is_spaced else 0.15),
        is_heading=paragraph.is_heading,
    )


def in_columns(paragraphs: Sequence[SetParagraph], width: float, height: float) -> list[Stack]:
    """Columns of at most this height. A heading stays with what follows it."""

    def parts(paragraph: SetParagraph, above: list[SetParagraph]) -> Iterator[SetParagraph]:
        return paragraph.parts(width, height - _column(above).height(width), height)

    def needed(column: list[SetParagraph]) -> float:
        last = column[-1]
        below = last.is_heading * (_LEAST_LINES + 2) * last.style.line_height
        return _column(column).height(width) + below

    return list(map(_column, fill_pages(paragraphs, needed, height, parts)))


def _column(paragraphs: Sequence[SetParagraph]) -> Stack:
    return Stack([replace(each, above=0) for each in paragraphs[:1]] + [*paragraphs[1:]], gap=0)


def in_two_columns(paragraphs: Sequence[SetParagraph], width: float, height: float) -> list[Row]:
    """A row for each page. The columns are no taller than they must be to fill so few pages."""
    own = (width - Row.gap - GAP) / 2
    pages = (len(in_columns(paragraphs, own, height)) + 1) // 2
    line = paragraphs[0].style.line_height
    even = max(4 * line, _column(paragraphs).height(own) / (2 * pages))
    while len(columns := in_columns(paragraphs, own, min(even, height))) > 2 * pages:
        even += line
    columns.append(Stack([]))
    return [Row(columns[at : at + 2], gap=Row.gap + GAP) for at in range(0, 2 * pages, 2)]


LESSON = "Lesson"
INTRODUCTION = "Introduction"
_AT_THE_HEAD, _ON_ITS_OWN_PAGE = 11.5, 13  # sizes of type
_MOST_OF_A_PAGE = 0.36
_MOST_LINES_ACROSS = 6  # any more would take too much of the page
_LABEL = replace(HEADING, size=_AT_THE_HEAD, leading=1.35, tag="p", role="note-label")
_LABEL_WIDTH, _GAP = 76, PREFACE_GAP
_BAR, _INDENT = 2.5, 11


@dataclass(frozen=True)
class Quoted(Block):
    """The coach's words, told from ours by a bar at their side."""

    content: Block

    def height(self, width: float) -> float:
        return self.content.height(width - _INDENT)

    def place(self, box: Box) -> Iterator[Placed]:
        yield Placed(rule("accent"), Box(box.left, box.top, _BAR, self.height(box.width)))
        yield from self.content.place(
            box._replace(left=box.left + _INDENT, width=box.width - _INDENT)
        )


@dataclass(frozen=True)
class ChartNotes:
    """A lesson's notes for the charts that are shown, in their order."""

    lesson: Lesson
    labels: Mapping[str, str]  # by the chart's name

    def warn_of_unused(self) -> None:
        if unused := [name for name in self.lesson.notes if name not in (INTRO, *self.labels)]:
            warn(
                f"What you wrote on {' and '.join(unused)} is not printed, as no such chart is "
                f"shown. To show it, give {option('charts', ','.join([*self.labels, *unused]))}."
            )

    @property
    def introduction(self) -> list[Note]:
        return [Note(INTRODUCTION, text) for text in [self.lesson.notes.get(INTRO)] if text]

    def on(self, charts: Iterable[str]) -> list[Note]:
        """Where no example comes first, the introduction stands with the first chart."""
        names, notes = list(charts), self.lesson.notes
        opens = not self.lesson.examples and next(iter(self.labels)) in names
        own = [Note(self.labels[name], notes[name]) for name in names if name in notes]
        return self.introduction * opens + own


class Preface:
    """The notes that go before some pages. Each note's lead says what it is about."""

    def __init__(self, notes: Sequence[Note], frame: Frame, needed: float = 0) -> None:
        """The first page's own body has `needed` height, if that is known."""
        self._frame, self._long = frame, list(notes)
        self._head: list[Block] = []
        self.room = Box(0, 0, frame.width, frame.height)
        least = max(needed, (1 - _MOST_OF_A_PAGE) * frame.height)
        for note in reversed(notes):
            block = _at_the_head(note, frame)
            if (left := self.room.height - block.height(frame.width) - _GAP) < least:
                break
            self._head.insert(0, block)
            self._long.pop()
            self.room = self.room._replace(height=left)
        self._opens = not self._long and any(note.lead == INTRODUCTION for note in notes)

    def before(self, pages: Iterable[Page]) -> Iterator[Page]:
        """The body of the first of these pages must fit `room`."""
        if self._long:
            joined = (
                self._long[0] if len(self._long) == 1 else Note(LESSON, under_headings(self._long))
            )
            yield from own_pages(joined, self._frame)
        for index, page in enumerate(pages):
            head = self._head if not index else []
            preface = head[0] if head and self._opens else None
            rest = head[1:] if preface else head
            body = Stack([*rest, page.body], _GAP) if rest else page.body
            yield replace(page, body=body, preface=preface)


def example_heading(number: int) -> str:
    return f"Example {number}"


def under_headings(notes: Iterable[Note]) -> str:
    """Several notes as one text."""
    return "\n\n".join(f"**{note.lead}**\n{note.text}" for note in notes)


def own_pages(note: Note, frame: Frame) -> Iterator[Page]:
    paragraphs = set_paragraphs(note.text, _ON_ITS_OWN_PAGE)
    one_column = Row([Stack(paragraphs, gap=0), Stack([])], [2, 1])
    is_short = one_column.height(frame.width) <= frame.height
    bodies = [one_column] if is_short else in_two_columns(paragraphs, frame.width, frame.height)
    for index, body in enumerate(bodies):
        yield Page(note.lead, "the coach's notes" + ", continued" * bool(index), body)


def _at_the_head(note: Note, frame: Frame) -> Block:
    paragraphs = set_paragraphs(note.text, _AT_THE_HEAD)
    width = frame.width - _INDENT - _LABEL_WIDTH - _GAP
    words: Block = Stack(paragraphs, gap=0)
    if words.height(width) > _MOST_LINES_ACROSS * _LABEL.line_height:
        words = Stack(in_two_columns(paragraphs, width, frame.height))
    return Quoted(Row([Text(note.lead, _LABEL), words], [_LABEL_WIDTH, width], _GAP))
