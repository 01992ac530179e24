"""Where a table's cells stand, and what is drawn behind them. `print.css` says the same."""

from collections.abc import Iterator
from itertools import accumulate

from foldsheet.printing.layout.box import Box
from foldsheet.printing.layout.marks import Align, Mark, Rectangle
from foldsheet.printing.layout.table import TableBlock
from foldsheet.printing.theme import Theme
from foldsheet.style.colours import WHITE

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
