"""Reads expressions as NumPy arrays."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foldsheet.formula.expression import (
    TOLERANCE,
    Call,
    Constant,
    Counted,
    Expression,
    Name,
    Operation,
)

Array = NDArray[Any]


def is_text(values: Any) -> bool:
    return np.asarray(values).dtype.kind in "UO"


def is_filled(values: Any) -> Any:
    return np.not_equal(values, "") if is_text(values) else ~np.isnan(values)


def at_rows(columns: Mapping[str, Array], rows: Array) -> dict[str, Array]:
    return {name: column[rows] for name, column in columns.items()}


def spread_out(count: int, most: int) -> list[int]:
    """Picks at most so many places among `count`, evenly from the first to the last."""
    return [round(place) for place in np.linspace(0, count - 1, min(most, count))]


def _match(key: Any, keys: Array, kind: int) -> Any:
    if kind:
        return np.searchsorted(keys, key, side="right")
    order = np.argsort(keys, kind="stable")
    return order[np.minimum(np.searchsorted(keys, key, sorter=order), len(keys) - 1)] + 1


def _count(keys: Array, key: Any) -> Any:
    ordered = np.sort(keys)
    return np.searchsorted(ordered, key, side="right") - np.searchsorted(ordered, key)


def _index(table: Array, *positions: Any) -> Any:
    # Rows that will not use the result may hold any position, or none.
    places = (
        np.clip(np.nan_to_num(position), 1, size).astype(int) - 1
        for position, size in zip(positions, table.shape, strict=True)
    )
    return table[tuple(places)]


def _counted(count: Callable[..., Any], source: Any, *others: Any) -> Any:
    """Calls `count` once for each different source, with all the rows that have it."""
    shape = np.broadcast_shapes(*map(np.shape, (source, *others)))
    sources, places = np.unique(source, return_inverse=True)
    # As objects, a long text is not copied for every row.
    others = tuple(np.asarray(each, object if is_text(each) else None) for each in others)
    places, *others_by_row = (np.broadcast_to(each, shape).ravel() for each in (places, *others))
    order = np.argsort(places, kind="stable")
    results = np.full(len(order), np.nan)
    groups = np.split(order, np.flatnonzero(np.diff(places[order])) + 1)
    for each, rows in zip(sources.tolist(), groups, strict=False):
        if len(rows) and is_filled(each):
            results[rows] = count(each, *(other[rows] for other in others_by_row))
    return results.reshape(shape)[()]


_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.float_power,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "=": np.equal,
    "<>": np.not_equal,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "MIN": lambda *operands: reduce(np.fmin, operands),
    "MAX": lambda *operands: reduce(np.maximum, operands),
    "AND": lambda *conditions: reduce(np.logical_and, conditions),
    "OR": lambda *conditions: reduce(np.logical_or, conditions),
    "NOT": np.logical_not,
    "INT": np.floor,
    "ROUND": lambda x, digits: np.sign(x) * np.floor(np.abs(x) * 10**digits + 0.5) / 10**digits,
    "FILLED": is_filled,
    "ISNUMBER": np.isfinite,
    "SNAP": lambda figure, scale: np.where(np.abs(figure) <= TOLERANCE * scale, 0.0, figure),
    "MATCH": _match,
    "COUNTIF": _count,
    "INDEX": _index,
    "ROWS": len,
}


class Figures:
    """Every figure that follows from some given values, each worked out when first asked for.

    The values are numbers, texts or arrays that broadcast together. A blank is NaN or "".
    """

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = given
        self._known = dict(given)

    def __getitem__(self, expression: Expression) -> Any:
        with np.errstate(all="ignore"):  # both branches of a choice are worked out
            return self._value(expression)

    def number(self, expression: Expression) -> float:
        return float(self[expression]) + 0.0  # adding zero turns -0.0 into 0.0

    def spread(self, expression: Expression, shape: int | tuple[int, ...]) -> Array:
        """The figure for every row, even where it is the same in all."""
        values = self[expression]
        return np.broadcast_to(values if is_text(values) else np.add(values, 0.0), shape)

    def _value(self, expression: Expression) -> Any:
        match expression:
            # These three are not taken apart by their patterns, which is slow on so busy a path.
            case Name():
                if expression.name not in self._known:
                    self._known[expression.name] = self._value(expression.definition)
                return self._known[expression.name]
            case Constant():
                return expression.value
            case Operation():
                operate = _OPERATORS[expression.operator]
                return operate(self._value(expression.left), self._value(expression.right))
            case Counted(_, arguments, count):
                if not np.any(is_filled(self._value(arguments[0]))):
                    return np.nan
                return _counted(count, *map(self._value, arguments))
            case Call("IF", (condition, then, otherwise)):
                holds = self._value(condition)
                if np.ndim(holds) == 0:
                    return self._value(then if holds else otherwise)
                return np.where(holds, self._value(then), self._value(otherwise))
            case Call(function, arguments):
                return _FUNCTIONS[function](*map(self._value, arguments))
        raise TypeError(expression)
