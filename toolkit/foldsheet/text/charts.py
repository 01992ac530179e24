"""A chart as flat rows for programs, or as pivoted panels for people."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from foldsheet.charts.chart_table import BEYOND_THE_STACK, ChartTable, VariesBy
from foldsheet.charts.for_readers import with_full_axes
from foldsheet.formula.arrays import Array
from foldsheet.phrasing import capitalised, uncapitalised
from foldsheet.poker import bet, entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity
from foldsheet.study.combinations import CHUNK_ROWS
from foldsheet.text.how_read import outs_caveats
from foldsheet.text.styles import Markup, aligned
from foldsheet.text.table import Column, FlatTable
from foldsheet.wording.assumptions import cautions, legend

_WAYS = (entries.outs, entries.opponent)


def flat_chart(table: ChartTable) -> FlatTable:
    """A row for each cell: the inputs that it rests on, then what the chart shows."""
    shown = list(dict.fromkeys([*_inputs(table), *table.chart.shows]))

    def chunks() -> Iterator[list[Array]]:
        columns = [table.cells(quantity)[table.exists] for quantity in shown]
        for start in range(0, len(columns[0]), CHUNK_ROWS):
            yield [column[start : start + CHUNK_ROWS] for column in columns]

    return FlatTable([Column.of(quantity) for quantity in shown], chunks)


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


def pivoted_chart(table: ChartTable, opponents: ChartTable | None, style: Markup) -> Iterator[str]:
    chart = table.chart
    yield style.heading(f"{chart.topic}: {uncapitalised(chart.question)}", 1)
    panels = [*with_full_axes(table).panels(), *(opponents.panels() if opponents else [])]
    for panel in panels:
        for subject, quantities, pivot in _pivots(panel):
            if panel.repeats.issuperset(quantities):
                continue
            changing = {slot for each in quantities for slot in panel.changes_with.get(each, ())}
            said = panel.conditions(without=set(panel.repeated_for) - changing)
            if panel.is_out_of_reach(quantities[-1]):
                said.append(BEYOND_THE_STACK)
            conditions = ", ".join(said)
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


def _pivots(panel: ChartTable) -> Iterator[tuple[str, list[Quantity], FlatTable]]:
    """A table for each figure that fills the cells. Those by row stand beside the first."""
    chart = panel.chart
    title = panel.title(chart.rows)
    side = [(Column(title, title), np.array(panel.labels(chart.rows)))]
    varying = {way: [q for q in panel.printed if panel.varies_by(q) is way] for way in VariesBy}
    beside = varying[VariesBy.ROW]
    lines = [_line(panel, each) for each in beside]
    if beside and not varying[VariesBy.CELL]:
        yield "", beside, _table(side + lines)
    if chart.columns is None:
        return
    across, labels = panel.title(chart.columns), panel.labels(chart.columns)
    for quantity in varying[VariesBy.CELL]:
        heads = (Column(label, label, quantity.unit) for label in labels)
        cells = list(zip(heads, panel.texts(quantity).T, strict=True))
        subject = f"{chart.words.label(quantity)}, by {across.lower()}"
        yield subject, [*beside, quantity], _table(side + lines + cells)
        beside, lines = [], []
    if by_column := varying[VariesBy.COLUMN]:
        figures = [_line(panel, each) for each in by_column]
        yield "", by_column, _table([(Column(across, across), np.array(labels)), *figures])


def _line(panel: ChartTable, quantity: Quantity) -> tuple[Column, Array]:
    column = replace(Column.of(quantity), label=panel.chart.words.label(quantity))
    return column, panel.line(quantity)


def _table(columns: Sequence[tuple[Column, Array]]) -> FlatTable:
    return FlatTable([column for column, _ in columns], lambda: [[array for _, array in columns]])
