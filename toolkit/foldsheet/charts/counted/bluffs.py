"""Chart `bluffs`: what each hand of your range gains by betting, against checking it."""

from dataclasses import dataclass

import numpy as np

from foldsheet.charts.counted.content import (
    ChartContent,
    ChartPage,
    Fill,
    HandCell,
    HandGrid,
    Headline,
    ListedColumn,
    Listing,
    joined_data,
)
from foldsheet.charts.counted.range_notes import (
    assumed,
    by_class_listing,
    combos_column,
    listed_groups,
    range_notes,
    spot_data,
    where_and_who,
)
from foldsheet.charts.counted.range_spots import RangeSpot, range_spots
from foldsheet.errors import InputError
from foldsheet.formula.arrays import Figures, spread_out
from foldsheet.options import option
from foldsheet.phrasing import abridged
from foldsheet.poker import entries
from foldsheet.poker.cards.breakdown import class_groups, draw_names, made_names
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
from foldsheet.poker.cards.range_text import range_text
from foldsheet.poker.cards.showdown import every_hand
from foldsheet.poker.equity_and_fold import check_equity, equity, fold
from foldsheet.poker.ev import check_ev, ev, gain
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.grid import Grid
from foldsheet.values.notation import rounded, with_plus
from foldsheet.values.value import as_values
from foldsheet.wording.note import Note
from foldsheet.wording.ranges import combinations_text, count_text
from foldsheet.wording.vocabulary import vocabulary_of

_USUAL_SIZE = as_values(entries.bet_share, 2 / 3)
_MOST_PAGES = 3  # for one spot, as neighbouring sizes differ little
_BEST_SHOWN = 5
_AHEAD = 0.5  # a hand with this much equity against their range is no bluff
_CAUTION = Note(
    "One street only",
    "a hand that checks wins its share of the pot. Bet every hand that gains here, "
    "and a good opponent will stop folding.",
)


@dataclass(frozen=True, eq=False)
class _Bets:
    """Each hand of your range, bet at one size."""

    spot: RangeSpot
    hands: Integers
    weights: Floats
    dealt: Floats  # its weight times that of their hands which it leaves
    figures: Figures

    def mean(self, quantity: Quantity, among: Flags) -> float:
        weights = self.dealt * (1 - self.figures[fold] if quantity is equity else 1)
        return float(
            share_of((weights * self.figures[quantity])[among].sum(), weights[among].sum())
        )


def count(grid: Grid) -> ChartContent:
    spots = [each for each in range_spots(grid, "bluffs", _USUAL_SIZE) if each.cards.cards.my_range]
    if not spots:
        raise InputError(f'The bluffs chart needs {option("my_range")}, such as "22+,A2s+,KQ".')
    sized = [[_bets(spot.at([size])) for size in spot.sizes] for spot in spots]
    data = joined_data([_data(bets) for own in sized for bets in own])
    pages = [_page(own[at]) for own in sized for at in spread_out(len(own), _MOST_PAGES)]
    return ChartContent(pages, data, assumed(grid.notation), grid.notation)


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
    }
    figures = Figures({**spot.figures.given, **counted})
    return _Bets(spot, hands, mine[hands], mine[hands] * met, figures)


def _page(bets: _Bets) -> ChartPage:
    spot = bets.spot
    notes = [note for note in range_notes(spot) if note.lead != "Blockers"]
    listings = [_by_class(bets)]
    if best := _best_bluffs(bets):
        caption = "Of the hands that are behind their range."
        listings.append(Listing("The best bluffs", caption, _columns(bets, best)))
    subject = f"{spot.labels[0].lower()} {where_and_who(spot)}"
    return ChartPage(subject, [_grid(bets)], listings, [*notes, _CAUTION], _headline(bets))


def _headline(bets: _Bets) -> Headline:
    gaining = bets.figures[gain] > 0
    behind = gaining & (bets.figures[check_equity] < _AHEAD)
    gainers, bluffs = (count_text(bets.weights[among].sum()) for among in (gaining, behind))
    answer = f"{gainers} of your {combinations_text(bets.weights.sum())} gain"
    verb = "is" if bluffs == "1" else "are"
    return Headline(Note(answer, f"Of those, {bluffs} {verb} behind their range."))


