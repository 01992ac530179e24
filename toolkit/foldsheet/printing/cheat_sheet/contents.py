"""The first page of a booklet: where each chart is, and what its words mean."""

from collections.abc import Sequence
from dataclasses import replace

from foldsheet.charts.chart import Chart
from foldsheet.charts.counted.declarations import CountedChart
from foldsheet.poker.quantity import Unit
from foldsheet.printing.cheat_sheet.notes import note_text
from foldsheet.printing.frame import Page
from foldsheet.printing.layout import (
    BODY,
    HEADING,
    Block,
    Panel,
    Row,
    Run,
    Stack,
    Text,
    TwoColumns,
    strong,
)
from foldsheet.wording.note import Note

_QUESTION = replace(BODY, size=12, leading=1.2, strong=True)
_PLACE = replace(BODY, size=9.5, tone="muted", role="hint")
_MEANING = replace(BODY, size=9.5, leading=1.25)


def contents_page(numbers: Sequence[tuple[Chart | CountedChart, int]]) -> Page:
    """The page of contents, given each chart with the number of its first page."""
    entries: list[Block] = [
        Stack(
            [
                Text(chart.question, _QUESTION, link=number),
                Text(
                    [
                        strong(f"Page {number}", "lead"),
                        Run(f" · {chart.topic} · {chart.subject}"),
                    ],
                    _PLACE,
                ),
            ],
            gap=0,
        )
        for chart, number in numbers
    ]
    shown = dict.fromkeys(
        quantity for chart, _ in numbers if isinstance(chart, Chart) for quantity in chart.shows
    )
    meanings = [
        note_text(Note(quantity.label, quantity.meaning), _MEANING)
        for quantity in shown
        if quantity.unit is not Unit.TEXT
    ]
    words = Panel(
        Stack([Text("The words", HEADING), TwoColumns(meanings, gap=4, give=24)], gap=6), 14
    )
    body = Row([Stack(entries, gap=6, give=22), words], [2, 3])
    return Page("Contents", "find your question", body)
