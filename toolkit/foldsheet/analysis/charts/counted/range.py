"""Chart `range`: their range on this board, by class and by cell, and who calls at each size."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from foldsheet.analysis.charts.counted import solved
from foldsheet.analysis.charts.counted.content import (
    ChartContent,
    ChartPage,
    Fill,
    HandCell,
    HandGrid,
    Headline,
    Shade,
)
from foldsheet.analysis.charts.counted.range_notes import (
    assumed,
    by_class_listing,
    by_group,
    combos_column,
    listed_groups,
    range_notes,
    spot_data,
    where_and_who,
)
from foldsheet.analysis.charts.counted.range_spots import RangeSpot, range_spots
from foldsheet.analysis.listing import ListedColumn, Listing, joined_data
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.ranges import combinations_text, count_text
from foldsheet.analysis.wording.verdicts import passive_play
from foldsheet.analysis.wording.vocabulary import vocabulary_of
from foldsheet.base.phrasing import capitalised, uncapitalised
from foldsheet.formula.arrays import spread_out
from foldsheet.poker import bet, entries, equity_and_fold, ev
from foldsheet.poker.cards.breakdown import draw_names, made_names
from foldsheet.poker.cards.hands import (
    CELL_OF_HAND,
    CELLS,
    by_cell,
    hand_name,
    share_of,
    unblocked,
)
from foldsheet.poker.cards.showdown import every_hand
from foldsheet.poker.quantity import Unit
from foldsheet.poker.solver.solution import NEVER
from foldsheet.study.grid import Grid

_MOST_SIZE_COLUMNS = 5
_TONES = ("lead", "opposite", "lead")  # one for each size; more could not be told apart in grey
_CLASS_DEPTH = 0.6  # paler than the grid, which should be seen first
_FOLDS = 0.13  # the depth of their shade


def count(grid: Grid) -> ChartContent:
    spots = range_spots(grid, "range")
    data = joined_data([_data(spot) for spot in spots])
    pages = [page for spot in spots for page in _pages(spot)]
    return ChartContent(pages, data, assumed(spots), grid.notation)


def _pages(spot: RangeSpot) -> Iterator[ChartPage]:
    if spot.is_solved:
        yield solved.defence_page(spot)
        if made := [
            size for size, each in zip(spot.sizes, spot.solved, strict=True) if each.solution.is_bet
        ]:
            yield _page(spot.at(made))
        yield solved.sizes_page(spot)
    else:
        yield _page(spot)


def _page(spot: RangeSpot) -> ChartPage:
    has_sizes = spot.cards.has_equity and not spot.is_solved
    listings = [class_listing(spot), *([_sizes(spot)] if has_sizes else [])]
    page = ChartPage(
        where_and_who(spot), [_grid(spot)], listings, range_notes(spot), _headline(spot)
    )
    return replace(page, assumed=assumed([spot]))


def _headline(spot: RangeSpot) -> Headline:
    cards, notation = spot.cards, spot.notation
    held = combinations_text(cards.held.sum())
    if not cards.has_equity:
        share = notation.figure(cards.held.sum() / unblocked(cards.board).sum(), Unit.SHARE)
        return Headline(Note(held, f"That is {share} of all hands."))
    equity = notation.figure(cards.range_equity, Unit.SHARE)
    answer = Note(f"{capitalised(cards.hand_text)} has {equity} equity", f"Against their {held}.")
    return Headline(answer, cards.hand, cards.board)


def _verb(spot: RangeSpot) -> str:
    return "defends" if spot.is_solved else "calls"  # only the solver ever raises


def _telling_sizes(spot: RangeSpot, most: int) -> list[int]:
    """Some sizes from the smallest to the largest, or just one if all have the same callers."""
    are_alike = (spot.calling == spot.calling[0]).all()
    return spread_out(len(spot.sizes), 1 if are_alike else most)


def _grid(spot: RangeSpot) -> HandGrid:
    """Their range by cell. A hand is shaded by the largest size that it calls."""
    cards, sizes = spot.cards, _telling_sizes(spot, len(_TONES))[::-1]
    depths = np.linspace(1, _FOLDS, len(sizes) + 1).tolist()
    reached = np.vstack([np.maximum.accumulate(spot.calling[sizes]), np.ones(len(cards.held))])
    room = by_cell(unblocked(cards.board + cards.hand) * 1.0)
    layers = [
        share_of(by_cell(every_hand(cards.their_hands, layer * cards.held)), room)
        for layer in np.diff(reached, axis=0, prepend=0)
    ]
    held = by_cell(every_hand(cards.their_hands, cards.held))
    cells = [
        HandCell(
            name,
            count_text(amount),
            tuple(Fill(*each) for each in zip(shares, depths, strict=True) if each[0] > 0),
        )
        if amount
        else HandCell(name)
        for name, amount, shares in zip(CELLS, held, np.transpose(layers).tolist(), strict=True)
    ]
    calls = [f"{_verb(spot).capitalize()} {uncapitalised(spot.labels[size])}" for size in sizes]
    shades = map(Shade, calls if sizes[1:] else ["Calls"], depths, _TONES)
    key = [*shades, Shade("Folds", _FOLDS, "muted")]
    caption = f"{combinations_text(cards.held.sum())}, and how many of each hand are left."
    return HandGrid("What can they have?", caption, cells, key)


def class_listing(spot: RangeSpot) -> Listing:
    cards, sizes = spot.cards, _telling_sizes(spot, _MOST_SIZE_COLUMNS)
    made, drawing = listed_groups(cards.their_hands, cards.held, cards.board)
    groups = [*made, *drawing]
    held = by_group(groups, cards.held)
    calling = [by_group(groups, spot.calling[size] * cards.held) / held for size in sizes]
    columns = [
        ListedColumn("Hand", np.array([group.name for group in groups])),
        combos_column(held),
        ListedColumn("Share", held / cards.held.sum(), Unit.SHARE, decimals=0),
    ]
    if cards.has_equity:
        equities = by_group(groups, cards.won) / by_group(groups, cards.met)
        columns.append(ListedColumn("Your equity", equities, Unit.SHARE, decimals=0))
    verb = _verb(spot)
    for size, shares in zip(sizes, calling, strict=True):
        label, group = (spot.labels[size], f"Share that {verb}") if sizes[1:] else ("Calls", "")
        shown, heats = (
            np.where(shares > NEVER * spot.is_solved, shares, np.nan),
            _CLASS_DEPTH * shares,
        )
        columns.append(ListedColumn(label, shown, Unit.SHARE, group=group, heats=heats, decimals=0))
    return by_class_listing("Who continues?", columns, len(drawing))


def _sizes(spot: RangeSpot) -> Listing:
    """What each size needs. It is valued only against an opponent that the user described."""
    columns = [
        ListedColumn("Size", np.array(spot.labels)),
        ListedColumn(capitalised(vocabulary_of(spot.spot).bet), spot[bet.matched], Unit.AMOUNT),
        ListedColumn("They fold", spot[equity_and_fold.fold], Unit.SHARE),
        ListedColumn("Folds needed", spot[ev.breakeven_fold], Unit.NEED),
        ListedColumn("Equity if called", spot[equity_and_fold.equity], Unit.SHARE),
    ]
    pot = f"Pot {spot.notation.amount(spot.spot[entries.pot])}."
    pot += " As if all of your range bets." * (not spot.cards.cards.hand)
    if not spot.is_described:
        return Listing(
            "What does each size need?", f"{pot} To break even, against giving up.", columns
        )
    instead = spot.notation.phrase(spot[ev.check_ev][0], Unit.GAIN)
    columns += [
        ListedColumn("EV", spot[ev.ev], Unit.GAIN),
        ListedColumn("Gain", spot[ev.gain], Unit.GAIN),
    ]
    caption = f"{pot} The gain is over {spot.spot[passive_play]}, which makes {instead}."
    return Listing("What is each size worth, on these assumptions?", caption, columns)


def _data(spot: RangeSpot) -> list[ListedColumn]:
    """A row for each size and each combination that they can hold."""
    cards = spot.cards
    live = np.flatnonzero(cards.met)
    hands, sizes = cards.their_hands[live], np.repeat(np.arange(len(spot.sizes)), len(live))

    def by_hand(name: str, label: str, values: object, unit: Unit = Unit.TEXT) -> ListedColumn:
        return ListedColumn(label, np.tile(np.asarray(values), len(spot.sizes)), unit, name)

    return [
        *spot_data(spot, sizes),
        by_hand("hand", "Their hand", [hand_name(hand) for hand in hands]),
        by_hand("cell", "Cell", np.array(CELLS)[CELL_OF_HAND[hands]]),
        by_hand("class", "Class", made_names(hands, cards.board)),
        by_hand("draw", "Draw", draw_names(hands, cards.board)),
        by_hand("combinations", "Combinations", cards.met[live], Unit.COUNT),
        by_hand("equity", "Your equity", cards.won[live] / cards.met[live], Unit.SHARE),
        ListedColumn("Calls", spot.calling[:, live].ravel(), Unit.SHARE, "calls"),
    ]
