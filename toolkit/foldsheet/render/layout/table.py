"""A table that knows its size, and splits into parts that each keep the headings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from foldsheet.render.fonts import shortened, text_width
from foldsheet.render.layout.blocks import Block
from foldsheet.render.layout.marks import Align, Box, Mark, Rectangle
from foldsheet.render.layout.text import Text, TextStyle
from foldsheet.render.theme import Theme
from foldsheet.study.colours import WHITE

_LONGEST_CELL = 20  # ems; longer than any figure, so that only a name is ever cut short
_SHORT_HEADING, _WIDEST_HEADING = 4.2, 12  # ems
_BAR = 5.5  # ems, at least
_TILE_GAP = 0.75  # one pixel, since a browser rounds it to a whole number of them


class Cell(NamedTuple):
    text: str = ""
    heat: float | None = None  # shades it, from -1 to 1
    bar: float | None = None  # draws a bar in place of text, from 0 to 1
    strong: bool = False
    tone: str = ""
    marked: bool = False  # ringed
    link: int | None = None  # the number of a page that it leads to


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Sequence[Cell | str]
    left: bool = False  # for words; figures stand to the right
    group: str = ""  # a heading over this column and its neighbours of the same group

    # A column measures itself, since one is tried in many tables and at many sizes.

    @cached_property
    def as_cells(self) -> list[Cell]:
        return [_as_cell(cell) for cell in self.cells]

    @cached_property
    def ems(self) -> float:
        """The width of its widest cell."""
        return max((text_width(c.text, 1, strong=c.strong) for c in self.as_cells), default=0)

    @cached_property
    def strong_ems(self) -> float:
        return max((text_width(c.text, 1, strong=True) for c in self.as_cells), default=0)

    @cached_property
    def has_bars(self) -> bool:
        return any(cell.bar is not None for cell in self.as_cells)

    @cached_property
    def has_heat(self) -> bool:
        return any(cell.heat is not None for cell in self.as_cells)


class GroupHeading(NamedTuple):
    lines: list[str]
    columns: int = 1


@dataclass(frozen=True)
class TableBlock(Block):
    """The first `keys` columns name the rows. With any heat, its cells are drawn as tiles."""

    template = "pages/table.html"
    columns: Sequence[Column]
    size: float = 10
    keys: int = 1
    marked_row: int | None = None
    pitch: tuple[float, float] = (1.5, 2.4)  # a row's least and greatest height, in ems
    air: float = 0.42  # beside a cell's text, in ems
    least_size: float = 8  # headings are smaller than cells, but never smaller than this
    shade: str = "gain"  # the tone of a heat above zero

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    def width(self) -> float:
        """The least width that the table needs."""
        return self._width_of(range(len(self.columns)))

    def height(self, width: float) -> float:
        return self.head_height + len(self) * self.size * self.pitch[0]

    def stretch(self, width: float) -> float:
        return len(self) * self.size * (self.pitch[1] - self.pitch[0])

    def parts(self, width: float, height: float) -> list["TableBlock"]:
        """Near-equal parts that fit, down the rows first."""
        return [
            part for strip in self.strips(width) for part in strip.slices(strip.rows_within(height))
        ]

    def strips(self, width: float) -> list["TableBlock"]:
        """The table split by columns alone. Each strip repeats the keys."""
        if self.width() <= width:
            return [self]
        keys, others = range(self.keys), range(self.keys, len(self.columns))
        for count in range(math.ceil(self.width() / width), len(others) + 1):
            shares = [[*keys, *others[start:stop]] for start, stop in _even(len(others), count)]
            if all(self._width_of(share) <= width for share in shares):
                break
        else:
            shares = [[*keys, other] for other in others] or [[*keys]]
        return [replace(self, columns=[self.columns[i] for i in share]) for share in shares]

    def rows_within(self, height: float) -> int:
        return max(1, int((height - self.head_height) / (self.size * self.pitch[0])))

    def slices(self, most_rows: int) -> list["TableBlock"]:
        """The table split by rows alone."""
        edges = _even(len(self), max(1, math.ceil(len(self) / most_rows)))
        return [self] if len(edges) == 1 else [self.part(slice(*each)) for each in edges]

    def part(self, rows: slice) -> "TableBlock":
        columns = [replace(column, cells=column.cells[rows]) for column in self.columns]
        marked = None if self.marked_row is None else self.marked_row - rows.start
        return replace(self, columns=columns, marked_row=marked)

    # What follows is measured once, and read by the template.

    @cached_property
    def cells(self) -> list[list[Cell]]:
        """Each column's cells."""
        return [column.as_cells for column in self.columns]

    def rows(self) -> Iterator[tuple[Cell, ...]]:
        return zip(*self.cells, strict=True)

    @cached_property
    def has_bars(self) -> list[bool]:
        return [column.has_bars for column in self.columns]

    @cached_property
    def spacing(self) -> float:
        return _TILE_GAP if any(column.has_heat for column in self.columns) else 0

    @property
    def padding(self) -> float:
        return self.size * self.air

    @cached_property
    def head_style(self) -> TextStyle:
        return TextStyle(
            size=max(self.least_size, min(self.size * 0.9, 10)), leading=1.15, strong=True
        )

    @cached_property
    def headings(self) -> list[list[str]]:
        return [
            _heading_lines(column.heading, self.head_style, width - 2 * self.padding)
            for column, width in zip(self.columns, self._widths, strict=True)
        ]

    @cached_property
    def groups(self) -> list[GroupHeading]:
        spans = []
        for group, members in groupby(enumerate(self.columns), key=lambda each: each[1].group):
            widths = [self._widths[index] for index, _ in members]
            spans.append(
                GroupHeading(
                    _heading_lines(group, self.head_style, sum(widths) - 2 * self.padding),
                    len(widths),
                )
            )
        return spans if any(span.lines for span in spans) else []

    @cached_property
    def head_heights(self) -> tuple[float, float]:
        """The heights of the row of groups and of the row of headings."""
        line = self.head_style.line_height
        groups = max((len(span.lines) * line + self.padding for span in self.groups), default=0)
        return groups, max(1, *map(len, self.headings)) * line + 1.4 * self.padding

    @cached_property
    def head_height(self) -> float:
        return sum(self.head_heights) + 3 * self.spacing + 2  # with the rules

    def widths(self, width: float) -> list[float]:
        """Room to spare goes first to make the figures' columns alike, and most to bars."""
        widths = list(self._widths)
        spare = max(0, width - self.width())
        figures = [index for index, column in enumerate(self.columns) if not column.left]
        widest = max((widths[index] for index in figures), default=0)
        if lacking := sum(widest - widths[index] for index in figures):
            granted = min(1, spare / lacking)
            for index in figures:
                widths[index] += granted * (widest - widths[index])
            spare -= granted * lacking
        weights = [
            5 if has_bars else 0.5 if column.left else 1
            for column, has_bars in zip(self.columns, self.has_bars, strict=True)
        ]
        return [own + spare * w / sum(weights) for own, w in zip(widths, weights, strict=True)]

    def insets(self, width: float) -> list[float]:
        """The padding that centres each column's right-aligned figures in their tiles."""
        return [
            (own - text) / 2
            for own, text in zip(self.widths(width), self._text_widths, strict=True)
        ]

    def _width_of(self, columns: Sequence[int]) -> float:
        return sum(self._widths[index] + self.spacing for index in columns) + self.spacing

    @cached_property
    def _text_widths(self) -> list[float]:
        return [
            self.size * (column.strong_ems if index < self.keys else column.ems)
            for index, column in enumerate(self.columns)
        ]

    @cached_property
    def _widths(self) -> list[float]:
        widths = [
            max(
                text + _BAR * self.size * has_bars,
                _heading_ems(column.heading) * self.head_style.size,
            )
            for column, text, has_bars in zip(
                self.columns, self._text_widths, self.has_bars, strict=True
            )
        ]
        for group, members in groupby(range(len(widths)), key=lambda i: self.columns[i].group):
            indices = list(members)
            room = sum(widths[i] for i in indices) + 2 * self.padding * (len(indices) - 1)
            wanted = min(text_width(group, 1, strong=True), _WIDEST_HEADING) * self.head_style.size
            for index in indices:
                widths[index] += max(0, wanted - room) / len(indices)
        return [width + 2 * self.padding + 0.1 for width in widths]


