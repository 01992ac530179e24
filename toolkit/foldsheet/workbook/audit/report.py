"""Audits the tables of a report: first their inputs and formulas, and then what those store."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from itertools import zip_longest

import numpy as np

from foldsheet.formula.arrays import Array, Figures
from foldsheet.poker import entries
from foldsheet.poker.inputs import ENTRIES
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import played, tried
from foldsheet.sizing.comparison import Comparison
from foldsheet.workbook.audit.report_sheet import SavedSheet, as_entries
from foldsheet.workbook.layout.checks import CHECK
from foldsheet.workbook.layout.table import Field, Table
from foldsheet.workbook.read.findings import Finding, disagree, formula_problem, stale_result
from foldsheet.workbook.read.saved_book import SavedBook
from foldsheet.workbook.report import links
from foldsheet.workbook.report.figures import member_number
from foldsheet.workbook.report.inputs import INPUTS, STEPS, spot_conditions
from foldsheet.workbook.report.rows import Rows
from foldsheet.workbook.report.tables import Tables
from foldsheet.workbook.write.styles import Role
from foldsheet.xlsx.addresses import address
from foldsheet.xlsx.cell_reader import Block, SavedCell

_ROW_NUMBER = re.compile(r"(?<=[A-Z$])\d+")


def audit_report(book: SavedBook, curves: Mapping[str, Array]) -> Iterator[Finding]:
    spots, sizes = SavedSheet(book, links.SPOTS), SavedSheet(book, links.SIZES)
    typed = [entries.pot.label, *spots.between(entries.pot.label, CHECK)]
    inputs = [each for each in INPUTS if each.label in typed]
    steps = [each for each in STEPS if each.label in sizes.headers]
    tables = _tables(spots, inputs, steps)
    others = {
        title: SavedSheet(book, title) for title in tables.keys() - {spots.title, sizes.title}
    }
    sheets = {spots.title: spots, sizes.title: sizes, **others}
    for title, table in tables.items():
        _require_columns(sheets[title], table)
    _require_order(spots, sizes)

    of_spots, of_sizes = spots.contents(inputs), sizes.contents(steps)
    ways = {ENTRIES[name]: of_sizes[step] for name, step in tried.ENTRIES.items() if step in steps}
    on_sizes = [each for each in spot_conditions([way.name for way in ways]) if each.stage == 0]
    findings = spots.invalid(spot_conditions([each.name for each in inputs]), of_spots, curves)
    findings += sizes.invalid(on_sizes, ways, curves)
    yield from findings

    rows = _rows(sheets, as_entries(of_spots, curves), as_entries(of_sizes, curves), curves)
    for check in _broken_formulas, _stale_results:
        for title, table in tables.items():
            for finding in check(sheets[title], table, rows):
                findings.append(finding)
                yield finding
        if findings:  # every result that follows from a fault would be named too
            return


def _rows(
    sheets: Mapping[str, SavedSheet],
    of_spots: Mapping[str, Array],
    of_sizes: Mapping[str, Array],
    curves: Mapping[str, Array],
) -> Rows:
    """The spots are put in the order of Sizes, however Spots was sorted."""
    listed = np.array(list(sheets[links.SPOTS].numbers.values()))
    order = np.argsort(listed)
    numbers = listed[order]
    given = {name: each[order] for name, each in of_spots.items()}
    given[played.spot_number.name] = numbers
    owners = np.searchsorted(numbers, list(sheets[links.SIZES].numbers.values()))

    summary = sheets[links.SUMMARY]
    typed = summary.contents([member_number])[member_number]
    member_of = dict(zip(summary.numbers.values(), typed, strict=True))
    known = range(1, len(numbers) + 1)  # one more stands for nobody
    found = (member_of.get(number, 0) for number in numbers.tolist())
    members = np.array([int(each) - 1 if each in known else len(known) for each in found])
    comparison = Comparison(given, curves, owners, of_sizes)
    return Rows(comparison, order + 1, members, np.zeros(len(known) + 1), {})


def _shown(sheet: SavedSheet, rows: Rows) -> dict[int, int]:
    """For each row, which size, member or spot it shows."""
    if sheet.title == links.SIZES:
        return {row: row - links.TOP for row in sheet.numbers}
    spots = rows.comparison.spots[played.spot_number.name].tolist()
    known = range(1, len(spots) + 1) if sheet.title == links.TOTALS else spots
    index = {number: place for place, number in enumerate(known)}
    return {row: index[number] for row, number in sheet.numbers.items() if number in index}


def _tables(spots: SavedSheet, inputs: list[Quantity], steps: list[Quantity]) -> dict[str, Table]:
    def labels(first: str, last: str) -> list[Field]:
        headers = spots.between(first, last)
        return [Field(each, Role.LABEL, Unit.TEXT, played.spot_number) for each in headers]

    bare = Tables(inputs, steps, len(spots.numbers)).by_title[links.SPOTS].fields
    first_result = bare[[each.header for each in bare].index(CHECK) + 1].header
    names, notes = labels(played.spot_number.label, entries.pot.label), labels(CHECK, first_result)
    return Tables(inputs, steps, len(spots.numbers), names, notes).by_title


def _require_columns(sheet: SavedSheet, table: Table) -> None:
    pairs = zip_longest(table.fields, sheet.headers[: len(table.fields)])
    for column, (field, header) in enumerate(pairs, 1):
        if field.header != header and field.role is not Role.LABEL:
            raise sheet.lost(
                address(1, column),
                f"“{field.header}” belongs here. A report is audited only with its columns in "
                "place, and your own after the last.",
            )


def _require_order(spots: SavedSheet, sizes: SavedSheet) -> None:
    for sheet in spots, sizes:
        if not sheet.numbers or list(sheet.numbers)[-1] != links.TOP + len(sheet.numbers) - 1:
            raise sheet.lost("A1", "Rows were inserted, or have lost the number of their spot.")
    if sorted(sizes.numbers.values()) != list(sizes.numbers.values()):
        raise sizes.lost(
            "A1", "The rows were sorted, so the summary no longer finds each spot's sizes."
        )
    if sorted(spots.numbers.values()) != sorted(set(sizes.numbers.values())):
        raise spots.lost("A1", "Spots were added or deleted, and no longer match their sizes.")


def _cells(
    sheet: SavedSheet, table: Table, rows: Rows
) -> Iterator[tuple[Block, list[int], Figures, int]]:
    """For each block of rows and each column of formulas, the rows' numbers and their figures."""
    shown = _shown(sheet, rows)
    for block in sheet.book.blocks(sheet.title):
        lines = [row for row in block.values(1) if row in shown]
        figures = rows.figures(sheet.title, np.array([shown[row] for row in lines], dtype=int))
        for column, field in enumerate(table.fields, 1):
            if field.formula is not None and lines:
                yield block, lines, figures, column


