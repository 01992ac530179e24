"""Blocks that several documents share: a sum with fractions, tiles, and a note with a lead."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from foldsheet.analysis.wording.notes import Note
from foldsheet.formula.maths import MINUS, Term
from foldsheet.render.fonts import line_baseline, text_width
from foldsheet.render.layout.blocks import Block, Drawing, Panel, Placed, Row, Stack
from foldsheet.render.layout.marks import Box, Label, Mark, Rectangle
from foldsheet.render.layout.text import BODY, HINT, Run, Text, TextStyle, strong
from foldsheet.render.theme import Theme

_MOST_GROWTH = 1.25
# In ems.
_EQUALS, _FRACTION_PADDING, _RESULT, _POWER, _POWER_RISE = 1.3, 0.3, 1.25, 0.8, 0.4
_BELOW_CENTRE = 0.11  # the middle of a line of figures
_BAR = 0.7  # points


@dataclass(frozen=True)
class Equation(Drawing):
    """Equal terms and their result: on one line, or else on two, or else run on as text."""

    role = "equation"
    terms: Sequence[Term]
    result: str
    size: float = 10
    peers: Sequence["Equation"] = ()  # it grows no more than they can, to stay their size

    @property
    def description(self) -> str:  # type: ignore[override]
        return " = ".join([*self.terms, self.result])

    @property
    def sides(self) -> list[tuple[Term, Term]]:
        """What goes over the line and under it. Nothing goes under, unless all is one division."""
        return [term.fraction or (term, Term()) for term in self.terms]

    @property
    def tone(self) -> str:
        return "second" if self.result.startswith(MINUS) else "lead"

    @property
    def line_height(self) -> float:
        return self.size * 1.3

    def height(self, width: float) -> float:
        if self._width() > width:
            return self._broken(width).height(width)
        return self.line_height * (2 if any(under for _, under in self.sides) else 1) + 2

    def stretch(self, width: float) -> float:
        """An equation fills spare height by taking larger type."""
        return self.height(width) * (self._room_to_grow(width) - 1)

    def place(self, box: Box) -> Iterator[Placed]:
        if self._width() > box.width:
            return self._broken(box.width).place(box._replace(height=self.height(box.width)))
        growth = min(box.height / self.height(box.width), self._room_to_grow(box.width))
        grown = replace(self, size=self.size * max(1, growth))
        return iter([Placed(grown, box._replace(width=min(box.width, grown._width() + 1)))])

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        size, line = self.size, self.line_height
        has_fraction = any(under for _, under in self.sides)
        middle = line + _BAR / 2 if has_fraction else line / 2 + _BELOW_CENTRE * size
        level = middle + line_baseline(0, size)
        left = 0.0
        for over, under in self.sides:
            room = max(self._term_width(over), self._term_width(under))
            if under:
                room += _FRACTION_PADDING * size
                apart = (line + _BAR) / 2
                yield Rectangle(Box(left, middle - _BAR / 2, room, _BAR), theme.ink)
                yield from self._term(over, left + room / 2, level - apart, theme)
                yield from self._term(under, left + room / 2, level + apart, theme)
            else:
                yield from self._term(over, left + room / 2, level, theme)
            left += room + _EQUALS * size
            yield Label("=", left - _EQUALS * size / 2, level, size, theme.muted, align="center")
        size *= _RESULT
        colour = theme.colour(self.tone)
        yield Label(self.result, left, middle + line_baseline(0, size), size, colour, True)

    def _term(self, term: Term, centre: float, y: float, theme: Theme) -> Iterator[Label]:
        left = centre - self._term_width(term) / 2
        for text, size in self._pieces(term):
            rise = _POWER_RISE * size if size < self.size else 0
            yield Label(text, left, y - rise, size, theme.ink)
            left += text_width(text, size)

    def _term_width(self, term: Term) -> float:
        return sum(text_width(text, size) for text, size in self._pieces(term))

    def _pieces(self, term: Term) -> Iterator[tuple[str, float]]:
        sizes = (self.size, self.size * _POWER, self.size)
        return (
            piece for piece in zip(term.power or (term, "", ""), sizes, strict=True) if piece[0]
        )

    def _room_to_grow(self, width: float) -> float:
        widest = max(each._width() for each in (self, *self.peers))
        return max(1, min(_MOST_GROWTH, (width - 1) / widest))

    def _width(self) -> float:
        terms = (max(text_width(part, 1) for part in side) for side in self.sides)
        result = text_width(self.result, _RESULT, strong=True)
        return self.size * (sum(term + _FRACTION_PADDING + _EQUALS for term in terms) + result)

    def _broken(self, width: float) -> Block:
        lines = [Equation(self.terms[:1], ""), Equation(self.terms[1:], self.result)]
        if self.terms[1:] and all(line._width() <= width for line in lines):
            return Stack(lines, gap=1)
        terms = (Run(f"{term} = ", whole=True) for term in self.terms)
        return Text([*terms, strong(self.result, self.tone)], TextStyle(size=self.size - 0.5))


class Tile(NamedTuple):
    label: str
    figure: str
    tone: str


_TILE_LABEL = TextStyle(size=8.5, leading=1.2, tone="muted", align="center")
_TILE_FIGURE = TextStyle(size=15, leading=1.2, strong=True, align="center")
_BETWEEN_TILES, _TILE_PADDING = 4, 3


@dataclass(frozen=True)
class Tiles(Block):
    """A few large figures side by side."""

    tiles: Sequence[Tile]

    def height(self, width: float) -> float:
        return self._arranged(width).height(width)

    def place(self, box: Box) -> Iterator[Placed]:
        return self._arranged(box.width).place(box)

    def _arranged(self, width: float) -> Panel:
        room = (width + _BETWEEN_TILES) / len(self.tiles) - _BETWEEN_TILES - 2 * _TILE_PADDING
        widest = max(text_width(each.figure, 1, strong=True) for each in self.tiles)
        size = max(_TILE_LABEL.size, min(_TILE_FIGURE.size, room / widest))
        texts = [
            Stack(
                [
                    Text(label, _TILE_LABEL),
                    Text(figure, replace(_TILE_FIGURE, size=size, tone=tone)),
                ],
                gap=0,
            )
            for label, figure, tone in self.tiles
        ]
        height = max(each.height(room) for each in texts) + 2 * _TILE_PADDING
        tiles = [Panel(each, _TILE_PADDING, "tile", "paper", 3, height) for each in texts]
        return Panel(Row(tiles, gap=_BETWEEN_TILES), 0, "tiles", ground="")


FIGURE = TextStyle(size=21, leading=1.15, strong=True, tone="lead", role="figure")
_MOST_LINES = 8  # only a very long range takes more


def headline_figures(figures: Mapping[str, str]) -> Block:
    """Each figure above the words that are its key."""
    stacks = [Stack([Text(n, FIGURE, 1), Text(words, HINT)], gap=0) for words, n in figures.items()]
    return Row([Panel(stack) for stack in stacks], gap=10)


def note_text(note: Note, style: TextStyle = BODY) -> Text:
    return Text([strong(f"{note.lead}: "), note.text], style, _MOST_LINES)
