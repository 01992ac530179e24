"""Notices what a shell leaves of an unquoted amount: $100 becomes 00, and $2.50 becomes .50."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from foldsheet.poker.inputs import INPUTS
from foldsheet.system.errors import InputError, warn

_HINT = "If you typed a $ sign, the shell took it. Put the amount in single quotes, as in '$100'."
_SURELY_EATEN = re.compile(r"0\d+(\.\d+)?|--[a-z-]+|")
_LIKELY_EATEN = re.compile(r"\.\d\d")


@contextmanager
def minding_dollars(given: Mapping[str, Any]) -> Iterator[None]:
    amounts = [
        (declared.flag, text)
        for name, declared in INPUTS.items()
        if declared.quantity.unit.is_amount
        for text in given.get(name) or ()
    ]
    for flag, text in amounts:
        first = text.partition(",")[0].strip()
        if _SURELY_EATEN.fullmatch(first):
            raise InputError(f'{flag}: "{text}" is not an amount. {_HINT}')
        if _LIKELY_EATEN.fullmatch(first):
            warn(f"{flag} {first} is read as 0{first}. {_HINT}")
    try:
        yield
    except InputError as error:
        if any(text == "0" and flag in str(error) for flag, text in amounts):
            raise InputError(f"{error} {_HINT}") from None
        raise
