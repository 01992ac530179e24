"""A cell is the text that was typed, or something that a spreadsheet made of it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum, auto
from typing import NamedTuple, TypeAlias

MOST_CELLS = 20_000_000  # from A1 to the last filled cell


class Kind(IntEnum):
    NUMBER = auto()
    FRACTION = auto()  # a number that is shown like 1/2
    DATE = auto()
    ERROR = auto()
    UNCALCULATED = auto()  # a formula that was saved without its result


class Stored(NamedTuple):
    kind: Kind
    text: str  # a number has a decimal point and no grouping; a date is like 2024-01-31
    sign: str = ""  # what a number's format shows beside it, such as %, $ or bb


Cell: TypeAlias = str | Stored
Row: TypeAlias = tuple[int, Sequence[Cell]]  # with its number, counted from 1


@dataclass(frozen=True)
class Sheet:
    rows: Iterable[Row]
    name: str = ""
    hidden: bool = False
    delimiter: str = ""  # between the cells of a text file


def text_of(cell: Cell) -> str:
    """The cell much as its spreadsheet shows it."""
    if isinstance(cell, str):
        return cell
    leads = len(cell.sign) == 1 and unicodedata.category(cell.sign) == "Sc"
    return cell.sign + cell.text if leads else cell.text + cell.sign


def number_cell(number: float, shown: str = "", *, percent: bool = False) -> Stored:
    """`shown` is what the cell's format puts around the digits."""
    if percent:
        return Stored(Kind.NUMBER, f"{Decimal(repr(number)).scaleb(2).normalize():f}", "%")
    text = repr(number).removesuffix(".0")
    if "/" in shown:
        return Stored(Kind.FRACTION, text)
    return Stored(Kind.NUMBER, text, re.sub(r"[\d.,'’()+−-]", "", shown).strip())


def letters(column: int) -> str:
    """A column's name in a spreadsheet, counting from 0."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


class TooLargeError(Exception):
    """A sheet reaches too far to be held. Its message is the name of its far corner."""


def check_extent(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise TooLargeError(f"{letters(columns - 1)}{rows}")
