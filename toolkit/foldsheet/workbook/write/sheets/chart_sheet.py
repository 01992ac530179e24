"""A sheet for a chart, made from its declaration."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle, groupby

import numpy as np

from foldsheet.analysis.charts.chart_table import ChartTable
from foldsheet.base.phrasing import uncapitalised
from foldsheet.base.xlsx.addresses import Area, address
from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import BLANK, NO_TEXT, Constant, Expression, Name, names_in, when
from foldsheet.formula.maths import opened
from foldsheet.formula.simplify import Simplifier, condensed
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker import bet, entries
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.rules import RULES
from foldsheet.study.colours import INK
from foldsheet.workbook.layout import game
from foldsheet.workbook.layout.chart_fields import ChartFields, key_of
from foldsheet.workbook.layout.checks import (
    CANNOT_EXIST,
    INVALID,
    OPPONENTS_CHECK,
    REBUILD,
    are_sound,
    cell,
    every,
    hold_no_text,
    is_unchanged,
    within_bounds,
)
from foldsheet.workbook.layout.fields import (
    NOT_TYPED,
    behind_counts,
    formula_field,
    input_field,
    simplified_formula,
    workings,
)
from foldsheet.workbook.layout.table import OK, Field, Gate, Role, Table, with_columns
from foldsheet.workbook.write.book import Book, Chunk, Sheet
from foldsheet.workbook.write.counts import Freshness
from foldsheet.workbook.write.placing import place_table, put_flag, shade, validate
from foldsheet.workbook.write.plots import DASHES, PlotAxis, PlotLine, Points, add_plot
from foldsheet.workbook.write.styles import Style

MOST_CELLS = 1500
# Neighbours differ in both hue and dash, for colour-blind readers and for grey print.
_HUES = (
    *("#0072b2", "#d55e00", "#009e73", "#882255", "#b58900"),
    *("#332288", "#56b4e9", "#cc79a7", "#1c2321", "#7f7f7f"),
)
_PENS = list(zip(_HUES, cycle(DASHES)))
_PLOT_ROWS = 16
_NOTES_TOP = 2
_ROWS_ON_A_PAGE = 26
_WIDEST_PORTRAIT = 140
_FIRST_COLUMN = 26  # it also holds the captions of the held inputs
_HELD = 2  # their column
_LEAST_COLUMNS = 7  # for the plot
_LONGEST_FORMULA = 290
_AMOUNTS = (bet.bet.name, entries.facing.name)
HELD_CHECK = Name("check", Constant(OK))


class _Columns:
    """A chart as a table of formulas. A figure that changes along the columns is a block."""

    def __init__(self, book: Book, table: ChartTable) -> None:
        """A row's axis is its last input."""
        view, on_axis = table.view, SLOTS[table.chart.rows.slot].entries
        held, rows, columns = (
            [entry for name, entry in ENTRIES.items() if name in side]
            for side in (view.held, view.rows, view.columns)
        )
        rows.sort(key=lambda entry: entry in on_axis)
        self.book, self.chart = book, table
        self.fields = ChartFields(table.chart, held, rows, columns, table.shape[1])
        self._plain = plain = simplifier(self.fields.given)
        wanted = (each for each in table.chart.shows if each not in table.chart.not_on_sheet)
        shows = (each for each in wanted if plain(each) not in (*rows, BLANK, NO_TEXT))
        self._shows = sorted(shows, key=self._is_block)
        self.behind_counts = behind_counts(self._shows, plain) - {*NOT_TYPED}

    @cached_property
    def table(self) -> Table:
        """A cell holds all of its own steps, unless that would make it too long to read."""
        whole = self._table(condensed(self._plain, self._shows, self._is_block))
        written = (with_columns(each or "", lambda *_: "$AA100") for each in whole.patterns)
        if max(map(len, written)) <= _LONGEST_FORMULA:
            return whole
        return self._table(condensed(self._plain, self._shows))

    @cached_property
    def first_panel(self) -> ChartTable:
        return self.chart.panels()[0]

    def _table(self, simplify: Simplifier) -> Table:
        fields, game_values = self.fields, self.book.game
        others = [HELD_CHECK.equals(OK)] if self.behind_counts - {*fields.rows} else []
        counts = Freshness(self.book, self._shows, simplify, fields.rows, others)

        def columns(quantity: Quantity, role: Role) -> list[Field]:
            field = counts.guarded(formula_field(quantity, simplify, role))
            if role is Role.LIVE:
                field = replace(field, gates=[*field.gates, *self._gates(quantity, simplify)])
            if not self._is_block(quantity):
                return [field]
            assert fields.chart.columns
            header = f"{field.header}, by {uncapitalised(fields.chart.columns.label)}"
            return [replace(field, header=header, place=place) for place in range(fields.width)]

        def typed(entry: Quantity) -> Field:
            first, *others = self.chart.view.rows[entry.name].tolist()
            formula = None if others else game.follower(game_values, entry, first)
            return replace(input_field(entry), formula=formula)

        own = [
            *map(typed, fields.rows),
            *(field for each in self._shows for field in columns(each, Role.LIVE)),
            *(f for each in workings(self._shows, simplify) for f in columns(each, Role.WORKING)),
            *counts.fields,
        ]
        own[0] = replace(own[0], width=_FIRST_COLUMN)
        outside = {name.name: fields.name_of(name) for name in (*fields.held, HELD_CHECK)}
        return Table(key_of(fields.chart), own, outside, fields.columns)

    def _gates(self, quantity: Quantity, simplify: Simplifier) -> list[Gate]:
        """Only a figure that nothing rests on says that its cell cannot exist."""
        used = names_in(simplified_formula(each, simplify) for each in self._shows)
        if self.chart.exists.all() or quantity in used:
            return []
        rules = [opened(simplify(rule.holds), _AMOUNTS) for rule in RULES]
        broken = [each for each in rules if not np.all(self.chart.figures[each])]
        own = [e for e in broken if self._is_block(quantity) or not self._is_block(e)]
        return [Gate(every(own), CANNOT_EXIST)] if own else []

    def _is_block(self, figure: Expression) -> bool:
        return any(name in self.fields.columns for name in names_in([self._plain(figure)]))


