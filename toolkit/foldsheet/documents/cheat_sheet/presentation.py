"""One chart of one study, and all that its page says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from foldsheet.analysis.charts.chart_table import ChartTable, are_alike
from foldsheet.analysis.charts.declarations import ALL_IN_CHART, Chart
from foldsheet.analysis.charts.tabulation import (
    chart_table,
    charts_of,
    opponents_beside,
    with_full_axes,
)
from foldsheet.analysis.wording.situations import bet_faced, bet_made
from foldsheet.base.phrasing import capitalised
from foldsheet.formula.arrays import Figures
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.showdown import Showdown, showdown_in
from foldsheet.poker.facing import facing_call_equity, facing_mdf
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.examples import example_call, example_spot, first_call, holds_a_hand
from foldsheet.study.grid import Grid
from foldsheet.study.study import View
from foldsheet.study.values.value import value_in

_IN_THE_SITUATION = ("pot", "bet", "facing")
_IN_ANY_SPOT = {"bet", "equity", "fold"}


def presentations_of(grid: Grid) -> list["ChartPresentation"]:
    """The first chart that is read against the opponents' folds also shows those."""
    typical, call = example_spot(grid), example_call(grid)
    presentations = [
        ChartPresentation(grid, chart, call if call and chart.name == ALL_IN_CHART else typical)
        for chart in charts_of(grid)
    ]
    for place, each in enumerate(presentations):
        if each.has_tables and (opponents := opponents_beside(grid, each.declared)):
            presentations[place] = replace(each, opponents=opponents)
            break
    return presentations


@dataclass(frozen=True, eq=False)
class ChartPresentation:
    grid: Grid
    declared: Chart
    typical: Figures  # the study's example spot
    opponents: ChartTable | None = None  # their folds, if this chart is the one to show them
    shows_example_alone: bool = False  # and none of the other panels

    @property
    def has_tables(self) -> bool:
        """Unless it was asked for by name, a chart with an EV line shows that alone."""
        return not self.declared.has_ev_line or self.declared.name in self.grid.study.look.charts

    @cached_property
    def table(self) -> ChartTable:
        return with_full_axes(chart_table(self.grid, self.declared))

    @property
    def chart(self) -> Chart:
        """The chart, in the words that suit its inputs."""
        return self.table.chart if self.has_tables else self.declared

    @cached_property
    def panels(self) -> list[ChartTable]:
        return self.table.panels()

    @cached_property
    def example_panel(self) -> ChartTable:
        """The panel that has most in common with the example spot."""

        def likeness(panel: ChartTable) -> int:
            held, typical = panel.view.held, self.typical.given
            return sum(value_in(s, held) == value_in(s, typical) for s in panel.repeated_for)

        return max(self.panels, key=likeness)

    @cached_property
    def example_cell(self) -> tuple[int, int]:
        panel = self.example_panel
        row, column = panel.example_cell(self.typical)
        result = next((each for each in self.chart.worked if each.unit is Unit.NEED), None)
        if result and self.chart.columns and self.chart.columns.slot != "equity":
            needs = np.flatnonzero(panel.cells(result)[row] > 0)  # a sum of "none" teaches little
            column = int(needs[np.abs(needs - column).argmin()]) if needs.size else column
        return row, column

    @cached_property
    def is_example_a_cell(self) -> bool:
        """A spot that a coach typed on a workbook's calculator is worked out as it stands."""
        if not self.has_tables:
            return False
        has_own_subject = any(
            axis.only or axis.slot not in _IN_ANY_SPOT for axis in self.declared.axes
        )
        if not self.call and (has_own_subject or self.grid.study.example is None):
            return True
        cell = self.example_panel.spot(*self.example_panel.example_cell(self.typical))
        compared = (entries.pot, bet.bet, *self.chart.worked)
        return self.has_hand and all(are_alike(cell[each], self.typical[each]) for each in compared)

    @cached_property
    def call(self) -> Figures | None:
        """The user's own call, cards and all, if this is the chart of all-ins."""
        return first_call(self.grid) if self.declared.name == ALL_IN_CHART else None

    @property
    def has_hand(self) -> bool:
        return self.call is None or holds_a_hand(self.grid, self.call)

    @property
    def worked(self) -> tuple[Quantity, ...]:
        """With no hand to judge, a call has only its price and the defence that it asks for."""
        return self.chart.worked if self.has_hand else (facing_call_equity, facing_mdf)

    @cached_property
    def spot(self) -> Figures:
        """The worked example's spot."""
        return (
            self.example_panel.spot(*self.example_cell) if self.is_example_a_cell else self.typical
        )

    @property
    def inputs(self) -> list[Mapping[str, Any]]:
        """The inputs of the chart's tables, and of an example that stands apart from them."""
        tabled = [self.table.figures.given] if self.has_tables else []
        return tabled if self.is_example_a_cell else [*tabled, self.typical.given]

    @property
    def showdown(self) -> Showdown | None:
        """The cards that gave the example its equity, if any did."""
        if text := (self.call or self.spot)[entries.cards]:
            return showdown_in(str(text))
        study = self.grid.study
        listed = study.spots.showdowns.values() if study.spots is not None else ()
        equity = self.spot.given.get(entries.equity_given.name)
        known = (study.showdown, *listed)
        return next((each for each in known if each and each.equity == equity), None)

    def described(self, spot: Figures, shown: tuple[Quantity, ...], but: str = "") -> str:
        """One spot in a sentence, with every input that the figures rest on `but` one."""
        held = {name: value for name, value in spot.given.items() if name in ENTRIES}
        chart = replace(self.chart, shows=shown)
        alone = ChartTable(chart, View(held), self.grid.curves, self.grid.notation)
        tell = bet_made if SLOTS["bet"].is_among(held) else bet_faced
        told = (*_IN_THE_SITUATION, "invested" if tell is bet_faced else "", but)
        conditions = ", ".join(alone.conditions(without=told))
        if not any(SLOTS[slot].is_among(held) for slot in ("bet", "facing")):
            return f"{capitalised(conditions)}."
        situation = tell(spot, self.grid.notation)
        return f"{situation}; {conditions}." if conditions else f"{situation}."
