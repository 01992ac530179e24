"""A study's spots, with what a report knows of each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from foldsheet.analysis.sizing import passive, played
from foldsheet.formula.arrays import Array, Figures, at_rows, is_filled
from foldsheet.formula.expression import all_of
from foldsheet.poker import entries
from foldsheet.poker.cards.breakdown import is_made
from foldsheet.poker.cards.hands import RANKS, CardsError, standard_spelling
from foldsheet.poker.cards.shorthand import read_any_board, read_hand_or_cell
from foldsheet.poker.cards.showdown import Showdown, showdown_in
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.study.grid import Grid
from foldsheet.study.study import Study
from foldsheet.study.values.value import (
    BALANCED,
    POT_SIZED,
    blank_of,
)


@dataclass(frozen=True, eq=False)
class SpotTable:
    rows: Array  # the row of the list that each comes from, counted from 0
    entries: Mapping[str, Array]  # only those that some spot fills

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, wanted: Array) -> "SpotTable":
        return SpotTable(self.rows[wanted], in_use(at_rows(self.entries, wanted)))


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
    columns |= _circumstances(grid, rows)
    return SpotTable(rows, in_use(columns))


def showdowns_by_row(study: Study) -> list[Showdown | None]:
    """For each row of the list, or for the one row of a grid, the cards behind its equity."""
    if (spots := study.spots) is None:
        return [study.showdown]
    texts = np.broadcast_to(spots.entries.get(entries.cards.name, ""), len(spots)).tolist()
    return [
        showdown_in(text) if text else spots.showdowns.get(row) if has_own else study.showdown
        for row, (text, has_own) in enumerate(zip(texts, spots.have("equity"), strict=True))
    ]


def _circumstances(grid: Grid, rows: Array) -> dict[str, Array]:
    """What a report knows of each spot beside the model's inputs."""
    study = grid.study
    known = {played.spot_number.name: np.arange(1.0, len(rows) + 1)}
    if entries.street not in grid.entries:
        usual = study.values["street"][0].amount if "street" in study.values else ""
        listed = grid.spots.entries.get(entries.street.name, np.full(len(grid.spots), ""))
        known[entries.street.name] = np.where(listed == "", usual, listed)[rows]
    if {"hand", "board"} <= (cards := grid.spots.cards).keys():
        wanted = ~grid.spots.have("equity")[rows]
        hands = zip(cards["hand"][rows], cards["board"][rows], wanted, strict=True)
        made = [is_wanted and _is_made(hand, board) for hand, board, is_wanted in hands]
        known[played.is_made.name] = np.where(made, 1, np.nan)
    if study.spots is not None and study.spots.plays is not None:
        known[passive.play.name] = study.spots.plays[rows]
    if study.spots is not None and "pot" not in study.values:
        known[played.pot_assumed.name] = np.where(study.spots.have("pot")[rows], np.nan, 1)
    for kept in played.fold_held, played.equity_assumed:  # as a report's workbook hands them back
        if study.spots is not None and kept.name in study.spots.entries:
            known[kept.name] = study.spots.entries[kept.name][rows]
    return known


def _is_made(hand: str, board: str) -> bool:
    """Cards without a range may be mere labels, which need not be readable."""
    try:
        _, cards, hands = read_hand_or_cell(hand)
        return bool(is_made(hands, read_any_board(board, cards, ())).any())
    except CardsError:
        ranks = re.findall(f"[{RANKS}]", standard_spelling(hand))
        return len(ranks) == 2 and (ranks[0] == ranks[1] or any(r in board.upper() for r in ranks))


def _blank(columns: dict[str, Array], name: str, where: Array) -> None:
    if name in columns:
        columns[name] = np.where(where, blank_of(ENTRIES[name]), columns[name])


def in_use(columns: Mapping[str, Array]) -> dict[str, Array]:
    return {name: column for name, column in columns.items() if is_filled(column).any()}
