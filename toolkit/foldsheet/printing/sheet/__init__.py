"""The cheat sheet. All that it knows of a chart comes from that chart's declaration."""

from collections.abc import Sequence

from foldsheet.printing.document import Document
from foldsheet.printing.frame import Frame, Page
from foldsheet.printing.sheet.cards import card_pages, faces_of, faces_on_a_page
from foldsheet.printing.sheet.contents import contents_page
from foldsheet.printing.sheet.length import at_most, refuse_if_too_long
from foldsheet.printing.sheet.pages import spreads
from foldsheet.printing.sheet.showing import Showing
from foldsheet.study.charting import charts_of
from foldsheet.study.example import example_spot
from foldsheet.study.grid import Grid
from foldsheet.system import limits

_NAME = "Poker cheat sheet"
_LEAST_CHARTS_IN_A_BOOKLET = 7


def sheet_of(grid: Grid) -> Document:
    look, typical = grid.study.look, example_spot(grid)
    showings = [Showing(grid, chart, typical) for chart in charts_of(grid.study)]
    are_cards = look.layout == "cards"
    frame = Frame(look, portrait=are_cards)
    refuse_if_too_long(showings, frame)
    return Document(frame, (_cards if are_cards else _pages)(showings, frame), _NAME)


def _cards(showings: Sequence[Showing], frame: Frame) -> list[Page]:
    sides = limits.PAGES // 2 * 2  # every front has a back
    faces = at_most(faces_of(showings), sides * faces_on_a_page(frame), showings)
    return list(card_pages(faces, frame))


def _pages(showings: Sequence[Showing], frame: Frame) -> list[Page]:
    has_contents = len(showings) >= _LEAST_CHARTS_IN_A_BOOKLET
    pages: list[Page] = []
    numbers = []
    for together, own in spreads(showings, frame):
        before = len(pages) + has_contents
        numbers += [(showing, before + 1) for showing in together]
        pages += at_most(own, limits.PAGES - before, showings)
    return [contents_page(numbers), *pages] if has_contents else pages
