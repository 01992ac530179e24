"""Takes hands one by one, and keeps only what the outputs need of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from foldsheet.analysis.histories.counting import (
    CASH,
    PLAY_MONEY,
    TOURNAMENTS,
    BetRows,
    Setting,
    Tally,
    setting_of,
    week_of,
)
from foldsheet.analysis.histories.hand import (
    CALL,
    FOLD,
    PREFLOP,
    RIVER,
    STRONG,
    TOO_WEAK_FOR_VALUE,
    Bet,
    Hand,
    line_of,
    seats_in,
    strengths_of,
)
from foldsheet.analysis.histories.rates import (
    Counts,
    Viewpoint,
)
from foldsheet.analysis.histories.review import HandToReview, Reason, Shortlist
from foldsheet.formula.arrays import Array


class Seen(NamedTuple):
    """Who has already brought a hand."""

    source: int  # the last of the members' paths that had it
    seats: frozenset[str]  # of the members who sat in it; empty text for an onlooker


class Played(NamedTuple):
    member: str  # empty if the hand's history does not say whose it is
    week: str
    room: str
    big_blind: int  # in hundredths; 0 in a tournament


@dataclass(frozen=True)
class Measurements:
    game: str
    counts: Counts  # of all weeks together
    weekly: Counts  # by member, viewpoint, kind and street alone
    hands: Counter[Played]  # a hand in which two members sat is here twice
    different_hands: int
    dates: dict[str, tuple[str, str]]  # each member's first and last
    to_review: dict[str, list[HandToReview]]  # by member, the largest first


class Recorder:
    """Cash games, tournaments and play money are played differently, so each is counted apart."""

    def __init__(self, top: int) -> None:
        self._top, self._rows = top, BetRows()
        self._games: dict[str, _GameRecorder] = {}

    def add(self, hand: Hand, source: int, member: str, player: str | None) -> bool:
        """Count a hand, or return False if this member brought it before.

        `player` is the member's screen name in this hand.
        """
        game = PLAY_MONEY if hand.is_play_money else TOURNAMENTS if hand.is_tournament else CASH
        if game not in self._games:
            self._games[game] = _GameRecorder(self._top, self._rows)
        return self._games[game].add(hand, source, member, player)

    def take_rows(self) -> Iterator[list[Array]]:
        """The batch of rows since the last call, if it has any. Calling it keeps memory flat."""
        for game in self._games.values():
            game.add_up()
        if self._rows:
            yield self._rows.take()

    def finish(self) -> list[Measurements]:
        """All that was measured in each game, the one with most hands first."""
        games = (recorder.finish(game) for game, recorder in self._games.items())
        return sorted(games, key=lambda each: -each.different_hands)


class _GameRecorder:
    def __init__(self, top: int, rows: BetRows) -> None:
        self.tally = Tally()
        self._rows, self._shortlist = rows, Shortlist(top)
        self._seen: dict[int, Seen] = {}
        self._unclassed: dict[int, list[tuple[str, Callable[[str], None]]]] = defaultdict(list)
        self._hands: Counter[tuple[str, str, str, int]] = Counter()

    def add(self, hand: Hand, source: int, member: str, player: str | None) -> bool:
        seat = hand.seats[player] if player else ""
        before = self._seen.get(hand.identity)
        if before and before.source == source and seat in before.seats:
            return False
        self._seen[hand.identity] = _seen_again(before, source, seat)
        self._hands[member, hand.date, hand.room, 0 if hand.is_tournament else hand.big_blind] += 1
        cards = hand.cards if player == hand.dealt_to else ""
        seats, last = seats_in(hand) if hand.bets else {}, None
        for bet in hand.bets:
            side, line, last = _side(player, bet), line_of(bet, last), bet
            if side or not before:
                self._rows.add(
                    bet, hand, member, side, cards if side else "", seats[bet.bettor], line
                )
            if not (setting := setting_of(bet, hand, line)):
                continue
            if _is_new_to_pool(bet, hand, seat, side, before):
                self.tally.add("", Viewpoint.POOL, setting, bet, hand, bet.response == FOLD)
            if side == "bettor":
                self.tally.add(
                    member, Viewpoint.OPPONENTS, setting, bet, hand, bet.response == FOLD
                )
            elif player in bet.answers and bet.street != PREFLOP:  # blinds share a steal's defence
                self.tally.add(
                    member, Viewpoint.DEFENCE, setting, bet, hand, bet.answers[player] == FOLD
                )
            if line and bet.street == RIVER and bet.response == CALL:
                self._add_showdown(member, side, setting, bet, hand, is_new=not before)
            if line and side and player and _fit(cards, bet.board):
                self._add_own_hand(member, player, setting, bet, hand)
        return True

    def add_up(self) -> None:
        """Hands are classed many at once, which is a hundred times as quick."""
        for waiting in self._unclassed.values():
            deals, uses = zip(*waiting, strict=True)
            for use, strength in zip(uses, strengths_of(deals), strict=True):
                use(strength)
        self._unclassed.clear()
        self.tally.add_up()

    def _with_strength(self, cards: str, bet: Bet, use: Callable[[str], None]) -> None:
        self._unclassed[bet.street].append((cards + bet.board, use))

    def finish(self, game: str) -> Measurements:
        """The hands seen are forgotten, to leave the writers memory."""
        self.add_up()
        different, self._seen = len(self._seen), {}
        hands: Counter[Played] = Counter()
        dates: dict[str, tuple[str, str]] = {}
        for (member, date, room, big_blind), count in sorted(self._hands.items()):
            hands[Played(member, week_of(date), room, big_blind)] += count
            if date:
                dates[member] = (dates.get(member, (date,))[0], date)
        counts = self.tally.counts()
        weekly = counts.without("position", "pot_type", "size", "line", "strength")
        to_review = self._shortlist.chosen()
        return Measurements(
            game, counts.without("week"), weekly, hands, different, dates, to_review
        )

    def _add_showdown(
        self, member: str, side: str, setting: Setting, bet: Bet, hand: Hand, *, is_new: bool
    ) -> None:
        has_won, was_beaten = bet.bettor in hand.winners, not bet.opponents.isdisjoint(hand.winners)
        if not (has_won or was_beaten):  # someone who was all-in earlier took it
            return
        won_by_the_call = 0.5 if has_won and was_beaten else was_beaten
        if side == "defender":
            self.tally.add(member, Viewpoint.CALLS, setting, bet, hand, won_by_the_call)
        elif is_new:
            self.tally.add("", Viewpoint.POOL_CALLS, setting, bet, hand, won_by_the_call)

        def add_shown(strength: str) -> None:
            is_bluff = strength == TOO_WEAK_FOR_VALUE and not has_won
            self.tally.add("", Viewpoint.POOL_SHOWN, setting, bet, hand, is_bluff, strength)

        if side != "bettor" and is_new and _fit(hand.shown, bet.board):
            self._with_strength(hand.shown, bet, add_shown)

    def _add_own_hand(
        self, member: str, player: str, setting: Setting, bet: Bet, hand: Hand
    ) -> None:
        """For a first bet against one opponent, made or faced with known cards."""
        is_shown_down = bet.street == RIVER and bet.response == CALL
        has_lost, shortlist = is_shown_down and player not in hand.winners, self._shortlist

        def add_river_bet(strength: str) -> None:
            self.tally.add(member, Viewpoint.RIVER_BETS, setting, bet, hand, 0, strength)
            is_bluff = has_lost and strength == TOO_WEAK_FOR_VALUE
            if is_shown_down:
                self.tally.add(member, Viewpoint.SHOWN, setting, bet, hand, is_bluff)
            if is_bluff:
                shortlist.offer(member, Reason.CALLED_BLUFF, player, bet, hand)

        def add_fold(strength: str) -> None:
            if strength in STRONG:
                shortlist.offer(member, Reason.STRONG_FOLD, player, bet, hand)

        if player == bet.bettor:
            shortlist.offer(member, Reason.LARGE_BET, player, bet, hand)
            if bet.street == RIVER:
                self._with_strength(hand.cards, bet, add_river_bet)
        elif has_lost:
            shortlist.offer(member, Reason.LOST_CALL, player, bet, hand)
        elif bet.response == FOLD and shortlist.wants(member, Reason.STRONG_FOLD, bet, hand):
            self._with_strength(hand.cards, bet, add_fold)


def _fit(cards: str, board: str) -> bool:
    """Whether the cards are known, and to be believed beside this board."""
    return cards[:2] not in board and cards[2:] not in board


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
