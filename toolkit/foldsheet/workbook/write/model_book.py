"""The coach's workbook: a calculator, a sheet for each chart, and the results."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from foldsheet.analysis.charts.counted.range_spots import RangeSpot, range_spots
from foldsheet.analysis.charts.tabulation import chart_table, charts_of, counted_charts_of
from foldsheet.analysis.wording.assumptions import cautions, ground_rules, legend, once_each
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.ranges import equity_source
from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import Name
from foldsheet.poker import entries
from foldsheet.poker.bet import bet, called_pot, live_pot, size
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import PLAIN_INPUTS
from foldsheet.poker.quantity import Quantity
from foldsheet.study.columns import main_results
from foldsheet.study.grid import Grid
from foldsheet.study.study import Study
from foldsheet.study.tournaments import REPLACED
from foldsheet.study.values.value import USUAL, as_columns
from foldsheet.workbook.layout import names
from foldsheet.workbook.layout.checks import (
    CALLS_CHECK,
    CARDS_CHECK,
    EDITED,
    OPPONENTS_CHECK,
    REBUILD,
)
from foldsheet.workbook.layout.names import CALCULATOR_TITLE
from foldsheet.workbook.write.book import Book
from foldsheet.workbook.write.saving import save
from foldsheet.workbook.write.sheets.about import add_about
from foldsheet.workbook.write.sheets.calculator import (
    OF_THE_CALL,
    SHOWN,
    add_calculator,
    starting_spots,
)
from foldsheet.workbook.write.sheets.cards import add_cards
from foldsheet.workbook.write.sheets.chart_sheet import MOST_CELLS, add_chart_sheet
from foldsheet.workbook.write.sheets.counted_chart import add_counted_chart
from foldsheet.workbook.write.sheets.game import add_game, shared_inputs
from foldsheet.workbook.write.sheets.lesson import add_lesson
from foldsheet.workbook.write.sheets.opponents import add_opponents
from foldsheet.workbook.write.sheets.range_sheet import add_range_sheet
from foldsheet.workbook.write.sheets.results import add_results
from foldsheet.workbook.write.sheets.shove import add_shove
from foldsheet.workbook.write.sheets.solved import add_solved
from foldsheet.workbook.write.size import warn_if_too_large_for_google
from foldsheet.workbook.write.styles import SheetTheme

_PURPOSE = (
    "A model of one bet or raise against one opponent: how much of a range must defend, how often "
    "a bet must work, and what it is worth. It has no macros, and follows every edit."
)
_HOW_TO = (
    Note("Change an input", "type in any shaded cell. One with a single value is on Game."),
    Note("Add a size or a row", "insert a row between two others, and copy one of them into it."),
    Note(
        "Read the flags",
        f"“{EDITED}” only says that the generated values are out of date. “{REBUILD}” says that "
        "an edit changed something that foldsheet has to count, such as folds from cards.",
    ),
    Note("Build it again", "save, then run: foldsheet build FILE.xlsx --name NEW"),
    Note("Find a damaged cell", "save, then run: foldsheet verify FILE.xlsx"),
)


def write_workbook(
    grid: Grid, path: Path, *, columns: Sequence[Quantity] | None = None, protect: bool = False
) -> None:
    grid = _with_inputs_named(grid, columns or ())
    study = grid.study
    book = Book(theme_for(grid), protect=protect)
    book.game = shared_inputs(grid)
    book.checks_on_cards = _checks_on_cards(grid)
    charts = charts_of(grid)
    tables = [chart_table(grid, chart, MOST_CELLS) for chart in charts]
    add_calculator(book, starting_spots(grid), _on_the_calculator(study))
    _add_counted_sheets(book, grid)
    for table in tables:
        add_chart_sheet(book, table)
    add_results(book, grid, _usual_results(grid) if columns is None else columns)
    if grid.curves:
        add_opponents(book, grid.curves)
    add_cards(book, study)
    add_lesson(book, study)
    if book.game:
        add_game(book)

    given, shown = _entries_in_use(grid), OF_THE_CALL if grid.only_all_ins else SHOWN
    charted = [quantity for table in tables for quantity in table.chart.shows]
    notes = [
        Note("As generated", " ".join(ground_rules(given, shown))),
        *([Note("Equity from cards", equity_source(study.showdown))] if study.showdown else []),
        *cautions(given, shown),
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
        how_to=_HOW_TO,
        assumptions=once_each(notes),
        glossary=[entries.pot, bet, *grid.entries, *shown, *charted],
        with_settings=True,
    )
    book.open_at(names.SHOVE_TITLE if study.look.charts == ("shove",) else CALCULATOR_TITLE)
    warn_if_too_large_for_google(book)
    save(book, path)


def _add_counted_sheets(book: Book, grid: Grid) -> None:
    spot = _spot_to_type_calls_for(grid)
    if spot and spot.is_solved:
        add_solved(book, spot)
    for chart in counted_charts_of(grid):
        if chart.name == "shove":
            add_shove(book, grid)
        elif chart.name == "range" and spot and not spot.is_solved:
            add_range_sheet(book, spot)
        else:
            add_counted_chart(book, chart, chart.content(grid))


def _spot_to_type_calls_for(grid: Grid) -> RangeSpot | None:
    """The first spot of the chart `range`, if the workbook has that and your bet has a value.

    Of the ways to fold with its cards the solver's comes first, however Results was sorted.
    """
    if not any(chart.name == "range" for chart in counted_charts_of(grid)):
        return None
    spot, *others = range_spots(grid, "range")
    if not spot.is_solved and "range" not in grid.study.chart_views:
        solved = (each for each in others if each.is_solved and each.cards.text == spot.cards.text)
        spot = next(solved, spot)
    is_answered = not spot.is_solved or spot.solved[spot.best].solution.answers
    return spot if spot.cards.has_equity and is_answered else None


def _on_the_calculator(study: Study) -> str:
    if not study.showdown:
        return ""
    origin = "were typed here" if study.example else f"start as counted for {study.showdown.title}"
    alone = " This is one bet alone, without the solver's raises." * study.showdown.is_solvable
    return f"Folds and equities {origin}, and follow no other sheet.{alone}"


def _with_inputs_named(grid: Grid, columns: Sequence[Quantity]) -> Grid:
    """An input that is asked for as a column is put in play, at its usual value."""
    named = [each.name for each in columns if each in PLAIN_INPUTS and each.name not in grid.values]
    added = {
        slot: USUAL[slot]
        for slot in named
        if entries.stacks not in grid.entries or slot not in REPLACED
    }
    return Grid(replace(grid.study, values={**grid.study.values, **added})) if added else grid


def _usual_results(grid: Grid) -> list[Quantity]:
    """A bet that is typed as a share of the pot needs no second column for its size."""
    ways = set(SLOTS["bet"].entries) & set(grid.entries)
    is_typed = ways == {entries.bet_share} and entries.chip not in grid.entries
    return [each for each in main_results(grid) if not (each == size and is_typed)]


def _checks_on_cards(grid: Grid) -> list[Name]:
    study = grid.study
    has_cards_sheet = study.showdown or any(each.calls for each in study.opponents)
    return [
        *[CARDS_CHECK] * bool(has_cards_sheet),
        *[OPPONENTS_CHECK] * bool(grid.curves),
        *[CALLS_CHECK] * bool(_spot_to_type_calls_for(grid)),
    ]


def theme_for(grid: Grid) -> SheetTheme:
    largest = max(
        max(np.max(rows[live_pot]), np.nanmax(rows[called_pot + bet], initial=0))
        for rows in grid.chunks()
    )
    return SheetTheme(grid.study.look, grid.notation, float(largest))


def _entries_in_use(grid: Grid) -> dict[str, Array]:
    """Each entry's values. They do not line up, so the stack is left for a chart to judge."""
    columns = [grid.spots.entries, *map(as_columns, grid.values.values())]
    return {
        entry.name: np.concatenate([each[entry.name] for each in columns if entry.name in each])
        for entry in grid.entries
        if entry != entries.stack and any(entry.name in each for each in columns)
    }
