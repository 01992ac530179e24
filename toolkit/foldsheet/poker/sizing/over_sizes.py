"""Figures of a spot that gather one figure from all of its sizes."""

from dataclasses import dataclass

from foldsheet.formula.expression import Call, Expression, wrap
from foldsheet.poker.quantity import Quantity, Unit


@dataclass(frozen=True, eq=False)
class OverSizes(Quantity):
    """Its definition is a MIN, a MAX or a SUMIF, in which a size's figure stands for them all.

    As in a spreadsheet, it is 0 if no size counts.
    """

    definition: Call


def over_sizes(name: str, definition: Expression, label: str, unit: Unit) -> OverSizes:
    assert isinstance(definition, Call)
    return OverSizes(name, definition, label, unit, "Of all the sizes tried.")


def at_size_where(key: Quantity, wanted: Expression | str, figure: Quantity) -> Expression:
    """The figure of the one size whose key is the one wanted."""
    return Call("SUMIF", (key, wrap(wanted), figure))
