"""Names an option in a message as its reader would write it: as a flag, or as a keyword."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
