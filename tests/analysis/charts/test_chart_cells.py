"""Every chart with random mixes of inputs: each cell is right, and no row of the grid is lost."""

from random import Random

import numpy as np
import pytest

import foldsheet
from tests.support.asking import possible_inputs, shown_chart, spot_list, with_opponents
from tests.support.charts import CHARTS
from tests.support.reference import Spot

pytestmark = pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
SHOWN = {
    "mdf": ["mdf", "bluff_fold", "call_equity"],
    "fold-equity": ["breakeven_fold"],
    "equity-needed": ["required_equity"],
    "ev": ["ev"],
}


def check_cells(study, random):
    """A cell's row holds every input that it rests on, so the reference needs nothing else."""
    for name in CHARTS:
        cells = foldsheet.table(study, chart=name)
        cell = cells.iloc[random.randrange(len(cells))].to_dict()
        if "bet" in cell:
            exact = Spot.of(**cell).results()
            expected = {
                each: float(exact[each]) for each in exact.keys() & cell.keys() - {"check_ev"}
            }
            assert {each: cell[each] for each in expected} == pytest.approx(expected, 1e-5, 1e-6)


@pytest.mark.parametrize("seed", range(20))
def test_every_chart_exists_for_any_possible_inputs(seed):
    random = Random(seed)
    inputs = possible_inputs(random)
    check_cells(foldsheet.load(with_opponents(), **inputs), random)
    tables = shown_chart([*CHARTS][seed % len(CHARTS)], **inputs).tables
    assert len({str(table) for table in tables}) == len(tables) > 0


@pytest.mark.parametrize("seed", range(20))
def test_every_figure_of_the_grid_is_in_its_chart(seed):
    """With the chart's axes given, each row's figures are those of some cell."""
    random = Random(seed)
    inputs = possible_inputs(random, equity="10%,30%", fold=random.choice(["40%", "30%,station"]))
    study = foldsheet.load(with_opponents(), **inputs)
    grid = foldsheet.table(study)
    for name, shown in SHOWN.items():
        cells = foldsheet.table(study, chart=name)[shown].to_numpy()
        for row in random.choices(grid[shown].to_numpy(), k=20):
            assert np.isclose(cells, row).all(axis=1).any()


@pytest.mark.parametrize("seed", range(10))
def test_every_chart_exists_for_any_list(tmp_path, seed):
    random = Random(seed)
    spots = [possible_inputs(random, 1, pot=["$100"]) for _ in range(random.choice([2, 15]))]
    names = sorted({name for spot in spots for name in spot} - {"spr", "streets", "defenders"})
    columns = {name: [spot.get(name, [None])[0] for spot in spots] for name in names}
    columns["pot"] = [random.choice([100, 60, 250]) for _ in spots]
    check_cells(foldsheet.load(spot_list(tmp_path, **columns)), random)


@pytest.mark.parametrize("seed", range(4))
def test_every_chart_exists_for_a_workbook_with_any_flags_over_it(tmp_path, seed):
    random = Random(seed)
    first = possible_inputs(random, 1) | {"charts": random.sample([*CHARTS], 6)}
    [path] = foldsheet.build(with_opponents(), **first, out=tmp_path, format="xlsx")
    workbook = foldsheet.load(path)
    for _ in range(3):
        check_cells(foldsheet.load(workbook, **possible_inputs(random, source=workbook)), random)
