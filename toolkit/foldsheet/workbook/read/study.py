"""The way back: a study from the inputs of a workbook."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from foldsheet.charts.declarations import CHARTS
from foldsheet.errors import FoldsheetError, SpellingError, refuse_all
from foldsheet.formula.arrays import Array, is_filled
from foldsheet.poker import entries
from foldsheet.poker.opponents import Opponent
from foldsheet.sources.print_settings import with_setting
from foldsheet.study.study import Spots, Study, View
from foldsheet.style.logo import Logo, logo_from_bytes
from foldsheet.style.print_settings import PrintSettings
from foldsheet.values.value import makes_a_difference
from foldsheet.workbook.layout.plays import plays
from foldsheet.workbook.layout.table import header_name
from foldsheet.workbook.read.findings import Finding, shown
from foldsheet.workbook.read.named_inputs import read_curves, read_play
from foldsheet.workbook.read.saved_book import SavedBook, opened
from foldsheet.workbook.read.tables import FoundTable, find_chart, find_results
from foldsheet.workbook.write.sheets import about, results
from foldsheet.xlsx.addresses import address


def read_workbook(path: Path) -> Study:
    """Results become the spots, each chart's sheet its view, and the calculator the example."""
    with opened(path) as book:
        book.require_known_format()
        _require_model(book)
        curves = read_curves(book)
        _refuse(book, curves.findings)
        example = read_play(book, plays({}, {})[0])
        findings = list(example.findings)
        views = {}
        for chart in CHARTS.values():
            if found := find_chart(book, chart, curves.given):
                views[chart.name] = _view(found, findings)
        spots = _spots(find_results(book, curves.given), findings)
        look = read_look(book, findings)
        _refuse(book, findings)
    opponents = _opponents(curves.given)
    return Study(
        spots=spots,
        opponents=opponents,
        look=look,
        example=View(_in_play(example.given)),
        chart_views=views,
        sources=(path,),
    )


def is_report(book: SavedBook) -> bool:
    return header_name(results.KEY) not in book.references and "in_pot" not in book.references


def _require_model(book: SavedBook) -> None:
    if is_report(book):
        raise FoldsheetError(
            f"{book.path} is a report, and only a workbook from `foldsheet build` is read back. "
            "Edit the spot list or the study that the report was made from."
        )


def read_look(book: SavedBook, findings: list[Finding]) -> PrintSettings:
    look = PrintSettings(logo=_logo(book))
    for key in about.SETTINGS:
        area, value = book.area(about.setting_name(key)), book.named(about.setting_name(key)).value
        if area and value not in (None, ""):
            try:
                look = with_setting(look, key, _text(value))
            except SpellingError as error:
                findings.append(Finding(area.sheet, address(area.top, area.left), str(error)))
    return look


def _logo(book: SavedBook) -> Logo | None:
    """The first picture on About."""
    area = book.area(about.setting_name("title"))
    drawings = book.related(book.sheets[area.sheet], "drawing") if area else []
    for picture in (each for drawing in drawings for each in book.related(drawing, "image")):
        if picture.lower().endswith((".png", ".jpeg", ".jpg")):
            return logo_from_bytes(book.read(picture), f"in {book.path}")
    return None


def _refuse(book: SavedBook, findings: list[Finding]) -> None:
    refuse_all(str(book.path), [str(finding) for finding in findings])


def _in_play(given: Mapping[str, Any]) -> dict[str, Any]:
    return {n: v for n, v in given.items() if makes_a_difference(n, v)}


def _view(found: FoundTable, findings: list[Finding]) -> View:
    reads = [found.read(block) for block in found.blocks()]
    findings += [*found.held.findings, *found.axis.findings]
    findings += [finding for read in reads for finding in read.findings]
    rows = {e.name: np.concatenate([read.given[e.name] for read in reads]) for e in found.inputs}
    kept = np.any([is_filled(each) for each in found.axis.given.values()], axis=0)
    columns = {name: each[kept] for name, each in found.axis.given.items()}
    if not any(read.lines for read in reads) or (columns and not kept.any()):
        problem = "The chart has no rows or no columns left. Fill one in, or delete the sheet."
        findings.append(Finding(found.sheet, address(found.header.top + 1, 1), problem))
    return View(found.held.given, rows, columns)


def _spots(found: FoundTable, findings: list[Finding]) -> Spots:
    ours = {field.header for field in found.table.fields}
    labels = {text: column for text, column in found.headers.items() if text not in ours}
    wanted = [*labels.values(), *(found.headers[entry.label] for entry in found.inputs)]
    lines: list[Array] = []
    given: dict[str, list[Array]] = defaultdict(list)
    texts: dict[str, list[str]] = defaultdict(list)
    for block in found.blocks(wanted):
        read = found.read(block)
        findings += read.findings
        lines.append(np.array(read.lines, dtype=int))
        for name, column in read.given.items():
            given[name].append(column)
        for header, place in labels.items():
            texts[header] += map(_text, map(block.values(place).get, read.lines))
    if not sum(map(len, lines)):
        problem = "There are no rows left. Restore at least one."
        findings.append(Finding(found.sheet, address(found.header.top + 1, 1), problem))
    columns = {header: np.array(each, dtype=object) for header, each in texts.items()}
    units = columns.pop(results.UNIT, None)
    return Spots(
        f"{found.book.path}, {found.sheet}",
        np.concatenate(lines),
        {name: np.concatenate(each) for name, each in given.items()},
        columns,
        None if units is None else units.astype(str),
        are_a_grid=True,
    )


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else shown(value)


def _opponents(curves: Mapping[str, Array]) -> tuple[Opponent, ...]:
    if not curves:
        return ()
    names, sizes, folds, shifts = (curves[curve.name] for curve in entries.CURVES)
    return tuple(
        Opponent(name, *(tuple(zip(sizes.tolist(), each.tolist(), strict=True)) for each in own))
        for name, *own in zip(names.tolist(), folds.T, shifts.T, strict=True)
    )
