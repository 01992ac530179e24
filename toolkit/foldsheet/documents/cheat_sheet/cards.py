"""Pocket cards, the size of a bank card, several to a sheet of paper.

Sheets are upright, with the cards centred from side to side. Flipping one on its long edge swaps
left and right and nothing else, so the backs are laid out as the fronts' mirror image.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, product

from foldsheet.analysis.charts.counted.content import ChartContent, HandGrid
from foldsheet.analysis.charts.declarations import USUAL_OUTS
from foldsheet.analysis.listing import ListedColumn, Listing
from foldsheet.analysis.wording.notes import Note
from foldsheet.base.files.paths import CREATOR
from foldsheet.documents.cheat_sheet import example as notes
from foldsheet.documents.cheat_sheet.arranging import common_conditions, side_by_side
from foldsheet.documents.cheat_sheet.presentation import ChartPresentation
from foldsheet.documents.figures import note_text
from foldsheet.documents.lesson.notes import in_columns, set_paragraphs, under_headings
from foldsheet.documents.pictures import PocketHandGrid
from foldsheet.documents.tables import CaptionedTable, dotted, listing_table, tables_of
from foldsheet.formula.arrays import Figures
from foldsheet.poker import draws, entries
from foldsheet.poker.facing import CALL, FOLD
from foldsheet.render.frame import Frame, LogoPicture, Page
from foldsheet.render.layout.blocks import Block, Drawing, Panel, Placed, Stack, rule
from foldsheet.render.layout.marks import Box, Line, Mark
from foldsheet.render.layout.paging import fill_pages, paginate
from foldsheet.render.layout.table import Cell, TableBlock
from foldsheet.render.layout.text import Run, Text, TextStyle
from foldsheet.render.theme import Theme
from foldsheet.study.branding import PrintSettings
from foldsheet.study.values.notation import Notation
from foldsheet.study.values.value import as_columns

WIDTH, HEIGHT = 242.6, 153.0  # 85.6 by 54 mm
_EDGE = 8  # so that a cut, or a back, may be a little out
SMALL = TextStyle(size=7, leading=1.2, role="hint")
CARD_HINT = replace(SMALL, tone="muted")
_TITLE = TextStyle(size=9, leading=1.15, strong=True, tone="lead", role="heading")
_BETWEEN_TABLES = 6
_OF_OUTS = "From the flop, with clean outs. Both cards count only if you are all-in."
_CLOSE_PITCH = (1.15, 2.1)
ROOM = Box(_EDGE, _EDGE - 1, WIDTH - 2 * _EDGE, HEIGHT - 2 * _EDGE - SMALL.line_height)


def faces_of(
    presentations: Sequence[ChartPresentation], counted: Sequence[ChartContent]
) -> Iterator[Block]:
    """The tables, then the outs and the notes. They are made as they are taken."""
    yield from chain.from_iterable(map(_counted_faces, counted))
    tabled = [presentation for presentation in presentations if presentation.has_tables]
    yield from table_faces(chain.from_iterable(map(tables_of, tabled)))
    trust = [note for content in counted for note in _counted_notes(content)]
    if tabled:
        trust += [*notes.notes_of(tabled), Note("Assumed", notes.rules_of(tabled))]
    if tabled and not any(
        {draws.two_cards, draws.by_the_river} & {*each.table.printed} for each in tabled
    ):
        yield from _outs_faces()
    yield from _headed(notes.TITLE, trust)


def note_faces(written: Iterable[Note]) -> Iterator[Block]:
    """A coach's notes. Short ones share a face, and a long one runs on to the next."""
    yield from in_columns(set_paragraphs(under_headings(written), 8), ROOM.width, ROOM.height)


def table_faces(tables: Iterable[CaptionedTable]) -> Iterator[Block]:
    """Small tables of one chart share a face, so that a set stays thin."""
    for _, own in groupby(tables, key=lambda captioned: captioned.chart.name):
        small = (captioned.with_table(_pocket_sized(captioned.table)) for captioned in own)
        for sharing in fill_pages(small, _height_together, ROOM.height):
            yield from [_together(sharing)] if sharing[1:] else _alone(sharing[0])


def _height_together(tables: Sequence[CaptionedTable]) -> float:
    """Two may share a face, side by side."""
    width = sum(_without_bars(each.table).width() for each in tables) + _BETWEEN_TABLES
    if len(tables) > 2 or width > ROOM.width:
        return math.inf
    return _together(tables).height(ROOM.width)


