"""How the report's sheets reach one another.

Other sheets find a spot by its number, so Spots and Summary may be sorted. A spot finds its sizes
by their place, so Sizes may not.
"""

from collections.abc import Sequence

from foldsheet.formula.expression import (
    BLANK,
    Constant,
    Expression,
    Name,
    count_of,
    filled,
    item,
    position,
    when,
)
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.sizing import played, tried
from foldsheet.workbook.addresses import letters
from foldsheet.workbook.styles import Role
from foldsheet.workbook.table import OK, Field
from foldsheet.workbook.validity import ZERO_IF_EMPTY

SUMMARY, TOTALS, SPOTS, SIZES = "Summary", "Totals", "Spots", "Sizes"
TOP = 2  # every table's first row
FIRST_SIZE, LAST_SIZE, ROW_ABOVE = "first_size", "last_size", "row_above"  # rows of Sizes

place = Name("place", BLANK)  # of a spot, among the rows of Spots
status = Name("status", Constant(OK))  # of a spot's inputs
is_sound = status.equals(OK)


def on_spots(name: Name) -> Name:
    """A whole column of Spots."""
    return Name(f"spots_{name.name}", BLANK)


_NUMBERS = on_spots(played.spot_number)
_FOUND = position(played.spot_number, _NUMBERS, exact=True)
PLACE_FIELD = Field(
    f"Place on {SPOTS}",
    Role.WORKING,
    Unit.COUNT,
    place,
    when(count_of(played.spot_number, _NUMBERS) > 0, _FOUND, BLANK),
    place,
)
STATUS_OF_SPOT = when(filled(place), item(on_spots(status), place), "spot deleted")


def from_spots(quantity: Quantity) -> Expression:
    """An empty cell would come across as 0, which only some inputs mean by it."""
    cell = item(on_spots(quantity), place)
    return when(
        is_sound, cell if quantity in ZERO_IF_EMPTY else when(filled(cell), cell, BLANK), BLANK
    )


def columns_of_spots(fields: Sequence[Field], spots: int) -> dict[str, str]:
    return {
        on_spots(name).name: f"{SPOTS}!${letter}${TOP}:${letter}${TOP + spots - 1}"
        for name, letter in _letters(fields).items()
    }


def sizes_of_spot(fields: Sequence[Field]) -> dict[str, str]:
    """In a spot's formula, a size's figure stands for those of all its sizes."""
    return {
        name.name: f"{SIZES}!${letter}${{{FIRST_SIZE}}}:${letter}${{{LAST_SIZE}}}"
        for name, letter in _letters(fields).items()
        if tried.is_per_size(name)
    }


def size_above(fields: Sequence[Field]) -> dict[str, str]:
    letter = _letters(fields)
    figures = {tried.spot_above: played.spot_number, tried.bet_above: tried.bet}
    return {name.name: f"${letter[figure]}{{{ROW_ABOVE}}}" for name, figure in figures.items()}


def _letters(fields: Sequence[Field]) -> dict[Name, str]:
    """A column that merely repeats another has a name of its own, defined as its quantity."""
    named = {each.name: letters(column) for column, each in enumerate(fields, 1) if each.name}
    repeated = {name.definition: letter for name, letter in named.items()}
    return {name: letter for name, letter in repeated.items() if isinstance(name, Name)} | named