def add_chart_sheet(book: Book, table: ChartTable) -> None:
    chart, columns = table.chart, _Columns(book, table)
    sheet = book.add_sheet(chart.sheet, chart.question)
    notes = [f"{chart.question} {chart.hint}", *filter(None, [chart.caveat])]
    held_top = _NOTES_TOP + len(notes) + 1
    top = held_top + len(columns.fields.held) + 2
    rows = table.shape[0]
    is_long, drawn = rows > _ROWS_ON_A_PAGE, _drawn(columns)
    plot_top = top - 1  # above a long table, where it is seen
    top += _PLOT_ROWS * bool(drawn and is_long)
    chunk = Chunk(rows, table.figures)
    first = place_table(sheet, columns.table, top, rows, [chunk], axis=table.view.columns)
    bottom = first + rows - 1
    live = [(c, f) for c, f in enumerate(columns.table.fields, 1) if f.role is Role.LIVE]
    right = max(live[-1][0] if live else 1, _LEAST_COLUMNS)
    sheet.paragraph(1, 1, right, f"{chart.topic} · {chart.subject}", Role.TITLE)
    for row, note in enumerate(notes, _NOTES_TOP):
        sheet.paragraph(row, 1, right, note, Role.NOTE)
    _put_held(sheet, columns, held_top, range(first, bottom + 1))
    for _, grouped in groupby(live, lambda each: each[1].header):
        (left, field), *others = grouped
        if field.place is not None and field.unit is not Unit.TEXT:
            shade(sheet, sheet.area(first, left, bottom, left + len(others)), field.unit)
    if drawn:
        if not is_long:
            plot_top, bottom = bottom + 2, bottom + _PLOT_ROWS
        over = sheet.area(plot_top, 1, plot_top + _PLOT_ROWS - 2, right)
        _plot(sheet, table, columns, drawn, first, over)
    elif is_long:
        sheet.freeze(first, 1)
    sheet.print_as(
        bottom,
        right,
        landscape=sheet.width(1, right) > _WIDEST_PORTRAIT,
        header=range(top, first) if is_long else None,
        one_page=not is_long,
    )


