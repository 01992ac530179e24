"""The four kinds of node of which every formula is made, and walking through their names."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

Operand: TypeAlias = "Expression | float | str"

TOLERANCE = 1e-9


class Expression:
    def __add__(self, other: Operand) -> Expression:
        return Operation("+", self, wrap(other))

    def __radd__(self, other: Operand) -> Expression:
        return Operation("+", wrap(other), self)

    def __sub__(self, other: Operand) -> Expression:
        return Operation("-", self, wrap(other))

    def __rsub__(self, other: Operand) -> Expression:
        return Operation("-", wrap(other), self)

    def __mul__(self, other: Operand) -> Expression:
        return Operation("*", self, wrap(other))

    def __rmul__(self, other: Operand) -> Expression:
        return Operation("*", wrap(other), self)

    def __truediv__(self, other: Operand) -> Expression:
        return Operation("/", self, wrap(other))

    def __rtruediv__(self, other: Operand) -> Expression:
        return Operation("/", wrap(other), self)

    def __pow__(self, other: Operand) -> Expression:
        return Operation("^", self, wrap(other))

    def __neg__(self) -> Expression:
        return Operation("-", ZERO, self)

    def __lt__(self, other: Operand) -> Expression:
        return Operation("<", self, wrap(other))

    def __le__(self, other: Operand) -> Expression:
        return Operation("<=", self, wrap(other))

    def __gt__(self, other: Operand) -> Expression:
        return Operation(">", self, wrap(other))

    def __ge__(self, other: Operand) -> Expression:
        return Operation(">=", self, wrap(other))

    def equals(self, other: Operand) -> Expression:
        return Operation("=", self, wrap(other))

    def differs_from(self, other: Operand) -> Expression:
        return Operation("<>", self, wrap(other))


@dataclass(frozen=True)
class Constant(Expression):
    value: float | str


@dataclass(frozen=True, eq=False)
class Name(Expression):
    """A named figure. A value given for it takes the place of its definition."""

    name: str
    definition: Expression = field(repr=False)
    word: str = field(default="", kw_only=True, repr=False)  # how printed maths calls it

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Name) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True)
class Operation(Expression):
    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Call(Expression):
    function: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True)
class Counted(Call):
    """A figure that no formula can give, so Python counts it. See `counted`."""

    count: Callable[..., Any] = field(repr=False)


ZERO = Constant(0)
ONE = Constant(1)
BLANK = Constant(math.nan)  # an empty cell
NO_TEXT = Constant("")


def wrap(operand: Operand) -> Expression:
    return operand if isinstance(operand, Expression) else Constant(operand)


def is_blank(value: object) -> bool:
    return value == "" or value != value


def _call(function: str, *arguments: Operand) -> Expression:
    return Call(function, tuple(map(wrap, arguments)))


def counted(count: Callable[..., Any], source: Expression, *others: Operand) -> Expression:
    """The whole definition of a name that Python counts, such as an equity from cards.

    `count` is called once for each different source, with that one value and then a flat array of
    each other argument, and returns a number for each of those rows. A blank source gives a blank.
    """
    return Counted("COUNTED", (source, *map(wrap, others)), count)


def is_counted(expression: Expression) -> bool:
    """Whether this is a counted name, whose value a writer must state for want of a formula."""
    return isinstance(expression, Name) and isinstance(expression.definition, Counted)


def when(condition: Expression, then: Operand, otherwise: Operand) -> Expression:
    return _call("IF", condition, then, otherwise)


def first_of(*cases: tuple[Expression, Operand], otherwise: Operand = BLANK) -> Expression:
    """The value of the first case whose condition holds."""
    result = wrap(otherwise)
    for condition, value in reversed(cases):
        result = when(condition, value, result)
    return result


def least(*operands: Operand) -> Expression:
    """The minimum. It skips blanks, as a spreadsheet does, so an empty limit is no limit."""
    return _call("MIN", *operands)


def most(*operands: Operand) -> Expression:
    return _call("MAX", *operands)


def clamp(share: Expression) -> Expression:
    return most(0, least(1, share))


def all_of(*conditions: Expression) -> Expression:
    return _call("AND", *conditions)


def any_of(*conditions: Expression) -> Expression:
    return _call("OR", *conditions)


def negate(condition: Expression) -> Expression:
    return _call("NOT", condition)


def filled(cell: Expression) -> Expression:
    return _call("FILLED", cell)


def is_number(cell: Expression) -> Expression:
    return _call("ISNUMBER", cell)


def whole_part(number: Expression) -> Expression:
    return _call("INT", number)


def rounded_to(number: Expression, digits: int) -> Expression:
    """Half away from zero, as in a spreadsheet."""
    return _call("ROUND", number, digits)


def snap(figure: Expression, scale: Operand = 1) -> Expression:
    """The figure, but exactly 0 within the tolerance, so that every reading sees the same ties."""
    return _call("SNAP", figure, scale)


def position(key: Expression, keys: Expression, *, exact: bool) -> Expression:
    """The place of the key, from 1. Unless `exact`, that of the last key that is not above it."""
    return _call("MATCH", key, keys, 0 if exact else 1)


def count_of(key: Expression, keys: Expression) -> Expression:
    return _call("COUNTIF", keys, key)


def item(table: Expression, *positions: Operand) -> Expression:
    return _call("INDEX", table, *positions)


def length(table: Expression) -> Expression:
    return _call("ROWS", table)


def parts(expression: Expression) -> tuple[Expression, ...]:
    if isinstance(expression, Operation):  # several times as quick as `match`, on a busy path
        return expression.left, expression.right
    return expression.arguments if isinstance(expression, Call) else ()


def with_parts(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    if isinstance(expression, Operation):
        return Operation(expression.operator, change(expression.left), change(expression.right))
    if isinstance(expression, Call):
        return replace(expression, arguments=tuple(map(change, expression.arguments)))
    return expression


def names_in(expressions: Iterable[Expression], opaque: Container[Name] = ()) -> list[Name]:
    """Every name that the expressions rest on, each after those that it needs.

    Nothing is sought behind an `opaque` name.
    """
    found: dict[str, Name] = {}

    def visit(expression: Expression) -> None:
        if not isinstance(expression, Name):
            for part in parts(expression):
                visit(part)
        elif expression.name not in found:
            if expression not in opaque:
                visit(expression.definition)
            found.setdefault(expression.name, expression)

    for expression in expressions:
        visit(expression)
    return list(found.values())


def names_directly_in(*expressions: Expression) -> list[Name]:
    """The names written in these expressions, each once and in order, and none behind them."""
    found: list[Name] = []
    for each in expressions:
        found += [each] if isinstance(each, Name) else names_directly_in(*parts(each))
    return list(dict.fromkeys(found))


class Variant:
    """The same formulas with some names replaced. Whatever rests on those is renamed."""

    def __init__(
        self,
        prefix: str,
        replacements: Mapping[str, Expression],
        relabel: Callable[[Name], Name] = lambda name: name,
    ) -> None:
        self._prefix = prefix
        self._known = dict(replacements)
        self._relabel = relabel

    def __call__(self, expression: Expression) -> Expression:
        if not isinstance(expression, Name):
            return with_parts(expression, self)
        if expression.name not in self._known:
            self._known[expression.name] = self._renamed(expression)
        return self._known[expression.name]

    def _renamed(self, name: Name) -> Name:
        definition = self(name.definition)
        if self._prefix and definition == name.definition:  # with none, a change would not show
            return name
        return self._relabel(replace(name, name=self._prefix + name.name, definition=definition))
