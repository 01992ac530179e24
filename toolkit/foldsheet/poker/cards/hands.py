"""Playing cards as people type them, and the 1,326 hands and 169 cells, numbered for arrays."""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldsheet.base.errors import SpellingError
from foldsheet.base.phrasing import how_many

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARD_PATTERN = f"[{RANKS}][{SUITS}]"

SUIT_SIGNS = str.maketrans(SUITS, "♣♦♥♠")
# Phones follow a suit symbol with an invisible mark that chooses between text and emoji.
_SUIT_LETTERS = str.maketrans("CDHS♣♦♥♠♧♢♡♤", SUITS * 3, "\ufe0e\ufe0f")
_BETWEEN_CARDS = re.compile(r"[\s,;/|()\[\]{}-]+")

Part = Literal["hand", "board", "range", "their_range", "my_range", "act", "fold"]


class CardsError(SpellingError):
    """Cards or a range that cannot be used. `part` says which input is at fault."""

    def __init__(self, part: Part, message: str) -> None:
        super().__init__(message)
        self.part = part


class Card(NamedTuple):
    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + self.suit


def read_hand(text: str) -> tuple[Card, Card]:
    """Two hole cards, in the order given."""
    cards = _read_cards(text, "hand", example="AhKh")
    if len(cards) != 2:
        count = how_many(len(cards), "card")
        raise CardsError("hand", f'"{text}" has {count}. A hand has two, such as AhKh.')
    return cards[0], cards[1]


def read_board(text: str) -> tuple[Card, ...]:
    """The shared cards, in the order given: none before the flop."""
    cards = _read_cards(text, "board", example="Qh7h2c")
    if len(cards) not in (0, 3, 4, 5):
        count = how_many(len(cards), "card")
        raise CardsError(
            "board",
            f'"{text}" has {count}. '
            "A board has three, four or five, such as Qh7h2c, or none before the flop.",
        )
    return cards


def card_text(card: Card) -> str:
    return card.rank + card.suit.translate(SUIT_SIGNS)


def with_suit_signs(cards: Iterable[Card]) -> str:
    return "".join(map(card_text, cards))


def standard_spelling(text: str) -> str:
    """Ranks as capitals and suits as small letters, so that "10♥" becomes "Th"."""
    return text.upper().replace("10", "T").translate(_SUIT_LETTERS)


def _read_cards(text: str, part: Part, example: str) -> tuple[Card, ...]:
    letters = _BETWEEN_CARDS.sub("", standard_spelling(text))
    if not re.fullmatch(f"({CARD_PATTERN})*", letters):
        raise CardsError(
            part,
            f'"{text}" cannot be read as cards. Give each a rank (2 to 9, T, J, Q, K or A) '
            f"and then a suit (c, d, h or s), such as {example}.",
        )
    cards = tuple(map(Card, letters[::2], letters[1::2]))
    for card in cards:
        if cards.count(card) > 1:
            raise CardsError(part, f'"{text}" repeats {card}. Give each card only once.')
    return cards


# The 1,326 two-card hands and the 169 cells of the 13 × 13 grid, numbered for use in arrays.
# A range is an array with a weight for each hand. Cells run as players read the grid: AA, AKs and
# so on to A2s, then AKo, KK and the rest of the second row.

Integers = NDArray[np.intp]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Board = tuple[Card, ...]

DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
SIDE = len(RANKS)

# The two cards of each hand, as places in the deck. The higher card is first.
HANDS: Integers = np.column_stack(np.tril_indices(len(DECK), -1))
HAND_RANKS, HAND_SUITS = np.divmod(HANDS, len(SUITS))
IS_SUITED: Flags = HAND_SUITS[:, 0] == HAND_SUITS[:, 1]


def _cell_name(row: int, column: int) -> str:
    ranks = RANKS[::-1][min(row, column)] + RANKS[::-1][max(row, column)]
    return ranks + ("" if row == column else "s" if row < column else "o")


CELLS = tuple(_cell_name(row, column) for row in range(SIDE) for column in range(SIDE))
_HIGH, _LOW = SIDE - 1 - HAND_RANKS.T
CELL_OF_HAND: Integers = np.where(IS_SUITED, _HIGH * SIDE + _LOW, _LOW * SIDE + _HIGH)
CELL_SIZES: Integers = np.bincount(CELL_OF_HAND)  # 6 for a pair, 4 if suited, 12 if offsuit


def card_numbers(cards: Iterable[Card]) -> Integers:
    return np.array([DECK.index(card) for card in cards], dtype=np.intp)


def hand_numbers(pairs: Integers) -> Integers:
    """The place in `HANDS` of each pair of card numbers, which lie along the last axis."""
    high, low = pairs.max(axis=-1), pairs.min(axis=-1)
    return np.asarray(high * (high - 1) // 2 + low)


def hand_name(hand: int) -> str:
    return "".join(str(DECK[card]) for card in HANDS[hand])


def card_bits(cards: Integers) -> NDArray[np.int64]:
    """Each set of cards along the last axis as one number, with a bit for each card."""
    return np.asarray((np.int64(1) << cards).sum(axis=-1))


HAND_BITS = card_bits(HANDS)


def unblocked(cards: Iterable[Card]) -> Flags:
    """Which hands hold none of these cards."""
    return np.asarray(HAND_BITS & card_bits(card_numbers(cards)) == 0)


def can_meet(ours: Integers, theirs: Integers) -> Flags:
    """For each of our hands and each of theirs, whether they have no card in common."""
    return np.asarray(HAND_BITS[ours, None] & HAND_BITS[theirs] == 0)


def by_cell(amounts: Floats) -> Floats:
    """The sum in each cell of an amount for each hand."""
    return np.asarray(np.bincount(CELL_OF_HAND, amounts, len(CELLS)), dtype=float)


def share_of(part: Floats | float, whole: Floats | float) -> Floats:
    """The part over the whole, and NaN where there is no whole."""
    return np.asarray(part / np.where(np.greater(whole, 0), whole, np.nan))
