"""Chooses what a table holds: the grid's rows, or a chart's cells."""

from typing import TYPE_CHECKING

import numpy as np

from foldsheet.api.naming import Names, chosen
from foldsheet.poker.inputs import SLOTS
from foldsheet.study.chart_table import ChartTable
from foldsheet.study.charting import chart_table
from foldsheet.study.charts import CHARTS
from foldsheet.study.columns import chosen_columns, every_column, inputs_in_play, main_results
from foldsheet.study.grid import Grid
from foldsheet.system.errors import InputError
from foldsheet.text.table import Table, results_table

if TYPE_CHECKING:
    import pandas as pd


def grid_table(grid: Grid, columns: Names | None, *, for_people: bool = False) -> Table:
    if columns is not None:
        return results_table(grid, chosen_columns(grid, columns))
    if for_people:
        return results_table(grid, [*inputs_in_play(grid), *main_results(grid)])
    return results_table(grid, every_column(grid))


def named_chart(grid: Grid, name: str, columns: Names | None) -> ChartTable:
    if columns is not None:
        raise InputError("A chart has columns of its own. Give --chart or --columns, not both.")
    return chart_table(grid, CHARTS[chosen("--chart", name, tuple(CHARTS))])


def unused_inputs(grid: Grid, chart: ChartTable | None) -> list[tuple[str, str]]:
    """Each input that serves only some other chart, with that chart's name."""
    served = ((slot, SLOTS[slot].chart) for slot in grid.study.values)
    return [(slot, name) for slot, name in served if name not in ("", chart and chart.chart.name)]


def as_frame(table: Table) -> "pd.DataFrame":
    import pandas as pd

    columns = map(np.concatenate, zip(*table.chunks(), strict=True))
    return pd.DataFrame(dict(zip(table.names, columns, strict=True)), copy=False)
