"""Reads back a workbook's cards and ranges, and the calls that a coach typed on its Range sheet."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from foldsheet.charts.counted.range_spots import FROM_THE_SHEET
from foldsheet.errors import SpellingError
from foldsheet.formula.arrays import Figures
from foldsheet.poker import entries
from foldsheet.poker.cards.card import CardsError
from foldsheet.poker.cards.showdown import Cards, Showdown, showdown, showdown_in
from foldsheet.poker.equity_and_fold import felt_size
from foldsheet.poker.opponents import Opponent, curve_tables
from foldsheet.study.study import Spots, Study, View
from foldsheet.workbook.layout.ranges import (
    HELD,
    MEND_A_SHARE,
    RANGE_TITLE,
    TYPED_CALLS,
    as_generated,
    cards_name,
    range_name,
)
from foldsheet.workbook.layout.validity import conditions
from foldsheet.workbook.read.calls import RESTORE, is_range, read_shares
from foldsheet.workbook.read.entries import content_of
from foldsheet.workbook.read.findings import Finding, finding_at
from foldsheet.workbook.read.named_inputs import read_line, read_single
from foldsheet.workbook.read.saved_book import SavedBook
from foldsheet.xlsx.addresses import address


def read_cards(book: SavedBook, study: Study, findings: list[Finding]) -> Study:
    """The study's own cards come back only while every row of Results still follows from them."""
    if study.spots is None:
        return study
    spots = replace(study.spots, showdowns=_row_showdowns(book, study.spots, findings))
    study = replace(study, spots=spots)
    areas = {name: area for name in Cards._fields if (area := book.area(cards_name(name)))}
    texts = {name: str(book.named(cards_name(name)).value or "") for name in areas}
    try:
        cards = showdown(*Cards(**texts))
    except CardsError as error:
        findings.append(
            finding_at(areas.get(error.part) or next(iter(areas.values())), f"{error} {RESTORE}")
        )
        return study
    if texts and _all_follow(spots, cards):
        return replace(study, showdown=cards, card_texts=texts)
    return study


def _all_follow(spots: Spots, cards: Showdown) -> bool:
    if cards.cards.their_range:
        return bool(np.all(spots.entries.get(entries.cards.name, "") == cards.text))
    typed = spots.entries.get(entries.equity_given.name, np.nan)
    return cards.has_equity and bool(np.allclose(typed, cards.equity, rtol=1e-12))


def _row_showdowns(book: SavedBook, spots: Spots, findings: list[Finding]) -> dict[int, Showdown]:
    found = {}
    for row, text in enumerate(spots.entries.get(entries.cards.name, np.array([])).tolist()):
        try:
            if text:
                found[row] = showdown_in(text)
        except SpellingError as error:
            sheet, label = spots.place.removeprefix(f"{book.path}, "), entries.cards.label
            findings.append(Finding(sheet, address(spots.lines[row], 1), f"{label}: {error}"))
    return found


def read_range_sheet(book: SavedBook, study: Study, findings: list[Finding]) -> Study:
    """Once it is edited, the sheet is the spot that the chart `range` shows first."""
    if book.area(range_name("calls")) is None:
        return study
    calls, sizes, hands, cards = (
        book.require_area(range_name(name), RANGE_TITLE)
        for name in ("calls", "sizes", "hands", "cards")
    )
    names = {e: range_name(e.name) for e in HELD if range_name(e.name) in book.references}
    held = read_single(book, names, calls.sheet, conditions([e.name for e in names]), {})
    own = [each for each in conditions([entries.bet_share.name]) if not each.stage]
    bets = read_line(book, {entries.bet_share: sizes}, own, {})
    faults = [*held.findings, *bets.findings]
    shares = read_shares(book, calls, MEND_A_SHARE, faults)
    classes = [
        text
        for down, (text,) in enumerate(book.values(hands))
        if is_range(text, hands, down, 0, faults)
    ]
    try:
        typed = showdown_in(str(book.named(range_name("cards")).value)).cards
    except SpellingError as error:
        faults.append(finding_at(cards, str(error)))
    findings += faults
    if faults or not _is_edited(book, [range_name("calls"), range_name("sizes"), *names.values()]):
        return study
    # Calls go by the size that they face, which a stack or a chip may change. Of equals, the first.
    faced = Figures({**held.given, **bets.given})[felt_size].tolist()
    by_size: dict[float, str] = {}
    for size, *column in zip(faced, *shares, strict=True):
        by_size.setdefault(size, _as_range(classes, column))
    opponent = Opponent(FROM_THE_SHEET, (), calls=tuple(sorted(by_size.items())))
    given = {
        **held.given,
        **curve_tables([opponent]),
        entries.opponent.name: opponent.name,
        entries.equity_from_cards.name: 1.0,
        entries.cards.name: showdown(*typed._replace(range="")).text,
    }
    return replace(study, chart_views={**study.chart_views, "range": View(given, bets.given)})


def _as_range(classes: list[str], shares: list[float]) -> str:
    weighted = zip(classes, shares, strict=True)
    return ",".join(
        f"{hands}:{share:.12f}" for text, share in weighted if share for hands in text.split(",")
    )


def _is_edited(book: SavedBook, names: list[str]) -> bool:
    def values(name: str) -> list[Any]:
        """A cell that follows Game may hold an empty text, or be saved without its result."""
        if (area := book.area(name)) is None:
            return []
        places = product(range(area.top, area.bottom + 1), range(area.left, area.right + 1))
        contents = (content_of(book, book.cell(area.sheet, *place)) for place in places)
        return [None if each == "" else each for each in contents]

    return TYPED_CALLS in book.references or any(
        values(name) != values(as_generated(name)) for name in names
    )
