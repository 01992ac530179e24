"""Reads back a workbook's cards and ranges, and the calls that a coach typed on its Range sheet."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from foldsheet.analysis.charts.counted.range_spots import FROM_THE_SHEET
from foldsheet.analysis.charts.declarations import ALL_IN_CHART
from foldsheet.base.errors import SpellingError
from foldsheet.base.xlsx.addresses import Area, address
from foldsheet.formula.arrays import Figures, at_rows, is_text
from foldsheet.poker import entries
from foldsheet.poker.cards.hands import CardsError
from foldsheet.poker.cards.ranges import check_range
from foldsheet.poker.cards.showdown import Cards, Showdown, showdown, showdown_in
from foldsheet.poker.counting import calls_text
from foldsheet.poker.equity_and_fold import felt_size
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.opponents import Opponent, curve_tables
from foldsheet.study import cards as card_rows
from foldsheet.study.study import Spots, Study, View
from foldsheet.study.values.value import first_alike, makes_a_difference
from foldsheet.workbook.layout.ranges import (
    CARDS_TITLE,
    HELD,
    MEND_A_SHARE,
    OPPONENT_CALLS,
    RANGE_TITLE,
    TYPED_CALLS,
    as_generated,
    cards_name,
    range_name,
)
from foldsheet.workbook.layout.validity import conditions
from foldsheet.workbook.read.entries import content_of
from foldsheet.workbook.read.named_inputs import read_line, read_single, unfollowed
from foldsheet.workbook.read.saved_book import Finding, SavedBook, finding_at, shown

RESTORE = "Restore it, or build the workbook again."


def saved_calls(book: SavedBook, findings: list[Finding]) -> str:
    """Every opponent's calls, as the one text that the model takes."""
    if OPPONENT_CALLS not in book.references:
        return ""
    area, calls = book.require_area(OPPONENT_CALLS, CARDS_TITLE), defaultdict(list)
    for down, (name, size, hands) in enumerate(book.values(area)):
        if not isinstance(size, float):
            findings.append(finding_at(area, f"It holds {shown(size)}. {RESTORE}", down, 1))
        elif is_range(hands, area, down, 2, findings):
            calls[str(name)].append((size, hands))
    return calls_text((name, tuple(sorted(each))) for name, each in calls.items())


def read_shares(
    book: SavedBook, area: Area, mend: str, findings: list[Finding]
) -> list[list[float]]:
    """The shares that call. An empty cell folds, as it does for the sheet's formulas."""
    rows = book.values(area)
    for down, row in enumerate(rows):
        for across, value in enumerate(row):
            if value is not None and not (isinstance(value, float) and 0 <= value <= 1):
                findings.append(finding_at(area, f"It holds {shown(value)}. {mend}", down, across))
    return [[value if isinstance(value, float) else 0.0 for value in row] for row in rows]


def is_range(text: Any, area: Area, down: int, across: int, findings: list[Finding]) -> bool:
    try:
        check_range(str(text or ""))
    except SpellingError as error:
        findings.append(finding_at(area, f"{error} {RESTORE}", down, across))
        return False
    return True


def with_saved_cards(book: SavedBook, study: Study, findings: list[Finding]) -> Study:
    """The study's own cards come back only while every row of Results still follows from them."""
    if study.spots is None:
        return study
    spots = replace(study.spots, showdowns=_row_showdowns(book, study.spots, findings))
    study = replace(study, spots=spots)
    areas = {name: area for name in Cards._fields if (area := book.area(cards_name(name)))}
    typed = {name: str(book.named(cards_name(name)).value or "") for name in areas}
    copies = {name: book.named(as_generated(cards_name(name))).value for name in areas}
    texts = {name: str(copies[name] or text) for name, text in typed.items()}
    try:
        cards = showdown(*Cards(**texts))
        if not (texts and _all_follow(spots, cards)):
            return study
        study = replace(study, showdown=cards, card_texts=texts)
        return study if typed == texts else _with_other_cards(study, typed)
    except CardsError as error:
        findings.append(finding_at(areas.get(error.part) or next(iter(areas.values())), str(error)))
        return study


