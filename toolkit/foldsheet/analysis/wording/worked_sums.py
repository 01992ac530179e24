"""The sums of one spot, in words and with its numbers put in."""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property

from foldsheet.analysis.wording.vocabulary import Vocabulary, vocabulary_of
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import (
    ONE,
    ZERO,
    Expression,
    Name,
    Variant,
    is_counted,
    names_directly_in,
    parts,
)
from foldsheet.formula.maths import Term, as_taken, as_term, opened
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet, entries, equity_and_fold, ev, facing
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.model import QUANTITIES
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.tournament.worth import is_tournament
from foldsheet.study.values.notation import Notation, as_read
from foldsheet.study.values.value import makes_a_difference

_TAKEN_AS_READ = (bet.bet, equity_and_fold.equity, equity_and_fold.fold, entries.pot)
_READ_FROM = {
    entries.facing_share: entries.facing,
    entries.facing_all_in: entries.facing,
    entries.opponent: equity_and_fold.equity_shift,
    entries.check_equity_given: equity_and_fold.check_equity,
    entries.caller_bubble_given: bet.caller_bubble,
}
# Where a figure equals the plainer one beside it, the sums use that one.
_PLAINER: dict[Quantity, Quantity] = {
    bet.matched: bet.bet,
    bet.caller_bubble: entries.bubble,
    bet.bet_bubble: entries.bubble,
    bet.call_bubble: bet.caller_bubble,
    ev.passive_bubble: entries.bubble,
    facing.facing_bubble: entries.bubble,
    bet.fold_drop: entries.drop,
    bet.call_drop: entries.drop,
    bet.called_realisation: entries.realisation,
    facing.facing_matched: entries.facing,
    facing.from_their_seat(bet.fold_drop): entries.drop,
    facing.from_their_seat(bet.call_drop): entries.drop,
    facing.realised_calling_equity: facing.calling_equity,
    facing.calling_equity: equity_and_fold.equity,
    equity_and_fold.bounded_shift: equity_and_fold.equity_shift,
    equity_and_fold.base_equity: equity_and_fold.equity,
    equity_and_fold.check_equity: equity_and_fold.equity,
    equity_and_fold.realised_equity: equity_and_fold.equity,
}
_MOST_EXTRA_DECIMALS = 6


@dataclass(frozen=True)
class Sum:
    quantity: Quantity
    label: str
    words: Term  # "pot ÷ (pot + bet)"
    numbers: Term  # "100 ÷ (100 + 50)"
    result: str  # "66.7%"

    def __str__(self) -> str:
        return " = ".join(dict.fromkeys([self.label, self.words, self.numbers, self.result]))


def _has_a_sum(name: Name) -> bool:
    return bool(parts(name.definition)) and not is_counted(name)


class WorkedSums:
    """Whatever makes no difference to this spot, such as a deep stack, is left out of its sums."""

    def __init__(self, spot: Figures, notation: Notation, words: Vocabulary | None = None) -> None:
        self.words = words or vocabulary_of(spot)
        self.spot = spot
        self._formula = cache(self._formula_of)
        self.notation = notation if spot[is_tournament] else replace(notation, prizes=None)
        for quantity in (*_TAKEN_AS_READ, *_READ_FROM.values(), equity_and_fold.base_equity):
            spot[quantity]  # worked out now, as the sums will not look behind them

    def phrase(self, quantity: Quantity) -> str:
        return self.notation.phrase(self.spot[quantity], quantity.unit)

    def sum(self, quantity: Quantity) -> Sum:
        formula = self._formula(quantity)
        operands = self._operands(formula, quantity)
        numbers = as_term(formula, lambda name: operands.get(name.name) or self.words.word(name))
        words = as_term(formula, self.words.word)
        return Sum(quantity, self.words.label(quantity), words, numbers, self.phrase(quantity))

    def steps(self, *quantities: Quantity) -> list[Sum]:
        """The sums of these quantities, each after those of the figures that it uses."""
        needed: dict[Quantity, None] = {}

        def visit(quantity: Quantity) -> None:
            for name in names_directly_in(self._formula(quantity)):
                if isinstance(name, Quantity) and _has_a_sum(name) and name not in needed:
                    visit(name)
            needed[quantity] = None

        for quantity in quantities:
            visit(quantity)
        return [self.sum(quantity) for quantity in needed]

    @cached_property
    def _given(self) -> set[str]:
        given = {
            name
            for name, value in self.spot.given.items()
            if name not in ENTRIES or makes_a_difference(name, value)
        }
        given -= {name for name, each in SLOTS.items() if each.needs and each.needs not in given}
        if self.spot[equity_and_fold.base_equity] != self.spot[equity_and_fold.equity]:
            given.add(equity_and_fold.base_equity.name)
        given |= {figure.name for entry, figure in _READ_FROM.items() if entry.name in given}
        return given | {each.name for each in _TAKEN_AS_READ}

    @cached_property
    def _alike(self) -> dict[str, Expression]:
        spot = self.spot

        def plainest(figure: Quantity) -> Quantity:
            plain = _PLAINER.get(figure)
            return plainest(plain) if plain and spot[figure] == spot[plain] else figure

        alike: dict[str, Expression] = {
            each.name: plainest(each) for each in _PLAINER if plainest(each) != each
        }
        if spot[bet.called_realisation] == 1:
            alike[bet.called_realisation.name] = ONE
        idle = (
            bet.flop_rake,
            *((bet.fold_rake, bet.fold_drop) if spot[entries.is_preflop] else ()),
        )
        return alike | {each.name: ZERO for each in idle if not spot[each]}

    @cached_property
    def _as_alike(self) -> Variant:
        return Variant("", self._alike)

    @cached_property
    def _simplify(self) -> Simplifier:
        return Simplifier(self._given)

    def _formula_of(self, quantity: Quantity) -> Expression:
        formula = QUANTITIES.get(quantity.name, quantity).definition
        if quantity in _TAKEN_AS_READ:
            others = {name: each for name, each in self._alike.items() if each != quantity}
            formula = Variant("", others)(formula)
            formula = Simplifier(self._given - {quantity.name})(formula)
        else:
            formula = self._simplify(self._as_alike(formula))
        while isinstance(formula, Name) and _has_a_sum(formula):
            formula = formula.definition  # another name for the same figure
        is_plain = not self.spot[entries.facing] and not any(
            each.cost and each.is_among(self._given) for each in SLOTS.values()
        )
        written_out = {bet.prize.name, bet.call.name} if is_plain else set()
        if quantity == ev.shortfall:
            written_out.add(ev.called_ev.name)
        return opened(as_taken(formula, self.spot), written_out)

    def _operands(self, formula: Expression, quantity: Quantity) -> dict[str, str]:
        """The numbers of a sum, with the fewest decimals that still give the printed result."""
        notation, unit = self.notation, quantity.unit
        figures = [
            name
            for name in names_directly_in(formula)
            if isinstance(name, Quantity) and name.unit is not Unit.TEXT
        ]
        for more in range(_MOST_EXTRA_DECIMALS + 1):
            texts = {n.name: notation.operand(self.spot.number(n), n.unit, more) for n in figures}
            read = {name: as_read(text) for name, text in texts.items()}
            found = Figures({**self.spot.given, **read})[formula]
            if unit is Unit.TEXT or (
                math.isfinite(found)
                and notation.figure(found, unit) == notation.figure(self.spot[quantity], unit)
            ):
                break
        return texts
