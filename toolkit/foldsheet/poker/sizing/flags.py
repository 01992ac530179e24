"""Conditions that are worked out once, in a column of their own, to keep formulas short."""

from foldsheet.formula.expression import Expression, when
from foldsheet.poker.quantity import Quantity, Unit


def flag(name: str, holds: Expression, label: str) -> Expression:
    """The condition as a figure of its own, which is 1 where it holds and 0 where it does not."""
    return Quantity(name, when(holds, 1, 0), label, Unit.COUNT, "1 for yes, 0 for no.").equals(1)
