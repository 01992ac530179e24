"""The exact equity of a hand against a calling range, on any street.

Dealing out 1,712,304 boards for every combination would take minutes, so boards are counted in
groups. First suits are ignored, which leaves at most 6,188 draws of ranks, each of which can come
in a known number of ways. Then each suit corrects the boards that hold three or more of it, as
only those allow a flush. No board holds three of two suits, so the corrections never overlap.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foldsheet.errors import FoldsheetError
from foldsheet.phrasing import counted
from foldsheet.poker.cards.card import RANKS, SUITS, Card, CardsError, read_board, read_hand
from foldsheet.poker.cards.ranges import Combination, read_range

Ranks = tuple[int, ...]
Integers = NDArray[np.int64]

_ALL_RANKS = range(len(RANKS))
_FULL_BOARD = 5
_NO_HAND = 7463  # phevaluator places hands from 1, a royal flush, down to 7,462.
_CHOOSE = np.array([[comb(left, drawn) for drawn in range(6)] for left in range(5)])


@dataclass(frozen=True)
class Showdown:
    hand: tuple[Card, Card]
    board: tuple[Card, ...]
    range: str
    equity: float
    combinations: int  # Those that the hand and the board do not block.

    @property
    def inputs(self) -> dict[str, str]:
        """As they would be typed."""
        hand, board = ("".join(map(str, cards)) for cards in (self.hand, self.board))
        return {"hand": hand, "board": board, "range": self.range}

    @property
    def method(self) -> str:
        return f"exact, against {counted(self.combinations, 'combination')}"


@lru_cache(maxsize=4096)
def showdown(hand: str, board: str, calling_range: str) -> Showdown:
    """Our share of the pot when the rest of the board is dealt. Ties split it."""
    ours, shared = read_hand(hand), read_board(board)
    for card in shared:
        if card in ours:
            raise CardsError(
                "board", f'"{board}" has {card}, which is in the hand. Give each card only once.'
            )
    live = frozenset(
        (theirs, weight)
        for theirs, weight in read_range(calling_range).items()
        if theirs.isdisjoint(ours + shared)
    )
    if not live:
        raise CardsError(
            "range",
            f'"{calling_range}" is wholly blocked: each of its hands needs a card from the hand '
            "or the board. Add hands that the opponent can hold.",
        )
    equity = _range_equity(frozenset(ours), frozenset(shared), live)
    return Showdown(ours, shared, calling_range.strip(), equity, len(live))


@lru_cache(maxsize=256)
def _range_equity(
    ours: Combination, board: frozenset[Card], live: frozenset[tuple[Combination, float]]
) -> float:
    shares = (weight * _hand_equity(ours, theirs, board) for theirs, weight in live)
    return fsum(shares) / fsum(weight for _, weight in live)


def _hand_equity(ours: Combination, theirs: Combination, board: frozenset[Card]) -> float:
    groups = ours, theirs, board
    lead = _lead_without_flushes(*map(_ranks, groups))
    for suit in SUITS:
        lead += _lead_from_flushes(*(_SuitView.of(cards, suit) for cards in groups))
    boards = comb(52 - sum(map(len, groups)), _FULL_BOARD - len(board))
    return (boards + lead) / (2 * boards)


class _SuitView(NamedTuple):
    """All that matters about some cards when only one suit can make a flush."""

    ranks: Ranks
    suited: int  # One bit for each rank held in that suit.

    @classmethod
    def of(cls, cards: frozenset[Card], suit: str) -> "_SuitView":
        return cls(_ranks(cards), _bits(_ranks(card for card in cards if card.suit == suit)))


@lru_cache(maxsize=4096)
def _lead_without_flushes(ours: Ranks, theirs: Ranks, board: Ranks) -> int:
    """Boards won less boards lost, if there were no such hand as a flush."""
    left = len(SUITS) - _tally(ours + theirs + board)
    results = np.sign(_plain_places(theirs, board) - _plain_places(ours, board))
    return int(_ways_to_draw(_FULL_BOARD - len(board), left) @ results)


@lru_cache(maxsize=4096)
def _lead_from_flushes(ours: _SuitView, theirs: _SuitView, board: _SuitView) -> int:
    """What flushes in one suit add to that lead."""
    to_come = _FULL_BOARD - len(board.ranks)
    seen_in_suit = ours.suited | theirs.suited | board.suited
    left = len(SUITS) - _tally(ours.ranks + theirs.ranks + board.ranks)
    left_in_other_suits = left - [not seen_in_suit >> rank & 1 for rank in _ALL_RANKS]
    lead = 0
    for in_suit in range(max(0, 3 - board.suited.bit_count()), to_come + 1):
        suited, draws = _split_draws(in_suit, to_come - in_suit)
        ways = (suited & seen_in_suit == 0) * _ways_to_draw(to_come - in_suit, left_in_other_suits)
        our_plain = _plain_places(ours.ranks, board.ranks)[draws]
        their_plain = _plain_places(theirs.ranks, board.ranks)[draws]
        our_best = np.minimum(our_plain, _flush_places()[suited | board.suited | ours.suited])
        their_best = np.minimum(their_plain, _flush_places()[suited | board.suited | theirs.suited])
        change = np.sign(their_best - our_best) - np.sign(their_plain - our_plain)
        lead += int(np.sum(ways * change))
    return lead


@cache
def _draws(size: int) -> list[Ranks]:
    return list(combinations_with_replacement(_ALL_RANKS, size))


@cache
def _draw_tallies(size: int) -> Integers:
    return np.array([_tally(draw) for draw in _draws(size)])


def _ways_to_draw(size: int, left: Integers) -> Integers:
    """How many sets of cards give each draw, with so many left of each rank."""
    ways: Integers = _CHOOSE[left, _draw_tallies(size)].prod(axis=1)
    return ways


@cache
def _split_draws(in_suit: int, in_other_suits: int) -> tuple[Integers, Integers]:
    """A column of the ranks that may come in one suit, and a grid of positions in `_draws`.

    Each row of the grid completes those ranks with every draw from the other suits.
    """
    position = {draw: index for index, draw in enumerate(_draws(in_suit + in_other_suits))}
    suited = list(combinations(_ALL_RANKS, in_suit))
    grid = [
        [position[tuple(sorted(ranks + others))] for others in _draws(in_other_suits)]
        for ranks in suited
    ]
    return np.array([[_bits(ranks)] for ranks in suited]), np.array(grid)


@lru_cache(maxsize=256)
def _plain_places(hand: Ranks, board: Ranks) -> Integers:
    """The hand's place after each draw, flushes aside."""
    draws = _draws(_FULL_BOARD - len(board))
    return np.array([_plain_place(tuple(sorted(hand + board + draw))) for draw in draws])


