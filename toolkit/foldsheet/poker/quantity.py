"""What is declared about every figure, and about every input."""

from collections.abc import Container
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from foldsheet.formula.expression import Constant, Name, Variant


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


class Spelling(Enum):
    AMOUNT = auto()
    LIMIT = auto()  # an amount, or "none"
    BET = auto()
    SHARE = auto()
    FOLD = auto()
    NUMBER = auto()
    STREET = auto()
    CARDS = auto()  # never typed whole, but made of the card inputs
    AMOUNTS = auto()  # several amounts that together are one value


class Cost(NamedTuple):
    """The foot of a page says that the `subject` is counted, or else what holds `without` it."""

    subject: str
    without: str


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Entry(Quantity):
    """A figure that a user types. Its definition is the value that it has when left out."""

    bounds: tuple[float, float] = (0, 1)  # the least and the most that it may be
    if_empty: str = ""  # how an empty limit reads, such as "no cap"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Input(Entry):
    """A flag, a study key, a list column and a library keyword at once.

    Most inputs are their own entry. One that can be given in several `ways` has an entry for each,
    of which a row fills one, and its definition makes one plain number of them. That is how a bet
    given as a share of the pot stays a share.
    """

    spelling: Spelling
    example: str
    ways: tuple[Entry, ...] = ()
    more_ways: tuple[Entry, ...] = ()  # beside itself
    typed_as: Entry | None = None  # the way that takes a plain number, unless it is the first
    default: float | str | None = None  # for the first way, unless that has a constant definition
    is_neutral: bool = True  # whether it makes no difference at its default, and so goes unsaid
    aliases: tuple[str, ...] = ()  # its other names as a flag, a key and a keyword
    headers: str = ""  # its other headers in a spot list, parted by commas
    phrase: str = ""  # as in "rake {}"; the label will usually do
    phrase_if_empty: str = ""
    sentence: str = ""  # how a drill tells it; {Bettors} and {Callers} are "Your" or "Their"
    caution: str = ""  # what a reader should know where it changes a figure
    cost: Cost | None = None
    needs: str = ""  # the input without which it does nothing
    other_seat: str | float | None = None  # see facing.py
    of_game: bool = False  # it belongs to the game, and not to one spot
    stands_for: str = ""  # the input that it is another way to give
    chart: str = ""  # the one chart that it serves, if the grid has no use for it

    @property
    def entries(self) -> tuple[Quantity, ...]:
        return self.ways or (self, *self.more_ways)

    @property
    def plain_entry(self) -> Quantity:
        return self.typed_as or self.entries[0]

    @property
    def slot(self) -> str:
        """The name under which a study keeps its values."""
        return self.stands_for or self.name

    @property
    def usual(self) -> float | str | None:
        """The input's value when nobody mentions it, or None if that depends on the job."""
        if self.default is not None:
            return self.default
        if self.chart or self.stands_for or self.ways[1:]:
            return None
        left_out = self.entries[0].definition
        return left_out.value if isinstance(left_out, Constant) else None

    def is_among(self, names: Container[str]) -> bool:
        """Whether these entries hold it, in any of its ways."""
        return any(entry.name in names for entry in self.entries)

    def said(self, value: str) -> str:
        """The input with a value, for a list of conditions: "rake 5%"."""
        return (self.phrase or f"{self.label.lower()} {{}}").format(value)
