"""Bets and their outcomes, added up by situation."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

# A first bet's size falls in one of these bands, each of which begins at its edge.
SIZE_EDGES = (0.4, 0.6, 0.85, 1.15)
SIZE_BANDS = ("Under 40%", "40–60%", "60–85%", "85–115%", "Over 115%")
IN_POSITION, OUT_OF_POSITION = "In position", "Out of position"
STEAL_SEATS = ("Small blind", "Button", "Cutoff")  # by the number of opponents left
POT_TYPES = ("Limped", "Single-raised", "3-bet or more")  # by the number of preflop raises


class Viewpoint(StrEnum):
    """Whose choice is counted."""

    DEFENCE = "defence"  # a member's answer to a bet
    OPPONENTS = "opponents"  # the answer to a member's bet
    POOL = "pool"  # the answer of any member's opponent to any bet, once however many sat there
    SHOWN = "shown"  # a member's river bet that was called


class Kind(StrEnum):
    FIRST_BET = "first bet"  # after the flop, against one opponent
    RAISE = "raise"  # after the flop, against one opponent
    MULTIWAY = "multiway"  # a first bet after the flop, against several
    STEAL = "steal"  # an opening raise from the cutoff, the button or the small blind


class Situation(NamedTuple):
    member: str  # empty for the pool
    viewpoint: Viewpoint
    kind: Kind
    street: int
    position: str  # the defender's after the flop, and the raiser's in a steal
    pot_type: str
    month: str
    size: str


class Count(NamedTuple):
    """Sums over some bets. They are sums so that any two counts can be added."""

    bets: int = 0
    hits: int = 0  # folds; for called river bets, bluffs
    folds_needed: float = 0  # by a bluff with no equity
    pot: float = 0  # what a fold wins, in big blinds
    defenders: float = 0
    # In big blinds: what pure bluffs would have won; for called river bets, bluff-catchers.
    winnings: float = 0


def sum_of(counts: Iterable[Count]) -> Count:
    return Count(*map(sum, zip(*counts, strict=True)))


@dataclass(frozen=True)
class Counts:
    by_situation: Mapping[Situation, Count]

    def where(self, **wanted: Any) -> "Counts":
        """The situations whose fields have these values."""
        kept = self.by_situation.items()
        for field, value in wanted.items():
            kept = {key: count for key, count in kept if getattr(key, field) == value}.items()
        return Counts(dict(kept))

    def by(self, field: str) -> defaultdict[Any, "Counts"]:
        parts: dict[Any, dict[Situation, Count]] = defaultdict(dict)
        for situation, count in self.by_situation.items():
            parts[getattr(situation, field)][situation] = count
        return defaultdict(lambda: Counts({}), {key: Counts(part) for key, part in parts.items()})

    @property
    def total(self) -> Count:
        return sum_of(self.by_situation.values())
