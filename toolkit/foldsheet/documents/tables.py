"""Turns a chart's figures into the tables that pages, cards and the terminal show."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from foldsheet.analysis.charts.chart_table import BEYOND_THE_STACK, ChartTable, VariesBy
from foldsheet.analysis.charts.declarations import Chart
from foldsheet.analysis.listing import NO_FIGURE, Listing
from foldsheet.base.phrasing import capitalised
from foldsheet.documents.cheat_sheet.presentation import ChartPresentation
from foldsheet.formula.arrays import Array, is_filled
from foldsheet.poker import bet, entries
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.render.layout.table import Cell, Column, TableBlock
from foldsheet.render.layout.text import Run, strong
from foldsheet.study.values.notation import NONE, Notation
from foldsheet.study.values.value import Value

_MOST_POTS_IN_A_TABLE = 4
_MOST_COLUMNS_WITH_BARS = 2  # so few figures make a poor heat map
_MOST_ROWS_TURNED = 10
_LEAST_SPAN = 0.3  # so that a small difference in shares never looks like a large one
_NO_BREAK = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True, eq=False)
class CaptionedTable:
    chart: Chart
    table: TableBlock
    subject: str  # what its cells hold
    apart: str  # what sets it apart from the chart's other tables
    conditions: tuple[str, ...]  # what else its figures rest on

    def caption(self, said: Container[str] = (), hint: str = "") -> list[Run]:
        """The caption, without the conditions that have been `said` already."""
        conditions = ", ".join(each for each in self.conditions if each not in said)
        runs = (strong(self.subject, "ink"), strong(self.apart, "lead"), Run(conditions))
        return dotted([*runs, Run(hint)])

    def with_table(self, table: TableBlock) -> "CaptionedTable":
        return replace(self, table=table)


def dotted(runs: Iterable[Run]) -> list[Run]:
    """The runs that have any text, with dots between them and a capital to start."""
    said = [each for run in runs if run.text for each in (Run(" · "), run)][1:]
    return [run._replace(text=capitalised(run.text)) for run in said[:1]] + said[1:]


def listing_table(listing: Listing, notation: Notation) -> TableBlock:
    columns = []
    for listed in listing.columns:
        texts = listed.texts(notation)
        heats = [None] * len(texts) if listed.heats is None else listed.heats.tolist()
        cells = [
            Cell(text, tone="muted") if text == NO_FIGURE else Cell(text, heat)
            for text, heat in zip(texts, heats, strict=True)
        ]
        for row in range(len(cells) - listing.minor_rows, len(cells)):
            cells[row] = cells[row]._replace(tone="" if cells[row].heat else "muted")
        columns.append(Column(listed.label, cells, listed.unit is Unit.TEXT, listed.group))
        if listed.has_bars:
            bars = [Cell(bar=share) for share in np.nan_to_num(listed.values).tolist()]
            columns.append(Column("", bars, group=listed.group))
    shades_gains = any(
        each.unit is Unit.GAIN and each.heats is not None for each in listing.columns
    )
    return TableBlock(
        columns, marked_row=listing.marked_row, shade="gain" if shades_gains else "lead"
    )


def tables_of(
    presentation: ChartPresentation, *, ringing: bool = False
) -> Iterator[CaptionedTable]:
    """A chart's tables. With `ringing`, the worked example's figures stand out."""
    is_ringed = ringing and presentation.is_example_a_cell
    ringed = {presentation.example_panel: presentation.example_cell} if is_ringed else {}
    panels = presentation.panels
    if presentation.shows_example_alone:
        panels = [replace(presentation.example_panel, repeats=frozenset())]
    yield from tables_in(panels, ringed)
    if presentation.opponents:
        yield from tables_in(presentation.opponents.panels())


def tables_in(
    panels: list[ChartTable],
    ringed: Mapping[ChartTable, tuple[int, int]] | None = None,
    *,
    is_shaded: bool = True,
) -> Iterator[CaptionedTable]:
    """A table for each figure that fills cells, in each panel, made only as it is taken."""
    for group in _alike_but_for_the_pot(panels):
        example = next((cell for panel, cell in (ringed or {}).items() if panel in group), None)
        yield from _TableBuilder(group, example, is_shaded).tables()


def _alike_but_for_the_pot(panels: list[ChartTable]) -> Iterator[list[ChartTable]]:
    """Panels that differ only in a column of amounts can share a table."""
    first = panels[0]
    if first.chart.columns or "pot" not in first.repeated_for:
        yield from ([panel] for panel in panels)
        return
    shares = [quantity for quantity in first.chart.shows if not quantity.unit.is_amount]
    groups: dict[tuple[str, ...], list[ChartTable]] = {}
    for panel in panels:
        figures = (panel.notation.figure(n, q.unit) for q in shares for n in panel.line(q))
        key = (*panel.conditions(without=["pot"]), *panel.labels(panel.chart.rows), *figures)
        groups.setdefault(key, []).append(panel)
    for group in map(iter, groups.values()):
        while some := list(islice(group, _MOST_POTS_IN_A_TABLE)):
            yield some


class _TableBuilder:
    def __init__(
        self, panels: Sequence[ChartTable], example: tuple[int, int] | None, is_shaded: bool
    ) -> None:
        """A shaded cell has no room for a percent sign, so the caption gives it."""
        self.is_shaded = is_shaded
        self.panels = panels
        self.panel = panels[0]
        self.chart = self.panel.chart
        self.example = example
        self.places = {quantity: self.panel.varies_by(quantity) for quantity in self.panel.printed}

    def tables(self) -> Iterator[CaptionedTable]:
        """Figures by row join the table before them, in the order that the chart declares."""
        tables: list[list[Quantity]] = [[]]
        by_column: list[Quantity] = []
        for quantity, place in self.places.items():
            if place is VariesBy.COLUMN or (by_column and self._is_constant(quantity)):
                by_column.append(quantity)
            elif place is VariesBy.CELL and self._subject(tables[-1]):
                tables.append([quantity])
            else:
                tables[-1].append(quantity)
        for quantities in filter(self._is_new, tables):
            yield self._captioned(quantities, self._by_rows(quantities))
        if self._is_new(by_column):
            yield self._captioned(by_column, self._by_column(by_column))

    def _subject(self, quantities: list[Quantity]) -> Quantity | None:
        """The one that fills the table's cells."""
        return next((each for each in quantities if self.places[each] is VariesBy.CELL), None)

    def _is_new(self, quantities: list[Quantity]) -> bool:
        return any(each not in panel.repeats for each in quantities for panel in self.panels)

    def _by_rows(self, quantities: list[Quantity]) -> TableBlock:
        rows, subject = self.chart.rows, self._subject(quantities)
        columns = [Column(self.panel.title(rows), self.panel.labels(rows), left=True)]
        for each in quantities:
            columns += self._by_cell(each) if each is subject else self._by_row(each)
        table = TableBlock(
            columns, marked_row=self.example[0] if self.example and not subject else None
        )
        return _turned(table) if subject and self._is_turned else table

    @property
    def _is_turned(self) -> bool:
        rows, columns = self.panel.shape
        is_all_cells = set(self.places.values()) == {VariesBy.CELL}
        return is_all_cells and columns == 1 and 1 < rows <= _MOST_ROWS_TURNED

    def _is_constant(self, quantity: Quantity) -> bool:
        return np.ndim(self.panel.figures[quantity]) == 0

    def _by_row(self, quantity: Quantity) -> Iterator[Column]:
        heading = self._heading(quantity)
        if not quantity.unit.is_amount or len(self.panels) == 1:
            is_bar = quantity == self.chart.bar
            texts = self._texts(self.panel.line(quantity), quantity)
            cells = [Cell(text, strong=is_bar, tone="lead" if is_bar else "") for text in texts]
            yield Column(heading, cells, left=quantity.unit is Unit.TEXT)
            if is_bar:
                yield _bars(self.panel.line(quantity))
        else:
            for panel in self.panels:
                pot = panel.notation.label(Value(entries.pot, panel.figures.number(entries.pot)))
                is_bet = quantity == bet.bet and not panel.is_of_raises
                where = f" into{_NO_BREAK}{pot}" if is_bet else f", pot{_NO_BREAK}{pot}"
                yield Column(heading + where, self._texts(panel.line(quantity), quantity))
        if quantity == bet.bet and any(np.any(p.line(bet.returned) > 0) for p in self.panels):
            yield from self._by_row(bet.matched)

    def _by_cell(self, quantity: Quantity) -> Iterator[Column]:
        assert self.chart.columns
        figures, group = self.panel.cells(quantity), self.panel.title(self.chart.columns)
        is_few = figures.shape[1] <= _MOST_COLUMNS_WITH_BARS and not self._is_turned
        has_bars = is_few and quantity.unit in (Unit.SHARE, Unit.NEED)
        heats = _heats(figures, quantity.unit)
        written = self.panel.texts(quantity, bare=self.is_shaded and not has_bars).T.tolist()
        blank = "" if quantity.unit is Unit.TEXT else NO_FIGURE
        for column, label in enumerate(self.panel.labels(self.chart.columns)):
            texts = [text or blank for text in written[column]]
            cells = [
                Cell(
                    text,
                    heat=None if has_bars or text in (NONE, NO_FIGURE) else heat,
                    tone="muted" if text in (NONE, NO_FIGURE) else "",
                    marked=(row, column) == self.example,
                )
                for row, (text, heat) in enumerate(zip(texts, heats[column], strict=True))
            ]
            yield Column(label, cells, group=group)
            if has_bars:
                yield replace(_bars(figures[:, column]), group=group)

    def _by_column(self, quantities: list[Quantity]) -> TableBlock:
        assert self.chart.columns
        labels = self.panel.labels(self.chart.columns)
        first = self.panel.exists.argmax(axis=0), np.arange(len(labels))
        rows = [self._texts(self.panel.cells(each)[first], each) for each in quantities]
        names = [self._heading(quantity) for quantity in quantities]
        key = Column(self.panel.title(self.chart.columns), names, left=True)
        return TableBlock([key, *map(Column, labels, zip(*rows, strict=True))])

    def _texts(self, figures: Array, quantity: Quantity) -> list[str]:
        blank = "" if quantity.unit is Unit.TEXT else NO_FIGURE
        notation = self.panel.notation
        is_rounded = quantity == bet.bet and entries.chip.name in self.panel.figures.given
        if is_rounded and not np.any(np.nan_to_num(figures) % 1):
            notation = replace(notation, decimals=0)  # whole chips need no cents
        return [notation.figure(each, quantity.unit) or blank for each in figures.tolist()]

    def _heading(self, quantity: Quantity) -> str:
        return self.panel.notation.heading(self.chart.heading(quantity), quantity.unit)

    def _captioned(self, quantities: list[Quantity], table: TableBlock) -> CaptionedTable:
        subject = self._subject(quantities)
        name, conditions = "", self.panel.conditions(without=self.panel.repeated_for)
        if subject:
            table = replace(table, shade="gain" if subject.unit is Unit.GAIN else "lead")
            unit = {Unit.SIZE: " (% of pot)", Unit.POINTS: " (points)"}.get(subject.unit, " (%)")
            name = self._heading(subject) + unit * (subject.unit.is_percent and self.is_shaded)
            if not is_filled(self.panel.cells(subject)).all():
                conditions.append("a dash where there is no such bet or figure")
            if self.panel.is_out_of_reach(subject):
                conditions.append(BEYOND_THE_STACK)
        own = self.panel.own_conditions(quantities, without=["pot"] if self.panels[1:] else [])
        return CaptionedTable(self.chart, table, name, ", ".join(own), tuple(conditions))


def _turned(table: TableBlock) -> TableBlock:
    """A table of one column, laid on its side."""
    key, column = table.columns
    figures = zip(key.cells, column.cells, strict=True)
    across = (Column(str(label), [cell], group=key.heading) for label, cell in figures)
    return TableBlock([Column(column.group, [column.heading], left=True), *across])


def _bars(shares: Array) -> Column:
    return Column("", [Cell(bar=share) for share in np.nan_to_num(shares).tolist()])


def _heats(figures: Array, unit: Unit) -> list[list[float]]:
    """Each column's heats. Shares are shaded evenly; other figures, which run wider, by root."""
    if unit is Unit.TEXT:
        return [[0] * len(figures)] * figures.shape[1]
    known = figures[np.isfinite(figures)]
    low = known.min() if known.size and unit is Unit.SHARE else 0
    span = max(np.abs(known - low).max(initial=0), _LEAST_SPAN if unit.is_percent else 0) or 1
    heats = np.nan_to_num((figures - low) / span)
    if unit not in (Unit.SHARE, Unit.NEED):
        heats = np.sign(heats) * np.sqrt(np.abs(heats))
    return list(heats.round(2).T.tolist())
