"""Lays card inputs over a study, and turns cards into the entries of its rows.

A hand and the `range` that calls give one equity, which is entered like a typed one. With
`their_range` the figures change with the bet, so the row holds the cards themselves.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from foldsheet.errors import InputError, warn
from foldsheet.formula.arrays import Array, is_filled
from foldsheet.options import option
from foldsheet.poker import entries
from foldsheet.poker.cards.card import CardsError, Part
from foldsheet.poker.cards.ranges import no_hands, with_names_replaced
from foldsheet.poker.cards.showdown import Cards, Showdown, showdown
from foldsheet.poker.inputs import CARD_INPUTS, ENTRIES
from foldsheet.progress import progress
from foldsheet.study.study import Spots, Study
from foldsheet.values.value import BALANCED, Value, Values, blank_of, ladder

BY_RANGE = ladder(entries.fold_from_cards, 1)
_FROM_CARDS = ladder(entries.equity_from_cards, 1)
_RANGES: tuple[Part, ...] = ("range", "their_range", "my_range")


def read_cards(texts: Mapping[str, str], named_ranges: Mapping[str, str]) -> Showdown:
    written = {name: with_names_replaced(texts.get(name, ""), named_ranges) for name in _RANGES}
    return showdown(*Cards(texts.get("hand", ""), texts.get("board", ""), **written))


def with_cards(
    study: Study, given: Mapping[str, Any], typed: Values, place: Callable[[str], str]
) -> Study:
    """The study with the cards among `given`, and with the `typed` values that come with them."""
    texts = {name: _one_text(given[name]) for name in CARD_INPUTS if name in given}
    for part in _RANGES:
        if part in texts and not texts[part].strip():
            raise no_hands(texts[part], part)
    study = replace(study, values={**study.values, **typed})
    has_their_range = "their_range" in {*texts, *study.card_texts}
    is_only_mine = "my_range" in texts and "range" not in {*texts, *study.card_texts}
    if "equity" in typed and not (has_their_range or is_only_mine):
        if texts:
            ways = (
                "outs" if "outs" in given else "equity",
                "range" if "range" in texts else next(iter(texts)),
            )
            raise InputError(
                f"{' and '.join(map(place, ways))} each give the equity. Keep only one."
            )
        return replace(study, showdown=None, card_texts={})
    if texts:
        study = _with_texts(study, {**study.card_texts, **texts}, typed)
    if study.showdown and has_their_range and (texts or {"equity", "fold"} & typed.keys()):
        _warn_if_given_twice(study.showdown, study.values, place)
    return study


def _with_texts(study: Study, texts: Mapping[str, str], typed: Values) -> Study:
    study = replace(study, card_texts=texts)
    spots = study.spots
    if spots is not None and spots.cards and ("hand" not in texts or "their_range" in texts):
        study = replace(study, spots=_with_defaults(spots, texts, study.named_ranges))
        if "hand" not in texts:
            return study  # classes of hand may need each row's board, so there is no more to read
    cards = read_cards(texts, study.named_ranges)
    return replace(
        study, showdown=cards, values={**study.values, **_values_of(cards, study), **typed}
    )


def refuse_incomplete_cards(study: Study, charts: Iterable[str | None]) -> None:
    """Only the shove chart has a use for a calling range alone."""
    cards = study.showdown
    if cards is None or cards.has_equity or cards.cards.their_range:
        return
    if cards.cards.my_range and not cards.cards.hand:
        return  # it says which hands make up the MDF
    if cards.range and "shove" not in (str(name).lower() for name in charts):
        raise InputError(f"{option('hand')}: Equity from cards needs your hand too, such as AhKh.")
    if not cards.range:
        raise InputError(
            f'{option("range")}: Equity from cards needs the hands that call, such as "QQ+,AK", '
            f"or all that they can hold, as {option('their_range')}."
        )


def _one_text(given: Any) -> str:
    return ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)


def _values_of(cards: Showdown, earlier: Study) -> dict[str, tuple[Value, ...]]:
    if not cards.cards.their_range:
        return {"equity": ladder(entries.equity_given, cards.equity)} if cards.has_equity else {}
    values = {entries.cards.name: ladder(entries.cards, cards.text)}
    if cards.has_equity:
        values["equity"] = _FROM_CARDS
    spots = earlier.spots
    has_folds = spots is not None and spots.are_a_grid and not cards.range  # a workbook's own
    if not has_folds and earlier.values.get("fold", BALANCED) in (BALANCED, BY_RANGE):
        values["fold"] = BY_RANGE if cards.range else BALANCED
    return values


def _warn_if_given_twice(cards: Showdown, values: Values, place: Callable[[str], str]) -> None:
    if cards.range and values.get("fold", BY_RANGE) != BY_RANGE:
        warn(
            f"{place('fold')} and {place('range')} each say how often they fold. "
            "The typed fold counts, and the range gives only the equity."
        )
    if cards.has_equity and values.get("equity", _FROM_CARDS) != _FROM_CARDS:
        warn(
            f"{place('equity')} and {place('their_range')} each give the equity when called. "
            "The typed equity counts."
        )


def _with_defaults(spots: Spots, defaults: Mapping[str, str], named: Mapping[str, str]) -> Spots:
    """Each row that has a hand takes these ranges and this board, unless it has its own."""
    found, has_typed_equity = {}, spots.have("equity")
    for row in np.flatnonzero(is_filled(spots.cards["hand"])).tolist():
        own = {name: each[row] for name, each in spots.cards.items() if each[row]}
        texts = {**defaults, **own}
        takes_equity = row in spots.showdowns or not has_typed_equity[row]
        if texts.get("their_range") or (texts.get("range") and takes_equity):
            try:
                found[row] = read_cards(texts, named)
            except CardsError as error:
                place = f"Row {spots.lines[row]} of {spots.place}"
                raise CardsError(error.part, f"{place}: {error}") from None
    if not found:
        raise CardsError(
            "their_range",
            f"No row of {spots.place} can use it. A row needs a hand, and a range or their_range.",
        )
    typed = _without_counted(spots)
    return replace(spots, entries=with_counted(typed, found, len(spots)), showdowns=found)


def _without_counted(spots: Spots) -> dict[str, Array]:
    """The list's entries as they were before its cards gave any."""
    counted = (entries.cards, entries.equity_from_cards, entries.fold_from_cards)
    typed = {name: each for name, each in spots.entries.items() if ENTRIES[name] not in counted}
    if rows := [row for row, each in spots.showdowns.items() if not each.cards.their_range]:
        typed[entries.equity_given.name] = equities = typed[entries.equity_given.name].copy()
        equities[rows] = np.nan
    return typed


