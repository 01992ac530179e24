"""Takes hands one by one, and keeps only what the outputs need of them."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from foldsheet.formula.arrays import Array
from foldsheet.measured.bet_rows import BetRows
from foldsheet.measured.bluffs import is_bluff
from foldsheet.measured.counting import Setting, Tally, setting_of
from foldsheet.measured.counts import Counts, Kind, Viewpoint
from foldsheet.measured.hand import CALL, FOLD, RIVER, Bet, Hand


class Seen(NamedTuple):
    """Who has already brought a hand."""

    source: int  # the last of the members' paths that had it
    seats: frozenset[str]  # of the members who sat in it; empty text for an onlooker


class Played(NamedTuple):
    member: str  # empty if the hand's history does not say whose it is
    month: str
    room: str
    is_tournament: bool


@dataclass(frozen=True, order=True)
class LargeBet:
    big_blinds: float
    order: int
    bet: Bet = field(compare=False)
    hand: Hand = field(compare=False)


@dataclass(frozen=True)
class Measurements:
    counts: Counts
    hands: Counter[Played]  # a hand in which two members sat is here twice
    different_hands: int
    dates: dict[str, tuple[str, str]]  # each member's first and last
    largest_bets: dict[str, list[LargeBet]]  # by member, the largest first


class Recorder:
    def __init__(self, top: int) -> None:
        self._rows = BetRows()
        self._tally = Tally()
        self._top = top
        self._seen: dict[int, Seen] = {}
        self._hands: Counter[tuple[str, str, str, bool]] = Counter()
        self._largest: dict[str, list[LargeBet]] = defaultdict(list)

    def add(self, hand: Hand, source: int, member: str, player: str | None) -> bool:
        """Count a hand, or return False if this member brought it before.

        `player` is the member's screen name in this hand.
        """
        seat = hand.seats[player] if player else ""
        before = self._seen.get(hand.identity)
        if before and before.source == source and seat in before.seats:
            return False
        self._seen[hand.identity] = _seen_again(before, source, seat)
        self._hands[member, hand.date, hand.room, hand.is_tournament] += 1
        cards = hand.cards if player == hand.dealt_to else ""
        for bet in hand.bets:
            side = _side(player, bet)
            if side or not before:
                self._rows.add(bet, hand, member, side, cards if side else "")
            if setting := setting_of(bet, hand):
                if _is_new_to_pool(bet, hand, seat, side, before):
                    self._tally.add("", Viewpoint.POOL, setting, bet, hand, bet.response == FOLD)
                if side == "bettor":
                    self._add_own_bet(member, setting, bet, hand, cards)
                elif player in bet.answers:
                    has_folded = bet.answers[player] == FOLD
                    self._tally.add(member, Viewpoint.DEFENCE, setting, bet, hand, has_folded)
        return True

    def take_rows(self) -> Iterator[list[Array]]:
        """The batch of rows since the last call, if it has any. Calling it keeps memory flat."""
        self._tally.add_up()
        if self._rows:
            yield self._rows.take()

    def finish(self) -> Measurements:
        """All that was measured. The hands seen are forgotten, to leave the writers memory."""
        different, self._seen = len(self._seen), {}
        hands: Counter[Played] = Counter()
        dates: dict[str, tuple[str, str]] = {}
        for (member, date, room, is_tournament), count in sorted(self._hands.items()):
            hands[Played(member, date[:7], room, is_tournament)] += count
            if date:
                dates[member] = (dates.get(member, (date,))[0], date)
        largest = {member: sorted(bets, reverse=True) for member, bets in self._largest.items()}
        return Measurements(self._tally.counts(), hands, different, dates, largest)

    def _add_own_bet(self, member: str, setting: Setting, bet: Bet, hand: Hand, cards: str) -> None:
        response = bet.response
        self._tally.add(member, Viewpoint.OPPONENTS, setting, bet, hand, response == FOLD)
        if setting[0] is not Kind.FIRST_BET:
            return
        if cards[:2] in bet.board or cards[2:] in bet.board:  # unknown, or not to be believed
            return
        if bet.street == RIVER and response == CALL:
            was_bluff = is_bluff(cards, bet.board, has_won=bet.bettor in hand.winners)
            self._tally.add(member, Viewpoint.SHOWN, setting, bet, hand, was_bluff)
        largest = self._largest[member]
        big_blinds = min(bet.bet, bet.stack) / hand.big_blind
        if len(largest) < self._top:
            heapq.heappush(largest, LargeBet(big_blinds, -len(self._seen), bet, hand))
        elif big_blinds > largest[0].big_blinds:
            heapq.heapreplace(largest, LargeBet(big_blinds, -len(self._seen), bet, hand))


def _side(player: str | None, bet: Bet) -> str:
    if player == bet.bettor:
        return "bettor"
    return "defender" if player in bet.opponents else ""


@lru_cache(maxsize=2**12)  # so that a million hands share a few of these
def _seen_again(before: Seen | None, source: int, seat: str) -> Seen:
    return Seen(source, frozenset([seat, *(before.seats if before else ())]))


def _is_new_to_pool(bet: Bet, hand: Hand, seat: str, side: str, before: Seen | None) -> bool:
    """A member is not their own opponent, but becomes one when a second member sat there too."""
    if before is None:
        return side != "defender"
    if len(before.seats) > 1 or seat in before.seats:
        return False
    return any(hand.seats[opponent] in before.seats for opponent in bet.opponents)
