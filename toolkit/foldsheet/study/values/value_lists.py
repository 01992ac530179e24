"""Reads several values of one input: lists, ranges and plain numbers."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np

from foldsheet.base import limits
from foldsheet.base.errors import SpellingError, warn
from foldsheet.poker import entries
from foldsheet.poker.quantity import Input, Spelling
from foldsheet.study.values.amount_lists import read_amount_list
from foldsheet.study.values.spellings import (
    TAKES_AMOUNTS,
    ParsedValue,
    are_percents,
    opponent_called,
    quoted,
    read,
    settle,
)
from foldsheet.study.values.value import Value, distinct

Given: TypeAlias = "str | float | Iterable[str | float]"

_UNLIKELY_JUMP = 20  # 1,500 may be one number, but 60,100 is surely two


def read_values(
    declared: Input, given: Given, place: str, opponents: Collection[str] = ()
) -> tuple[Value, ...]:
    """The values given, each once and in order. `place` names the input in warnings."""
    if declared.spelling is Spelling.AMOUNTS:
        return (read_amount_list(declared, given),)
    singles = _singles(declared, given, place, opponents)
    if not singles:
        raise SpellingError(f"No value is given. Write one like {declared.example}.")
    items = [(text, _parsed_parts(declared, text, opponents)) for text in map(str, singles)]
    ends = (end for _, parts in items for end in parts[:2])
    has_one_point_zero = any(each == 1 and isinstance(each, float) for each in singles)
    percents = are_percents(ends, one_is_whole=has_one_point_zero)
    _refuse_if_too_many(items)
    return distinct(
        settle(parsed, text, percents=percents)
        for text, parts in items
        for parsed in (parts if len(parts) == 1 else _steps(text, parts))
    )


def _singles(
    declared: Input, given: object, place: str, opponents: Collection[str]
) -> list[str | float]:
    if isinstance(given, str):
        if opponent_called(given, opponents):
            return [given]
        typed = given.strip().strip("'")  # the Windows command prompt keeps the quotes of '$5'
        _check_commas(declared, typed, place)
        return [text.strip() for text in typed.split(",") if text.strip()]
    if isinstance(given, np.ndarray | np.generic):
        # Through its text, a 32-bit 0.1 stays 0.1.
        plain = given.astype(str).astype(float) if given.dtype.kind == "f" else given
        return _singles(declared, plain.tolist(), place, opponents)
    if isinstance(given, Real | Decimal) and not isinstance(given, bool):
        return [f"{Decimal(int(given))}" if isinstance(given, Integral) else float(given)]
    if isinstance(given, range) and len(given[: limits.RANGE_VALUES + 1]) > limits.RANGE_VALUES:
        return [f"{min(given[0], given[-1])}..{max(given[0], given[-1])}:{abs(given.step)}"]
    if isinstance(given, Iterable) and not isinstance(given, bytes | dict):
        return [one for each in given for one in _singles(declared, each, place, opponents)]
    raise SpellingError(
        f"{quoted(str(given))} is not a number or a text. Write it like {declared.example}."
    )


def _check_commas(declared: Input, given: str, place: str) -> None:
    """A comma always separates values, but a user may have meant it as part of a number."""
    takes_amounts = declared.spelling in TAKES_AMOUNTS
    for found in re.finditer(r"(?<![\d./])(\d{1,3}),(?=(\d+)((?:,0\d\d)*[^,]*))", given):
        lead, rest, tail = found.groups()
        sign = given[: found.start()].rpartition(",")[2].strip()
        both = quoted(f"{sign}{lead},{rest}{tail}")
        point = "" if len(rest) == 3 and lead != "0" else "."
        mend = f"{sign}{lead}{point}{rest}{tail.replace(',', '')}"
        is_zero_bet = declared.spelling is Spelling.BET and lead == "0"
        is_millions = len(rest) == 3 and tail.startswith(",0")
        if (len(rest) > 1 and rest.startswith("0")) or is_zero_bet or is_millions:
            raise SpellingError(f"{both} has a comma, which separates values. Write {mend}.")
        is_pair = given.count(",") == 1 and lead != "0" and not re.match(r"[./]", tail)
        has_one_sign = bool(sign) != bool(tail)  # as in 2,5% and $2,50
        if (takes_amounts and len(rest) == 3 and 0 < int(lead) * _UNLIKELY_JUMP <= int(rest)) or (
            is_pair and has_one_sign and len(rest) <= (2 if sign else 1)
        ):
            warn(f"{place} {both} is read as two values. For one, write {mend}.")


def _parsed_parts(declared: Input, text: str, opponents: Collection[str]) -> list[ParsedValue]:
    """Parses one value, or a range's start, end and step."""
    return _alike(text, [read(declared, part, opponents) for part in _range_parts(text, opponents)])


def _range_parts(text: str, opponents: Collection[str]) -> list[str]:
    if ".." not in text or opponent_called(text, opponents):
        return [text]
    if "..." not in text and (parts := re.fullmatch(r"([^:]+?)\.\.([^:]+):([^:]+)", text)):
        return list(parts.groups())
    raise SpellingError(f"{quoted(text)} is not a whole range. Write one like 0%..50%:5%.")


def _alike(text: str, parts: list[ParsedValue]) -> list[ParsedValue]:
    """The bare parts of a range take the sign of the others: 0..50%:5 is all in percents."""
    if len(parts) == 1:
        return parts
    if parts[0].entry is entries.fold_offset and parts[2].entry is entries.fold_given:
        parts[2] = replace(parts[2], entry=entries.fold_offset)  # the step is in points anyway
    signed = [part for part in parts if part.scale is not None]
    if not signed:
        return parts
    if len({part.entry for part in signed}) > 1 or len({part.unit for part in signed} - {""}) > 1:
        raise SpellingError(
            f"{quoted(text)} mixes kinds of value. Spell its start, its end and its step alike."
        )
    if any(part.scale != 1 for part in signed):
        _refuse_bare_fractions(parts)
    scale = min(part.scale or 1 for part in signed)
    return [
        part if part.scale else replace(signed[0], number=part.number, scale=Fraction(scale))
        for part in parts
    ]


def _refuse_bare_fractions(parts: list[ParsedValue]) -> None:
    for part in parts:
        number = part.number if isinstance(part.number, Fraction) and not part.scale else 0
        if 0 < number < 1 or (number == 1 and part is parts[1]):
            raise SpellingError(
                f"{float(number):g} in a range with % signs is ambiguous. Give it a % sign too."
            )


def _span(text: str, parts: list[ParsedValue]) -> tuple[Fraction, Fraction, int]:
    """A range's first value, its step, and how many values it has."""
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
    if first < last < first + step:
        raise SpellingError(f"{quoted(text)} has a step longer than the range. Take a smaller one.")
    return first, step, (last - first) // step + 1


def _refuse_if_too_many(items: list[tuple[str, list[ParsedValue]]]) -> None:
    ranges = [(text, parts) for text, parts in items if len(parts) > 1]
    count = sum(_span(text, parts)[2] for text, parts in ranges)
    if count > limits.RANGE_VALUES:
        raise SpellingError(
            f"{quoted(','.join(text for text, _ in ranges))} has {count:,} values, and ranges "
            f"may have {limits.RANGE_VALUES:,}. Take a larger step."
        )


def _steps(text: str, parts: list[ParsedValue]) -> Iterator[ParsedValue]:
    first, step, count = _span(text, parts)
    unit = max(part.unit for part in parts)
    scale = parts[0].scale and Fraction(1)
    return (
        ParsedValue(parts[0].entry, first + index * step, unit, scale) for index in range(count)
    )
