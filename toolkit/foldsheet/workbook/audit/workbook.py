"""Audits a whole workbook by its own record, and compares its results with today's model."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from foldsheet.analysis.sizing.sizing import Sizing
from foldsheet.base.errors import FoldsheetError, FoldsheetWarning, warn
from foldsheet.base.xlsx.addresses import address, position_of
from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.expression import names_in
from foldsheet.poker import entries
from foldsheet.poker.ev import VERDICTS, verdict
from foldsheet.poker.model import ALL_RESULTS, QUANTITIES
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.study import Study
from foldsheet.workbook.audit.calculation import NoResultError
from foldsheet.workbook.audit.recount import MOST_CHANGED_BY_HAND, miscounted
from foldsheet.workbook.audit.stored import Corrections, StoredResults
from foldsheet.workbook.audit.tables import (
    MISMATCH,
    UNEDITED_STATES,
    ChangedCopy,
    TableAudit,
    changed_copy,
)
from foldsheet.workbook.layout import calculator
from foldsheet.workbook.layout.checks import REBUILD, generated_name
from foldsheet.workbook.layout.names import (
    CALCULATOR_CHECK,
    CALCULATOR_KEY,
    OPPONENTS_KEY,
    RESULTS_KEY,
)
from foldsheet.workbook.layout.record import ItemKind
from foldsheet.workbook.read import report
from foldsheet.workbook.read.constants import changed_constants
from foldsheet.workbook.read.formulas import RecordedFormulas
from foldsheet.workbook.read.model_tables import chart_inputs, charts_in, results_inputs
from foldsheet.workbook.read.named_inputs import read_game, read_play
from foldsheet.workbook.read.opening import is_untouched, opened_book
from foldsheet.workbook.read.opponents import opponents_of, read_curves
from foldsheet.workbook.read.report import SPOTS
from foldsheet.workbook.read.report_study import read_report
from foldsheet.workbook.read.saved_book import (
    Finding,
    LostPartError,
    Remark,
    SavedBook,
    disagree,
    surviving,
)
from foldsheet.workbook.read.study import SHEET_READERS
from foldsheet.workbook.read.tables import SavedTable
from foldsheet.workbook.report import links
from foldsheet.workbook.report.columns import FINDINGS, stored, where_it_applies

_AS_WRITTEN = "An earlier release worked it out otherwise."
_AS_SAVED = "Its cards or inputs were edited since it was counted, or the model has changed."


def summary_remarks(book: SavedBook, curves: Mapping[str, Array]) -> Iterator[Finding]:
    sizing = _sized_again(book, curves)
    if sizing is None or sizing.lines is None or not book.title_of(links.SUMMARY.lower()):
        return
    summary, numbers = SavedTable(book, links.SUMMARY.lower()), SavedTable(book, SPOTS).keys
    index_of = {numbers.get(line): index for index, line in enumerate(sizing.lines.tolist())}
    figures = {each.name: each for each in map(where_it_applies, FINDINGS)}
    corrections = Corrections(summary.sheet, _AS_WRITTEN if is_untouched(book) else _AS_SAVED)
    items = [item for item in summary.items if item.figure in figures]
    today = {i.where: sizing.comparison.of_spot(stored(figures[i.figure])).tolist() for i in items}
    for block in summary.blocks():
        for header, column in ((header, summary.headers[header]) for header in today):
            for row, shown in block.values(column).items():
                index = index_of.get(summary.keys.get(row, ""))
                figure = shown if index is None else today[header][index]
                if isinstance(shown, float) and disagree(shown, figure):
                    corrections.add(header, address(row, column), shown, figure)
    yield from corrections.remarks()


def _sized_again(book: SavedBook, curves: Mapping[str, Array]) -> Sizing | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FoldsheetWarning)  # they concern a new report
        try:
            study = read_report(book, Study(opponents=opponents_of(curves)), curves, [])
            return Sizing(study) if study.spots else None
        except FoldsheetError:
            return None


MOST_FINDINGS = 5000


class Audit(NamedTuple):
    """What an audit found, in the order of the sheets."""

    findings: list[Finding]
    remarks: list[Finding]


def audit_workbook(path: Path) -> Audit:
    """Edited inputs are no fault, and neither is a formula as an earlier release wrote it."""
    with opened_book(path) as book:
        found = list(islice(_Auditor(book).findings(), MOST_FINDINGS))
        if (opponents := book.record.get(OPPONENTS_KEY)) and not opponents.extent:
            found = _allowing_for_a_deleted_size(found)
        order = list(book.sheets)
    if len(found) == MOST_FINDINGS:
        warn(f"The audit stopped after {MOST_FINDINGS:,} findings.")

    def place(finding: Finding) -> tuple[int, ...]:
        sheet = order.index(finding.sheet) if finding.sheet in order else -1
        return sheet, *position_of(finding.cell)

    found = sorted(dict.fromkeys(found), key=place)
    return Audit(
        [each for each in found if not isinstance(each, Remark)],
        [each for each in found if isinstance(each, Remark)],
    )


def _allowing_for_a_deleted_size(found: list[Finding]) -> list[Finding]:
    """In format 1 a row deleted on Opponents leaves no trace, but for many outdated values."""
    copies = [each for each in found if isinstance(each, ChangedCopy)]
    if len(copies) <= MOST_CHANGED_BY_HAND:
        return found
    problem = (
        f"The generated values are out of date, and checks say {MISMATCH}, as they do after a size "
        "is deleted on Opponents. The formulas are sound, so trust the live cells."
    )
    firsts = {each.sheet: Remark(each.sheet, each.cell, problem) for each in reversed(copies)}
    return [*(each for each in found if not isinstance(each, ChangedCopy)), *firsts.values()]


def _is_a_result(quantity: Quantity, shown: str) -> bool:
    """A cell may show the flag of its inputs in place of a result."""
    return (
        quantity.unit is Unit.TEXT
        and shown != REBUILD
        and (quantity != verdict or shown in VERDICTS)
    )


class _Auditor:
    def __init__(self, book: SavedBook) -> None:
        self.book = book
        self.recorded = RecordedFormulas(book)
        self.results = StoredResults(book)

    def findings(self) -> Iterator[Finding]:
        book = self.book
        yield from surviving(self._other_inputs())
        try:
            curves = read_curves(book)
        except LostPartError as lost:
            yield lost.finding
            return
        if shared := [
            *curves.findings,
            *read_game(book, curves.given).findings,
        ]:  # all else may rest on them
            yield from shared
            return
        if report.is_report(book) and (faults := list(surviving(report.layout_findings(book)))):
            yield from faults
            return
        for key, record in book.record.items():
            if book.title_of(key) is None and key in (RESULTS_KEY, CALCULATOR_KEY):
                problem = "The sheet was deleted. Undo that, or build the workbook again."
                yield Finding(record.title, "A1", problem)
        if (
            book.format == 2
            and not is_untouched(book)
            and (faults := miscounted(book, curves.given))
        ):
            yield from faults  # all that rests on them would be named too
            return
        is_sound = True
        for title in self.recorded.sheets:
            for finding in surviving(self._sheet(title, curves.given)):
                is_sound = is_sound and isinstance(finding, Remark)
                yield finding
        if is_sound and report.is_report(book):
            yield from summary_remarks(book, curves.given)

    def _other_inputs(self) -> Iterator[Finding]:
        findings: list[Finding] = []
        for read in SHEET_READERS:
            read(self.book, Study(), findings)
        yield from findings

    def _sheet(self, title: str, curves: Mapping[str, Array]) -> Iterator[Finding]:
        record, corrections = self.recorded.sheets[title], Corrections(title)
        table = self.recorded.table(record.key) if record.of_kind(ItemKind.COLUMN) else None
        is_sound = True
        checks = [self._loose_cells(title), changed_constants(self.recorded, title)]
        if record.key == CALCULATOR_KEY:
            checks.append(self._calculator(title, corrections))
        if table:
            audit = TableAudit(self.recorded, self.results, table)
            checks.append(self._table(audit, record.key, curves))
            corrections = audit.corrections
        for finding in (finding for check in checks for finding in check):
            is_sound = is_sound and isinstance(finding, Remark)
            yield finding
        if is_sound:
            yield from corrections.remarks()

    def _loose_cells(self, title: str) -> Iterator[Finding]:
        faults = list(self.recorded.loose_findings(title))
        yield from faults
        if all(isinstance(each, Remark) for each in faults):
            areas = (area for _, area in self.recorded.loose_cells(title))
            cells = {(a.top, a.left): self.book.cell(title, a.top, a.left) for a in areas}
            found = ((*at, cell.formula or "", cell.value) for at, cell in cells.items())
            yield from self.results.stale(title, found)

    def _table(self, audit: TableAudit, key: str, curves: Mapping[str, Array]) -> Iterator[Finding]:
        table = self.recorded.table(key)
        if key == RESULTS_KEY:
            yield from audit.findings(results_inputs(table, curves), QUANTITIES)
        elif chart := charts_in(self.book).get(key):
            read = chart_inputs(table, chart, curves)
            yield from (*read.held.findings, *read.axis.findings)
            model = {q.name: q for q in names_in(chart.shows) if isinstance(q, Quantity)}
            axis = {name: each[None] for name, each in read.axis.given.items()}
            yield from audit.findings(read.rows, QUANTITIES | model, axis)
        else:
            yield from audit.findings(report.inputs_of(table, curves))

    def _calculator(self, title: str, corrections: Corrections) -> Iterator[Finding]:
        for prefix in calculator.LINES:
            read = read_play(self.book, prefix)
            yield from read.findings
            if read.findings or entries.no_raise.name in read.given or self._is_withheld(prefix):
                continue
            today = Figures(read.given)
            for quantity in ALL_RESULTS:
                if area := self.book.area(name := calculator.result_name(prefix, quantity)):
                    stored = self.book.named(name).value
                    if isinstance(stored, str) and stored and not _is_a_result(quantity, stored):
                        continue
                    if disagree(stored, figure := today.spread(quantity, 1).item()):
                        corrections.add(quantity.label, area.local, stored, figure)
        if CALCULATOR_CHECK in self.book.references and not any(
            self.recorded.loose_findings(title)
        ):
            with suppress(NoResultError):
                yield from self._calculator_copies(title)

    def _is_withheld(self, prefix: str) -> bool:
        """Whether a line says to build again. Its counted figures are then those of old inputs."""
        area = self.book.area(calculator.result_name(prefix, verdict))
        with suppress(NoResultError):
            return bool(area and self.results.value(area.sheet, area.top, area.left) == REBUILD)
        return False

    def _calculator_copies(self, title: str) -> Iterator[Finding]:
        def value(name: str) -> object:
            area = self.book.require_area(name, title)
            return self.results.value(title, area.top, area.left)

        if value(CALCULATOR_CHECK) in UNEDITED_STATES:
            for item in self.recorded.sheets[title].of_kind(ItemKind.NAME):
                copy = generated_name(item.where.removeprefix("out_"))
                if (area := self.book.area(copy)) and disagree(value(copy), value(item.where)):
                    yield changed_copy(title, area.local, value(copy), value(item.where))
