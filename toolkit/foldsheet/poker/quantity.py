"""What is declared about every figure."""

from dataclasses import dataclass, field
from enum import Enum, auto

from foldsheet.formula.expression import Name
from foldsheet.formula.graph import Variant


class Unit(Enum):
    AMOUNT = auto()
    WORTH = auto()  # what an ending is worth: an amount, or in a tournament prize money
    GAIN = auto()  # the same, shown with its sign
    SHARE = auto()
    NEED = auto()  # a share that reads "none" at zero
    POINTS = auto()  # a difference of shares, shown with its sign
    SIZE = auto()  # a share of the pot, which may exceed it
    ODDS = auto()
    RATIO = auto()
    FACTOR = auto()  # a number that is shown as it was typed
    COUNT = auto()
    TEXT = auto()

    @property
    def is_amount(self) -> bool:
        return self is Unit.AMOUNT or self.is_worth

    @property
    def is_worth(self) -> bool:
        return self in (Unit.WORTH, Unit.GAIN)

    @property
    def is_percent(self) -> bool:
        return self in (Unit.SHARE, Unit.NEED, Unit.POINTS, Unit.SIZE)


@dataclass(frozen=True, eq=False)
class Quantity(Name):
    label: str
    unit: Unit
    meaning: str = field(repr=False)


def in_variant(variant: Variant, quantity: Quantity) -> Quantity:
    """The same figure, as the variant works it out."""
    changed = variant(quantity)
    assert isinstance(changed, Quantity)
    return changed
