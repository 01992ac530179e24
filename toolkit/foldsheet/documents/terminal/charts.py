"""A grid's rows and a chart of either kind, as text or markdown."""

from collections.abc import Iterator
from itertools import groupby

from foldsheet.analysis.charts.chart_table import ChartTable
from foldsheet.analysis.charts.counted.content import GRID_RANKS, ChartContent, ChartPage, HandGrid
from foldsheet.analysis.charts.counted.declarations import CountedChart
from foldsheet.analysis.charts.tabulation import with_full_axes
from foldsheet.analysis.listing import Chunks, ListedColumn, Listing
from foldsheet.analysis.wording.assumptions import cautions, legend
from foldsheet.base.phrasing import capitalised, uncapitalised
from foldsheet.documents.tables import listing_table, tables_in
from foldsheet.documents.terminal.how_read import outs_caveats
from foldsheet.render.layout.table import Column
from foldsheet.render.terminal import Markup, lines_of, table_lines
from foldsheet.study.values.notation import Notation

_CELL_WIDTH = 5  # so that thirteen fit a line


def rows_text(chunks: Chunks, notation: Notation, style: Markup) -> Iterator[str]:
    def shown(each: ListedColumn) -> Column:
        return Column(notation.heading(each.label, each.unit), each.texts(notation), each.is_text)

    return table_lines((list(map(shown, chunk)) for chunk in chunks), style)


def pivoted_chart(table: ChartTable, opponents: ChartTable | None, style: Markup) -> Iterator[str]:
    chart = table.chart
    yield style.heading(f"{chart.topic}: {uncapitalised(chart.question)}", 1)
    panels = with_full_axes(table).panels(), opponents.panels() if opponents else []
    for each in (each for own in panels if own for each in tables_in(own, is_shaded=False)):
        if caption := "".join(run.text for run in each.caption()):
            yield "\n" + style.heading(caption, 2)
        yield "\n"
        yield from lines_of(each.table, style)
    given = table.figures.given
    notes = [chart.hint, chart.caveat, *map(str, legend(given) + cautions(given, chart.shows))]
    for note in filter(None, notes):
        yield "\n" + style.paragraph(note)


def chart_caveats(table: ChartTable) -> list[str]:
    """What must be said even beside bare data."""
    given, chart = table.figures.given, table.chart
    return list(filter(None, [chart.caveat, *outs_caveats(given, chart.shows)]))


def counted_text(chart: CountedChart, content: ChartContent, style: Markup) -> Iterator[str]:
    yield style.heading(f"{chart.topic}: {uncapitalised(chart.question)}", 1)
    if any(page.grids for page in content.pages):
        yield style.caption("In a grid, suited hands are above the diagonal and offsuit below it.")
    for assumed, alike in groupby(content.pages, lambda page: page.assumed or content.assumed):
        pages = list(alike)
        for page in pages:
            yield from _page_lines(page, content.notation, style)
        for note in (*dict.fromkeys(str(note) for page in pages for note in page.notes), assumed):
            yield "\n" + style.paragraph(note)


def _page_lines(page: ChartPage, notation: Notation, style: Markup) -> Iterator[str]:
    if page.headline:
        yield "\n" + style.heading(capitalised(page.subject), 2)
        yield style.caption(str(page.headline.answer))
    for grid in page.grids:
        yield from _opening(grid, style)
        yield from _grid_lines(grid, style)
        if grid.key and not any(cell.figure for cell in grid.cells):
            meaning = (
                f"{capitalised(grid.key[0].meaning)}: all of a named hand, or the share shown."
            )
            yield "\n" + style.paragraph(meaning)
    for listing in page.listings:
        yield from _opening(listing, style)
        yield from lines_of(listing_table(listing, notation), style)


def _opening(shown: HandGrid | Listing, style: Markup) -> Iterator[str]:
    yield "\n" + style.heading(shown.title, 2)
    if shown.caption:
        yield style.caption(shown.caption)
    yield "\n"


def _grid_lines(grid: HandGrid, style: Markup) -> Iterator[str]:
    rows = [["", *GRID_RANKS]]
    if style.is_markdown:
        rows.append(["---", *["--:"] * len(GRID_RANKS)])
    for rank, cells in zip(GRID_RANKS, grid.rows(), strict=True):
        rows.append([rank, *(style.escaped(grid.text_of(cell)) for cell in cells)])
    for rank, *texts in rows:
        if style.is_markdown:
            yield style.line([rank, *texts])
        else:
            yield " ".join([rank.ljust(1), *(text.rjust(_CELL_WIDTH) for text in texts)]) + "\n"
