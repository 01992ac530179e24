"""Lays a PokerNow log out as other rooms write a history: oldest line first, cards as letters."""

import csv
import io
import re
from collections import Counter

from foldsheet.poker.cards.card import standard_spelling

_HEADER = re.compile(r'\s*"?entry"?([,;\t])"?at\b', re.IGNORECASE)
_CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
_SHOWN = re.compile(r'"(.+)" shows a (..), (..)\.')
_YOUR_HAND = "Your hand is "
_START = "-- starting hand #"


def is_log(opening: str) -> bool:
    return _HEADER.match(opening) is not None


def as_history(log: str) -> str:
    """Raises csv.Error if the log is damaged."""
    header = _HEADER.match(log)
    table = csv.reader(io.StringIO(log.lstrip()), delimiter=header[1] if header else ",")
    rows = [row for row in table if len(row) > 1 and row[0]][1:]
    if rows and rows[0][1] >= rows[-1][1]:
        rows.reverse()
    lines = [
        f"{entry} {at}" if entry.startswith(_START) else _CARD.sub(_in_letters, entry)
        for entry, at, *_ in rows
    ]
    if owner := _owner(lines):
        lines = [
            f"Dealt to {owner} [{' '.join(_own_cards(line))}]" if _own_cards(line) else line
            for line in lines
        ]
    return "\n".join(lines) + "\n"


def _in_letters(card: re.Match[str]) -> str:
    return standard_spelling(card[0])


def _own_cards(line: str) -> list[str]:
    return line.removeprefix(_YOUR_HAND).split(", ") if line.startswith(_YOUR_HAND) else []


def _owner(lines: list[str]) -> str | None:
    """The log says "your hand", and not who you are, until you show those same cards."""
    own: set[str] = set()
    showers: Counter[str] = Counter()
    for line in lines:
        if line.startswith((_START, _YOUR_HAND)):
            own = set(_own_cards(line))
        elif (shown := _SHOWN.fullmatch(line)) and own == {shown[2], shown[3]}:
            showers[shown[1]] += 1
    return showers.most_common(1)[0][0] if showers else None
