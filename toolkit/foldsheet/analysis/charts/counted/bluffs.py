"""Chart `bluffs`: which hands of your range bet. Before the turn, only what each bluff needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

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
    combos_column,
    range_notes,
    spot_data,
    where_and_who,
)
from foldsheet.analysis.charts.counted.range_spots import RangeSpot, range_spots
from foldsheet.analysis.listing import ListedColumn, Listing, joined_data
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.ranges import combinations_text, count_text
from foldsheet.base.errors import InputError
from foldsheet.base.options import option
from foldsheet.base.phrasing import abridged, capitalised
from foldsheet.formula.arrays import Figures, spread_out
from foldsheet.poker import entries
from foldsheet.poker.cards.breakdown import class_groups, draw_names, is_made, made_names
from foldsheet.poker.cards.equity import weight_beaten, weight_left
from foldsheet.poker.cards.hands import (
    CELL_OF_HAND,
    CELLS,
    Flags,
    Floats,
    Integers,
    by_cell,
    hand_name,
    share_of,
    unblocked,
)
from foldsheet.poker.cards.showdown import every_hand
from foldsheet.poker.cards.starting_hands import range_text
from foldsheet.poker.equity_and_fold import check_equity, equity, fold
from foldsheet.poker.ev import breakeven_fold, check_ev, ev, gain
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.solved import solved_bet
from foldsheet.study.grid import Grid
from foldsheet.study.values.notation import NONE, whole_percent
from foldsheet.study.values.value import as_values

_USUAL_SIZE = as_values(entries.bet_share, 2 / 3)
_MOST_PAGES = 3  # for one spot, as neighbouring sizes differ little
_MOST_SIZES_EXPLOITED = 5
_CHEAPEST_SHOWN = 6
_AHEAD = 0.5  # a hand with this much equity against their range is no bluff
_MADE_DEPTH, _PALEST_BLUFF = 0.08, 0.3
_CAUTION = Note(
    "A ranking, not advice",
    "raises, later streets and what a check would win are not counted.",
)


@dataclass(frozen=True, eq=False)
class _Bets:
    """Each hand of your range, bet at one size."""

    spot: RangeSpot
    hands: Integers
    weights: Floats
    dealt: Floats  # its weight times that of their hands which it leaves
    figures: Figures

    @cached_property
    def are_bluffs(self) -> Flags:
        is_behind = self.figures[check_equity] < _AHEAD
        board = self.spot.cards.board
        return np.asarray(~is_made(self.hands, board) & (is_behind | bool(board) & self._draws))

    @property
    def _draws(self) -> Flags:
        """A big draw may be the favourite, and still has nothing yet."""
        names = np.array(draw_names(self.hands, self.spot.cards.board))
        return np.isin(names, ("flush draw", "open-ender", "gutshot"))

    def mean(self, quantity: Quantity, among: Flags) -> float:
        weights = self.dealt * (1 - self.figures[fold] if quantity is equity else 1)
        figures = self.figures.spread(quantity, len(self.hands))
        return float(share_of((weights * figures)[among].sum(), weights[among].sum()))


def count(grid: Grid) -> ChartContent:
    spots = [each for each in range_spots(grid, "bluffs", _USUAL_SIZE) if each.cards.cards.my_range]
    if not spots:
        raise InputError(f'The bluffs chart needs {option("my_range")}, such as "22+,A2s+,KQ".')
    sized = [[_bets(spot.at([size])) for size in spot.sizes] for spot in spots]
    data = joined_data([_data(bets) for own in sized for bets in own])
    pages = [page for spot, own in zip(spots, sized, strict=True) for page in _pages(spot, own)]
    return ChartContent(pages, data, assumed(spots), grid.notation)


def _pages(spot: RangeSpot, sized: list[_Bets]) -> Iterator[ChartPage]:
    if spot.is_solved:
        shown = range(len(sized)) if len(sized) <= _MOST_PAGES else [spot.best]
        yield from (solved.hands_page(spot, at) for at in shown)
    elif spot.cards.has_a_game:
        some = spread_out(len(sized), _MOST_SIZES_EXPLOITED)
        yield solved.exploit_page(spot.at([spot.sizes[at] for at in some]))
    else:
        yield from (_needs_page(sized[at]) for at in spread_out(len(sized), _MOST_PAGES))


def _bets(spot: RangeSpot) -> _Bets:
    cards = spot.cards
    mine, theirs = cards.weights_of("my_range"), cards.weights_of("their_range")
    calling = theirs * every_hand(cards.their_hands, spot.calling[0])
    hands = np.flatnonzero(mine * weight_left(theirs))
    met, called = weight_left(theirs)[hands], weight_left(calling)[hands]
    if_checked = weight_beaten(hands, theirs, cards.board)[hands] / met
    if_called = share_of(weight_beaten(hands, calling, cards.board)[hands], called)
    counted = {
        fold.name: 1 - called / met,
        equity.name: np.where(called > 0, if_called, if_checked),
        check_equity.name: if_checked,
        solved_bet.name: np.nan,
    }
    if spot.is_solved:
        solution = spot.solved[0].solution
        evs = {move: each[hands] for move, each in solution.evs.items()}
        counted[ev.name] = evs.pop(solution.bet)
        counted[check_ev.name] = np.max(list(evs.values()), axis=0)
        counted[solved_bet.name] = solution.moves[solution.bet][hands]
    figures = Figures({**spot.figures.given, **counted})
    return _Bets(spot, hands, mine[hands], mine[hands] * met, figures)


def _needs_page(bets: _Bets) -> ChartPage:
    spot, bluffs = bets.spot, bets.are_bluffs
    notes = [_CAUTION, *(note for note in range_notes(spot) if note.lead != "Blockers")]
    classes = {
        capitalised(group.name): group.holds & bluffs
        for group in class_groups(bets.hands, spot.cards.board)
        if (group.holds & bluffs).any()
    }
    listings = [
        Listing(title, "", _columns(bets, rows))
        for title, rows in (
            ("By class of hand", _ranked(bets, classes)),
            ("The bluffs that need the fewest folds", _cheapest(bets)),
        )
        if rows
    ]
    subject = f"{spot.labels[0].lower()} {where_and_who(spot)}"
    return ChartPage(subject, [_grid(bets)], listings, notes, _headline(bets), topic="Bluffs")


def _headline(bets: _Bets) -> Headline:
    free = bets.are_bluffs & (bets.figures[breakeven_fold] == 0)
    bluffs, needless = (count_text(bets.weights[each].sum()) for each in (bets.are_bluffs, free))
    answer = f"{bluffs} of your {combinations_text(bets.weights.sum())} are bluffs or draws"
    return Headline(Note(answer, f"Of those, {needless} would need no folds to break even."))


def _grid(bets: _Bets) -> HandGrid:
    """A cell is filled as far as its hands are bluffs, and is deeper the fewer folds they need."""
    bluffs, needs = bets.are_bluffs, bets.figures[breakeven_fold]

    def in_cells(amounts: Floats) -> Floats:
        return by_cell(every_hand(bets.hands, amounts))

    room = by_cell(unblocked(bets.spot.cards.board) * 1.0)
    means = share_of(in_cells(bets.dealt * needs * bluffs), in_cells(bets.dealt * bluffs))
    depths = 1 - (1 - _PALEST_BLUFF) * means / (needs[bluffs].max(initial=0) or 1)
    as_bluffs, made = (share_of(in_cells(bets.weights * each), room) for each in (bluffs, ~bluffs))
    cells = [
        HandCell(
            name,
            "" if np.isnan(means[cell]) else whole_percent(means[cell]) if means[cell] else NONE,
            tuple(
                Fill(share[cell], depth)
                for share, depth in ((as_bluffs, depths[cell]), (made, _MADE_DEPTH))
                if share[cell] > 0
            ),
        )
        for cell, name in enumerate(CELLS)
    ]
    key = [
        Shade("Needs fewest", 1),
        Shade("Needs most", _PALEST_BLUFF),
        Shade("No bluff", _MADE_DEPTH, "muted"),
    ]
    caption = "To break even. A pair, or a hand that is ahead without a draw, is no bluff."
    return HandGrid("How many folds does each bluff need?", caption, cells, key)


def _columns(bets: _Bets, rows: dict[str, Flags]) -> list[ListedColumn]:
    held = np.array([bets.weights[among].sum() for among in rows.values()])
    means = {
        each: np.array([bets.mean(each, among) for among in rows.values()])
        for each in (equity, breakeven_fold, fold)
    }
    return [
        ListedColumn("Hand", np.array(list(rows))),
        combos_column(held),
        ListedColumn("Equity if called", means[equity], Unit.SHARE, decimals=0),
        ListedColumn("Folds needed", means[breakeven_fold], Unit.NEED),
        ListedColumn("Folds expected", means[fold], Unit.SHARE),
    ]


def _ranked(bets: _Bets, rows: dict[str, Flags]) -> dict[str, Flags]:
    def needs(name: str) -> tuple[float, float]:
        return bets.mean(breakeven_fold, rows[name]), -bets.mean(equity, rows[name])

    return {name: rows[name] for name in sorted(rows, key=needs)}


def _cheapest(bets: _Bets) -> dict[str, Flags]:
    """The hands of a cell that are of one class share a row."""
    cells, held = CELL_OF_HAND[bets.hands], every_hand(bets.hands, bets.weights) > 0
    rows = {
        abridged(range_text(every_hand(bets.hands, among * 1.0) > 0, held), 22): among
        for group in class_groups(bets.hands, bets.spot.cards.board)
        for cell in np.unique(cells[group.holds & bets.are_bluffs])
        for among in [group.holds & bets.are_bluffs & (cells == cell)]
    }
    return dict(list(_ranked(bets, rows).items())[:_CHEAPEST_SHOWN])


def _data(bets: _Bets) -> list[ListedColumn]:
    """A row for each combination that you can hold."""
    hands, board = bets.hands, bets.spot.cards.board
    return [
        *spot_data(bets.spot, np.zeros(len(hands), dtype=int)),
        ListedColumn("Hand", np.array([hand_name(hand) for hand in hands]), name="hand"),
        ListedColumn("Cell", np.array(CELLS)[CELL_OF_HAND[hands]], name="cell"),
        ListedColumn("Class", np.array(made_names(hands, board)), name="class"),
        ListedColumn("Draw", np.array(draw_names(hands, board)), name="draw"),
        ListedColumn("Combinations", bets.weights, Unit.COUNT, "combinations"),
        *(
            ListedColumn.of(each, bets.figures.spread(each, len(hands)))
            for each in (fold, equity, check_equity, ev, check_ev, gain, breakeven_fold, solved_bet)
        ),
    ]
