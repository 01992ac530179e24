"""Reads a study's named opponents and ranges."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from foldsheet.base.errors import SpellingError
from foldsheet.poker import entries
from foldsheet.poker.cards.ranges import check_range, with_names_replaced
from foldsheet.poker.cards.showdown import Calls
from foldsheet.poker.inputs import INPUTS
from foldsheet.poker.opponents import Curve
from foldsheet.study.values.spellings import (
    BALANCED_WORD,
    LIKELY_POTS,
    ParsedValue,
    are_percents,
    quoted,
    read,
    settle,
)

CURVES = {
    "fold": '{ "1/3" = "15%", pot = "30%" }',
    "equity_shift": '{ "1/3" = "0%", "2x" = "-8%" }',
}
_LONGEST_NAME = 40


def check_opponent_name(name: str, earlier: Collection[str]) -> None:
    """A name must be told from other folds, and be found by a workbook's MATCH and COUNTIF."""
    if not any(map(str.isalpha, name)) or _is_fold(name) or name.lower().startswith(BALANCED_WORD):
        fault = "could be taken for a value"
    elif name.upper() in ("TRUE", "FALSE", "NA", "N/A", "NULL") or name.startswith("#"):
        fault = "means something else to a spreadsheet"
    elif name != name.strip() or not name.isprintable():
        fault = "has a space at one end, or a sign that cannot be seen"
    elif name[0] in "=<>+-@'":
        fault = f"begins with {name[0]}, which means something else to a spreadsheet"
    elif signs := [sign for sign in name if sign in ",*?~"]:
        fault = f'holds "{signs[0]}", which a name may not'
    elif len(name) > _LONGEST_NAME:
        fault = f"has more than {_LONGEST_NAME} characters"
    elif twins := [other for other in earlier if other.casefold() == name.casefold()]:
        fault = f"differs from {quoted(twins[0])} only in its capitals"
    else:
        return
    raise SpellingError(f"The name {quoted(name)} {fault}. Choose another, such as station.")


def _is_fold(name: str) -> bool:
    try:
        read(INPUTS["fold"], name)
    except SpellingError:
        return False
    return True


def read_curve(key: str, given: Any) -> tuple[Curve, list[str]]:
    """The points that can be read, and a sentence on each that cannot. One value is a flat line."""
    points = given if isinstance(given, dict) else {"pot": given}
    if not points or any(isinstance(each, dict | list | bool) for each in points.values()):
        return (), [
            f"Give a share for each size, with the sizes in quotation marks: {CURVES[key]}."
        ]
    problems = []
    shares: dict[float, tuple[str, ParsedValue]] = {}
    for size, share in points.items():
        try:
            if (amount := read_size(size)) in shares:
                raise SpellingError(f"{quoted(size)} is a size that it already has. Keep only one.")
            shares[amount] = str(share), _share(str(share))
        except SpellingError as error:
            problems.append(str(error))
    try:
        unsigned = (
            replace(each, number=abs(Fraction(each.number or 0))) for _, each in shares.values()
        )
        percents = are_percents(unsigned)
    except SpellingError as error:
        return (), [*problems, str(error)]
    curve = []
    for amount, (text, reading) in sorted(shares.items()):
        scale = reading.scale or Fraction(1, 100 if percents else 1)
        value = float(Fraction(reading.number or 0) * scale)
        if not (least := 0 if key == "fold" else -1) <= value <= 1:
            problems.append(f"{quoted(text)} is out of range. It must be from {least:.0%} to 100%.")
        curve.append((amount, value))
    return tuple(curve), problems


def read_size(text: str) -> float:
    """A share of the pot. Chips would mean another size in every spot."""
    fault = SpellingError(
        f'{quoted(text)} is not a share of the pot. Write it like "1/3", "75%" or "2x".'
    )
    try:
        reading = read(INPUTS["bet"], text)
    except SpellingError:
        raise fault from None
    is_small = reading.scale is None and Fraction(reading.number or 0) <= LIKELY_POTS
    if reading.entry not in (entries.bet_share, entries.bet_times) and not is_small:
        raise fault
    return float(settle(replace(reading, entry=entries.bet_share), text, percents=False).amount)


def _share(text: str) -> ParsedValue:
    try:
        return read(INPUTS["equity"], text)
    except SpellingError:
        raise SpellingError(f'{quoted(text)} is not a share. Write it like "15%".') from None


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
