"""Recognises the dates that spreadsheets make of typed fractions."""

import re

from foldsheet.sources.sheets.cells import Cell, Kind
from foldsheet.values.spellings import quoted

_MONTH_NAMES = (  # how each begins in the languages of western Europe
    "jan|jän|ene|gen",
    "feb|fév|fev",
    "mar|mär|mrz|mrt|maa",
    "apr|avr|abr",
    "may|mai|mei|mag|maj",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aoû|ago",
    "sep|set",
    "oct|okt|ott|out(?!s)",
    "nov",
    "dec|dez|déc|dic",
)
_MONTH = rf"(?:{'|'.join(_MONTH_NAMES)})[^\W\d]*\.?"
_TIME = r"(?:[ t]\d\d?:\d\d.*)?"
_DATES = [
    re.compile(pattern + _TIME)
    for pattern in (
        rf"(\d\d?)\.?[ /-]?({_MONTH})(?:[ /-]\d{{2,4}})?",
        rf"({_MONTH})[ /-]?(\d\d?)(?:,?[ /-]\d{{2,4}})?",
        r"\d{4}[./-](\d\d?)[./-](\d\d?)",
        r"(\d\d?)[./-](\d\d?)[./-](?:\d\d|\d{4})",
        r"(0\d)/(\d\d)",
        r"(\d\d?)月(\d\d?)日",
    )
]


def date_fault(cell: Cell) -> str | None:
    """What to tell the user, if the cell is a date."""
    if not isinstance(cell, str) and cell.kind is not Kind.DATE:
        return None
    text = cell if isinstance(cell, str) else cell.text
    found = next(filter(None, (each.fullmatch(text.lower()) for each in _DATES)), None)
    if found is None:
        return None
    small, large = sorted(map(_number, found.groups()))
    typed = f"{small}/{large}" if 0 < small < large <= 12 else "1/2"
    return (
        f"{quoted(text)} is a date. Excel turns a typed {typed} into a date. "
        f"Format the column as text and type it again, or write it like {_percent(typed)}."
    )


def _number(part: str) -> int:
    if part.isdigit():
        return int(part)
    return next(month for month, names in enumerate(_MONTH_NAMES, 1) if re.match(names, part))


def _percent(fraction: str) -> str:
    above, below = map(int, fraction.split("/"))
    return f"{100 * above / below:.4g}%"
