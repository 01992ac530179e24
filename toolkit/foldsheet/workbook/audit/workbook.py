"""Audits a whole workbook against the formulas and the figures that it should hold."""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from string import digits

from foldsheet.charts.declarations import CHARTS
from foldsheet.errors import warn
from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker import entries
from foldsheet.poker.ev import verdict
from foldsheet.style.print_settings import PrintSettings
from foldsheet.values.notation import Notation
from foldsheet.workbook.audit.report import audit_report
from foldsheet.workbook.audit.tables import audit_table
from foldsheet.workbook.layout import plays
from foldsheet.workbook.layout.chart_fields import HELD_STATE, key_of
from foldsheet.workbook.layout.checks import OPPONENTS_CHECK, generated
from foldsheet.workbook.layout.table import checks_name, repeat_of
from foldsheet.workbook.read.findings import (
    Finding,
    changed_value,
    disagree,
    formula_problem,
    stale_result,
)
from foldsheet.workbook.read.named_inputs import (
    LostPartError,
    read_curves,
    read_play,
    read_single,
    require_area,
)
from foldsheet.workbook.read.saved_book import SavedBook, opened
from foldsheet.workbook.read.study import is_report, read_look
from foldsheet.workbook.read.tables import FoundTable, find_chart, find_results
from foldsheet.workbook.report.links import CHECKED_TABLES
from foldsheet.workbook.write.book import Book
from foldsheet.workbook.write.sheets import about, calculator, opponents, results
from foldsheet.workbook.write.styles import Role, Theme
from foldsheet.xlsx.addresses import Area, address, column_number, row_of

MOST_FINDINGS = 5000


def audit(path: Path) -> list[Finding]:
    """In the order of the sheets. Edited inputs are no fault."""
    with opened(path) as book:
        book.require_known_format()
        findings = list(islice(_findings(book), MOST_FINDINGS))
        order = list(book.sheets)
    if len(findings) == MOST_FINDINGS:
        warn(f"The audit stopped after {MOST_FINDINGS:,} findings.")

    def place(finding: Finding) -> tuple[int, int, int]:
        sheet = order.index(finding.sheet) if finding.sheet in order else -1
        return sheet, row_of(finding.cell), column_number(finding.cell.rstrip(digits))

    return sorted(dict.fromkeys(findings), key=place)


def _findings(book: SavedBook) -> Iterator[Finding]:
    yield from _surviving(_about(book))
    if not is_report(book):
        yield from _surviving(_calculator(book))
    try:
        now, then = read_curves(book), read_curves(book, as_generated=True)
    except LostPartError as lost:
        yield lost.finding
        return
    if now.given:
        yield from _surviving(_opponents(book))
    yield from now.findings
    if now.findings:  # every table may rest on them
        return
    if is_report(book):
        yield from _surviving(audit_report(book, now.given))
    else:
        for chart in CHARTS:
            yield from _surviving(_chart(book, chart, now.given, then.given))
        yield from _surviving(_results(book, now.given, then.given))


def _surviving(findings: Iterator[Finding]) -> Iterator[Finding]:
    """A sheet that has lost a part is audited no further, but the others are."""
    try:
        yield from findings
    except LostPartError as lost:
        yield lost.finding


def _formula(book: SavedBook, area: Area, expected: str) -> Iterator[Finding]:
    if problem := formula_problem(book.cell(area.sheet, area.top, area.left), expected):
        yield Finding(area.sheet, address(area.top, area.left), problem)


def _about(book: SavedBook) -> Iterator[Finding]:
    findings: list[Finding] = []
    read_look(book, findings)
    yield from findings
    if (area := book.area(about.ALL_CHECKS)) is None:
        return
    names = filter(_is_check, book.references)
    written = (book.named(about.ALL_CHECKS).formula or "").lower()
    yield from _formula(book, area, about.summary_formula(sorted(names, key=written.find)))


def _is_check(name: str) -> bool:
    tables = (results.KEY, *CHECKED_TABLES, *(key_of(chart) for chart in CHARTS.values()))
    return name in (calculator.CHECK_NAME, OPPONENTS_CHECK.name, *map(checks_name, tables))


def _calculator(book: SavedBook) -> Iterator[Finding]:
    reads = [read_play(book, play) for play in plays.plays({}, {})]
    yield from (finding for read in reads for finding in read.findings)
    model = Book(Theme(PrintSettings(), Notation()))
    calculator.add_calculator(model, *plays.plays(*(read.given for read in reads)))
    cells = model.sheets[calculator.TITLE].cells
    broken: list[Finding] = []
    stale = []
    for name, place in model.names.items():
        value, _, formula = cells[place.top, place.left]
        if formula:
            area, stored = require_area(book, name, calculator.TITLE), book.named(name).value
            broken += _formula(book, area, formula)
            if name != calculator.CHECK_NAME and disagree(stored, value):
                stale.append(Finding(area.sheet, area.local, stale_result(stored, value)))
    yield from broken or stale

    names = {entry: generated(entry).name for entry in plays.ENTRIES}
    then = Figures(read_single(book, names, calculator.TITLE).given)
    for quantity in (each for each in (*plays.SHOWN, *plays.WORKINGS) if each != verdict):
        area = require_area(book, generated(quantity).name, calculator.TITLE)
        stored, value = book.named(generated(quantity).name).value, then.number(quantity)
        if disagree(stored, value):
            yield Finding(area.sheet, area.local, changed_value(stored, value))


def _opponents(book: SavedBook) -> Iterator[Finding]:
    check, names, shifts = (
        require_area(book, each.name, opponents.TITLE)
        for each in (OPPONENTS_CHECK, entries.opponent_names, entries.opponent_shifts)
    )
    yield from _formula(book, check, as_formula(opponents.check(), lambda name: name.name))
    for offset in range(names.right - names.left + 1):
        repeat = Area.cell(names.sheet, names.top, shifts.left + offset)
        yield from _formula(book, repeat, repeat_of(address(names.top, names.left + offset)))


def _chart(
    book: SavedBook, name: str, curves: Mapping[str, Array], generated_curves: Mapping[str, Array]
) -> Iterator[Finding]:
    found = find_chart(book, CHARTS[name], curves)
    if found and (fields := found.chart):
        state = require_area(book, fields.name_of(HELD_STATE), found.sheet)
        yield from _formula(book, state, as_formula(fields.held_state(), fields.name_of))
        yield from _repeated_axes(found)
        yield from audit_table(found, generated_curves)


def _repeated_axes(found: FoundTable) -> Iterator[Finding]:
    firsts: dict[int, int] = {}
    for field, column in zip(found.table.fields, found.columns, strict=True):
        if column and field.place is not None and field.role is not Role.GENERATED:
            if (first := firsts.setdefault(field.place, column)) == column:
                continue
            for row in found.axis_rows.values():
                repeat = Area.cell(found.sheet, row, column)
                yield from _formula(found.book, repeat, repeat_of(address(row, first)))


def _results(
    book: SavedBook, curves: Mapping[str, Array], generated_curves: Mapping[str, Array]
) -> Iterator[Finding]:
    yield from audit_table(find_results(book, curves), generated_curves)
