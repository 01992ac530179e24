"""Chooses the sizes at which each spot is tried."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from foldsheet.analysis.sizing import passive, played, tried
from foldsheet.analysis.sizing.inputs import SpotTable, in_use
from foldsheet.formula.arrays import Array, Figures, at_rows, is_filled
from foldsheet.formula.expression import TOLERANCE, Expression, all_of, any_of, negate
from foldsheet.poker import bet, entries, solved
from foldsheet.poker.facing import faces_bet
from foldsheet.poker.solver.game import RAISE_TIMES
from foldsheet.study.study import Study
from foldsheet.study.values.value import (
    ALL_IN,
    Value,
    as_columns,
    as_values,
    distinct,
    is_standard_for,
    multiples_as_shares,
    standard_bets,
)

# In pots. No read on an opponent reaches further, and the solver's one size suits no deeper jam.
DEEPEST_ALL_IN, DEEPEST_SOLVED_ALL_IN = 5, 2
SOLVED_SIZES = (
    *as_values(entries.bet_share, 1 / 3, 3 / 4, 1.5),
    Value(entries.bet_times, RAISE_TIMES),
)
_RAISES_WOULD_DISTRACT = all_of(
    faces_bet, passive.was_played, negate(any_of(solved.is_solved, played.is_described))
)


class TriedSizes(NamedTuple):
    """A row for each spot and size. A spot's rows are together, in rising order."""

    spots: Array
    entries: Mapping[str, Array]

    def of_spots(self, wanted: Array) -> "TriedSizes":
        """The rows of these spots, which are then counted from 0 again."""
        rows = np.isin(self.spots, wanted)
        spots = np.searchsorted(wanted, self.spots[rows])
        return TriedSizes(spots, in_use(at_rows(self.entries, rows)))


def sizes_to_try(study: Study, spots: SpotTable) -> tuple[TriedSizes, TriedSizes]:
    """The sizes that count, and those that were asked for but cannot exist."""
    owners, steps, is_added = _candidates(study, spots)
    rows = Figures(at_rows(spots.entries, owners) | steps)

    def of(figure: Expression) -> Array:
        return rows.spread(figure, len(owners))

    amounts, facing, is_played = of(tried.bet), of(entries.facing), is_filled(of(tried.as_played))
    is_open = ~is_played & (of(passive.faces_all_in) == 0)
    if "bet" not in study.values:
        has_own = np.isin(owners, list(_own_sizes(study, spots)))
        is_open &= has_own | (of(_RAISES_WOULD_DISTRACT) == 0)
    is_possible = amounts > facing * (1 + TOLERANCE)
    least = np.fmax(2 * facing - of(entries.invested), _blind_minimums(study, spots)[owners])
    is_legal = (amounts >= least * (1 - TOLERANCE)) | (of(bet.takes_the_stack(tried.bet)) > 0)
    deepest = np.where(of(solved.is_solved), DEEPEST_SOLVED_ALL_IN, DEEPEST_ALL_IN)
    is_too_deep = is_added & (amounts - facing > (deepest + TOLERANCE) * of(bet.live_pot))
    counts = is_played & (of(played.was_played) > 0)
    counts |= is_open & is_possible & is_legal & ~is_too_deep

    # Of the sizes that come to one bet, the one that was played stands for them all.
    sizes = (amounts / of(bet.live_pot)).round(9)
    order = np.lexsort((~is_played, sizes, owners))
    order = order[counts[order]]
    is_new = (np.diff(owners[order], prepend=-1) > 0) | (np.diff(sizes[order], prepend=0) > 0)
    kept, lost = order[is_new], np.flatnonzero(is_open & ~is_added & ~is_possible)
    counting = TriedSizes(owners[kept], in_use(at_rows(steps, kept)))
    return counting, TriedSizes(owners[lost], at_rows(steps, lost))


def _candidates(study: Study, spots: SpotTable) -> tuple[Array, dict[str, Array], Array]:
    """Each row's spot and size, and whether it is the all-in that nobody asked for."""
    figures = Figures(spots.entries)
    facing = figures.spread(entries.facing, (len(spots),))[:, np.newaxis]
    own = _own_sizes(study, spots)
    if sizes := study.values.get("bet"):
        sizes = sizes if facing.any() else multiples_as_shares(sizes)
        wanted = np.ones((len(spots), len(sizes)), dtype=bool)
    else:
        sizes = distinct(
            [*standard_bets(facing), *(size for each in own.values() for size in each)]
        )
        is_solved = figures.spread(solved.is_solved, len(spots))[:, np.newaxis]
        wanted = np.where(
            is_solved, _among(sizes, SOLVED_SIZES), _among(sizes, standard_bets(facing))
        )
        wanted &= is_standard_for(
            facing, [size.entry == entries.bet_times or np.nan for size in sizes]
        )
        for spot, each in own.items():
            wanted[spot] = _among(sizes, each)
    has_stack = is_filled(figures.spread(entries.stack, len(spots)))
    owners, step = np.nonzero(np.column_stack([wanted, has_stack, np.ones(len(spots))]))
    columns = as_columns([*sizes, ALL_IN])
    steps = {tried.ENTRIES[name].name: np.append(each, np.nan) for name, each in columns.items()}
    steps[tried.as_played.name] = np.append(np.full(len(sizes) + 1, np.nan), 1)
    return owners, at_rows(steps, step), step == len(sizes)


def _own_sizes(study: Study, spots: SpotTable) -> dict[int, Sequence[Value]]:
    """The sizes that a report's workbook hands back, by spot."""
    by_row = study.spots.sizes if study.spots else {}
    return {spot: by_row[row] for spot, row in enumerate(spots.rows.tolist()) if row in by_row}


def _among(sizes: Sequence[Value], wanted: Sequence[Value]) -> list[bool]:
    return [size in wanted for size in sizes]


def _blind_minimums(study: Study, spots: SpotTable) -> Array:
    """The least that each spot may bet, where its unit or its street tells of the blinds."""
    figures = Figures(spots.entries)
    pot, facing = figures[entries.pot], figures[entries.facing]
    is_preflop = figures[entries.is_preflop] | (pot == 0)
    in_big_blinds = np.where(is_preflop, np.maximum(facing, 1), facing) + 1
    # Before the flop the big blind is at most their bet or, in a pot with both blinds, ⅔ of that.
    in_chips = np.where(is_preflop, 2 * np.where(facing > 0, facing, pot * 2 / 3), np.nan)
    units = np.char.lower(study.units_of(spots.rows).astype(str))
    return np.where(units == "bb", in_big_blinds, in_chips)
