"""The coach's workbook: a calculator, a sheet for each chart, and the results."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from foldsheet.charts.tabulation import chart_table, charts_of
from foldsheet.formula.arrays import Array
from foldsheet.poker import entries
from foldsheet.poker.bet import bet, called_pot
from foldsheet.poker.quantity import Quantity
from foldsheet.study.columns import main_results
from foldsheet.study.example import example_spot
from foldsheet.study.grid import Grid
from foldsheet.values.value import as_columns
from foldsheet.wording.assumptions import cautions, ground_rules, legend, once_each
from foldsheet.wording.note import Note
from foldsheet.wording.ranges import equity_source
from foldsheet.workbook.layout import plays, shove
from foldsheet.workbook.layout.checks import EDITED, MISMATCH
from foldsheet.workbook.layout.names import CALCULATOR_TITLE
from foldsheet.workbook.write.book import Book
from foldsheet.workbook.write.saving import save
from foldsheet.workbook.write.sheets.about import add_about
from foldsheet.workbook.write.sheets.calculator import add_calculator
from foldsheet.workbook.write.sheets.cards import add_cards
from foldsheet.workbook.write.sheets.chart_sheet import MOST_CELLS, add_chart_sheet
from foldsheet.workbook.write.sheets.counted_sheets import add_counted_sheets
from foldsheet.workbook.write.sheets.game import add_game, game_of
from foldsheet.workbook.write.sheets.lesson import add_lesson
from foldsheet.workbook.write.sheets.opponents import add_opponents
from foldsheet.workbook.write.sheets.results import add_results, game_constants
from foldsheet.workbook.write.size import warn_if_too_large_for_google
from foldsheet.workbook.write.styles import Theme

_PURPOSE = (
    "A model of one bet or raise against one opponent: how much of a range must defend, how often "
    "a bet must work, and what it is worth. It has no macros, and follows every edit."
)
_HOW_TO = (
    Note(
        "Change an input",
        "type in any shaded cell. Set the rake, cap, drop, chip, stack and bubble factor once, on "
        "Game. All other inputs are each sheet's own.",
    ),
    Note("Add a size", "type it in a spare row of a chart's sheet. In Results, copy a whole row."),
    Note(
        "Read the checks",
        f"“{EDITED}” only says that the generated values are out of date. "
        f"“{MISMATCH}” says that a formula or a generated value was changed.",
    ),
    Note("Print it again", "save, then run: foldsheet build FILE.xlsx --format pdf"),
    Note("Find a damaged cell", "save, then run: foldsheet verify FILE.xlsx"),
)
_IN_A_TOURNAMENT = Note(
    "Change an input",
    "type in any shaded cell. The grey stacks, prizes, pots and bets are what foldsheet counted "
    "the prize money from, so build again to change those.",
)


def write_workbook(
    grid: Grid, path: Path, *, columns: Sequence[Quantity] | None = None, protect: bool = False
) -> None:
    study = grid.study
    book = Book(theme_for(grid), protect=protect)
    source = f"Equity from {equity_source(study.showdown)}" if study.showdown else ""
    first, second = plays.plays_of(example_spot(grid))
    charts = charts_of(study)
    tables = [chart_table(grid, chart, MOST_CELLS) for chart in charts]
    if entries.stacks not in grid.entries:  # prize money is counted, and could follow no edit
        book.game = game_of([first.given, game_constants(grid), *(t.view.held for t in tables)])
    add_calculator(book, first, second, source)
    add_counted_sheets(book, grid)
    for table in tables:
        add_chart_sheet(book, table)
    shown = main_results(grid) if columns is None else columns
    add_results(book, grid, shown)
    if grid.curves:
        add_opponents(book, grid.curves)
    add_cards(book, study)
    add_lesson(book, study)
    if book.game:
        add_game(book)

    given = _entries_in_use(grid)
    charted = [quantity for table in tables for quantity in table.chart.shows]
    notes = [
        Note("As generated", " ".join(ground_rules(given, plays.SHOWN))),
        *([Note("Equity from cards", equity_source(study.showdown))] if study.showdown else []),
        *cautions(given, plays.SHOWN),
        *(note for table in tables for note in cautions(table.figures.given, table.chart.shows)),
        *(note for table in tables for note in legend(table.figures.given)),
        *(
            Note(chart.sheet, " ".join([*map(str, chart.notes), chart.caveat]).strip())
            for chart in charts
            if chart.notes or chart.caveat
        ),
    ]
    add_about(
        book,
        purpose=_PURPOSE,
        how_to=(_IN_A_TOURNAMENT, *_HOW_TO[2:]) if first.cells.fixed else _HOW_TO,
        assumptions=once_each(notes),
        glossary=[
            entries.pot,
            bet,
            *(each for each in plays.ENTRIES[1:] if each != entries.bet_chips),
            *grid.entries,
            *plays.SHOWN,
            *charted,
            *first.cells.workings,
        ],
        with_settings=True,
    )
    book.open_at(shove.TITLE if study.look.charts == ("shove",) else CALCULATOR_TITLE)
    warn_if_too_large_for_google(book)
    save(book, path)


def theme_for(grid: Grid) -> Theme:
    largest = max(np.max(rows[called_pot + bet]) for rows in grid.chunks())
    return Theme(grid.study.look, grid.notation, float(largest))


def _entries_in_use(grid: Grid) -> dict[str, Array]:
    """Each entry's values. They do not line up, so the stack is left for a chart to judge."""
    columns = [grid.spots.entries, *map(as_columns, grid.values.values())]
    return {
        entry.name: np.concatenate([each[entry.name] for each in columns if entry.name in each])
        for entry in grid.entries
        if entry != entries.stack and any(entry.name in each for each in columns)
    }
