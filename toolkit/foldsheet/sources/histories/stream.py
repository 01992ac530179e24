"""Cuts a stream of text into hands, and reads each."""

import csv
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise
from pathlib import Path

from foldsheet.analysis.histories.hand import Hand
from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetError
from foldsheet.sources.histories import open_hand_history
from foldsheet.sources.histories.files import READ_ERRORS, HistoryFile, files_in, pieces_of
from foldsheet.sources.histories.hand_text import LeftOut, read_played_hand
from foldsheet.sources.histories.omissions import WITHOUT_HANDS, Omissions
from foldsheet.sources.histories.pokernow import as_history, is_log
from foldsheet.sources.histories.rooms import POKERNOW, ROOMS, Room, pattern

# Says what a text is when it holds no hand that can be read.

_OPENING_CHARACTERS = 4000
_FILES_LOOKED_AT = 5
_OTHER_ROOMS = {
    "888poker": r"(888poker|Pacific Poker|Cassava) (Snap Poker )?Hand History",
    "partypoker": r"\*{5} Hand History [Ff]or Game",
    "iPoker": r"<session sessioncode=|GAME #\d+ ?:? ?(Version|Texas)",
    "Full Tilt": r"Full ?Tilt ?Poker Game #",
    "CoinPoker": r"CoinPoker Hand #",
    "Unibet": r"Unibet Hand #",
    "BetOnline": r"(BetOnline|SportsBetting\.ag) Poker Game #",
    "WPT Global": r"WPT ?Global Hand #",
    "ACR's old client": r"Game started at: \d{4}/",
}
_SEAT_WORDS = {
    "French": "Siège|Place",
    "German": "Platz",
    "Spanish": "Asiento",
    "Portuguese": "Lugar|Assento",
    "Italian": "Posto",
    "Dutch": "Stoel|Plaats",
    "Polish": "Miejsce",
    "Russian": "Место",
}
_PHH = re.compile(r"""(?ms)^variant *= *["']\w+["'].*^(antes|starting_stacks|actions) *= *\[""")
_SUMMARY = re.compile(r"\s*((PokerStars )?Tournament #\d+, |Winamax Poker - Tournament summary)")
_ROOM_NAMES = "|".join(room.name for room in ROOMS)


def other_room_or_language(text: str) -> str | None:
    """Why the text is not for us, such as "from 888poker" or "in French"."""
    opening = text[:_OPENING_CHARACTERS]
    if "variant" in opening and _PHH.search(opening):
        return "in the PHH format"
    for name, sign in _OTHER_ROOMS.items():
        if re.search(sign, opening):
            return f"from {name}"
    for language, seat in _SEAT_WORDS.items():
        if re.search(rf"\n({seat}) \d+ ?: ", opening):
            return f"in {language}"
    if re.search(r"\n\*\*\* .+ \*\*\*", opening):
        if re.search(r"\nSeat \d+: ", opening) and not re.search(_ROOM_NAMES, opening):
            return None if _has_hand(opening) else "from an unknown room"
        if "\nSeat " not in opening and re.search(_ROOM_NAMES, opening.partition("\n")[0]):
            return "in another language than English"
    return None


def is_tournament_summary(text: str) -> bool:
    return _SUMMARY.match(text) is not None


def refuse_hand_histories(path: Path) -> None:
    """Point to the right command, if what failed as a spot list is a history or holds some."""
    openings = []
    if os.path.isfile(path) or os.path.isdir(path):  # a pipe cannot be read again
        with suppress(FoldsheetError, UnicodeError, *READ_ERRORS):
            for file in islice(files_in(path), _FILES_LOOKED_AT):
                with file.open() as opened:
                    openings.append(next(pieces_of(opened, lambda size: None), ""))
    if any(map(_is_hand_history, openings)):
        raise FoldsheetError(
            f"{path} holds hand histories, not a study or a spot list. Give it to "
            "`foldsheet hands`, which measures them and writes a study that you can use here."
        ) from None


def _is_hand_history(text: str) -> bool:
    """Any room's counts. A spot list may quote a hand's first line, but has no seats."""
    opening = text[:_OPENING_CHARACTERS]
    has_seats = re.search(r"\nSeat \d+: ", opening) is not None
    is_other = other_room_or_language(opening) is not None and opening.count("\n") > 5
    is_laid_out = is_log(opening) or open_hand_history.begins_in(opening)
    return is_laid_out or (has_seats and _has_hand(opening)) or is_other


def _has_hand(text: str) -> bool:
    return any(pattern(room.start).search(text) for room in ROOMS)


_NESTED = "zipped twice (unpack the outer zip)"
_LONGEST_HAND = 2**16  # in characters; what follows this much without a new hand is dropped
_MOST_HANDS_WAITING = 20_000  # keeps memory bounded