def _together(tables: Sequence[CaptionedTable]) -> Block:
    common = common_conditions(tables)
    narrow = [each.with_table(_without_bars(each.table)) for each in tables]
    row = side_by_side(narrow, common, ROOM.width, CARD_HINT, _BETWEEN_TABLES, least_width=0)
    return Stack([_opening(tables[0], dotted([Run(", ".join(common))])), row], gap=2)


def _alone(captioned: CaptionedTable) -> list[Block]:
    """To save a face, the hint on how to read it is left out, or else the rows close up."""
    tables = (captioned.table, replace(captioned.table, pitch=_CLOSE_PITCH))
    hint = captioned.chart.hint if captioned.subject or not captioned.chart.columns else ""
    captions = (captioned.caption(hint=hint), captioned.caption())
    ways = (_under(_opening(captioned, each), table) for table in tables for each in captions)
    return min(map(list, ways), key=len)


def _opening(captioned: CaptionedTable, caption: list[Run]) -> Stack:
    caveat = Text([Run(captioned.chart.caveat, tone="second")], SMALL)
    return Stack([Text(captioned.chart.question, _TITLE), Text(caption, CARD_HINT), caveat], gap=0)


def _counted_faces(content: ChartContent) -> Iterator[Block]:
    for page in content.pages:
        for grid in page.grids:
            yield Stack([_titled(grid, 1), PocketHandGrid(grid)], gap=1)
        for listing in page.listings:
            yield from _listing_faces(listing, content.notation)


def _listing_faces(listing: Listing, notation: Notation) -> Iterator[Block]:
    return _under(_titled(listing, 3), _pocket_sized(listing_table(listing, notation)))


def _titled(shown: HandGrid | Listing, lines: int) -> Block:
    return Stack([Text(shown.title, _TITLE, 1), Text(shown.caption, CARD_HINT, lines)], gap=0)


def _counted_notes(content: ChartContent) -> list[Note]:
    said = dict.fromkeys(note for page in content.pages for note in page.notes)
    return [*said, Note("Assumed", content.assumed)]


def _pocket_sized(table: TableBlock) -> TableBlock:
    table = replace(table, size=7, least_size=7, pitch=(1.28, 2.1), air=0.25)
    return table if table.width() <= ROOM.width else _without_plays(_without_bars(table))


def _without_plays(table: TableBlock) -> TableBlock:
    """The sign of a gain says call or fold as well as the word before it."""

    def bare(cell: Cell) -> Cell:
        return cell._replace(text=cell.text.removeprefix(f"{CALL} ").removeprefix(f"{FOLD} "))

    columns = [replace(each, cells=list(map(bare, each.as_cells))) for each in table.columns]
    return replace(table, columns=columns)


def _without_bars(table: TableBlock) -> TableBlock:
    columns = zip(table.columns, table.has_bars, strict=True)
    return replace(table, columns=[column for column, is_bars in columns if not is_bars])


def _under(opening: Block, table: TableBlock) -> Iterator[Block]:
    room = ROOM.height - opening.height(ROOM.width) - 1
    for part in table.parts(ROOM.width, room):
        larger = (replace(part, size=size) for size in (9, 8))
        fitting = (t for t in larger if t.width() <= ROOM.width and t.height(ROOM.width) <= room)
        yield Stack([opening, next(fitting, part)], gap=1)


def _outs_faces() -> Iterator[Block]:
    """A player counts outs at the table, and every other card asks for an equity."""
    spots = Figures(as_columns(USUAL_OUTS))
    shown = {draws.draw: "Draw", entries.outs: "Outs"}
    shown |= {draws.next_card: "Next card", draws.two_cards: "Both cards"}
    columns = [ListedColumn(label, spots[each], each.unit) for each, label in shown.items()]
    listing = Listing("How often does a draw hit?", _OF_OUTS, columns)
    return _listing_faces(listing, Notation())


def _headed(title: str, lines: Sequence[Note]) -> list[Block]:
    """In larger type if that still takes only one face."""
    heading = Text(title, _TITLE)
    room = ROOM.height - heading.height(ROOM.width) - 3
    for size in (8.5, 7.5, SMALL.size):
        texts = [note_text(note, replace(SMALL, size=size)) for note in lines]
        stacks = list(paginate(texts, ROOM.width, room, gap=1.5))
        if len(stacks) == 1:
            break
    return [Stack([heading, replace(stack, give=4)], gap=3) for stack in stacks]


