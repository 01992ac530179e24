"""Pocket cards, the size of a bank card, several to a sheet of paper.

Sheets are upright, with the cards centred from side to side. Flipping one on its long edge swaps
left and right and nothing else, so the backs are laid out as the fronts' mirror image.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product

import numpy as np

from foldsheet.charts.counted.content import ChartContent, HandGrid, Listing
from foldsheet.files.creator import CREATOR
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import is_blank, negate
from foldsheet.poker import bet, entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.printing.cheat_sheet import notes
from foldsheet.printing.cheat_sheet.captioned_tables import CaptionedTable, tables_of
from foldsheet.printing.cheat_sheet.counted import listing_table
from foldsheet.printing.cheat_sheet.presentation import ChartPresentation
from foldsheet.printing.frame import Frame, LogoPicture, Page, Rule
from foldsheet.printing.layout import (
    Block,
    Box,
    Drawing,
    Placed,
    Run,
    Stack,
    Style,
    Table,
    Text,
    paginate,
)
from foldsheet.printing.layout.hand_grid import PocketHandGrid
from foldsheet.printing.layout.marks import Line, Mark
from foldsheet.printing.theme import Theme
from foldsheet.style.print_settings import PrintSettings
from foldsheet.wording.note import Note
from foldsheet.wording.worked_sums import WorkedSums

WIDTH, HEIGHT = 242.6, 153.0  # 85.6 by 54 mm
_ACROSS = 2
_EDGE = 8  # so that a cut, or a back, may be a little out
_CUT_LENGTH, _CUT_GAP = 8, 3
_REACH = _CUT_LENGTH + _CUT_GAP  # of a cut mark, beyond the cards
_SMALL = Style(size=7, leading=1.2, role="hint")
_HINT = replace(_SMALL, tone="muted")
_TITLE = Style(size=9, leading=1.15, strong=True, tone="lead", role="heading")
_LOGO_HEIGHT = 8.4
_ROOM = Box(_EDGE, _EDGE - 1, WIDTH - 2 * _EDGE, HEIGHT - 2 * _EDGE - _SMALL.line_height)
_COMPLICATIONS = (
    bet.returned > 0,
    *(
        negate(each.equals(each.usual))
        for each in SLOTS.values()
        if each.is_neutral and each.usual is not None and not is_blank(each.usual)
    ),
    entries.rake_cap > 0,
    bet.caller_bubble > 1,
)
_HOW_TO_PRINT = (
    "Print at actual size (100%) on both sides, flipping on the long edge. "
    "Cut between the marks: each card is the size of a bank card."
)


@dataclass(frozen=True)
class CardFace(Block):
    """One face of a card."""

    template = "pages/card.html"
    content: Block
    look: PrintSettings
    number: str
    is_copy: bool

    def height(self, width: float) -> float:
        return HEIGHT

    def inside(self, box: Box) -> Iterator[Placed]:
        yield from self.content.place(_ROOM)
        foot = _ROOM._replace(top=_ROOM.top + _ROOM.height + 2, height=_SMALL.line_height)
        number = Text(self.number, replace(_HINT, align="right"))
        left, right = foot.left, foot.left + foot.width - number.width() - 1
        if logo := self.look.logo:
            width = min(40, _LOGO_HEIGHT * logo.aspect)
            yield from LogoPicture(logo.aspect).place(foot._replace(width=width))
            left += width + 4
        branding = self.look.mark or CREATOR
        yield from Text(branding, _HINT, 1).place(foot._replace(left=left, width=right - left - 6))
        yield from number.place(foot._replace(left=right, width=number.width() + 1))


@dataclass(frozen=True)
class CutMarks(Drawing):
    template = "pages/cut-marks.svg"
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
                card, Box(left + column * WIDTH, box.top + _REACH + row * HEIGHT, WIDTH, HEIGHT)
            )

    @property
    def _marks(self) -> CutMarks:
        return CutMarks(math.ceil(len(self.cards) / _ACROSS))


def faces_on_a_page(frame: Frame) -> int:
    return _ACROSS * int((frame.height - CutMarks(0).height(0)) // HEIGHT)


def faces_of(
    presentations: Sequence[ChartPresentation], counted: Sequence[ChartContent]
) -> Iterator[Block]:
    """The cards' faces, made only as they are taken: the tables, then the sums and the notes."""
    yield from chain.from_iterable(map(_counted_faces, counted))
    tabled = [presentation for presentation in presentations if presentation.has_tables]
    for captioned in chain.from_iterable(map(tables_of, tabled)):
        yield from table_faces(captioned)
    trust = [note for content in counted for note in _counted_notes(content)]
    if tabled:
        trust += [*notes.notes_of(tabled), Note("Assumed", notes.rules_of(tabled))]
    closing = [_headed("The sums", _sums(tabled)), _headed(notes.TITLE, trust)]
    yield from chain.from_iterable(closing)


