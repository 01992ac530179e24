"""The Opponents sheet: each named opponent's folds and equity shift, by size."""

from collections.abc import Mapping
from itertools import cycle, product

import numpy as np
from openpyxl.worksheet.datavalidation import DataValidation

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import Call, Expression, Name, all_of, length, when
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker.entries import (
    bet_share,
    opponent_folds,
    opponent_names,
    opponent_shifts,
    opponent_sizes,
)
from foldsheet.poker.quantity import Unit
from foldsheet.study.colours import INK, readable
from foldsheet.workbook.layout.checks import (
    EDITED,
    INVALID,
    OPPONENTS_CHECK,
    cell,
    generated,
    is_unchanged,
)
from foldsheet.workbook.layout.names import OPPONENTS_TITLE
from foldsheet.workbook.layout.ranges import with_only_calls
from foldsheet.workbook.layout.table import OK, Role
from foldsheet.workbook.layout.validity import CURVE_BOUNDS, mend_for_curve
from foldsheet.workbook.write.book import Book, Sheet
from foldsheet.workbook.write.placing import apply, put_flag, validate
from foldsheet.workbook.write.plots import DASHES, PlotAxis, PlotLine, Points, add_plot
from foldsheet.workbook.write.styles import GREY, SECOND, Style

_BLOCKS = (
    (opponent_folds, "How often they fold", Unit.SHARE),
    (opponent_shifts, "Shift in your equity", Unit.POINTS),
)
_HINT = (
    "Straight lines join the sizes, and stay flat beyond the ends. Keep the sizes rising. "
    "For a further size, insert a row between two of these. "
    "The empty columns take a further opponent."
)
_BAND, _NAMES, _TOP = 6, 7, 8
_NO_CURVE = '0.0%;-0.0%;"see Cards"'  # such an opponent's folds are counted from the calls there
_PLOT_ROWS = 17
_MOST_LINES = 12
_BEFORE, _AFTER = cell("opponent_sizes_before"), cell("opponent_sizes_after")


def add_opponents(book: Book, curves: Mapping[str, Array]) -> None:
    """Defines the workbook names that the model's formulas look opponents up in."""
    sheet = book.add_sheet(
        OPPONENTS_TITLE, "Each named opponent's folds and calling range, by size."
    )
    known, curves = curves, _with_spare_column(curves)
    names = curves[opponent_names.name]
    bottom = _TOP + len(curves[opponent_sizes.name]) - 1
    right = 1 + 2 * len(names)
    width = min(40, max(22 / len(names), max(map(len, names)) + 4, 13))
    sheet.set_widths(*[16, *[width] * (right - 1)], 3, *[16, *[width] * (right - 1)])
    sheet.put(1, 1, OPPONENTS_TITLE, Style(Role.TITLE))
    sheet.heights[1] = 30
    sheet.paragraph(2, 1, right, _HINT, Role.NOTE)
    _curves(sheet, curves, 1, Role.INPUT)
    _curves(sheet, curves, right + 2, Role.GENERATED)
    curveless = with_only_calls(known)
    for column, name in enumerate(names, 2):
        if name in curveless:
            for place in product(range(_TOP, bottom + 1), (column, column + right + 1)):
                sheet.put(*place, 0.0, Style(Role.GENERATED, _NO_CURVE, "right"))

    sheet.put(4, 1, "The inputs are", Style(Role.LIVE))
    put_flag(sheet, 4, 2, as_formula(_check(bottom - _TOP + 1)), OPPONENTS_CHECK.name)
    sheet.worksheet.protection.insertRows = False  # allowed even with --protect
    _plot(sheet, known, bottom, right)
    sheet.print_as(bottom + 2 + _PLOT_ROWS, right, one_page=True)


def _with_spare_column(curves: Mapping[str, Array]) -> dict[str, Array]:
    blanks = np.full(len(curves[opponent_sizes.name]), np.nan)
    wider = {curve.name: np.column_stack([curves[curve.name], blanks]) for curve in CURVE_BOUNDS}
    return {**curves, **wider, opponent_names.name: np.append(curves[opponent_names.name], "")}


