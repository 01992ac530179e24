"""The inputs that the Spots sheet offers, and what must hold of them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from foldsheet.formula.expression import Expression, negate, when
from foldsheet.poker import entries
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.sizing import played, tried
from foldsheet.sizing import Sizing
from foldsheet.workbook.layout.checks import INVALID, OPPONENTS_CHECK
from foldsheet.workbook.layout.validity import Condition, all_hold, conditions

INPUTS = (*ENTRIES.values(), played.equity_assumed, played.equity_unshifted, played.fold_held)
STEPS = (*tried.ENTRIES.values(), tried.as_played)  # what gives each row of Sizes its size
# Even if no spot fills them, since filling them is what a reader of the report will try next.
_ALWAYS = (entries.pot, entries.stack, entries.equity_given, entries.fold_given)
_MAY_BE_MISSING = {"bet": played.was_played, "equity": played.has_equity, "fold": played.has_fold}


def inputs_of(sizing: Sizing) -> list[Quantity]:
    wanted = {*sizing.spots.entries, *(entry.name for entry in _ALWAYS)}
    if sizing.curves:
        wanted.add(entries.opponent.name)
    if SLOTS["bet"].is_among(wanted):
        wanted |= {entries.bet_share.name, entries.bet_chips.name}
    return [entry for entry in INPUTS if entry.name in wanted]


def spot_conditions(given: Collection[str]) -> list[Condition]:
    """The model's own, but that a spot may go without a bet, an equity or a fold."""
    simplify = simplifier(given)
    waivers = {
        entry: simplify(is_there)
        for slot, is_there in _MAY_BE_MISSING.items()
        for entry in SLOTS[slot].entries
    }
    # With no bet among the entries, the rules on pots and stacks would be left out too.
    found = conditions({*given, entries.bet_share.name})
    return [
        replace(each, holds=when(waivers[each.about], each.holds, 1))
        if each.about in waivers
        else each
        for each in found
        if each.about.name in given
    ]


def are_valid(inputs: Sequence[Quantity]) -> Expression:
    holds = all_hold(spot_conditions([entry.name for entry in inputs]))
    if entries.opponent in inputs:
        return when(negate(OPPONENTS_CHECK.equals(INVALID)), holds, 0)
    return holds
