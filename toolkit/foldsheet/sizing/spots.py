"""A study's spots: every combination of its inputs but for the sizes to try."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from foldsheet.formula.arrays import Array, Figures, at_rows, is_filled
from foldsheet.formula.expression import all_of
from foldsheet.poker import entries
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.sizing import passive, played, tried
from foldsheet.sizing.streets import FLOP, PREFLOP, streets_of
from foldsheet.study.grid import Grid
from foldsheet.study.study import Study
from foldsheet.values.value import BALANCED, POT_SIZED, blank_of


@dataclass(frozen=True, eq=False)
class SpotTable:
    rows: Array  # the row of the list that each comes from, counted from 0
    entries: Mapping[str, Array]  # only those that some spot fills

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, wanted: Array) -> "SpotTable":
        return SpotTable(self.rows[wanted], _in_use(at_rows(self.entries, wanted)))


def grid_of_spots(study: Study) -> Grid:
    """What a spot leaves out is filled in for now: a pot-sized bet can always be made."""
    values = {slot: each for slot, each in study.values.items() if slot != "bet"}
    return Grid(replace(study, values=values), assuming={"bet": POT_SIZED, "fold": BALANCED})


def spots_of(grid: Grid) -> SpotTable:
    chunks = list(grid.chunks())
    rows = np.concatenate([chunk.spots for chunk in chunks])
    columns = {
        entry.name: np.concatenate([chunk[entry] for chunk in chunks]) for entry in grid.entries
    }
    columns.pop(entries.no_raise.name, None)  # any spot without a bet may face an all-in
    was_played = grid.spots.have("bet")[rows]
    for entry in SLOTS["bet"].entries:
        _blank(columns, entry.name, ~was_played)
    if "equity" not in grid.study.values:
        if grid.study.spots is None:
            columns[played.equity_assumed.name] = columns[entries.equity_given.name]
        _blank(columns, entries.equity_given.name, ~grid.spots.have("equity")[rows])
    if "fold" not in grid.study.values:
        _blank(columns, entries.fold_offset.name, ~grid.spots.have("fold")[rows])
    if entries.fold_given.name in columns:
        filled_in = is_filled(columns[entries.fold_given.name]) & ~grid.spots.have("fold")[rows]
        columns[played.fold_held.name] = np.where(filled_in & was_played, 1, np.nan)
    if entries.opponent.name in columns:
        is_fixed = is_filled(columns.pop(entries.equity_fixed.name, np.nan))
        shifts = Figures(columns)[all_of(played.has_equity, played.has_opponent)] & ~is_fixed
        columns[played.equity_unshifted.name] = np.where(shifts & was_played, 1, np.nan)
    columns |= _circumstances(grid.study, rows, Figures(columns))
    return SpotTable(rows, _in_use(columns))


def _circumstances(study: Study, rows: Array, spots: Figures) -> dict[str, Array]:
    """What a report knows of each spot beside the model's inputs."""
    streets = streets_of(study)[rows]
    known = {
        played.spot_number.name: np.arange(1.0, len(rows) + 1),
        played.is_early.name: np.where(np.isin(streets, (PREFLOP, FLOP)), 1, np.nan),
        tried.blind_minimum.name: _blind_minimums(spots, study.units_of(rows), streets == PREFLOP),
    }
    if study.spots is not None and study.spots.plays is not None:
        known[passive.play.name] = study.spots.plays[rows]
    if study.spots is not None and "pot" not in study.values:
        known[played.pot_assumed.name] = np.where(study.spots.have("pot")[rows], np.nan, 1)
    for kept in played.fold_held, played.equity_assumed:  # as a report's workbook hands them back
        if study.spots is not None and kept.name in study.spots.entries:
            known[kept.name] = study.spots.entries[kept.name][rows]
    return known


def _blind_minimums(spots: Figures, units: Array, is_preflop: Array) -> Array:
    """The least that each spot may bet, where its unit or its street tells of the blinds."""
    pot, facing = spots[entries.pot], spots[entries.facing]
    is_preflop = is_preflop | (pot == 0)
    in_big_blinds = np.where(is_preflop, np.maximum(facing, 1), facing) + 1
    # Before the flop the big blind is at most their bet or, in a pot with both blinds, ⅔ of that.
    in_chips = np.where(is_preflop, 2 * np.where(facing > 0, facing, pot * 2 / 3), np.nan)
    return np.where(np.char.lower(units.astype(str)) == "bb", in_big_blinds, in_chips)


def _blank(columns: dict[str, Array], name: str, where: Array) -> None:
    if name in columns:
        columns[name] = np.where(where, blank_of(ENTRIES[name]), columns[name])


def _in_use(columns: Mapping[str, Array]) -> dict[str, Array]:
    return {name: column for name, column in columns.items() if is_filled(column).any()}
