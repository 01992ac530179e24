"""A chart as flat rows for programs, or as pivoted panels for people."""

from collections.abc import Iterator, Sequence

import numpy as np

from foldsheet.charts.chart_table import ChartTable, Place
from foldsheet.formula.arrays import Array
from foldsheet.phrasing import capitalised, uncapitalised
from foldsheet.poker import bet, entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity
from foldsheet.study.combinations import CHUNK_ROWS
from foldsheet.text.how_read import outs_caveats
from foldsheet.text.styles import Style, aligned
from foldsheet.text.table import Column, Table
from foldsheet.wording.assumptions import cautions, legend

_WAYS = (entries.outs, entries.opponent)


def flat_chart(table: ChartTable) -> Table:
    """A row for each cell: the inputs that it rests on, then what the chart shows."""
    shown = list(dict.fromkeys([*_inputs(table), *table.chart.shows]))

    def chunks() -> Iterator[list[Array]]:
        columns = [table.cells(quantity)[table.exists] for quantity in shown]
        for start in range(0, len(columns[0]), CHUNK_ROWS):
            yield [column[start : start + CHUNK_ROWS] for column in columns]

    return Table([Column.of(quantity) for quantity in shown], chunks)


def _inputs(table: ChartTable) -> list[Quantity]:
    behind = table.entries_behind(table.chart.shows) | {*table.view.rows, *table.view.columns}
    inputs: list[Quantity] = []
    for declared in SLOTS.values():
        own = [entry for entry in declared.entries if entry.name in behind]
        inputs += [declared] if own else []
        inputs += [way for way in _WAYS if way in own]
    if bet.bet in inputs:
        inputs.insert(inputs.index(bet.bet) + 1, bet.size)
    if entries.bubble in inputs:
        inputs.insert(inputs.index(entries.bubble) + 1, bet.caller_bubble)
    return inputs


def pivoted_chart(table: ChartTable, style: Style) -> Iterator[str]:
    chart = table.chart
    yield style.heading(f"{chart.topic}: {uncapitalised(chart.question)}", 1)
    for panel in table.panels():
        conditions = ", ".join(panel.conditions())
        for subject, pivot in _pivots(panel):
            caption = " ".join(filter(None, [subject, conditions and f"({conditions})"]))
            if caption:
                yield "\n" + style.heading(caption if subject else capitalised(conditions), 2)
            yield "\n"
            yield from aligned(pivot, panel.notation, style)
    given = table.figures.given
    notes = [chart.hint, chart.caveat, *map(str, legend(given) + cautions(given, chart.shows))]
    for note in filter(None, notes):
        yield "\n" + style.paragraph(note)


def chart_caveats(table: ChartTable) -> list[str]:
    """What must be said even beside bare data."""
    given, chart = table.figures.given, table.chart
    return list(filter(None, [chart.caveat, *outs_caveats(given, chart.shows)]))


def _pivots(panel: ChartTable) -> Iterator[tuple[str, Table]]:
    """A table for each figure that fills the cells. The others stand beside the first of them."""
    chart = panel.chart
    title = panel.title(chart.rows)
    side = [(Column(title, title), np.array(panel.labels(chart.rows)))]
    beside = [each for each in chart.shows if panel.place_of(each) is Place.ROWS]
    lines = [(Column.of(each), panel.line(each)) for each in beside]
    across = [each for each in chart.shows if each not in beside]
    if not across or chart.columns is None:
        yield "", _table(side + lines)
        return
    for number, quantity in enumerate(across):
        cells = [
            (Column(label, label, quantity.unit), column)
            for label, column in zip(
                panel.labels(chart.columns), panel.cells(quantity).T, strict=True
            )
        ]
        subject = f"{quantity.label}, by {panel.title(chart.columns).lower()}"
        yield subject, _table(side + (lines if number == 0 else []) + cells)


def _table(columns: Sequence[tuple[Column, Array]]) -> Table:
    return Table([column for column, _ in columns], lambda: [[array for _, array in columns]])
