"""Reads the text of one hand, and checks it against the room's own total."""

import datetime
import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from operator import itemgetter

from foldsheet.analysis.histories.hand import CALL, RIVER, STREETS, Hand
from foldsheet.poker.cards.hands import CARD_PATTERN
from foldsheet.sources.histories.pot import ImpossibleActionError, Pot
from foldsheet.sources.histories.rooms import FIGURE, ROOMS, Room, pattern

_LONGEST_FIRST_LINE = 400
_PLAYER = itemgetter(2)  # of an event
_CARD = re.compile(CARD_PATTERN)
_DATE = re.compile(r" (\d{4}[/-]\d\d?[/-]\d\d?)[ T]", re.ASCII)
_SHOWN = re.compile(r" (?:shows|showed|mucked|Showdown|Mucks|Does not show) \[(\w\w \w\w)]")
_TIME = re.compile(r"T\d\d:\d\d:\d\d")
_BEFORE_SLASH = re.compile(rf"({FIGURE})/", re.ASCII)
_RAKE_ROUNDING = 2  # a split pot may lose its odd cents
_NUMBERED_ROOMS = {room.name.casefold(): room.name for room in ROOMS if not room.numbers_restart}


class LeftOut(Enum):
    """Why a hand is not counted, as it is said after a number."""

    OTHER_GAME = "not no-limit hold'em"
    REPEATED = "given more than once"
    TOO_EARLY = "played before the date given"
    CUT_OFF = "cut off"
    WRONG_FIELD = "with a missing or wrong field"
    NO_BIG_BLIND = "without a stated big blind"
    IMPOSSIBLE = "with a missing or impossible action"
    WRONG_TOTAL = "not adding up to the room's total"


def read_played_hand(
    text: str, number: str, room: Room, names: Sequence[str] = ()
) -> Hand | LeftOut:
    """If the hand shows several players' cards, it keeps those of the first of `names`."""
    first_line = text[:_LONGEST_FIRST_LINE].partition("\n")[0].replace("\u2019", "'")
    play, is_whole, summary = text.partition(room.end)
    if not is_whole:
        return LeftOut.CUT_OFF
    if not pattern(room.holdem).search(first_line):
        return LeftOut.OTHER_GAME
    stated = _stated_total(room, play, summary)
    if stated is None and (room.most_rake is None or summary.strip()):
        return LeftOut.CUT_OFF
    big_blind = _first_amount(room.big_blind, play)
    if not big_blind:
        return LeftOut.NO_BIG_BLIND
    events = pattern(room.event).findall(play)
    acting = set(map(_PLAYER, events))  # a seated player may be sitting out
    seats, stacks = {}, {}
    for seat, player, stack in pattern(room.seat).findall(play):
        if player in seats:
            return LeftOut.IMPOSSIBLE
        if player in acting:
            seats[player], stacks[player] = seat, _hundredths(stack)
    if len(seats) < 2:
        return LeftOut.IMPOSSIBLE
    is_tournament = pattern(room.tournament).search(first_line) is not None
    if is_tournament:
        big_blind = _big_blind_in_play(events, room, stacks, big_blind, first_line)
        if not big_blind:
            return LeftOut.NO_BIG_BLIND
    if room.cap and (cap := _first_amount(room.cap, first_line)):
        stacks = {player: min(stack, cap) for player, stack in stacks.items()}
    pot = Pot(stacks, big_blind, _first_amount(room.house_chips, play) if room.house_chips else 0)
    try:
        _play_out(events, room, seats, pot)
    except (ImpossibleActionError, KeyError):  # the latter if a player acts after folding
        return LeftOut.IMPOSSIBLE
    returned = sum(map(_hundredths, pattern(room.returned).findall(play)))
    if stated is None:  # the winnings must then make up the pot, but for the rake
        won, chips = _winnings(room, play), pot.total - returned
        if not won:
            return LeftOut.CUT_OFF
        rake = 0 if is_tournament else chips * (room.most_rake or 0) + _RAKE_ROUNDING
        if not chips - rake <= won <= chips:
            return LeftOut.WRONG_TOTAL
    # Older histories give an uncalled bet back without a word.
    elif pot.total - returned != stated and (returned or pot.total - pot.uncalled != stated):
        return LeftOut.WRONG_TOTAL

    dealt = pattern(room.dealt).findall(play)
    dealt_to, cards = dealt[0] if len(dealt) == 1 else _dealt_to_named(dealt, names)
    has_river_bet = pot.bets and pot.bets[-1].street == RIVER
    is_shown_down = has_river_bet and pot.bets[-1].response == CALL
    winners = _winners(room, play) if is_shown_down else frozenset()
    day = _DATE.search(first_line)
    date = _iso_date(day[1]) if day else ""
    return Hand(
        room.name,
        number,
        _identity(room, number, date, first_line),
        date,
        is_tournament,
        big_blind,
        seats,
        dealt_to,
        _hole_cards(cards),
        winners,
        pot.bets,
        pot.blinds,
        _shown_by(pot.bets[-1].bettor, text) if is_shown_down else "",
        room.play_money is not None and pattern(room.play_money).match(text) is not None,
    )