@lru_cache(maxsize=1024)
def _heading_ems(heading: str) -> float:
    """A short heading stays on one line. Any other is broken in two, as evenly as can be."""
    if (ems := text_width(heading, 1, strong=True)) <= _SHORT_HEADING:
        return ems
    words = heading.split(" ")
    halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
    ems = min(max(text_width(half, 1, strong=True) for half in pair) for pair in halves)
    return min(ems, _WIDEST_HEADING)


@lru_cache(maxsize=1024)
def _heading_lines(heading: str, style: TextStyle, width: float) -> list[str]:
    return [line[0].text for line in Text(heading, style, 4).lines(width)] if heading else []


def _as_cell(given: Cell | str) -> Cell:
    cell = Cell(given) if isinstance(given, str) else given
    if len(cell.text) < _LONGEST_CELL * 0.7:
        return cell
    return cell._replace(text=shortened(cell.text, _LONGEST_CELL, 1, strong=True))


def _even(total: int, count: int) -> list[tuple[int, int]]:
    return list(pairwise(math.ceil(total * index / count) for index in range(count + 1)))


# Where a table's cells stand, and what is drawn behind them. `print.css` says the same.

_STRIPE, _PLAIN_TILE = "#f5f5f5", "#f6f6f6"
_RULE = 0.8
_BAR_HEIGHT, _BAR_INDENT = 0.75, 0.3  # ems