def _put_held(sheet: Sheet, columns: _Columns, top: int, rows: range) -> None:
    """The inputs that hold for the whole chart, and one flag for all that can be typed here."""
    fields, figures, style = columns.fields, columns.chart.figures, sheet.theme.style
    sheet.widen(_HELD, sheet.theme.width(Unit.AMOUNT))
    tests, cells = [], {}
    for row, entry in enumerate(fields.held, top):
        value, is_fixed = figures.spread(entry, 1).item(), entry in NOT_TYPED
        look = style(Role.GENERATED if is_fixed else Role.INPUT, entry.unit)
        formula = game.formula_to_follow(sheet.book.game, entry, value)
        sheet.put(row, 1, entry.label, Style(Role.LIVE))
        sheet.put(row, _HELD, value, look, formula=formula, name=fields.name_of(entry))
        validate(sheet, entry, sheet.area(row, _HELD), prompt=True, is_fixed=is_fixed)
        cells[entry] = cell(address(row, _HELD))
        if entry in columns.behind_counts:
            sheet.put(row, _HELD + 1, value, replace(look, role=Role.GENERATED))
            tests.append(cells[entry].equals(cell(address(row, _HELD + 1))))
            tests += [OPPONENTS_CHECK.equals(OK)] * (entry == entries.opponent)
    blocks = {e: sheet.area(rows[0], at, rows[-1]) for at, e in enumerate(fields.rows, 1)}
    blocks |= {e: sheet.book.placement(columns.table.key).axis[e.name] for e in fields.columns}
    for entry in (each for each in fields.columns if each in columns.behind_counts):
        heads = blocks[entry]  # its copy is the row above the table
        copies = sheet.area(top - 1, heads.left, None, heads.right)
        for column, value in enumerate(columns.chart.view.columns[entry.name].tolist(), heads.left):
            sheet.put(top - 1, column, value, style(Role.GENERATED, entry.unit))
        tests.append(is_unchanged(cell(heads.local), cell(copies.local)))
    numeric = {e: cell(area.local) for e, area in blocks.items() if e.unit is not Unit.TEXT}
    is_sound = every([are_sound(cells), *within_bounds(numeric), hold_no_text(*numeric.values())])
    flag = when(is_sound, when(every(tests), OK, REBUILD) if tests else OK, INVALID)
    row, name = top + len(fields.held), fields.name_of(HELD_CHECK)
    sheet.put(row, 1, "The inputs are", Style(Role.LIVE))
    put_flag(sheet, row, _HELD, as_formula(flag), name)


def _drawn(columns: _Columns) -> list[tuple[int, Field]]:
    """The columns to plot: the first block, or else the shares. None where a gap would mislead."""
    fields = columns.fields
    live = [(c, f) for c, f in enumerate(columns.table.fields, 1) if f.role is Role.LIVE]
    blocks = [(column, field) for column, field in live if field.place is not None]
    drawn = blocks[: fields.width] or [(c, f) for c, f in live if f.unit is Unit.SHARE]
    panel = columns.first_panel
    is_whole = len(fields.on_axis) == 1 and panel.shape[0] >= 3 and panel.exists.all()
    return drawn if is_whole and len(drawn) <= len(_PENS) else []


def _plot(
    sheet: Sheet,
    table: ChartTable,
    columns: _Columns,
    drawn: Sequence[tuple[int, Field]],
    first: int,
    over: Area,
) -> None:
    """Plots the rows before the table first repeats."""
    fields = columns.fields
    panel, on_axis = columns.first_panel, fields.on_axis
    count, blocks = panel.shape[0], drawn[0][1].place is not None

    def points(column: int, values: Array) -> Points:
        return Points(sheet.area(first, column, first + count - 1), values.tolist())

    across = points(len(fields.rows), panel.view.rows[on_axis[0].name])
    pens = [(INK, dash) for _, dash in _PENS] if sheet.theme.look.mono else _PENS
    if blocks and table.chart.columns:
        labels = table.labels(table.chart.columns)
    else:
        labels = [field.header for _, field in drawn]
    lines = [
        PlotLine(label, across, points(column, panel.cells(field.value)[:, field.place or 0]), *pen)
        for label, (column, field), pen in zip(labels, drawn, pens, strict=False)
    ]
    if len(fields.columns) <= 1:  # or else a label could stand in any of several rows
        heads = (sheet.area(first - 1, column) for column, _ in drawn)
        lines = [replace(line, label_cell=head) for line, head in zip(lines, heads, strict=True)]
    unit = drawn[0][1].unit
    title = drawn[0][1].header if blocks else table.chart.subject.capitalize()
    if panel.repeated_for:
        title += " · " + ", ".join(panel.conditions(SLOTS.keys() - {*panel.repeated_for}))
    along = PlotAxis(table.title(table.chart.rows), sheet.theme.axis_format(on_axis[0]))
    add_plot(sheet, over, title, lines, along, PlotAxis("", "0%" if unit.is_percent else "General"))
