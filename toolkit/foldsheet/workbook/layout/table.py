"""A table in which one formula pattern fills each column."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import numpy as np

from foldsheet.formula.arrays import Array, Figures, is_text
from foldsheet.formula.expression import BLANK, Expression, Name, when
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.workbook.layout import game
from foldsheet.workbook.layout.patterns import column
from foldsheet.workbook.layout.roles import Role

OK = "ok"


@dataclass(frozen=True)
class Field:
    """One column. A block is several of them side by side, one for each value of an axis."""

    header: str
    role: Role
    unit: Unit
    value: Expression  # what its cells store
    formula: Expression | None = None
    name: Name | None = None  # what other formulas call it
    gate: Name | None = None  # a status, which is shown in place of the value unless it is "ok"
    place: int | None = None  # within its block, from 0
    width: float | None = None
    is_fixed: bool = False  # a counted figure, or an input that one rests on

    @property
    def look(self) -> Role:
        return Role.GENERATED if self.is_fixed else self.role

    @property
    def key(self) -> tuple[str, int | None]:
        return self.header, self.place

    @property
    def gated_formula(self) -> Expression | None:
        if self.formula is None or self.gate is None:
            return self.formula
        return when(self.gate.equals(OK), self.formula, self.gate)

    def stored(self, figures: Figures, rows: int) -> Array:
        """What its cells show. Figures of two dimensions have a column for each place."""

        def cells(expression: Expression) -> Array:
            values = np.asarray(figures[expression])
            if values.ndim == 2:
                values = values[:, (self.place or 0) if values.shape[1] > 1 else 0]
            return np.broadcast_to(values if is_text(values) else values + 0.0, rows)

        values = cells(self.value)
        if self.gate is None or ((status := cells(self.gate)) == OK).all():
            return values
        return np.where(status == OK, values.astype(object), status.astype(object))


@dataclass(frozen=True, eq=False)
class Span(Name):
    """The cells of a row from one field to another."""

    first: Field = field(repr=False)
    last: Field = field(repr=False)


def by_header(fields: Sequence[Field]) -> list[list[Field]]:
    """Each block, and each other field alone."""
    return [list(group) for _, group in groupby(fields, lambda each: each.header)]


def span(fields: Sequence[Field]) -> Span:
    return Span(f"{fields[0].key} to {fields[-1].key}", BLANK, fields[0], fields[-1])


@dataclass(frozen=True)
class Table:
    """A name that is no field stands for the workbook name of that spelling, or else `outside`.

    `outside` gives other workbook names, or the columns of other tables as patterns spell them.
    """

    key: str  # begins the workbook names that lead back to it
    fields: Sequence[Field]
    outside: Mapping[str, str] = field(default_factory=dict)
    axis: Sequence[Quantity] = ()  # the entries that head the columns of a block, a row for each
    fixed: Container[Name] = ()  # the entries that counted figures rest on
    follows_game: bool = False

    @cached_property
    def patterns(self) -> list[str | None]:
        """Each field's formula, with headers in place of addresses."""
        headers = {each.name: each.header for each in self.fields if each.name}

        def cell_of(name: Name) -> str:
            if isinstance(name, Span):
                return ":".join(dict.fromkeys((_end(name.first, "first"), _end(name.last, "last"))))
            if name in headers:
                return column(headers[name])
            if name in self.axis:
                return column(name.name, "axis")
            return self.outside.get(name.name, name.name)

        write = game.written if self.follows_game else as_formula
        formulas = (each.gated_formula for each in self.fields)
        return [None if each is None else write(each, cell_of) for each in formulas]


def _end(field: Field, which: str) -> str:
    if field.place is None:
        return column(field.header)
    return column(field.header, which if field.place else "first")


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