def hands_under(
    paths: Sequence[Path],
    omissions: Omissions,
    advance: Callable[[int], None],
    names: Sequence[str] = (),
) -> Iterator[tuple[Path, HistoryFile, Hand]]:
    """One member's hands.

    Of two PokerNow logs of a game, only one may say whose it is. So a hand that does not say
    waits until the end, and gives way to a copy that does.
    """
    owned: set[int] = set()
    waiting: deque[tuple[Path, HistoryFile, Hand]] = deque()

    def release(leaving: int) -> Iterator[tuple[Path, HistoryFile, Hand]]:
        while len(waiting) > leaving:
            path, file, hand = waiting.popleft()
            if hand.identity in owned:
                omissions.add_hand(LeftOut.REPEATED, f"hand {hand.id} of {file.name}")
            else:
                yield path, file, hand

    for path in paths:
        for file in files_in(path):
            for hand in hands_in(file, omissions, advance, names):
                if hand.room == POKERNOW.name:
                    if hand.dealt_to is None:
                        waiting.append((path, file, hand))
                        yield from release(_MOST_HANDS_WAITING)
                        continue
                    owned.add(hand.identity)
                yield path, file, hand
    yield from release(0)


def hands_in(
    file: HistoryFile,
    omissions: Omissions,
    advance: Callable[[int], None],
    names: Sequence[str] = (),
) -> Iterator[Hand]:
    """`names` says whose cards to keep, of a hand that shows everyone's."""
    try:
        with file.open() as opened:
            yield from _hands_in(pieces_of(opened, advance), file, omissions, names)
    except (*READ_ERRORS, csv.Error, UnicodeError) as error:
        is_locked = isinstance(error, PermissionError) or "password" in str(error)
        omissions.add_file("locked" if is_locked else "damaged, in whole or in part", file.name)


def _hands_in(
    pieces: Iterator[str], file: HistoryFile, omissions: Omissions, names: Sequence[str]
) -> Iterator[Hand]:
    opening = next(pieces, "")
    texts: Iterable[str] = chain([opening], pieces)
    if open_hand_history.begins_in(opening):
        hand_texts = open_hand_history.hand_texts(texts, file.name, omissions)
    elif is_log(opening):
        if file.size > limits.POKERNOW_BYTES:
            omissions.add_file(f"over {limits.POKERNOW_BYTES // 2**20} MB, for a log", file.name)
            return
        hand_texts = _hand_texts([as_history("".join(texts))])
    elif foreign := other_room_or_language(opening):
        omissions.add_file(foreign, file.name)
        return
    else:
        hand_texts = _hand_texts(texts)
    is_empty = not open_hand_history.begins_in(opening)
    for room, number, written in hand_texts:
        is_empty = False
        text, ends = written, written.count(room.end)
        if not ends:
            text = _without_indent(written, room)
            ends = text.count(room.end)
        if number:
            hand = read_played_hand(text, number, room, names)
            if isinstance(hand, LeftOut):
                omissions.add_hand(hand, f"hand {number} of {file.name}")
            else:
                yield hand
        if (headless := ends - bool(number)) > 0:
            place = f"after hand {number}" if number else "at the start"
            omissions.add_hand(LeftOut.CUT_OFF, f"{place} of {file.name}", headless)
    if is_empty and not is_tournament_summary(opening):
        is_zip = opening.startswith("PK\x03\x04") and ".zip in " in file.name.lower()
        omissions.add_file(_NESTED if is_zip else WITHOUT_HANDS, file.name)


def _without_indent(text: str, room: Room) -> str:
    """Archives and emails indent their hands."""
    indent = pattern(rf"\n[ \t]+(?={re.escape(room.end.lstrip())})").search(text)
    return text.replace(indent[0], "\n") if indent else text


def _hand_texts(pieces: Iterable[str]) -> Iterator[tuple[Room, str, str]]:
    """Each hand's room, number and text. What comes before the first has no number."""
    rest = ""
    for piece in chain(pieces, [None]):
        text = rest + (piece or "")
        starts = sorted(
            (
                (start.start(), room, start[1])
                for room in ROOMS
                if any(mark in text for mark in room.marks)
                for start in pattern(room.start).finditer(text)
            ),
            key=lambda start: start[0],
        )
        edges = [position for position, _, _ in starts]
        if edges and edges[0]:
            yield starts[0][1], "", text[: edges[0]]
        # The last hand of a piece may go on in the next.
        if piece is None or not edges or len(text) - edges[-1] > _LONGEST_HAND:
            edges.append(len(text))
            rest = text[text.rfind("\n") + 1 :][-_LONGEST_HAND:]
        else:
            rest = text[edges[-1] :]
        for (_, room, number), (begin, end) in zip(starts, pairwise(edges), strict=False):
            yield room, number, text[begin:end]
