"""The whole model under one name, and the order in which outputs list it."""

from collections.abc import Iterable

from foldsheet.formula.expression import BLANK, Expression, filled, when
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet as bet_module
from foldsheet.poker import draws, entries, equity_and_fold, facing, multiway, solved, streets
from foldsheet.poker import ev as ev_module
from foldsheet.poker.bet import (
    bet,
    bluff_fold,
    bluff_share,
    call_equity,
    crossover_equity,
    loss,
    matched,
    mdf,
    pot_odds,
    returned,
    size,
    steal,
    value_per_bluff,
    win,
)
from foldsheet.poker.draws import implied
from foldsheet.poker.equity_and_fold import fold
from foldsheet.poker.ev import (
    breakeven_fold,
    called_ev,
    check_ev,
    ev,
    ev_per_point,
    fold_margin,
    fold_to_beat_check,
    gain,
    mdf_margin,
    required_equity,
    verdict,
)
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.streets import spr
from foldsheet.poker.tournament import premiums

# Each input as one plain number, however it was given.
PLAIN_INPUTS = tuple(
    each for each in SLOTS.values() if not each.chart and each.unit is not Unit.TEXT
)
RESULTS = (
    size,
    matched,
    returned,
    steal,
    win,
    loss,
    called_ev,
    ev,
    ev_per_point,
    breakeven_fold,
    bluff_fold,
    mdf,
    required_equity,
    crossover_equity,
    pot_odds,
    call_equity,
    bluff_share,
    value_per_bluff,
    fold_margin,
    mdf_margin,
    check_ev,
    gain,
    fold_to_beat_check,
    verdict,
)
CALL_RESULTS = (facing.facing_call_ev, facing.facing_verdict, facing.facing_implied)
PRICES_FACED = (facing.facing_mdf, facing.facing_pot_odds, facing.facing_call_equity)
FURTHER_RESULTS = (
    spr,
    implied,
    ev_module.check_equity_to_match,
    *CALL_RESULTS,
)
# A word that belongs beside a figure, wherever people read that figure.
REMARKS = {
    implied: draws.implied_reach,
    facing.facing_implied: facing.facing_implied_reach,
    facing.facing_call_ev: facing.facing_verdict,
}
TOURNAMENT_RESULTS = (premiums.risk_premium, premiums.their_risk_premium, *bet_module.worth)
# Every result that a table of ours can have as a column.
ALL_RESULTS = (
    *RESULTS,
    *FURTHER_RESULTS,
    *PRICES_FACED,
    *REMARKS.values(),
    *TOURNAMENT_RESULTS,
    equity_and_fold.range_fold,
    facing.facing_realisation,
    *solved.RESULTS,
)

MAIN_RESULTS = (mdf, bluff_fold, call_equity, breakeven_fold, required_equity, ev, gain, verdict)

# Every named figure, workings included.
QUANTITIES = {
    each.name: each
    for module in (
        entries,
        bet_module,
        equity_and_fold,
        ev_module,
        draws,
        facing,
        streets,
        multiway,
        solved,
    )
    for each in vars(module).values()
    if isinstance(each, Quantity)
} | {each.name: each for each in TOURNAMENT_RESULTS}

_OF_A_RAISE = {
    *RESULTS,
    *TOURNAMENT_RESULTS,
    ev_module.lost_call,
    bet,
    fold,
    equity_and_fold.range_fold,
    implied,
    draws.implied_reach,
    ev_module.check_equity_to_match,
}


def as_shown(quantity: Quantity) -> Expression:
    """A figure for a row of results: empty in a row where it would say something untrue."""
    if quantity in _OF_A_RAISE:
        return when(filled(entries.no_raise), "" if quantity.unit is Unit.TEXT else BLANK, quantity)
    return quantity


def simplifier(given: Iterable[str]) -> Simplifier:
    """A simplifier for rows in which these entries, and the opponents' curves, have values."""
    return Simplifier(
        {*given, *(curve.name for curve in (*entries.CURVES, entries.opponent_calls))},
        never_blank=[entries.stacks, entries.facing_all_in],  # every row has these, or none does
    )
