"""Reads several values of one input: lists, ranges and plain numbers."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from numbers import Integral, Real
from typing import TypeAlias

from foldsheet.poker.inputs import Input, Spelling
from foldsheet.study.spellings import (
    TAKES_AMOUNTS,
    Reading,
    are_percents,
    is_bare_share,
    opponent_called,
    quoted,
    read,
    settle,
)
from foldsheet.study.values import Value, distinct
from foldsheet.system import limits
from foldsheet.system.errors import SpellingError, warn

Given: TypeAlias = "str | float | Iterable[str | float]"

_UNLIKELY_JUMP = 20  # 1,500 may be one number, but 60,100 is surely two


def read_values(
    declared: Input, given: Given, place: str, opponents: Collection[str] = ()
) -> tuple[Value, ...]:
    """Each value once, in the order given. `place` names the input in warnings."""
    items = [
        (text, [read(declared, part, opponents) for part in _range_parts(text, opponents)])
        for text in _texts(declared, given, place, opponents)
    ]
    if not items:
        raise SpellingError(f"No value is given. Write one like {declared.example}.")
    items = [(text, _alike(text, parts)) for text, parts in items]
    percents = are_percents(end for _, parts in items for end in parts[:2])
    return distinct(
        settle(reading, text, percents=percents)
        for text, parts in items
        for reading in (parts if len(parts) == 1 else _steps(text, *parts))
    )


def _texts(declared: Input, given: object, place: str, opponents: Collection[str]) -> list[str]:
    if isinstance(given, str):
        if opponent_called(given, opponents):
            return [given]
        texts = [text.strip() for text in given.split(",")]
        _question_commas(declared, given, texts, place)
        return [text for text in texts if text]
    if isinstance(given, Real) and not isinstance(given, bool):
        if declared.spelling in (Spelling.SHARE, Spelling.FOLD) and _is_float_one(given):
            return ["100%"]  # a program's 1.0 is no guess
        return [str(given) if isinstance(given, Integral) else repr(float(given))]
    if isinstance(given, Iterable) and not isinstance(given, bytes | dict):
        return [text for each in given for text in _texts(declared, each, place, opponents)]
    raise SpellingError(f"{given!r} is not a number or a text. Write it like {declared.example}.")


def _is_float_one(number: Real) -> bool:
    return not isinstance(number, Integral) and float(number) == 1


def _question_commas(declared: Input, given: str, texts: list[str], place: str) -> None:
    """A comma always separates values, but a user may have meant it as part of a number."""
    for before, after in pairwise(texts):
        lead, rest = re.search(r"(?<![\d./])\d{1,3}$", before), re.match(r"\d+", after)
        if not lead or not rest or f"{before},{after}" not in given:
            continue
        both = quoted(f"{before},{after}")
        mend = f"{before}{'' if len(rest[0]) == 3 else '.'}{after}"
        if len(rest[0]) > 1 and rest[0].startswith("0"):
            raise SpellingError(f"{both} has a comma, which separates values. Write {mend}.")
        if declared.spelling in TAKES_AMOUNTS:
            doubtful = len(rest[0]) == 3 and 0 < int(lead[0]) * _UNLIKELY_JUMP <= int(rest[0])
        else:  # as in 2,5%
            doubtful = len(texts) == 2 and bool(re.fullmatch(r"\d%", after)) and lead[0] != "0"
        if doubtful:
            warn(f"{place} {both} is read as two values. For one, write {mend}.")


def _range_parts(text: str, opponents: Collection[str]) -> list[str]:
    if ".." not in text or opponent_called(text, opponents):
        return [text]
    if parts := re.fullmatch(r"(.+?)\.\.([^:]+):([^:]+)", text):
        return list(parts.groups())
    raise SpellingError(f"{quoted(text)} is not a whole range. Write one like 0%..50%:5%.")


def _alike(text: str, parts: list[Reading]) -> list[Reading]:
    """The bare parts of a range take the sign of the others: 0..50%:5 is all in percents."""
    signed = [part for part in parts if part.scale is not None]
    if len(parts) == 1 or not signed:
        return parts
    if len({part.entry for part in signed}) > 1 or len({part.unit for part in signed} - {""}) > 1:
        raise SpellingError(
            f"{quoted(text)} mixes kinds of value. Spell its start, its end and its step alike."
        )
    return [
        replace(signed[0], number=part.number, scale=_scale_for(part, signed[0]))
        if part.scale is None
        else part
        for part in parts
    ]


def _scale_for(bare: Reading, signed: Reading) -> Fraction | None:
    if is_bare_share(bare) and isinstance(bare.number, Fraction) and 0 < bare.number < 1:
        raise SpellingError(
            f"{float(bare.number):g} in a range with % signs is ambiguous. Give it a % sign too."
        )
    return signed.scale


def _steps(text: str, *parts: Reading) -> Iterator[Reading]:
    numbers = [
        part.number * (part.scale or 1) for part in parts if isinstance(part.number, Fraction)
    ]
    if len(numbers) < len(parts):
        raise SpellingError(f"{quoted(text)} is not a range of numbers, such as 10..50:10.")
    first, last, step = numbers
    if step <= 0 or last < first:
        raise SpellingError(
            f"{quoted(text)} is an empty range. Put the smaller value first, "
            "and give a step above 0."
        )
    count = (last - first) // step + 1
    if count > limits.RANGE_VALUES:
        raise SpellingError(
            f"{quoted(text)} has {count:,} values, and a range may have {limits.RANGE_VALUES:,}. "
            "Take a larger step."
        )
    unit = max(part.unit for part in parts)
    scale = parts[0].scale and Fraction(1)
    return (Reading(parts[0].entry, first + index * step, unit, scale) for index in range(count))
