"""Chooses the hands that each member should look at again, and tells what happened in them."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain, zip_longest

from foldsheet.analysis.histories.hand import CALL, FOLD, PREFLOP, STREETS, Bet, Hand, seats_in
from foldsheet.poker.cards.hands import RANKS
from foldsheet.study.values.notation import rounded


class Reason(Enum):
    LOST_CALL = "You called on the river and lost"
    CALLED_BLUFF = "Your river bluff was called"
    STRONG_FOLD = "You folded top pair or better"
    LARGE_BET = "One of your largest bets"


@dataclass(frozen=True, order=True)
class HandToReview:
    big_blinds: float  # of the bet, as far as it could be called
    order: int
    reason: Reason = field(compare=False)
    player: str = field(compare=False)
    bet: Bet = field(compare=False)
    hand: Hand = field(compare=False)

    @property
    def is_own_bet(self) -> bool:
        return self.bet.bettor == self.player

    @property
    def act(self) -> str:
        return "last" if self.bet.in_position == self.is_own_bet else "first"

    @property
    def cards(self) -> str:
        """The higher card first."""
        cards = self.hand.cards[:2], self.hand.cards[2:]
        return "".join(sorted(cards, key=lambda card: -RANKS.index(card[0])))

    @property
    def seats(self) -> str:
        seats, [opponent] = (
            seats_in(self.hand),
            {self.bet.bettor, *self.bet.opponents} - {self.player},
        )
        return f"{seats[self.player]} against {seats[opponent]}"

    @property
    def action(self) -> str:
        """Up to the answer to the bet, by seats and in big blinds."""
        bets = self.hand.bets[: self.hand.bets.index(self.bet) + 1]
        streets = (
            (STREETS[street], [bet for bet in bets if bet.street == street])
            for street in range(self.bet.street + 1)
        )
        return " ".join(f"{name.capitalize()}: {self._told(name, own)}." for name, own in streets)

    def in_big_blinds(self, chips: int) -> str:
        return rounded(chips / self.hand.big_blind, 1, trimmed=True)

    def _told(self, street: str, bets: list[Bet]) -> str:
        unbet = "limped" if street == STREETS[PREFLOP] else "checked"
        return ", ".join(chain.from_iterable(map(self._moves, bets))) or unbet

    def _moves(self, bet: Bet) -> Iterator[str]:
        seats = seats_in(self.hand)
        if bet.in_position and not bet.facing:
            yield f"{' and '.join(sorted(map(seats.__getitem__, bet.opponents)))} checked"
        verb = "raised to" if bet.facing else "bet"
        all_in = " (all-in)" if bet.bet >= bet.stack else ""
        yield f"{seats[bet.bettor]} {verb} {self.in_big_blinds(bet.matched)}{all_in}"
        for player, answer in bet.answers.items():
            if answer == CALL or (answer == FOLD and bet.street != PREFLOP):
                yield f"{seats[player]} {answer}ed"
            elif bet is self.bet:
                yield f"{seats[player]} raised"


class Shortlist:
    """Keeps each member's largest few for each reason."""

    def __init__(self, most: int) -> None:
        self._most, self._offers = most, 0
        self._kept: dict[tuple[str, Reason], list[HandToReview]] = defaultdict(list)

    def wants(self, member: str, reason: Reason, bet: Bet, hand: Hand) -> bool:
        kept = self._kept[member, reason]
        return len(kept) < self._most or bet.matched / hand.big_blind > kept[0].big_blinds

    def offer(self, member: str, reason: Reason, player: str, bet: Bet, hand: Hand) -> None:
        if self.wants(member, reason, bet, hand):
            self._offers += 1
            each = HandToReview(
                bet.matched / hand.big_blind, -self._offers, reason, player, bet, hand
            )
            kept = self._kept[member, reason]
            (heapq.heappush if len(kept) < self._most else heapq.heapreplace)(kept, each)

    def chosen(self) -> dict[str, list[HandToReview]]:
        """The reasons take turns, and no hand comes twice."""
        found = {}
        for member in dict.fromkeys(member for (member, _), kept in self._kept.items() if kept):
            ranked = (sorted(self._kept.get((member, each), ()), reverse=True) for each in Reason)
            by_hand: dict[int, HandToReview] = {}
            for each in filter(None, chain.from_iterable(zip_longest(*ranked))):
                by_hand.setdefault(each.hand.identity, each)
            found[member] = sorted([*by_hand.values()][: self._most], reverse=True)
        return found
