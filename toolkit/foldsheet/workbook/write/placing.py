"""Puts a table on a sheet: its header, widths, validation and names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from openpyxl.formatting.rule import CellIsRule, ColorScaleRule
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from foldsheet.base.xlsx.addresses import LAST_ROW, Area
from foldsheet.formula.arrays import Array
from foldsheet.poker import entries
from foldsheet.poker.inputs import BOUNDS, ENTRIES, STREETS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.colours import COOL, WHITE, is_warm, readable, tint
from foldsheet.study.columns import AS_GENERATED
from foldsheet.workbook.layout import game
from foldsheet.workbook.layout.checks import CHECK, FAULTS
from foldsheet.workbook.layout.fields import NOT_TYPED
from foldsheet.workbook.layout.table import (
    OK,
    Field,
    Placement,
    Role,
    Table,
    axis_name,
    checks_name,
    header_name,
)
from foldsheet.workbook.layout.validity import FIXED, mend_for
from foldsheet.workbook.write.book import Chunk, Sheet, Stream
from foldsheet.workbook.write.styles import ALARM, SECOND, Style, argb

_LONGEST_TITLE = 32


def validate(
    sheet: Sheet, entry: Quantity, area: Area, *, prompt: bool = False, is_fixed: bool = False
) -> None:
    if is_fixed or (entry.unit is Unit.TEXT and entry not in (entries.opponent, entries.street)):
        refuse_edits(sheet, area)
        return
    if entry == entries.opponent:
        rule = DataValidation("list", entries.opponent_names.name)
    elif entry == entries.street:
        rule = one_of(STREETS)
    else:
        least, most = (f"{bound:.15G}" for bound in BOUNDS[entry])
        rule = DataValidation("whole" if entry.unit is Unit.COUNT else "decimal", least, most)
    rule.error = mend_for(entry)
    rule.errorTitle = entry.label[:_LONGEST_TITLE]
    if prompt:
        rule.prompt, rule.promptTitle, rule.showInputMessage = entry.meaning, rule.errorTitle, True
    apply(sheet, rule, area)


def refuse_edits(sheet: Sheet, area: Area) -> None:
    apply(sheet, DataValidation("custom", "FALSE", errorTitle="Counted", error=FIXED), area)


def one_of(choices: tuple[str, ...]) -> DataValidation:
    return DataValidation("list", '"' + ",".join(choices) + '"')


def apply(sheet: Sheet, rule: DataValidation, area: Area) -> None:
    rule.showErrorMessage = True
    # Over a named list with an empty cell, Excel would take this as leave to type anything.
    rule.allowBlank = rule.formula1 != entries.opponent_names.name
    rule.add(area.local)
    sheet.worksheet.add_data_validation(rule)


_FILTER_BUTTON = 13  # points; it sits at the foot of a header


def place_table(
    sheet: Sheet,
    table: Table,
    top: int,
    rows: int,
    chunks: Iterable[Chunk],
    *,
    axis: Mapping[str, Array] | None = None,
    filtered: bool = False,
) -> int:
    """The header begins in row `top`. Returns the first row below it."""
    header = top + len(table.axis)
    axis_rows = {entry.name: row for row, entry in enumerate(table.axis, top + 1)}
    bottom = header + rows
    sheet.stream = Stream(
        table, header + 1, rows, chunks, _placement(sheet, table, axis_rows, header, rows)
    )
    named = columns_of(table, CHECK) or [len(table.fields)]
    sheet.book.define(header_name(table.key), sheet.area(header, named[0]))
    sheet.set_widths(*(_width(sheet, table, each) for each in table.fields))
    for column, field in enumerate(table.fields, 1):
        _head(sheet, field, column, top, header, filtered)
        if field.place is not None:
            _head_with_axis(sheet, table, field, column, axis_rows, axis or {})
        if field.is_fixed:
            refuse_edits(sheet, sheet.area(header + 1, column, bottom))
        elif field.role is Role.INPUT and field.name and field.name.name in ENTRIES:
            validate(sheet, ENTRIES[field.name.name], sheet.area(header + 1, column, bottom))
        if field.header == CHECK:
            sheet.book.define(checks_name(table.key), sheet.area(1, column, LAST_ROW))
            sheet.flag = checks_name(table.key)
            flag_faults(sheet, sheet.area(header + 1, column, bottom))
    if filtered:
        sheet.heights[header] += _FILTER_BUTTON
        sheet.worksheet.auto_filter.ref = sheet.area(header, 1, bottom, len(table.fields)).local
    return header + 1


def _placement(
    sheet: Sheet, table: Table, axis_rows: Mapping[str, int], header: int, rows: int
) -> Placement:
    firsts = {f.header: column for column, f in enumerate(table.fields, 1) if not f.place}
    blocks = [field.header for field in table.fields if field.place == 0]
    heads = columns_of(table, blocks[0]) if blocks else []
    axis = {
        name: sheet.area(row, heads[0], row, heads[-1]) for name, row in axis_rows.items() if heads
    }
    return Placement(
        sheet.title, firsts, blocks, axis, lambda: range(header + 1, header + 1 + rows)
    )


def _placed(sheet: Sheet) -> Placement:
    assert sheet.stream
    return sheet.stream.placement


def columns_of(table: Table, header: str) -> list[int]:
    return [column for column, field in enumerate(table.fields, 1) if field.header == header]


def put_flag(sheet: Sheet, row: int, column: int, formula: str, name: str) -> None:
    """The one cell that says whether a sheet's inputs can be used. About repeats its faults."""
    style = Style(Role.LIVE, align="right", bold=True)
    sheet.put(row, column, OK, style, formula=formula, name=name)
    flag_faults(sheet, sheet.area(row, column))
    sheet.flag = name


