"""Text and markdown, for people: rounded figures in aligned columns."""

import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from foldsheet.formula.arrays import Array, is_text
from foldsheet.text.escaping import for_markdown, on_one_line
from foldsheet.text.table import Column, FlatTable
from foldsheet.values.notation import Notation

LINE_LENGTH = 79
_LEAST_WIDTH = 3  # markdown needs this for its rule


@dataclass(frozen=True)
class Markup:
    escaped: Callable[[str], str]
    is_markdown: bool

    def through(self, console: Callable[[str], str]) -> "Markup":
        """This markup for a console that changes some signs, and so the widths of texts."""
        return Markup(lambda text: console(self.escaped(text)), self.is_markdown)

    def line(self, cells: Sequence[str]) -> str:
        if self.is_markdown:
            return f"| {' | '.join(cells)} |\n"
        return "  ".join(cells).rstrip() + "\n"

    def heading(self, text: str, level: int) -> str:
        mark = "#" * (level + 1) + " " if self.is_markdown else ""
        return mark + self.escaped(text) + "\n"

    def caption(self, text: str) -> str:
        """A paragraph just under a heading, from which only markdown needs it set apart."""
        return ("\n" if self.is_markdown else "") + self.paragraph(text)

    def paragraph(self, text: str) -> str:
        text = self.escaped(text)
        return (text if self.is_markdown else textwrap.fill(text, LINE_LENGTH)) + "\n"


TEXT = Markup(on_one_line, is_markdown=False)
MARKDOWN = Markup(for_markdown, is_markdown=True)


def aligned(table: FlatTable, notation: Notation, style: Markup) -> Iterator[str]:
    """Columns are as wide as the first chunk needs, and widen if a later one needs more."""
    labels = [
        style.escaped(notation.heading(column.label, column.unit)) for column in table.columns
    ]
    widths = [
        max(_LEAST_WIDTH, *map(_width_of, [label] if style.is_markdown else label.split() or [""]))
        for label in labels
    ]
    for number, chunk in enumerate(table.chunks()):
        cells = []
        for place, (column, array) in enumerate(zip(table.columns, chunk, strict=True)):
            texts, picks = _distinct_texts(column, array, notation, style)
            widths[place] = max(widths[place], *map(_width_of, texts))
            padded = [_padded(text, widths[place], column) for text in texts]
            cells.append(np.array(padded, dtype=object)[picks].tolist())
        if number == 0:
            yield _header(table.columns, labels, widths, style)
        yield "".join(map(style.line, zip(*cells, strict=True)))


def _distinct_texts(
    column: Column, array: Array, notation: Notation, style: Markup
) -> tuple[list[str], Array]:
    distinct, picks = np.unique(array, return_inverse=True)
    if is_text(array):  # perhaps figures that are already written
        return [style.escaped(text) for text in distinct.tolist()], picks
    figures = (notation.figure(number, column.unit) for number in distinct.tolist())
    return [figure or column.blank for figure in figures], picks


def _padded(text: str, room: int, column: Column) -> str:
    spaces = " " * (room - _width_of(text))
    return text + spaces if column.is_text else spaces + text


def _header(
    columns: Sequence[Column], labels: Sequence[str], widths: Sequence[int], style: Markup
) -> str:
    stacks = [
        textwrap.wrap(label, room, break_on_hyphens=False)
        for label, room in zip(labels, widths, strict=True)
    ]
    height = max(map(len, stacks))
    lines = [
        [
            _padded(([""] * height + stack)[line - height], room, column)
            for stack, room, column in zip(stacks, widths, columns, strict=True)
        ]
        for line in range(height)
    ]
    rules = [
        "-" * (room - 1) + (":" if style.is_markdown and not column.is_text else "-")
        for room, column in zip(widths, columns, strict=True)
    ]
    return "".join(map(style.line, [*lines, rules]))


def _width_of(text: str) -> int:
    """The columns that it takes up in a terminal."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
