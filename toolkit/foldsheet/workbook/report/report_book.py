"""Writes the report's sheets, and gives each row its figures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from foldsheet.analysis.sizing import passive, totals, tried, verdict
from foldsheet.analysis.sizing.comparison import Comparison
from foldsheet.analysis.sizing.sizing import Sizing, is_range_header
from foldsheet.analysis.sizing.wording import assumptions, footnote, title_of, what_is_missing
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.ranges import equity_source
from foldsheet.formula.arrays import Array, Figures, at_rows
from foldsheet.poker.bet import live_pot
from foldsheet.poker.inputs import ENTRIES
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.tournaments import smallest_payouts
from foldsheet.study.values.notation import Notation, decimals_for
from foldsheet.workbook.layout.checks import CHECK, INVALID, REBUILD
from foldsheet.workbook.layout.fields import label_fields, label_name
from foldsheet.workbook.layout.names import UNIT_HEADER
from foldsheet.workbook.layout.table import Role, Table
from foldsheet.workbook.report import links
from foldsheet.workbook.report.columns import (
    FINDINGS,
    STEPS,
    member_name,
    member_number,
    offered_inputs,
)
from foldsheet.workbook.report.tables import MEMBER, Tables
from foldsheet.workbook.write.book import Book, Chunk, Sheet
from foldsheet.workbook.write.placing import apply, columns_of, one_of, place_table, shade, validate
from foldsheet.workbook.write.saving import save
from foldsheet.workbook.write.sheets.about import add_about
from foldsheet.workbook.write.sheets.cards import add_cards
from foldsheet.workbook.write.sheets.opponents import add_opponents
from foldsheet.workbook.write.size import warn_if_too_large_for_google
from foldsheet.workbook.write.styles import SheetTheme, Style

_CHUNK_ROWS = 512
_PURPOSE = (
    "Each spot at every size: what the play needs and, where it can be graded, what it gave up. "
    "It has no macros. "
    "All follows your edits, but for folds, equities and prize money that are marked as counted."
)
_PURPOSES = {
    links.SUMMARY: "A row for each spot, with its verdict. As generated, the worst is first.",
    links.TOTALS: "What each member's spots add up to, in pots.",
    links.SPOTS: "A row for each spot, with its inputs. This is the sheet to edit.",
    links.SIZES: "A row for each spot at each size.",
}
_ENTRY_OF_STEP: dict[object, Quantity] = {
    step: ENTRIES[name] for name, step in tried.ENTRIES.items()
}
_SHADED = {links.SUMMARY: verdict.cost.label, links.TOTALS: totals.cost_of_mistakes.label}
_HOW_TO = (
    Note("Change a spot", f"type in the shaded cells of {links.SPOTS}. Every other sheet follows."),
    Note("Change the play", "fill in just one of its columns, and empty the others."),
    Note("Change the cards", "type over the hand, the board or the range, and print it again."),
    Note("Try another size", f"type over one of the spot's shaded sizes on {links.SIZES}."),
    Note(
        "Sort and filter",
        "every sheet may be sorted. None sorts itself again after an edit.",
    ),
    Note(
        "Read the checks",
        f"a spot with an “{INVALID}” has no results until it is mended. "
        f"One that says “{REBUILD}” has none until foldsheet has counted its cards again.",
    ),
    Note("Print it again", "save, then run: foldsheet report FILE.xlsx --name mended"),
    Note("Find a damaged cell", "save, then run: foldsheet verify FILE.xlsx"),
    Note(
        "Add a spot",
        "add it to your list, and run foldsheet report on that again.",
    ),
)


@dataclass(frozen=True)
class _Rows:
    """The figures behind any rows of the report's sheets."""

    comparison: Comparison
    places: Array  # of each spot on Spots, counted from 1
    members: Array  # each spot's, counted from 0
    member_names: Array
    labels: Mapping[str, Array]  # each spot's texts

    def figures(self, title: str, wanted: Array) -> Figures:
        """`wanted` counts, from 0, sizes on Sizes, members on Totals, and otherwise spots."""
        comparison = self.comparison
        if title == links.TOTALS:
            return Figures(at_rows(self._of_members, wanted))
        spots = comparison.sizes.spots[wanted] if title == links.SIZES else wanted
        own = {member_number.name: self.members[spots] + 1}
        of_spots, of_sizes = comparison.figures
        given = (of_sizes if title == links.SIZES else of_spots).given
        by_row = {name: each for name, each in given.items() if name not in comparison.curves}
        by_spot = {**self.labels, links.place.name: self.places}
        return Figures({**given, **at_rows(by_row, wanted), **at_rows(by_spot, spots), **own})

    @cached_property
    def _of_members(self) -> dict[str, Array]:
        count = len(self.member_names)
        return {
            member_name.name: self.member_names,
            member_number.name: np.arange(count) + 1,
            **{
                each.name: np.bincount(self.members, self.comparison.of_spot(each), count)
                for each in totals.SUMMED
            },
        }


@dataclass(frozen=True)
class _Theme(SheetTheme):
    def style(self, role: Role, unit: Unit, **options: bool) -> Style:
        """The report's ratios are numbers of pots, in which a hundredth counts."""
        style = super().style(role, unit, **options)
        return replace(style, number_format="#,##0.00") if unit is Unit.RATIO else style


