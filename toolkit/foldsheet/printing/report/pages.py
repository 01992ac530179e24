"""Puts the report's pages in order, and numbers them."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from foldsheet import limits
from foldsheet.errors import InputError
from foldsheet.options import option
from foldsheet.phrasing import counted
from foldsheet.printing.document import Document
from foldsheet.printing.frame import Frame, Page
from foldsheet.printing.layout import Stack
from foldsheet.printing.report.card import card_of, least_height
from foldsheet.printing.report.contents import MOST_COLUMNS, contents, notes
from foldsheet.printing.report.findings import findings
from foldsheet.printing.report.flow import flow
from foldsheet.printing.report.spot import Spot, Spots, one_line
from foldsheet.printing.report.tables import ROW_HEIGHT, PageOf
from foldsheet.sizing import Sizing
from foldsheet.sizing.wording import NAME, footnote, title_of

_BETWEEN_CARDS = 12.0
_HEADING_ROWS = 2  # a listing's headings are at least as tall
_LONGEST_PART = 80


def report_document(sizing: Sizing) -> Document:
    """Too many pages raise InputError, and far too many do so before any is laid out."""
    title = title_of(sizing) if len(sizing.part) <= _LONGEST_PART else sizing.study.look.title
    frame = Frame(replace(sizing.study.look, title=one_line(title)), portrait=True)
    among = Spots(sizing)
    _refuse_if_too_long(sizing, _fewest_pages(among, frame), "at least ")

    spots = list(among)
    details, first_pages = _details(spots, frame)
    # How many pages come first does not depend on the page numbers that they give.
    before = len(_front(sizing, spots, frame, lambda spot: limits.PAGES))
    _refuse_if_too_long(sizing, before + len(details))
    front = _front(sizing, spots, frame, lambda spot: before + first_pages[spot])
    assumed = footnote(sizing)
    return Document(frame, [replace(page, footnote=assumed) for page in front + details], NAME)


def _fewest_pages(among: Spots, frame: Frame) -> int:
    heights = map(least_height, np.diff(among.starts).tolist())
    listing = len(among.sizing) / int(frame.height / ROW_HEIGHT - _HEADING_ROWS)
    front = math.ceil(listing) + math.ceil(listing / MOST_COLUMNS)
    return front + max(_pages_of(heights, frame.height))


def _front(sizing: Sizing, spots: list[Spot], frame: Frame, page_of: PageOf) -> list[Page]:
    room = frame.width, frame.height
    opening = flow(findings(sizing, spots, page_of, frame.width), *room)
    guide = flow([contents(spots, page_of, frame.width), *notes(sizing)], *room)
    return [
        Page(heading, "continued" if index else subheading, body)
        for heading, subheading, bodies in (
            ("Findings", "bet sizing", opening),
            ("Contents", "and notes", guide),
        )
        for index, body in enumerate(bodies)
    ]


def _details(spots: list[Spot], frame: Frame) -> tuple[list[Page], dict[Spot, int]]:
    """The spots' pages, and on which of them each spot begins, counted from 1."""
    cards = [(spot, card) for spot in spots for card in card_of(spot, frame.width, frame.height)]
    numbers = _pages_of((card.height(frame.width) for _, card in cards), frame.height)
    first_pages: dict[Spot, int] = {}
    on_page: dict[int, list[int]] = {}
    for index, number in enumerate(numbers):
        first_pages.setdefault(cards[index][0], number)
        on_page.setdefault(number, []).append(index)
    pages = []
    for indices in on_page.values():
        shown = list(dict.fromkeys(cards[index][0].number for index in indices))
        body = Stack([cards[index][1] for index in indices], _BETWEEN_CARDS, give=10)
        pages.append(Page("Sizes", f"spot{'s' * (len(shown) > 1)} {', '.join(shown)}", body))
    return pages, first_pages


def _pages_of(heights: Iterable[float], room: float) -> list[int]:
    """The page that each card falls on, counted from 1."""
    numbers, page, used = [], 1, 0.0
    for height in heights:
        if used and used + height > room:
            page, used = page + 1, 0
        numbers.append(page)
        used += height + _BETWEEN_CARDS
    return numbers


def _refuse_if_too_long(sizing: Sizing, pages: int, at_least: str = "") -> None:
    if pages > limits.PAGES:
        raise InputError(
            f"The report of {counted(len(sizing), 'spot')} would have {at_least}{pages:,} pages, "
            f"and may have {limits.PAGES}. Give fewer spots or sizes, or get the workbook alone "
            f"with {option('format', 'xlsx')}."
        )
