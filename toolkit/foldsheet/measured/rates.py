"""A count as a rate with its interval, and as a spot of the model, for pages and workbooks."""

from typing import NamedTuple

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import BLANK, TOLERANCE, Constant, clamp
from foldsheet.measured.counts import Count, Viewpoint
from foldsheet.poker import entries
from foldsheet.poker.bet import bluff_fold, bluff_share
from foldsheet.poker.equity_and_fold import equity, fold
from foldsheet.poker.ev import ev
from foldsheet.poker.multiway import each_defends
from foldsheet.poker.quantity import Quantity, Unit

bets = Quantity("measured_bets", BLANK, "Bets", Unit.COUNT, "How many bets were counted.")
times = Quantity("measured_times", BLANK, "Times", Unit.COUNT, "How many of them ended that way.")
width = Quantity(
    "interval_width",
    Constant(1.96),
    "Width of the intervals",
    Unit.FACTOR,
    "In standard errors: 1.64 gives 90% intervals, 1.96 gives 95%, and 2.58 gives 99%.",
)
rate = Quantity("measured_rate", times / bets, "Measured", Unit.SHARE, "The share of the bets.")
_centre = times + width**2 / 2
_reach = width * (times * (1 - rate) + width**2 / 4) ** 0.5
low = Quantity(
    "measured_low",
    clamp((_centre - _reach) / (bets + width**2)),
    "From",
    Unit.SHARE,
    "The lower end of the Wilson interval.",
)
high = Quantity(
    "measured_high",
    clamp((_centre + _reach) / (bets + width**2)),
    "To",
    Unit.SHARE,
    "The upper end of the Wilson interval.",
)
bluff_in_pots = Quantity(
    "measured_bluff",
    ev / entries.pot,
    "A bluff made, of the pot",
    Unit.POINTS,
    "What a bluff would have made at the measured folds, as a share of the pot.",
)


class Measure(NamedTuple):
    """What a viewpoint's rate counts, and the model's figure that it is set beside."""

    outcome: str
    benchmark: Quantity
    benchmark_label: str


MEASURES = {
    Viewpoint.DEFENCE: Measure("Continued", each_defends, "MDF"),
    Viewpoint.OPPONENTS: Measure("Folded", bluff_fold, "Needed"),
    Viewpoint.POOL: Measure("Folded", bluff_fold, "Needed"),
    Viewpoint.SHOWN: Measure("Bluffs", bluff_share, "Balanced"),
}


def typical_size(count: Count) -> float:
    """The one size at which a bluff needs the mean of the folds that these bets needed.

    The plain mean would let a single huge shove speak for a hundred small bets.
    """
    return count.folds_needed / max(count.bets - count.folds_needed, TOLERANCE)


def figures_of(count: Count, viewpoint: Viewpoint | None = None) -> Figures:
    """The count's rate, and the model's figures for a pure bluff of its typical size.

    The rate is that of the count's hits, except that a defence is told by what did not fold.
    """
    return Figures(
        {
            bets.name: count.bets,
            times.name: count.bets - count.hits if viewpoint is Viewpoint.DEFENCE else count.hits,
            equity.name: 0,
            fold.name: count.hits / count.bets,
            entries.pot.name: count.pot / count.bets,
            entries.bet_share.name: typical_size(count),
            entries.defenders.name: count.defenders / count.bets,
        }
    )
