"""The `shove` chart: the largest stack at which each hand shoves and calls, and what each gains."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from foldsheet.analysis.charts.counted.content import (
    ChartContent,
    ChartPage,
    Fill,
    HandCell,
    HandGrid,
    Shade,
)
from foldsheet.analysis.charts.counted.shove_inputs import asked_stacks, shove_spot
from foldsheet.analysis.listing import ListedColumn, data_column
from foldsheet.analysis.wording.notes import Note
from foldsheet.base.phrasing import abridged, capitalised
from foldsheet.formula.arrays import Array
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.hands import CELL_OF_HAND, CELLS
from foldsheet.poker.cards.starting_hands import range_text
from foldsheet.poker.inputs import CHIP_COSTS, SLOTS
from foldsheet.poker.quantity import Unit
from foldsheet.poker.tournament.shove import ShoveSpot, stacks_played
from foldsheet.study.grid import Grid
from foldsheet.study.values.notation import (
    PRIZE_MONEY,
    Notation,
    decimals_for,
    listed_amounts,
    rounded,
    with_plus,
)
from foldsheet.study.values.value import value_in

_BLINDS = "small blind against big blind"
_MOST_GAPS_NAMED = 5


def compact(number: float, *, trimmed: bool = False) -> str:
    """A number in at most four signs, for a cell of the grid: 7.7, 12.5, 850, 12k."""
    for size, letter in ((1e6, "m"), (1e3, "k")):
        if abs(number) >= size:
            return rounded(number / size, int(abs(number) < 10 * size), trimmed=trimmed) + letter
    decimals = 0 if abs(number) >= 100 else 1 if abs(number) >= 1 else 2
    return rounded(number, decimals, trimmed=trimmed)


@dataclass(frozen=True, eq=False)
class ShoveWords:
    spot: ShoveSpot
    given_notation: Notation  # the study's

    @property
    def is_tournament(self) -> bool:
        return entries.stacks.name in self.spot.held

    @cached_property
    def notation(self) -> Notation:
        """Amounts beside a blind of 1 are big blinds, even if nobody said so."""
        given, figures = self.given_notation, self.spot.figures
        is_in_blinds = given.unit in ("", "chips") and figures[entries.facing] == 1
        decimals = decimals_for(figures.number(bet.live_pot))
        return replace(given, unit="bb" if is_in_blinds else given.unit, decimals=decimals)

    def amount(self, chips: float) -> str:
        """Blinds are no money, so 2.5 bb needs no second decimal."""
        return re.sub(r"(\.\d)0(?= bb| chips)", r"\1", self.notation.amount(chips))

    @cached_property
    def situation(self) -> str:
        facing, invested = (self.spot.figures.number(e) for e in (entries.facing, entries.invested))
        if self.spot.their_range:
            is_limp = facing == invested or (facing == 1 and self.notation.unit == "bb")
            return "over a limp" if is_limp else f"over a raise to {self.amount(facing)}"
        if 0 < invested < facing <= 3 * invested:
            return _BLINDS
        return f"over their {self.amount(facing)}"

    @property
    def largest_stack_titles(self) -> tuple[str, str]:
        """A player who carries the blinds' chart sits in both seats."""
        if self.situation == _BLINDS:
            return "Small blind: shove up to what stack?", "Big blind: call up to what stack?"
        return "Up to what stack do you shove?", "Up to what stack do they call?"

    @property
    def largest_stack_caption(self) -> str:
        return f"{self.notation.heading('Effective stack', Unit.AMOUNT)} · {self._setting}"

    @property
    def gains_caption(self) -> str:
        return f"{self.notation.heading('Gain over folding', Unit.GAIN)} · {self._setting}"

    def calling(self, share: float) -> str:
        whole = "their range" if self.spot.their_range else "hands"
        return f"they call with {self.notation.share(share)} of {whole}"

    def gains(self, gains: Array) -> list[str]:
        """Three digits each, and nothing for a hand that is never in the spot."""
        are_tiny = np.nanmax(np.abs(gains), initial=0) < 0.5  # as with a satellite's seats of 1
        return ["" if np.isnan(gain) else _three_digits(gain, are_tiny) for gain in gains.tolist()]

    def gap(self, hand: str, holes: Sequence[tuple[float, float]]) -> str:
        spans = (f"{compact(low)} and {compact(high)}" for low, high in holes)
        return f"{hand} between {', and '.join(spans)}"

    def largest_stack_notes(self, gaps: Sequence[str]) -> list[Note]:
        notes = [
            Note(
                "Reading it",
                "go all-in if the shorter stack, with its blind, is at most the figure.",
            )
        ]
        if gaps:
            rest = len(gaps) - _MOST_GAPS_NAMED
            named = "; ".join(gaps[:_MOST_GAPS_NAMED]) + (f"; and {rest} more" if rest > 0 else "")
            notes.append(Note("* Folds", f"{named}."))
        return notes

    def ranges_at(self, row: int) -> list[Note]:
        """The hands played at least half the time at one stack, as other programs read them."""
        stack = self.amount(self.spot.stacks[row])
        return [
            Note(lead, abridged(range_text((shares[row] >= 0.5)[CELL_OF_HAND]), 170) or "nothing")
            for lead, shares in zip(
                (f"Shove at {stack}", f"Call at {stack}"), self.spot.play, strict=True
            )
        ]

    def cautions(self, caller: str) -> list[Note]:
        against = (
            Note("Their calls", f"{abridged(caller)}. If they adjust, these shoves can lose.")
            if caller
            else Note(
                "Equilibrium", "neither player gains by changing. Shove wider if they call less."
            )
        )
        instead = (
            "with a deep stack, a call or a smaller raise is often better."
            if self.spot.their_range
            else "from about 12 big blinds, a limp or small raise is often better."
        )
        return [against, Note("Only shove or fold", instead)]

    @cached_property
    def assumed(self) -> str:
        figures = self.spot.figures
        pot, facing, invested = map(figures.number, (entries.pot, entries.facing, entries.invested))
        said = [
            "One opponent only: nobody else is left to act.",
            f"You have {self.amount(invested)} in and they have {self.amount(facing)}"
            + (f", with {self.amount(pot)} more in the pot." if pot else ", with no antes."),
            *([f"They hold {abridged(self.spot.their_range)}."] if self.spot.their_range else []),
            "Card removal is counted.",
        ]
        if self.is_tournament:
            stacks, payouts = (
                listed_amounts(self.spot.held[each.name])
                for each in (entries.stacks, entries.payouts)
            )
            said += [
                f"Gains are {PRIZE_MONEY} by ICM. {entries.ICM_LIMITS}",
                f"Stacks: {stacks}. Prizes: {payouts}.",  # last, as a page's foot may cut it short
            ]
        elif self._costs:
            said.append(f"With {', '.join(self._costs)}.")
        else:
            said.append(entries.BUBBLE_COST.without)
        return " ".join(said)

    @property
    def _costs(self) -> list[str]:
        values = ((slot, value_in(slot, self.spot.held)) for slot in CHIP_COSTS)
        return [SLOTS[slot].said(self.notation.label(value)) for slot, value in values if value]

    @property
    def _setting(self) -> str:
        """The spot in words short enough for a pocket card, which has no page heading."""
        pot = self.spot.figures.number(entries.pot)
        situation = "SB v BB" if self.situation == _BLINDS else self.situation
        dead = "antes" if self.situation == _BLINDS else "pot"
        in_the_pot = [f"{dead} {self.amount(pot)}"] if pot > 0 else []
        return ", ".join([situation, *in_the_pot, *self._costs[:1]])


def _three_digits(gain: float, is_tiny: bool) -> str:
    if is_tiny:
        return with_plus(rounded(gain, 3).replace("0.", "."))
    return with_plus(rounded(gain, 2) if abs(gain) < 9.995 else compact(gain))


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
    return [data_column(name, *column) for name, column in columns.items()]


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
            Shade(f"from {compact(share * top, trimmed=True)}", depth)
            for share, depth in _BANDS[:-1]
        ]
        return HandGrid(
            title, self.words.largest_stack_caption, cells, [*key, Shade("less", 0)]
        ), gaps

    def _calling_grid(self, calls: Array) -> HandGrid:
        is_opened = bool(self.spot.their_range)
        cells = [
            HandCell(
                hand, fills=_fills(share * dealt, 1) + _fills((1 - share) * dealt * is_opened, 0.2)
            )
            for hand, share, dealt in zip(CELLS, calls, self.spot.dealt, strict=True)
        ]
        key = [Shade("calls", 1), *([Shade("folds", 0.2, "muted")] if is_opened else [])]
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
        key = [Shade(f"{move}, and gains most", 1), Shade(f"{move}, but only just", _PALEST_GAIN)]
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
