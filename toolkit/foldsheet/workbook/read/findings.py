"""What is wrong in a saved workbook, and where."""

import ast
import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from foldsheet.formula.expression import TOLERANCE, is_blank
from foldsheet.values.spellings import quoted
from foldsheet.xlsx.cell_reader import SavedCell

_TOKEN = re.compile(r'"(?:[^"]|"")*"|[\d.]+(?:E[+-]?\d+)?|[\w.$]+|<>|<=|>=|\S', re.IGNORECASE)
_AS_PYTHON = {"^": "**", "=": "==", "<>": "!=", ":": "@", "!": "."}
_LONGEST_FORMULA_SHOWN = 90


@dataclass(frozen=True)
class Finding:
    sheet: str
    cell: str
    problem: str

    def __str__(self) -> str:
        return f"{self.sheet}!{self.cell}: {self.problem}"


def shown(value: Any) -> str:
    if value is None or is_blank(value):
        return "nothing"
    return quoted(value) if isinstance(value, str) else f"{value:.10g}"


def formula_problem(cell: SavedCell, expected: str) -> str | None:
    mend = f"It should be {_formula(expected)}"
    if cell.formula is None:
        was = "deleted" if cell.value is None else f"overwritten with {shown(cell.value)}"
        return f"The formula was {was}. {mend}"
    if cell.formula == expected or _meaning(cell.formula) == _meaning(expected):
        return None
    return f"The formula was changed to {_formula(cell.formula)}. {mend}"


def disagree(stored: Any, expected: Any) -> bool:
    """A cell that stores no result cannot disagree: some programs save none."""
    if stored is None or (is_blank(stored) and is_blank(expected)):
        return False
    if isinstance(stored, str) or isinstance(expected, str):
        return bool(stored != expected)
    return not math.isclose(stored, expected, rel_tol=100 * TOLERANCE, abs_tol=TOLERANCE)


def stale_result(stored: Any, expected: Any) -> str:
    return (
        f"The stored result is {shown(stored)}, but the model gives {shown(expected)}. "
        "Recalculate the workbook and save it."
    )


def changed_value(stored: Any, expected: Any) -> str:
    return f"The generated value was changed to {shown(stored)}. It was {shown(expected)}."


def _formula(text: str) -> str:
    is_short = len(text) <= _LONGEST_FORMULA_SHOWN
    return f"={text}" if is_short else f"={text[:_LONGEST_FORMULA_SHOWN]}…"


@lru_cache(maxsize=1024)
def _meaning(formula: str) -> str:
    """The same however a program spells numbers, spaces, brackets, capitals and dollar signs."""

    def as_python(token: str) -> str:
        if token.startswith('"'):
            return repr(token)
        if token[0].isdigit() or token[0] == ".":
            return repr(float(token))
        return (
            "_" + token.upper().replace("$", "")
            if token[-1].isalnum()
            else _AS_PYTHON.get(token, token)
        )

    try:
        return ast.dump(ast.parse(" ".join(map(as_python, _TOKEN.findall(formula))), mode="eval"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return formula