def with_counted(
    typed: Mapping[str, Array], showdowns: Mapping[int, Showdown], length: int
) -> dict[str, Array]:
    """A list's entries, with those that the cards of some rows give."""
    found = {name: column.copy() if showdowns else column for name, column in typed.items()}

    def has(row: int, ways: Iterable[Any]) -> bool:
        return any(way.name in typed and is_filled(typed[way.name][row]) for way in ways)

    def enter(row: int, value: Value) -> None:
        if value.entry.name not in found:
            blank = blank_of(value.entry)
            found[value.entry.name] = np.full(length, blank, object if blank == "" else float)
        found[value.entry.name][row] = value.amount

    with progress("Counting equities", len(showdowns)) as advance:
        for row, cards in showdowns.items():
            equity = cards.equity  # deals the boards now, while progress is shown
            if not cards.cards.their_range:
                enter(row, Value(entries.equity_given, equity))
            else:
                enter(row, Value(entries.cards, cards.text))
                if cards.has_equity and not has(row, (entries.equity_given, entries.outs)):
                    enter(row, *_FROM_CARDS)
                if cards.range and not has(row, (entries.fold_given, entries.fold_offset)):
                    enter(row, *BY_RANGE)
            advance(1)
    return found


def spots_to_count(study: Study) -> Spots | None:
    """The list, in which a row with their range and no word of folds has a balanced defence."""
    spots = study.spots
    if spots is None or entries.cards.name not in spots.entries:
        return spots
    if not any(opponent.calls for opponent in study.opponents):
        _rank_their_ranges([each for each in spots.showdowns.values() if not each.range])
    if "fold" in study.values:
        return spots
    offsets = spots.entries.get(entries.fold_offset.name, np.nan)
    offsets = np.where(spots.have(entries.cards.name) & ~spots.have("fold"), 0.0, offsets)
    return replace(spots, entries={**spots.entries, entries.fold_offset.name: offsets})


def _rank_their_ranges(showdowns: Sequence[Showdown]) -> None:
    """The slowest part of counting is done at once, so that its progress can be shown."""
    with progress("Ranking their hands", len(showdowns)) as advance:
        for each in showdowns:
            each.defence_by_strength()
            advance(1)


def refuse_calls_without_range(study: Study) -> None:
    """An opponent with only `calls` says nothing of a spot that lacks their range."""
    if entries.cards.name in study.values:
        return
    named = {value.amount for value in study.values.get("fold", ())}
    where = ""
    if (spots := study.spots) is not None:
        lacks_range = ~spots.have(entries.cards.name)
        lacks_range &= ~is_filled(spots.entries.get(entries.fold_given.name, np.nan))
        own = spots.entries.get(entries.opponent.name, np.full(len(spots), ""))
        named = {*own[lacks_range], *(named if (lacks_range & ~spots.have("fold")).any() else ())}
        where = f" in some rows of {spots.place}"
    for opponent in study.opponents:
        if opponent.name in named and not opponent.fold:
            raise InputError(
                f"The opponent {opponent.name} has calls, which need their_range, and that is "
                f'missing{where}. Give it, or give the opponent folds: fold = {{ pot = "40%" }}.'
            )
