"""Works out every spot at every size, as arrays."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np

from foldsheet.formula.arrays import Array, Figures, at_rows
from foldsheet.formula.expression import BLANK, Expression, is_counted
from foldsheet.formula.graph import names_in
from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.sizing import played, recount, totals, tried, verdict
from foldsheet.poker.sizing.over_sizes import OverSizes
from foldsheet.sizing.spots import SpotTable
from foldsheet.values.value import ALL_IN, Value, as_columns, is_standard_for

# Each comes after those that it uses.
_NAMES = names_in([*totals.SUMMED, verdict.remark, verdict.sure_loss])
_OVER_SIZES = [name for name in _NAMES if isinstance(name, OverSizes)]
_USED_BY_SIZES = set(names_in(each.definition for each in _OVER_SIZES))
_COUNTED = [name for name in _NAMES if isinstance(name, Quantity) and is_counted(name)]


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
        """The figures of the spots, and those of the sizes."""
        owners = self.spot_of_size
        spots = _with_counts(self.spots, self.curves, len(self.starts) - 1, per_size=False)
        sizes_given = {**at_rows(spots, owners), **self.size_entries}
        of_spots = {**self.curves, **spots}
        of_sizes = {
            **self.curves,
            **_with_counts(sizes_given, self.curves, len(owners), per_size=True),
        }
        for above, figure in (tried.spot_above, played.spot_number), (tried.bet_above, tried.bet):
            of_sizes[above.name] = np.append(np.nan, Figures(of_sizes)[figure][:-1])
        sizes = Figures(of_sizes)
        counts = sizes.spread(tried.counts, len(owners)) > 0
        for total in _OVER_SIZES:
            of_spots[total.name] = self._gathered(total, sizes, counts)
            if total in _USED_BY_SIZES:
                sizes = Figures({**sizes.given, total.name: of_spots[total.name][owners]})
        return Figures(of_spots), sizes

    def _gathered(self, total: OverSizes, sizes: Figures, counts: Array) -> Array:
        *condition, figure = (sizes[each] for each in total.definition.arguments)
        wanted = counts & np.equal(*condition) if condition else counts
        # Only one size meets the condition of a SUMIF, so its sum is also its highest.
        reducer = np.fmin if total.definition.function == "MIN" else np.fmax
        return np.nan_to_num(reducer.reduceat(np.where(wanted, figure, np.nan), self.starts[:-1]))


@lru_cache(maxsize=64)
def fixed_figures(given: frozenset[str]) -> tuple[Quantity, ...]:
    """The figures that Python counts from these entries, and the inputs they were counted for."""
    simplify = simplifier(given)
    in_use = [name for name in _COUNTED if simplify(name) != BLANK]
    in_use += [entries.stack] if entries.stacks.name in given else []
    return (*in_use, *(recount.KEPT if entries.cards.name in given else ()))


def _with_counts(
    rows: Mapping[str, Array], curves: Mapping[str, Array], length: int, *, per_size: bool
) -> dict[str, Array]:
    """The entries with the figures that Python counts, which are too slow to count twice."""
    figures = Figures({**curves, **rows})
    wanted = (
        each for each in fixed_figures(frozenset(rows)) if tried.is_per_size(each) == per_size
    )
    return {**rows, **{each.name: figures.spread(each, length) for each in wanted}}


def _has_stacks(spots: SpotTable) -> bool:
    return entries.stack.name in spots.entries or entries.stacks.name in spots.entries


def rows_of_sizes(
    spots: SpotTable, sizes: Sequence[Value], *, is_standard: bool
) -> tuple[Array, dict[str, Array]]:
    """Which spot each row belongs to, and the entries that give the row its size.

    If any spot has a bet played, each has a row for one; if any has a stack, each has an all-in.
    """
    adds_all_in = _has_stacks(spots) and ALL_IN not in sizes
    columns = as_columns([*sizes, *[ALL_IN] * adds_all_in])
    steps = {tried.ENTRIES[name].name: column for name, column in columns.items()}
    wanted = np.ones((len(spots), len(sizes) + adds_all_in), dtype=bool)
    if is_standard:
        facing = Figures(spots.entries).spread(entries.facing, len(spots))
        wanted &= is_standard_for(
            facing[:, np.newaxis], columns.get(entries.bet_times.name, np.nan)
        )
    if adds_all_in:
        steps[tried.added_all_in.name] = np.append(np.full(len(sizes), np.nan), 1)
        wanted[:, -1] = True
    if SLOTS["bet"].is_among(spots.entries):
        steps = {name: np.append(np.nan, column) for name, column in steps.items()}
        steps[tried.as_played.name] = np.append(1, np.full(wanted.shape[1], np.nan))
        wanted = np.column_stack([np.ones(len(spots), dtype=bool), wanted])
    owners, step = np.nonzero(wanted)
    figures = Figures(at_rows(spots.entries, owners) | at_rows(steps, step))
    is_added = figures.spread(tried.added_all_in, len(owners)) == 1
    order = np.lexsort((figures.spread(tried.asked, len(owners)), is_added, owners))
    return owners, at_rows(steps, step[order])