def _identity(room: Room, number: str, date: str, first_line: str) -> int:
    if not room.numbers_restart:
        return hash((room.name, number))
    site = pattern(room.site).search(first_line) if room.site else None
    name = site[1].casefold() if site else room.name
    if name in _NUMBERED_ROOMS:  # the room's own history of the hand may be given too
        return hash((_NUMBERED_ROOMS[name], number))
    return hash((name, number, date, *_TIME.findall(first_line)))


def _dealt_to_named(dealt: list[tuple[str, str]], names: Sequence[str]) -> tuple[str | None, str]:
    for name in names:
        matches = [each for each in dealt if each[0].casefold() == name.casefold()]
        if matches:
            return next((each for each in matches if each[0] == name), matches[0])
    return None, ""


def _big_blind_in_play(
    events: list[tuple[str, ...]], room: Room, stacks: dict[str, int], stated: int, first_line: str
) -> int:
    """At a new level the first line may be ahead of the blinds posted. 0 if nothing tells."""
    verbs = room.verbs
    for event in events:
        _, _, poster, verb, figure = event
        if figure and verbs[verb] is Pot.big_blind and poster in stacks:
            break
    else:
        return stated
    posted = _hundredths(figure)
    if posted >= stated:
        return stated
    left, small_blind = stacks.copy(), 0
    for _, _, player, verb, figure in events[: events.index(event)]:
        if figure and player in left:
            left[player] -= _hundredths(figure)
            if verbs[verb] is Pot.small_blind and left[player]:
                small_blind = _hundredths(figure)
    if posted < left[poster]:
        return posted
    # The big blind is all-in for less, so only the small blind can vouch for the level.
    levels = map(_hundredths, _BEFORE_SLASH.findall(first_line))
    return stated if not small_blind or 2 * small_blind >= stated or small_blind in levels else 0


def _play_out(events: list[tuple[str, ...]], room: Room, seats: dict[str, str], pot: Pot) -> None:
    verbs = room.verbs
    for street, cards, player, verb, amount in events:
        if player in seats:  # anything else that looks like an action is chat
            verbs[verb](pot, player, _hundredths(amount) if amount else 0)
        elif street:
            number = STREETS.index(street.lower())
            board = _CARD.findall(cards)
            if not len(board) == len(set(board)) == number + 2:
                raise ImpossibleActionError
            pot.deal(number, "".join(board))
    pot.end_betting()


def _stated_total(room: Room, play: str, summary: str) -> int | None:
    """The pot before the house took its share, or None if the hand ends before it says."""
    if room.total is None:
        return _winnings(room, play)
    total = pattern(room.total).search(summary)
    if total is None:
        return None
    fees = sum(map(_hundredths, pattern(room.fees).findall(summary))) if room.fees else 0
    return _hundredths(total[1]) + fees


def _shown_by(player: str, text: str) -> str:
    for line in text.splitlines():
        if player in line and (shown := _SHOWN.search(line)):
            who = line.partition(": ")[2] if line.startswith("Seat ") else line
            if who.startswith((f"{player} ", f"{player}:")):
                return _hole_cards(shown[1])
    return ""


def _winnings(room: Room, play: str) -> int:
    return sum(_hundredths(amount) for _, amount in pattern(room.won).findall(play))


def _winners(room: Room, play: str) -> frozenset[str]:
    return frozenset(player for player, _ in pattern(room.won).findall(play))


def _first_amount(declared: str, text: str) -> int:
    found = pattern(declared).search(text)
    return _hundredths(found[1]) if found else 0


@lru_cache(maxsize=2**14)
def _hundredths(figure: str) -> int:
    return round(float(figure.replace(",", "")) * 100)


@lru_cache(maxsize=2**12)
def _hole_cards(text: str) -> str:
    cards = _CARD.findall(text)
    return "".join(cards) if len(cards) == len(set(cards)) == 2 else ""


@lru_cache(maxsize=2**10)
def _iso_date(text: str) -> str:
    try:
        return datetime.date(*map(int, re.split("[/-]", text))).isoformat()
    except ValueError:
        return ""
