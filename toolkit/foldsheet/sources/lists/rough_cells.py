"""Reads the estimates and shorthand that people type in a shared list: ~35, 35-40%, x, 9 outs."""

import re
from collections.abc import Mapping
from decimal import Decimal

from foldsheet.errors import warn
from foldsheet.poker.declaration import Input, Spelling
from foldsheet.values.spellings import quoted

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
