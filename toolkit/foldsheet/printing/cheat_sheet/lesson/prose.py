"""Sets a coach's text: as one block, or in columns that run on from page to page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from foldsheet.printing.layout import (
    GAP,
    Block,
    Box,
    Placed,
    Row,
    Run,
    Stack,
    Text,
    TextStyle,
    fill_pages,
)
from foldsheet.wording.prose import BULLET, Paragraph, paragraphs_of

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
                yield replace(part, runs=list(chain.from_iterable(lines[:fitting])))
                lines, part = lines[fitting:], replace(self, marker="", above=0)
            fitting = max(2 * _LEAST_LINES, int((room - part.above) / self.style.line_height))

    @property
    def _text(self) -> Text:
        return Text(self.runs, self.style)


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
