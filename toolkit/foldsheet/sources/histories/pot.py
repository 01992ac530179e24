"""Follows the chips through one hand, and refuses any action that could not have happened."""

from collections.abc import Callable

from foldsheet.analysis.histories.hand import CALL, FOLD, PREFLOP, RAISE, Bet


class ImpossibleActionError(Exception):
    """A line is missing or wrong, so nothing in the hand can be trusted."""


class Pot:
    """Each action takes the player and the last amount on their line, which may be 0."""

    def __init__(self, stacks: dict[str, int], big_blind: int, house_chips: int) -> None:
        self.total = house_chips
        self.bets: list[Bet] = []
        self.street = PREFLOP
        self.blinds: list[str] = []
        self._big_blind = big_blind
        self._stacks = stacks  # of the players still in, as this street began
        self._in = dict.fromkeys(stacks, 0)  # on this street
        self._highest = 0
        self._board = ""
        self._is_opened = False
        self._order: list[str] = []  # in which the players first acted on this street
        self._preflop_raises = 0
        self._answers: dict[str, str] = {}
        self._dead_blinds: dict[str, int] = {}

    def ante(self, player: str, amount: int) -> None:
        if amount > self._stacks[player] - self._in[player]:
            raise ImpossibleActionError
        self._stacks[player] -= amount
        self.total += amount

    def put_in_to(self, player: str, total: int) -> None:
        """Bring what the player has in on this street up to a total, as a live blind does."""
        invested = self._in[player]
        if not invested <= total <= self._stacks[player]:
            raise ImpossibleActionError
        is_blind = not (self.street or self._order) and self._highest < self._big_blind
        if is_blind and len(self.blinds) < 2:
            self.blinds.append(player)
        self._in[player] = total
        self.total += total - invested
        if total > self._highest:
            self._highest = total

    def put_in(self, player: str, amount: int) -> None:
        self.put_in_to(player, self._in[player] + amount)

    def big_blind(self, player: str, amount: int) -> None:
        """It has a name of its own so that a tournament's level can be told from it."""
        self.put_in_to(player, amount)

    def small_blind(self, player: str, amount: int) -> None:
        """A small blind after another blind makes up for a missed one, and is dead."""
        if self._highest:
            self.ante(player, amount)
            self._dead_blinds[player] = amount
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
        del self._stacks[player]
        self._answers[player] = FOLD

    def check(self, player: str, amount: int) -> None:
        if self._in[player] < self._highest or player not in self._stacks:
            raise ImpossibleActionError
        self._is_opened = True  # before the flop, a late blind's check is a limp
        self._order.append(player)

    def call(self, player: str, amount: int) -> None:
        self.call_to(player, self._in[player] + amount)

    def call_to(self, player: str, amount: int) -> None:
        highest = self._highest
        self.put_in_to(player, amount)
        is_short = amount < highest and amount == self._stacks[player]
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
        else:
            self.raise_or_call_to(player, total)

    def raise_or_call_to(self, player: str, amount: int) -> None:
        """Some rooms write a raise where the player only matched an all-in."""
        if amount > self._highest:
            self.raise_to(player, amount)
        else:
            self.call_to(player, amount)

    def raise_with(self, player: str, amount: int) -> None:
        """The amount is what the player adds."""
        self.raise_or_call_to(player, self._in[player] + amount)

    def raise_to_with_dead_blind(self, player: str, amount: int) -> None:
        """Before the flop, the total includes the raiser's dead blind, which nobody has to call."""
        dead = self._dead_blinds.get(player, 0) if self.street == PREFLOP else 0
        self.raise_to(player, amount - dead)

    def raise_to(self, player: str, amount: int) -> None:
        facing, invested, street = self._highest, self._in[player], self.street
        others = self._stacks.copy()
        own_stack = others.pop(player)
        if amount <= facing or not others:
            raise ImpossibleActionError
        order = self._order
        order.append(player)
        self._answers[player] = RAISE
        self._answers = {}
        depths = sorted(others.values())
        pot = self.total - facing - invested
        is_contested, is_opening = depths[0] > facing, not self._is_opened
        in_position = street != PREFLOP and others.keys() <= {*order[: order.index(player)]}
        self.bets.append(
            Bet(  # by position, which takes half as long as by name
                player,
                street,
                self._board,
                frozenset(others),
                max(pot, 0),
                facing,
                invested,
                amount,
                min(own_stack, depths[-1]),
                is_contested,
                is_opening,
                in_position,
                self._preflop_raises,
                self._answers,
            )
        )
        self._preflop_raises += street == PREFLOP
        self._is_opened = True
        self.put_in_to(player, amount)

    def deal(self, street: int, board: str) -> None:
        self.end_betting()
        if street != self.street + 1 or len(self._stacks) < 2:
            raise ImpossibleActionError
        self.street, self._board = street, board
        for player in self._stacks:
            self._stacks[player] -= self._in[player]
        self._in = dict.fromkeys(self._stacks, 0)
        self._highest, self._is_opened, self._order, self._answers = 0, False, [], {}

    def end_betting(self) -> None:
        """Everyone still in has matched the others, or is all-in."""
        if self._highest and len(self._stacks) > 1:
            chips_in = self._in
            for player, stack in self._stacks.items():
                chips = chips_in[player]
                is_short = chips < self._highest and chips < stack
                # The highest amount may be a blind that has since folded.
                if is_short and chips < max(map(chips_in.__getitem__, self._stacks)):
                    raise ImpossibleActionError

    @property
    def uncalled(self) -> int:
        """The part of the last bet that nobody matched."""
        *_, second, highest = sorted([0, *self._in.values()])
        return highest - second


Action = Callable[[Pot, str, int], None]
