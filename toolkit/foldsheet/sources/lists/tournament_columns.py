"""A list's stacks and payouts, whose cells each hold several amounts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from foldsheet.poker import entries
from foldsheet.sources.lists.headers import Meaning
from foldsheet.sources.lists.table import Column
from foldsheet.sources.sheets.cells import text_of

_ONE_AMOUNT = re.compile(r"\D*(?:\d{1,3}(?:[,.' \xa0\u202f]\d{3})+|\d+)?(?:[.,]\d+)?\D*")


def with_tournaments_told_apart(
    meant: Sequence[tuple[Column, Meaning]],
) -> list[tuple[Column, Meaning]]:
    """The cells tell whether "Stacks" is one effective stack, and "Payouts" a mere label."""
    stacks, payouts = entries.stacks.name, entries.payouts.name
    is_tournament = any(
        not _ONE_AMOUNT.fullmatch(text_of(cell))
        for column, meaning in meant
        if meaning.name in (stacks, payouts)
        for cell in column.cells
    )
    if is_tournament:
        return list(meant)
    return [
        (column, replace(meaning, name=entries.stack.name) if meaning.name == stacks else meaning)
        for column, meaning in meant
        if meaning.name != payouts
    ]
