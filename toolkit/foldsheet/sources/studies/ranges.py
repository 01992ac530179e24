"""Reads a study's named ranges, and the hands with which an opponent calls."""

from collections.abc import Mapping
from typing import Any

from foldsheet.errors import SpellingError
from foldsheet.poker.cards.ranges import check_range, with_names_replaced
from foldsheet.poker.cards.showdown import Calls
from foldsheet.sources.studies.opponents import read_size
from foldsheet.values.spellings import quoted

_CALLS = '{ "1/3" = "any pair, gutshot+", pot = "top pair+, flush draw" }'


def check_range_name(name: str) -> None:
    """A name must not hide hands that it could be read as."""
    try:
        check_range(name)
    except SpellingError:
        if name.strip() and not {",", ";"} & set(name):
            return
    raise SpellingError(
        f"The name {quoted(name)} could be taken for hands. Choose another, such as bb-defend."
    )


def read_named_range(given: Any, earlier: Mapping[str, str]) -> str:
    parts = given if isinstance(given, list) else [given]
    if not all(isinstance(part, str) for part in parts):
        raise SpellingError('Give the hands in quotation marks, such as "22+,ATs+,KQ".')
    text = with_names_replaced(",".join(parts), earlier)
    check_range(text)
    return " ".join(text.split())


def read_calls(given: Any, named: Mapping[str, str]) -> tuple[Calls, list[str]]:
    """The sizes that can be read, and a sentence on each that cannot. One range is for all."""
    points = given if isinstance(given, dict) else {"pot": given}
    if not points:
        return (), [f"Give the hands that call each size: {_CALLS}."]
    calls: dict[float, str] = {}
    problems = []
    for size, hands in points.items():
        try:
            if (share := read_size(size)) in calls:
                raise SpellingError(f"{quoted(size)} is a size that it already has. Keep only one.")
            calls[share] = read_named_range(hands, named)
        except SpellingError as error:
            problems.append(str(error))
    return tuple(sorted(calls.items())), problems
