"""Which columns a table of results has."""

from collections.abc import Sequence

from foldsheet.poker import entries
from foldsheet.poker.bet import bet, caller_bubble, matched, size
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import FURTHER_RESULTS, MAIN_RESULTS, PLAIN_INPUTS, RESULTS
from foldsheet.poker.quantity import Quantity
from foldsheet.study.grid import Grid
from foldsheet.study.look import names_given
from foldsheet.system.errors import InputError, suggest

ALL = "all"
_WAYS = (entries.outs, entries.street, entries.opponent)  # shown beside the figure that they give
CHOOSABLE = {each.name: each for each in (*PLAIN_INPUTS, *_WAYS, *RESULTS, *FURTHER_RESULTS)}


def inputs_in_play(grid: Grid) -> list[Quantity]:
    """Each as one plain number, however it was given."""
    slots = {SLOTS[slot].quantity for slot in grid.values}
    if entries.bubble in slots or caller_bubble in slots:
        slots |= {entries.bubble, caller_bubble}
    return [each for each in PLAIN_INPUTS if each in slots] + [
        w for w in _WAYS if w in grid.entries
    ]


def main_results(grid: Grid) -> list[Quantity]:
    return [size, *([matched] if entries.stack in grid.entries else []), *MAIN_RESULTS]


def every_column(grid: Grid) -> list[Quantity]:
    ways = [way for way in _WAYS if way in grid.entries]
    return [*PLAIN_INPUTS, *ways, *RESULTS, *FURTHER_RESULTS]


def chosen_columns(grid: Grid, given: str | Sequence[str]) -> list[Quantity]:
    """The columns of a --columns flag, in its order."""
    names = [name.lower().replace("-", "_") for name in names_given(_listed(given))]
    if ALL in names:
        return every_column(grid)
    if not names:
        raise InputError(f"--columns names no column. Write it like {bet.name},mdf,ev or {ALL}.")
    for name in names:
        if name not in CHOOSABLE:
            raise InputError(f'--columns: "{name}" is not a column. {suggest(name, CHOOSABLE)}')
    return [CHOOSABLE[name] for name in dict.fromkeys(names)]


def _listed(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)
