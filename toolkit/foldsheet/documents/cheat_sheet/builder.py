"""The cheat sheet. All that it knows of a chart comes from that chart's declaration."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from foldsheet.analysis.charts.chart_table import ChartTable
from foldsheet.analysis.charts.counted.content import ChartContent
from foldsheet.analysis.charts.counted.declarations import CountedChart
from foldsheet.analysis.charts.declarations import Chart
from foldsheet.analysis.charts.tabulation import counted_charts_of
from foldsheet.analysis.wording.notes import Note
from foldsheet.base import limits
from foldsheet.base.errors import InputError, warn
from foldsheet.base.options import option
from foldsheet.base.phrasing import counted
from foldsheet.documents.cheat_sheet.arranging import in_parts, tables_by_page
from foldsheet.documents.cheat_sheet.cards import (
    card_pages,
    faces_of,
    faces_on_a_page,
    note_faces,
    table_faces,
)
from foldsheet.documents.cheat_sheet.counted import LEAST_ROOM, counted_pages
from foldsheet.documents.cheat_sheet.pages import spreads
from foldsheet.documents.cheat_sheet.presentation import ChartPresentation, presentations_of
from foldsheet.documents.figures import note_text
from foldsheet.documents.lesson.notes import (
    INTRODUCTION,
    LESSON,
    ChartNotes,
    Preface,
    example_heading,
)
from foldsheet.documents.tables import tables_in
from foldsheet.documents.web.navigation import Link, links_bar
from foldsheet.poker.quantity import Unit
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame, Page
from foldsheet.render.html import Addition
from foldsheet.render.layout.blocks import Block, Panel, Row, Stack, TwoColumns
from foldsheet.render.layout.text import BODY, HEADING, Run, Text, strong
from foldsheet.study.grid import Grid
from foldsheet.study.study import INTRO, Lesson

_QUESTION = replace(BODY, size=12, leading=1.2, strong=True)
_PLACE = replace(BODY, size=9.5, tone="muted", role="hint")
_MEANING = replace(BODY, size=9.5, leading=1.25)
_SHARES = (2, 3)  # of the width, for the entries and for the words
_AFTER_THE_CONTENTS = 2


class _Entry(NamedTuple):
    title: str
    page: int
    about: str


def contents_page(
    numbers: Sequence[tuple[Chart | CountedChart, int]],
    lesson: Lesson,
    pages: Sequence[Page],
    frame: Frame,
) -> Page:
    """The page that goes before `pages`. `numbers` has each chart with its first page."""
    entries = [
        *_lesson_entries(lesson, pages),
        *(_Entry(each.question, page, f"{each.topic} · {each.subject}") for each, page in numbers),
    ]
    words = _words([chart for chart, _ in numbers])
    body = Row([Stack(list(map(_in_full, entries)), gap=6, give=22), words], _SHARES)
    if body.height(frame.width) > frame.height:
        body = Row([Stack(list(map(_in_brief, entries)), gap=3, give=22), words], _SHARES)
    return Page("Contents", "find your question", body)


def _lesson_entries(lesson: Lesson, pages: Sequence[Page]) -> Iterator[_Entry]:
    """A lesson comes straight after the contents. A long introduction has pages of its own."""
    if lesson.notes.get(INTRO):
        yield _Entry(INTRODUCTION, _AFTER_THE_CONTENTS, f"{LESSON} · the coach's notes")
    if count := len(lesson.examples):
        first = [page.heading for page in pages].index(example_heading(1))
        about = f"{LESSON} · {counted(count, 'hand')}, worked through"
        yield _Entry("Examples" if count > 1 else "Example", _AFTER_THE_CONTENTS + first, about)


def _in_full(entry: _Entry) -> Block:
    place = Text([strong(f"Page {entry.page}", "lead"), Run(f" · {entry.about}")], _PLACE)
    return Stack([Text(entry.title, _QUESTION, link=entry.page), place], gap=0)


def _in_brief(entry: _Entry) -> Block:
    page = Run(f"Page {entry.page}", strong=True, tone="lead", whole=True)
    return Text([f"{entry.title} ", page], replace(_QUESTION, size=10.5), link=entry.page)


def _words(charts: Sequence[Chart | CountedChart]) -> Block:
    shown = dict.fromkeys(
        quantity for chart in charts if isinstance(chart, Chart) for quantity in chart.shows
    )
    meanings = [
        note_text(Note(quantity.label, quantity.meaning), _MEANING)
        for quantity in shown
        if quantity.unit is not Unit.TEXT
    ]
    return Panel(
        Stack([Text("The words", HEADING), TwoColumns(meanings, gap=4, give=24)], gap=6), 14
    )


# Refuses a cheat sheet of too many pages: at once, unless it is too close to foresee.

_Item = TypeVar("_Item")

# A larger chart is judged by laying out only this much of it.
_SAMPLE_PANELS, _SAMPLE_COLUMNS, _SAMPLE_ROWS, _SAMPLE_CELLS = 40, 200, 1000, 15_000
_BENEFIT_OF_THE_DOUBT = 1.1


def refuse_if_too_long(presentations: Sequence[ChartPresentation], frame: Frame) -> None:
    pages = sum(_foreseen_pages(each.table, frame) for each in presentations if each.has_tables)
    if pages > limits.PAGES * _BENEFIT_OF_THE_DOUBT:
        raise _too_long(f"about {float(f'{pages:.2g}'):,.0f}", presentations)


def at_most(
    items: Iterable[_Item], most: int, presentations: Sequence[ChartPresentation]
) -> list[_Item]:
    """The pages or cards, unless there are too many: then it stops making them, and raises."""
    taken = list(islice(items, max(0, most) + 1))
    if len(taken) > most:
        raise _too_long(f"more than {limits.PAGES}", presentations)
    return taken


def _foreseen_pages(table: ChartTable, frame: Frame) -> float:
    """An estimate of a large chart's pages, or 0 for a chart no larger than the sample."""
    all_rows, all_columns = table.shape
    columns = min(all_columns, _SAMPLE_COLUMNS)
    panels = _middle(table, min(_SAMPLE_ROWS, _SAMPLE_CELLS // columns), columns).panels()
    first = max(0, len(panels) - _SAMPLE_PANELS) // 2
    sample = panels[first : first + _SAMPLE_PANELS]
    share = sum(panel.shape[0] for panel in sample) * columns / (all_rows * all_columns)
    if share == 1:
        return 0
    tables = tables_in(sample)
    if frame.look.layout == "cards":
        return len(list(table_faces(tables))) / faces_on_a_page(frame) / share
    parts = (part for each in tables for part in in_parts(each, frame.width, frame.height))
    pages = len(list(tables_by_page(parts, frame.width, frame.height)))
    return (pages - 0.5) / share  # the last page is half full


def _middle(table: ChartTable, rows: int, columns: int) -> ChartTable:
    first = max(0, table.shape[0] - rows) // 2
    view = replace(
        table.view,
        rows={name: each[first : first + rows] for name, each in table.view.rows.items()},
        columns={name: each[:columns] for name, each in table.view.columns.items()},
    )
    return replace(table, view=view)


def _too_long(pages: str, presentations: Sequence[ChartPresentation]) -> InputError:
    values = presentations[0].grid.study.values
    most = sorted(values, key=lambda slot: -len(values[slot]))[:3]
    counts = ", ".join(f"{len(values[s]):,} of {s}" for s in most if len(values[s]) > 1)
    return InputError(
        f"The cheat sheet would have {pages} pages, and may have {limits.PAGES}. "
        f"Give fewer values{f' (there are {counts})' if counts else ''}, name fewer charts with "
        f"{option('charts')}, or get the workbook alone with {option('format', 'xlsx')}."
    )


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
