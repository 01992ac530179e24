"""Puts the report's pages in order, and numbers them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from foldsheet.analysis.sizing import played
from foldsheet.analysis.sizing.sizing import Sizing
from foldsheet.analysis.sizing.spot import ReportedSpot, ReportedSpots, one_line
from foldsheet.analysis.sizing.wording import NAME, assumptions, footnote, title_of
from foldsheet.analysis.wording.notes import Note
from foldsheet.base import limits
from foldsheet.base.errors import InputError
from foldsheet.base.options import option
from foldsheet.base.phrasing import how_many
from foldsheet.documents.figures import note_text
from foldsheet.documents.report.findings import ROW_HEIGHT, PageOf, findings, spot_listing
from foldsheet.documents.report.spot import Analysis, card_of, least_height
from foldsheet.poker import entries
from foldsheet.poker.opponents import Curve, Opponent
from foldsheet.poker.quantity import Unit
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.blocks import Block, Row, Stack
from foldsheet.render.layout.paging import Section, fill_pages, paginate
from foldsheet.study.values.notation import NONE, Notation
from foldsheet.study.values.value import Value

MOST_COLUMNS = 3
_SHORT_NAME = 26  # characters
_GUTTER = 18


def contents(spots: Sequence[ReportedSpot], page_of: PageOf, width: float) -> Section:
    names = (" · ".join(spot.names) for spot in spots)
    columns = MOST_COLUMNS if max(map(len, names)) <= _SHORT_NAME else MOST_COLUMNS - 1
    own_width = (width - _GUTTER * (columns - 1)) / columns

    def part(rows: slice) -> Block:
        some = spots[rows]
        each = math.ceil(len(some) / columns)
        runs = (some[index * each : (index + 1) * each] for index in range(columns))
        tables = [spot_listing(run, [], page_of, own_width) if run else Stack([]) for run in runs]
        return Row(tables, gap=_GUTTER)

    hint = "In the order in which they were given. A page number leads to its page."
    return Section("Where is each spot?", hint, len(spots), part, columns)


def notes(sizing: Sizing) -> Iterator[Section]:
    terms = [
        Note(
            f"“{NONE}”", "the bet breaks even with no folds or, under equity, on its folds alone."
        ),
        Note("EV", "what a play makes on average, against giving up."),
        Note(
            "MDF",
            "minimum defence frequency: the share of a range that must continue to stop a pure "
            "bluff from profiting.",
        ),
    ]
    if sizing.count(played.was_played):
        terms.append(
            Note("The size played", "a ring marks it, as does the shaded row of the table.")
        )
    faced = set(sizing.spots.entries.get(entries.opponent.name, ()))
    opponents = [_described(each) for each in sizing.study.opponents if each.name in faced]
    yield _under("How do I read a spot?", terms)
    yield _under("What is assumed?", assumptions(sizing))
    yield _under("Who are the opponents?", opponents)


def _under(title: str, notes: list[Note]) -> Section:
    return Section.of_blocks(title, "", [note_text(note) for note in notes], gap=3)


def _described(opponent: Opponent) -> Note:
    said = []
    if opponent.calls:
        calls = (f"{_size(size)} with {one_line(hands)}" for size, hands in opponent.calls)
        said.append(f"calls {'; '.join(calls)}.")
    if opponent.fold:
        said.append(f"{'Folds' if said else 'folds'} {_points(opponent.fold, Unit.SHARE)}.")
    if any(shift for _, shift in opponent.equity_shift):
        said.append(f"A typed equity moves by {_points(opponent.equity_shift, Unit.POINTS)}.")
    return Note(one_line(opponent.name), " ".join(said))


def _size(share: float) -> str:
    return Notation().label(Value(entries.bet_share, share)).lower()


def _points(curve: Curve, unit: Unit) -> str:
    sizes = (_size(size) for size, _ in curve)
    values = (Notation().operand(value, unit) for _, value in curve)
    return ", ".join(map("{} at {}".format, values, sizes if curve[1:] else ["every size"]))


_BETWEEN_CARDS = 12.0
_HEADING_ROWS = 2  # a listing's headings are at least as tall
_LONGEST_PART = 80


def report_documents(reports: Mapping[str, Sizing]) -> dict[str, Document]:
    """The group's report and its members', by name. Each spot is laid out once for them all."""
    analyses: dict[str, Analysis] = {}
    return {name: _document(sizing, analyses) for name, sizing in reports.items()}


def report_document(sizing: Sizing) -> Document:
    return _document(sizing, {})


def _document(sizing: Sizing, analyses: dict[str, Analysis]) -> Document:
    """A report that is too long raises InputError, if possible before any page is laid out."""
    title = title_of(sizing) if len(sizing.part) <= _LONGEST_PART else sizing.study.look.title
    frame = Frame(replace(sizing.study.look, title=one_line(title)), portrait=True)
    among = ReportedSpots(sizing)
    _refuse_if_too_long(sizing, _fewest_pages(among, frame), "at least ")

    spots = list(among)
    analyses |= {s.number: Analysis(s, frame.width) for s in spots if s.number not in analyses}
    cards = [(s, card) for s in spots for card in card_of(s, analyses[s.number], frame.height)]
    details, first_pages = _details(cards, frame)
    # How many pages come first does not depend on the page numbers that they give.
    before = len(_front(sizing, spots, frame, lambda spot: limits.PAGES))
    _refuse_if_too_long(sizing, before + len(details))
    front = _front(sizing, spots, frame, lambda spot: before + first_pages[spot])
    assumed = footnote(sizing)
    pages = [replace(page, footnote=assumed) for page in front + details]
    return Document(frame, pages, NAME)


def _fewest_pages(among: ReportedSpots, frame: Frame) -> int:
    heights = map(least_height, np.diff(among.starts).tolist())
    listing = len(among.sizing) / int(frame.height / ROW_HEIGHT - _HEADING_ROWS)
    front = math.ceil(listing) + math.ceil(listing / MOST_COLUMNS)
    return front + sum(1 for _ in fill_pages(heights, _stacked, frame.height))


def _front(sizing: Sizing, spots: list[ReportedSpot], frame: Frame, page_of: PageOf) -> list[Page]:
    room = frame.width, frame.height
    opening = paginate(findings(sizing, spots, page_of, frame.width), *room)
    guide = paginate([contents(spots, page_of, frame.width), *notes(sizing)], *room)
    return [
        Page(heading, "continued" if index else subheading, body)
        for heading, subheading, bodies in (
            ("Findings", "bet sizing", opening),
            ("Contents", "and notes", guide),
        )
        for index, body in enumerate(bodies)
    ]


def _details(
    cards: list[tuple[ReportedSpot, Block]], frame: Frame
) -> tuple[list[Page], dict[ReportedSpot, int]]:
    """The spots' pages, and on which of them each spot begins, counted from 1."""

    def height_of(page: list[tuple[ReportedSpot, Block]]) -> float:
        return _stacked([card.height(frame.width) for _, card in page])

    pages: list[Page] = []
    first_pages: dict[ReportedSpot, int] = {}
    for page in fill_pages(cards, height_of, frame.height):
        for spot, _ in page:
            first_pages.setdefault(spot, len(pages) + 1)
        shown = list(dict.fromkeys(spot.number for spot, _ in page))
        body = Stack([card for _, card in page], _BETWEEN_CARDS, give=10)
        pages.append(Page("Sizes", f"spot{'s' * (len(shown) > 1)} {', '.join(shown)}", body))
    return pages, first_pages


def _stacked(heights: list[float]) -> float:
    return sum(heights) + _BETWEEN_CARDS * (len(heights) - 1)


def _refuse_if_too_long(sizing: Sizing, pages: int, at_least: str = "") -> None:
    if pages > limits.PAGES:
        raise InputError(
            f"The report of {how_many(len(sizing), 'spot')} would have {at_least}{pages:,} pages, "
            f"and may have {limits.PAGES}. Give fewer spots or sizes, or get the workbook alone "
            f"with {option('format', 'xlsx')}."
        )