def room_to_write() -> Block:
    return Stack([Text("Your reads", _TITLE), *[rule()] * 6], gap=18)


_ACROSS = 2
_CUT_LENGTH, _CUT_GAP = 8, 3
_REACH = _CUT_LENGTH + _CUT_GAP  # of a cut mark, beyond the cards
_LOGO_HEIGHT = 8.4
_HOW_TO_PRINT = (
    "Print at actual size (100%) on both sides, flipping on the long edge. "
    "Cut between the marks: each card is the size of a bank card."
)


@dataclass(frozen=True)
class CardFace(Block):
    """One face of a card."""

    content: Block
    look: PrintSettings
    number: str
    is_copy: bool

    def height(self, width: float) -> float:
        return HEIGHT

    def place(self, box: Box) -> Iterator[Placed]:
        """It fills a panel of its own, so its place is always the same."""
        yield from self.content.place(ROOM)
        foot = ROOM._replace(top=ROOM.top + ROOM.height + 2, height=SMALL.line_height)
        number = Text(self.number, replace(CARD_HINT, align="right"))
        left, right = foot.left, foot.left + foot.width - number.width() - 1
        if logo := self.look.logo:
            width = min(40, _LOGO_HEIGHT * logo.aspect)
            yield from LogoPicture(logo.aspect).place(foot._replace(width=width))
            left += width + 4
        branding = self.look.mark or CREATOR
        yield from Text(branding, CARD_HINT, 1).place(
            foot._replace(left=left, width=right - left - 6)
        )
        yield from number.place(foot._replace(left=right, width=number.width() + 1))


@dataclass(frozen=True)
class CutMarks(Drawing):
    role = "cut-marks"
    description = "Cut marks"
    rows: int

    def height(self, width: float) -> float:
        return self.rows * HEIGHT + 2 * _REACH

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        for x, y, across, down in self.strokes():
            yield Line([(x, y), (x + across, y + down)], "#000000", 0.4)

    def strokes(self) -> Iterator[tuple[float, float, float, float]]:
        """Where each cut mark starts, and how far it runs across and down."""
        for column, y in product(range(_ACROSS + 1), (0, self.rows * HEIGHT + _REACH + _CUT_GAP)):
            yield _REACH + column * WIDTH, y, 0, _CUT_LENGTH
        for row, x in product(range(self.rows + 1), (0, _ACROSS * WIDTH + _REACH + _CUT_GAP)):
            yield x, _REACH + row * HEIGHT, _CUT_LENGTH, 0


@dataclass(frozen=True)
class PaperSide(Block):
    """One side of a sheet of paper, with its cards and cut marks."""

    cards: Sequence[CardFace]
    is_back: bool

    def height(self, width: float) -> float:
        return self._marks.height(width)

    def place(self, box: Box) -> Iterator[Placed]:
        left = box.left + (box.width - _ACROSS * WIDTH) / 2
        yield from self._marks.place(
            box._replace(left=left - _REACH, width=_ACROSS * WIDTH + 2 * _REACH)
        )
        for index, card in enumerate(self.cards):
            row, column = divmod(index, _ACROSS)
            column = _ACROSS - 1 - column if self.is_back else column
            yield Placed(
                Panel(card, 0, "card copy" if card.is_copy else "card", ground=""),
                Box(left + column * WIDTH, box.top + _REACH + row * HEIGHT, WIDTH, HEIGHT),
            )

    @property
    def _marks(self) -> CutMarks:
        return CutMarks(math.ceil(len(self.cards) / _ACROSS))


def faces_on_a_page(frame: Frame) -> int:
    return _ACROSS * int((frame.height - CutMarks(0).height(0)) // HEIGHT)


def card_pages(faces: list[Block], frame: Frame) -> Iterator[Page]:
    """A set that leaves room on its sheet fills it with copies, to give away."""
    look, room = frame.look, faces_on_a_page(frame)
    if len(faces) % 2:
        faces = [*faces, room_to_write()]
    count = len(faces) // 2
    order = [place % count for place in range(max(count, room))]
    for start in range(0, len(order), room):
        for is_back in (False, True):
            cards = [
                CardFace(
                    faces[2 * card + is_back],
                    look,
                    f"{card + 1} of {count}" + ", back" * is_back,
                    place >= count,
                )
                for place, card in enumerate(order[start : start + room], start)
            ]
            yield Page(
                "Pocket cards",
                "backs" if is_back else "fronts",
                PaperSide(cards, is_back),
                _HOW_TO_PRINT,
            )
