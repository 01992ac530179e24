"""The `shove` chart: the largest stack at which each hand shoves and calls, and what each gains."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from foldsheet.charts.counted.content import (
    ChartContent,
    ChartPage,
    Fill,
    HandCell,
    HandGrid,
    ListedColumn,
)
from foldsheet.charts.counted.shove_inputs import asked_stacks, shove_spot
from foldsheet.formula.arrays import Array
from foldsheet.phrasing import capitalised
from foldsheet.poker.cards.hands import CELLS
from foldsheet.poker.quantity import Unit
from foldsheet.poker.tournament.shove_spot import ShoveSpot, stacks_played
from foldsheet.study.grid import Grid
from foldsheet.wording.shoves import ShoveWords, compact

# From what share of the deepest stack a cell gets each depth of shade.
_BANDS = ((1.0, 1.0), (0.75, 0.72), (0.5, 0.46), (0.25, 0.22), (0.0, 0.0))
_LEAST_GAP = 0.05  # of the deepest stack. A narrower one is only a hand that hovers at indifference
_PALEST_GAIN = 0.25

_Span = tuple[float, float]  # from one stack to another


def count(grid: Grid) -> ChartContent:
    spot = shove_spot(grid.study)
    words = ShoveWords(spot, grid.notation)
    pages = _Pages(spot, words, has_gains=words.is_tournament or bool(asked_stacks(grid.study)))
    return ChartContent(pages, _data(spot), words.assumed, words.notation)


def _data(spot: ShoveSpot) -> list[ListedColumn]:
    shoves, calls = spot.play
    columns = {
        "stack": (np.repeat(spot.stacks, len(CELLS)), Unit.AMOUNT),
        "hand": (np.tile(CELLS, len(spot.stacks)), Unit.TEXT),
        "shove": (shoves.ravel(), Unit.SHARE),
        "call": (calls.ravel(), Unit.SHARE),
        "gain": (spot.game.shove_gains(calls).ravel(), Unit.GAIN),
        "call_gain": (spot.game.call_gains(shoves).ravel(), Unit.GAIN),
    }
    return [ListedColumn(name, *column, name=name) for name, column in columns.items()]


@dataclass(frozen=True, eq=False)
class _Pages:
    """Made only when they are read, since the data does not need every stack solved."""

    spot: ShoveSpot
    words: ShoveWords
    has_gains: bool

    def __iter__(self) -> Iterator[ChartPage]:
        return iter(self._pages)

    @cached_property
    def _pages(self) -> list[ChartPage]:
        opening = [] if self.words.is_tournament else [self._largest_stacks()]
        rows = range(len(self.spot.stacks) if self.has_gains else 0)
        return [*opening, *map(self._gains_page, rows)]

    def _largest_stacks(self) -> ChartPage:
        every_stack, words = self.spot.at_every_stack(), self.words
        shoves, gaps = self._largest_stack_grid(
            words.largest_stack_titles[0], every_stack, every_stack.play.shoves
        )
        if every_stack.common_caller:
            calls = self._calling_grid(every_stack.play.calls[0])
        else:
            calls, more = self._largest_stack_grid(
                words.largest_stack_titles[1], every_stack, every_stack.play.calls
            )
            gaps += more
        notes = [*words.largest_stack_notes(gaps), *words.cautions(every_stack.common_caller)]
        return ChartPage(words.situation, (shoves, calls), notes=notes)

    def _largest_stack_grid(
        self, title: str, every_stack: ShoveSpot, shares: Array
    ) -> tuple[HandGrid, list[str]]:
        """The grid, and a phrase for each hand that is folded at some smaller stack."""
        top, cells, gaps = every_stack.stacks[-1], [], []
        for hand, own in zip(CELLS, shares.T, strict=True):
            runs = _runs_to_remember(own, every_stack.stacks)
            if not runs:
                cells.append(HandCell(hand))
                continue
            largest, holes = runs[-1][1], _holes(runs, every_stack.stacks)
            gaps += [self.words.gap(hand, holes)] if holes else []
            figure = compact(largest, trimmed=True) + "+" if largest == top else compact(largest)
            depth = next(depth for share, depth in _BANDS if largest >= share * top)
            cells.append(HandCell(hand, f"{figure}*" if holes else figure, (Fill(1, depth),)))
        key = [
            (f"from {compact(share * top, trimmed=True)}", depth) for share, depth in _BANDS[:-1]
        ]
        return HandGrid(title, self.words.largest_stack_caption, cells, [*key, ("less", 0)]), gaps

    def _calling_grid(self, calls: Array) -> HandGrid:
        is_opened = bool(self.spot.their_range)
        cells = [
            HandCell(
                hand, fills=_fills(share * dealt, 1) + _fills((1 - share) * dealt * is_opened, 0.2)
            )
            for hand, share, dealt in zip(CELLS, calls, self.spot.dealt, strict=True)
        ]
        key = [("calls", 1.0), ("folds", 0.2)] if is_opened else [("calls", 1.0)]
        title = capitalised(self.words.calling(float(self.spot.game.called_share(calls))))
        return HandGrid(title, "The calling range that you gave.", cells, key)

    def _gains_page(self, row: int) -> ChartPage:
        spot, words, game = self.spot, self.words, self.spot.game
        shoves, calls = spot.play
        stack = words.amount(spot.stacks[row])
        title = f"At {stack}, shove {words.notation.share(game.shoved_share(shoves)[row])} of hands"
        yours = self._gains_grid(title, "shoves", shoves[row], game.shove_gains(calls)[row])
        if spot.callers[row]:
            theirs = self._calling_grid(calls[row])
        else:
            title = f"At {stack}, {words.calling(game.called_share(calls)[row])}"
            theirs = self._gains_grid(title, "calls", calls[row], game.call_gains(shoves)[row])
        notes = words.ranges_at(row)
        if words.is_tournament:
            notes += words.cautions(spot.callers[row])
        return ChartPage(
            f"{words.situation}, {stack}", (yours, theirs), notes=notes, notes_title="The ranges"
        )

    def _gains_grid(self, title: str, move: str, shares: Array, gains: Array) -> HandGrid:
        best = np.nanmax(gains, initial=0) or 1
        depths = _PALEST_GAIN + (1 - _PALEST_GAIN) * np.sqrt(np.nan_to_num(gains / best).clip(0))
        cells = [
            HandCell(hand, figure, _fills(share, round(depth, 2)))
            for hand, figure, share, depth in zip(
                CELLS, self.words.gains(gains), shares, depths, strict=True
            )
        ]
        key = [(f"{move}, and gains most", 1.0), (f"{move}, but only just", _PALEST_GAIN)]
        return HandGrid(title, self.words.gains_caption, cells, key)


def _runs_to_remember(shares: Array, stacks: tuple[float, ...]) -> list[_Span]:
    """The stacks at which a hand is played, but for a narrow island above all the others."""
    runs = stacks_played(shares, stacks)
    if len(runs) < 2:
        return runs
    (_, below), (start, end) = runs[-2:]
    is_island = end - start < _LEAST_GAP * stacks[-1] < start - below
    return runs[:-1] if is_island else runs


def _holes(runs: list[_Span], stacks: tuple[float, ...]) -> list[_Span]:
    """The stacks, below the largest, at which the hand is folded."""
    ends = [stacks[0], *(end for _, end in runs[:-1])]
    between = ((end, start) for end, (start, _) in zip(ends, runs, strict=True))
    return [(low, high) for low, high in between if high - low > _LEAST_GAP * stacks[-1]]


def _fills(share: float, depth: float) -> tuple[Fill, ...]:
    return (Fill(float(share), float(depth)),) if share >= 0.005 else ()
