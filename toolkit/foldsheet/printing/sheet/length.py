"""Refuses a cheat sheet of too many pages, at once wherever the count can be foreseen."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from foldsheet.printing.frame import Frame
from foldsheet.printing.sheet.exhibits import MOST_POTS_IN_A_TABLE
from foldsheet.printing.sheet.showing import Showing
from foldsheet.study.chart_table import Place
from foldsheet.study.values import values_in
from foldsheet.system import limits
from foldsheet.system.errors import InputError

_Item = TypeVar("_Item")

# The least room that these take on any page or card, in square points.
_FIGURE, _ROW_HEADING, _TABLE_HEADING = 250, 400, 8000
_CARDS_ARE_TIGHTER = 0.6


def refuse_if_too_long(showings: Sequence[Showing], frame: Frame) -> None:
    """Counts only room that is surely needed, so it never refuses what would have fitted."""
    area = sum(_least_area(showing) for showing in showings if showing.has_tables)
    area *= _CARDS_ARE_TIGHTER if frame.look.layout == "cards" else 1
    if (pages := area / (frame.width * frame.height)) > limits.PAGES:
        raise _too_long(math.floor(pages), showings)


def at_most(items: Iterable[_Item], most: int, showings: Sequence[Showing]) -> list[_Item]:
    """Stops making pages, or cards, as soon as there is one too many."""
    taken = list(islice(items, max(0, most) + 1))
    if len(taken) > most:
        raise _too_long(limits.PAGES, showings)
    return taken


def _least_area(showing: Showing) -> float:
    table = showing.table
    rows, columns = table.shape
    places = [table.place_of(quantity) for quantity in showing.chart.shows]
    grids = places.count(Place.CELLS)
    row = (grids * columns + places.count(Place.ROWS)) * _FIGURE + max(1, grids) * _ROW_HEADING
    sharing = 1 if showing.chart.columns else MOST_POTS_IN_A_TABLE
    if rows > limits.PAGES * 1000:
        return rows * row / sharing  # plainly too many, and slow to count
    panels = rows / len(set(values_in(showing.chart.rows.slot, table.view.rows)))
    return (rows * row + panels * max(1, grids) * _TABLE_HEADING) / sharing


def _too_long(pages: int, showings: Sequence[Showing]) -> InputError:
    values = showings[0].grid.study.values
    most = sorted(values, key=lambda slot: -len(values[slot]))[:3]
    counts = ", ".join(f"{len(values[s]):,} of {s}" for s in most if len(values[s]) > 1)
    return InputError(
        f"The cheat sheet would have more than {pages:,} pages, and may have {limits.PAGES}. "
        f"Give fewer values{f' (there are {counts})' if counts else ''}, name fewer charts with "
        "--charts, or get the workbook alone with --format xlsx."
    )
