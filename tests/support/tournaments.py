"""Prize money in exact fractions, by a walk that shares nothing with the product."""

from fractions import Fraction
from itertools import permutations


def worth_by_every_order(stacks, payouts):
    stacks = [Fraction(stack) for stack in stacks]
    playing = [player for player, stack in enumerate(stacks) if stack]
    out = [player for player, stack in enumerate(stacks) if not stack]
    worth = [Fraction(0)] * len(stacks)
    for order in permutations(playing):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= stacks[player] / left
            left -= stacks[player]
        for player, prize in zip([*order, *out], payouts, strict=False):
            worth[player] += chance * Fraction(prize)
    return worth
