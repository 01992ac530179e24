"""Reads expressions as spreadsheet formulas."""

from collections.abc import Callable

from foldsheet.formula.expression import (
    NO_TEXT,
    TOLERANCE,
    Call,
    Constant,
    Expression,
    Name,
    Operation,
    is_blank,
    when,
)
from foldsheet.formula.graph import with_parts
from foldsheet.formula.simplify import tidy
from foldsheet.formula.writing import Dialect


def as_formula(expression: Expression, cell_of: Callable[[Name], str]) -> str:
    """The formula without its equals sign."""

    def leaf(node: Name | Constant) -> str:
        return cell_of(node) if isinstance(node, Name) else _literal(node.value)

    dialect = Dialect({}, "-", leaf, lambda function, parts: f"{function}({','.join(parts)})")
    return dialect.write(_in_real_functions(expression))


def _literal(value: float | str) -> str:
    if is_blank(value):
        return '""'
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return f"{value:.15G}"


def _in_real_functions(expression: Expression) -> Expression:
    match with_parts(expression, _in_real_functions):
        case Call("FILLED", (cell,)):
            return Operation("<>", cell, NO_TEXT)
        case Call("NOT", (Operation("<>" | "=" as operator, left, right),)):
            return Operation("<>" if operator == "=" else "=", left, right)
        case Call("SNAP", (figure, scale)):
            return when(Call("ABS", (figure,)) <= tidy(TOLERANCE * scale), 0, figure)
        case other:
            return other
