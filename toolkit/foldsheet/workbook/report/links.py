"""How the report's sheets reach one another.

Figures flow one way: from Spots to Sizes, to Summary, to Totals. Were a sheet's formulas to lead
back to it through another, LibreOffice would get some wrong when it recalculates on threads.

A spot is found by its number, so Spots and Summary may be sorted. Its sizes are found by their
place, so Sizes may not.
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
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import best, played, tried
from foldsheet.workbook.layout.patterns import column
from foldsheet.workbook.layout.roles import Role
from foldsheet.workbook.layout.table import OK, Field
from foldsheet.workbook.layout.validity import ZERO_IF_EMPTY

SUMMARY, TOTALS, SPOTS, SIZES = "Summary", "Totals", "Spots", "Sizes"
TOP = 2  # every table's first row

place = Name("place", BLANK)  # of a spot, among the rows of Spots
status = Name("status", Constant(OK))  # of a spot's inputs
is_sound = status.equals(OK)


def column_of(name: Name) -> Name:
    """The whole column of that name, on the sheet that a table reads from."""
    return Name(f"column_{name.name}", BLANK)


_NUMBERS = column_of(played.spot_number)
_FOUND = position(played.spot_number, _NUMBERS, exact=True)
PLACE_FIELD = Field(
    f"Place on {SPOTS}",
    Role.WORKING,
    Unit.COUNT,
    place,
    when(count_of(played.spot_number, _NUMBERS) > 0, _FOUND, BLANK),
    place,
)
STATUS_OF_SPOT = when(filled(place), item(column_of(status), place), "spot deleted")
STATUS_FIELD = Field("State of the spot", Role.WORKING, Unit.TEXT, status, STATUS_OF_SPOT, status)


def from_spots(quantity: Quantity) -> Expression:
    """An empty cell would come across as 0, which only some inputs mean by it."""
    cell = item(column_of(quantity), place)
    return when(
        is_sound, cell if quantity in ZERO_IF_EMPTY else when(filled(cell), cell, BLANK), BLANK
    )


def columns_on(sheet: str, fields: Sequence[Field]) -> dict[str, str]:
    return {
        column_of(name).name: column(header, "all", sheet.lower())
        for name, header in _headers(fields).items()
    }


def sizes_of_spot(fields: Sequence[Field]) -> dict[str, str]:
    """In a spot's formula, a size's figure stands for those of all its sizes."""
    return {
        name.name: column(header, "run", SIZES.lower())
        for name, header in _headers(fields).items()
        if tried.is_per_size(name)
    }


def other_sizes(fields: Sequence[Field]) -> dict[str, str]:
    """What a row of Sizes takes from other rows."""
    header, ranges = _headers(fields), sizes_of_spot(fields)
    above = {tried.spot_above: played.spot_number, tried.bet_above: tried.bet}
    return {
        best.top_ev.name: as_formula(best.top_ev.definition, lambda name: ranges[name.name]),
        **{name.name: column(header[figure], "above") for name, figure in above.items()},
    }


def _headers(fields: Sequence[Field]) -> dict[Name, str]:
    """A column that merely repeats another has a name of its own, defined as its quantity."""
    named = {each.name: each.header for each in fields if each.name}
    repeated = {name.definition: header for name, header in named.items()}
    return {name: header for name, header in repeated.items() if isinstance(name, Name)} | named
