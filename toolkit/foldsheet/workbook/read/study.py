"""Makes a study of the inputs of a workbook, and names whatever in it goes unused."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from foldsheet.base.errors import FoldsheetError, SpellingError, refuse_all, warn
from foldsheet.base.xlsx.addresses import address
from foldsheet.formula.arrays import Array, is_filled
from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.sources.settings import with_setting
from foldsheet.study.logo import Logo, logo_from_bytes
from foldsheet.study.study import Study, View
from foldsheet.study.values.value import makes_a_difference
from foldsheet.workbook.layout import calculator
from foldsheet.workbook.layout.names import ABOUT_KEY, RESULTS_KEY, SETTING_LABELS, setting_name
from foldsheet.workbook.layout.record import KEY as RECORD_KEY
from foldsheet.workbook.layout.record import ItemKind
from foldsheet.workbook.read import report
from foldsheet.workbook.read.constants import changed_constants
from foldsheet.workbook.read.formulas import RecordedFormulas
from foldsheet.workbook.read.lesson import read_lesson
from foldsheet.workbook.read.model_tables import (
    ChartInputs,
    chart_inputs,
    charts_in,
    results_inputs,
    saved_spots,
)
from foldsheet.workbook.read.named_inputs import read_game, read_play, unfollowed
from foldsheet.workbook.read.opening import is_untouched, opened_book
from foldsheet.workbook.read.opponents import opponents_of, read_curves
from foldsheet.workbook.read.ranges import read_range_sheet, with_saved_cards
from foldsheet.workbook.read.report_study import read_report
from foldsheet.workbook.read.saved_book import (
    Finding,
    LostPartError,
    Remark,
    SavedBook,
    as_text,
    surviving,
)
from foldsheet.workbook.read.shove import read_shove
from foldsheet.workbook.read.table_formulas import TableFormulas
from foldsheet.workbook.read.tables import SavedTable


def read_settings(book: SavedBook, study: Study, findings: list[Finding]) -> Study:
    look = replace(study.look, logo=_logo(book))
    for key in SETTING_LABELS:
        area, value = book.area(setting_name(key)), book.named(setting_name(key)).value
        if area and value not in (None, ""):
            try:
                look = with_setting(look, key, as_text(value))
            except SpellingError as error:
                findings.append(Finding(area.sheet, area.local, str(error)))
    return replace(study, look=look)


def _logo(book: SavedBook) -> Logo | None:
    """The first picture on About."""
    title = book.title_of(ABOUT_KEY)
    drawings = book.related(book.sheets[title], "drawing") if title else []
    for picture in (each for drawing in drawings for each in book.related(drawing, "image")):
        if picture.lower().endswith((".png", ".jpeg", ".jpg")):
            return logo_from_bytes(book.read(picture), f"in {book.path}")
    return None


# Each adds one sheet's inputs to a study, and a finding for each bad cell. An audit calls them too.
SHEET_READERS: tuple[Callable[[SavedBook, Study, list[Finding]], Study], ...] = (
    read_settings,
    read_shove,
    with_saved_cards,
    read_range_sheet,
    read_lesson,
)
_MOST_NAMED = 10


def read_workbook(path: Path) -> Study:
    """Results become the spots, each chart's sheet its view, and the calculator the example."""
    with opened_book(path) as book:
        if RESULTS_KEY not in book.record and not report.is_report(book):
            raise FoldsheetError(
                f"{path} holds measured figures, and no spots. Give the study or the list of spots "
                "that was written beside it."
            )
        curves = read_curves(book)
        _refuse(book, [*curves.findings, *read_game(book, curves.given).findings])
        findings: list[Finding] = []
        study = Study(opponents=opponents_of(curves.given), sources=(path,))
        read_spots_in = read_report if report.is_report(book) else _read_model
        study = read_spots_in(book, study, curves.given, findings)
        for read in SHEET_READERS:
            study = read(book, study, findings)
        _refuse(book, findings)
        if not is_untouched(book):
            _warn_of_changed_formulas(book)
    return study


def _read_model(
    book: SavedBook, study: Study, curves: Mapping[str, Array], findings: list[Finding]
) -> Study:
    example, second = (read_play(book, prefix) for prefix in calculator.LINES)
    findings += example.findings
    in_play = _as_a_spot(example.given)
    views = {
        chart.name: _view(book, chart_inputs(SavedTable(book, key), chart, curves), findings)
        for key, chart in charts_in(book).items()
    }
    spots = saved_spots(results_inputs(SavedTable(book, RESULTS_KEY), curves), findings)
    game = {n: np.full(len(spots), each) for n, each in unfollowed(book, spots.entries).items()}
    spots = replace(spots, entries=_in_use(book, {**spots.entries, **game}))
    only_all_ins = is_filled(spots.entries.get(entries.no_raise.name, np.nan)).all()
    if entries.no_raise.name in in_play and not only_all_ins:
        cell = book.require_area("in_stack", "")
        warn(
            f"{book.path}, {cell.sheet}!{cell.local}: Their bet covers this stack, so the spot has "
            "no bet to work out. The worked examples show a row of Results instead."
        )
        return replace(study, spots=spots, chart_views=views)
    study = replace(study, spots=spots, example=View(in_play), chart_views=views)
    if second.findings or (entries.no_raise.name in second.given and not only_all_ins):
        return study
    typed = {name: each for name, each in second.given.items() if name != entries.no_raise.name}
    return replace(study, second_example=View(_as_a_spot(typed)))


