"""Works out every spot at every size, as arrays."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from foldsheet.formula.arrays import Array, Figures, at_rows
from foldsheet.formula.expression import Call, Expression
from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.sizing import best, played, tried
from foldsheet.sizing.spots import SpotTable
from foldsheet.values.value import Value, as_columns, is_standard_for

_REDUCERS = {"MIN": np.fmin, "MAX": np.fmax}


class Comparison:
    """`of_spot` gives a figure for each spot, and `of_size` one for each row of sizes.

    A spot's rows are together, in rising order. Those that repeat another or cannot exist are
    kept, since an edit in the workbook may make them count.
    """

    def __init__(
        self,
        spots: Mapping[str, Array],
        curves: Mapping[str, Array],
        spot_of_size: Array,
        size_entries: Mapping[str, Array],
    ) -> None:
        self.spots, self.curves = spots, curves
        self.spot_of_size, self.size_entries = spot_of_size, size_entries
        self.starts = np.searchsorted(spot_of_size, np.arange(spot_of_size[-1] + 2))

    def of_spot(self, expression: Expression) -> Array:
        return self.figures[0].spread(expression, len(self.starts) - 1)

    def of_size(self, expression: Expression) -> Array:
        return self.figures[1].spread(expression, len(self.spot_of_size))

    @cached_property
    def figures(self) -> tuple[Figures, Figures]:
        """Of the spots and of the sizes."""
        owners = self.spot_of_size
        of_spots = {**self.curves, **self.spots}
        of_sizes = {**self.curves, **at_rows(self.spots, owners), **self.size_entries}
        for above, figure in (tried.spot_above, played.spot_number), (tried.bet_above, tried.bet):
            of_sizes[above.name] = np.append(np.nan, Figures(of_sizes)[figure][:-1])
        counts = Figures(of_sizes).spread(tried.counts, len(owners)) > 0
        for total in best.OVER_SIZES:
            assert isinstance(total.definition, Call)
            each = np.where(counts, Figures(of_sizes)[total.definition.arguments[0]], np.nan)
            reduced = _REDUCERS[total.definition.function].reduceat(each, self.starts[:-1])
            of_spots[total.name] = np.nan_to_num(reduced)  # as a spreadsheet has it of no cells
            of_sizes[total.name] = of_spots[total.name][owners]
        return Figures(of_spots), Figures(of_sizes)


def at_every_size(
    spots: SpotTable, curves: Mapping[str, Array], ladder: Sequence[Value], *, is_standard: bool
) -> Comparison:
    """If any spot was played, each has a row for the size played, whether or not it has one."""
    steps = {tried.ENTRIES[name].name: column for name, column in as_columns(ladder).items()}
    wanted = np.ones((len(spots), len(ladder)), dtype=bool)
    if is_standard:
        facing = Figures(spots.entries).spread(entries.facing, len(spots))
        times = steps.get(tried.ENTRIES[entries.bet_times.name].name, np.nan)
        wanted &= is_standard_for(facing[:, np.newaxis], times)
    if SLOTS["bet"].is_among(spots.entries):
        steps = {name: np.append(np.nan, column) for name, column in steps.items()}
        steps[tried.as_played.name] = np.append(1, np.full(len(ladder), np.nan))
        wanted = np.column_stack([np.ones(len(spots), dtype=bool), wanted])
    owners, step = np.nonzero(wanted)
    figures = Figures(at_rows(spots.entries, owners) | at_rows(steps, step))
    step = step[np.lexsort((figures.spread(tried.asked, len(owners)), owners))]
    return Comparison(spots.entries, curves, owners, at_rows(steps, step))
