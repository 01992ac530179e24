"""Lays card inputs over a study, and turns the cards of a list's rows into their entries."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from foldsheet.base.errors import InputError, warn
from foldsheet.base.options import option
from foldsheet.base.phrasing import and_more
from foldsheet.base.progress import progress
from foldsheet.formula.arrays import Array, is_filled, is_text
from foldsheet.poker import entries
from foldsheet.poker.cards.hands import CardsError, Part
from foldsheet.poker.cards.ranges import no_hands, with_names_replaced
from foldsheet.poker.cards.showdown import Cards, Showdown, showdown, showdown_in
from foldsheet.poker.inputs import CARD_INPUTS, ENTRIES
from foldsheet.study.study import Spots, Study
from foldsheet.study.values.value import BALANCED, Value, Values, as_values, blank_of

BY_RANGE = as_values(entries.fold_from_cards, 1)
FROM_CARDS = as_values(entries.equity_from_cards, 1)
RANGES: tuple[Part, ...] = ("range", "their_range", "my_range")


def read_cards(texts: Mapping[str, str], named_ranges: Mapping[str, str]) -> Showdown:
    written: dict[str, str] = {
        name: with_names_replaced(texts.get(name, ""), named_ranges, name) for name in RANGES
    }
    return showdown(*({**texts, **written}.get(name, "") for name in Cards._fields))


def refuse_other_street(cards: Showdown, street: str) -> None:
    if street and street != cards.street:
        raise CardsError(
            "board",
            f"The board shows the {cards.street}, but the street is the {street}. "
            "Give only the cards that were out at the time."
            if cards.board
            else f"The street is the {street}, so the equity needs its board, such as Kh7h2c.",
        )


def with_default_cards(
    spots: Spots, defaults: Mapping[str, str], named: Mapping[str, str]
) -> Spots:
    """Each row that has a hand takes these ranges and this board, unless it has its own."""
    found, has_typed_equity = {}, spots.have("equity")
    streets = np.broadcast_to(spots.entries.get(entries.street.name, ""), len(spots))
    for row in np.flatnonzero(is_filled(spots.cards["hand"])).tolist():
        own = {name: each[row] for name, each in spots.cards.items() if each[row]}
        texts = {**defaults, **own}
        takes_equity = row in spots.showdowns or not has_typed_equity[row]
        if texts.get("their_range") or (texts.get("range") and takes_equity):
            try:
                found[row] = read_cards(texts, named)
                refuse_other_street(found[row], streets[row])
            except CardsError as error:
                place = f"Row {spots.lines[row]} of {spots.place}"
                raise CardsError(error.part, f"{place}: {error}") from None
    if not found:
        raise CardsError(
            "their_range",
            f"No row of {spots.place} can use it. A row needs a hand, and a range or their_range.",
        )
    typed = _without_counted(spots)
    spots = replace(spots, entries=with_counted(typed, found, len(spots)), showdowns=found)
    warn_if_counted_and_typed(spots)
    return spots


def warn_if_counted_and_typed(spots: Spots) -> None:
    counted = {row: each for row, each in spots.showdowns.items() if each.cards.their_range}
    with_range = [row for row, each in counted.items() if each.range]
    for rows, flag, twice in (
        (list(counted), entries.equity_from_cards, "an equity beside their range"),
        (with_range, entries.fold_from_cards, "a fold beside the range that calls"),
    ):
        flags = np.broadcast_to(spots.entries.get(flag.name, np.nan), len(spots))
        if typed := [row for row in rows if np.isnan(flags[row])]:
            where = f"{spots.place}, row {spots.lines[typed[0]]}{and_more(len(typed) - 1)}"
            warn(f"{where}: there is {twice}. The typed figure counts.")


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
    found = dict(typed)
    if showdowns:  # as objects, a column of texts has room for a longer one
        found = {
            name: each.astype(object if is_text(each) else float) for name, each in typed.items()
        }

    def has(row: int, ways: Iterable[Any]) -> bool:
        return any(way.name in typed and is_filled(typed[way.name][row]) for way in ways)

    def enter(row: int, value: Value) -> None:
        if value.entry.name not in found:
            blank = blank_of(value.entry)
            found[value.entry.name] = np.full(length, blank, object if blank == "" else float)
        found[value.entry.name][row] = value.amount

    with progress("Counting equities", len(showdowns)) as advance:
        for row, cards in showdowns.items():
            if cards.board or not has(row, [entries.street]):
                enter(row, Value(entries.street, cards.street))
            if not cards.cards.their_range:
                enter(row, Value(entries.equity_given, cards.equity))
            else:
                enter(row, Value(entries.cards, cards.text))
                if cards.has_equity and not has(row, (entries.equity_given, entries.outs)):
                    enter(row, *FROM_CARDS)
                if cards.range and not has(row, (entries.fold_given, entries.fold_offset)):
                    enter(row, *BY_RANGE)
            advance(1)
    return found


def spots_to_count(study: Study) -> Spots | None:
    """The list, in which a row with their range and no word of folds has a balanced defence."""
    spots = study.spots
    if spots is None or entries.cards.name not in spots.entries:
        return spots
    spots = replace(spots, entries={**spots.entries, entries.street.name: _streets(spots)})
    if "fold" in study.values:
        return spots
    offsets = spots.entries.get(entries.fold_offset.name, np.nan)
    offsets = np.where(spots.have(entries.cards.name) & ~spots.have("fold"), 0.0, offsets)
    return replace(spots, entries={**spots.entries, entries.fold_offset.name: offsets})


def _streets(spots: Spots) -> Array:
    """Each row's street. A workbook may hold a row's cards without it."""
    texts = spots.entries[entries.cards.name].tolist()
    told = {text: showdown_in(text).street if text else "" for text in set(texts)}
    named = spots.entries.get(entries.street.name, "")
    return np.where(np.equal(named, ""), np.array([told[text] for text in texts], object), named)


def count_ranges(texts: Iterable[str], *, has_calls: bool) -> None:
    """Does the slow counting of these rows' cards now, so that its progress can be shown."""
    showdowns = [showdown_in(text) for text in set(texts) if text]
    with progress("Counting ranges", len(showdowns)) as advance:
        for each in showdowns:
            each.won  # noqa: B018  # it is cached
            if not (has_calls or each.range or each.is_solvable):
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


