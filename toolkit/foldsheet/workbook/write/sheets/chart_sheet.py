"""A sheet for a chart, made from its declaration."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, groupby

import numpy as np

from foldsheet.charts.chart_table import ChartTable
from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.graph import names_in
from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Unit
from foldsheet.style.colours import INK
from foldsheet.values.value import blank_of
from foldsheet.workbook.layout import game
from foldsheet.workbook.layout.chart_fields import HELD_STATE, ChartFields, in_order
from foldsheet.workbook.layout.checks import CHECK, STATE, generated
from foldsheet.workbook.layout.roles import Role
from foldsheet.workbook.layout.table import OK, Field
from foldsheet.workbook.write.book import WIDEST_PAGE, Book, Chunk, Sheet
from foldsheet.workbook.write.placing import columns_of, place_table, shade
from foldsheet.workbook.write.plots import DASHES, Line, Points, Scale, add_plot
from foldsheet.workbook.write.styles import Style
from foldsheet.workbook.write.validation import validate
from foldsheet.xlsx.addresses import Area

COUNTED = "Grey cells are counted by foldsheet, or are what it counted from, and cannot be changed."
SPARE_ROWS = 4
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
_PLOT_WIDTH = 80  # characters


def fields_of(table: ChartTable, has_game: bool) -> ChartFields:
    """A row's axis is its last input. The sheet holds each input of the game that it uses."""
    view, on_axis = table.view, SLOTS[table.chart.rows.slot].entries
    rows = sorted(in_order(list(view.rows)), key=lambda entry: entry in on_axis)
    held, columns = in_order(list(view.held)), in_order(list(view.columns))
    fields = ChartFields(table.chart, held, rows, columns, table.shape[1])
    used = set(names_in(table.chart.shows)) - {*held, *rows, *columns} if has_game else set()
    added = [e for e in game.ENTRIES if e in used and e.name not in table.chart.ignores]
    fixed = replace(fields, held=[*held, *added]).fixed
    return replace(fields, held=in_order([e.name for e in (*held, *set(added) - fixed)]))


def add_chart_sheet(book: Book, table: ChartTable) -> None:
    chart, fields = table.chart, fields_of(table, bool(book.game))
    sheet = book.add_sheet(chart.sheet, chart.question)
    notes = [f"{chart.question} {chart.hint}", *filter(None, [chart.caveat])]
    notes += [COUNTED] * bool(fields.fixed)
    held_top = _NOTES_TOP + len(notes) + 1
    top = held_top + (3 if fields.held else 0) + 2
    spare = SPARE_ROWS * fields.fixed.isdisjoint(fields.rows)
    rows = table.shape[0] + spare
    is_long, drawn = rows > _ROWS_ON_A_PAGE, _drawn(table, fields)
    plot_top = top - 1  # above a long table, where it is seen
    top += _PLOT_ROWS * bool(drawn and is_long)
    chunk = Chunk(rows, _with_spare_rows(table, fields, spare))
    first = place_table(sheet, fields.table, top, rows, [chunk], axis=table.view.columns)

    right = _last_printed(sheet, fields)
    sheet.paragraph(1, 1, right, f"{chart.topic} · {chart.subject}", Role.TITLE)
    for row, note in enumerate(notes, _NOTES_TOP):
        sheet.paragraph(row, 1, right, note, Role.NOTE)
    _held_inputs(sheet, fields, table.figures, held_top)

    bottom = first + rows - 1
    live = [(c, f) for c, f in enumerate(fields.table.fields, 1) if f.role is Role.LIVE]
    for _, grouped in groupby(live, lambda each: each[1].header):
        (left, field), *others = grouped
        if field.place is not None and field.unit is not Unit.TEXT:
            shade(sheet, sheet.area(first, left, bottom, left + len(others)), field.unit)
    if drawn:
        if not is_long:
            plot_top, bottom = bottom + 2, bottom + _PLOT_ROWS
        over = sheet.area(plot_top, 1, plot_top + _PLOT_ROWS - 2, right)
        _plot(sheet, table, fields, drawn, first, over)
    elif is_long:
        sheet.freeze(first, 1)
    sheet.print_as(
        bottom,
        right,
        landscape=sheet.width(1, right) > _WIDEST_PORTRAIT,
        header=range(top, first) if is_long else None,
        one_page=not is_long,
    )


def _last_printed(sheet: Sheet, fields: ChartFields) -> int:
    """The check's column, or further for the held inputs and the plot, but not within a block."""
    check = columns_of(fields.table, CHECK)[0]
    last = fields.table.fields[check - 2]
    if last.place and last.unit is Unit.TEXT and sheet.width(1, check) > WIDEST_PAGE:
        # A closing block of words would spill onto a page without the rows' labels.
        return max(check - fields.width - 1, len(fields.held) + 1)
    right = max(check, len(fields.held) + 1)
    for following in fields.table.fields[right:]:
        if sheet.width(1, right) >= _PLOT_WIDTH and not following.place:
            break
        right += 1
    return right


