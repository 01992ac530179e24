"""Follows and rewrites the names that expressions use."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace

from foldsheet.formula.expression import Call, Expression, Name, Operation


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
