"""The whole model under one name, and the order in which outputs list it."""

from collections.abc import Iterable

from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet as bet_module
from foldsheet.poker import draws, entries, equity_and_fold, multiway, streets
from foldsheet.poker import ev as ev_module
from foldsheet.poker.bet import (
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
FURTHER_RESULTS = (spr, implied)
MAIN_RESULTS = (mdf, bluff_fold, call_equity, breakeven_fold, required_equity, ev, gain, verdict)

# Every named figure, workings included.
QUANTITIES = {
    each.name: each
    for module in (entries, bet_module, equity_and_fold, ev_module, draws, streets, multiway)
    for each in vars(module).values()
    if isinstance(each, Quantity)
}


def simplifier(given: Iterable[str]) -> Simplifier:
    """For formulas in which these entries have values, as the opponents' curves always do."""
    return Simplifier(
        {*given, *(curve.name for curve in (*entries.CURVES, entries.opponent_calls))}
    )
