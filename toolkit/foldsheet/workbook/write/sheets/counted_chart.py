"""The sheet of a counted chart: its listings and grids as values, since no formula gives them."""

from dataclasses import replace

from foldsheet.analysis.charts.counted.content import GRID_RANKS, ChartContent, HandGrid
from foldsheet.analysis.charts.counted.declarations import CountedChart
from foldsheet.analysis.listing import Listing
from foldsheet.base.phrasing import capitalised
from foldsheet.poker.quantity import Unit
from foldsheet.workbook.layout.table import Role
from foldsheet.workbook.write.book import Book, Sheet
from foldsheet.workbook.write.counts import put_freshness
from foldsheet.workbook.write.styles import Style

_COUNTED = "These figures were computed when the workbook was built, and follow no edit."
_LEAST_COLUMNS = 7


def add_counted_chart(book: Book, chart: CountedChart, content: ChartContent) -> None:
    sheet = book.add_sheet(chart.sheet, f"{capitalised(chart.subject)}, as computed.")
    pages = list(content.pages)
    grids = [grid for page in pages for grid in page.grids]
    listings = [listing for page in pages for listing in page.listings]
    right = max(_LEAST_COLUMNS, *(len(each.columns) for each in listings), *[14] * len(grids))
    sheet.set_widths(24, *[12] * (right - 1))
    sheet.paragraph(1, 1, right, chart.question, Role.TITLE)
    assumed = dict.fromkeys(page.assumed or content.assumed for page in pages)
    sheet.paragraph(2, 1, right, " ".join([_COUNTED, *assumed]), Role.NOTE)
    if chart.name != "icm":  # which rests on the stacks and prizes alone
        put_freshness(sheet, 3, f"{chart.name}_state")
    row = 5
    for page in pages:
        if pages[1:]:
            sheet.paragraph(row, 1, right, capitalised(page.subject), Role.TITLE)
            row += 1
        for grid in page.grids:
            row = _put_grid(sheet, grid, _put_opening(sheet, grid, row, right)) + 1
        for listing in page.listings:
            row = _put_listing(sheet, listing, _put_opening(sheet, listing, row, right)) + 1
    for note in dict.fromkeys(note for page in pages for note in page.notes):
        sheet.paragraph(row, 1, right, str(note), Role.NOTE)
        row += 1
    sheet.print_as(row, right, landscape=False)


def put_ranks(sheet: Sheet, top: int, left: int) -> None:
    """The edges of a grid of starting hands, whose corner is this cell."""
    style = Style(Role.WORKING, "@", "right", is_header=True)
    sheet.put(top, left, None, style)
    for offset, rank in enumerate(GRID_RANKS, 1):
        sheet.put(top, left + offset, rank, style)
        sheet.put(top + offset, left, rank, style)


def _put_opening(sheet: Sheet, shown: HandGrid | Listing, row: int, right: int) -> int:
    """Writes a title and a caption. Each `_put_` function returns the first free row."""
    sheet.put(row, 1, shown.title, Style(Role.HEADING))
    sheet.paragraph(row + 1, 1, right, shown.caption, Role.NOTE)
    return row + 2


def _put_listing(sheet: Sheet, listing: Listing, top: int) -> int:
    for column, listed in enumerate(listing.columns, 1):
        label = f"{listed.group} {listed.label}".strip()
        style = sheet.theme.style(Role.GENERATED if column > 1 else Role.LABEL, listed.unit)
        sheet.put(
            top, column, label, Style(Role.GENERATED, align=style.align, is_header=True, wraps=True)
        )
        sheet.fit(top, label, sheet.width(column))
        if listed.decimals and listed.unit is Unit.FACTOR:
            style = replace(style, number_format="0." + "0" * listed.decimals)
        for row, value in enumerate(listed.values.tolist(), top + 1):
            sheet.put(row, column, value, style)
    return top + 1 + len(listing.columns[0].values)


def _put_grid(sheet: Sheet, grid: HandGrid, top: int) -> int:
    put_ranks(sheet, top, 1)
    for row, cells in enumerate(grid.rows(), top + 1):
        for column, cell in enumerate(cells, 2):
            role = Role.GENERATED if cell.fills else Role.WORKING
            sheet.put(row, column, grid.text_of(cell), Style(role, "@", "right"))
    return top + 1 + len(GRID_RANKS)
