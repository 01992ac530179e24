"""The inputs that a report's workbook offers, and the figures that it shows."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from foldsheet.analysis.sizing import passive, played, tried, verdict
from foldsheet.analysis.sizing.sizing import Sizing
from foldsheet.formula.expression import (
    BLANK,
    NO_TEXT,
    ONE,
    Call,
    Expression,
    Name,
    Variant,
    all_of,
    any_of,
    count_of,
    filled,
    is_counted,
    names_in,
    negate,
    when,
)
from foldsheet.poker import entries
from foldsheet.poker.bet import bet, matched, size
from foldsheet.poker.equity_and_fold import felt_size
from foldsheet.poker.inputs import CARD_INPUTS, ENTRIES, SLOTS
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.sources.lists.headers import meaning_of
from foldsheet.workbook.layout.checks import (
    INVALID,
    OPPONENTS_CHECK,
    are_numbers,
    every,
    hold_no_text,
)
from foldsheet.workbook.layout.fields import NOT_TYPED, RENAMED
from foldsheet.workbook.layout.validity import Condition, conditions

member_number = Quantity(
    "member_number", BLANK, "Member number", Unit.COUNT, "Whose totals the spot counts towards."
)
member_name = Name("member_name", BLANK)

_AS_PLAYED = (
    replace(matched, label="Bet played", meaning="As much of it as they can match."),
    replace(felt_size, label="Size played", meaning=size.meaning),
)
GRADE = (verdict.basis, verdict.verdict, verdict.best_play, verdict.best_bet, verdict.cost)
SUMMARY = (_AS_PLAYED[0], *GRADE, verdict.size_cost, *played.NEEDS[:2], *passive.NEEDS)
FINDINGS = (*_AS_PLAYED, *GRADE, verdict.given_up, *played.NEEDS, *passive.NEEDS)

_IS_OPEN = negate(verdict.is_solved)  # what one bet alone needs would contradict the solver
_HAS_EQUITY = all_of(_IS_OPEN, negate(played.lacks_equity))
_MAY_BE_A_BLUFF = all_of(_IS_OPEN, negate(played.is_made_without_equity))
# These are shown only where they say something true, but are always worked out.
_SHOWN_IF = {
    played.breakeven_fold: _MAY_BE_A_BLUFF,
    played.required_equity: _HAS_EQUITY,
    played.equity: negate(played.lacks_equity),
    # Not `has_equity`: the simplifier takes an input that is the only one of its kind as filled.
    passive.raw_equity: negate(passive.lacks_equity),
    tried.breakeven_fold: _MAY_BE_A_BLUFF,
    tried.required_equity: _HAS_EQUITY,
    tried.equity: negate(played.lacks_equity),
    tried.tried_ev: verdict.shows_ev,
}


def where_it_applies(quantity: Quantity) -> Quantity:
    if quantity not in _SHOWN_IF:
        return quantity
    formula = when(_SHOWN_IF[quantity], quantity, BLANK)
    return replace(quantity, name=f"{quantity.name}_shown", definition=formula)


def guard_of(quantity: Quantity) -> Expression | None:
    """What must hold, beside sound inputs, for the figure to be worked out."""
    if tried.is_per_size(quantity):
        return None if quantity in (tried.asked, tried.bet) else tried.is_possible
    return played.was_played if quantity in _resting_on_the_bet() else None


def stored(quantity: Quantity) -> Expression:
    guard = guard_of(quantity)
    return (
        when(guard, quantity, NO_TEXT if quantity.unit is Unit.TEXT else BLANK)
        if guard
        else quantity
    )


@cache
def _resting_on_the_bet() -> set[Name]:
    """A counted figure is a value in the workbook, so the bet behind it does not matter."""
    of_the_bet = [*_AS_PLAYED, *map(where_it_applies, played.NEEDS[:3]), played.played_ev]
    counted = set(filter(is_counted, names_in(of_the_bet)))
    own = names_in([*_AS_PLAYED, *played.NEEDS, played.played_ev])
    resting = {name for name in own if bet in names_in([name], opaque=counted)}
    return resting | {*map(where_it_applies, played.NEEDS)}


_CHIPS = ("pot", "facing", "invested", "bet", "chip")
_BEHIND_PRIZE_MONEY = (
    *(e for slot in _CHIPS for e in SLOTS[slot].entries),
    *tried.ENTRIES.values(),
)
# The report works these out from the list.
WORKED_OUT = (played.equity_assumed, played.is_made, tried.as_played, *verdict.FROM_THE_CARDS)
INPUTS = (
    *ENTRIES.values(),
    passive.play,
    played.pot_assumed,
    played.is_made,
    played.equity_assumed,
    played.equity_unshifted,
    played.fold_held,
    *verdict.FROM_THE_CARDS,
)
# What gives each row of Sizes its size.
STEPS = (*tried.ENTRIES.values(), tried.as_played)
# Even if no spot fills them, since filling them is what a reader of the report will try next.
_ALWAYS = (entries.pot, entries.stack, entries.equity_given, entries.fold_given)
_MAY_BE_MISSING = {"bet": played.was_played, "equity": played.has_equity, "fold": played.has_fold}
_ON_THE_PLAY = Condition(
    any_of(
        negate(filled(passive.play)),
        all_of(any_of(*map(passive.play.equals, passive.PLAYS)), negate(played.was_played)),
    ),
    passive.play,
    f"“{passive.play.label}” must be one of those words, and empty if a bet was played.",
    stage=0,
)


def offered_inputs(sizing: Sizing) -> list[Quantity]:
    wanted = {*sizing.comparison.figures[0].given, *(entry.name for entry in _ALWAYS)}
    if entries.stacks.name in wanted:
        wanted.remove(entries.stack.name)
    if sizing.curves:
        wanted.add(entries.opponent.name)
    if SLOTS["bet"].is_among(wanted):
        wanted |= {entries.bet_share.name, entries.bet_chips.name}
    return [entry for entry in INPUTS if entry.name in wanted]


def card_input_in(header: str) -> str:
    """The card input that a label of the list shows, if it shows one."""
    meaning = meaning_of(header.removesuffix(RENAMED))
    return meaning.name if meaning and meaning.name in CARD_INPUTS else ""


def fixed_among(inputs: Collection[Quantity]) -> set[Quantity]:
    return {*NOT_TYPED, *(_BEHIND_PRIZE_MONEY if entries.stacks in inputs else ())}


def spot_conditions(given: Collection[str]) -> list[Condition]:
    """The model's conditions, except that a spot may go without a bet, an equity or a fold."""
    simplify = simplifier(given)
    waivers = {
        entry: simplify(is_there)
        for slot, is_there in _MAY_BE_MISSING.items()
        for entry in SLOTS[slot].entries
    }
    # With no bet among the entries, the rules on pots and stacks would be left out too.
    found = conditions({*given, entries.bet_share.name, entries.no_raise.name})
    # Any spot without a bet may face an all-in.
    as_a_spot = Variant("", {entries.no_raise.name: when(played.was_played, "", "no raise")})
    waived = [
        replace(each, holds=when(waivers.get(each.about, ONE), as_a_spot(each.holds), 1))
        for each in found
        if each.about.name in given
    ]
    if passive.play.name in given:
        waived.insert(0, _ON_THE_PLAY)
    return [replace(each, holds=simplify(each.holds)) for each in waived]


def are_valid(inputs: Sequence[Quantity]) -> Expression:
    """A short test for a row's flag. `verify` holds the row to all of `spot_conditions`."""
    numbers = [e for e in inputs if e.name in ENTRIES and e.unit is not Unit.TEXT]
    numbers = [each for each in numbers if each not in NOT_TYPED]
    tests = [hold_no_text(*numbers), are_numbers({each: each for each in numbers})]
    for ways in (*SLOTS["bet"].entries, passive.play), (entries.equity_given, entries.outs):
        if len(own := tuple(each for each in ways if each in inputs)) > 1:
            tests.append(Call("COUNTA", own) <= 1)
    tests.append(entries.pot + entries.facing > 0 if entries.facing in inputs else entries.pot > 0)
    if entries.opponent in inputs:
        is_known = count_of(entries.opponent, entries.opponent_names) > 0
        tests.append(any_of(negate(filled(entries.opponent)), is_known))
        tests.append(OPPONENTS_CHECK.differs_from(INVALID))
    return every(tests)
