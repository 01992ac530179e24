"""Sets aside the rows that are not spots, and says so of all but the empty ones."""

import re
from dataclasses import replace
from functools import partial
from operator import ne

import numpy as np

from foldsheet.errors import FoldsheetError, warn
from foldsheet.formula.arrays import Array
from foldsheet.sources.lists.headers import FIGURES, OPPONENT, is_figure, meaning_of
from foldsheet.sources.lists.input_columns import is_given
from foldsheet.sources.lists.problems import rows_named
from foldsheet.sources.lists.table import Column, Table
from foldsheet.sources.sheets.cells import Cell, text_of

_SUMMARIES = ("total", "totals", "grand total", "subtotal", "sum", "average", "avg", "mean")


def spot_rows(table: Table) -> Table:
    names = {each: meaning.name for each in table.columns if (meaning := meaning_of(each.header))}
    inputs = [
        each for each, name in names.items() if name in (*FIGURES, "range", "their_range", OPPONENT)
    ]
    filled = np.sum([column.where(bool) for column in table.columns], axis=0)
    kept = filled > 0
    is_bare = ~_any([column.where(is_given) for column in inputs])
    reasons = {
        "a repeat of the header": _repeats(table.columns),
        "a total or an average": _begins_as_summary(table.columns),
        "a note, with no input": is_bare & ((filled == 1) | ("pot" in names.values())),
    }
    notes = []
    for reason, rows in reasons.items():
        if (kept & rows).any():
            notes.append(
                f"{table.place}, {rows_named(table.lines[kept & rows])}: left out as {reason}."
            )
            kept &= ~rows
    if not kept.any():
        raise FoldsheetError(f"{table.place} has no spots. Add a row of figures under the header.")
    for note in notes:
        warn(note)
    columns = [column.only(kept) for column in table.columns]
    lines = table.lines[kept]
    for row in (0, len(lines) - 1):
        if _is_unlabelled_summary(columns, row):
            warn(
                f"{table.place}, row {lines[row]} is read as a spot, but has no label and looks "
                'like an average or a total. If it is one, delete it or begin it with "Average".'
            )
    return replace(table, lines=lines, widths=table.widths[kept], columns=columns)


def _any(rows: list[Array]) -> Array:
    return np.asarray(np.logical_or.reduce(rows))


def _repeats(columns: list[Column]) -> Array:
    headed = (column for column in columns if column.header)
    return ~_any([column.where(partial(ne, column.header)) for column in headed])


def _begins_as_summary(columns: list[Column]) -> Array:
    """Rows whose first filled cell is a word such as "Total"."""
    found = np.zeros(len(columns[0].codes), dtype=bool)
    for column in reversed(columns):
        found = np.where(column.where(bool), column.where(_is_summary), found)
    return found


def _is_summary(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lower().rstrip(":") in _SUMMARIES


def _is_unlabelled_summary(columns: list[Column], row: int) -> bool:
    """Whether a row lacks a label that all others have, and its figures sum those up.

    A solver weights its averages, so any figure between the others' may be one.
    """
    filled = [column for column in columns if column.text_at(row)]
    if not all(is_figure(column.text_at(row)) for column in filled):
        return False
    lacked = (column for column in columns if column not in filled)
    if not any(np.delete(column.where(_is_word), row).all() for column in lacked):
        return False
    summing_up = 0
    for column in filled:
        numbers = column.spread([_number(cell) for cell in column.cells], float)
        others = np.delete(numbers, row)
        others = others[~np.isnan(others)]
        if len(others) < 2 or np.isnan(numbers[row]) or (others == numbers[row]).all():
            continue
        if not (
            others.min() < numbers[row] < others.max() or np.isclose(numbers[row], others.sum())
        ):
            return False
        summing_up += 1
    return summing_up > 0


def _is_word(cell: Cell) -> bool:
    return bool(cell) and not is_figure(text_of(cell))


def _number(cell: Cell) -> float:
    found = re.fullmatch(r"\W??(-?\d+(?:[.,]\d+)?)\D*", text_of(cell))
    return float(found[1].replace(",", ".")) if found else np.nan
