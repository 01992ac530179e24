"""A table in which one formula pattern fills each column."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from foldsheet.base.xlsx.addresses import Area, letters, sheet_prefix
from foldsheet.base.xlsx.formulas import TEXT
from foldsheet.formula.arrays import Array, Figures, is_text
from foldsheet.formula.expression import Expression, Name, when, wrap
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker.quantity import Quantity, Unit


class Role(StrEnum):
    TITLE = auto()
    HEADING = auto()
    TEXT = auto()
    NOTE = auto()
    LINK = auto()
    LABEL = auto()  # names a row of a table
    INPUT = auto()
    LIVE = auto()
    WORKING = auto()
    GENERATED = auto()


# A column's formula with headers in place of addresses, so that it holds wherever they stand.
#   [Pot]                   that column, in the same row; of a block, the column at the same place
#   [Bet|above]             that column, in the row above
#   [EV|first], [EV|last]   the ends of a block, in the same row
#   [outs|axis]             the cell of that entry which heads this column of a block
#   [Pot|all|spots]         the whole of that column in the table `spots`
#   [EV|run|sizes]          those rows of it that begin with the same number as this row
# Workbooks store these patterns, so what they mean can never change.

# A template has these for the numbers of rows. A writer gives all but ROW among a row's figures.
ROW = "{row}"
ROW_ABOVE, RUN_START, RUN_END = "row_above", "run_start", "run_end"
_TEXT_OR_COLUMN = re.compile(rf"{TEXT}|\[([^\]]+)\]")


class MissingColumnError(Exception):
    """A pattern names a column that its table lacks. The arguments are the sheet and the header."""


@dataclass(frozen=True)
class Placement:
    """Where a table stands."""

    sheet: str
    columns: Mapping[str, int]  # by header; of a block, its first
    blocks: Collection[str]
    axis: Mapping[str, Area]  # by entry, the cells that head the first block
    rows: Callable[[], range]

    @property
    def width(self) -> int:
        """The number of columns in a block."""
        return max((area.width for area in self.axis.values()), default=1)

    def letter(self, header: str, place: int = 0) -> str:
        if header not in self.columns:
            raise MissingColumnError(self.sheet, header)
        return letters(self.columns[header] + place)


def template(
    pattern: str, own: Placement, place: int | None, table_called: Callable[[str], Placement]
) -> str:
    """The pattern with addresses, for a column at this place of a block, or in none."""

    def cells(header: str, which: str = "", key: str = "") -> str:
        table = table_called(key) if key else own
        if which == "axis":
            if header not in table.axis:
                raise MissingColumnError(table.sheet, header)
            area = table.axis[header]
            return f"{letters(area.left + (place or 0))}${area.top}"
        if which in ("first", "last"):
            return table.letter(header, table.width - 1 if which == "last" else 0) + ROW
        if header in table.blocks:
            return table.letter(header, place or 0) + ROW
        letter = table.letter(header)
        if which == "above":
            return f"${letter}{{{ROW_ABOVE}}}"
        if not which:
            return ("" if place is None else "$") + letter + ROW
        top, bottom = f"{{{RUN_START}}}", f"{{{RUN_END}}}"
        if which == "all":
            top, bottom = str(table.rows().start), str(table.rows().stop - 1)
        sheet = "" if table.sheet == own.sheet else sheet_prefix(table.sheet)
        return f"{sheet}${letter}${top}:${letter}${bottom}"

    return with_columns(pattern, cells)


def with_columns(pattern: str, change: Callable[..., str]) -> str:
    """Replaces each bracket by what `change` makes of its parts."""
    return _TEXT_OR_COLUMN.sub(lambda at: change(*at[1].split("|")) if at[1] else at[0], pattern)


def column(header: str, *which: str) -> str:
    return f"[{'|'.join((header, *which))}]"


OK = "ok"


class Gate(NamedTuple):
    """A figure is worked out only where this holds."""

    holds: Expression
    otherwise: Expression | str


@dataclass(frozen=True)
class Field:
    """One column. A block is several of them side by side, one for each value of an axis."""

    header: str
    role: Role
    unit: Unit
    value: Expression  # what its cells store
    formula: Expression | None = None
    name: Name | None = None  # what other formulas call it
    gates: Sequence[Gate] = ()
    place: int | None = None  # within its block, from 0
    width: float | None = None
    is_fixed: bool = False  # a counted figure, or what it was counted from and cannot be typed

    @property
    def look(self) -> Role:
        return Role.GENERATED if self.is_fixed else self.role

    @property
    def key(self) -> tuple[str, int | None]:
        return self.header, self.place

    @property
    def gated_formula(self) -> Expression | None:
        formula = self.formula
        for gate in reversed(self.gates):
            formula = formula and when(gate.holds, formula, gate.otherwise)
        return formula

    def stored(self, figures: Figures, rows: int) -> Array:
        """What its cells show. Figures of two dimensions have a column for each place."""

        def cells(expression: Expression) -> Array:
            values = np.asarray(figures[expression])
            if values.ndim == 2:
                values = values[:, (self.place or 0) if values.shape[1] > 1 else 0]
            return np.broadcast_to(values if is_text(values) else values + 0.0, rows)

        values = cells(self.value)
        for gate in reversed(self.gates):
            if not (holds := cells(gate.holds) > 0).all():
                values = np.where(holds, values.astype(object), cells(wrap(gate.otherwise)))
        return values


@dataclass(frozen=True)
class Table:
    """A name that is no field stands for the workbook name of that spelling, or else `outside`.

    `outside` gives other workbook names, or the columns of other tables as patterns spell them.
    """

    key: str  # begins the workbook names that lead back to it
    fields: Sequence[Field]
    outside: Mapping[str, str] = field(default_factory=dict)
    axis: Sequence[Quantity] = ()  # the entries that head the columns of a block, a row for each

    @cached_property
    def patterns(self) -> list[str | None]:
        """Each field's formula, with headers in place of addresses."""
        headers = {each.name: each.header for each in self.fields if each.name}

        def cell_of(name: Name) -> str:
            if name in headers:
                return column(headers[name])
            if name in self.axis:
                return column(name.name, "axis")
            return self.outside.get(name.name, name.name)

        formulas = (each.gated_formula for each in self.fields)
        return [None if each is None else as_formula(each, cell_of) for each in formulas]


def header_name(key: str) -> str:
    """Names a cell of a table's header row, and so follows a coach's changes."""
    return f"{key}_header"


def checks_name(key: str) -> str:
    return f"{key}_checks"


def axis_name(key: str, entry: str) -> str:
    return f"{key}_axis_{entry}"


def repeat_of(cell: str) -> str:
    """The formula of a cell that repeats another, which may be empty."""
    return f'IF({cell}="","",{cell})'
