"""The rows of a grid, of a chart and of a report."""

from collections.abc import Mapping, Sequence
from itertools import chain, count

import numpy as np

from foldsheet.analysis.charts.chart_table import ChartTable
from foldsheet.analysis.listing import Chunks, ListedColumn, data_column
from foldsheet.analysis.sizing import played, verdict
from foldsheet.analysis.sizing.sizing import Sizing
from foldsheet.analysis.sizing.spot import ReportedSpots
from foldsheet.base.progress import progress
from foldsheet.formula.arrays import Array
from foldsheet.poker import bet, entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import as_shown
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.columns import every_column
from foldsheet.study.combinations import CHUNK_ROWS
from foldsheet.study.grid import Grid

UNIT_COLUMN = "unit"


def results_table(
    grid: Grid, quantities: Sequence[Quantity], *, for_people: bool = False
) -> Chunks:
    """A row for each row of the grid, with a list's own columns first."""
    labels = _labels(grid, [*every_column(grid), *quantities])
    if for_people and entries.street in quantities:  # a list's street is a label too
        labels = {name: each for name, each in labels.items() if name.lower() != "street (label)"}
    with progress("Writing rows", grid.count) as advance:
        for rows in grid.chunks():
            texts = [data_column(name, column[rows.spots]) for name, column in labels.items()]
            yield texts + [ListedColumn.of(each, rows[as_shown(each)]) for each in quantities]
            advance(len(rows))


def _labels(grid: Grid, beside: Sequence[Quantity]) -> dict[str, Array]:
    units = {} if grid.mixed_units is None else {UNIT_COLUMN: grid.mixed_units}
    taken = {quantity.name for quantity in beside} | units.keys()
    return renamed_apart(grid.spots.labels, taken) | units


def renamed_apart(labels: Mapping[str, Array], taken: set[str]) -> dict[str, Array]:
    """A list's own columns, under headers that differ from the names that are taken."""
    renamed = {}
    for header, column in labels.items():
        name = _unused_name(header, taken)
        taken = taken | {name.casefold()}
        renamed[name] = column
    return renamed


def _unused_name(header: str, taken: set[str]) -> str:
    names = chain([header, f"{header} (label)"], (f"{header} (label {n})" for n in count(2)))
    return next(name for name in names if name.casefold() not in taken)


def chart_rows(table: ChartTable) -> Chunks:
    """A row for each cell: the inputs that it rests on, then what the chart shows."""
    shown = dict.fromkeys([*_inputs(table), *table.chart.shows])
    columns = {quantity: table.cells(quantity)[table.exists] for quantity in shown}
    for start in range(0, int(table.exists.sum()), CHUNK_ROWS):
        yield [ListedColumn.of(q, each[start : start + CHUNK_ROWS]) for q, each in columns.items()]


def _inputs(table: ChartTable) -> list[Quantity]:
    behind = table.entries_behind(table.chart.shows) | {*table.view.rows, *table.view.columns}
    inputs: list[Quantity] = []
    for declared in SLOTS.values():
        own = [entry for entry in declared.entries if entry.name in behind]
        inputs += [declared] if own else []
        inputs += [way for way in (entries.outs, entries.opponent) if way in own]
    if bet.bet in inputs:
        inputs.insert(inputs.index(bet.bet) + 1, bet.size)
    if entries.bubble in inputs:
        inputs.insert(inputs.index(entries.bubble) + 1, bet.caller_bubble)
    return inputs


def report_table(sizing: Sizing) -> Chunks:
    """A row for each spot, with its grade if it has one."""
    spots, of_spot = list(ReportedSpots(sizing)), sizing.comparison.of_spot
    own = {
        "spot": of_spot(played.spot_number).astype(int).astype(str),
        "played": np.array([spot.typed_play for spot in spots]),
        "best": np.array([spot.typed_best_play for spot in spots]),
        "basis": of_spot(verdict.basis),
        "verdict": of_spot(verdict.verdict),
        "cost": of_spot(verdict.cost),
    }
    arrays = renamed_apart(sizing.labels, set(own)) | own
    yield [
        data_column(name, each, Unit.RATIO if name == "cost" else Unit.TEXT)
        for name, each in arrays.items()
    ]
