"""Reads a spot list: a row is a spot, and a column is an input or a label."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from operator import ne
from pathlib import Path

import numpy as np

from foldsheet.base.errors import FoldsheetError, warn
from foldsheet.formula.arrays import Array
from foldsheet.sources.lists.boards import with_whole_board
from foldsheet.sources.lists.card_columns import card_texts
from foldsheet.sources.lists.column_roles import SIZE, Roles, are_ours, assign_roles, wanted_columns
from foldsheet.sources.lists.decimal_marks import decimal_marks
from foldsheet.sources.lists.headers import FIGURES, OPPONENT, ROW_INPUTS, is_figure, meaning_of
from foldsheet.sources.lists.input_columns import (
    Conventions,
    Parsed,
    is_given,
    parse_column,
    plays_in,
)
from foldsheet.sources.lists.joining import joined
from foldsheet.sources.lists.problems import Problems, rows_named
from foldsheet.sources.lists.rough_cells import warn_how_read
from foldsheet.sources.lists.row_checks import check_rules, units_of, warn_of_doubts
from foldsheet.sources.lists.table import ListColumn, ListTable, read_table
from foldsheet.sources.sheets.cells import Cell, CellKind, Stored, text_of
from foldsheet.study.cards import warn_if_counted_and_typed
from foldsheet.study.columns import AS_GENERATED, LIVE
from foldsheet.study.study import Spots
from foldsheet.study.values.spellings import quoted

_SUMMARIES = ("total", "totals", "grand total", "subtotal", "sum", "average", "avg", "mean")


def spot_rows(table: ListTable) -> ListTable:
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


def _repeats(columns: list[ListColumn]) -> Array:
    headed = (column for column in columns if column.header)
    return ~_any([column.where(partial(ne, column.header)) for column in headed])


def _begins_as_summary(columns: list[ListColumn]) -> Array:
    """Rows whose first filled cell is a word such as "Total"."""
    found = np.zeros(len(columns[0].codes), dtype=bool)
    for column in reversed(columns):
        found = np.where(column.where(bool), column.where(_is_summary), found)
    return found


def _is_summary(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lower().rstrip(":") in _SUMMARIES


def _is_unlabelled_summary(columns: list[ListColumn], row: int) -> bool:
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


_MAKE_A_SPOT = {"pot", "bet", "facing", "equity", "outs", "fold", "range", "their_range", OPPONENT}
_GUARD = re.compile(r"^'(?=[=+\-@'\t\r])")  # keeps a text in our CSV from becoming a formula


def read_spots(
    path: Path,
    opponents: Collection[str] = (),
    filled: Collection[str] = (),
    named_ranges: Mapping[str, str] | None = None,
) -> Spots:
    """`filled` names the inputs that a study gives to the rows that leave them out."""
    table = spot_rows(read_table(path, wanted_columns))
    _refuse_a_results_sheet(table)
    ours = are_ours(table.headers)
    problems = Problems(table.place, table.lines)
    columns = _within_header(table, problems)
    columns = columns if ours else with_whole_board(columns)
    roles = assign_roles(columns, opponents, problems, ours=ours)
    _refuse_other_tables(table, {*roles.inputs, *filled})
    conventions = Conventions(
        _decimal_marks(roles, table.delimiter),
        opponents,
        ours,
        named_ranges or {},
        "board" in filled,
    )
    parsed: dict[str, Parsed] = {
        name: parse_column(column, ROW_INPUTS[meaning.name], meaning, conventions, problems)
        for name, column in roles.inputs.items()
        if (meaning := roles.meanings[name]).name in FIGURES
    }
    rough = {text: reading for each in parsed.values() for text, reading in each.rough.items()}
    warn_how_read(table.place, rough)
    entries, showdowns = joined(parsed, roles, conventions, problems)
    labels = {
        _unguarded(name, ours): _texts(column, table.place, ours)
        for name, column in roles.labels.items()
    }
    units = units_of(parsed, roles, problems)
    plays = plays_in(roles.inputs["bet"]) if "bet" in roles.inputs else None
    spots = Spots(
        table.place,
        table.lines,
        entries,
        labels,
        units,
        showdowns,
        plays=plays,
        cards={} if ours else card_texts(roles),
    )
    check_rules(spots, roles, problems, filled)
    if not ours:
        warn_of_doubts(spots, roles, problems, filled)
    problems.refuse()
    warn_if_counted_and_typed(spots)
    return spots


def _refuse_a_results_sheet(table: ListTable) -> None:
    """A workbook's sheet is no list: only the whole workbook tells inputs from formulas."""
    if any(header.endswith((AS_GENERATED, LIVE)) for header in table.headers):
        raise FoldsheetError(
            f"{table.place} is a sheet of a foldsheet workbook, not a spot list. Give the command "
            "the workbook itself, saved as .xlsx; or copy just its input columns to a new sheet."
        )


def _refuse_other_tables(table: ListTable, inputs: set[str]) -> None:
    """A tracker's export may have a stack, and every figure made of that alone is invented."""
    if not inputs & _MAKE_A_SPOT:
        raise FoldsheetError(
            f"{table.place} is not a spot list: it has no pot, bet, equity or fold, and no hand "
            f"with a range. Its headers are {quoted(', '.join(table.headers))}. Add a column "
            'headed "pot", and any of the others.'
        )


def _within_header(table: ListTable, problems: Problems) -> list[ListColumn]:
    """In a text file, a row with too many cells has a delimiter inside one of them."""
    if not table.delimiter:
        return table.columns
    width = len(table.headers)
    slipped = np.zeros(len(table.lines), dtype=bool)
    if table.delimiter == ",":  # 1,250 may have pushed nothing but an empty cell over the edge
        slipped = table.widths > max(width, np.bincount(table.widths).argmax())
    for column in table.columns:
        if column.index >= width:
            slipped |= column.where(bool)
    name = {",": "comma", ";": "semicolon", "\t": "tab"}.get(table.delimiter, table.delimiter)
    problems.in_whole_rows(
        slipped,
        f"It has more cells than the header's {width}. Put quotation marks around a cell that "
        f"holds a {name}, or remove the extra cell, or give it a header.",
    )
    return [column for column in table.columns if column.index < width]


def _decimal_marks(roles: Roles, delimiter: str) -> set[str]:
    """Where the figures do not show it, commas between cells imply decimal points."""
    single = {*FIGURES, SIZE} - {"stacks", "payouts"}  # in those, commas divide the amounts
    figures = (each for name, each in roles.inputs.items() if name in single)
    marks = decimal_marks(cell for column in figures for cell in column.cells)
    return marks or ({"."} if delimiter == "," else set())


def _texts(column: ListColumn, place: str, ours: bool) -> Array:
    if Stored(CellKind.UNCALCULATED, "") in column.cells:
        warn(
            f'{place}: "{column.header}" has formulas that were saved without results, and are '
            "read as empty. Open the file in a spreadsheet program and save it again."
        )
    return column.spread([_unguarded(text_of(cell), ours) for cell in column.cells])


def _unguarded(text: str, ours: bool) -> str:
    return _GUARD.sub("", text) if ours else text
