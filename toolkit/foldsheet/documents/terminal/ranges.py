"""What `spot` says of ranges: what they hold, who calls, your blockers and your own defence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from foldsheet.analysis.charts.counted.range_notes import (
    blockers,
    by_group,
    combos_column,
    who_calls,
)
from foldsheet.analysis.charts.counted.range_spots import RangeSpot
from foldsheet.analysis.listing import ListedColumn
from foldsheet.analysis.wording.ranges import combinations_text, count_text
from foldsheet.base.phrasing import abridged, capitalised
from foldsheet.documents.terminal.paragraphs import indented_table, wrapped
from foldsheet.formula.arrays import Figures
from foldsheet.poker import entries
from foldsheet.poker.cards.breakdown import Group, best_defenders, class_groups
from foldsheet.poker.cards.hands import (
    CELL_OF_HAND,
    CELLS,
    Board,
    Floats,
    Integers,
    by_cell,
    share_of,
)
from foldsheet.poker.cards.showdown import Showdown, every_hand
from foldsheet.poker.cards.starting_hands import range_text
from foldsheet.poker.facing import faces_bet, facing_call_equity, facing_mdf
from foldsheet.poker.quantity import Unit
from foldsheet.study.values.notation import Notation
from foldsheet.study.values.value import value_in

_LONGEST_LIST = 230


def their_range(spot: Figures, notation: Notation, *, is_betting: bool) -> Iterator[str]:
    """Their range by class, if the spot has it. Who calls is said only of a bet."""
    if not spot[entries.cards]:
        return
    sized = RangeSpot(spot, tuple(filter(None, [value_in("bet", spot.given)])), notation)
    cards = sized.cards
    groups = _classes(cards.their_hands, cards.held, cards.board)
    columns = [_counts("Combos", groups, cards.held)]
    if is_betting:
        columns.append(_counts("Call", groups, cards.held * sized.calling[0]))
        columns.append(_counts("Fold", groups, cards.held * (1 - sized.calling[0])))
    if cards.has_equity:
        columns.append(_means("Your equity", groups, cards.won, cards.met))
    yield f"They hold {combinations_text(cards.held.sum())}"
    yield from _table(groups, columns, notation)
    if is_betting:
        yield from wrapped(f"Who calls: {who_calls(sized)}")
        yield from wrapped(*filter(None, [capitalised(blockers(sized, 0))]))


def your_defence(cards: Showdown | None, spot: Figures, notation: Notation) -> Iterator[str]:
    """Which hands of `my_range` make up the MDF against their bet."""
    if not (cards and cards.cards.my_range and spot[faces_bet]):
        return
    share = spot.number(facing_mdf)
    hands, weights, equities, continuing = best_defenders(cards, share)
    groups = _classes(hands, weights, cards.board)
    columns = [
        _counts("Combos", groups, weights),
        _counts("Continue", groups, weights * continuing),
        _counts("Fold", groups, weights * (1 - continuing)),
    ]
    against = "their range" if cards.cards.their_range else "your own range"
    if cards.cards.their_range:
        columns.append(_means("Equity", groups, weights * equities, weights))
    yield "Which of your hands make up the MDF"
    yield from wrapped(
        f"{notation.figure(share, Unit.SHARE)} of your {combinations_text(weights.sum())} is "
        f"{count_text(share * weights.sum())}. These have most equity against {against}:"
    )
    yield from _table(groups, columns, notation)
    yield from wrapped(*_defending_cells(hands, weights, continuing))
    if cards.cards.their_range:
        paying = weights[equities > spot[facing_call_equity]].sum()
        yield from wrapped(
            f"Against the range that you gave them, {count_text(paying)} have the "
            f"{notation.figure(spot[facing_call_equity], Unit.SHARE)} equity that a call needs. "
            "If you trust that range, go by equity and not by the MDF."
        )


def _defending_cells(hands: Integers, weights: Floats, continuing: Floats) -> Iterator[str]:
    kept, held = (by_cell(every_hand(hands, each)) for each in (weights * continuing, weights))
    shares = share_of(kept, held).round(9)
    if (shares == 1).any():
        yield f"Continue with {abridged(range_text(shares[CELL_OF_HAND] == 1), _LONGEST_LIST)}."
    in_part = np.flatnonzero((shares > 0) & (shares < 1))
    if len(in_part):
        parts = (
            f"{CELLS[at]} ({count_text(kept[at])} of {count_text(held[at])})" for at in in_part
        )
        yield f"Continue with the best of {abridged(', '.join(parts), _LONGEST_LIST)}."


def _classes(hands: Integers, weights: Floats, board: Board) -> list[Group]:
    return [group for group in class_groups(hands, board) if weights[group.holds].any()]


def _counts(label: str, groups: Sequence[Group], weights: Floats) -> ListedColumn:
    totals = by_group(groups, weights)
    return replace(combos_column(np.where(totals.round(1) > 0, totals, np.nan)), label=label)


def _means(label: str, groups: Sequence[Group], parts: Floats, weights: Floats) -> ListedColumn:
    shares = share_of(by_group(groups, parts), by_group(groups, weights))
    return ListedColumn(label, shares, Unit.SHARE)


def _table(
    groups: Sequence[Group], columns: list[ListedColumn], notation: Notation
) -> Iterator[str]:
    names = ListedColumn("Hand", np.array([capitalised(group.name) for group in groups]))
    return indented_table([names, *columns], notation)
