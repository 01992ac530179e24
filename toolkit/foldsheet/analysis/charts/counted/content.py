"""What a counted chart shows, in no format. Pages, cards, sheets and the terminal all take it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from foldsheet.analysis.listing import NO_FIGURE, ListedColumn, Listing
from foldsheet.analysis.wording.notes import Note
from foldsheet.formula.arrays import Array
from foldsheet.poker.cards.hands import Card
from foldsheet.study.values.notation import Notation

GRID_RANKS = "AKQJT98765432"
_OUT_OF_RANGE = "."


class Fill(NamedTuple):
    """Shading over a share of a cell. Depths that differ by 0.3 can be told apart in grey."""

    share: float = 1
    depth: float = 1  # from 0, the palest, to 1


class Shade(NamedTuple):
    """What one depth of fill means. More than three are told apart by their tones."""

    meaning: str
    depth: float
    tone: str = "lead"


class HandCell(NamedTuple):
    label: str  # such as "AKs"
    figure: str = ""  # at most five signs
    fills: tuple[Fill, ...] = ()  # from left to right; a cell without any is out of the range


@dataclass(frozen=True)
class HandGrid:
    """The 13 × 13 starting hands: pairs on the diagonal, and suited hands above it."""

    title: str
    caption: str  # what its figures are and rest on, in a line that fits a pocket card
    cells: Sequence[HandCell]  # 169, row by row from AA
    key: Sequence[Shade] = ()

    def rows(self) -> list[Sequence[HandCell]]:
        side = len(GRID_RANKS)
        return [self.cells[start : start + side] for start in range(0, side * side, side)]

    def tone_of(self, fill: Fill) -> str:
        return next((each.tone for each in self.key if each.depth == fill.depth), "lead")

    def text_of(self, cell: HandCell) -> str:
        """Where there is no shading: its figure, or else its share of the key's first fill."""
        if cell.figure or not cell.fills:
            return cell.figure or _OUT_OF_RANGE
        if any(each.figure for each in self.cells):
            return NO_FIGURE
        counted = (fill for fill in cell.fills if not self.key or fill.depth == self.key[0].depth)
        percent = round(100 * sum(fill.share for fill in counted))
        return cell.label if percent == 100 else f"{percent}%"


class LinePlot(NamedTuple):
    """Shares by the size of a bet. Only paper draws it, so a listing must hold its figures too."""

    title: str
    caption: str
    sizes: Array
    lines: Mapping[str, Array]


class Headline(NamedTuple):
    """A page's answer in a few words, beside the cards that it concerns."""

    answer: Note
    hand: Sequence[Card] = ()
    board: Sequence[Card] = ()


@dataclass(frozen=True)
class ChartPage:
    """What a reader takes in together: up to two grids, and listings and notes beside them."""

    subject: str  # follows the chart's topic in the page's heading
    grids: Sequence[HandGrid] = ()
    listings: Sequence[Listing] = ()
    notes: Sequence[Note] = ()
    headline: Headline | None = None  # on paper it is left out where there is no room
    notes_title: str = ""  # for notes that are no cautions
    plot: LinePlot | None = None  # in place of a grid
    topic: str = ""  # these two take the place of the whole chart's
    assumed: str = ""


@dataclass(frozen=True)
class ChartContent:
    pages: Iterable[ChartPage]  # may be read more than once
    data: Sequence[ListedColumn]  # flat, named and unrounded, for CSV, JSON and the library
    assumed: str  # stands beside the figures wherever they are shown
    notation: Notation
