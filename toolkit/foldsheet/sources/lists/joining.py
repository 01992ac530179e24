"""Joins the columns that are ways to give one input: sizes, outs, cards and opponents."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from foldsheet.base.errors import suggest, warn
from foldsheet.base.phrasing import and_more
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.poker import entries
from foldsheet.poker.cards.showdown import Showdown
from foldsheet.poker.equity_and_fold import base_equity
from foldsheet.poker.inputs import ENTRIES, INPUTS, STREETS_FOR_OUTS
from foldsheet.sources.lists.card_columns import (
    column_meaning,
    has_cells,
    showdowns_of,
    streets_by_board,
)
from foldsheet.sources.lists.column_roles import SIZE, Roles
from foldsheet.sources.lists.headers import OPPONENT
from foldsheet.sources.lists.input_columns import (
    Conventions,
    Parsed,
    fault_in,
    is_given,
    parse_column,
)
from foldsheet.sources.lists.problems import Problems, column_named
from foldsheet.sources.lists.table import ListColumn
from foldsheet.sources.sheets.cells import Cell, text_of
from foldsheet.study.cards import with_counted
from foldsheet.study.values.spellings import BALANCED_WORD, opponent_called, quoted, street_called
from foldsheet.study.values.value import blank_of

Entries = dict[str, Array]
_MOST_NAMED = 8


def joined(
    parsed: dict[str, Parsed], roles: Roles, conventions: Conventions, problems: Problems
) -> tuple[Entries, dict[int, Showdown]]:
    found: Entries = {}
    for name, each in parsed.items():
        if name != SIZE:
            _fill(found, each.entries, each.filled)
            found = each.entries | found  # a column of nothing but "no limit" is kept too
    if SIZE in parsed:
        _fill(found, parsed[SIZE].entries, ~parsed["bet"].filled)
    _add_streets(found, roles, problems)
    if OPPONENT in roles.inputs:
        _add_opponents(found, roles, conventions, problems)
    if conventions.is_ours and {entries.outs.name, entries.equity_given.name} <= found.keys():
        _settle_outs(found)
        return found, {}
    twice = _refuse_equity_twice(roles, problems)
    streets = np.broadcast_to(found.get(entries.street.name, ""), len(twice))
    showdowns = showdowns_of(roles, twice, streets, conventions, problems)
    return with_counted(found, showdowns, len(twice)), showdowns


def _fill(found: Entries, more: Entries, rows: Array) -> None:
    for name, values in more.items():
        wanted = rows & is_filled(values)
        if wanted.any():
            found[name] = np.where(wanted, values, found.get(name, blank_of(ENTRIES[name])))


def _blanked(column: ListColumn, rows: Array) -> ListColumn:
    codes = np.where(rows, len(column.cells), column.codes)
    return replace(column, cells=[*column.cells, ""], codes=codes).only(np.arange(len(codes)))


def _add_streets(found: Entries, roles: Roles, problems: Problems) -> None:
    """A row's street is told by its Street column, or else by its board. Outs need a card."""
    rows = len(problems.lines)
    column = column_meaning(roles, "street")
    named = (
        column.spread([street_called(text_of(c)) for c in column.cells], object) if column else ""
    )
    streets = np.where(named == "", np.broadcast_to(streets_by_board(roles), rows), named)
    outs = found.get(entries.outs.name, np.full(rows, np.nan))
    is_wrong = ~np.isin(streets, ("", *STREETS_FOR_OUTS))
    if column:
        is_wrong |= column.where(is_given) & (named == "")
    if culprit := roles.inputs.get("outs") or roles.inputs.get("equity"):
        problems.in_rows(
            is_wrong & (outs > 0),
            column or culprit,
            "Outs count on the flop or the turn. On any other street, give the equity instead.",
        )
    _fill(found, {entries.street.name: streets.astype(object)}, ~(is_wrong & is_filled(outs)))


