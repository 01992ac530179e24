"""The cheat sheet. All that it knows of a chart comes from that chart's declaration."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

from foldsheet.analysis.charts.counted.content import ChartContent
from foldsheet.analysis.charts.counted.declarations import CountedChart
from foldsheet.analysis.charts.declarations import Chart
from foldsheet.analysis.charts.tabulation import counted_charts_of
from foldsheet.base import limits
from foldsheet.base.errors import warn
from foldsheet.base.options import option
from foldsheet.documents.cheat_sheet.cards import card_pages, faces_of, faces_on_a_page, note_faces
from foldsheet.documents.cheat_sheet.contents import contents_page
from foldsheet.documents.cheat_sheet.counted import LEAST_ROOM, counted_pages
from foldsheet.documents.cheat_sheet.page_limit import at_most, refuse_if_too_long
from foldsheet.documents.cheat_sheet.pages import spreads
from foldsheet.documents.cheat_sheet.presentation import ChartPresentation, presentations_of
from foldsheet.documents.lesson.notes import LESSON, ChartNotes, Preface
from foldsheet.documents.web.navigation import Link, links_bar
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame, Page
from foldsheet.render.html import Addition
from foldsheet.study.grid import Grid

_NAME = "Poker cheat sheet"
_LEAST_CHARTS_IN_A_BOOKLET = 7

_Counted = Mapping[CountedChart, ChartContent]


def cheat_sheet(grid: Grid) -> Document:
    """The study's charts, as pages or as pocket cards. Too many pages raise InputError."""
    look, presentations = grid.study.look, presentations_of(grid)
    counted = {chart: chart.content(grid) for chart in counted_charts_of(grid)}
    are_cards = look.layout == "cards"
    frame = Frame(look, portrait=are_cards)
    refuse_if_too_long(presentations, frame)
    charts: list[Chart | CountedChart] = [*counted, *(each.declared for each in presentations)]
    notes = ChartNotes(grid.study.lesson, {chart.name: chart.sheet for chart in charts})
    notes.warn_of_unused()
    pages, links = (
        (_cards(presentations, counted, notes, frame), [])
        if are_cards
        else _pages(grid, presentations, counted, notes, frame)
    )
    return Document(frame, pages, _NAME, additions=lambda: _additions(grid, presentations, links))


def _additions(
    grid: Grid, presentations: Sequence[ChartPresentation], links: Sequence[Link]
) -> list[Addition]:
    from foldsheet.documents.web.calculator import calculator

    bar = [links_bar(links)] if links else []
    return [*bar, calculator(grid, [each.table for each in presentations if each.has_tables])]


def _cards(
    presentations: Sequence[ChartPresentation], counted: _Counted, notes: ChartNotes, frame: Frame
) -> list[Page]:
    if notes.lesson.examples:
        warn(f"Pocket cards have no room for examples. For those, give {option('layout', 'page')}.")
    written = [*notes.introduction * bool(notes.lesson.examples), *notes.on(notes.labels)]
    presentations = _for_one_sheet(presentations, counted, frame)
    sides = limits.PAGES // 2 * 2  # every front has a back
    faces = at_most(
        chain(note_faces(written), faces_of(presentations, list(counted.values()))),
        sides * faces_on_a_page(frame),
        presentations,
    )
    return list(card_pages(faces, frame))


def _for_one_sheet(
    presentations: Sequence[ChartPresentation], counted: _Counted, frame: Frame
) -> Sequence[ChartPresentation]:
    """Two inputs that both repeat the charts multiply the cards, and nobody carries twenty."""

    def fit(some: Sequence[ChartPresentation]) -> bool:
        beyond = islice(faces_of(some, list(counted.values())), 2 * faces_on_a_page(frame), None)
        return next(beyond, None) is None

    tabled = [each for each in presentations if each.has_tables]
    repeating = dict.fromkeys(slot for each in tabled for slot in each.panels[0].repeated_for)
    alone = [replace(each, shows_example_alone=True) for each in presentations]
    if len(repeating) < 2 or fit(presentations) or not fit(alone):
        return presentations
    warn(
        f"To fit one sheet, the cards show only one value of {' and '.join(repeating)}, which each "
        f"card names. For another set, give other values, as with {option(next(iter(repeating)))}."
    )
    return alone


def _pages(
    grid: Grid,
    presentations: Sequence[ChartPresentation],
    counted: _Counted,
    notes: ChartNotes,
    frame: Frame,
) -> tuple[list[Page], list[Link]]:
    """What is most particular to the study leads: its examples, and then its counted charts."""
    has_contents = len(presentations) + len(counted) >= _LEAST_CHARTS_IN_A_BOOKLET
    pages: list[Page] = []
    if notes.lesson.examples:
        from foldsheet.documents.lesson.examples import example_pages

        pages += example_pages(grid.study, notes.introduction, frame)
    links = [Link(LESSON, has_contents + 1)] if pages else []
    numbers: list[tuple[Chart | CountedChart, int]] = []
    for chart, content in counted.items():
        numbers.append((chart, len(pages) + has_contents + 1))
        preface = Preface(notes.on([chart.name]), frame, needed=LEAST_ROOM)
        pages += preface.before(counted_pages(chart, content, frame, preface.room))
    for together, own in spreads(presentations, frame, notes):
        before = len(pages) + has_contents
        numbers += [(presentation.chart, before + 1) for presentation in together]
        pages += at_most(own, limits.PAGES - before, presentations)
    plots = [each.chart for each in presentations if not each.has_tables]
    links += [Link(each.sheet, page, each.question) for each, page in numbers if each not in plots]
    if has_contents:
        pages.insert(0, contents_page(numbers, notes.lesson, pages, frame))
    return pages, links
