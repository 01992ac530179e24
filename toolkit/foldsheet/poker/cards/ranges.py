"""Ranges in the usual shorthand, such as "QQ+, AQs, A5s-A2s, KQo:0.5"."""

import re
from itertools import combinations, product
from typing import NamedTuple

from foldsheet.errors import warn
from foldsheet.poker.cards.card import (
    CARD_PATTERN,
    RANKS,
    SUITS,
    Card,
    CardsError,
    standard_spelling,
)

Combination = frozenset[Card]

_ACE = RANKS.index("A")
_EXAMPLE = "QQ+,AQs,A5s-A2s,KQo:0.5"
_DASHES = str.maketrans("–—−", "---")


class _StartingHand(NamedTuple):
    """One cell of the 13 × 13 grid, or with no suffix both the suited and the offsuit cell."""

    high: int
    low: int
    suffix: str

    def __str__(self) -> str:
        return RANKS[self.high] + RANKS[self.low] + self.suffix

    @property
    def gap(self) -> int:
        return self.high - self.low

    def combinations(self) -> list[Combination]:
        suits_by_suffix = {
            "s": zip(SUITS, SUITS, strict=True),
            "o": (suits for suits in product(SUITS, SUITS) if suits[0] != suits[1]),
            "": product(SUITS, SUITS) if self.gap else combinations(SUITS, 2),
        }
        return [
            frozenset({Card(RANKS[self.high], first), Card(RANKS[self.low], second)})
            for first, second in suits_by_suffix[self.suffix]
        ]


def read_range(text: str) -> dict[Combination, float]:
    """The weight of each combination. The last weight given wins, and 0 takes it out."""
    weights: dict[Combination, float] = {}
    for entry in _entries(text):
        hands, colon, weight = entry.partition(":")
        weights |= dict.fromkeys(
            _read_hands(hands, entry), _read_weight(weight, entry) if colon else 1.0
        )
    if not any(weights.values()):
        raise CardsError("range", f'"{text}" holds no hands. Give some, such as {_EXAMPLE}.')
    return {combination: weight for combination, weight in weights.items() if weight}


def _entries(text: str) -> list[str]:
    # Split at its comma, "AA:0,75" would pass for no aces and every seven-five.
    if decimal_comma := re.search(r"[^\s,;]*:\s*0,\d+%?(?![^\s,;])", text):
        raise CardsError(
            "range",
            f'"{decimal_comma[0]}" seems to have a decimal comma. Write weights with a point, '
            "such as KQo:0.5, or put a space after the comma if a new hand starts there.",
        )
    closed_up = re.sub(r" ?([-:]) ?| ([+%])", r"\1\2", " ".join(text.translate(_DASHES).split()))
    return re.findall(r"[^ ,;]+", closed_up)


def _read_weight(text: str, entry: str) -> float:
    if number := re.fullmatch(r"(\d+\.?\d*|\.\d+)(%?)", text):
        weight = float(number[1]) / (100 if number[2] else 1)
        if weight <= 1:
            return weight
    raise CardsError(
        "range", f'"{entry}" needs a weight from 0 to 1 or 0% to 100%, such as KQo:0.5 or KQo:50%.'
    )


def _read_hands(text: str, entry: str) -> list[Combination]:
    if text.lower() in ("any", "random"):
        deck = [Card(rank, suit) for rank in RANKS for suit in SUITS]
        return [frozenset(cards) for cards in combinations(deck, 2)]
    text = standard_spelling(text)
    if re.fullmatch(CARD_PATTERN * 2, text):
        if text[:2] == text[2:]:
            raise CardsError("range", f'"{entry}" repeats {text[:2]}. Give two different cards.')
        return [frozenset({Card(*text[:2]), Card(*text[2:])})]
    first, last = _read_ends(text, entry)
    return [each for hand in _between(first, last, entry) for each in hand.combinations()]


def _read_ends(text: str, entry: str) -> list[_StartingHand]:
    """The lowest and highest hands of a run. A lone hand is both."""
    if "-" in text:
        return sorted(_read_starting_hand(end, entry) for end in text.split("-", 1))
    first = _read_starting_hand(text.removesuffix("+"), entry)
    if not text.endswith("+"):
        return [first, first]
    if first.gap == 0:
        return [first, first._replace(high=_ACE, low=_ACE)]
    if first.gap == 1 and first.high != _ACE:
        # Players and programs disagree about whether both cards of a connector climb.
        warn(
            f'"{entry}" is read as {first} alone, since + raises only the lower card. '
            f"For the higher connectors too, write {first}-AK{first.suffix}."
        )
    return [first, first._replace(low=first.high - 1)]


def _read_starting_hand(text: str, entry: str) -> _StartingHand:
    if not re.fullmatch(f"[{RANKS}]{{2}}[sO]?", text):
        raise CardsError(
            "range",
            f'"{entry}" cannot be read as part of a range. '
            "Write hands such as QQ, AK, AQs, KQo, TT+, A5s-A2s, AhKh, KQo:0.5 or any.",
        )
    low, high = sorted(map(RANKS.index, text[:2]))
    if low == high and text[2:]:
        raise CardsError("range", f'"{entry}" gives a pair an s or an o. Write just {text[:2]}.')
    return _StartingHand(high, low, text[2:].lower())


def _between(first: _StartingHand, last: _StartingHand, entry: str) -> list[_StartingHand]:
    if first.suffix == last.suffix:
        lows = range(first.low, last.low + 1)
        if first.gap == last.gap:
            return [first._replace(high=low + first.gap, low=low) for low in lows]
        if first.high == last.high and last.gap:
            return [first._replace(low=low) for low in lows]
    raise CardsError(
        "range",
        f'"{entry}" joins hands of different kinds. A dash joins two pairs (99-66), '
        "or hands with the same suffix and the same top card (A5s-A2s) or gap (T9s-65s).",
    )
