"""The inputs that belong to the game. They are set on one sheet, and other sheets follow them."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import (
    BLANK,
    Call,
    Expression,
    Name,
    Operation,
    filled,
    is_blank,
    when,
)
from foldsheet.formula.graph import with_parts
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit

TITLE, KEY = "Game", "game"
ENTRIES = [
    each for each in SLOTS.values() if each.of_game and not each.ways and each.unit is not Unit.TEXT
]
LEFT_OUT = {entry.name: Figures({}).number(entry) for entry in ENTRIES}
_LIMITS = [entry for entry in ENTRIES if is_blank(LEFT_OUT[entry.name])]

Game: TypeAlias = Mapping[str, float]  # by entry name; empty if the workbook has no such sheet


def name_of(entry: Name) -> str:
    return f"{KEY}_{entry.name}"


def following(entry: Quantity) -> Expression:
    """What a cell holds until a coach types over it."""
    cell = Name(name_of(entry), BLANK)
    return when(filled(cell), cell, BLANK) if entry in _LIMITS else cell


def formula_to_follow(game: Game, entry: Quantity, value: object) -> str | None:
    """The formula that follows Game, or None for a cell whose value is not the game's."""
    return written(following(entry), lambda n: n.name) if follows(game, entry, value) else None


def follows(game: Game, entry: Quantity, value: object) -> bool:
    if entry.name not in game:
        return False
    return value == game[entry.name] or (is_blank(value) and is_blank(game[entry.name]))


def written(expression: Expression, cell_of: Callable[[Name], str]) -> str:
    """A formula in which a limit may be the empty text that a following cell shows for none."""
    return as_formula(_limits_as_numbers(expression), cell_of)


def _limits_as_numbers(expression: Expression) -> Expression:
    def operand(part: Expression) -> Expression:
        return Call("N", (part,)) if part in _LIMITS else _limits_as_numbers(part)

    is_arithmetic = isinstance(expression, Operation) and expression.operator != "="
    return with_parts(expression, operand if is_arithmetic else _limits_as_numbers)
