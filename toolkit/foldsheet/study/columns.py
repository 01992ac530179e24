"""Which columns a table of results has."""

from collections.abc import Sequence

import numpy as np

from foldsheet.base.errors import InputError, suggest
from foldsheet.base.options import ALL, Names, names_given, option
from foldsheet.formula.expression import Name
from foldsheet.poker import entries, equity_and_fold, solved
from foldsheet.poker.bet import bet, bluff_fold, caller_bubble, matched, mdf, size
from foldsheet.poker.equity_and_fold import check_equity, range_fold
from foldsheet.poker.ev import check_equity_to_match
from foldsheet.poker.facing import (
    facing_call_equity,
    facing_call_ev,
    facing_realisation,
    facing_verdict,
)
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import (
    ALL_RESULTS,
    FURTHER_RESULTS,
    MAIN_RESULTS,
    PLAIN_INPUTS,
    PRICES_FACED,
    REMARKS,
    RESULTS,
    TOURNAMENT_RESULTS,
    simplifier,
)
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.tournament.premiums import risk_premium
from foldsheet.study.grid import Grid

AS_GENERATED = " (as generated)"  # ends the headers of a workbook's copies
LIVE = " (live)"
_WAYS = (entries.outs, entries.street, entries.opponent)  # shown beside the figure that they give
_OF_A_TOURNAMENT = (entries.stacks, entries.payouts, *TOURNAMENT_RESULTS)
CHOOSABLE = {each.name: each for each in (*PLAIN_INPUTS, *_WAYS, *ALL_RESULTS, *_OF_A_TOURNAMENT)}


def inputs_in_play(grid: Grid) -> list[Quantity]:
    """The columns of the grid's inputs, each as one plain number however it was given."""
    slots = {SLOTS[slot] for slot in grid.slots}
    if entries.bubble in slots or caller_bubble in slots:
        slots |= {entries.bubble, caller_bubble}
    return [*(each for each in PLAIN_INPUTS if each in slots), *_ways_in_play(grid)]


def main_results(grid: Grid) -> list[Quantity]:
    """The default results. Where a check's equity is a guess, the gain has its condition too."""
    sizes = [size, *([matched] if {entries.stack, entries.stacks} & {*grid.entries} else [])]
    has_cards = grid.study.showdown or grid.spots.showdowns  # which tell whether more are to come
    has_hand = grid.spots.showdowns or (grid.study.showdown and grid.study.showdown.cards.hand)
    if grid.only_all_ins:
        is_a_range = grid.solved_rows and not has_hand  # of which only a part calls
        return [
            facing_call_equity,
            *([solved.solved_range_ev] if is_a_range else [facing_call_ev, facing_verdict]),
        ]
    of_the_solver = [bluff_fold, range_fold, *solved.OF_THE_RANGE[::-1]]
    of_the_solver += solved.OF_THE_HAND if has_hand else ()
    if grid.solved_rows == grid.count:  # the figures of one bet alone would only contradict these
        return [*sizes, mdf, *of_the_solver]
    return [
        *sizes,
        *MAIN_RESULTS,
        *([risk_premium] if entries.stacks in grid.entries else []),
        *([] if _knows_check_equity(grid) else [check_equity_to_match]),
        *([facing_call_ev, facing_verdict] if "facing" in grid.values else []),
        *([facing_realisation] if has_cards and _faces_a_bet(grid) else []),
        *(of_the_solver[1:] if grid.solved_rows else ()),
    ]


def _faces_a_bet(grid: Grid) -> bool:
    listed = grid.spots.entries.get(entries.facing.name, 0)
    return bool(np.any(listed > 0) or any(each.amount for each in grid.values.get("facing", ())))


def _knows_check_equity(grid: Grid) -> bool:
    rows = next(grid.chunks())
    return bool(rows[equity_and_fold.knows_check_equity].all())


def every_column(grid: Grid) -> list[Quantity]:
    """All columns. Newer inputs come last, since a program may count its way to a column."""
    last = PLAIN_INPUTS.index(check_equity) + 1
    first, later = PLAIN_INPUTS[:last], PLAIN_INPUTS[last:]
    tournament = _OF_A_TOURNAMENT if entries.stacks in grid.entries else ()
    ranges = (range_fold,) if entries.cards in grid.entries else ()
    columns = [
        *first,
        *_ways_in_play(grid),
        *RESULTS,
        *FURTHER_RESULTS,
        *later,
        *tournament,
        *ranges,
    ]
    columns += [entries.street] if entries.street in grid.entries else []
    columns += [facing_realisation] if _faces_a_bet(grid) else []
    columns += PRICES_FACED if grid.only_all_ins else ()
    columns += solved.RESULTS if grid.solved_rows else ()
    return list(dict.fromkeys(columns))


def with_remarks(grid: Grid, quantities: Sequence[Quantity]) -> list[Quantity]:
    """The columns for people: each figure, then its remark if these inputs can give it one."""
    simplify = simplifier(entry.name for entry in grid.entries)
    shown = (each for quantity in quantities for each in (quantity, REMARKS.get(quantity)))
    remarks = {each for each in REMARKS.values() if isinstance(simplify(each), Name)}
    return [
        each for each in dict.fromkeys(shown) if each and (each in quantities or each in remarks)
    ]


def chosen_columns(grid: Grid, given: Names) -> list[Quantity]:
    """The columns of a --columns flag, in its order."""
    names = [name.lower().replace("-", "_") for name in names_given(given)]
    if ALL in names:
        return every_column(grid)
    if not names:
        raise InputError(
            f"{option('columns')} names no column. Write it like {bet.name},mdf,ev or {ALL}."
        )
    for name in names:
        if name not in CHOOSABLE:
            raise InputError(
                f'{option("columns")}: "{name}" is not a column. {suggest(name, CHOOSABLE)}'
            )
    return [CHOOSABLE[name] for name in dict.fromkeys(names)]


def _ways_in_play(grid: Grid) -> list[Quantity]:
    ways = [way for way in _WAYS if way in grid.entries]
    return [way for way in ways if way != entries.street or entries.outs in ways]
