"""Lays the JSON of an Open Hand History file out as the text of its hands."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from foldsheet.sources.histories.hand_text import LeftOut
from foldsheet.sources.histories.omissions import Omissions
from foldsheet.sources.histories.rooms import OPEN_HAND_HISTORY, Room

_START = re.compile(r'"ohh"\s*:\s*(?=\{)')
_OPENING_CHARACTERS = 4000
_LONGEST_HAND = 2**20  # in characters
_LARGEST_AMOUNT = 1e15
_BOARD_SIZES = {"Flop": 3, "Turn": 4, "River": 5}
_HOUSE_CHIPS = ("Add to Pot", "Added To Pot")
_DECODER = json.JSONDecoder()

_Fields = dict[str, Any]


class _FieldError(Exception):
    def __init__(self, fields: _Fields, key: str, wanted: str) -> None:
        found = json.dumps(fields[key])[:40] if key in fields else "missing"
        super().__init__(f'"{key}" is {found}, and must be {wanted}')


def begins_in(opening: str) -> bool:
    return _START.search(opening, 0, _OPENING_CHARACTERS) is not None


def hand_texts(
    pieces: Iterable[str], file_name: str, omissions: Omissions
) -> Iterator[tuple[Room, str, str]]:
    """Each hand's room, number and text. One that cannot be laid out goes to the omissions."""
    for count, text in enumerate(_objects(pieces), 1):
        place = f"entry {count} of {file_name}"
        try:
            hand, _ = _DECODER.raw_decode(text)
        except (ValueError, RecursionError):
            omissions.add_hand(LeftOut.CUT_OFF, f"{place}, which is not whole JSON")
            continue
        try:
            number = _word(hand, "game_number")
            laid_out = "\n".join(_lines(hand, number))
        except _FieldError as error:
            omissions.add_hand(LeftOut.WRONG_FIELD, f"{place}: {error}")
        else:
            yield OPEN_HAND_HISTORY, number, laid_out


def _objects(pieces: Iterable[str]) -> Iterator[str]:
    """The text from each hand's opening brace to the next's, so that one fault costs one hand."""
    rest, is_in_hand = "", False
    for piece in pieces:
        *whole, rest = _START.split(rest + piece)
        yield from whole if is_in_hand else whole[1:]
        is_in_hand = is_in_hand or bool(whole)
        if len(rest) > _LONGEST_HAND:
            if is_in_hand:
                yield rest
            rest, is_in_hand = rest[-_OPENING_CHARACTERS:], False
    if is_in_hand:
        yield rest


def _lines(hand: _Fields, number: str) -> Iterator[str]:
    limit = hand.get("bet_limit")
    if not isinstance(limit, dict):
        raise _FieldError(hand, "bet_limit", 'such as {"bet_type": "NL"}')
    heading = (
        f"Hand #{number} {_text(hand, 'start_date_utc')}",
        f"{_word(hand, 'game_type')} {_word(limit, 'bet_type')}",
        "tournament" if hand.get("tournament") is True else "cash",
        f"cap {_amount(limit, 'bet_cap', 0):.2f}",
        f"currency {_text(hand, 'currency')}",
        f"at {_text(hand, 'site_name')}",
    )
    yield " | ".join(heading)
    yield f"Big blind: {_amount(hand, 'big_blind_amount', 0):.2f}"
    names = {}
    for player in _list(hand, "players"):
        seat = int(_amount(player, "seat"))
        name = names[_word(player, "id")] = _text(player, "name") or f"Seat {seat}"
        yield f'Seat {seat}: "{name}" ({_amount(player, "starting_stack"):.2f})'
    yield from _play(hand, names)
    pots = _list(hand, "pots")
    for pot in pots:
        for win in _list(pot, "player_wins"):
            if amount := _amount(win, "win_amount"):
                yield f'"{_player(win, names)}" won {amount:.2f}'
    yield "*** SUMMARY ***"
    yield f"Total pot {sum(_amount(pot, 'amount') for pot in pots):.2f}"


def _play(hand: _Fields, names: dict[str, str]) -> Iterator[str]:
    board: list[str] = []
    dealt: dict[str, list[str]] = {}
    house_chips = 0.0
    for round_ in _list(hand, "rounds"):
        street = _word(round_, "street")
        size = _BOARD_SIZES.get(street, 0)
        if size > len(board):  # a second run repeats a street
            cards = _cards(round_)
            board = cards if len(cards) == size else board + cards
            yield f"*** {street.upper()} *** [{' '.join(board)}]"
        for action in _list(round_, "actions"):
            verb = _text(action, "action")
            if verb in OPEN_HAND_HISTORY.verbs:
                yield f'"{_player(action, names)}" {verb} {_amount(action, "amount", 0):.2f}'
            elif verb == "Dealt Cards":
                dealt[_player(action, names)] = _cards(action)
            elif verb in _HOUSE_CHIPS:
                house_chips += _amount(action, "amount")
    yield f"Added to the pot: {house_chips:.2f}"
    if hero := names.get(_text(hand, "hero_player_id")):
        dealt = {hero: dealt.get(hero, [])}
    for name, cards in dealt.items():
        if len(cards) == 2 or name == hero:
            yield f"Dealt to {name} [{' '.join(cards) if len(cards) == 2 else '?? ??'}]"


def _text(fields: _Fields, key: str) -> str:
    """On one line, and empty if it is not given."""
    value = fields.get(key)
    if not isinstance(value, str | int | None):
        raise _FieldError(fields, key, "text")
    # JSON can spell half a character, which no file could then be written with.
    return "" if value is None else " ".join(str(value).split()).encode(errors="replace").decode()


def _word(fields: _Fields, key: str) -> str:
    text = _text(fields, key)
    if not text or not text.isprintable():
        raise _FieldError(fields, key, "text or a whole number")
    return text


def _amount(fields: _Fields, key: str, default: float | None = None) -> float:
    value = fields.get(key)
    if value is None and default is not None:
        return default
    if not isinstance(value, int | float) or not 0 <= value < _LARGEST_AMOUNT:
        raise _FieldError(fields, key, "a number, 0 or more")
    return value


def _list(fields: _Fields, key: str) -> list[_Fields]:
    value = fields.get(key)
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise _FieldError(fields, key, "a list of objects")
    return value


def _cards(fields: _Fields) -> list[str]:
    cards = fields.get("cards") or []
    if not isinstance(cards, list) or not all(
        isinstance(card, str) and len(card) == 2 and card.isprintable() for card in cards
    ):
        raise _FieldError(fields, "cards", 'a list such as ["Ah", "Td"]')
    return cards


def _player(fields: _Fields, names: dict[str, str]) -> str:
    name = names.get(_text(fields, "player_id"))
    if name is None:
        raise _FieldError(fields, "player_id", 'the "id" of one of the "players"')
    return name
