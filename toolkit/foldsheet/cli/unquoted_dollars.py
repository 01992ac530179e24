"""Notices what a shell leaves of an unquoted amount: $100 becomes 00, and $2.50 becomes .50."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from foldsheet.errors import InputError, warn
from foldsheet.options import flag_for
from foldsheet.poker.inputs import INPUTS

_HINT = "If you typed a $ sign, the shell took it. Put the amount in single quotes, as in '$100'."
_TAKE_AMOUNTS = {flag_for(name) for name, each in INPUTS.items() if each.unit.is_amount}
_NOTHING = re.compile(r"|--(?!help$)[a-z-]+")
_SURELY_EATEN = re.compile(r"0\d+(\.\d+)?")
_LIKELY_EATEN = re.compile(r"\.\d\d")


@contextmanager
def catching_unquoted_dollars(arguments: Sequence[str]) -> Iterator[None]:
    words = [word for argument in arguments for word in argument.split("=", 1)]
    amounts = [
        (flag, text.partition(",")[0])
        for flag, text in pairwise([*words, ""])
        if flag in _TAKE_AMOUNTS
    ]
    for flag, text in amounts:
        if _NOTHING.fullmatch(text):
            raise InputError(f"{flag} has no value. {_HINT}")
        if _SURELY_EATEN.fullmatch(text):
            raise InputError(f'{flag}: "{text}" is not an amount. {_HINT}')
        if _LIKELY_EATEN.fullmatch(text):
            warn(f"{flag} {text} is read as 0{text}. {_HINT}")
    try:
        yield
    except InputError as error:
        if any(text == "0" and flag in str(error) for flag, text in amounts):
            raise InputError(f"{error}\n{_HINT}") from None
        raise
