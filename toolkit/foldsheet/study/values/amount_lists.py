"""Reads a tournament's stacks or payouts: several amounts that together are one value."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from foldsheet.base import limits
from foldsheet.base.errors import SpellingError
from foldsheet.poker import entries
from foldsheet.poker.quantity import Input, Spelling
from foldsheet.poker.tournament.icm import SEPARATOR
from foldsheet.study.values.spellings import quoted, read
from foldsheet.study.values.value import Value

# Where spaces, semicolons or slashes part the amounts, a comma before three digits is a thousand.
_OTHER_SEPARATOR = re.compile(r"[;/|]|\s[^\w\s]?\d")
_ALL_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2},[1-9]\d\d(?:,[1-9]\d{0,2},[1-9]\d\d)+")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d]|,\d)")
_BETWEEN = re.compile(r"\s*[,;/|]\s*|(?<=[\w%])\s+(?=[^\w\s]?\d)")


def read_amount_list(declared: Input, given: object) -> Value:
    """The value is the amounts as one tidy text, such as "14.5, 39, 25"."""
    texts = _texts(declared, given)
    is_percent = declared == entries.payouts and any(text.endswith("%") for text in texts)
    percent_sign = "%" if is_percent else ""
    each_amount = replace(declared, spelling=Spelling.AMOUNT)
    values = [_amount(each_amount, text.removesuffix(percent_sign)) for text in texts]
    units = sorted(({value.unit for value in values} | {percent_sign}) - {""})
    if len(units) > 1:
        raise SpellingError(f"{' and '.join(units)} are mixed. Give every amount in one unit.")
    amounts, unit = [float(value.amount) for value in values], "".join(units)
    if declared == entries.stacks:
        _check_stacks(amounts)
        return Value(declared, _written(amounts, ""), unit)
    _check_payouts(amounts)
    return Value(declared, _written(amounts, unit))  # its unit is not that of the chips


def _texts(declared: Input, given: object) -> list[str]:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | dict):
        return [text for each in given for text in _texts(declared, each)]
    typed = str(given).strip().strip("'[]()")
    if _OTHER_SEPARATOR.search(typed):
        typed = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), typed)
        if re.search(r"\d,\d", typed):
            raise SpellingError(
                f"{quoted(str(given))} has commas that could part amounts or be decimal. "
                f"Write it like {declared.example}, with points for decimals."
            )
    texts = [text for text in _BETWEEN.split(typed) if text]
    if _ALL_IN_THOUSANDS.fullmatch(typed) and any(len(text) < 3 for text in texts):
        raise SpellingError(
            f"{quoted(typed)} could be {len(texts)} amounts, or {len(texts) // 2} in thousands. "
            f"Write {'/'.join(texts)}, or "
            f"{'/'.join(map(''.join, zip(texts[::2], texts[1::2], strict=True)))}."
        )
    if any(re.match(r"0\d", text) for text in texts):
        raise SpellingError(
            f"{quoted(str(given))} has commas within amounts, but a comma parts them. "
            "Write 14500,39000 or 14.5k,39k."
        )
    return texts


def _amount(declared: Input, text: str) -> Value:
    parsed = read(declared, text)
    amount = float(parsed.number or 0)
    if amount and not limits.SMALLEST_AMOUNT <= amount <= limits.LARGEST_AMOUNT:
        raise SpellingError(
            f"{quoted(text)} is out of range. Give amounts from {limits.SMALLEST_AMOUNT} to "
            f"{limits.LARGEST_AMOUNT:,}."
        )
    return Value(declared, amount, parsed.unit)


def _check_stacks(stacks: list[float]) -> None:
    if len(stacks) < 2:
        raise SpellingError(
            "Give a stack for each player left: yours, your opponent's, then the rest, such as "
            f"{entries.stacks.example}. For one effective stack, use stack."
        )
    if len(stacks) > limits.PLAYERS:
        raise SpellingError(
            f"There are {len(stacks)} stacks, and prize money is worked out for at most "
            f"{limits.PLAYERS} players. Before the final table, give a bubble factor in their "
            "place, such as 1.3."
        )
    if not all([stacks[0], *stacks[2:]]):
        raise SpellingError(
            "Only your opponent, the second stack, may have 0 behind, by being all-in. "
            "Leave out players who are out."
        )


def _check_payouts(payouts: list[float]) -> None:
    if not any(payouts):
        raise SpellingError(f"No prize is given. Write them like {entries.payouts.example}.")
    for place, (higher, lower) in enumerate(pairwise(payouts), start=1):
        if lower > higher:
            raise SpellingError(
                f"Place {place + 1} would pay {lower:g}, which is more than the {higher:g} of "
                f"place {place}. List the prizes from first place down, with no comma in an amount."
            )


def _written(amounts: list[float], unit: str) -> str:
    is_sign = len(unit) == 1 and unit != "%" and not unit.isalpha()
    before, after = (unit, "") if is_sign else ("", unit if unit in ("", "%") else f" {unit}")
    numbers = (np.format_float_positional(amount, trim="-") for amount in amounts)
    return SEPARATOR.join(before + number + after for number in numbers)
