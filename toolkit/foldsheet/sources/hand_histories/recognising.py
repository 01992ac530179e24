"""Says what a text is when it holds no hand that can be read."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from foldsheet.errors import FoldsheetError
from foldsheet.sources.hand_histories import pokernow
from foldsheet.sources.hand_histories.files import READ_ERRORS, files_in, pieces_of
from foldsheet.sources.hand_histories.rooms import ROOMS, pattern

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
_SUMMARY = re.compile(r"\s*((PokerStars )?Tournament #\d+, |Winamax Poker - Tournament summary)")
_ROOM_NAMES = "|".join(room.name for room in ROOMS)


def other_room_or_language(text: str) -> str | None:
    """Why the text is not for us, such as "from 888poker" or "in French"."""
    opening = text[:_OPENING_CHARACTERS]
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
    return pokernow.is_log(opening) or (has_seats and _has_hand(opening)) or is_other


def _has_hand(text: str) -> bool:
    return any(pattern(room.start).search(text) for room in ROOMS)
