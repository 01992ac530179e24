"""Decides whether a river bet that was called was a bluff."""

from foldsheet.poker.cards.card import RANKS

_STRAIGHTS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]


def is_bluff(hand: str, board: str, *, has_won: bool) -> bool:
    """It lost, holding less than second pair. A better hand that lost was bet for value."""
    own, shared = hand[::2], board[::2]
    suits = hand[1::2] + board[1::2]
    second = sorted({*map(RANKS.index, shared)})[-2]
    paired = [RANKS.index(rank) for rank in own if (own + shared).count(rank) > 1]
    return not (
        has_won
        or any(rank >= second for rank in paired)
        or sum(map(shared.count, own)) > 1
        or any(suits.count(suit) >= 5 for suit in hand[1::2])
        or any(ranks <= {*own, *shared} and not ranks <= {*shared} for ranks in _STRAIGHTS)
    )
