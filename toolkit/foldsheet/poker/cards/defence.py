"""Which hands of a range call, as something about the bet changes.

All three ways to say who calls are one thing: the share of each hand that calls at some points,
with straight lines between them. The points are sizes, or shares of the range that fold.
"""

from dataclasses import dataclass

import numpy as np

from foldsheet.poker.cards.hands import Floats

_EQUALLY_STRONG = 1e-9


@dataclass(frozen=True, eq=False)
class Defence:
    points: Floats  # rising
    calling: Floats  # a row for each point, with the share of each hand that calls

    def calling_at(self, point: float) -> Floats:
        place = np.interp(point, self.points, np.arange(len(self.points)))
        before, after = self.calling[int(place)], self.calling[int(np.ceil(place))]
        return np.asarray(before + (place - int(place)) * (after - before))

    def total_at(self, points: Floats, amounts: Floats) -> Floats:
        """At each point, the sum of an amount for each hand over the hands that call."""
        return np.asarray(np.interp(points, self.points, self.calling @ amounts))


def weakest_fold_first(weights: Floats, strengths: Floats) -> Defence:
    """A defence whose points are shares of the range that fold. Equal hands fold together."""
    order = np.argsort(strengths)
    tiers = np.empty(len(order), dtype=np.intp)
    tiers[order] = np.cumsum(np.diff(strengths[order], prepend=-1) > _EQUALLY_STRONG)
    folded = np.cumsum(np.bincount(tiers, weights))
    return Defence(folded / folded[-1], (tiers > np.arange(len(folded))[:, None]) * 1.0)
