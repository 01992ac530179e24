"""A chart as a table of formulas. A figure that changes along the columns is a block."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from foldsheet.charts.chart import Chart
from foldsheet.formula.expression import (
    BLANK,
    NO_TEXT,
    Call,
    Expression,
    Name,
    any_of,
    filled,
    first_of,
    negate,
    when,
)
from foldsheet.formula.graph import names_in
from foldsheet.formula.simplify import Simplifier
from foldsheet.phrasing import uncapitalised
from foldsheet.poker import entries
from foldsheet.poker.equity_and_fold import fold
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.columns import AS_GENERATED
from foldsheet.workbook.layout.checks import (
    EDITED,
    INVALID,
    MISMATCH,
    OPPONENTS_CHECK,
    STATE,
    cell,
    check_field,
    fields_agree,
    generated,
    generated_input,
    unedited,
    unless_broken,
)
from foldsheet.workbook.layout.fields import behind_counts, formula_field, input_field, workings
from foldsheet.workbook.layout.roles import Role
from foldsheet.workbook.layout.table import OK, Field, Table, axis_name, by_header
from foldsheet.workbook.layout.validity import (
    FIXED,
    Condition,
    all_hold,
    conditions,
    every,
    first_mend,
)

CANNOT_EXIST = "n/a"
_FIRST_COLUMN = 19  # it also holds the captions of the held inputs
HELD_STATE = cell("held_state")


def key_of(chart: Chart) -> str:
    return chart.name.replace("-", "_")


def in_order(names: Sequence[str]) -> list[Quantity]:
    return [entry for name, entry in ENTRIES.items() if name in names]


@dataclass(frozen=True)
class ChartFields:
    chart: Chart
    held: Sequence[Quantity]
    rows: Sequence[Quantity]
    columns: Sequence[Quantity]
    width: int  # of a block

    def name_of(self, name: Name) -> str:
        """The workbook name of one of this sheet's own cells."""
        is_own = name in (HELD_STATE, *self.held, *map(generated, self.held))
        return f"{key_of(self.chart)}_{name.name}" if is_own else name.name

    @cached_property
    def conditions(self) -> list[Condition]:
        return conditions(self._given, needs_fold=fold in names_in(self.chart.shows))

    @property
    def held_conditions(self) -> list[Condition]:
        varying = [entry.name for entry in (*self.rows, *self.columns)]
        return [each for each in self.conditions if not each.concerns(varying)]

    @property
    def row_conditions(self) -> list[Condition]:
        rows, columns = ([entry.name for entry in side] for side in (self.rows, self.columns))
        return [c for c in self.conditions if c.concerns(rows) and not c.concerns(columns)]

    @property
    def cell_conditions(self) -> list[Condition]:
        return [c for c in self.conditions if c.concerns([entry.name for entry in self.columns])]

    @property
    def on_axis(self) -> list[Quantity]:
        """The entries of a row that are not there for a repeat of the chart."""
        return [entry for entry in self.rows if entry in SLOTS[self.chart.rows.slot].entries]

    def held_state(self) -> Expression:
        """A sentence on what is wrong with the held inputs, or whether they or the axis changed."""
        tests, kept = self._unedited({*self.held, *self.columns}), self._unedited(self.fixed)
        state = when(every(tests), OK, EDITED) if tests else OK
        return first_mend(self.held_conditions, when(every(kept), state, FIXED) if kept else state)

    def _unedited(self, among: Container[Name]) -> list[Expression]:
        """Tests of those of these entries that are held, or that head the columns."""
        tests = unedited(entry for entry in self.held if entry in among)
        for entry in (entry for entry in self.columns if entry in among):
            live, stored = (cell(name) for name in self.axis_names(entry))
            tests.append(Call("SUMPRODUCT", (1 * live.equals(stored),)).equals(self.width))
            tests += [OPPONENTS_CHECK.equals(OK)] * (entry == entries.opponent)
        return tests

    @cached_property
    def fixed(self) -> set[Name]:
        return behind_counts(self.chart.shows, self._simplify)

    def axis_names(self, entry: Quantity) -> tuple[str, str]:
        key = key_of(self.chart)
        return axis_name(key, entry.name), axis_name(key, generated(entry).name)

    @cached_property
    def table(self) -> Table:
        empty = (BLANK, NO_TEXT)  # such as the rule of 2, without outs
        shows = [q for q in self.chart.shows if self._simplify(q) not in (*self.rows, *empty)]
        shows.sort(key=self._is_block)
        live = [field for each in shows for field in self._fields(each, Role.LIVE)]
        stored = [
            replace(
                each,
                header=each.header + AS_GENERATED,
                role=Role.GENERATED,
                formula=None,
                name=None,
            )
            for each in live
        ]
        steps = workings(shows, self._simplify)
        fields = [
            *(input_field(entry, self.fixed) for entry in self.rows),
            *live,
            self._check(live, stored),
            *stored,
            *map(generated_input, self.rows),
            *self._states(),
            *(field for each in steps for field in self._fields(each, Role.WORKING)),
        ]
        fields[0] = replace(fields[0], width=_FIRST_COLUMN)
        own = (HELD_STATE, *self.held)
        outside = {name.name: self.name_of(name) for name in own}
        return Table(
            key_of(self.chart), fields, outside, self.columns, self.fixed, follows_game=True
        )

    @cached_property
    def _given(self) -> list[str]:
        return [entry.name for entry in (*self.held, *self.rows, *self.columns)]

    @cached_property
    def _simplify(self) -> Simplifier:
        return simplifier(self._given)

    def _is_block(self, quantity: Quantity) -> bool:
        return any(name in self.columns for name in names_in([self._simplify(quantity)]))

    def _fields(self, quantity: Quantity, role: Role) -> list[Field]:
        field = formula_field(quantity, self._simplify, role)
        if not self._is_block(quantity):
            return [replace(field, gate=self._row_state)]
        return self._block(replace(field, gate=self._cell_state))

    def _block(self, field: Field) -> list[Field]:
        assert self.chart.columns
        header = f"{field.header}, by {uncapitalised(self.chart.columns.label)}"
        return [replace(field, header=header, place=place) for place in range(self.width)]

    @cached_property
    def _row_state(self) -> Name:
        """Empty in a spare row."""
        return Name(
            "row_state",
            first_of(
                (negate(_any_filled(self.on_axis)), ""),
                (negate(any_of(*map(HELD_STATE.equals, (OK, EDITED)))), CANNOT_EXIST),
                (all_hold(self.row_conditions), OK),
                otherwise=CANNOT_EXIST,
            ),
        )

    @cached_property
    def _cell_state(self) -> Name:
        return Name(
            "cell_state",
            first_of(
                (negate(_any_filled(self.columns)), ""),
                (negate(self._row_state.equals(OK)), self._row_state),
                (all_hold(self.cell_conditions), OK),
                otherwise=CANNOT_EXIST,
            ),
        )

    def _states(self) -> list[Field]:
        def field(state: Name) -> Field:
            return Field(STATE, Role.WORKING, Unit.TEXT, state, state.definition, state, width=10)

        blocks = self._block(field(self._cell_state)) if self.columns else []
        return [field(self._row_state), *blocks]

    def _check(self, live: list[Field], stored: list[Field]) -> Field:
        is_unedited = every([HELD_STATE.equals(OK), *unedited(self.rows)])
        kept = unedited(entry for entry in self.rows if entry in self.fixed)
        formula = first_of(
            (self._row_state.equals(""), ""),
            (negate(self._row_state.equals(OK)), INVALID),
            *([(negate(every(kept)), MISMATCH)] if kept else []),
            (negate(is_unedited), EDITED),
            (every(list(map(fields_agree, by_header(live), by_header(stored)))), OK),
            otherwise=MISMATCH,
        )
        return check_field(unless_broken(formula, live), self._row_state)


def _any_filled(ways: Sequence[Quantity]) -> Expression:
    return any_of(*map(filled, ways)) if len(ways) > 1 else filled(ways[0])
