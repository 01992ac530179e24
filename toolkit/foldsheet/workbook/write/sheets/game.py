"""The Game sheet: the rake, cap, drop, chip, stack and bubble factor, set once."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from foldsheet.formula.expression import is_blank
from foldsheet.workbook.layout import game
from foldsheet.workbook.layout.game import Game
from foldsheet.workbook.layout.roles import Role
from foldsheet.workbook.write.book import Book, Sheet
from foldsheet.workbook.write.styles import Style
from foldsheet.workbook.write.validation import validate

_HINT = (
    "Set your game here, and the other sheets follow. To give one sheet another figure, type over "
    "its own cell. That cell then stays as you typed it."
)
_TOP = 4


def game_of(parts: Iterable[Mapping[str, Any]]) -> Game:
    """For each entry, the value that most parts hold. Of those that tie, the first."""
    votes: dict[str, Counter[float | None]] = {name: Counter() for name in game.LEFT_OUT}
    for part in parts:
        for name in votes.keys() & part.keys():
            votes[name][None if is_blank(part[name]) else float(part[name])] += 1
    chosen = {name: each.most_common(1)[0][0] for name, each in votes.items() if each}
    return game.LEFT_OUT | {name: np.nan if each is None else each for name, each in chosen.items()}


def add_game(book: Book) -> None:
    """Game comes second in the workbook, but is added after the sheets that follow it."""
    followers = {entry: _followers(book, game.name_of(entry)) for entry in game.ENTRIES}
    sheet = book.add_sheet(game.TITLE, "Rake, cap, drop, chip, stack and bubble, for all sheets.")
    book.workbook.move_sheet(game.TITLE, 1 - book.workbook.sheetnames.index(game.TITLE))
    sheet.set_widths(20, 14, 52, 52)
    sheet.paragraph(1, 1, 4, "Your game", Role.TITLE)
    sheet.paragraph(2, 1, 4, _HINT, Role.NOTE)
    for column, header in enumerate(("Input", "Value", "What it is", "Followed by"), 1):
        style = Style(Role.LIVE, align="right" if column == 2 else "left", is_header=True)
        sheet.put(_TOP, column, header, style)
    for row, entry in enumerate(game.ENTRIES, _TOP + 1):
        sheet.put(row, 1, entry.label, Style(Role.LIVE))
        style = sheet.theme.style(Role.INPUT, entry.unit)
        sheet.put(row, 2, book.game[entry.name], style, name=game.name_of(entry))
        validate(sheet, entry, sheet.area(row, 2))
        for column, text in (3, entry.meaning), (4, ", ".join(followers[entry])):
            sheet.put(row, column, text, Style(Role.WORKING, wraps=True))
            sheet.fit(row, text, sheet.width(column) - 2)
    sheet.print_as(_TOP + len(game.ENTRIES), 4, one_page=True)


def _followers(book: Book, name: str) -> list[str]:
    """The sheets with a cell that follows this one."""

    def formulas(sheet: Sheet) -> Iterable[str | None]:
        yield from (cell.formula for cell in sheet.cells.values())
        yield from sheet.stream.table.patterns if sheet.stream else ()

    mention = re.compile(rf"\b{name}\b")
    sheets = book.sheets.values()
    return [each.title for each in sheets if any(mention.search(f or "") for f in formulas(each))]