def _broken_formulas(sheet: SavedSheet, table: Table, rows: Rows) -> Iterator[Finding]:
    templates = table.formulas(range(1, len(table.fields) + 1), {})
    for block, lines, figures, column in _cells(sheet, table, rows):
        formulas, values = block.formulas(column), block.values(column)
        slots = {name: figures.given[name] for name in links.PLACEHOLDERS if name in figures.given}
        for index, row in enumerate(lines):
            template = templates[column - 1] or ""
            expected = template.format(row=row, **{n: each[index] for n, each in slots.items()})
            cell = SavedCell(values.get(row), unescape(formulas.get(row, "")) or None)
            if not _is_alike(cell, expected) and (problem := formula_problem(cell, expected)):
                yield Finding(sheet.title, address(row, column), problem)


def _is_alike(cell: SavedCell, expected: str) -> bool:
    """Without its row numbers a column's formula is the same all the way down, and parsed once."""
    if cell.formula is None or cell.formula == expected:
        return cell.formula is not None
    bare = cell._replace(formula=_ROW_NUMBER.sub("1", cell.formula))
    is_placed = _ROW_NUMBER.findall(cell.formula) == _ROW_NUMBER.findall(expected)
    return is_placed and not formula_problem(bare, _ROW_NUMBER.sub("1", expected))


def _stale_results(sheet: SavedSheet, table: Table, rows: Rows) -> Iterator[Finding]:
    for block, lines, figures, column in _cells(sheet, table, rows):
        values, model = block.values(column), table.fields[column - 1].stored(figures, len(lines))
        for row, expected in zip(lines, model.tolist(), strict=True):
            if disagree(values.get(row), expected):
                problem = stale_result(values.get(row), expected)
                yield Finding(sheet.title, address(row, column), problem)
