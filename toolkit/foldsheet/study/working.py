"""The sums of one spot, in words and with its numbers put in."""

from dataclasses import dataclass, replace
from functools import cached_property

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import BLANK, Expression, Name, is_blank
from foldsheet.formula.graph import Variant, parts
from foldsheet.formula.maths import as_maths, as_taken, opened, word_for
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet, entries, ev, reads
from foldsheet.poker.inputs import ENTRIES
from foldsheet.poker.model import QUANTITIES
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.notation import Notation
from foldsheet.study.values import USUAL

_NEUTRAL = {
    values[0].entry.name: values[0].amount
    for slot, values in USUAL.items()
    if slot not in ("pot", "fold", "street")
}
_TAKEN_AS_READ = (bet.bet, reads.equity, reads.fold, entries.pot)
_EQUITY = replace(reads.equity, definition=BLANK)


@dataclass(frozen=True)
class Sum:
    quantity: Quantity
    words: str  # "pot ÷ (pot + bet)"
    numbers: str  # "100 ÷ (100 + 50)"
    result: str  # "66.7%"

    def __str__(self) -> str:
        sides = dict.fromkeys([self.quantity.label, self.words, self.numbers, self.result])
        return " = ".join(sides)


class Working:
    """Whatever makes no difference to this spot, such as a deep stack, is left out of its sums."""

    def __init__(self, spot: Figures, notation: Notation) -> None:
        self.spot = spot
        self.notation = notation
        for quantity in (*_TAKEN_AS_READ, entries.facing):
            spot[quantity]  # worked out now, as the sums will not look behind them

    def phrase(self, quantity: Quantity) -> str:
        return self.notation.phrase(self.spot[quantity], quantity.unit)

    def sum(self, quantity: Quantity) -> Sum:
        formula = self._formula(quantity)
        return Sum(
            quantity, as_maths(formula), as_maths(formula, self._operand), self.phrase(quantity)
        )

    def steps(self, *quantities: Quantity) -> list[Sum]:
        """The sums of these quantities, each after those of the figures that it uses."""
        needed: dict[Quantity, None] = {}

        def visit(quantity: Quantity) -> None:
            for name in _named_in(self._formula(quantity)):
                if isinstance(name, Quantity) and parts(name.definition) and name not in needed:
                    visit(name)
            needed[quantity] = None

        for quantity in quantities:
            visit(quantity)
        return [self.sum(quantity) for quantity in needed]

    def situation(self) -> str:
        """The bet in a few words: "Bet 50 into 100"."""
        pot, amount = self.phrase(entries.pot), self.phrase(bet.bet)
        if self.spot[entries.facing] > 0:
            return f"Raise to {amount} over a bet of {self.phrase(entries.facing)} into {pot}"
        return f"Bet {amount} into {pot}"

    @cached_property
    def _given(self) -> set[str]:
        given = {
            name
            for name, value in self.spot.given.items()
            if name not in ENTRIES or not (is_blank(value) or value == _NEUTRAL.get(name))
        }
        if not self.spot[bet.returned] > 0:
            given.discard(entries.stack.name)
        if self.spot[reads.check_equity] == self.spot[reads.equity]:
            given.discard(entries.check_equity_given.name)
        if entries.facing_share.name in given:
            given.add(entries.facing.name)
        return given | {each.name for each in _TAKEN_AS_READ}

    def _formula(self, quantity: Quantity) -> Expression:
        given = self._given - {quantity.name} if quantity in _TAKEN_AS_READ else self._given
        formula = QUANTITIES[quantity.name].definition
        if quantity != reads.equity and self.spot[reads.base_equity] == self.spot[reads.equity]:
            formula = Variant("", {reads.base_equity.name: _EQUITY, "equity": _EQUITY})(formula)
        formula = Simplifier(given)(formula)
        while isinstance(formula, Name) and parts(formula.definition):
            formula = formula.definition  # another name for the same figure
        is_plain = not given & {"facing", "rake", "bubble", "caller_bubble_given"}
        written_out = {bet.prize.name, bet.call.name} if is_plain else set()
        if quantity == ev.shortfall:
            written_out.add(ev.called_ev.name)
        return opened(as_taken(formula, self.spot), written_out)

    def _operand(self, name: Name) -> str:
        if not isinstance(name, Quantity) or name.unit is Unit.TEXT:
            return word_for(name)
        return self.notation.operand(self.spot.number(name), name.unit)


def _named_in(expression: Expression) -> list[Name]:
    if isinstance(expression, Name):
        return [expression]
    return [name for part in parts(expression) for name in _named_in(part)]
