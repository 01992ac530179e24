"""What the Range sheet holds: its classes, its formulas and their values as generated."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from foldsheet.charts.counted.range_spots import RangeSpot
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import (
    BLANK,
    Call,
    Expression,
    Name,
    count_of,
    is_counted,
    item,
    position,
    snap,
    when,
    wrap,
)
from foldsheet.formula.simplify import Simplifier
from foldsheet.phrasing import capitalised
from foldsheet.poker import bet, ev
from foldsheet.poker.cards.breakdown import class_groups
from foldsheet.poker.cards.hands import Floats, share_of
from foldsheet.poker.cards.range_text import range_text
from foldsheet.poker.cards.showdown import every_hand
from foldsheet.poker.entries import (
    bet_share,
    check_equity_given,
    drop,
    equity_given,
    fold_given,
    rake,
    rake_cap,
)
from foldsheet.poker.equity_and_fold import felt_size
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.tournament.worth import is_tournament
from foldsheet.workbook.layout.checks import EDITED, INVALID, MISMATCH, cell, ranges_agree
from foldsheet.workbook.layout.fields import behind_counts, simplified_formula, workings
from foldsheet.workbook.layout.ranges import HELD, as_generated
from foldsheet.workbook.layout.table import OK
from foldsheet.workbook.layout.validity import all_hold, conditions, every

BEST, NO_SIZE = "best", "none"
# Blocks of cells: a column of the classes, or a row of the sizes. `OWN_CALLS` is one size's column.
COMBOS, EQUITIES, OWN_CALLS, CALLS = map(cell, ("combos", "equities", "own_calls", "calls"))
SIZES, GAINS, SIZE_STATES = map(cell, ("sizes", "gains", "size_states"))
STATE, COUNTED_SUM = cell("state"), cell("counted_sum")

_CALLING = Quantity("calling", BLANK, "Combinations that call", Unit.RATIO, "")
_FROM_THE_CLASSES: dict[Quantity, Expression] = {
    _CALLING: Call("SUMPRODUCT", (COMBOS, OWN_CALLS)),
    fold_given: snap(1 - _CALLING / Call("SUM", (COMBOS,))),
    equity_given: when(
        _CALLING > 0,
        Call("SUMPRODUCT", (COMBOS, OWN_CALLS, EQUITIES)) / _CALLING,
        check_equity_given,
    ),
}
_RESULTS = (bet.matched, ev.ev, ev.check_ev, ev.gain)
SHOWN = (_RESULTS[0], *_FROM_THE_CLASSES, *_RESULTS[1:])
WHOLE_EQUITY = Call("SUMPRODUCT", (COMBOS, EQUITIES)) / Call("SUM", (COMBOS,))


def _if_valid(formula: Expression) -> Expression:
    return when(STATE.equals(INVALID), "", formula)


_TOP_GAIN = Call("MAX", (GAINS,))
BEST_SIZE = _if_valid(
    when(_TOP_GAIN > 0, item(SIZES, 1, position(_TOP_GAIN, GAINS, exact=True)), NO_SIZE)
)
BEST_MARK = _if_valid(when(every([ev.gain.equals(_TOP_GAIN), ev.gain > 0]), BEST, ""))


class ClassRow(NamedTuple):
    name: str
    cells: str  # those of the grid in which it has any hands
    hands: str
    combos: float
    equity: float
    shares: Floats  # that call each size


@dataclass(frozen=True)
class RangeModel:
    spot: RangeSpot

    @cached_property
    def classes(self) -> list[ClassRow]:
        """A class whose hands call differently has a row for each kind, which keeps it exact."""
        cards, rows = self.spot.cards, []
        held = every_hand(cards.their_hands, cards.their_weights) > 0
        patterns, kinds = np.unique(self.spot.calling.T, axis=0, return_inverse=True)
        for name, holds in class_groups(cards.their_hands, cards.board):
            for kind in np.unique(kinds[holds])[::-1]:
                if combos := cards.met[among := holds & (kinds.ravel() == kind)].sum():
                    own = every_hand(cards.their_hands, among * 1.0) > 0
                    texts = range_text(own, among=own), range_text(own, among=held)
                    equity = cards.won[among].sum() / combos
                    rows.append(ClassRow(capitalised(name), *texts, combos, equity, patterns[kind]))
        return rows

    @cached_property
    def held(self) -> list[Quantity]:
        """The costs have cells even where there are none yet, so that they can follow Game."""
        given = self.spot.spot.given
        costs = () if self.spot.spot[is_tournament] else (rake, rake_cap, drop)
        return [entry for entry in HELD if entry.name in given or entry in costs]

    @cached_property
    def fixed(self) -> set[Name]:
        return behind_counts(_RESULTS, self._simplify)

    @cached_property
    def steps(self) -> list[Quantity]:
        return workings(_RESULTS, self._simplify)

    @cached_property
    def figures(self) -> Figures:
        """The generated figures, at each size."""
        spot, cards = self.spot, self.spot.cards
        calling, won = spot.calling @ cards.met, spot.calling @ cards.won
        counted = {
            bet_share: spot[felt_size],
            check_equity_given: cards.range_equity,
            fold_given: (1 - calling / cards.met.sum()).round(14),
            equity_given: np.where(calling > 0, share_of(won, calling), cards.range_equity),
            _CALLING: calling,
        }
        held = {entry: spot.spot[entry] for entry in self.held}
        return Figures({entry.name: value for entry, value in {**held, **counted}.items()})

    def formula(self, quantity: Quantity) -> Expression | None:
        """A figure's formula, or None if only Python can count it."""
        if is_counted(quantity):
            return None
        own = _FROM_THE_CLASSES.get(quantity)
        return _if_valid(own or simplified_formula(quantity, self._simplify))

    @property
    def counted_sum(self) -> float:
        """The check compares it, and so sees a combination or an equity that was typed over."""
        return sum(each.combos + each.equity for each in self.classes)

    def size_state(self) -> Expression:
        return when(all_hold(conditions([e.name for e in (*self.held, bet_share)])), OK, INVALID)

    def state(self) -> Expression:
        numbers, filled, least, most = (
            Call(f, (CALLS,)) for f in ("COUNT", "COUNTA", "MIN", "MAX")
        )
        are_sizes_valid = count_of(wrap(OK), SIZE_STATES).equals(len(self.spot.sizes))
        is_valid = every([numbers.equals(filled), least >= 0, most <= 1, are_sizes_valid])
        unedited: dict[Name, Expression] = {
            **{entry: entry.equals(_generated(entry)) for entry in self.held},
            bet_share: ranges_agree(SIZES, _generated(SIZES)),
            CALLS: ranges_agree(CALLS, _generated(CALLS)),
        }
        state = when(every(list(unedited.values())), OK, EDITED)
        counted = Call("SUM", (COMBOS,)) + Call("SUM", (EQUITIES,))
        kept = [test for name, test in unedited.items() if name in self.fixed]
        state = when(every([snap(counted - COUNTED_SUM).equals(0), *kept]), state, MISMATCH)
        return when(is_valid, state, INVALID)

    @cached_property
    def _simplify(self) -> Simplifier:
        typed = (*self.held, bet_share, check_equity_given, fold_given, equity_given)
        return simplifier(entry.name for entry in typed)


def _generated(name: Name) -> Name:
    return cell(as_generated(name.name))
