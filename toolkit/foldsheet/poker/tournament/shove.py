"""Shove or fold against one opponent, who calls or folds: what each hand gains, and equilibrium.

A strategy is the share of each of the 169 starting hands that goes all-in. Every pair of hands is
weighted by the ways in which both can be dealt, so card removal counts. Arrays have a row for each
stack, and all stacks are solved together.

The equilibrium is found by predictive regret matching (Farina, Kroer and Sandholm, 2021). With
prize money the game is not zero-sum and nothing promises that it converges, so the result is
always judged by both players' best responses.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from foldsheet.errors import warn
from foldsheet.formula.arrays import Array
from foldsheet.poker.cards.hands import share_of

_ROUNDS_BETWEEN_CHECKS = 50
_MOST_ROUNDS = 5_000
# What best responses may gain, as shares of a steal: the aim, and the most that goes unremarked.
_PRECISION, _GOOD_ENOUGH = 1e-5, 5e-4


class Stakes(NamedTuple):
    """What each ending is worth against folding, in chips or in prize money."""

    steal: Array
    win: Array
    loss: Array
    their_win: Array
    their_loss: Array


class Strategies(NamedTuple):
    shoves: Array
    calls: Array


@dataclass(frozen=True, eq=False)
class ShoveGame:
    deals: Array  # by your hand and theirs: how often both are dealt, given their range
    equities: Array  # yours, by the same
    stakes: Stakes  # each is a column, with a row for each stack

    def shove_gains(self, calls: Array) -> Array:
        """What shoving each hand gains over folding it."""
        return share_of(self._shove_totals(calls), self.deals.sum(axis=1))

    def call_gains(self, shoves: Array) -> Array:
        """What calling with each hand gains over folding it, once you have shoved."""
        return share_of(self._call_totals(shoves), shoves @ self.deals)

    def best_shoves(self, calls: Array) -> Array:
        return (self._shove_totals(calls) > 0).astype(float)

    def shoved_share(self, shoves: Array) -> Array:
        return np.asarray(shoves @ self.deals.sum(axis=1) / self.deals.sum())

    def called_share(self, calls: Array) -> Array:
        """The share of their range that calls."""
        return np.asarray(calls @ self.deals.sum(axis=0) / self.deals.sum())

    def exploitability(self, play: Strategies) -> Array:
        """What the two best responses would gain between them, on average a deal."""
        yours = _regret(self._shove_totals(play.calls), play.shoves)
        theirs = _regret(self._call_totals(play.shoves), play.calls)
        return np.asarray((yours + theirs) / self.deals.sum())

    def equilibrium(self) -> Strategies:
        """Both players' strategies. A stack drops out of the work as soon as it is solved."""
        shape = (len(self.stakes.steal), len(self.deals))
        solved = Strategies(np.empty(shape), np.empty(shape))
        game, unsolved = self, np.arange(shape[0])
        shover, caller = _Learner(shape), _Learner(shape)
        for _ in range(0, _MOST_ROUNDS, _ROUNDS_BETWEEN_CHECKS):
            for _ in range(_ROUNDS_BETWEEN_CHECKS):
                shover.learn(game._shove_totals(caller.shares))
                caller.learn(game._call_totals(shover.shares))
            play = Strategies(shover.average.round(3), caller.average.round(3))
            solved.shoves[unsolved], solved.calls[unsolved] = play
            rest = game.exploitability(play) > _PRECISION * game.stakes.steal.ravel()
            if not rest.any():
                break
            unsolved = unsolved[rest]
            game = replace(game, stakes=Stakes(*(each[rest] for each in game.stakes)))
            shover.keep(rest)
            caller.keep(rest)
        if (self.exploitability(solved) > _GOOD_ENOUGH * np.abs(self.stakes.steal).ravel()).any():
            warn(
                "No exact equilibrium was found at some stacks, so their close hands may be wrong."
            )
        return solved

    @cached_property
    def _wins(self) -> Array:
        return np.asarray(self.deals * self.equities)

    def _shove_totals(self, calls: Array) -> Array:
        steal, win, loss = self.stakes[:3]
        called, won = calls @ self.deals.T, calls @ self._wins.T
        return np.asarray(
            (self.deals.sum(axis=1) - called) * steal + won * win - (called - won) * loss
        )

    def _call_totals(self, shoves: Array) -> Array:
        faced, lost = shoves @ self.deals, shoves @ self._wins
        return np.asarray((faced - lost) * self.stakes.their_win - lost * self.stakes.their_loss)


class _Learner:
    """One player's regrets, for going all-in and for folding with each hand."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.shares = np.full(shape, 0.5)
        self.average = np.zeros(shape)
        self._all_in, self._fold = np.zeros(shape), np.zeros(shape)
        self._rounds = 0

    def learn(self, gains: Array) -> None:
        of_folding = -self.shares * gains
        of_all_in = gains + of_folding
        self._all_in = np.maximum(self._all_in + of_all_in, 0)
        self._fold = np.maximum(self._fold + of_folding, 0)
        # The next round is predicted to repeat this one.
        all_in = np.maximum(self._all_in + of_all_in, 0)
        both = all_in + np.maximum(self._fold + of_folding, 0)
        np.divide(all_in, both, out=self.shares, where=both > 0)
        self._rounds += 1
        weight = 4 / (self._rounds + 3)  # so that a round counts by the cube of its number
        self.average += weight * (self.shares - self.average)

    def keep(self, rows: Array) -> None:
        self.shares, self.average = self.shares[rows], self.average[rows]
        self._all_in, self._fold = self._all_in[rows], self._fold[rows]


def _regret(totals: Array, shares: Array) -> Array:
    return np.asarray((np.maximum(totals, 0) - shares * totals).sum(axis=1))
