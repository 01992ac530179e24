"""Names an option in a message, and reads the name by which a user chooses among a few things."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from foldsheet.base.errors import SpellingError, suggest

_in_library = ContextVar("in_library", default=False)


def flag_for(name: str) -> str:
    return "--" + name.replace("_", "-")


def option(name: str, value: str | bool = False) -> str:
    """`--format csv` for the command, and `format="csv"` for the library. True is a bare switch."""
    if not _in_library.get():
        return f"{flag_for(name)} {value}" if isinstance(value, str) else flag_for(name)
    if isinstance(value, str):
        return f'{name}="{value}"'
    return f"{name}=True" if value else name


@contextmanager
def naming_keywords() -> Iterator[None]:
    before = _in_library.set(True)
    try:
        yield
    finally:
        _in_library.reset(before)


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
