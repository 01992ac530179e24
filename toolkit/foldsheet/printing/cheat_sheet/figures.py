"""The small pictures of a worked example: a sum with fractions, and tiles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from foldsheet.formula.maths import Term
from foldsheet.printing.fonts import line_baseline, text_width
from foldsheet.printing.layout import Block, Box, Placed, Run, Stack, Text, TextStyle, strong
from foldsheet.printing.layout.marks import Label, Mark, Rectangle
from foldsheet.printing.theme import Theme
from foldsheet.style.colours import WHITE

_MOST_GROWTH = 1.25
# In ems, as the style sheet has them.
_EQUALS, _FRACTION_PADDING, _RESULT, _POWER, _POWER_RISE = 1.3, 0.3, 1.25, 0.8, 0.4
_BELOW_CENTRE = 0.11  # where CSS puts the middle of a line
_BAR = 0.7  # points


@dataclass(frozen=True)
class Equation(Block):
    """Equal terms and their result: on one line, or else on two, or else run on as text."""

    template = "pages/equation.html"
    terms: Sequence[Term]
    result: str
    size: float = 10
    peers: Sequence["Equation"] = ()  # it grows no more than they can, to stay their size

    @property
    def sides(self) -> list[tuple[Term, Term]]:
        """What goes over the line and under it. Nothing goes under, unless all is one division."""
        return [term.fraction or (term, Term()) for term in self.terms]

    @staticmethod
    def raised(term: Term) -> tuple[str, str, str]:
        """What stands before a power, the power, and what follows it."""
        return term.power or (term, "", "")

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
        return iter([Placed(replace(self, size=self.size * max(1, growth)), box)])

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
        yield Label(self.result, left, middle + line_baseline(0, size), size, theme.lead, True)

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
        return (piece for piece in zip(self.raised(term), sizes, strict=True) if piece[0])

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
        return Text([*terms, strong(self.result, "lead")], TextStyle(size=self.size - 0.5))


class Tile(NamedTuple):
    label: str
    figure: str
    tone: str


_TILE_LABEL = TextStyle(size=8.5, leading=1.2, tone="muted")
_TILE_FIGURE = TextStyle(size=15, leading=1.2, strong=True)


@dataclass(frozen=True)
class Tiles(Block):
    """A few large figures side by side."""

    template = "pages/tiles.html"
    tiles: Sequence[Tile]
    gap: float = 4

    def height(self, width: float) -> float:
        heights = (sum(s.line_height for _, s in self.lines(tile, width)) for tile in self.tiles)
        return max(heights) + 7

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        own = self.tile_width(width)
        for index, tile in enumerate(self.tiles):
            left, top = index * (own + self.gap), 4.0
            yield Rectangle(Box(left, 0, own, height), WHITE, radius=3)
            for text, style in self.lines(tile, width):
                y, colour = (
                    top + line_baseline(style.line_height, style.size),
                    theme.colour(style.tone),
                )
                yield Label(text, left + own / 2, y, style.size, colour, style.strong, "center")
                top += style.line_height

    def tile_width(self, width: float) -> float:
        return (width - 0.1 - self.gap * (len(self.tiles) - 1)) / len(self.tiles)

    def lines(self, tile: Tile, width: float) -> list[tuple[str, TextStyle]]:
        room = self.tile_width(width) - 4
        widest = max(text_width(each.figure, 1, strong=True) for each in self.tiles)
        size = max(_TILE_LABEL.size, min(_TILE_FIGURE.size, room / widest))
        texts = (
            Text(tile.label, _TILE_LABEL),
            Text(tile.figure, replace(_TILE_FIGURE, size=size, tone=tile.tone)),
        )
        return [(line[0].text.strip(), text.style) for text in texts for line in text.lines(room)]
