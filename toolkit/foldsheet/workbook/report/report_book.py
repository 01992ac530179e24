"""Writes the report's sheets, and gives each row its figures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from foldsheet.formula.arrays import Array, Figures
from foldsheet.poker.bet import live_pot
from foldsheet.poker.inputs import ENTRIES
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.assumptions import equity_source
from foldsheet.study.charts import Note
from foldsheet.study.notation import Notation, decimals_for
from foldsheet.study.sizing import Sizing, best, played, totals, tried, wording
from foldsheet.workbook.about import add_about
from foldsheet.workbook.book import Book, Chunk, Sheet
from foldsheet.workbook.checks import CHECK, INVALID
from foldsheet.workbook.fields import label_fields, label_name
from foldsheet.workbook.model_book import warn_if_too_large_for_google
from foldsheet.workbook.opponents import add_opponents
from foldsheet.workbook.placing import columns_of, place_table, shade
from foldsheet.workbook.report import links
from foldsheet.workbook.report.inputs import inputs_of
from foldsheet.workbook.report.tables import BY_SIZE, FINDINGS, Tables, member_number
from foldsheet.workbook.results import UNIT, reserved_headers
from foldsheet.workbook.saving import save
from foldsheet.workbook.styles import Role, Style, Theme
from foldsheet.workbook.table import Table
from foldsheet.workbook.validation import validate

_CHUNK_ROWS = 2048
_PURPOSE = (
    "Each spot at every size: the folds that it needs, what it gains over checking and, given an "
    "equity and a named opponent, the best size. It has no macros, and follows every edit."
)
_HOW_TO = (
    Note("Change a spot", f"type in the shaded cells of {links.SPOTS}. Every other sheet follows."),
    Note("Change the bet played", "fill in just one of its columns, and empty the others."),
    Note("Try another size", f"type over one of the spot's shaded sizes on {links.SIZES}."),
    Note(
        "Sort and filter",
        f"{links.SUMMARY}, {links.TOTALS} and {links.SPOTS} may be sorted, and do not sort "
        f"themselves again after an edit. Leave {links.SIZES} in its order.",
    ),
    Note("Read the checks", f"a spot with an “{INVALID}” has no results until it is mended."),
    Note("Add a spot", "add it to your list, and run foldsheet report again."),
)


@dataclass(frozen=True)
class _Theme(Theme):
    def style(self, role: Role, unit: Unit, **options: bool) -> Style:
        """The report's ratios are numbers of pots, in which a hundredth counts."""
        style = super().style(role, unit, **options)
        return replace(style, number_format="#,##0.00") if unit is Unit.RATIO else style


def write_report_workbook(sizing: Sizing, path: Path, *, protect: bool = False) -> None:
    book = Book(_theme(sizing), protect=protect)
    comparison, inputs = sizing.comparison, inputs_of(sizing)
    names, notes = _labels(sizing)
    labels = label_fields([*names, *notes], _reserved_headers())
    every_step = (*tried.ENTRIES.values(), tried.as_played)
    steps = [each for each in every_step if each.name in comparison.size_entries]
    tables = Tables(inputs, steps, labels[: len(names)], labels[len(names) :], len(sizing))

    common = {label_name(index): texts for index, (_, texts) in enumerate([*names, *notes])}
    common[links.place.name] = np.arange(len(sizing)) + 1
    of_spots = {
        **comparison.figures[0].given,
        **common,
        member_number.name: sizing.members[1] + 1,
        links.FIRST_SIZE: comparison.starts[:-1] + links.TOP,
        links.LAST_SIZE: comparison.starts[1:] + links.TOP - 1,
    }
    rows = np.arange(len(comparison.spot_of_size))
    of_sizes = {**comparison.figures[1].given, links.ROW_ABOVE: rows + links.TOP - 1}

    def add(title: str, purpose: str, table: Table, order: Array, chunks: Iterator[Chunk]) -> Sheet:
        sheet = book.add_sheet(title, purpose)
        place_table(sheet, table, 1, len(order), chunks, filtered=title != links.SIZES)
        _finish(sheet, table, len(order), 1 if title == links.TOTALS else 1 + len(names))
        return sheet

    def chunks(given: Mapping[str, Array], order: Array) -> Iterator[Chunk]:
        for start in range(0, len(order), _CHUNK_ROWS):
            some = order[start : start + _CHUNK_ROWS]
            own = {name: each[some] for name, each in given.items() if name not in sizing.curves}
            if given is of_sizes:
                own |= {name: each[comparison.spot_of_size[some]] for name, each in common.items()}
            yield Chunk(len(some), Figures({**sizing.curves, **own}))

    purpose = "A row for each spot, with its best size. The costliest came first as generated."
    add(links.SUMMARY, purpose, tables.summary, sizing.ranking, chunks(of_spots, sizing.ranking))
    members = np.arange(len(sizing.totals))
    of_members = _of_members(sizing)
    [member] = label_fields([(sizing.member_header or "Member", of_members[label_name(0)])], ())
    if tables.has_bets:
        purpose = "What each member's spots add up to, in pots."
        add(links.TOTALS, purpose, tables.totals(member), members, chunks(of_members, members))
    spots = np.arange(len(sizing))
    purpose = "A row for each spot, with its inputs. This is the sheet to edit."
    add(links.SPOTS, purpose, tables.spots, spots, chunks(of_spots, spots))
    purpose = "A row for each spot at each size."
    sheet = add(links.SIZES, purpose, tables.sizes, rows, chunks(of_sizes, rows))
    for name, step in tried.ENTRIES.items():
        for column in (c for c, each in enumerate(tables.sizes.fields, 1) if each.name == step):
            validate(sheet, ENTRIES[name], sheet.area(links.TOP, column, len(rows) + 1))
    if sizing.curves:
        add_opponents(book, sizing.curves)
    _add_about(book, sizing, inputs)
    book.open_at(links.SUMMARY)
    warn_if_too_large_for_google(book)
    save(book, path)


