"""The record of format 2 keeps no constants, so its counted figures are counted again."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from foldsheet.analysis.charts.tabulation import counted_charts_of
from foldsheet.analysis.sizing import tried
from foldsheet.base.errors import FoldsheetError, FoldsheetWarning
from foldsheet.formula.arrays import Array, Figures
from foldsheet.poker import equity_and_fold
from foldsheet.poker.cards.ranges import read_range
from foldsheet.poker.cards.showdown import showdown_in
from foldsheet.poker.solved import is_solved
from foldsheet.study.grid import Grid
from foldsheet.workbook.layout.ranges import range_name
from foldsheet.workbook.read import report
from foldsheet.workbook.read.constants import changed
from foldsheet.workbook.read.saved_book import Finding, SavedBook, disagree
from foldsheet.workbook.read.study import read_workbook
from foldsheet.workbook.read.tables import SavedTable

MOST_CHANGED_BY_HAND = 3  # if more differ, an input was edited or the model has changed
_COUNTED = {
    each.name: each
    for each in (
        *(equity_and_fold.counted_fold, equity_and_fold.counted_equity),
        *(equity_and_fold.counted_check_equity, tried.counted_fold, tried.counted_equity),
    )
}


def miscounted(book: SavedBook, curves: Mapping[str, Array]) -> list[Finding]:
    found: list[Finding] = []
    with warnings.catch_warnings(), suppress(FoldsheetError):  # a bad input is named elsewhere
        warnings.simplefilter("ignore", FoldsheetWarning)
        if report.is_report(book):
            found += _in_report(book, curves)
        else:
            found += _in_classes(book)
            found += _in_listings(book)
    return found


def _in_classes(book: SavedBook) -> Iterator[Finding]:
    if not (hands := book.area(range_name("hands"))):
        return
    cards = showdown_in(str(book.named(range_name("cards")).value))
    areas = [book.require_area(range_name(name), hands.sheet) for name in ("combos", "equities")]
    for down, (text,) in enumerate(book.values(hands)):
        among = read_range(str(text), cards.board)[cards.their_hands] > 0
        combos = cards.met[among].sum()
        for area, right in zip(areas, (combos, cards.won[among].sum() / combos), strict=True):
            now = book.cell(area.sheet, area.top + down, area.left).value or 0.0
            if disagree(now, float(right)):
                yield changed(area.sheet, area.top + down, area.left, now, float(right))


def _in_listings(book: SavedBook) -> Iterator[Finding]:
    """The sheet of the chart `icm` holds nothing but its listings."""
    if not (title := book.title_of("icm")):
        return
    grid = Grid(read_workbook(book.path))
    chart = next((each for each in counted_charts_of(grid) if each.name == "icm"), None)
    right = [
        float(value)
        for page in (chart.content(grid).pages if chart else ())
        for listing in page.listings
        for row in zip(*(each.values.tolist() for each in listing.columns), strict=True)
        for value in row
        if not isinstance(value, str) and np.isfinite(value)
    ]
    cells = sorted((at, c.value) for at, c in book.cells(title).items() if type(c.value) is float)
    if len(cells) == len(right):
        for (place, now), figure in zip(cells, right, strict=True):
            if disagree(now, figure):
                yield changed(title, *place, now, figure)


def _in_report(book: SavedBook, curves: Mapping[str, Array]) -> list[Finding]:
    spots, found = {}, []
    for key in (each for each in (report.SPOTS, report.SIZES) if each in book.record):
        table = SavedTable(book, key)
        inputs = report.inputs_of(table, curves)
        columns = {
            table.headers[i.where]: _COUNTED[i.figure] for i in table.items if i.figure in _COUNTED
        }
        assert inputs
        for block in table.blocks():
            read = inputs.read(block)
            stored = {column: block.values(column) for column in columns}
            for at, row in enumerate(read.lines):
                own = {name: each[at].item() for name, each in read.given.items()}
                if key == report.SPOTS:
                    spots[table.keys.get(row)] = own
                else:
                    steps = {tried.ENTRIES[name].name: each for name, each in own.items()}
                    steps[tried.as_played.name] = 1 if np.isnan([*own.values()]).all() else np.nan
                    own = {**spots.get(table.keys.get(row), {}), **steps}
                today = Figures({**curves, **own})
                if not read.valid[at] or today[is_solved]:
                    continue
                faults = [
                    changed(table.sheet, row, column, stored[column].get(row), right)
                    for column, figure in columns.items()
                    if disagree(stored[column].get(row), right := today.number(figure))
                ]
                found += faults * (len(faults) == 1)  # an edited input moves all of a row's counts
    return found if len(found) <= MOST_CHANGED_BY_HAND else []
