"""Reads the estimates and shorthand that people type in a shared list: ~35, 35-40%, x, 9 outs."""

import re
from collections.abc import Mapping
from decimal import Decimal

from foldsheet.base.errors import warn
from foldsheet.poker.quantity import Input, Spelling
from foldsheet.sources.sheets.cells import Cell, CellKind
from foldsheet.study.values.spellings import quoted

UNKNOWN = ("?", "??", "???", "unknown", "not sure")
CHECK = "check"
_PLAYS = {
    CHECK: "check, checked, checks, check back, checked back, no bet, none, x, xb, x back",
    "call": "call, called, calls, check call, xc, x c",
    "fold": "fold, folded, folds, check fold, xf, x f",
}
_PLAY_CALLED = {word: play for play, words in _PLAYS.items() for word in words.split(", ")}

_ESTIMATE = re.compile(
    r"(?:[~≈]|about|around|roughly|maybe|approx\.?|ca\.)? ?(.+?) ?(?:-?ish|or so)? ?\?*", re.I
)
_NUMBER = r"\d+(?:\.\d+)?"
_SPAN = re.compile(rf"([^\d\s.+-]?)({_NUMBER}) ?(%|bb|x|) ?(?:[-–—]|to) ?\1?({_NUMBER}) ?(%|bb|x|)")
_OUTS = re.compile(r"(\d+) ?outs?", re.I)
_BOUND = re.compile(rf"(?:[<>≤≥]=?|under|over|below|above) ?\D?{_NUMBER}\D*|{_NUMBER}%?\+", re.I)
_SIZELESS = re.compile(r"x ?/? ?r|check[ /-]?raise[ds]?|raise[ds]?|bet|over-?bet|c-?bet", re.I)
_MONTHS = 12
_LONGEST = 60
_MOST_TOLD = 12


def play_called(text: str) -> str:
    """The check, call or fold that a text names, or "" if it names none."""
    return _PLAY_CALLED.get(re.sub(r"[ /-]+", " ", text.lower()), "")


def outs_in(text: str) -> int | None:
    found = _OUTS.fullmatch(_without_hedges(text)) if "out" in text.lower() else None
    return int(found[1]) if found else None


def plain_spelling(text: str, declared: Input) -> str:
    """An estimate as a plain value, and a span as its middle. Any other text is unchanged."""
    plain = _without_hedges(text)
    span = _SPAN.fullmatch(plain.lower())
    if not span or span[3] not in ("", span[5]):
        return plain
    low, high, sign = Decimal(span[2]), Decimal(span[4]), span[5]
    is_bare = not sign and not span[1]
    may_be_a_split = low + high == 100 and declared.spelling in (Spelling.SHARE, Spelling.FOLD)
    may_be_a_fraction = high <= _MONTHS and declared.spelling is Spelling.BET  # 2-3 for 2/3
    if low >= high or (is_bare and (may_be_a_split or may_be_a_fraction)):
        return plain
    return f"{span[1]}{((low + high) / 2).normalize():f}{sign}"


def _without_hedges(text: str) -> str:
    found = _ESTIMATE.fullmatch(text) if len(text) <= _LONGEST else None
    return found[1] if found else text


def why_too_rough(text: str, declared: Input) -> str | None:
    """What to tell the user of a cell that is poker talk, but gives no one value."""
    if _BOUND.fullmatch(text):
        return f"{quoted(text)} is a limit, not a value. Write your best guess."
    if declared.spelling is Spelling.BET and _SIZELESS.fullmatch(text):
        return (
            f"{quoted(text)} does not say how much. Write the size, like {declared.example}; "
            "or ? to try every size."
        )
    return None


def warn_how_read(place: str, readings: Mapping[str, str]) -> None:
    """One warning for the whole list. `readings` has what each rough text was taken for."""
    told = [f"{quoted(text)} as {reading}" for text, reading in readings.items()]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD:] = [f"and {len(told) - _MOST_TOLD:,} more like these"]
    if told:
        warn(f"{place}: read {', '.join(told)}.")


# Recognises the dates that spreadsheets make of typed fractions.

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
    if not isinstance(cell, str) and cell.kind is not CellKind.DATE:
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
