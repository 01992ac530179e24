"""Reads the names by which a user chooses among a few things, such as charts or columns."""

from collections.abc import Sequence
from typing import TypeAlias

from foldsheet.errors import SpellingError, suggest

Names: TypeAlias = str | Sequence[str]

ALL = "all"


def choice(given: str, known: tuple[str, ...]) -> str:
    if given.strip().lower() not in known:
        raise SpellingError(f'"{given}" is not known. {suggest(given, known)}')
    return given.strip().lower()


def names_given(given: Names) -> list[str]:
    """The names in a list, or in texts with commas, each once."""
    texts = [given] if isinstance(given, str) else given
    names = (name.strip() for text in texts for name in text.split(","))
    return list(dict.fromkeys(name for name in names if name))
