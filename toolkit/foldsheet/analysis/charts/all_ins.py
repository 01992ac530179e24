"""The axes of the all-in chart: the user's own all-ins and hands, among others to look up."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from foldsheet.analysis.charts.declarations import USUAL_OUTS
from foldsheet.formula.arrays import Figures, is_filled
from foldsheet.poker import entries
from foldsheet.poker.facing import facing_call_equity
from foldsheet.study.values.value import Value, Values, as_values

_SCALES = (1 / 4, 1 / 2, 3 / 4, 1, 1.5, 2, 3)  # of the user's all-in, or else of the pot
_EQUITY_STEP, _STEPS_EACH_WAY = 5, 3  # percents, around the price of a call
_ENOUGH = 4  # of the user's own values, which then need no others beside them
_LEFT_OUT = ("bet", "fold", "stack", "cards", "check_equity")


def as_all_ins(given: Values) -> dict[str, tuple[Value, ...]]:
    """These values with every bet faced as an all-in, and with both axes filled out."""
    game = {slot: values for slot, values in given.items() if slot not in _LEFT_OUT}
    spot = Figures({values[0].entry.name: values[0].amount for values in game.values()})
    own = _own_amounts(given, spot)
    middle = own[0] if own else spot.number(entries.pot) or spot.number(entries.facing)
    rough = np.array([float(f"{scale * middle:.2g}") for scale in _SCALES])
    usual = Figures({**spot.given, "facing": rough})[entries.to_a_chip(entries.facing)].tolist()
    if spot[entries.stacks]:  # another amount is an all-in only for one who has nothing behind
        most = 0 if spot[entries.their_stack] else max(middle, spot.number(entries.your_chips))
        usual = [amount for amount in usual if amount <= most]
    amounts = _among(own, [amount for amount in usual if amount > spot[entries.invested]])
    price = Figures({**spot.given, entries.facing.name: middle}).number(facing_call_equity)
    return game | {
        "facing": as_values(entries.facing_all_in, *amounts or [middle]),
        "equity": _hands(given.get("equity", ()), price),
    }


def _own_amounts(given: Values, spot: Figures) -> list[float]:
    """The bets that take a stack, or else all bets. Only prize money counts what is not matched."""
    bets, stacks = (
        [float(each.amount) for each in given.get(slot, ()) if is_filled(each.amount)]
        for slot in ("facing", "stack")
    )
    bets = [bet for bet in bets if bet > spot[entries.invested]]
    if spot[entries.stacks]:
        yours = spot.number(entries.your_chips)
        return [bet for bet in bets if bet >= yours or not spot[entries.their_stack]] or [yours]
    return [stack for bet, stack in product(bets, stacks) if bet >= stack] or bets


def _hands(given: Sequence[Value], price: float) -> tuple[Value, ...]:
    if outs := [float(each.amount) for each in given if each.entry == entries.outs]:
        return as_values(entries.outs, *_among(outs, [float(each.amount) for each in USUAL_OUTS]))
    own = [float(each.amount) for each in given if each.entry == entries.equity_given]
    middle = round(100 * (price if math.isfinite(price) else 1 / 3) / _EQUITY_STEP)
    steps = range(middle - _STEPS_EACH_WAY, middle + _STEPS_EACH_WAY + 1)
    usual = [percent / 100 for step in steps if 0 < (percent := step * _EQUITY_STEP) < 100]
    return as_values(entries.equity_given, *_among(own, usual))


def _among(own: Sequence[float], usual: Sequence[float]) -> list[float]:
    """Each of the user's values takes the place of the usual one that is nearest to it."""
    if len(set(own)) >= _ENOUGH or not usual:
        return sorted(set(own))
    replaced = {min(usual, key=lambda each: abs(each - value)) for value in own}
    return sorted({*own, *set(usual) - replaced})
