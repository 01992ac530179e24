"""Every chart with random mixes of inputs: each cell is right, and no row of the grid is lost."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from foldsheet.analysis.charts.chart_table import VariesBy
from foldsheet.analysis.charts.declarations import CHARTS
from foldsheet.analysis.charts.tabulation import chart_table
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import RESULTS
from foldsheet.study.examples import example_spot
from foldsheet.study.grid import Grid
from foldsheet.study.study import View
from tests.support.spots import listing, random_grid, reference_for, rows_of

pytestmark = pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
SEEDS = range(20)


def check_cells(grid, table, random):
    panels = table.panels()
    assert sum(panel.shape[0] for panel in panels) == table.shape[0]
    assert len({tuple(panel.conditions()) for panel in panels[:20]}) == len(panels[:20])
    panel = random.choice(panels)
    assert [len(panel.labels(axis)) for axis in panel.chart.axes] == list(panel.shape)[
        : len(panel.chart.axes)
    ]
    assert panel.exists[panel.example_cell(example_spot(grid))]
    row, column = random.choice(np.argwhere(panel.exists).tolist())
    alone = panel.spot(row, column)
    for quantity in panel.chart.shows:
        shown = panel.cells(quantity)[row, column]
        assert shown == pytest.approx(alone[quantity], nan_ok=True)
        if (place := panel.varies_by(quantity)) is not VariesBy.CELL:
            on_line = panel.line(quantity)[row if place is VariesBy.ROW else column]
            assert on_line == pytest.approx(shown, nan_ok=True)
        if quantity in RESULTS:
            assert shown == pytest.approx(float(exact_result(alone, quantity)), rel=1e-5, abs=1e-6)


def exact_result(spot, quantity):
    reference = reference_for(spot)
    guesses = {name: 0 for name in ("equity", "fold") if getattr(reference, name) is None}
    return replace(reference, **guesses).results()[quantity.name]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_chart_exists_for_any_possible_inputs(seed):
    random = Random(seed)
    grid = random_grid(random)
    for chart in CHARTS.values():
        check_cells(grid, chart_table(grid, chart, random.choice([None, None, 30])), random)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_figure_of_the_grid_is_in_its_chart(seed):
    """With the chart's axes given, each row's figures are those of some cell."""
    random = Random(seed)
    grid = random_grid(random, equity="10%,30%", fold=random.choice(["40%", "30%,station"]))
    for name in ("mdf", "fold-equity", "equity-needed", "ev"):
        table = chart_table(grid, CHARTS[name], as_data=True)
        cells = np.stack([table.cells(each)[table.exists] for each in table.chart.shows], axis=1)
        rows = next(grid.chunks())
        figures = np.stack([rows[each] for each in table.chart.shows], axis=1)
        for row in random.choices(figures, k=20):
            assert np.isclose(cells, row).all(axis=1).any()


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_every_chart_exists_for_any_list(seed):
    random = Random(seed)
    spots = [random.choice(rows_of(random_grid(random, 1))) for _ in range(random.choice([2, 15]))]
    names = {entry.name for slot in SLOTS.values() for entry in slot.entries}
    used = sorted(names & {name for spot in spots for name in spot.given})
    cells = {name: [spot.given.get(name) for spot in spots] for name in used}
    grid = Grid(listing(**{n: [c if c == c else None for c in cs] for n, cs in cells.items()}))
    for chart in CHARTS.values():
        check_cells(grid, chart_table(grid, chart), random)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_every_chart_exists_for_a_workbook_with_any_flags_over_it(seed):
    random = Random(seed)
    first = random_grid(random)
    views = {name: chart_table(first, CHARTS[name]).view for name in random.sample(list(CHARTS), 6)}
    held = {n: each for n, each in example_spot(first).given.items() if n not in first.curves}
    study = replace(listing(pot=[100], bet_share=[1]), chart_views=views, example=View(held))
    grid = random_grid(random, study=study)
    for chart in CHARTS.values():
        check_cells(grid, chart_table(grid, chart), random)
