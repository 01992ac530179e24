"""The pool's folds by size, as the points of an opponent's curve."""

from foldsheet.measured.counts import SIZE_BANDS, Count, Counts, Kind, sum_of
from foldsheet.measured.hand import STREETS
from foldsheet.measured.leaks import FEWEST_BETS


def opponent_name(street: int) -> str:
    return f"pool-{STREETS[street]}"


def pool_curves(pool: Counts) -> dict[str, list[Count]]:
    """By opponent's name. A street on which nobody bet has no curve."""
    streets = pool.where(kind=Kind.FIRST_BET).by("street")
    return {opponent_name(street): _points(streets[street]) for street in sorted(streets)}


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
