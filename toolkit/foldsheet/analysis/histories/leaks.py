"""Finds the gaps between play and the model that chance does not explain.
A report looks at dozens of rates, so some will always seem off. Each gap gets an exact binomial
test, and only counts if it passes at 5% divided by the number of tests made (Bonferroni). The
bets in a cell differ in size, which only makes the test more cautious (Hoeffding, 1956).
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from foldsheet.analysis.histories.hand import RIVER
from foldsheet.analysis.histories.rates import (
    OUT_OF_POSITION,
    BetKind,
    Count,
    Counts,
    Viewpoint,
    figures_of,
)
from foldsheet.poker.bet import bluff_fold, bluff_share

FALSE_ALARMS = 0.05  # the most often that sound play is accused of anything, in a whole report
FEWEST_BETS = 20  # in a cell that is tested
# Sound play is not exactly the model's. This much of a gap is allowed in any direction; extra
# folds get it once for being before the river, once out of position, and once after a check.
ALLOWANCE = 0.05
WORTH_WATCHING = 0.1  # the most often that sound play would show one such gap
_AFTER_A_CHECK = ("stab", "delayed", "probe")  # the defender's range is then a weak one


class Fault(Enum):
    OVER_FOLDS = auto()
    OVER_CALLS = auto()
    OVER_BLUFFS = auto()
    UNDER_BLUFFS = auto()
    LOSING_CALLS = auto()


@dataclass(frozen=True)
class Leak:
    player: str  # a member, or empty for the pool
    fault: Fault
    street: int
    split: str  # the field of a situation that sets these bets apart; empty for all on the street
    part: str
    count: Count
    expected: float  # the model's share of folds, or of bluffs
    big_blinds: float  # what an opponent would have gained on these bets by knowing of it
    chance: float  # that sound play would stray this far
    is_proved: bool = False


@dataclass(frozen=True)
class Search:
    leaks: list[Leak]  # the costliest first, with one for each player, fault and street
    to_watch: list[Leak]  # gaps that chance could explain, the least likely first
    tests: Counter[str]  # by player


def find_leaks(players: Mapping[str, Counts]) -> Search:
    """The leaks in first bets against one opponent. The players share one allowance for chance."""
    tested = [leak for player, counts in players.items() for leak in _tests(player, counts)]
    # A gap in small pots alone may be real and yet cost nothing.
    costly = [each for each in tested if each.big_blinds > 0 and each.chance < WORTH_WATCHING]
    proved = (replace(e, is_proved=True) for e in costly if e.chance < FALSE_ALARMS / len(tested))
    firsts: dict[tuple[str, Fault, int], Leak] = {}
    for leak in (
        *sorted(proved, key=lambda each: (each.split != "line", each.chance)),
        *sorted(costly, key=lambda each: each.chance),
    ):
        firsts.setdefault((leak.player, leak.fault, leak.street), leak)
    leaks = sorted((e for e in firsts.values() if e.is_proved), key=lambda each: -each.big_blinds)
    to_watch = [each for each in firsts.values() if not each.is_proved]
    return Search(leaks, to_watch, Counter(leak.player for leak in tested))


def _tests(player: str, counts: Counts) -> Iterator[Leak]:
    for viewpoint, of_viewpoint in counts.where(kind=BetKind.FIRST_BET).by("viewpoint").items():
        for street, on_street in of_viewpoint.by("street").items():
            for split, part, cell in _cells(on_street):
                if (count := cell.total).bets >= FEWEST_BETS:
                    for fault, expected, allowed in _faults(viewpoint, street, cell):
                        worth, chance = _weighed(count, fault, expected, allowed)
                        yield Leak(
                            player, fault, street, split, part, count, expected, worth, chance
                        )


def _weighed(count: Count, fault: Fault, expected: float, allowed: float) -> tuple[float, float]:
    """What the fault was worth to an opponent, and the chance that sound play would look so."""
    if fault in (Fault.OVER_FOLDS, Fault.OVER_BLUFFS):
        return count.winnings, at_least(int(count.hits), count.bets, expected + allowed)
    return -count.winnings, at_least(
        int(count.bets - count.hits), count.bets, 1 - expected + allowed
    )


def _cells(on_street: Counts) -> Iterator[tuple[str, str, Counts]]:
    """The whole street, and then each part of it that is not the whole."""
    yield "", "", on_street
    for split in ("line", "size", "position"):
        if len(parts := on_street.by(split)) > 1:
            yield from ((split, part, cell) for part, cell in parts.items())


def _faults(
    viewpoint: Viewpoint, street: int, cell: Counts
) -> Iterator[tuple[Fault, float, float]]:
    """The faults to test for, each with the model's share and the gap from it that is allowed."""
    model = figures_of(cell.total)
    if viewpoint is Viewpoint.CALLS:
        yield Fault.LOSING_CALLS, cell.total.folds_needed / cell.total.bets, 0
    if viewpoint.is_shown:
        yield Fault.OVER_BLUFFS, model.number(bluff_share), ALLOWANCE
        yield Fault.UNDER_BLUFFS, model.number(bluff_share), ALLOWANCE
    if viewpoint not in (Viewpoint.DEFENCE, Viewpoint.POOL):
        return
    needed = model.number(bluff_fold)
    out_of_position = cell.where(position=OUT_OF_POSITION).total.bets / cell.total.bets
    weak = sum(cell.where(line=line).total.bets for line in _AFTER_A_CHECK) / cell.total.bets
    yield Fault.OVER_FOLDS, needed, ALLOWANCE * ((street != RIVER) + out_of_position + weak)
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
