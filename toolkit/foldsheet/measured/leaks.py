"""Finds the gaps between play and the model that chance does not explain.

A report looks at dozens of rates, so some will always seem off. Each gap gets an exact binomial
test, and only counts if it passes at 5% divided by the number of tests made (Bonferroni). The bets
in a cell differ in size, which only makes the test more cautious (Hoeffding, 1956).
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from foldsheet.measured.counts import OUT_OF_POSITION, Count, Counts, Kind, Viewpoint
from foldsheet.measured.hand import RIVER
from foldsheet.measured.rates import figures_of
from foldsheet.poker.bet import bluff_fold, bluff_share

FALSE_ALARMS = 0.05  # the most often that sound play is accused of anything, in a whole report
FEWEST_BETS = 20  # in a cell that is tested
# Sound play is not exactly the model's. This much of a gap is allowed in any direction; extra
# folds get it once for being before the river and once for being out of position.
ALLOWANCE = 0.05


class Fault(Enum):
    OVER_FOLDS = auto()
    OVER_CALLS = auto()
    OVER_BLUFFS = auto()
    UNDER_BLUFFS = auto()


@dataclass(frozen=True)
class Leak:
    player: str  # a member, or empty for the pool
    fault: Fault
    street: int
    size: str  # empty for every size
    position: str  # empty for both
    count: Count
    expected: float  # the model's share of folds, or of bluffs
    big_blinds: float  # what an opponent would have gained on these bets by knowing of it
    chance: float  # that sound play would stray this far


@dataclass(frozen=True)
class Search:
    leaks: list[Leak]  # the costliest first, with one for each player, fault and street
    tests: Counter[str]  # by player


def find_leaks(players: Mapping[str, Counts]) -> Search:
    """The leaks in first bets against one opponent. The players share one allowance for chance."""
    tested = [leak for player, counts in players.items() for leak in _tests(player, counts)]
    # A gap in small pots alone may be real and yet cost nothing.
    passed = [
        each for each in tested if each.chance < FALSE_ALARMS / len(tested) and each.big_blinds > 0
    ]
    costliest: dict[tuple[str, Fault, int], Leak] = {}
    for leak in sorted(passed, key=lambda leak: -leak.big_blinds):
        costliest.setdefault((leak.player, leak.fault, leak.street), leak)
    return Search(list(costliest.values()), Counter(leak.player for leak in tested))


def _tests(player: str, counts: Counts) -> Iterator[Leak]:
    for viewpoint, of_viewpoint in counts.where(kind=Kind.FIRST_BET).by("viewpoint").items():
        for street, on_street in of_viewpoint.by("street").items():
            for size, position, cell in _cells(on_street):
                if (
                    viewpoint is not Viewpoint.OPPONENTS
                    and (count := cell.total).bets >= FEWEST_BETS
                ):
                    for fault, expected, allowed in _faults(viewpoint, street, cell):
                        worth, chance = _weighed(count, fault, expected, allowed)
                        yield Leak(
                            player, fault, street, size, position, count, expected, worth, chance
                        )


def _weighed(count: Count, fault: Fault, expected: float, allowed: float) -> tuple[float, float]:
    """What the fault was worth to an opponent, and the chance that sound play would look so."""
    if fault in (Fault.OVER_FOLDS, Fault.OVER_BLUFFS):
        return count.winnings, at_least(count.hits, count.bets, expected + allowed)
    return -count.winnings, at_least(count.bets - count.hits, count.bets, 1 - expected + allowed)


def _cells(on_street: Counts) -> Iterator[tuple[str, str, Counts]]:
    """The whole street, and then each part of it that is not the whole."""
    yield "", "", on_street
    if len(sizes := on_street.by("size")) > 1:
        yield from ((size, "", cell) for size, cell in sizes.items())
    if len(positions := on_street.by("position")) > 1:
        yield from (("", position, cell) for position, cell in positions.items())


def _faults(
    viewpoint: Viewpoint, street: int, cell: Counts
) -> Iterator[tuple[Fault, float, float]]:
    """The faults to test for, each with the model's share and the gap from it that is allowed."""
    model = figures_of(cell.total)
    if viewpoint is Viewpoint.SHOWN:
        yield Fault.OVER_BLUFFS, model.number(bluff_share), ALLOWANCE
        yield Fault.UNDER_BLUFFS, model.number(bluff_share), ALLOWANCE
        return
    needed = model.number(bluff_fold)
    out_of_position = cell.where(position=OUT_OF_POSITION).total.bets / cell.total.bets
    yield Fault.OVER_FOLDS, needed, ALLOWANCE * ((street != RIVER) + out_of_position)
    if street == RIVER:  # earlier, a call can win with its draws, so the MDF is no ceiling
        yield Fault.OVER_CALLS, needed, ALLOWANCE


def at_least(hits: int, trials: int, chance: float) -> float:
    """The binomial chance of so many hits or more; simply 1 if that many are to be expected."""
    if hits <= trials * chance:
        return 1.0
    ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
    term = math.exp(ways + hits * math.log(chance) + (trials - hits) * math.log1p(-chance))
    total = 0.0
    while term > total * 1e-12:
        total += term
        term *= (trials - hits) / (hits + 1) * chance / (1 - chance)
        hits += 1
    return total