def _theme(sizing: Sizing) -> Theme:
    units = set(sizing.units.tolist())
    pots = sizing.comparison.of_spot(live_pot)
    notation = Notation(units.pop() if len(units) == 1 else "", decimals_for(pots.min()))
    largest = max(pots.max(), sizing.comparison.of_size(tried.asked).max())
    look = replace(sizing.study.look, title=wording.title_of(sizing))
    return _Theme(look, notation, float(largest))


def _labels(sizing: Sizing) -> tuple[list[tuple[str, Array]], list[tuple[str, Array]]]:
    """Those that name a spot on every sheet, and the notes that only Spots has."""
    names = [(header, sizing.labels[header]) for header in sizing.name_headers]
    notes = [each for each in sizing.labels.items() if each[0] not in sizing.name_headers]
    if len(set(sizing.units.tolist())) > 1:
        names.append((UNIT, sizing.units))
    if sizing.study.showdown or (sizing.study.spots and sizing.study.spots.showdowns):
        cards = map(sizing.showdown, range(len(sizing)))
        sources = np.array([equity_source(each) if each else "" for each in cards])
        notes += [("Equity as generated, from", sources)] * bool((sources != "").any())
    if sizing.lines is not None:
        notes.append(("Row in the list", sizing.lines.astype(str)))
    return names, notes


def _reserved_headers() -> set[str]:
    own = (played.spot_number, member_number, *FINDINGS, *BY_SIZE)
    return reserved_headers() | {each.label for each in own}


def _of_members(sizing: Sizing) -> dict[str, Array]:
    return {
        label_name(0): np.array([each.member or "All spots" for each in sizing.totals]),
        member_number.name: np.array([each.number for each in sizing.totals]),
        **{f.name: np.array([each.sums[f] for each in sizing.totals]) for f in totals.SUMMED},
    }


def _finish(sheet: Sheet, table: Table, rows: int, names: int) -> None:
    sheet.freeze(links.TOP, names + 1 if sheet.width(1, names) < 60 else 2)
    roles = [each.role for each in table.fields]
    printed = roles.index(Role.WORKING) if Role.WORKING in roles else len(roles)
    if sheet.title == links.SPOTS:
        printed = columns_of(table, CHECK)[0]
    sheet.print_as(rows + 1, printed, header=range(1, links.TOP))
    if sheet.title in (links.SUMMARY, links.TOTALS):
        for figure in best.given_up_in_pots, played.gain_in_pots:
            if columns := columns_of(table, figure.label):
                unit = Unit.GAIN if figure == played.gain_in_pots else figure.unit
                shade(sheet, sheet.area(links.TOP, columns[0], rows + 1), unit)
                break


def _add_about(book: Book, sizing: Sizing, inputs: list[Quantity]) -> None:
    shown = {
        field.header
        for each in book.sheets.values()
        if each.stream
        for field in each.stream.table.fields
    }
    terms = {each.label: each for each in (*inputs, *FINDINGS, *BY_SIZE, *totals.SUMMED)}
    add_about(
        book,
        purpose=_PURPOSE,
        how_to=_HOW_TO,
        assumptions=[
            Note("As generated", wording.footnote(sizing)),
            *wording.what_is_missing(sizing),
            *wording.assumptions(sizing),
        ],
        glossary=[each for label, each in terms.items() if label in shown],
    )
