"""A table of stacks with its prizes: what each stack is worth, and what an all-in changes."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.poker.tournament.icm import prize_money

YOU, THEM = 0, 1  # their places among the stacks


@dataclass(frozen=True)
class Tournament:
    stacks: tuple[float, ...]  # the chips behind: yours, your opponent's, then the rest
    payouts: tuple[float, ...]  # from first place down

    def worth(self) -> Array:
        """Each player's prize money, with nothing in the middle."""
        return prize_money(self.stacks, self.payouts)

    def worth_after(self, own_chips: Array, other_chips: Array) -> Array:
        """The prize money of either player in the hand, once the two of them hold these chips."""
        # A grid repeats each ending for every equity and fold rate. Complex numbers sort as pairs.
        pairs, picks = np.unique(own_chips + 1j * other_chips, return_inverse=True)
        tables = np.tile(np.array(self.stacks, dtype=float), (len(pairs), 1))
        tables[:, YOU], tables[:, THEM] = pairs.real, pairs.imag
        return np.asarray(prize_money(np.maximum(tables, 0), self.payouts)[picks, YOU])

    def bubble_factors(self) -> Array:
        """By player and opponent: what an all-in between them can lose, over what it can win."""
        lost, won = self.all_in_stakes()
        return np.asarray(lost / won)

    def all_in_stakes(self) -> tuple[Array, Array]:
        """By player and opponent: the prize money that an all-in loses, and that it wins."""
        players = len(self.stacks)
        winners, losers = np.array(list(permutations(range(players), 2))).T
        chips, all_ins = np.array(self.stacks, dtype=float), np.arange(len(winners))
        at_stake = np.minimum(chips[winners], chips[losers])
        tables = np.tile(chips, (len(all_ins), 1))
        tables[all_ins, winners] += at_stake
        tables[all_ins, losers] -= at_stake
        change = prize_money(tables, self.payouts) - self.worth()
        won, lost = np.full((2, players, players), np.nan)
        won[winners, losers] = change[all_ins, winners]
        lost[losers, winners] = -change[all_ins, losers]
        return lost, won


def risk_premium(bubble_factor: Array) -> Array:
    """The equity that an even-money all-in needs, beyond the 50% that it needs in chips."""
    return np.asarray(bubble_factor / (1 + bubble_factor) - 0.5)
