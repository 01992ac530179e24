"""Lays a PokerNow log out as other rooms write a history: oldest line first, cards as letters."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from foldsheet.poker.cards.card import standard_spelling

_HEADER_LINES = 10  # a spreadsheet's user may have typed above the header
_CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
_SHOWN = re.compile(r'"(.+)" shows a (..), (..)\.')
_YOUR_HAND = "Your hand is "
_STACKS = "Player stacks: "
_START = "-- starting hand #"


class _Header(NamedTuple):
    line: int
    separator: str
    entry: int  # the places of these two columns
    at: int


def is_log(opening: str) -> bool:
    return _header(opening) is not None


def as_history(log: str) -> str:
    """The log as the text of its hands. Raises csv.Error if it is damaged."""
    header = _header(log)
    assert header is not None
    body = io.StringIO(log.split("\n", header.line + 1)[-1])
    rows = csv.reader(body, delimiter=header.separator, skipinitialspace=True)
    lines = [
        _line(row[header.entry].strip(), row[header.at].strip())
        for row in rows
        if len(row) > max(header.entry, header.at)
    ]
    openers = (line for line in lines if line.startswith((_START, _STACKS)))
    if next(openers, "").startswith(_STACKS):  # newest first, as PokerNow writes it
        lines.reverse()
    if owner := _owner(lines):
        lines = [
            f"Dealt to {owner} [{' '.join(_own_cards(line))}]" if _own_cards(line) else line
            for line in lines
        ]
    return "\n".join(lines) + "\n"


def _header(text: str) -> _Header | None:
    for number, line in enumerate(text[:2000].split("\n")[:_HEADER_LINES]):
        for separator in ",;\t":
            cells = [cell.strip(' "').lower() for cell in line.split(separator)]
            if "entry" in cells and "at" in cells:
                return _Header(number, separator, cells.index("entry"), cells.index("at"))
    return None


def _line(entry: str, at: str) -> str:
    return f"{entry} {at}" if entry.startswith(_START) else _CARD.sub(_in_letters, entry)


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
