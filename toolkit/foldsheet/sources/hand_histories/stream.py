"""Cuts a stream of text into hands, and reads each."""

import csv
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise

from foldsheet import limits
from foldsheet.measured.hand import Hand
from foldsheet.sources.hand_histories import pokernow, recognising
from foldsheet.sources.hand_histories.files import READ_ERRORS, HistoryFile, pieces_of
from foldsheet.sources.hand_histories.hand_text import LeftOut, read_hand
from foldsheet.sources.hand_histories.omissions import WITHOUT_HANDS, Omissions
from foldsheet.sources.hand_histories.rooms import ROOMS, Room, pattern

_NESTED = "zipped twice (unpack the outer zip)"
_LONGEST_HAND = 2**16  # in characters; what follows this much without a new hand is dropped


def hands_in(
    file: HistoryFile, omissions: Omissions, advance: Callable[[int], None]
) -> Iterator[Hand]:
    try:
        with file.open() as opened:
            yield from _hands_in(pieces_of(opened, advance), file, omissions)
    except (*READ_ERRORS, csv.Error, UnicodeError) as error:
        is_locked = isinstance(error, PermissionError) or "password" in str(error)
        omissions.add_file("locked" if is_locked else "damaged, in whole or in part", file.name)


def _hands_in(pieces: Iterator[str], file: HistoryFile, omissions: Omissions) -> Iterator[Hand]:
    opening = next(pieces, "")
    texts: Iterable[str] = chain([opening], pieces)
    if pokernow.is_log(opening):
        if file.size > limits.POKERNOW_BYTES:
            omissions.add_file(f"over {limits.POKERNOW_BYTES // 2**20} MB, for a log", file.name)
            return
        texts = [pokernow.as_history("".join(texts))]
    elif foreign := recognising.other_room_or_language(opening):
        omissions.add_file(foreign, file.name)
        return
    is_empty = True
    for room, number, text in _hand_texts(texts):
        is_empty = False
        if number:
            hand = read_hand(text, number, room)
            if isinstance(hand, LeftOut):
                omissions.add_hand(hand, f"hand {number} of {file.name}")
            else:
                yield hand
        if (headless := text.count(room.end) - bool(number)) > 0:
            place = f"after hand {number}" if number else "at the start"
            omissions.add_hand(LeftOut.CUT_OFF, f"{place} of {file.name}", headless)
    if is_empty and not recognising.is_tournament_summary(opening):
        is_zip = opening.startswith("PK\x03\x04") and ".zip in " in file.name.lower()
        omissions.add_file(_NESTED if is_zip else WITHOUT_HANDS, file.name)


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