class TableLayout:
    """Lengths are in points from the top left of the table's box."""

    def __init__(self, table: TableBlock, width: float, height: float) -> None:
        self.table, self.width, self.height = table, width, height
        gap = table.spacing
        groups, headings = table.head_heights
        self.widths = table.widths(width)
        self.lefts = list(accumulate((each + gap for each in self.widths), initial=gap))
        self.groups_bottom = gap + groups if table.groups else 0
        self.headings_bottom = self.groups_bottom + gap + headings
        self.top = self.headings_bottom + gap
        self.pitch = (height - table.head_height) / max(1, len(table))
        self.row_height = self.pitch - gap
        insets = table.insets(width) if gap else [table.padding] * len(self.widths)
        # Between a cell's text and the edge that it is aligned to.
        self.insets = [
            table.padding if column.left else inset
            for column, inset in zip(table.columns, insets, strict=True)
        ]

    @property
    def heading_text_bottom(self) -> float:
        return self.headings_bottom - self.table.padding / 2 - (0 if self.table.spacing else _RULE)

    def heading_align(self, column: int) -> Align:
        if self.table.columns[column].left:
            return "left"
        return "center" if self.table.spacing else "right"

    def marks(self, theme: Theme) -> Iterator[Mark]:
        yield from self._tiles(theme) if self.table.spacing else self._stripes(theme)
        for column, cells in enumerate(self.table.cells):
            for row, cell in enumerate(cells):
                if cell.bar is not None:
                    yield from self._bar(row, column, cell.bar, theme)
                if cell.marked:
                    yield Rectangle(self._cell(row, column), outline=theme.ink, thickness=1.2)

    def _cell(self, row: int, column: int) -> Box:
        top = self.top + row * self.pitch
        return Box(self.lefts[column], top, self.widths[column], self.row_height)

    def _tiles(self, theme: Theme) -> Iterator[Mark]:
        table = self.table
        for column, cells in enumerate(table.cells):
            for row, cell in enumerate(() if table.columns[column].left else cells):
                if cell.heat is not None:
                    yield Rectangle(self._cell(row, column), theme.heat(cell.heat, table.shade))
                elif column >= table.keys:
                    yield Rectangle(self._cell(row, column), _PLAIN_TILE)

    def _stripes(self, theme: Theme) -> Iterator[Mark]:
        for row in range(len(self.table)):
            is_marked = row == self.table.marked_row
            if is_marked or row % 2:
                stripe = self._cell(row, 0)._replace(width=self.width)
                yield Rectangle(stripe, theme.highlight if is_marked else _STRIPE)
        for bottom in (self.headings_bottom, self.height):
            yield Rectangle(Box(0, bottom - _RULE, self.width, _RULE), theme.ink)

    def _bar(self, row: int, column: int, share: float, theme: Theme) -> Iterator[Mark]:
        table, cell = self.table, self._cell(row, column)
        before = _BAR_INDENT * table.size + (0 if table.spacing else table.padding)
        height = _BAR_HEIGHT * table.size
        track = Box(
            cell.left + before,
            cell.top + (cell.height - height) / 2,
            cell.width - before - self.insets[column],
            height,
        )
        yield Rectangle(track, WHITE if row == table.marked_row else theme.tint(theme.lead, 0.13))
        yield Rectangle(track._replace(width=track.width * min(max(share, 0), 1)), theme.lead)
