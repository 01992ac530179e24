"""Realistic values for what the user left out, and amounts as they are really bet."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from random import Random
from typing import TypeVar

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.poker import entries
from foldsheet.poker.cards.breakdown import class_groups
from foldsheet.poker.cards.hands import CardsError, hand_name
from foldsheet.poker.cards.showdown import Showdown, showdown
from foldsheet.study.cards import FROM_CARDS
from foldsheet.study.combinations import Combinations
from foldsheet.study.examples import example_spot
from foldsheet.study.grid import Grid
from foldsheet.study.values.value import EQUITIES, Value, as_values, distinct, percents

_ROUND_DIGITS = (10, 12, 14, 15, 16, 18, 20, 24, 25, 28, 30, 32, 36, 40, 45, 48, 50, 60, 75, 80, 90)
_USUAL_POTS, _POTS_IN_BLINDS = (20, 400), (6, 60)
# The pots that go with an amount that the user gave, as multiples of it. The first found counts.
_POTS_BESIDE = {entries.facing: (1, 4), entries.bet_chips: (0.5, 4), entries.stack: (0.1, 1)}
_FOLDS = percents(entries.fold_given, 20, 70, 5)
_HANDS_OF_A_CLASS = 3
_LAST_SINGLE_STEP = 30  # above this, two digits go up in fives
_CENT = 0.01
_Item = TypeVar("_Item")


def with_variety(grid: Grid, random: Random) -> Combinations:
    """The grid's combinations, but with many values where it assumes one or a few."""
    variety = {"pot": _pots(grid), "equity": EQUITIES, "fold": _FOLDS}
    assumed = {slot: variety[slot] for slot in grid.assumed if slot in variety}
    combinations = with_other_hands(grid, random)
    return replace(combinations, values={**combinations.values, **assumed}, calls_all_ins=False)


def with_other_hands(grid: Grid, random: Random) -> Combinations:
    """One hand nearly always has one answer, so others of every class are dealt beside it."""
    cards = grid.study.showdown
    is_counted = cards and cards.cards.their_range and grid.values["equity"] == FROM_CARDS
    if not (cards and cards.cards.hand and is_counted) or grid.study.spots or grid.solved_rows:
        return grid.combinations
    dealt = np.flatnonzero(cards.weights_of("my_range" if cards.cards.my_range else "their_range"))
    classes = (dealt[group.holds].tolist() for group in class_groups(dealt, cards.board))
    others = [hand for each in classes for hand in shuffled(each, random)[:_HANDS_OF_A_CLASS]]
    texts = [cards.text]
    for hand in others:
        with suppress(CardsError):  # it may block all of their range
            texts.append(holding(cards, hand).text)
    hands = distinct(as_values(entries.cards, *texts))
    return replace(grid.combinations, values=grid.values | {entries.cards.name: hands})


def holding(cards: Showdown, hand: int) -> Showdown:
    return showdown(*cards.cards._replace(hand=hand_name(hand), board=cards.inputs["board"]))


def in_turn(*supplies: Iterable[_Item]) -> Iterator[_Item]:
    """One from each supply, again and again, until all have run out."""
    rounds = zip_longest(*supplies)
    return (item for item in chain.from_iterable(rounds) if item is not None)


def _pots(grid: Grid) -> tuple[Value, ...]:
    example = example_spot(grid)
    beside = (
        (amount * least, amount * most)
        for entry, (least, most) in _POTS_BESIDE.items()
        if (amount := example.number(entry)) > 0
    )
    least, most = next(beside, _POTS_IN_BLINDS if grid.study.unit == "bb" else _USUAL_POTS)
    powers = range(math.floor(math.log10(least)) - 1, math.ceil(math.log10(most)))
    pots = (float(f"{digits}e{power}") for power in powers for digits in _ROUND_DIGITS)
    within = [pot for pot in pots if least <= pot <= most]
    # Whole chips if there is a choice of them, or else whole cents.
    for decimals in (0, 2):
        if len(plain := [pot for pot in within if pot == round(pot, decimals)]) > 5:
            return as_values(entries.pot, *plain)
    return as_values(entries.pot, *within)


def shuffled(items: list[_Item], random: Random) -> list[_Item]:
    """Shuffles with `random` alone, the one method that stays the same in every Python."""
    return sorted(items, key=lambda _: random.random())


def round_bets(bets: Array, facing: Array) -> Array:
    """Rounds bets as players do: 13.33 to 13, 67.5 to 70 and 112.5 to 110. 36 and 125 stay."""
    added = bets - facing
    step = 10.0 ** (np.floor(np.log10(added) + 1e-9) - 1)  # of their second digit
    step = np.where(added >= 3 * _CENT, np.maximum(step, _CENT), step)
    halves = bets / step * 2
    is_round = (
        np.isclose(halves, halves.round(), rtol=1e-12)
        & (step > 2 * _CENT)
        & ((step != 1) | np.isclose(bets, bets.round()))
    )
    step = np.where(added / step > _LAST_SINGLE_STEP, 5 * step, step)
    return _without_dust(np.where(is_round, bets, np.floor(bets / step + 0.5 + 1e-9) * step))


def round_shares(shares: Array) -> Array:
    """Rounds shares to whole percents, unless they are short: a third is 33%, and 2.5% stays."""
    short = shares.round(4)
    return np.where(np.isclose(shares, short, rtol=0, atol=1e-12), short, shares.round(2))


def _without_dust(amounts: Array) -> Array:
    return np.array([float(f"{amount:.13g}") for amount in amounts.tolist()])
