"""A table in which one formula pattern fills each column."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from foldsheet.formula.arrays import Array, Figures, is_text
from foldsheet.formula.expression import BLANK, Expression, Name, when
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.workbook.write.styles import Role
from foldsheet.xlsx.addresses import letters

ROW = "{row}"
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

        def column(expression: Expression) -> Array:
            values = np.asarray(figures[expression])
            if values.ndim == 2:
                values = values[:, (self.place or 0) if values.shape[1] > 1 else 0]
            return np.broadcast_to(values if is_text(values) else values + 0.0, rows)

        values = column(self.value)
        if self.gate is None or ((status := column(self.gate)) == OK).all():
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

    A reference in `outside` may hold placeholders, as in "Spots!$B${spot}". Each row fills them
    from the whole numbers of that name among its figures.
    """

    key: str  # begins the workbook names that lead back to it
    fields: Sequence[Field]
    outside: Mapping[str, str] = field(default_factory=dict)
    axis: Sequence[Quantity] = ()  # the entries that head the columns of a block, a row for each
    fixed: Container[Name] = ()  # the entries that counted figures rest on

    @property
    def header_name(self) -> str:
        return header_name(self.key)

    def formulas(
        self, columns: Sequence[int | None], axis_rows: Mapping[str, int]
    ) -> list[str | None]:
        """Each field's formula, with ROW for its row, when the fields stand in these columns."""
        letter = {
            each.key: letters(column) if column else "#REF!"
            for each, column in zip(self.fields, columns, strict=True)
        }
        named = {(each.name, each.place): letter[each.key] for each in self.fields if each.name}
        first_block = {each.place: letter[each.key] for each in reversed(self.fields)}

        def formula(expression: Expression, place: int | None) -> str:
            def cell_of(name: Name) -> str:
                if isinstance(name, Span):
                    ends = (letter[end.key] + ROW for end in (name.first, name.last))
                    return ":".join(dict.fromkeys(ends))
                if (name, place) in named:
                    return named[name, place] + ROW
                if (name, None) in named:
                    return f"${named[name, None]}{ROW}"
                if name.name in axis_rows:
                    return f"{first_block[place]}${axis_rows[name.name]}"
                return self.outside.get(name.name, name.name)

            return as_formula(expression, cell_of)

        return [
            None if each.gated_formula is None else formula(each.gated_formula, each.place)
            for each in self.fields
        ]


def header_name(key: str) -> str:
    """Names the last cell of a table's header row, and so follows a coach's changes."""
    return f"{key}_header"


def checks_name(key: str) -> str:
    return f"{key}_checks"


def axis_name(key: str, entry: str) -> str:
    return f"{key}_axis_{entry}"


def repeat_of(cell: str) -> str:
    """The formula of a cell that repeats another, which may be empty."""
    return f'IF({cell}="","",{cell})'
