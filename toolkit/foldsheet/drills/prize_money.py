"""A tournament's questions. Nobody can work ICM out by hand, so they tell what is at stake."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.graph import names_in
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet, entries, ev
from foldsheet.poker.model import PLAIN_INPUTS
from foldsheet.poker.quantity import Quantity
from foldsheet.study.combinations import Rows

STAKES = {
    each.name: each
    for each in (bet.steal, bet.win, bet.loss, ev.lost_call, bet.their_win, bet.their_loss)
}
TEXTS = (entries.stacks.name, entries.payouts.name)
_DIGITS = 3


def stakes_to_tell(rows: Rows, worked: Iterable[Quantity], *, defending: bool) -> dict[str, Array]:
    """The prize money that the sums need, rounded. Outside a tournament there is none."""
    if entries.stacks.name not in rows.figures.given:
        return {}
    simplify = Simplifier([*STAKES, *TEXTS, *(each.name for each in PLAIN_INPUTS)])
    needed = [name.name for name in names_in(map(simplify, worked)) if name.name in STAKES]
    given = dict(rows.figures.given)
    if defending:  # the reader calls, and the reader's stack is always the first
        given[entries.your_chips.name] = rows[entries.their_chips]
        given[entries.their_chips.name] = rows[entries.your_chips]
    seated = Rows(Figures(given), rows.spots)
    stakes = {name: _rounded(seated[STAKES[name]]) for name in needed}
    return stakes | {each.name: rows[each] for each in (entries.stacks, entries.payouts)}


def stakes_wording(facts: Mapping[str, object], *, defending: bool) -> Iterator[str]:
    if bet.their_win.name in facts:
        yield "In prize money, your call wins {their_win} or loses {their_loss}."
    elif bet.steal.name in facts and defending:
        yield "In prize money, their bluff wins {steal} or loses {loss}."
    elif bet.steal.name in facts:
        yield "In prize money, a steal wins {steal}; if called, you win {win} or lose {loss}."
    if facts.get(ev.lost_call.name):
        yield "A call wins {steal} or loses {lost_call}."


def _rounded(amounts: Array) -> Array:
    return np.array([float(f"{amount:.{_DIGITS}g}") for amount in amounts.tolist()])
