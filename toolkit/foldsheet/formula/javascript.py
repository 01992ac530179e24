"""Reads expressions as JavaScript, which `figures.js` works out one spot at a time."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import numpy as np

from foldsheet.formula.expression import (
    BLANK,
    TOLERANCE,
    Constant,
    Expression,
    Name,
    is_counted,
)
from foldsheet.formula.graph import names_in
from foldsheet.formula.writing import Dialect


def as_script(names: Iterable[Name]) -> str:
    """A script that defines `figuresOf(given)`, for these names and all that they rest on.

    A page cannot count, so a counted figure is blank unless it is given.
    """
    definitions = (
        f"  {literal(name.name)}: (f) => {as_code(BLANK if is_counted(name) else name.definition)},"
        for name in names_needed(names)
    )
    runtime = (files(__package__) / "figures.js").read_text("utf-8")
    return "\n".join(
        [f"const TOLERANCE = {TOLERANCE};", runtime, "const DEFINITIONS = {", *definitions, "};"]
    )


def names_needed(names: Iterable[Name]) -> list[Name]:
    """These names and those behind them, as far as the counted ones."""
    wanted = list(names)
    return names_in(wanted, opaque=set(filter(is_counted, names_in(wanted))))


def as_code(expression: Expression) -> str:
    """One JavaScript expression, in which `f` gives a figure by its name."""
    return _DIALECT.write(expression)


def literal(value: Any) -> str:
    """Data as JavaScript. No text in it can end the script element that holds it."""
    written = json.dumps(value, ensure_ascii=False, default=lambda each: np.asarray(each).tolist())
    return written.replace("<", "\\u003c")


def _leaf(node: Name | Constant) -> str:
    return f"f({literal(node.name)})" if isinstance(node, Name) else literal(node.value)


def _call(function: str, parts: list[str]) -> str:
    return "{} ? {} : {}".format(*parts) if function == "IF" else f"{function}({', '.join(parts)})"


_OPERATORS = {sign: f" {sign} " for sign in ("+", "-", "*", "/", "<", "<=", ">", ">=")}
_DIALECT = Dialect(_OPERATORS | {"^": " ** ", "=": " === "}, "-", _leaf, _call, clauses={"IF"})
