"""A chart with its values: the format-neutral table that every writer takes."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from foldsheet.analysis.charts.declarations import SIZES, Axis, Chart
from foldsheet.analysis.wording.assumptions import condition
from foldsheet.formula.arrays import Array, Figures, is_filled, is_text
from foldsheet.formula.expression import NO_TEXT, Expression, is_blank, names_in
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import entries
from foldsheet.poker.draws import OUT_OF_REACH, implied
from foldsheet.poker.equity_and_fold import base_equity, equity
from foldsheet.poker.facing import CALL, FOLD, facing_implied
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import REMARKS
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.rules import are_possible
from foldsheet.study.examples import nearest_typical
from foldsheet.study.study import View
from foldsheet.study.values.notation import NONE, Notation
from foldsheet.study.values.value import USUAL, Value, first_alike, value_in, values_in

_REMARKED = {CALL: f"{CALL} {{}}", FOLD: f"{FOLD} {{}}", OUT_OF_REACH: "({})"}
_TO_WIN_LATER = (implied, facing_implied)
BEYOND_THE_STACK = "in brackets if it is more than the stack behind"


class VariesBy(Enum):
    """What a figure changes with, and so where it is shown."""

    ROW = auto()
    COLUMN = auto()
    CELL = auto()


@dataclass(frozen=True, eq=False)
class ChartTable:
    """Besides their axis, rows may differ in other inputs. `panels` parts them by those."""

    chart: Chart
    view: View
    curves: Mapping[str, Array] = field(repr=False)
    notation: Notation
    repeated_for: tuple[str, ...] = ()  # in a panel, the slots that set it apart from the others
    changes_with: Mapping[Quantity, tuple[str, ...]] = field(default_factory=dict)  # of those
    repeats: frozenset[Quantity] = frozenset()  # the figures that an earlier panel has shown

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = (
            len(next(iter(side.values()), [0])) for side in (self.view.rows, self.view.columns)
        )
        return rows, columns

    @cached_property
    def figures(self) -> Figures:
        rows = {name: each[:, np.newaxis] for name, each in self.view.rows.items()}
        columns = {name: each[np.newaxis] for name, each in self.view.columns.items()}
        return Figures({**self.curves, **self.view.held, **rows, **columns})

    @cached_property
    def exists(self) -> Array:
        """Which cells can exist. A raise to less than their bet cannot, for one."""
        return are_possible(self.figures, self.shape)

    def cells(self, expression: Expression) -> Array:
        """A figure by row and column, and blank where the cell cannot exist."""
        values = self.figures.spread(expression, self.shape)
        return np.where(self.exists, values, "" if is_text(values) else np.nan)

    def line(self, quantity: Quantity) -> Array:
        """The figures of a quantity that varies only by row, or only by column."""
        along = 1 if self.varies_by(quantity) is VariesBy.ROW else 0
        first = np.expand_dims(self.exists.argmax(axis=along), along)
        return np.take_along_axis(self.cells(quantity), first, along).ravel()

    def varies_by(self, expression: Expression) -> VariesBy:
        needs = self.entries_behind([expression])
        if not needs & self.view.columns.keys():
            return VariesBy.ROW
        return VariesBy.CELL if needs & self.view.rows.keys() else VariesBy.COLUMN

    def entries_behind(self, expressions: Iterable[Expression]) -> set[str]:
        return set(_entries_behind(frozenset(self.figures.given), tuple(expressions)))

    def values(self, axis: Axis) -> tuple[Value, ...]:
        return values_in(
            axis.slot, self.view.rows if axis is self.chart.rows else self.view.columns
        )

    def labels(self, axis: Axis) -> list[str]:
        return [self.notation.label(value) for value in self.values(axis)]

    def title(self, axis: Axis) -> str:
        """An axis's label, which for sizes says whether they are raises."""
        return "Raise size" if axis is SIZES and self.is_of_raises else axis.label

    @property
    def is_of_raises(self) -> bool:
        return bool(np.all(self.figures[entries.facing] > 0))

    def panels(self) -> list["ChartTable"]:
        """The chart once for each combination of the other inputs that its rows differ in."""
        varied = [
            slot
            for slot, declared in SLOTS.items()
            if slot != self.chart.rows.slot and declared.is_among(self.view.rows)
        ]
        if not varied:
            return [self]
        names = {entry.name for slot in varied for entry in SLOTS[slot].entries}
        firsts = first_alike(each for name, each in self.view.rows.items() if name in names)
        order = np.argsort(firsts, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(firsts[order])) + 1)
        whole = replace(
            self,
            repeated_for=tuple(varied),
            changes_with={
                quantity: tuple(slot for slot in varied if self._changes_with(quantity, slot))
                for quantity in self.chart.shows
            },
        )
        return list(_with_repeats_marked(whole._panel(names, rows) for rows in groups))

    def _changes_with(self, quantity: Quantity, slot: str) -> bool:
        own = {entry.name for entry in SLOTS[slot].entries}
        firsts = first_alike(each for name, each in self.view.rows.items() if name not in own)
        if len(np.unique(firsts)) == len(firsts):  # bets beside raises have no size in common
            return True
        shown = (self.cells(each) for each in (quantity, REMARKS.get(quantity, quantity)))
        return not all(are_alike(cells, cells[firsts]) for cells in shown)

    def _panel(self, names: set[str], rows: Array) -> "ChartTable":
        held = {
            name: each[rows[0]].item() for name, each in self.view.rows.items() if name in names
        }
        own = {name: each[rows] for name, each in self.view.rows.items() if name not in names}
        view = View({**self.view.held, **held}, own, self.view.columns)
        return replace(self, view=view)

    @cached_property
    def printed(self) -> tuple[Quantity, ...]:
        """The figures that people see. A remark joins its figure, and an empty one is left out."""
        figures = [each for each in self.chart.shows if each not in REMARKS.values()]
        return tuple(each for each in figures if is_filled(self.cells(each)).any()) or (figures[0],)

    def texts(self, quantity: Quantity, *, bare: bool = False) -> Array:
        """A figure's cells as people read them, by row and column."""
        cells = self.cells(quantity)
        remarks = self.cells(REMARKS.get(quantity, NO_TEXT))
        texts = [
            _REMARKED.get(remark, "{}").format(
                NONE
                if quantity in _TO_WIN_LATER and number == 0
                else self.notation.figure(number, quantity.unit, bare=bare)
            )
            for number, remark in zip(cells.ravel().tolist(), remarks.ravel().tolist(), strict=True)
        ]
        return np.array(texts).reshape(cells.shape)

    def is_out_of_reach(self, quantity: Quantity) -> bool:
        """Whether any cell of this figure is marked so."""
        return bool(np.any(self.cells(REMARKS.get(quantity, NO_TEXT)) == OUT_OF_REACH))

    def own_conditions(
        self, quantities: Iterable[Quantity], without: Iterable[str] = ()
    ) -> list[str]:
        """The conditions that set this panel's figures apart from those of other panels."""
        slots = {slot for each in quantities for slot in self.changes_with.get(each, ())}
        return self.conditions(without=SLOTS.keys() - (slots - set(without)))

    def conditions(self, without: Container[str] = ()) -> list[str]:
        """The held inputs that these figures rest on: ["pot 60", "rake 5%"]."""
        needed = self.entries_behind(self.chart.shows)
        phrases = []
        for slot, declared in _IN_SPOKEN_ORDER.items():
            value = value_in(slot, self.view.held)
            if value is None or slot in without:
                continue
            is_unremarkable = declared.is_neutral and (
                is_blank(value.amount) or value in USUAL.get(slot, ())
            )
            matters = value.entry.name in needed and (slot != "pot" or self._pot_matters())
            if slot in self.repeated_for or (matters and not is_unremarkable):
                phrases.append(condition(declared, value, self.notation) + self._shift_of(slot))
        return phrases

    def _shift_of(self, slot: str) -> str:
        if slot != "equity" or are_alike(self.figures[equity], self.figures[base_equity]):
            return ""
        return " before the opponent's shift"

    def _pot_matters(self) -> bool:
        """Whether the pot changes a figure. It tries pots far enough off for a cap to bind."""
        given = self.figures.given
        others = (Figures({**given, "pot": (given["pot"] or 1) * times}) for times in (1e-3, 1e3))
        return not all(
            are_alike(self.figures[each], other[each])
            for other in others
            for each in self.chart.shows
        )

    def example_cell(self, example: Figures) -> tuple[int, int]:
        """The cell nearest to the study's example spot."""
        return nearest_typical(self.figures, self.exists, example)

    def spot(self, row: int, column: int) -> Figures:
        """One cell, as single numbers."""
        picked = {name: each[row].item() for name, each in self.view.rows.items()}
        picked |= {name: each[column].item() for name, each in self.view.columns.items()}
        return Figures({**self.curves, **self.view.held, **picked})


def _with_repeats_marked(panels: Iterable[ChartTable]) -> Iterator[ChartTable]:
    seen: set[object] = set()
    for panel in panels:
        rows = panel.values(panel.chart.rows)
        keys = {
            quantity: (quantity, rows, *(value_in(slot, panel.view.held) for slot in slots))
            for quantity, slots in panel.changes_with.items()
        }
        yield replace(panel, repeats=frozenset(each for each in keys if keys[each] in seen))
        seen.update(keys.values())


@lru_cache(maxsize=512)  # a chart may have thousands of panels, all with the same entries
def _entries_behind(given: frozenset[str], expressions: tuple[Expression, ...]) -> frozenset[str]:
    return given & {name.name for name in names_in(map(Simplifier(given), expressions))}


_IN_SPOKEN_ORDER = {slot: SLOTS[slot] for slot in ("pot", "bet", "equity", "street")} | SLOTS


def are_alike(figures: Any, others: Any) -> bool:
    if is_text(figures):
        return bool(np.all(figures == others))
    return bool(np.allclose(figures, others, rtol=1e-9, atol=1e-12, equal_nan=True))
