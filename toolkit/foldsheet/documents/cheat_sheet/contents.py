"""A booklet's first page: which page answers which question, and what the words mean."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from foldsheet.analysis.charts.counted.declarations import CountedChart
from foldsheet.analysis.charts.declarations import Chart
from foldsheet.analysis.wording.notes import Note
from foldsheet.base.phrasing import how_many
from foldsheet.documents.figures import note_text
from foldsheet.documents.lesson.notes import INTRODUCTION, LESSON, example_heading
from foldsheet.poker.quantity import Unit
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.blocks import Block, Panel, Row, Stack, TwoColumns
from foldsheet.render.layout.text import BODY, HEADING, Run, Text, strong
from foldsheet.study.study import INTRO, Lesson

_QUESTION = replace(BODY, size=12, leading=1.2, strong=True)
_PLACE = replace(BODY, size=9.5, tone="muted", role="hint")
_MEANING = replace(BODY, size=9.5, leading=1.25)
_SHARES, _SHARES_IN_BRIEF = (2, 3), (1, 2)  # of the width, for the entries and for the words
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
        body = Row([Stack(list(map(_in_brief, entries)), gap=3, give=22), words], _SHARES_IN_BRIEF)
    return Page("Contents", "find your question", body)


def _lesson_entries(lesson: Lesson, pages: Sequence[Page]) -> Iterator[_Entry]:
    """A lesson comes straight after the contents. A long introduction has pages of its own."""
    if lesson.notes.get(INTRO):
        yield _Entry(INTRODUCTION, _AFTER_THE_CONTENTS, f"{LESSON} · the coach's notes")
    if count := len(lesson.examples):
        first = [page.heading for page in pages].index(example_heading(1))
        about = f"{LESSON} · {how_many(count, 'hand')}, worked through"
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
