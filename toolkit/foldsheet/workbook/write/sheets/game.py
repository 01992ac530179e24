"""The Game sheet: a cell for each input that has one value."""

import re
from collections.abc import Iterable

from foldsheet.base.xlsx.addresses import address
from foldsheet.formula.expression import first_of, negate
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.study.grid import Grid
from foldsheet.study.values.value import distinct, distinct_values_in
from foldsheet.workbook.layout import game
from foldsheet.workbook.layout.checks import (
    EDITED,
    INVALID,
    are_sound,
    cell,
    generated_name,
    is_unchanged,
)
from foldsheet.workbook.layout.table import OK, Role
from foldsheet.workbook.write.book import Book, Sheet
from foldsheet.workbook.write.placing import put_flag, validate
from foldsheet.workbook.write.styles import Align, Style

_HINT = (
    "Change an input here, and the other sheets follow. To give one sheet or row another figure, "
    "type over its own cell. To add an input, build again and name it, as in --rake 0."
)
_LABEL, _VALUE, _COPY, _MEANING, _FOLLOWERS = range(1, 6)
_HEADERS = ("Input", "Value", "As generated", "What it is", "Followed by")
_TOP = 4


def shared_inputs(grid: Grid) -> game.Game:
    """The inputs that are the same in every row."""
    found = {}
    for slot in grid.slots:
        listed = distinct_values_in(slot, grid.combinations.listed, grid.spots.have(slot), most=2)
        first, *others = distinct([*grid.values[slot], *listed])
        is_in_every_row = slot != "bet" or entries.no_raise not in grid.entries
        has_other_ways = len(set(SLOTS[slot].entries) & set(grid.entries)) > 1
        if first.entry in game.ENTRIES and is_in_every_row and not (others or has_other_ways):
            found[first.entry.name] = first.amount
    return found


def add_game(book: Book) -> None:
    """Game comes second in the workbook, but is added after the sheets that follow it."""
    own = [entry for entry in game.ENTRIES if entry.name in book.game]
    followers = {entry: _followers(book, game.name_of(entry)) for entry in own}
    sheet = book.add_sheet(game.TITLE, "Each input that has one value, for all sheets.")
    book.workbook.move_sheet(game.TITLE, 1 - book.workbook.sheetnames.index(game.TITLE))
    sheet.set_widths(24, 16, 16, 52, 44)
    sheet.paragraph(1, 1, _FOLLOWERS, "Your game", Role.TITLE)
    sheet.paragraph(2, 1, _FOLLOWERS, _HINT, Role.NOTE)
    for column, header in enumerate(_HEADERS, 1):
        align: Align = "right" if column in (_VALUE, _COPY) else "left"
        sheet.put(_TOP, column, header, Style(Role.LIVE, align=align, is_header=True))
    for row, entry in enumerate(own, _TOP + 1):
        value, style = book.game[entry.name], sheet.theme.style
        sheet.put(row, _LABEL, entry.label, Style(Role.LIVE))
        sheet.put(row, _VALUE, value, style(Role.INPUT, entry.unit), name=game.name_of(entry))
        copy = generated_name(game.name_of(entry))
        name = copy if _followers(book, copy) else None
        sheet.put(row, _COPY, value, style(Role.GENERATED, entry.unit), name=name)
        validate(sheet, entry, sheet.area(row, _VALUE))
        for column, text in (_MEANING, entry.meaning), (_FOLLOWERS, ", ".join(followers[entry])):
            sheet.put(row, column, text, Style(Role.WORKING, wraps=True))
            sheet.fit(row, text, sheet.width(column) - 2)
    cells = {entry: cell(address(row, _VALUE)) for row, entry in enumerate(own, _TOP + 1)}
    typed, copies = (cell(sheet.area(_TOP + 1, each, row).local) for each in (_VALUE, _COPY))
    flag = first_of(
        (negate(are_sound(cells)), INVALID), (is_unchanged(typed, copies), OK), otherwise=EDITED
    )
    row += 2
    sheet.put(row, _LABEL, "The inputs are", Style(Role.LIVE))
    put_flag(sheet, row, _VALUE, as_formula(flag), game.CHECK.name)
    sheet.print_as(row, _FOLLOWERS, one_page=True)


def _followers(book: Book, name: str) -> list[str]:
    """The sheets with a cell that follows this one."""

    def formulas(sheet: Sheet) -> Iterable[str | None]:
        yield from (each.formula for each in sheet.cells.values())
        yield from sheet.stream.table.patterns if sheet.stream else ()

    mention = re.compile(rf"\b{name}\b")
    sheets = book.sheets.values()
    return [each.title for each in sheets if any(mention.search(f or "") for f in formulas(each))]
