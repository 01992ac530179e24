"""Chooses what a table holds: the grid's rows, or a chart's cells."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from foldsheet.analysis.charts.counted.declarations import COUNTED_CHARTS
from foldsheet.analysis.charts.declarations import CHART_NAMES, CHARTS
from foldsheet.analysis.charts.tabulation import chart_table, inputs_unused, opponents_beside
from foldsheet.analysis.listing import Chunks
from foldsheet.api.choices import chosen
from foldsheet.base.errors import InputError, warn
from foldsheet.base.options import Names, option
from foldsheet.base.phrasing import listed
from foldsheet.documents.data.rows import chart_rows, results_table
from foldsheet.documents.terminal.charts import chart_caveats, counted_text, pivoted_chart
from foldsheet.formula.expression import names_in
from foldsheet.poker import entries
from foldsheet.poker.equity_and_fold import equity
from foldsheet.poker.inputs import SLOTS, STREETS_FOR_OUTS
from foldsheet.render.terminal import Markup
from foldsheet.study.columns import (
    chosen_columns,
    every_column,
    inputs_in_play,
    main_results,
    with_remarks,
)
from foldsheet.study.grid import Grid

if TYPE_CHECKING:
    import pandas as pd


class ShownChart(NamedTuple):
    """A chart of either kind, ready for any text format."""

    data: Chunks
    for_people: Callable[[Markup], Iterator[str]]
    caveats: list[str]  # must be said even beside bare data


def grid_table(grid: Grid, columns: Names | None, *, for_people: bool = False) -> Chunks:
    if columns is not None:
        wanted = chosen_columns(grid, columns)
        wanted = with_remarks(grid, wanted) if for_people else wanted
    else:
        wanted = [*inputs_in_play(grid), *main_results(grid)] if for_people else every_column(grid)
    if for_people and grid.only_all_ins:  # nobody is left to call you
        wanted = [replace(each, label="Your equity") if each == equity else each for each in wanted]
    if entries.cards in names_in(wanted):
        grid.solve()
    return results_table(grid, wanted, for_people=for_people)


def named_chart(
    grid: Grid, name: str | None, columns: Names | None, flags: Container[str]
) -> ShownChart | None:
    """The chart, if one is named. Either way, it warns of the flags that will go unused."""
    if name is None:
        warn_unused(grid, flags)
        return None
    if columns is not None:
        raise InputError(
            f"A chart has columns of its own. "
            f"Give {option('chart')} or {option('columns')}, not both."
        )
    name = chosen(option("chart"), name, CHART_NAMES)
    warn_unused(grid, flags, [name])
    if counted := COUNTED_CHARTS.get(name):
        content = counted.content(grid)
        text = partial(counted_text, counted, content)
        return ShownChart([content.data], text, [content.assumed])
    table = chart_table(grid, CHARTS[name])
    text = partial(pivoted_chart, table, opponents_beside(grid, table.chart))
    data = chart_table(grid, CHARTS[name], as_data=True) if grid.study.opponents else table
    return ShownChart(chart_rows(data), text, chart_caveats(table))


def warn_unused(grid: Grid, flags: Container[str], charts: Sequence[str] = ()) -> None:
    """Warns of each of these inputs that no figure rests on: of the charts, or else of the grid."""
    shown = [CHARTS.get(name) or COUNTED_CHARTS[name] for name in charts]
    given = [slot for slot in grid.study.values if slot in flags]
    idle = [inputs_unused(grid, chart) for chart in shown if given]
    street = entries.street.name
    for slot in given:
        if SLOTS[slot].chart not in ("", *charts):
            warn(f"{option(slot)} does nothing without {option('chart')} {SLOTS[slot].chart}.")
        elif slot == street and not grid.study.showdown:
            is_idle = (
                all(street in each for each in idle) if shown else entries.outs not in grid.entries
            )
            if is_idle and all(e.amount in STREETS_FOR_OUTS for e in grid.study.values[street]):
                warn(f"{option(street)} does nothing without {option(entries.outs.name)}.")
        elif shown and slot != street and all(slot in each for each in idle):
            noun = "charts" if charts[1:] else "chart"
            warn(f"{option(slot)} does nothing in the {listed(charts)} {noun}.")
        elif slot == "fold" and slot not in grid.slots:
            warn(f"{option(slot)} does nothing, as they are all-in and cannot fold.")


def as_frame(chunks: Chunks) -> "pd.DataFrame":
    import pandas as pd

    parts = zip(*chunks, strict=True)
    columns = {own[0].name: np.concatenate([each.values for each in own]) for own in parts}
    return pd.DataFrame(columns, copy=False)