def _add_opponents(
    found: Entries, roles: Roles, conventions: Conventions, problems: Problems
) -> None:
    """A row's own fold may stand beside an opponent, but two opponents may not."""
    column = roles.inputs[OPPONENT]
    unknown = {
        code: cell
        for code, cell in enumerate(column.cells)
        if is_given(cell)
        and not opponent_called(text_of(cell), conventions.opponents)
        and not text_of(cell).lower().startswith(BALANCED_WORD)
    }
    is_villain = roles.is_label_too(OPPONENT)  # its other names are no fault, and it gives way
    if is_villain:
        _warn_of_strangers(column, unknown.values(), problems.place)
    elif conventions.opponents:
        faults = {code: _not_among(cell, conventions.opponents) for code, cell in unknown.items()}
        problems.in_cells(column, faults)
    elif unknown:
        problems.in_column(column, _none_described(unknown.values()))
    known = _blanked(column, np.isin(column.codes, list(unknown)))
    theirs = parse_column(known, INPUTS["fold"], roles.meanings[OPPONENT], conventions, problems)

    def has(columns: Entries, name: str) -> Array:
        return np.broadcast_to(is_filled(columns.get(name, np.nan)), theirs.filled.shape)

    name, offset = entries.opponent.name, entries.fold_offset.name
    other_name = has(found, name) & (found.get(name) != theirs.entries.get(name, ""))
    clash = (theirs.filled & other_name) | (has(found, offset) & has(theirs.entries, name))
    problems.in_rows(
        clash & (not is_villain),
        column,
        lambda row: (
            f"The fold is already {quoted(roles.inputs['fold'].text_at(row))}. "
            "Keep only one of the two, or give the fold as a share, such as 40%."
        ),
    )
    has_fold = has(found, entries.fold_given.name) | has(found, offset)
    _fill(found, theirs.entries, (~has_fold | has(theirs.entries, name)) & ~clash)


def _not_among(cell: Cell, opponents: Collection[str]) -> str:
    text = text_of(cell)
    return fault_in(cell) or (
        f"{quoted(text)} is not an opponent of the study. {suggest(text, opponents)}"
    )


def _quoted_names(cells: Collection[Cell]) -> str:
    names = list({text_of(cell).casefold(): quoted(text_of(cell)) for cell in cells}.values())
    return ", ".join(names[:_MOST_NAMED]) + and_more(len(names) - _MOST_NAMED)


def _warn_of_strangers(column: ListColumn, cells: Collection[Cell], place: str) -> None:
    if cells:
        warn(
            f"{place}, {column_named(column)} is read as the opponent, but the study does not "
            f"describe {_quoted_names(cells)}. Those rows have no opponent until it does, "
            "under [opponents.NAME]."
        )


def _none_described(cells: Collection[Cell]) -> str:
    shown = _quoted_names(cells)
    return (
        f"Nothing says how these opponents play: {shown}. Describe each under [opponents.NAME] in "
        "a study that names this list (`foldsheet new` starts one), and give the command that "
        'study. Or head the column "villain" to carry it along as text.'
    )


def _settle_outs(found: Entries) -> None:
    """Our CSV has the outs beside their equity. If they no longer give it, the equity counts."""
    outs, equity = entries.outs.name, entries.equity_given.name
    counted = Figures({name: each for name, each in found.items() if name != equity})[base_equity]
    stand = np.isclose(counted, found[equity], rtol=1e-12) | np.isnan(found[equity])
    found[outs] = np.where(stand, found[outs], np.nan)
    found[equity] = np.where(stand, np.nan, found[equity])


def _refuse_equity_twice(roles: Roles, problems: Problems) -> Array:
    columns = [roles.inputs[name] for name in ("equity", "outs", "range") if name in roles.inputs]
    twice = np.zeros(len(problems.lines), dtype=bool)
    for index, later in enumerate(columns):
        for earlier in columns[:index]:
            both = earlier.where(is_given) & later.where(is_given) & ~twice
            if later is roles.inputs.get("range"):
                both &= ~has_cells(roles, "their_range")  # then the range gives the folds
            message = (
                f'It gives the equity, and so does "{earlier.header}". Keep only one, '
                "or rename a column to carry it along as text."
            )
            problems.in_rows(both, later, message)
            twice |= both
    return twice
