"""Follows the chips through one hand, and refuses any action that could not have happened."""

from collections.abc import Callable

from foldsheet.measured.hand import CALL, FOLD, PREFLOP, RAISE, Bet


class ImpossibleActionError(Exception):
    """A line is missing or wrong, so nothing in the hand can be trusted."""


class Pot:
    """Each action takes the player and the last amount on their line, which may be 0."""

    def __init__(self, stacks: dict[str, int], big_blind: int, house_chips: int) -> None:
        self.total = house_chips
        self.bets: list[Bet] = []
        self.street = PREFLOP
        self._big_blind = big_blind
        self._behind = stacks  # of the players still in
        self._in = dict.fromkeys(stacks, 0)  # on this street
        self._highest = 0
        self._board = ""
        self._is_opened = False
        self._order: list[str] = []  # in which the players first acted on this street
        self._preflop_raises = 0
        self._answers: dict[str, str] = {}

    def ante(self, player: str, amount: int) -> None:
        if amount > self._behind[player]:
            raise ImpossibleActionError
        self._behind[player] -= amount
        self.total += amount

    def put_in_to(self, player: str, total: int) -> None:
        """Bring what the player has in on this street up to a total, as a live blind does."""
        added = total - self._in[player]
        if not 0 <= added <= self._behind[player]:
            raise ImpossibleActionError
        self._behind[player] -= added
        self._in[player] = total
        self.total += added
        if total > self._highest:
            self._highest = total

    def small_blind(self, player: str, amount: int) -> None:
        """A small blind after another blind makes up for a missed one, and is dead."""
        if self._highest:
            self.ante(player, amount)
        else:
            self.put_in_to(player, amount)

    def dead_blind(self, player: str, amount: int) -> None:
        """More than a big blind is both blinds at once, of which the big one is live."""
        if amount > self._big_blind:
            self.late_blind(player, amount)
        else:
            self.ante(player, amount)

    def late_blind(self, player: str, amount: int) -> None:
        """What a player posts to be dealt in is live up to a big blind."""
        live = min(amount, self._big_blind)
        self.ante(player, amount - live)
        self.put_in_to(player, live)

    def fold(self, player: str, amount: int) -> None:
        del self._behind[player]
        self._answers[player] = FOLD

    def check(self, player: str, amount: int) -> None:
        if self._in[player] < self._highest or player not in self._behind:
            raise ImpossibleActionError
        self._is_opened = True  # before the flop, a late blind's check is a limp
        self._order.append(player)

    def call(self, player: str, amount: int) -> None:
        self.call_to(player, self._in[player] + amount)

    def call_to(self, player: str, amount: int) -> None:
        highest = self._highest
        self.put_in_to(player, amount)
        is_short = amount < highest and not self._behind[player]
        tops_short_blind = self.street == PREFLOP and highest < amount <= self._big_blind
        if not (0 < amount == highest or is_short or tops_short_blind):
            raise ImpossibleActionError
        self._is_opened = True
        self._answers[player] = CALL
        self._order.append(player)

    def bet(self, player: str, amount: int) -> None:
        if self._highest:
            raise ImpossibleActionError
        self.raise_to(player, amount)

    def all_in(self, player: str, amount: int) -> None:
        """Some rooms do not say whether the chips are an ante, a blind, a call or a raise."""
        total = self._in[player] + amount
        if self.street == PREFLOP and not self._highest:
            self.ante(player, amount)
        elif self.street == PREFLOP and not self._is_opened and total <= self._big_blind:
            self.put_in_to(player, total)
        elif total > self._highest:
            self.raise_to(player, total)
        else:
            self.call_to(player, total)

    def raise_to(self, player: str, amount: int) -> None:
        behind, posted, facing = self._behind, self._in, self._highest
        invested = posted[player]
        stacks = {name: chips + posted[name] for name, chips in behind.items()}
        own_stack = stacks.pop(player)
        if amount <= facing or not stacks:
            raise ImpossibleActionError
        self._order.append(player)
        depths = sorted(stacks.values())
        self._answers[player] = RAISE
        self._answers = {}
        self.bets.append(
            Bet(
                player,
                self.street,
                self._board,
                opponents=frozenset(stacks),
                pot=max(0, self.total - facing - invested),
                facing=facing,
                invested=invested,
                bet=amount,
                stack=min(own_stack, depths[-1]),
                is_contested=depths[0] > facing,
                is_opening=not self._is_opened,
                in_position=self.street != PREFLOP and stacks.keys() <= self._acted_before(player),
                preflop_raises=self._preflop_raises,
                answers=self._answers,
            )
        )
        self._preflop_raises += self.street == PREFLOP
        self._is_opened = True
        self.put_in_to(player, amount)

    def deal(self, street: int, board: str) -> None:
        self.end_betting()
        if street != self.street + 1 or len(self._behind) < 2:
            raise ImpossibleActionError
        self.street, self._board = street, board
        self._in = dict.fromkeys(self._behind, 0)
        self._highest, self._is_opened, self._order, self._answers = 0, False, [], {}

    def end_betting(self) -> None:
        """Everyone still in has matched the others, or is all-in."""
        if len(self._behind) > 1:
            highest = max(map(self._in.__getitem__, self._behind))
            for player, chips in self._behind.items():
                if chips and self._in[player] < highest:
                    raise ImpossibleActionError

    @property
    def uncalled(self) -> int:
        """The part of the last bet that nobody matched."""
        *_, second, highest = sorted([0, *self._in.values()])
        return highest - second

    def _acted_before(self, player: str) -> set[str]:
        return set(self._order[: self._order.index(player)])


Action = Callable[[Pot, str, int], None]