def _as_a_spot(line: Mapping[str, Any]) -> dict[str, Any]:
    """The calculator's street waits for outs, and without them says nothing of the spot."""
    given = {name: each for name, each in line.items() if makes_a_difference(name, each)}
    if entries.outs.name not in given and given.get(entries.street.name) == entries.street.usual:
        del given[entries.street.name]
    return given


def _in_use(book: SavedBook, given: Mapping[str, Any]) -> dict[str, Any]:
    """Format 2 had a cell for every input of the game, whether or not the study used it."""

    def is_used(name: str) -> bool:
        return any(makes_a_difference(name, each) for each in np.unique(given[name]).tolist())

    idle = {name for name, each in SLOTS.items() if each.of_game and book.format <= 2}
    return {name: each for name, each in given.items() if name not in idle or is_used(name)}


def _view(book: SavedBook, chart: ChartInputs, findings: list[Finding]) -> View:
    table = chart.rows.table
    reads = [chart.rows.read(block) for block in table.blocks()]
    findings += [*chart.held.findings, *chart.axis.findings]
    findings += [finding for read in reads for finding in read.findings]
    rows = {e.name: np.concatenate([r.given[e.name] for r in reads]) for e in chart.rows.columns}
    kept = np.any([is_filled(each) for each in chart.axis.given.values()], axis=0)
    columns = {name: each[kept] for name, each in chart.axis.given.items()}
    if not any(read.lines for read in reads) or (columns and not kept.any()):
        problem = "The chart has no rows or no columns left. Fill one in, or delete the sheet."
        findings.append(Finding(table.sheet, address(table.header.top + 1, 1), problem))
    held = {**chart.held.given, **unfollowed(book, {*chart.held.given, *rows, *columns})}
    return View(_in_use(book, held), rows, columns)


def _refuse(book: SavedBook, findings: list[Finding]) -> None:
    refuse_all(str(book.path), [str(finding) for finding in findings])


def _warn_of_changed_formulas(book: SavedBook) -> None:
    recorded = RecordedFormulas(book)
    found = (f for title in recorded.sheets for f in surviving(_formula_findings(recorded, title)))
    if report.is_report(book) and (misplaced := list(surviving(report.layout_findings(book)))):
        found = (each for each in misplaced)
    faults = list(islice((f for f in found if not isinstance(f, Remark)), _MOST_NAMED + 1))
    if faults:
        lines = [
            f"{book.path} is read by its inputs alone, so figures may differ from what it shows:",
            *map(str, dict.fromkeys(faults[:_MOST_NAMED])),
            *["and more, which `foldsheet verify` names."] * (len(faults) > _MOST_NAMED),
        ]
        warn("\n  ".join(lines))


def _formula_findings(recorded: RecordedFormulas, title: str) -> Iterator[Finding]:
    yield from recorded.loose_findings(title)
    yield from changed_constants(recorded, title)
    if (record := recorded.sheets[title]).of_kind(ItemKind.COLUMN):
        formulas = TableFormulas(recorded, recorded.table(record.key))
        for block in formulas.table.blocks():
            yield from formulas.findings(block, formulas.rows(block))
        yield from formulas.lost_columns()


def warn_of_own_work(path: Path) -> None:
    """Names a coach's own sheets and columns, which files made from the workbook leave out."""
    with opened_book(path) as book:
        parts = [] if is_untouched(book) else list(_own_parts(book))
    if parts:
        warn(
            f"Your own additions stay in {path}, and are not in the new files: {', '.join(parts)}."
        )


def _own_parts(book: SavedBook) -> Iterator[str]:
    titles = {key: book.title_of(key) for key in book.record}
    hidden = book.area(RECORD_KEY)
    ours = {*titles.values(), hidden and hidden.sheet}
    yield from (f"the sheet “{title}”" for title in book.sheets if title not in ours)
    # The columns that are added to a table of spots come along, as labels.
    for key in (
        key for key, title in titles.items() if title and key not in (RESULTS_KEY, report.SPOTS)
    ):
        try:
            yield from _own_columns(SavedTable(book, key)) if book.record[key].columns else ()
        except LostPartError:
            continue  # reading has named it


def _own_columns(table: SavedTable) -> Iterator[str]:
    ours = {column for item in table.items for column in table.columns_of(item)}
    labels = table.book.headers_of(report.SPOTS) if report.SPOTS in table.book.record else ()
    for header, column in table.headers.items():
        if column not in ours and header not in labels:
            yield f"the column “{header}” of {table.sheet}"