def _with_other_cards(study: Study, texts: dict[str, str]) -> Study:
    """Every row is counted from the cards as they are typed now."""
    assert study.spots is not None
    cards, spots = card_rows.read_cards(texts, {}), study.spots
    entry, value = (
        (entries.cards, cards.text)
        if cards.cards.their_range
        else (entries.equity_given, cards.equity)
    )
    counted = {entry.name: value, entries.street.name: cards.street}
    columns = {name: np.full(len(spots), each) for name, each in counted.items()}
    spots = replace(spots, entries={**spots.entries, **columns}, showdowns={})
    views = {
        name: replace(view, held={**view.held, entry.name: value})
        if entries.cards.name in view.held
        else view
        for name, view in study.chart_views.items()
        if name != ALL_IN_CHART  # one of its columns is the equity of the old cards
    }
    study = replace(study, example=None)  # its folds and equities were those of the old cards
    return replace(study, spots=spots, showdown=cards, card_texts=texts, chart_views=views)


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
    """Calls that a coach typed, on Range or on Solved, become an opponent of their own."""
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
    if faults or study.spots is None:
        return study
    edited = [entry for entry, name in names.items() if _is_edited(book, [name])]
    now = study.showdown or showdown(*typed)
    # The calls that the sheet shows must stay, though a new rake or stack would count others.
    only_scales = edited == [entries.pot] and not any(
        makes_a_difference(*each) for each in held.given.items() if each[0] != entries.pot.name
    )
    has_new_calls = _is_edited(book, [range_name("calls"), range_name("sizes")])
    if has_new_calls and names:
        study = replace(study, example=None)  # its folds and equities were those of the old calls
    has_new_calls |= bool(edited) and not only_scales and now.cards == typed
    is_typed_over = any(not book.named(names[entry]).formula for entry in edited)
    if not (has_new_calls or is_typed_over or TYPED_CALLS in book.references):
        return study
    # Calls go by the size that they face, which a stack or a chip may change. Of equals, the first.
    given = {**held.given, **unfollowed(book, held.given)}
    faced = Figures({**given, **bets.given})[felt_size].tolist()
    by_size: dict[float, str] = {}
    for size, *column in zip(faced, *shares, strict=True):
        by_size.setdefault(size, _as_range(classes, column))
    opponent = Opponent(FROM_THE_SHEET, (), calls=tuple(sorted(by_size.items())))
    cards_now = showdown(*now.cards._replace(range=""))
    if has_new_calls:
        study = _against(study, opponent, now, cards_now, is_beside=not names)
    if not names:
        return study
    given |= curve_tables([opponent]) | {
        entries.opponent.name: opponent.name,
        entries.equity_from_cards.name: 1.0,
        entries.cards.name: cards_now.text,
    }
    return replace(study, chart_views={**study.chart_views, "range": View(given, bets.given)})


def _against(
    study: Study, opponent: Opponent, cards: Showdown, anew: Showdown, *, is_beside: bool
) -> Study:
    """The rows of the sheet's spot face this opponent. A solved spot keeps its own rows too."""
    assert study.spots is not None
    spots, ways = study.spots, [each.name for each in SLOTS["fold"].entries]
    rows = np.flatnonzero(spots.entries[entries.cards.name] == cards.text)
    alike = first_alike(spots.entries[name][rows] for name in ways if name in spots.entries)
    rows, kept = rows[alike == 0], np.arange(len(spots))
    if is_beside:
        named = spots.entries.get(entries.opponent.name, np.full(len(spots), ""))
        kept = np.append(kept[named != opponent.name], rows)
        rows = np.arange(len(kept) - len(rows), len(kept))
    columns = {
        name: each.astype(object if is_text(each) else float)[kept]
        for name, each in spots.entries.items()
    }
    columns.setdefault(entries.opponent.name, np.full(len(kept), "", object))
    for name in columns.keys() & ways:
        columns[name][rows] = opponent.name if name == entries.opponent.name else np.nan
    columns[entries.cards.name][rows] = anew.text
    spots = replace(
        spots,
        lines=spots.lines[kept],
        entries=columns,
        labels=at_rows(spots.labels, kept),
        units=None if spots.units is None else spots.units[kept],
        showdowns={},
    )
    others = (each for each in study.opponents if each.name != opponent.name)
    study = replace(study, spots=spots, opponents=(*others, opponent))
    if study.showdown:
        texts = {name: text for name, text in study.card_texts.items() if name != "range"}
        study = replace(study, showdown=anew, card_texts=texts)
    return study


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

    copied = (name for name in names if as_generated(name) in book.references)
    return any(values(name) != values(as_generated(name)) for name in copied)
