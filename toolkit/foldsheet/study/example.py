"""The one spot that worked examples, the EV line and the calculator show."""

from dataclasses import replace
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.poker import entries, streets
from foldsheet.poker.bet import size
from foldsheet.poker.equity_and_fold import base_equity, fold
from foldsheet.poker.inputs import SLOTS
from foldsheet.study.combinations import CHUNK_ROWS, Combinations
from foldsheet.study.grid import Grid
from foldsheet.values.value import RAISE_SIZES, TYPICAL_EQUITY, as_columns

# For axes that the example spot has no value on, or only the plain one.
_INSTRUCTIVE = {
    entries.facing_share: 0.5,
    entries.bet_times: 3,
    entries.outs: 9,
    entries.rake: 0.05,
    entries.bubble: 1.5,
    streets.spr: 4,
    entries.streets: 2,
    entries.defenders: 2,
}


def example_spot(grid: Grid) -> Figures:
    """The first pot, the size nearest the pot and the equity nearest 20%; of all else the first."""
    study = grid.study
    if calculator := study.example:
        if not study.values:
            return Figures({**grid.curves, **calculator.held})
        flags = {slot: values for slot, values in study.values.items() if not SLOTS[slot].chart}
        replaced = {entry.name for slot in flags for entry in SLOTS[slot].entries}
        kept = {name: each for name, each in calculator.held.items() if name not in replaced}
        if spot := _typical_spot(Combinations(flags, grid.curves | kept)):
            return spot
    raises = replace(grid.combinations, calls_all_ins=False)
    spot = _typical_spot(raises) or _typical_spot(_without_stacks(raises))
    assert spot, "a grid always has a row"
    return spot


def _without_stacks(combinations: Combinations) -> Combinations:
    """Gives a list of nothing but all-ins some raises, so that it has a bet to show."""
    values = {slot: each for slot, each in combinations.values.items() if slot != "stack"}
    return replace(combinations, values=values | {"bet": RAISE_SIZES})


def _typical_spot(combinations: Combinations) -> Figures | None:
    """The spot that `example_spot` describes, or None if no combination can exist."""
    values, spots = combinations.values, combinations.spots
    others = [slot for slot in values if slot not in ("bet", "equity")]
    bets = max(1, len(values.get("bet", ())))
    chunk_rows = bets * max(1, CHUNK_ROWS // bets)
    rows = next(combinations.walk_possible([*others, "bet"], chunk_rows), None)
    if rows is None:
        return None
    first = rows.spots[0]
    alike = rows.spots == first
    for entry in (entry for slot in others for entry in SLOTS[slot].entries):
        column = rows[entry]
        alike &= (column == column[0]) | ~(is_filled(column) | is_filled(column[0]))
    given = rows.spot(int(_nearest(rows[size], 1, alike).argmax())).given

    equities = as_columns(values.get("equity", ()))
    if spots.have("equity")[first]:
        names = {entry.name for entry in SLOTS["equity"].entries} & combinations.listed.keys()
        equities = {name: combinations.listed[name][[first]] for name in names}
    distances = np.abs(Figures({**given, **equities})[base_equity] - TYPICAL_EQUITY)
    nearest = distances.round(12).argmin()
    return Figures({**given, **{name: each[nearest].item() for name, each in equities.items()}})


def nearest_typical(figures: Figures, exists: Array, example: Figures) -> tuple[int, int]:
    """The row and column of the cell that is most like the example spot."""
    targets: dict[Any, float] = {}
    for entry, instructive in _INSTRUCTIVE.items():
        if np.ndim(figures.given.get(entry.name, 0)):
            is_own = entry.name in example.given and example[entry] > Figures({})[entry]
            targets[entry] = example.number(entry) if is_own else instructive
    if entries.bet_times.name in example.given:
        targets.pop(entries.bet_times, None)
    targets |= {quantity: example.number(quantity) for quantity in (size, base_equity, fold)}
    chosen = exists
    for quantity, target in targets.items():
        chosen = _nearest(figures.spread(quantity, exists.shape), target, chosen)
    row, column = np.unravel_index(chosen.argmax(), exists.shape)
    return int(row), int(column)


def _nearest(figures: Array, target: float, among: Array) -> Array:
    distance = np.where(among, np.nan_to_num(np.abs(figures - target), nan=1e300), np.inf)
    return np.asarray(among & (distance <= distance.min() + 1e-12))
