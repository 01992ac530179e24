"""The small pictures of a worked example: a sum with fractions, tiles, and playing cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from foldsheet.formula.maths import Term
from foldsheet.printing.fonts import text_width
from foldsheet.printing.layout import Block, Box, Placed, Run, Stack, Style, Text, strong

_MOST_GROWTH = 1.25
_EQUALS, _FRACTION_PADDING, _RESULT = 1.3, 0.3, 1.25  # ems, as the style sheet has them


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
        """It grows by setting itself in larger type."""
        return self.height(width) * (self._room_to_grow(width) - 1)

    def place(self, box: Box) -> Iterator[Placed]:
        if self._width() > box.width:
            return self._broken(box.width).place(box._replace(height=self.height(box.width)))
        growth = min(box.height / self.height(box.width), self._room_to_grow(box.width))
        return iter([Placed(replace(self, size=self.size * max(1, growth)), box)])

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
        return Text([*terms, strong(self.result, "lead")], Style(size=self.size - 0.5))


class Tile(NamedTuple):
    label: str
    figure: str
    tone: str


_TILE_LABEL = Style(size=8.5, leading=1.2, tone="muted")
_TILE_FIGURE = Style(size=15, leading=1.2, strong=True)


@dataclass(frozen=True)
class Tiles(Block):
    """A few large figures side by side."""

    template = "pages/tiles.html"
    tiles: Sequence[Tile]
    gap: float = 4

    def height(self, width: float) -> float:
        heights = (sum(s.line_height for _, s in self.lines(tile, width)) for tile in self.tiles)
        return max(heights) + 7

    def tile_width(self, width: float) -> float:
        return (width - 0.1 - self.gap * (len(self.tiles) - 1)) / len(self.tiles)

    def lines(self, tile: Tile, width: float) -> list[tuple[str, Style]]:
        room = self.tile_width(width) - 4
        widest = max(text_width(each.figure, 1, strong=True) for each in self.tiles)
        size = max(_TILE_LABEL.size, min(_TILE_FIGURE.size, room / widest))
        texts = (
            Text(tile.label, _TILE_LABEL),
            Text(tile.figure, replace(_TILE_FIGURE, size=size, tone=tile.tone)),
        )
        return [(line[0].text.strip(), text.style) for text in texts for line in text.lines(room)]


@dataclass(frozen=True)
class PlayingCards(Block):
    template = "pages/playing-cards.html"
    hand: Sequence[str]
    board: Sequence[str]

    def height(self, width: float) -> float:
        return 27
