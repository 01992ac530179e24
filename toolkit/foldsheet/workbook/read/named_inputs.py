"""Reads the inputs that have workbook names: the calculator's, and those that a chart holds."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from foldsheet.base.xlsx.addresses import Area, address
from foldsheet.formula.arrays import Array, Figures
from foldsheet.poker import entries
from foldsheet.poker.facing import faces_all_in, facing_verdict
from foldsheet.poker.quantity import Quantity
from foldsheet.study.values.value import makes_a_difference
from foldsheet.workbook.layout import calculator, game
from foldsheet.workbook.layout.names import CALCULATOR_KEY, CALCULATOR_TITLE
from foldsheet.workbook.layout.validity import Condition, conditions
from foldsheet.workbook.read.entries import as_entry, content_of, invalid_entries
from foldsheet.workbook.read.saved_book import Finding, SavedBook


@dataclass(frozen=True)
class InputsRead:
    given: dict[str, Any]
    findings: list[Finding] = field(default_factory=list)


def read_line(
    book: SavedBook,
    areas: Mapping[Quantity, Area],
    conditions: Iterable[Condition],
    curves: Mapping[str, Array],
) -> InputsRead:
    """Entries that each fill one cell, or one row of cells."""
    contents = {
        entry: [content_of(book, book.cell(a.sheet, a.top, c)) for c in range(a.left, a.right + 1)]
        for entry, a in areas.items()
    }
    given = {entry.name: as_entry(entry, each, curves) for entry, each in contents.items()}

    def locate(entry: Quantity, index: int) -> tuple[str, str]:
        return areas[entry].sheet, address(areas[entry].top, areas[entry].left + index)

    _, findings = invalid_entries(conditions, {**curves, **given}, contents, locate)
    for entry, area in areas.items():
        cell = book.cell(area.sheet, area.top, area.left)
        if entry.unit.is_amount and book.format_of(cell.style).is_percent and cell.value:
            problem = (
                f"It shows a percentage, but counts as an amount of {cell.value:.10g}. Type an "
                "amount, or give a share of the pot in the cell for that."
            )
            findings.append(Finding(*locate(entry, 0), problem))
    return InputsRead(given, findings)


def read_single(
    book: SavedBook,
    names: Mapping[Quantity, str],
    sheet: str,
    conditions: Iterable[Condition] = (),
    curves: Mapping[str, Array] | None = None,
) -> InputsRead:
    areas = {entry: book.require_area(name, sheet) for entry, name in names.items()}
    read = read_line(book, areas, conditions, curves or {})
    return InputsRead({name: each[0].item() for name, each in read.given.items()}, read.findings)


def read_play(book: SavedBook, prefix: str) -> InputsRead:
    """One line of the calculator. An input that it was written without takes its default."""
    title = book.title_of(CALCULATOR_KEY) or CALCULATOR_TITLE
    book.require_area(calculator.input_name(prefix, entries.pot), title)
    recorded = {item.where for item in book.record[CALCULATOR_KEY].items}
    names = {entry: calculator.input_name(prefix, entry) for entry in calculator.ENTRIES}
    is_tournament = names[entries.stacks] in book.references  # its grey cells are not in the record
    known = book.references if is_tournament else recorded
    names = {entry: name for entry, name in names.items() if name in known}
    given = [entry.name for entry in names]
    read = read_single(book, names, title, calculator.call_conditions(given))
    answers_calls = calculator.result_name(prefix, facing_verdict) in recorded
    if answers_calls and (entries.bet_chips not in names or Figures(read.given)[faces_all_in]):
        return InputsRead(read.given | {entries.no_raise.name: 1.0}, read.findings)
    return read_single(book, names, title, conditions(given))


def read_game(book: SavedBook, curves: Mapping[str, Array]) -> InputsRead:
    """Each cell is judged alone. Whether they fit together is judged where they are used."""
    names: dict[Quantity, str] = {
        entry: game.name_of(entry) for entry in game.ENTRIES if book.area(game.name_of(entry))
    }
    own = [each for entry in names for each in conditions([entry.name]) if not each.stage]
    return read_single(book, names, game.TITLE, own, curves)


def unfollowed(book: SavedBook, given: Collection[str]) -> dict[str, Any]:
    """In format 2, a sheet with counted figures had no cell for some inputs of Game."""
    if book.format > 2:
        return {}
    typed = read_game(book, {}).given.items()
    return {n: each for n, each in typed if n not in given and makes_a_difference(n, each)}
