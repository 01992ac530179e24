"""The library's keyword arguments, and messages that name them instead of flags."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias, TypedDict

from foldsheet.errors import FoldsheetError
from foldsheet.study.overrides import flag_for

Given: TypeAlias = str | float | Iterable[str | float] | None


class Inputs(TypedDict, total=False):
    """Each takes a number, a spelling such as "2/3" or "0%..40%:5%", or a list of those."""

    pot: Given
    bet: Given
    equity: Given
    fold: Given
    stack: Given
    facing: Given
    invested: Given
    rake: Given
    rake_cap: Given
    bubble: Given
    caller_bubble: Given
    check_equity: Given
    outs: Given
    street: Given
    spr: Given
    streets: Given
    defenders: Given
    drop: Given
    chip: Given
    realisation: Given
    realization: Given
    their_bubble: Given
    hand: str | None
    board: str | None
    range: str | None
    unit: str | None


class Settings(Inputs, total=False):
    """The inputs, and how documents look."""

    title: str | None
    author: str | None
    logo: str | os.PathLike[str] | None
    accent: str | None
    paper: str | None
    layout: str | None
    mono: bool | None
    templates: str | os.PathLike[str] | None
    charts: str | Sequence[str] | None


_OTHER_KEYWORDS = ("out", "name", "format", "columns", "chart", "by", "questions", "seed")
_AS_KEYWORDS = {"--force": "force=True"} | {
    flag_for(name): name for name in (*Settings.__annotations__, *_OTHER_KEYWORDS)
}
_FLAG = re.compile(r"(?<![^\s(])(--[a-z-]*[a-z])(?![\w/])")


def keyword_for(name: str) -> str:
    return name


@contextmanager
def naming_keywords() -> Iterator[None]:
    try:
        yield
    except FoldsheetError as error:
        error.args = (_FLAG.sub(lambda flag: _AS_KEYWORDS.get(flag[0], flag[0]), str(error)),)
        raise