def write_report_workbook(sizing: Sizing, path: Path, *, protect: bool = False) -> None:
    book = Book(_theme(sizing), protect=protect)
    inputs = offered_inputs(sizing)
    names, notes = _labels(sizing)
    steps = [each for each in STEPS if each.name in sizing.comparison.sizes.entries]
    ours = _own_headers(tuple(inputs), tuple(steps))
    labels = label_fields([*names, *notes], ours)
    has_calls = any(each.calls for each in sizing.study.opponents)
    tables = Tables(inputs, steps, labels[: len(names)], labels[len(names) :], has_calls=has_calls)

    spots = np.arange(len(sizing))
    members, member_of_spot = sizing.members
    texts = {label_name(index): each for index, (_, each) in enumerate([*names, *notes])}
    member_names = np.array([name or "All spots" for name in members])
    rows = _Rows(sizing.comparison, spots + 1, member_of_spot, member_names, texts)
    orders = {
        links.SUMMARY: sizing.ranking,
        links.TOTALS: np.array([total.number - 1 for total in sizing.totals]),
        links.SPOTS: spots,
        links.SIZES: np.arange(len(sizing.comparison.sizes.spots)),
    }
    for title, table in tables.by_title.items():
        sheet, order = book.add_sheet(title, _PURPOSES[title]), orders[title]
        chunks = _chunks(rows, title, order)
        place_table(sheet, table, 1, len(order), chunks, filtered=True)
        _finish(sheet, table, len(order), 1 if title == links.TOTALS else 1 + len(names))
    if sizing.curves:
        add_opponents(book, sizing.curves)
    add_cards(book, replace(sizing.study, showdown=None))  # each spot has its own cards
    terms = {each.label: each for each in (*inputs, *FINDINGS, *tried.FIGURES, *totals.SUMMED)}
    add_about(
        book,
        purpose=_PURPOSE,
        how_to=_HOW_TO,
        assumptions=[
            Note("As generated", footnote(sizing)),
            *what_is_missing(sizing),
            *assumptions(sizing),
        ],
        glossary=[each for label, each in terms.items() if label in ours],
    )
    book.open_at(links.SUMMARY)
    warn_if_too_large_for_google(book)
    save(book, path)


@lru_cache(maxsize=8)  # the members of a group have the same inputs
def _own_headers(inputs: tuple[Quantity, ...], steps: tuple[Quantity, ...]) -> frozenset[str]:
    """The headers that a user's labels must not repeat."""
    tables = Tables(inputs, steps).by_title.values()
    return frozenset(field.header for table in tables for field in table.fields) - {MEMBER}


def _chunks(rows: _Rows, title: str, order: Array) -> Iterator[Chunk]:
    for start in range(0, len(order), _CHUNK_ROWS):
        some = order[start : start + _CHUNK_ROWS]
        yield Chunk(len(some), rows.figures(title, some))


def _theme(sizing: Sizing) -> SheetTheme:
    units = set(sizing.units.tolist())
    pots = sizing.comparison.of_spot(live_pot)
    notation = Notation(units.pop() if len(units) == 1 else "", decimals_for(pots.min()))
    notation = notation.with_payouts(smallest_payouts(sizing.study))
    largest = max(pots.max(), sizing.comparison.of_size(tried.asked).max(initial=0))
    look = replace(sizing.study.look, title=title_of(sizing))
    return _Theme(look, notation, float(largest))


def _labels(sizing: Sizing) -> tuple[list[tuple[str, Array]], list[tuple[str, Array]]]:
    """The labels that name a spot on every sheet, and the notes that only Spots has."""
    names = [(header, sizing.labels[header]) for header in sizing.name_headers]
    notes = [each for each in sizing.labels.items() if each[0] not in sizing.name_headers]
    listed = {} if sizing.study.spots is None else sizing.study.spots.labels
    to_fill_in = [each for each in listed if is_range_header(each) and each not in sizing.labels]
    notes += [(header, np.full(len(sizing), "")) for header in to_fill_in]
    if len(set(sizing.units.tolist())) > 1:
        names.append((UNIT_HEADER, sizing.units))
    cards = map(sizing.showdown, range(len(sizing)))
    if any(sources := [equity_source(each) if each else "" for each in cards]):
        notes.append(("Equity as generated, from", np.array(sources)))
    if sizing.lines is not None:
        notes.append(("Row in the list", sizing.lines.astype(str)))
    return names, notes


def _finish(sheet: Sheet, table: Table, rows: int, names: int) -> None:
    sheet.freeze(links.TOP, names + 1 if sheet.width(1, names) < 60 else 2)
    roles = [each.role for each in table.fields]
    printed = roles.index(Role.WORKING) if Role.WORKING in roles else len(roles)
    if sheet.title in (links.SPOTS, links.SIZES):
        printed = columns_of(table, CHECK)[0]
    sheet.print_as(rows + 1, printed, header=range(1, links.TOP))
    for column, field in enumerate(table.fields, 1):
        cells = sheet.area(links.TOP, column, links.TOP + rows - 1)
        if field.name in _ENTRY_OF_STEP and not field.is_fixed:
            validate(sheet, _ENTRY_OF_STEP[field.name], cells)
        elif field.name == passive.play and field.role is Role.INPUT:
            apply(sheet, one_of(passive.PLAYS), cells)
        elif field.header == _SHADED.get(sheet.title):
            shade(sheet, cells, field.unit)