def flag_faults(sheet: Sheet, area: Area, others: Sequence[str] = ()) -> None:
    alarm = {
        "font": Font(bold=True, color=argb(ALARM)),
        "fill": PatternFill(bgColor=argb(tint(ALARM, 0.12)), fill_type="solid"),
    }
    for fault in (*FAULTS, *others):
        rule = CellIsRule(operator="equal", formula=[f'"{fault}"'], **alarm)
        sheet.worksheet.conditional_formatting.add(area.local, rule)


def shade(sheet: Sheet, area: Area, unit: Unit) -> None:
    """A colour scale that is pale enough to read on, and shows even with a pale accent."""
    accent = sheet.theme.accent
    high = argb(tint(readable(COOL if unit is Unit.GAIN and is_warm(accent) else accent), 0.45))
    if unit is Unit.GAIN:
        rule = ColorScaleRule(
            start_type="min",
            start_color=argb(tint(SECOND, 0.45)),
            mid_type="num",
            mid_value=0,
            mid_color=argb(WHITE),
            end_type="max",
            end_color=high,
        )
    else:
        rule = ColorScaleRule(
            start_type="min", start_color=argb(WHITE), end_type="max", end_color=high
        )
    sheet.worksheet.conditional_formatting.add(area.local, rule)


def _width(sheet: Sheet, table: Table, field: Field) -> float:
    width = field.width or sheet.theme.width(field.unit)
    if field.place is None:
        longest_word = max(map(len, field.header.split()), default=0)
        lines = 2 if field.header.endswith(AS_GENERATED) else 3
        return max(width, min(30, longest_word + 2), min(40, len(field.header) / lines + 4))
    heads = (
        sheet.theme.width(entry.unit) + 6 * (entry.unit is Unit.POINTS) for entry in table.axis
    )
    return max(width, *heads, (len(field.header) + 4) / _placed(sheet).width)


def _head(sheet: Sheet, field: Field, column: int, top: int, header: int, filtered: bool) -> None:
    is_text = field.unit is Unit.TEXT or field.place is not None
    style = Style(field.look, align="left" if is_text else "right", is_header=True)
    for row in range(top, header + 1):
        sheet.put(row, column, None, style)
    if field.place is None:
        sheet.put(
            header,
            column,
            field.header,
            replace(style, wraps=True, vertical="top" if filtered else None),
        )
        sheet.fit(header, field.header, sheet.width(column) - 0.5)
    elif field.place == 0:
        sheet.put(top, column, field.header, style)


def _head_with_axis(
    sheet: Sheet,
    table: Table,
    field: Field,
    column: int,
    axis_rows: Mapping[str, int],
    axis: Mapping[str, Array],
) -> None:
    """The first block's axis cells are inputs, and the other blocks repeat them."""
    heads = next(iter(_placed(sheet).axis.values()))
    own_column = heads.left + (field.place or 0)
    for entry in table.axis:
        row, value = axis_rows[entry.name], axis[entry.name][field.place]
        style = Style(field.role, sheet.theme.axis_format(entry), "right", is_header=True)
        if column != own_column:
            sheet.repeat(row, column, own_column, value, style)
            continue
        role = Role.GENERATED if entry in NOT_TYPED else Role.INPUT
        typed = Style(role, style.number_format, "right", bold=True, vertical="bottom")
        formula = (
            game.formula_to_follow(sheet.book.game, entry, value) if heads.width == 1 else None
        )
        sheet.put(row, column, value, typed, formula=formula)
        if field.place == 0:
            area = sheet.area(row, column, row, column + heads.width - 1)
            sheet.book.define(axis_name(table.key, entry.name), area)
            validate(sheet, entry, area, is_fixed=entry in NOT_TYPED)
