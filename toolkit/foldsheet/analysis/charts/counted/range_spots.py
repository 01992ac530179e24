"""The spots of a study that have their range, each with who calls at some sizes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from foldsheet.analysis.wording.solved import SolvedSpot
from foldsheet.base.errors import InputError, warn
from foldsheet.base.options import option
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.formula.expression import Expression
from foldsheet.poker import entries
from foldsheet.poker.bet import bet, matched, returned
from foldsheet.poker.cards.hands import Floats
from foldsheet.poker.cards.showdown import Showdown, showdown_in
from foldsheet.poker.counting import IS_BALANCED, defence_of, game_with
from foldsheet.poker.equity_and_fold import felt_size, range_fold
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.rules import are_possible
from foldsheet.poker.solved import is_solved
from foldsheet.poker.solver.game import GAME_INPUTS, Game
from foldsheet.poker.solver.solution import solutions
from foldsheet.study.grid import Grid
from foldsheet.study.values.notation import Notation
from foldsheet.study.values.value import (
    ALL_IN,
    BET_SIZES,
    RAISE_SIZES,
    Value,
    as_columns,
    as_values,
    distinct,
    distinct_values_in,
    multiples_as_shares,
    value_in,
    values_in,
    with_values,
)

USUAL_SIZES = as_values(entries.bet_share, 1 / 3, 1 / 2, 2 / 3, 1, 1.5)
FROM_THE_SHEET = "the Range sheet"  # the opponent whose calls a coach typed there
_MOST_SPOTS = 50
_BETS = {entry.name for entry in SLOTS["bet"].entries}
_WHO_AND_WHAT = (entries.cards, *SLOTS["fold"].entries)


@dataclass(frozen=True, eq=False)
class RangeSpot:
    spot: Figures  # one row, as single numbers
    sizes: tuple[Value, ...]
    notation: Notation

    @cached_property
    def cards(self) -> Showdown:
        return showdown_in(str(self.spot[entries.cards]))

    @cached_property
    def figures(self) -> Figures:
        """The spot at each size."""
        held = {name: each for name, each in self.spot.given.items() if name not in _BETS}
        return Figures(held | as_columns(self.sizes))

    def __getitem__(self, expression: Expression) -> Array:
        return self.figures.spread(expression, len(self.sizes))

    @property
    def labels(self) -> list[str]:
        capped = zip(self.sizes, self[returned] > 0, strict=True)
        return [self.notation.label(ALL_IN if is_capped else size) for size, is_capped in capped]

    @cached_property
    def calling(self) -> Floats:
        """A row for each size, with the share of each of their hands that calls."""
        if self.is_solved:
            return np.array([each.solution.continuing for each in self.solved])
        all_calls = str(self.spot[entries.opponent_calls])
        defence, is_by_size = defence_of(self.cards, self.opponent, all_calls)
        points = self[felt_size if is_by_size else range_fold]
        return np.array([defence.calling_at(point) for point in points]).round(12)

    @property
    def is_solved(self) -> bool:
        return bool(self.spot[is_solved])

    @property
    def is_described(self) -> bool:
        """Whether the user said who calls, or how many."""
        return bool(self.cards.range) or not self.spot[IS_BALANCED]

    @cached_property
    def games(self) -> list[Game]:
        """The solver's game at each size, whoever was said to call."""
        inputs = (self[matched if each == bet else each].tolist() for each in GAME_INPUTS)
        return [game for row in zip(*inputs, strict=True) if (game := game_with(self.cards, row))]

    @cached_property
    def solved(self) -> list[SolvedSpot]:
        found = solutions(self.games)
        return [
            SolvedSpot(self.one_size(at), self.notation, found[game])
            for at, game in enumerate(self.games)
        ]

    @property
    def best(self) -> int:
        """The place of the size at which a solved range makes most."""
        return int(np.argmax([each.solution.range_ev for each in self.solved]))

    def one_size(self, at: int) -> Figures:
        return with_values(self.spot, {"bet": self.sizes[at]})

    @property
    def opponent(self) -> str:
        """The named opponent, unless a typed rate takes that one's place."""
        return "" if is_filled(self.spot[entries.fold_given]) else str(self.spot[entries.opponent])

    def at(self, sizes: Sequence[Value]) -> "RangeSpot":
        """The spot with those of these sizes that can be bet, from the smallest up."""
        spelt = distinct(sizes) if self.spot[entries.facing] else multiples_as_shares(sizes)
        tried = RangeSpot(self.spot, spelt, self.notation)
        possible = np.flatnonzero(are_possible(tried.figures, len(tried.sizes)))
        firsts = np.unique(tried[matched][possible].round(9), return_index=True)[1]
        return RangeSpot(
            self.spot, tuple(tried.sizes[at] for at in possible[firsts]), self.notation
        )


