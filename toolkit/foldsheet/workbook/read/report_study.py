"""Makes a study of a report's workbook, so that a mended spot can be reported again."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from foldsheet.analysis.sizing import passive, played
from foldsheet.base.errors import SpellingError, warn
from foldsheet.base.phrasing import and_more
from foldsheet.base.xlsx.addresses import address
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.formula.expression import is_blank
from foldsheet.poker import entries
from foldsheet.poker.cards.hands import CardsError
from foldsheet.poker.cards.shorthand import street_of_board
from foldsheet.poker.cards.showdown import Showdown, showdown_in
from foldsheet.poker.inputs import ENTRIES
from foldsheet.sources.lists.input_columns import is_given
from foldsheet.sources.settings import with_setting
from foldsheet.study.branding import PrintSettings
from foldsheet.study.cards import read_cards, warn_if_counted_and_typed, with_counted
from foldsheet.study.columns import AS_GENERATED
from foldsheet.study.study import Spots, Study
from foldsheet.study.values.value import ALL_IN, Value, values_in
from foldsheet.workbook.layout.fields import RENAMED
from foldsheet.workbook.layout.names import ABOUT_KEY
from foldsheet.workbook.read.model_tables import saved_spots
from foldsheet.workbook.read.opening import is_untouched
from foldsheet.workbook.read.report import SIZES, SPOTS, inputs_of
from foldsheet.workbook.read.saved_book import Finding, SavedBook, as_text
from foldsheet.workbook.read.tables import SavedTable, TableInputs
from foldsheet.workbook.report.columns import card_input_in

_MOST_NAMED = 10


def with_cards_as_shown(spots: Spots, table: SavedTable) -> Spots:
    """Those columns are mere text to the workbook, so an edit there has changed no figure yet."""
    headers = {name: each for each in reversed([*spots.labels]) if (name := card_input_in(each))}
    if "hand" not in headers:
        return spots
    counted_from = np.broadcast_to(spots.entries.get(entries.cards.name, ""), len(spots))
    equities = np.broadcast_to(spots.entries.get(entries.equity_given.name, np.nan), len(spots))
    has_equity = spots.have("equity")
    generated = {name: _as_generated(table, header) for name, header in headers.items()}
    changed: dict[int, Showdown] = {}
    unread: list[str] = []
    overruled: list[str] = []

    def cell(row: int, name: str) -> str:
        return address(spots.lines[row], table.headers[headers.get(name, headers["hand"])])

    for row, before in enumerate(counted_from.tolist()):
        texts = {n: text for n, h in headers.items() if is_given(text := spots.labels[h][row])}
        if not (before or texts.keys() & {"range", "their_range"}):
            continue
        if before:  # an unedited cell may hold a study's name for a range, which is unknown here
            texts = {n: t for n, t in texts.items() if t != generated[n].get(spots.lines[row])}
        try:
            cards = read_cards((showdown_in(before).inputs if before else {}) | texts, {})
        except CardsError as error:
            unread.append(cell(row, error.part))
            continue
        if not cards.has_equity:
            unread.append(cell(row, "hand"))
        elif cards.cards.their_range or not has_equity[row]:
            if cards.text != before:
                changed[row] = cards
        elif not np.isclose(cards.equity, equities[row]):
            overruled.append(cell(row, "range"))

    _warn_of(
        unread,
        spots.place,
        "These cannot be read as cards (a workbook does not know a study's names for ranges), so "
        "those spots keep the cards that they had. To change one, write it out, like AhKh or QQ+.",
    )
    _warn_of(
        overruled,
        spots.place,
        "These cards do not give the row's Equity, which is used. Empty it to count them again.",
    )
    if not changed:
        return spots
    given = {**spots.entries, entries.cards.name: counted_from.astype(object)}
    spots = replace(spots, entries=with_counted(given, changed, len(spots)))
    warn_if_counted_and_typed(replace(spots, showdowns=changed))
    return spots


def _as_generated(table: SavedTable, header: str) -> dict[int, object]:
    """By row. Release 1.0 kept no such copy."""
    if (column := table.headers.get(header + AS_GENERATED)) is None:
        return {}
    return {row: text for block in table.blocks() for row, text in block.values(column).items()}


def _warn_of(cells: list[str], place: str, problem: str) -> None:
    if cells:
        named = ", ".join(cells[:_MOST_NAMED]) + and_more(len(cells) - _MOST_NAMED)
        warn(f"{place}!{named}: {problem}")


_NOTES_OF_OURS = ("Row in the list", "Equity as generated, from")  # a report adds them again
_CARRIED = (played.fold_held.name, played.equity_assumed.name)


def read_report(
    book: SavedBook, study: Study, curves: Mapping[str, Array], findings: list[Finding]
) -> Study:
    """Spots gives the spots, and Sizes the sizes to try."""
    inputs = inputs_of(SavedTable(book, SPOTS), curves)
    assert inputs
    spots = saved_spots(inputs, findings)
    if findings:
        return study
    spots = _as_listed(spots if is_untouched(book) else with_cards_as_shown(spots, inputs.table))
    look = _look(inputs, study.look)
    if book.title_of(SIZES):
        spots = replace(spots, sizes=_sizes_tried(book, inputs.table, spots, findings))
    sizes, *others = {*spots.sizes.values()} or [()]
    shared = {"bet": sizes} if sizes and not others else {}
    return replace(study, spots=spots, look=look, values={**study.values, **shared})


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
    cards = {name: texts for header, texts in labels.items() if (name := card_input_in(header))}
    boards = np.array([street_of_board(text) for text in cards.get("board", [""] * count)], object)
    columns[entries.street.name] = np.where(boards == "", shown[entries.street], boards)
    plays = spots.entries.get(passive.play.name)
    return replace(
        spots, entries=columns, labels=labels, plays=plays, cards=cards, are_a_grid=False
    )


def _sizes_tried(
    book: SavedBook, on_spots: SavedTable, spots: Spots, findings: list[Finding]
) -> dict[int, tuple[Value, ...]]:
    """Each spot's sizes, by its row. A report adds the size played by itself."""
    table = SavedTable(book, SIZES)
    inputs = inputs_of(table, {})
    assert inputs
    row_of = {on_spots.keys.get(line): row for row, line in enumerate(spots.lines.tolist())}
    # Release 1.0 kept a row for every spot's all-in, even where it was too deep to count.
    left_out = [ALL_IN] if "Standing" in table.headers else []
    sizes: dict[int, list[Value]] = defaultdict(list)
    for block in table.blocks():
        read = inputs.read(block)
        findings += read.findings
        for line, size in zip(read.lines, values_in("bet", read.given), strict=False):
            if (row := row_of.get(table.keys.get(line))) is not None:
                sizes[row] += [] if is_blank(size.amount) or size in left_out else [size]
    return {row: tuple(each) for row, each in sizes.items()}


def _look(spots: TableInputs, look: PrintSettings) -> PrintSettings:
    """A report has no cells for settings. Its title is on About, and its unit in a format."""
    book, table = spots.table.book, spots.table
    pot = table.header.top + 1, spots.columns[entries.pot]
    cells = next(book.blocks(table.sheet)).cells
    found = {"unit": book.format_of(cells[pot].style).shown if pot in cells else ""}
    if title := book.title_of(ABOUT_KEY):
        found["title"], found["author"] = (as_text(book.cell(title, r, 1).value) for r in (1, 2))
    for key, text in found.items():
        with suppress(SpellingError):
            look = with_setting(look, key, text) if text else look
    return look
