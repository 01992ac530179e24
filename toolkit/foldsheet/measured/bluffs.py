"""Decides whether a river bet that was called was a bluff."""

from foldsheet.poker.cards.card import read_board
from foldsheet.poker.cards.classes import MADE, made_classes
from foldsheet.poker.cards.shorthand import read_hand_or_cell

_WEAKEST_VALUE_BET = MADE.index("second pair")


def is_bluff(hand: str, board: str, *, has_won: bool) -> bool:
    """A bluff lost with less than second pair. A better hand that lost was bet for value."""
    if has_won:
        return False
    *_, [number] = read_hand_or_cell(hand)
    return bool(made_classes(read_board(board))[number] > _WEAKEST_VALUE_BET)