def _grid(bets: _Bets) -> HandGrid:
    """A cell is filled as far as its hands gain, and as deep as those gain on average."""
    spot, gains = bets.spot, bets.figures[gain]
    words, largest = vocabulary_of(spot.spot), np.abs(gains).max() or 1

    def in_cells(amounts: Floats) -> Floats:
        return by_cell(every_hand(bets.hands, amounts))

    room = by_cell(unblocked(spot.cards.board) * 1.0)
    means = share_of(in_cells(bets.dealt * gains), in_cells(bets.dealt))
    sides = [
        (
            share_of(in_cells(bets.weights * side), room),
            share_of(in_cells(bets.dealt * gains * side), in_cells(bets.dealt * side)) / largest,
        )
        for side in (gains > 0, gains <= 0)
    ]
    cells = [
        HandCell(name)
        if np.isnan(means[cell])
        else HandCell(
            name,
            _short(means[cell], largest),
            tuple(
                Fill(share[cell], _depth(depth[cell])) for share, depth in sides if share[cell] > 0
            ),
        )
        for cell, name in enumerate(CELLS)
    ]
    pot = spot.notation.amount(spot.spot[entries.pot])
    caption = f"Each hand's gain over {words.checking}, in a pot of {pot}."
    key = [("Gains most", _depth(1)), ("Gains a little", _depth(0.01)), ("Loses", _depth(-1))]
    return HandGrid(f"Which hands gain from {words.betting}?", caption, cells, key)


def _depth(relative_gain: float) -> float:
    """The shade of a gain. The least gain is still shaded, to differ from a loss in grey."""
    return 0.3 + 0.7 * relative_gain if relative_gain > 0 else -0.15


def _short(amount: float, largest: float) -> str:
    """A gain in at most five signs, with the decimals that suit the largest."""
    if largest >= 999e3:
        return f"{amount:+.0e}"
    if largest >= 9999.5:
        return _short(amount / 1000, max(100, largest / 1000)) + "k"
    decimals = 2 if largest < 1 else 1 if largest < 99.95 else 0
    return with_plus(rounded(amount, decimals).replace(",", ""))


def _columns(bets: _Bets, rows: dict[str, Flags]) -> list[ListedColumn]:
    held = np.array([bets.weights[among].sum() for among in rows.values()])
    means = {
        each: np.array([bets.mean(each, among) for among in rows.values()])
        for each in (fold, equity, gain)
    }
    largest = np.abs(bets.figures[gain]).max() or 1
    heats = np.array([_depth(each / largest) for each in means[gain]])
    return [
        ListedColumn("Hand", np.array(list(rows))),
        combos_column(held),
        ListedColumn("They fold", means[fold], Unit.SHARE, decimals=0),
        ListedColumn("Equity if called", means[equity], Unit.SHARE, decimals=0),
        ListedColumn("Gain", means[gain], Unit.GAIN, heats=heats),
    ]


def _by_class(bets: _Bets) -> Listing:
    made, drawing = listed_groups(bets.hands, bets.weights, bets.spot.cards.board)
    return by_class_listing("By class of hand", _columns(bets, dict(made + drawing)), len(drawing))


def _best_bluffs(bets: _Bets) -> dict[str, Flags]:
    """The rows of the best bluffs. The hands of a cell that are of one class share a row."""
    board, cells = bets.spot.cards.board, CELL_OF_HAND[bets.hands]
    parts = [
        among
        for group in class_groups(bets.hands, board)
        for cell in np.unique(cells[group.holds])
        if bets.mean(check_equity, among := group.holds & (cells == cell)) < _AHEAD
        and bets.mean(gain, among) > 0
    ]
    parts.sort(key=lambda among: -bets.mean(gain, among))
    held = every_hand(bets.hands, bets.weights) > 0
    return {
        abridged(range_text(every_hand(bets.hands, among * 1.0) > 0, held), 22): among
        for among in parts[:_BEST_SHOWN]
    }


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
            ListedColumn(each.label, bets.figures.spread(each, len(hands)), each.unit, each.name)
            for each in (fold, equity, check_equity, ev, check_ev, gain)
        ),
    ]