def range_spots(grid: Grid, chart: str, usual: Sequence[Value] = USUAL_SIZES) -> list[RangeSpot]:
    """A spot for each set of cards and each way to fold, with the first value of all else.

    A row that faces an all-in is left out, as it has no sizes to compare.
    """
    if entries.cards not in grid.entries:
        raise InputError(
            f'The {chart} chart needs {option("their_range")}, such as "22+,ATs+,KQ", '
            f"and after the flop {option('board')}."
        )
    spots = _distinct_spots(grid, chart, usual)
    if not spots:
        raise InputError(
            f"The {chart} chart is about a bet or a raise, and every spot with their range faces "
            f"an all-in. Leave it out with {option('charts')}; the results say call or fold."
        )
    spots[0] = _as_edited(grid, chart) or spots[0]
    solutions(game for spot in spots if spot.is_solved for game in spot.games)
    return spots


def _as_edited(grid: Grid, chart: str) -> RangeSpot | None:
    """The chart's own sheet in a workbook, with flags over it, unless those say who calls."""
    flags, view = grid.study.values, grid.study.chart_views.get(chart)
    if view is None or {entries.cards.name, "fold"} & flags.keys():
        return None
    held = {values[0].entry.name: values[0].amount for values in flags.values()}
    sizes = flags.get("bet") or values_in("bet", view.rows)
    whole = RangeSpot(Figures({**view.held, **held}), sizes, grid.notation).at(sizes)
    return whole if whole.sizes else None


def _distinct_spots(grid: Grid, chart: str, usual: Sequence[Value]) -> list[RangeSpot]:
    found: dict[tuple[str, ...], RangeSpot] = {}
    for rows in grid.chunks():
        kinds = np.column_stack([rows[entry].astype(str).astype(object) for entry in _WHO_AND_WHAT])
        can_bet = ~is_filled(rows[entries.no_raise])
        for row, kind in enumerate(map(tuple, kinds)):
            if kind[0] and can_bet[row] and kind not in found:
                if len(found) == _MOST_SPOTS:
                    warn(f"The {chart} chart shows only the first {_MOST_SPOTS} spots.")
                    return list(found.values())
                found[kind] = _with_sizes(grid, rows.spot(row), usual)
    return list(found.values())


def _with_sizes(grid: Grid, spot: Figures, usual: Sequence[Value]) -> RangeSpot:
    """The sizes that the study gives, or else the usual ones; and a listed spot's own."""
    own = value_in("bet", spot.given)
    assert own, "every row has the entries of a bet"
    if showdown_in(
        str(spot[entries.cards])
    ).has_a_game:  # all sizes, so that the best is among them
        usual = BET_SIZES if spot[is_solved] else USUAL_SIZES
    usual = RAISE_SIZES[: len(usual)] if spot[entries.facing] > 0 else usual
    if grid.spots.are_a_grid and grid.study.showdown:  # a workbook, whose rows are one spot's sizes
        usual = distinct_values_in("bet", grid.spots.entries) or usual
    sizes = grid.study.values.get("bet", usual)
    if grid.study.spots is not None:
        sizes = (own, *sizes)
    whole = RangeSpot(spot, (own,), grid.notation)
    return sized if (sized := whole.at(sizes)).sizes else whole
