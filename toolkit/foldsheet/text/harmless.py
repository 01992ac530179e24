"""Keeps a user's text from acting on a terminal or a markdown viewer."""

import re
import unicodedata

# Controls, and the marks that turn the rest of a line round.
_ACTIVE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$]")


def for_terminal(text: str) -> str:
    """Tabs and line ends stay."""
    return _ACTIVE.sub("\ufffd", text)


def on_one_line(text: str) -> str:
    return for_terminal(" ".join(text.split()))


def for_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", on_one_line(text))


def width(text: str) -> int:
    """The columns that it takes up in a terminal."""
    return len(text) if text.isascii() else sum(map(_width, text))


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
