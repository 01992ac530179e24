"""Warns of plays and sizes that a report could make nothing of."""

import numpy as np

from foldsheet.errors import warn
from foldsheet.formula.arrays import Array
from foldsheet.phrasing import and_more, counted
from foldsheet.poker.sizing import best, passive, tried
from foldsheet.sizing.comparison import Comparison
from foldsheet.study.study import Study


def warn_of_what_is_not_scored(comparison: Comparison, study: Study, rows: Array) -> None:
    """`rows` gives each spot's row of the list."""

    def any_size(holds: Array) -> Array:
        return np.asarray(np.bincount(comparison.spot_of_size, holds) > 0)

    is_too_small = comparison.of_size(tried.standing) == tried.TOO_SMALL
    problems = {
        'the play is not scored. A call or a fold needs their bet, in a "Their bet" column; '
        "facing one, you cannot check.": (
            (comparison.of_spot(passive.play) != "") & (comparison.of_spot(best.has_play) == 0)
        ),
        "every size is under the legal minimum, so none is tried. Give larger sizes.": (
            any_size(is_too_small) & ~any_size(comparison.of_size(tried.counts))
        ),
    }
    for problem, spots in problems.items():
        if spots.any():
            warn(f"{_place(study, rows[spots])}: {problem}")


def _place(study: Study, rows: Array) -> str:
    if study.spots is None:
        return f"In {counted(len(rows), 'spot')}"
    first, *others = np.unique(study.spots.lines[rows])
    return f"{study.spots.place}, row {first}{and_more(len(others))}"