# A hand and the `range` that calls give one equity, which is entered like a typed one. With
# `their_range` the figures change with the bet, so the row holds the cards themselves.


def with_cards(
    study: Study, given: Mapping[str, Any], typed: Values, place: Callable[[str], str]
) -> Study:
    """The study with the cards among `given`, and with the `typed` values that come with them."""
    texts = {name: _one_text(given[name]) for name in CARD_INPUTS if name in given}
    for part in RANGES:
        if part in texts and not texts[part].strip():
            raise no_hands(texts[part], part)
    study = replace(study, values={**study.values, **typed})
    named = {*texts, *study.card_texts}
    has_their_range = "their_range" in named
    if "equity" in typed and not has_their_range and named - {"my_range", "board", "act"}:
        if texts:
            equity, cards = "outs" if "outs" in given else "equity", next(iter(texts))
            ways = map(place, (equity, "range" if "range" in texts else cards))
            raise InputError(f"{' and '.join(ways)} each give the equity. Keep only one.")
        return replace(study, values=_without_street(study, typed), showdown=None, card_texts={})
    if texts:
        study = _with_texts(study, {**study.card_texts, **texts}, typed)
    if study.showdown and has_their_range and (texts or {"equity", "fold"} & typed.keys()):
        _warn_if_given_twice(study.showdown, study.values, place)
    return study


def _with_texts(study: Study, texts: Mapping[str, str], typed: Values) -> Study:
    study = replace(study, card_texts=texts)
    spots = study.spots
    if spots is not None and spots.cards and ("hand" not in texts or "their_range" in texts):
        study = replace(study, spots=with_default_cards(spots, texts, study.named_ranges))
        if "hand" not in texts:
            return study  # classes of hand may need each row's board, so there is no more to read
    cards = read_cards(texts, study.named_ranges)
    street = as_values(entries.street, cards.street)
    if cards.board and typed.get("street", street) != street:
        raise CardsError(
            "board", f"It is the {cards.street}, and street says not. Leave street out."
        )
    values = {**study.values, **_values_of(cards, study), "street": street, **typed}
    return replace(study, showdown=cards, values=values)


def _without_street(study: Study, typed: Values) -> Values:
    """The values without a street that only the cards told."""
    is_told = study.showdown is not None and "street" not in typed
    return {slot: each for slot, each in study.values.items() if not (is_told and slot == "street")}


def refuse_incomplete_cards(study: Study, charts: Iterable[str | None]) -> None:
    """Refuses cards that give no equity, but for a calling range given to the shove chart."""
    cards = study.showdown
    if cards and cards.cards.act and not cards.has_a_game:
        raise InputError(
            f"{option('act')} is for a solved spot. Give a turn or a river as {option('board')}, "
            f"with {option('my_range')} and {option('their_range')}, or leave it out."
        )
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
        return {"equity": as_values(entries.equity_given, cards.equity)} if cards.has_equity else {}
    values = {entries.cards.name: as_values(entries.cards, cards.text)}
    if cards.has_equity:
        values["equity"] = FROM_CARDS
    spots = earlier.spots
    has_folds = spots is not None and spots.are_a_grid and not cards.range  # a workbook's own
    if not has_folds and earlier.values.get("fold", BALANCED) in (BALANCED, BY_RANGE):
        values["fold"] = BY_RANGE if cards.range else BALANCED
    return values


def _warn_if_given_twice(cards: Showdown, values: Values, place: Callable[[str], str]) -> None:
    folds = {value.entry for value in values.get("fold", ())} - {entries.fold_from_cards}
    if cards.range and folds:
        outcome = (
            "The range counts, and the opponent does not."
            if folds == {entries.opponent}
            else "The typed fold counts, and the range gives only the equity."
        )
        warn(f"{place('fold')} and {place('range')} each say how often they fold. {outcome}")
    if cards.has_equity and values.get("equity", FROM_CARDS) != FROM_CARDS:
        typed = "outs" if values["equity"][0].entry == entries.outs else "equity"
        warn(
            f"{place(typed)} and {place('their_range')} each give the equity when called. "
            "The typed equity counts, but a check or a call is against their whole range."
        )
