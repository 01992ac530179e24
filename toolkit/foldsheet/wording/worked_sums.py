"""The sums of one spot, in words and with its numbers put in."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import BLANK, Expression, Name
from foldsheet.formula.graph import Variant, names_directly_in, parts
from foldsheet.formula.maths import as_maths, as_taken, opened, word_for
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet, entries, equity_and_fold, ev
from foldsheet.poker.inputs import ENTRIES
from foldsheet.poker.model import QUANTITIES
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.values.notation import Notation, as_read
from foldsheet.values.value import makes_a_difference

_TAKEN_AS_READ = (bet.bet, equity_and_fold.equity, equity_and_fold.fold, entries.pot)
_READ_FROM = {
    entries.facing_share: entries.facing,
    entries.opponent: equity_and_fold.equity_shift,
    entries.check_equity_given: equity_and_fold.check_equity,
    entries.caller_bubble_given: bet.caller_bubble,
}
_MOST_EXTRA_DECIMALS = 6
_EQUITY = replace(equity_and_fold.equity, definition=BLANK)


@dataclass(frozen=True)
class Sum:
    quantity: Quantity
    words: str  # "pot ÷ (pot + bet)"
    numbers: str  # "100 ÷ (100 + 50)"
    result: str  # "66.7%"

    def __str__(self) -> str:
        sides = dict.fromkeys([self.quantity.label, self.words, self.numbers, self.result])
        return " = ".join(sides)


class WorkedSums:
    """Whatever makes no difference to this spot, such as a deep stack, is left out of its sums."""

    def __init__(self, spot: Figures, notation: Notation) -> None:
        self.spot = spot
        self.notation = notation
        for quantity in (*_TAKEN_AS_READ, *_READ_FROM.values(), equity_and_fold.base_equity):
            spot[quantity]  # worked out now, as the sums will not look behind them

    def phrase(self, quantity: Quantity) -> str:
        return self.notation.phrase(self.spot[quantity], quantity.unit)

    def sum(self, quantity: Quantity) -> Sum:
        formula = self._formula(quantity)
        operands = self._operands(formula, quantity)
        numbers = as_maths(formula, lambda name: operands.get(name.name) or word_for(name))
        return Sum(quantity, as_maths(formula), numbers, self.phrase(quantity))

    def steps(self, *quantities: Quantity) -> list[Sum]:
        """The sums of these quantities, each after those of the figures that it uses."""
        needed: dict[Quantity, None] = {}

        def visit(quantity: Quantity) -> None:
            for name in names_directly_in(self._formula(quantity)):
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
            into = f" into {pot}" if self.spot[entries.pot] else ""
            return f"Raise to {amount} over a bet of {self.phrase(entries.facing)}{into}"
        return f"Bet {amount} into {pot}"

    @cached_property
    def _given(self) -> set[str]:
        given = {
            name
            for name, value in self.spot.given.items()
            if name not in ENTRIES or makes_a_difference(name, value)
        }
        if not self.spot[bet.returned] > 0:
            given.discard(entries.stack.name)
        if self.spot[equity_and_fold.check_equity] == self.spot[equity_and_fold.equity]:
            given.discard(entries.check_equity_given.name)
        if self.spot[bet.caller_bubble] == self.spot[entries.bubble]:
            given.discard(entries.caller_bubble_given.name)
        if entries.rake.name not in given:
            given.discard(entries.rake_cap.name)
        if self.spot[equity_and_fold.base_equity] != self.spot[equity_and_fold.equity]:
            given.add(equity_and_fold.base_equity.name)
        given |= {figure.name for entry, figure in _READ_FROM.items() if entry.name in given}
        return given | {each.name for each in _TAKEN_AS_READ}

    def _formula(self, quantity: Quantity) -> Expression:
        given = self._given - {quantity.name} if quantity in _TAKEN_AS_READ else self._given
        formula = QUANTITIES[quantity.name].definition
        if (
            quantity != equity_and_fold.equity
            and self.spot[equity_and_fold.base_equity] == self.spot[equity_and_fold.equity]
        ):
            formula = Variant("", {equity_and_fold.base_equity.name: _EQUITY, "equity": _EQUITY})(
                formula
            )
        formula = Simplifier(given)(formula)
        while isinstance(formula, Name) and parts(formula.definition):
            formula = formula.definition  # another name for the same figure
        is_plain = not given & {"facing", "rake", "bubble", "caller_bubble_given"}
        written_out = {bet.prize.name, bet.call.name} if is_plain else set()
        if quantity == ev.shortfall:
            written_out.add(ev.called_ev.name)
        return opened(as_taken(formula, self.spot), written_out)

    def _operands(self, formula: Expression, quantity: Quantity) -> dict[str, str]:
        """With as few decimals as will give a reader with a calculator the printed result."""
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
