"""The pool's folds by size, as the points of an opponent's curve."""

from foldsheet.analysis.histories import rates
from foldsheet.analysis.histories.hand import STREETS
from foldsheet.analysis.histories.leaks import FEWEST_BETS
from foldsheet.analysis.histories.rates import SIZE_BANDS, BetKind, Count, Counts, Viewpoint, sum_of


def opponent_name(street: int) -> str:
    return f"pool-{STREETS[street]}"


def pool_curves(pool: Counts) -> dict[str, list[Count]]:
    """Each street's points, by its opponent's name. A street with no bets has no curve."""
    streets = pool.where(viewpoint=Viewpoint.POOL, kind=BetKind.FIRST_BET).by("street")
    return {
        opponent_name(street): _without_chance_dips(_points(streets[street]))
        for street in sorted(streets)
    }


def _points(on_street: Counts) -> list[Count]:
    """A band with too few bets to be believed is joined to its neighbour."""
    bands = on_street.by("size")
    points: list[Count] = []
    for count in (bands[band].total for band in SIZE_BANDS if band in bands):
        is_last_thin = points and points[-1].bets < FEWEST_BETS
        points.append(sum_of([points.pop(), count]) if is_last_thin else count)
    if len(points) > 1 and points[-1].bets < FEWEST_BETS:
        points[-2:] = [sum_of(points[-2:])]
    return points


def _without_chance_dips(points: list[Count]) -> list[Count]:
    """Joins a size to the one before if it got fewer folds, and their intervals overlap.

    A report picks the best size off the curve, so a spike that is mere chance would become advice.
    """
    kept: list[Count] = []
    for point in points:
        kept.append(point)
        while len(kept) > 1 and _dips_by_chance(*kept[-2:]):
            kept[-2:] = [sum_of(kept[-2:])]
    return kept


def _dips_by_chance(smaller: Count, larger: Count) -> bool:
    before, after = rates.figures_of(smaller).number, rates.figures_of(larger).number
    return after(rates.rate) < before(rates.rate) and after(rates.high) >= before(rates.low)