def _curves(sheet: Sheet, curves: Mapping[str, Array], left: int, role: Role) -> None:
    def named(name: Name) -> str:
        return name.name if role is Role.INPUT else generated(name).name

    names, sizes = curves[opponent_names.name], curves[opponent_sizes.name]
    bottom = _TOP + len(sizes) - 1
    head = Style(Role.LIVE if role is Role.INPUT else role, is_header=True)
    name_head = Style(head.role, align="right", is_header=True)
    sheet.put(_BAND, left, "" if role is Role.INPUT else "As generated", head)
    sheet.put(_NAMES, left, "Share of pot", name_head)
    for row, size in enumerate(sizes, _TOP):
        sheet.put(row, left, size, sheet.theme.style(role, Unit.SIZE))
    sheet.book.define(named(opponent_sizes), sheet.area(_TOP, left, bottom))
    sheet.book.define(named(opponent_names), sheet.area(_NAMES, left + 1, None, left + len(names)))

    for block, (curve, title, unit) in enumerate(_BLOCKS):
        first = left + 1 + block * len(names)
        area = sheet.area(_TOP, first, bottom, first + len(names) - 1)
        sheet.book.define(named(curve), area)
        for index, name in enumerate(names):
            column = first + index
            sheet.put(_BAND, column, "" if index else title, head)
            if role is not Role.INPUT:
                sheet.put(_NAMES, column, name, name_head)
            elif block == 0:
                sheet.put(_NAMES, column, name, Style(role, "@", "right", bold=True))
            else:
                sheet.repeat(_NAMES, column, left + 1 + index, name, name_head)
            for row, value in enumerate(curves[curve.name][:, index], _TOP):
                sheet.put(row, column, value, sheet.theme.style(role, unit))
        if role is Role.INPUT:
            least, most = CURVE_BOUNDS[curve]
            rule = DataValidation("decimal", str(least), str(most), error=mend_for_curve(curve))
            apply(sheet, rule, area)
    if role is Role.INPUT:
        validate(sheet, bet_share, sheet.area(_TOP, left, bottom))
        # Each takes in a cell beyond the sizes, so that both grow when a row is inserted.
        sheet.book.define(_BEFORE.name, sheet.area(_TOP - 1, left, bottom))
        sheet.book.define(_AFTER.name, sheet.area(_TOP, left, bottom + 1))


def _check(sizes: int) -> Expression:
    def of(function: str, *ranges: Expression) -> Expression:
        return Call(function, ranges)

    cells = length(opponent_sizes) * (1 + 2 * of("COUNTA", opponent_names))
    is_valid = all_of(
        of("COUNT", opponent_sizes, opponent_folds, opponent_shifts).equals(cells),
        *(of("MIN", curve) >= least for curve, (least, _) in CURVE_BOUNDS.items()),
        *(of("MAX", curve) <= most for curve, (_, most) in CURVE_BOUNDS.items()),
        of("SUMPRODUCT", 1 * (_AFTER > _BEFORE)).equals(length(opponent_sizes) - 1),
    )
    curves = (opponent_sizes, *CURVE_BOUNDS)
    is_unedited = all_of(
        length(opponent_sizes).equals(sizes),  # a deleted row takes its generated values with it
        *(is_unchanged(curve, generated(curve)) for curve in curves),
    )
    return when(is_valid, when(is_unedited, OK, EDITED), INVALID)


def _plot(sheet: Sheet, curves: Mapping[str, Array], bottom: int, right: int) -> None:
    sizes = Points(sheet.area(_TOP, 1, bottom), curves[opponent_sizes.name].tolist())
    pens = cycle(
        (colour, dash)
        for dash in DASHES
        for colour in (readable(sheet.theme.accent), SECOND, INK, GREY)
    )
    lines = [
        PlotLine(
            name,
            sizes,
            Points(sheet.area(_TOP, column, bottom), folds),
            *next(pens),
            marked=True,
            label_cell=sheet.area(_NAMES, column),
        )
        for column, (name, folds) in enumerate(
            zip(curves[opponent_names.name], curves[opponent_folds.name].T, strict=True), 2
        )
        if folds.any()
    ]
    if not lines:
        return
    add_plot(
        sheet,
        sheet.area(bottom + 2, 1, bottom + 1 + _PLOT_ROWS, right),
        "Folds by size" + f" · the first {_MOST_LINES} opponents" * (len(lines) > _MOST_LINES),
        lines[:_MOST_LINES],
        PlotAxis(bet_share.label, "0%", (0, None)),
        PlotAxis(_BLOCKS[0][1], "0%", (0, None)),
    )