@cache
def _plain_place(ranks: Ranks) -> int:
    if max(map(ranks.count, ranks)) > len(SUITS):
        return _NO_HAND
    # Dealing the suits in turn to sorted ranks repeats no card and makes no flush.
    return _place((rank, turn % len(SUITS)) for turn, rank in enumerate(ranks))


@cache
def _flush_places() -> Integers:
    """The place of the best flush, looked up by the bits of the ranks held in its suit."""
    places = np.full(1 << len(RANKS), _NO_HAND)
    for size in (5, 6, 7):
        for ranks in combinations(_ALL_RANKS, size):
            places[_bits(ranks)] = _place((rank, 0) for rank in ranks)
    return places


def _place(ranks_and_suits: Iterable[tuple[int, int]]) -> int:
    try:
        from phevaluator.evaluator import evaluate_cards
    except ImportError as error:
        raise FoldsheetError(
            "Equity from cards needs the package phevaluator (the optional extra `cards`). "
            "Install it with: python -m pip install phevaluator"
        ) from error
    return int(evaluate_cards(*(rank * len(SUITS) + suit for rank, suit in ranks_and_suits)))


def _ranks(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted(RANKS.index(card.rank) for card in cards))


def _bits(ranks: Ranks) -> int:
    return sum(1 << rank for rank in ranks)


def _tally(ranks: Ranks) -> Integers:
    return np.array([ranks.count(rank) for rank in _ALL_RANKS])
