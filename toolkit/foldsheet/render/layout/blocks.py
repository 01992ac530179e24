"""What every block can do, and the blocks that arrange others."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar, NamedTuple

from foldsheet.render.layout.marks import Box, Mark
from foldsheet.render.theme import Theme

GAP = 16.0  # between one group and the next
_NARROWEST_COLUMN = 190


class Placed(NamedTuple):
    block: "Block"
    box: Box


class Block(ABC):
    """Only five kinds are painted: text, table, drawing, panel and logo. Others place those."""

    @abstractmethod
    def height(self, width: float) -> float:
        """The least height that the block needs."""

    def stretch(self, width: float) -> float:
        """How much more height the block could put to good use."""
        return 0

    def place(self, box: Box) -> Iterator[Placed]:
        """The blocks that are drawn, in reading order."""
        tallest = self.height(box.width) + self.stretch(box.width)
        yield Placed(self, box._replace(height=min(box.height, tallest)))


class Drawing(Block):
    """A picture made of marks. It needs no template of its own, and every engine draws it."""

    template = "pages/drawing.svg"
    role: ClassVar[str] = "drawing"  # its class in the style sheets
    description: str  # for readers who cannot see it
    phone_height: ClassVar[float] = 0  # if it is drawn again for a phone, so that its labels show

    @abstractmethod
    def draw(self, width: float, height: float, theme: Theme) -> Iterable[Mark]:
        """Its marks, which stay within the width and the height."""


@dataclass(frozen=True)
class Stack(Block):
    """Blocks one below another. When they have stretched all they can, gaps grow by `give`."""

    blocks: Sequence[Block]
    gap: float = GAP
    give: float = 0

    def height(self, width: float) -> float:
        return sum(block.height(width) for block in self.blocks) + self.gap * self._gaps

    def stretch(self, width: float) -> float:
        return sum(block.stretch(width) for block in self.blocks) + self.give * self._gaps

    def place(self, box: Box) -> Iterator[Placed]:
        spare = max(0, box.height - self.height(box.width))
        wanted = sum(block.stretch(box.width) for block in self.blocks)
        granted = min(1, spare / wanted) if wanted else 0
        gap = self.gap + min(self.give, (spare - granted * wanted) / max(1, self._gaps))
        top = box.top
        for block in self.blocks:
            height = block.height(box.width) + granted * block.stretch(box.width)
            yield from block.place(Box(box.left, top, box.width, height))
            top += height + gap

    @property
    def _gaps(self) -> int:
        return max(0, len(self.blocks) - 1)


@dataclass(frozen=True)
class Row(Block):
    """Blocks side by side, as wide as their `shares`, or else alike."""

    blocks: Sequence[Block]
    shares: Sequence[float] = ()
    gap: float = 22

    def height(self, width: float) -> float:
        return max((block.height(own) for block, own in self.widths(width)), default=0)

    def stretch(self, width: float) -> float:
        tallest = (block.height(own) + block.stretch(own) for block, own in self.widths(width))
        return max(tallest, default=0) - self.height(width)

    def place(self, box: Box) -> Iterator[Placed]:
        left = box.left
        for block, width in self.widths(box.width):
            yield from block.place(Box(left, box.top, width, box.height))
            left += width + self.gap

    def widths(self, width: float) -> Iterator[tuple[Block, float]]:
        shares = self.shares or [1] * len(self.blocks)
        room = width - self.gap * (len(self.blocks) - 1)
        for block, share in zip(self.blocks, shares, strict=True):
            yield block, room * share / sum(shares)


@dataclass(frozen=True)
class TwoColumns(Block):
    """Blocks one below another, in two columns of like height where that saves room."""

    blocks: Sequence[Block]
    gap: float
    give: float = 0

    def height(self, width: float) -> float:
        return self._arranged(width).height(width)

    def stretch(self, width: float) -> float:
        return self._arranged(width).stretch(width)

    def place(self, box: Box) -> Iterator[Placed]:
        return self._arranged(box.width).place(box)

    @cached_property
    def _arranged(self) -> Callable[[float], Block]:
        return cache(self._best_arrangement)

    def _best_arrangement(self, width: float) -> Block:
        def stack(blocks: Sequence[Block]) -> Stack:
            return Stack(blocks, self.gap, self.give)

        if width < 2 * _NARROWEST_COLUMN + Row.gap or len(self.blocks) < 2:
            return stack(self.blocks)
        cuts = range(len(self.blocks) - 1, 0, -1)
        rows = (Row([stack(self.blocks[:cut]), stack(self.blocks[cut:])]) for cut in cuts)
        return min((*rows, stack(self.blocks)), key=lambda each: each.height(width))


@dataclass(frozen=True)
class Panel(Block):
    """A block on a ground of its own."""

    content: Block
    padding: float = 11
    role: str = "panel"  # its class in the style sheets
    ground: str = "wash"  # a tone, or "" for none
    radius: float = 5
    least_height: float = 0

    @property
    def template(self) -> str:
        return "pages/panel.html" if self.role == "panel" else "pages/ground.html"

    def height(self, width: float) -> float:
        edges = 2 * self.padding
        return max(self.least_height, self.content.height(width - edges) + edges)

    def stretch(self, width: float) -> float:
        return self.content.stretch(width - 2 * self.padding)

    def inside(self, box: Box) -> list[Placed]:
        """The blocks that are drawn on it, placed from its top left."""
        return list(self.content.place(Box(0, 0, box.width, box.height).inset(self.padding)))


def rule(tone: str = "rule", thickness: float = 0.6) -> Panel:
    return Panel(Stack([]), 0, "rule", tone, radius=0, least_height=thickness)
