"""Pictures of cards: a hand and a board, and the 13 × 13 starting hands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from foldsheet.analysis.charts.counted.content import GRID_RANKS, HandCell, HandGrid
from foldsheet.render.fonts import SUITS, line_baseline, text_width
from foldsheet.render.layout.blocks import Drawing, Placed
from foldsheet.render.layout.marks import Box, Label, Mark, Rectangle, baseline, centred
from foldsheet.render.theme import Theme
from foldsheet.study.colours import WHITE

_SIDE = len(GRID_RANKS)
_SEAM = 1.0  # the paper that shows between cells
_LEAST_PITCH = 20.0  # room for a hand over its figure
_KEY_HEIGHT, _KEY_SIZE, _SWATCH = 17.0, 9.0, 9.0
_EMPTY = "#fafafa"  # nearly white, so that the palest fill shows beside it
_POCKET_SIZE, _POCKET_PITCH, _POCKET_RANKS = 7.0, 7.6, 7.0


@dataclass(frozen=True)
class HandGridDrawing(Drawing):
    """Each cell names its hand. It is square where there is room, and has its key beneath."""

    phone_height = 290
    grid: HandGrid

    @property
    def description(self) -> str:  # type: ignore[override]
        shaded = [f"{c.label} {c.figure}".strip() for c in self.grid.cells if c.fills]
        return f"{self.grid.title} Shaded hands: {', '.join(shaded) or 'none'}."

    def height(self, width: float) -> float:
        return _SIDE * _LEAST_PITCH + self._key_height

    def stretch(self, width: float) -> float:
        return max(0, width - _SIDE * _LEAST_PITCH)

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        area = Box(0, 0, width, height - self._key_height)
        for cell, box in _cell_boxes(self.grid, area, _SEAM):
            yield from _ground(self.grid, cell, box, theme)
            yield from _words(cell, box, theme)
        yield from self._key(width, height - _SWATCH, theme)

    @property
    def _key_height(self) -> float:
        return _KEY_HEIGHT if self.grid.key else 0

    def _key(self, width: float, top: float, theme: Theme) -> Iterator[Mark]:
        count, ems = len(self.grid.key), sum(text_width(each.meaning, 1) for each in self.grid.key)
        size = min(_KEY_SIZE, (width - count * (_SWATCH + 8)) / (ems or 1))
        gap = min(16, (width - ems * size) / (count or 1) - _SWATCH)
        left, y = 0.0, baseline(top + _SWATCH / 2, size) - 1
        for meaning, depth, tone in self.grid.key:
            swatch = Box(left + 0.3, top - 1, _SWATCH, _SWATCH)
            yield Rectangle(swatch, theme.heat(depth, tone))
            yield Rectangle(swatch, outline=theme.rule)  # in greys, a loss has no shade
            yield Label(meaning, left + _SWATCH + 4, y, size, theme.muted)
            left += _SWATCH + gap + text_width(meaning, size)


@dataclass(frozen=True)
class PocketHandGrid(HandGridDrawing):
    """A card has room for one line in a cell, so the ranks stand along the edges."""

    phone_height = 0

    def height(self, width: float) -> float:
        return (_SIDE + 1) * _POCKET_PITCH

    def stretch(self, width: float) -> float:
        return (_SIDE + 1) * _POCKET_PITCH

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        area = Box(_POCKET_RANKS, _POCKET_PITCH, width - _POCKET_RANKS, height - _POCKET_PITCH)
        boxes = list(_cell_boxes(self.grid, area, _SEAM / 2))
        for index, rank in enumerate(GRID_RANKS):
            above = boxes[index][1]._replace(top=0, height=_POCKET_PITCH)
            beside = boxes[index * _SIDE][1]._replace(left=0, width=_POCKET_RANKS - 1)
            for box in (above, beside):
                yield centred(rank, box, _POCKET_SIZE, theme.lead, strong=True)
        for cell, box in boxes:
            yield from _ground(self.grid, cell, box, theme)
            text = (cell.figure or cell.label).removeprefix("+")
            yield centred(text, box, _POCKET_SIZE, theme.ink if cell.fills else theme.muted)


def _cell_boxes(grid: HandGrid, area: Box, seam: float) -> Iterator[tuple[HandCell, Box]]:
    across, down = (area.width + seam) / _SIDE, (area.height + seam) / _SIDE
    for index, cell in enumerate(grid.cells):
        row, column = divmod(index, _SIDE)
        left, top = area.left + column * across, area.top + row * down
        yield cell, Box(left, top, across - seam, down - seam)


def _ground(grid: HandGrid, cell: HandCell, box: Box, theme: Theme) -> Iterator[Mark]:
    if sum(fill.share for fill in cell.fills) < 1:
        yield Rectangle(box, _EMPTY)
    left = box.left
    for fill in cell.fills:
        yield Rectangle(
            box._replace(left=left, width=fill.share * box.width),
            theme.heat(fill.depth, grid.tone_of(fill)),
        )
        left += fill.share * box.width
    if cell.label[0] == cell.label[1]:  # the pairs part the suited hands from the offsuit
        yield Rectangle(box.inset(0.3), outline=theme.lead)


def _words(cell: HandCell, box: Box, theme: Theme) -> Iterator[Mark]:
    is_in = bool(cell.fills)
    colour = theme.ink if is_in else theme.muted
    size = min(10, max(8, round(box.width * 0.34)))
    if not cell.figure:
        yield centred(cell.label, box, size, colour, strong=is_in)
        return
    middle, x = box.top + box.height / 2, box.left + box.width / 2
    apart = min(5.2, box.height / 4 - 0.3)
    yield Label(cell.label, x, baseline(middle - apart, 8), 8, colour, align="center")
    yield Label(cell.figure, x, baseline(middle + apart, size), size, colour, is_in, "center")


@dataclass(frozen=True)
class PlayingCards(Drawing):
    """Cards such as "A♥". A hand may also be one cell of the grid, such as "A5s"."""

    role = "playing-cards"
    hand: Sequence[str]
    board: Sequence[str]

    @property
    def description(self) -> str:  # type: ignore[override]
        cards = " on ".join(", ".join(each) for each in (self.hand, self.board) if each)
        return cards.translate({ord(sign): f" of {name}" for sign, name in SUITS.items()})

    def place(self, box: Box) -> Iterator[Placed]:
        width = 27 * (len(self.hand) + len(self.board)) + 25 * bool(self.hand and self.board)
        return super().place(box._replace(width=min(width, box.width)))

    def height(self, width: float) -> float:
        return 27

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        left, y = 0.0, 0.6 + line_baseline(24, 12) + 0.4
        for index, card in enumerate([*self.hand, *self.board]):
            if self.hand and index == len(self.hand):
                yield Label("on", left + 11, y, 9, theme.muted, align="center")
                left += 25
            yield Rectangle(Box(left, 0.4, 24, 25.2).inset(0.3), WHITE, theme.muted, radius=2.7)
            yield Label(card, left + 12, y, 12, theme.ink, True, "center")
            left += 27


_CARD_WIDTH, _CARD_HEIGHT, _BETWEEN_CARDS, _BEFORE_THE_BOARD = 32, 45, 3, 13
_CAPTION = 13  # the height of the words below the cards


@dataclass(frozen=True)
class DealtCards(PlayingCards):
    """The same cards, as large as they lie on the table."""

    role = "drawing"

    def place(self, box: Box) -> Iterator[Placed]:
        return Drawing.place(self, box)

    def height(self, width: float) -> float:
        return _CARD_HEIGHT + _CAPTION

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        count = len(self.hand) + len(self.board)
        pitch = min(_CARD_WIDTH + _BETWEEN_CARDS, (width - _BEFORE_THE_BOARD) / count)
        left = 0.5
        for name, cards in self._groups:
            yield Label(name, left, height - 2, 9, theme.muted)
            for card in cards:
                yield from _card(card, Box(left, 0.5, pitch - _BETWEEN_CARDS, _CARD_HEIGHT), theme)
                left += pitch
            left += _BEFORE_THE_BOARD

    @property
    def _groups(self) -> list[tuple[str, Sequence[str]]]:
        return [each for each in (("You", self.hand), ("Board", self.board)) if each[1]]


def _card(card: str, box: Box, theme: Theme) -> Iterator[Mark]:
    yield Rectangle(box, WHITE, theme.muted, radius=3.5)
    rank, suit = card[:-1], card[-1]
    if suit in SUITS:
        half = box._replace(height=box.height / 2)
        yield centred(rank, half._replace(top=box.top + 2), 19, theme.suit(suit), strong=True)
        yield centred(suit, half._replace(top=box.top + half.height - 2), 20, theme.suit(suit))
    else:
        yield centred(card, box, 14, theme.ink, strong=True)
