"""Makes a study of a report's workbook, so that a mended spot can be reported again."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from foldsheet.errors import SpellingError, warn
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.poker import entries
from foldsheet.poker.inputs import ENTRIES
from foldsheet.poker.sizing import passive, played, tried
from foldsheet.sources.print_settings import with_setting
from foldsheet.study.study import Spots, Study
from foldsheet.style.print_settings import PrintSettings
from foldsheet.values.value import Value, multiples_as_shares, standard_bets, values_in
from foldsheet.workbook.layout.fields import RENAMED
from foldsheet.workbook.layout.names import ABOUT_KEY
from foldsheet.workbook.read.findings import Finding, as_text
from foldsheet.workbook.read.opening import is_untouched
from foldsheet.workbook.read.report import SIZES, SPOTS, inputs_of
from foldsheet.workbook.read.report_cards import with_cards_as_shown
from foldsheet.workbook.read.saved_book import SavedBook
from foldsheet.workbook.read.spots import read_spots
from foldsheet.workbook.read.tables import SavedTable, TableInputs, input_columns
from foldsheet.xlsx.addresses import address

_NOTES_OF_OURS = ("Row in the list", "Equity as generated, from")  # a report adds them again
_CARRIED = (played.fold_held.name, played.equity_assumed.name)


def read_report(
    book: SavedBook, study: Study, curves: Mapping[str, Array], findings: list[Finding]
) -> Study:
    """Spots gives the spots, and Sizes the sizes to try."""
    inputs = inputs_of(SavedTable(book, SPOTS), curves)
    assert inputs
    spots = read_spots(inputs, findings)
    if findings:
        return study
    spots = _as_listed(spots if is_untouched(book) else with_cards_as_shown(spots, inputs.table))
    look = _look(inputs, study.look)
    sizes = _sizes_tried(book, spots, findings) if book.title_of(SIZES) else ()
    return replace(study, spots=spots, look=look, values={"bet": sizes} if sizes else {})


def _as_listed(spots: Spots) -> Spots:
    """Undoes what a report adds to the rows of a list."""
    shown, count = Figures(spots.entries), len(spots)
    columns = {n: each for n, each in spots.entries.items() if n in ENTRIES or n in _CARRIED}
    is_assumed = is_filled(shown[played.pot_assumed]) & (
        shown[entries.pot] == Figures({})[entries.pot]
    )
    columns[entries.pot.name] = np.where(is_assumed, np.nan, shown[entries.pot])
    columns[entries.equity_fixed.name] = np.where(
        shown.spread(played.has_own_equity, count), 1, np.nan
    )
    labels = {
        header.removesuffix(RENAMED): texts
        for header, texts in spots.labels.items()
        if header not in _NOTES_OF_OURS
    }
    plays = spots.entries.get(passive.play.name)
    return replace(spots, entries=columns, labels=labels, plays=plays, are_a_grid=False)


def _sizes_tried(book: SavedBook, spots: Spots, findings: list[Finding]) -> tuple[Value, ...]:
    """The sizes that half the spots have, or none if those are the standard sizes."""
    table = SavedTable(book, SIZES)
    inputs = inputs_of(table, {})
    assert inputs
    flag = tried.added_all_in
    flags = TableInputs(table, input_columns(table, {flag.name: flag}), (), {})
    sizes: dict[int, Value] = {}
    for block in table.blocks():
        read, added = inputs.read(block), flags.read(block).given.get(flag.name, np.nan)
        findings += read.findings
        has_size = np.any([is_filled(each) for each in read.given.values()], axis=0)
        own = has_size & read.valid & ~is_filled(added)
        values = values_in("bet", {name: each[own] for name, each in read.given.items()})
        sizes |= zip(np.array(read.lines)[own].tolist(), values, strict=True)

    facing = Figures(spots.entries).spread(entries.facing, len(spots))
    standard = standard_bets(facing) if facing.any() else multiples_as_shares(standard_bets(facing))
    counts = Counter(map(_rounded, sizes.values()))
    most = max(counts.values(), default=0)
    usual = {size for size, count in counts.items() if 2 * count >= most}
    is_standard = usual <= set(map(_rounded, standard)) <= counts.keys()
    kept = set(map(_rounded, standard)) if is_standard else usual
    if odd := [row for row, size in sizes.items() if _rounded(size) not in kept]:
        cells = ", ".join(address(row, inputs.columns[sizes[row].entry]) for row in odd[:10])
        warn(
            f"{book.path}, {table.sheet}!{cells}{' and more' * (len(odd) > 10)}: A report tries "
            "the same sizes at every spot, so a size that was typed for just one is left out."
        )
    chosen = {_rounded(size): size for size in sizes.values() if _rounded(size) in kept}
    return () if is_standard else tuple(chosen.values())


def _rounded(size: Value) -> tuple[str, str]:
    """A program may save a third with fewer digits."""
    return size.entry.name, f"{size.amount:.12g}"


def _look(spots: TableInputs, look: PrintSettings) -> PrintSettings:
    """A report has no cells for settings. Its title is on About, and its unit in a format."""
    book, table = spots.table.book, spots.table
    pot = table.header.top + 1, spots.columns[entries.pot]
    styles = dict(next(book.blocks(table.sheet, [pot[1]])).all_cells())
    found = {"unit": book.format_of(styles[pot].style).shown if pot in styles else ""}
    if title := book.title_of(ABOUT_KEY):
        found["title"], found["author"] = (as_text(book.cell(title, r, 1).value) for r in (1, 2))
    for key, text in found.items():
        with suppress(SpellingError):
            look = with_setting(look, key, text) if text else look
    return look