def card_pages(faces: list[Block], frame: Frame) -> Iterator[Page]:
    """A set that leaves room on its sheet fills it with copies, to give away."""
    look, room = frame.look, faces_on_a_page(frame)
    if len(faces) % 2:
        faces = [*faces, _room_to_write()]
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


def table_faces(captioned: CaptionedTable) -> list[Block]:
    """The faces that one table fills. Its hint is left out if that would cost another face."""
    chart, table = captioned.chart, _pocket_sized(captioned.table)
    caveat = Text([Run(chart.caveat, tone="second")], _SMALL)
    openings = (
        Stack([Text(chart.question, _TITLE), Text(caption, _HINT), caveat], gap=0)
        for caption in (captioned.caption(hint=chart.hint), captioned.caption())
    )
    return min((list(_under(opening, table)) for opening in openings), key=len)


def _counted_faces(content: ChartContent) -> Iterator[Block]:
    def opening(shown: HandGrid | Listing, lines: int) -> Block:
        return Stack([Text(shown.title, _TITLE, 1), Text(shown.caption, _HINT, lines)], gap=0)

    for page in content.pages:
        for grid in page.grids:
            yield Stack([opening(grid, 1), PocketHandGrid(grid)], gap=1)
        for listing in page.listings:
            table = _pocket_sized(listing_table(listing, content.notation))
            yield from _under(opening(listing, 3), table)


def _counted_notes(content: ChartContent) -> list[Note]:
    said = dict.fromkeys(note for page in content.pages for note in page.notes)
    return [*said, Note("Assumed", content.assumed)]


def _pocket_sized(table: Table) -> Table:
    table = replace(table, size=7, least_size=7, pitch=(1.28, 2.1), air=0.25)
    if table.width() <= _ROOM.width:
        return table
    columns = zip(table.columns, table.has_bars, strict=True)
    return replace(table, columns=[column for column, is_bars in columns if not is_bars])


def _under(opening: Block, table: Table) -> Iterator[Block]:
    room = _ROOM.height - opening.height(_ROOM.width) - 1
    for part in table.parts(_ROOM.width, room):
        larger = (replace(part, size=size) for size in (9, 8))
        fitting = (t for t in larger if t.width() <= _ROOM.width and t.height(_ROOM.width) <= room)
        yield Stack([opening, next(fitting, part)], gap=1)


def _sums(presentations: Sequence[ChartPresentation]) -> list[Note]:
    sums: dict[tuple[str, str], Note] = {}
    for each in presentations:
        for step in WorkedSums(_fullest_spot(each), each.grid.notation).steps(*each.chart.worked):
            note = Note(each.chart.heading(step.quantity), step.words)
            sums.setdefault((step.quantity.name, step.words), note)
    return list(sums.values())


def _fullest_spot(presentation: ChartPresentation) -> Figures:
    """A spot's sums leave out what makes no difference to it, but a card's must suit every cell."""
    table, example = presentation.table, presentation.example_panel.spot(*presentation.example_cell)
    in_play = sum((table.cells(each) > 0 for each in _COMPLICATIONS), np.zeros(table.shape))
    if sum(example.number(each) > 0 for each in _COMPLICATIONS) == in_play.max():
        return example
    return table.spot(*divmod(int(in_play.argmax()), table.shape[1]))


def _headed(title: str, lines: Sequence[Note]) -> list[Block]:
    """Faces of notes under a title, in larger type if they still take only one."""
    heading = Text(title, _TITLE)
    room = _ROOM.height - heading.height(_ROOM.width) - 3
    for size in (8.5, 7.5, _SMALL.size):
        texts = [notes.note_text(note, replace(_SMALL, size=size)) for note in lines]
        stacks = list(paginate(texts, _ROOM.width, room, gap=1.5))
        if len(stacks) == 1:
            break
    return [Stack([heading, replace(stack, give=4)], gap=3) for stack in stacks]


def _room_to_write() -> Block:
    return Stack([Text("Your reads", _TITLE), *[Rule()] * 6], gap=18)