def _with_spare_rows(table: ChartTable, fields: ChartFields, spare: int) -> Figures:
    """Spare rows are empty on the axis, and otherwise like the last row."""
    on_axis = {entry.name: entry for entry in SLOTS[table.chart.rows.slot].entries}
    rows = {
        name: np.append(
            column, [blank_of(on_axis[name]) if name in on_axis else column[-1]] * spare
        )
        for name, column in table.view.rows.items()
    }
    longer = {name: column[:, np.newaxis] for name, column in rows.items()}
    held = {entry.name: table.figures[entry] for entry in fields.held}
    return Figures({**held, **table.figures.given, **longer, HELD_STATE.name: OK})


def _held_inputs(sheet: Sheet, fields: ChartFields, figures: Figures, top: int) -> None:
    style = sheet.theme.style
    if fields.held:
        sheet.put(top, 1, "Held inputs", Style(Role.LIVE, is_header=True))
        sheet.put(top + 1, 1, "Now", Style(Role.LIVE))
        sheet.put(top + 2, 1, "As generated", Style(Role.GENERATED))
    for column, entry in enumerate(fields.held, 2):
        sheet.widen(column, max(sheet.theme.width(entry.unit) if entry.unit.is_amount else 0, 10))
        if entry in (entries.stacks, entries.payouts):
            sheet.widen(column, len(figures[entry]) + 2)
        align = style(Role.INPUT, entry.unit).align
        sheet.put(
            top, column, entry.label, Style(Role.LIVE, align=align, is_header=True, wraps=True)
        )
        sheet.fit(top, entry.label, sheet.width(column) - 1)
        is_fixed = entry in fields.fixed
        now = Role.GENERATED if is_fixed else Role.INPUT
        for row, role, name in ((1, now, entry), (2, Role.GENERATED, generated(entry))):
            value = figures.spread(entry, 1).item()
            formula = game.formula_to_follow(sheet.book.game, entry, value)
            formula = formula if role is Role.INPUT else None
            look = style(role, entry.unit)
            sheet.put(top + row, column, value, look, formula=formula, name=fields.name_of(name))
        validate(sheet, entry, sheet.area(top + 1, column), prompt=True, is_fixed=is_fixed)

    row = top + 3 if fields.held else top
    sheet.put(row, 1, STATE, Style(Role.WORKING))
    formula = game.written(fields.held_state(), fields.name_of)
    sheet.put(row, 2, OK, Style(Role.NOTE), formula=formula, name=fields.name_of(HELD_STATE))


def _drawn(table: ChartTable, fields: ChartFields) -> list[tuple[int, Field]]:
    """The columns to plot: the first block, or else the shares. None where a gap would mislead."""
    live = [(c, f) for c, f in enumerate(fields.table.fields, 1) if f.role is Role.LIVE]
    blocks = [(column, field) for column, field in live if field.place is not None]
    drawn = blocks[: fields.width] or [(c, f) for c, f in live if f.unit is Unit.SHARE]
    panel = table.panels()[0]
    is_whole = len(fields.on_axis) == 1 and panel.shape[0] >= 3 and panel.exists.all()
    return drawn if is_whole and len(drawn) <= len(_PENS) else []


def _plot(
    sheet: Sheet,
    table: ChartTable,
    fields: ChartFields,
    drawn: Sequence[tuple[int, Field]],
    first: int,
    over: Area,
) -> None:
    """Plots the rows before the table first repeats."""
    panel, on_axis = table.panels()[0], fields.on_axis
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
        Line(label, across, points(column, panel.cells(field.value)[:, field.place or 0]), *pen)
        for label, (column, field), pen in zip(labels, drawn, pens, strict=False)
    ]
    if len(fields.table.axis) <= 1:  # or else a label could stand in any of several rows
        heads = (sheet.area(first - 1, column) for column, _ in drawn)
        lines = [replace(line, label_cell=head) for line, head in zip(lines, heads, strict=True)]
    unit = drawn[0][1].unit
    title = drawn[0][1].header if blocks else table.chart.subject.capitalize()
    if panel.repeated_for:
        title += " · " + ", ".join(panel.conditions(SLOTS.keys() - {*panel.repeated_for}))
    along = Scale(table.title(table.chart.rows), sheet.theme.axis_format(on_axis[0]))
    add_plot(sheet, over, title, lines, along, Scale("", "0%" if unit.is_percent else "General"))
