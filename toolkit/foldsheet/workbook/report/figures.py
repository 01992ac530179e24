"""Which figures the report's workbook shows, on which sheet, and when they are left empty."""

from dataclasses import replace
from functools import cache

from foldsheet.formula.expression import BLANK, NO_TEXT, Expression, Name, is_counted, when
from foldsheet.formula.graph import names_in
from foldsheet.poker import other_seat
from foldsheet.poker.bet import bet, matched, size
from foldsheet.poker.equity_and_fold import felt_size
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import (
    best,
    misreads,
    passive,
    played,
    recount,
    totals,
    tried,
    verdict,
)
from foldsheet.workbook.report import links

member_number = Quantity(
    "member_number", BLANK, "Member number", Unit.COUNT, "Whose totals the spot counts towards."
)

member_name = Name("member_name", BLANK)

AS_PLAYED = (
    replace(matched, label="Bet played", meaning="As much of it as they can match."),
    replace(felt_size, label="Size played", meaning=size.meaning),
    played.breakeven_fold,
    played.fold,
    passive.gain,
    passive.gain_in_pots,
)
BEST = (
    best.best_line,
    best.best_bet,
    best.best_size,
    best.given_up,
    best.given_up_in_pots,
    verdict.given_up_is,
    misreads.survives,
    verdict.doubt,
    verdict.check_to_match,
    verdict.remark,
    recount.counts_are,
)
ON_CALLING = (other_seat.facing_call_equity, passive.call_ev)
FINDINGS = (*AS_PLAYED, *ON_CALLING, verdict.verdict, *BEST)
BY_SIZE = (
    tried.standing,
    tried.bet,
    tried.size,
    tried.breakeven_fold,
    tried.fold,
    tried.equity,
    tried.tried_ev,
    tried.gain,
)
_ALWAYS_WORKED_OUT = (tried.asked, tried.bet, tried.standing)


def sheet_of(quantity: Quantity) -> str:
    if tried.is_per_size(quantity):
        return links.SIZES
    return links.SUMMARY if quantity in _resting_on_sizes() else links.SPOTS


def guard_of(quantity: Quantity) -> Expression | None:
    """What must hold, beside sound inputs, for the figure to mean anything."""
    if quantity in _resting_on_the_bet():
        return played.was_played
    is_optional = tried.is_per_size(quantity) and quantity not in _ALWAYS_WORKED_OUT
    return tried.counts if is_optional else None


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
    counted = set(filter(is_counted, names_in(AS_PLAYED)))
    return {name for name in names_in(AS_PLAYED) if bet in names_in([name], opaque=counted)}


@cache
def _resting_on_sizes() -> set[Name]:
    figures = names_in([*BEST, *totals.SUMMED])
    return {name for name in figures if any(map(tried.is_per_size, names_in([name])))}
