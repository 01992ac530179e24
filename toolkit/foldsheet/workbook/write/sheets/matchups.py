"""The Matchups sheet: for each hand of yours, a grid of their chances and one of your equities."""

import numpy as np

from foldsheet.charts.counted.content import GRID_RANKS
from foldsheet.formula.arrays import Figures
from foldsheet.poker.cards.hands import CELLS, SIDE
from foldsheet.poker.quantity import Unit
from foldsheet.poker.tournament.shove_spot import ShoveSpot
from foldsheet.workbook.layout.checks import cell
from foldsheet.workbook.layout.roles import Role
from foldsheet.workbook.layout.table import Field, Table
from foldsheet.workbook.write.book import Book, Chunk
from foldsheet.workbook.write.placing import place_table
from foldsheet.xlsx.addresses import Area

TITLE = "Matchups"
_HEADER = 4


def grids_of(hand: int) -> list[Area]:
    """Where one hand's chances and equities stand, each shaped like the grid of calls."""
    top = _HEADER + 1 + hand * SIDE
    return [Area(TITLE, top, left, top + SIDE - 1, left + SIDE - 1) for left in (3, 3 + SIDE)]


def add_matchups(book: Book, spot: ShoveSpot) -> None:
    sheet = book.add_sheet(TITLE, "Every starting hand against every other, for the Shove sheet.")
    deals = spot.game.deals
    chances = deals / np.maximum(deals.sum(axis=1, keepdims=True), 1e-300)
    columns = {"Your hand": np.repeat(CELLS, SIDE), "Their row": np.tile([*GRID_RANKS], len(CELLS))}
    for title, table in (("Chance", chances), ("Equity", spot.game.equities)):
        by_column = table.reshape(-1, SIDE).T
        columns |= {
            f"{title}, {rank}": each for rank, each in zip(GRID_RANKS, by_column, strict=True)
        }
    fields = [
        Field(
            header, Role.GENERATED, Unit.TEXT if index < 2 else Unit.SHARE, cell(header), width=10
        )
        for index, header in enumerate(columns)
    ]
    rows = len(CELLS) * SIDE
    place_table(sheet, Table("matchups", fields), _HEADER, rows, [Chunk(rows, Figures(columns))])
    sheet.paragraph(1, 1, len(fields), TITLE, Role.TITLE)
    hint = (
        "For each hand of yours, two grids of their hands: how often they hold each, given your "
        "cards, and your exact equity against it. These were computed, and are locked."
    )
    sheet.paragraph(2, 1, len(fields), hint, Role.NOTE)
    sheet.worksheet.protection.sheet = True  # a changed figure here would spoil every gain unseen
    sheet.freeze(_HEADER + 1, 3)
    sheet.print_as(_HEADER + SIDE, len(fields))
