"""Works out every spot at every size, as arrays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from foldsheet.analysis.sizing import passive, played, totals, tried, verdict
from foldsheet.analysis.sizing.sizes import TriedSizes
from foldsheet.formula.arrays import Array, Figures, at_rows, is_filled
from foldsheet.formula.expression import BLANK, Expression, is_counted, names_in
from foldsheet.poker import entries, solved
from foldsheet.poker.bet import matched
from foldsheet.poker.cards.showdown import showdown_in
from foldsheet.poker.counting import calls_in
from foldsheet.poker.equity_and_fold import felt_size
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.solver.game import CALL, CHECK
from foldsheet.poker.solver.solution import Solution, solutions
from foldsheet.study.cards import count_ranges

_NAMES = names_in([*totals.SUMMED, *played.NEEDS, *passive.NEEDS, *tried.FIGURES])
_COUNTED = [name for name in _NAMES if isinstance(name, Quantity) and is_counted(name)]
_NEAR_A_SIZE = 0.02  # pots; 33% of the pot, or ⅓ rounded to a chip, is the opponent's ⅓


@dataclass(frozen=True, eq=False)
class Comparison:
    """`of_spot` gives a figure for each spot, and `of_size` one for each row of sizes."""

    count: int
    spots: Mapping[str, Array]
    curves: Mapping[str, Array]
    sizes: TriedSizes

    def of_spot(self, expression: Expression) -> Array:
        return self.figures[0].spread(expression, self.count)

    def of_size(self, expression: Expression) -> Array:
        return self.figures[1].spread(expression, len(self.sizes.spots))

    @cached_property
    def starts(self) -> Array:
        """Each spot's first row of sizes, and then the end of the last spot's."""
        return np.searchsorted(self.sizes.spots, np.arange(self.count + 1))

    @cached_property
    def figures(self) -> tuple[Figures, Figures]:
        """The figures of the spots, and those of the sizes."""
        spots = {**self.spots, **self._from_the_cards()}
        spots = self._with_counts(spots, self.count, per_size=False)
        sizes = {**at_rows(spots, self.sizes.spots), **self.sizes.entries}
        sizes = self._with_counts(sizes, len(self.sizes.spots), per_size=True)
        return Figures({**self.curves, **spots}), Figures({**self.curves, **sizes})

    def at_each_size(self, spot: int) -> list[Figures]:
        """One spot as rows of the model, at each of its sizes. With none, it is there as it is."""
        row = {name: each.item(spot) for name, each in self.spots.items() if name in ENTRIES}
        row |= {entry.name: np.nan for entry in SLOTS["bet"].entries}
        amounts = self._amounts[self.starts[spot] : self.starts[spot + 1]].tolist() or [np.nan]
        return [Figures({**self.curves, **row, entries.bet_chips.name: each}) for each in amounts]

    @cached_property
    def _amounts(self) -> Array:
        rows = Figures({**at_rows(self.spots, self.sizes.spots), **self.sizes.entries})
        return rows.spread(tried.bet, len(self.sizes.spots))

    def _with_counts(
        self, rows: Mapping[str, Array], count: int, *, per_size: bool
    ) -> dict[str, Array]:
        """The entries with the figures that Python counts, which are too slow to count twice."""
        figures = Figures({**self.curves, **rows})
        wanted = (e for e in fixed_figures(frozenset(rows)) if tried.is_per_size(e) == per_size)
        return {**rows, **{each.name: figures.spread(each, count) for each in wanted}}

    def _from_the_cards(self) -> dict[str, Array]:
        if entries.cards.name not in self.spots:
            return {}
        spots = Figures({**self.curves, **self.spots})
        found = {each.name: np.full(self.count, np.nan) for each in verdict.FROM_THE_CARDS}
        found[verdict.calls_stated.name][list(self._with_stated_calls(spots))] = 1
        bets = spots.spread(matched, self.count)
        rows = {
            spot: self.at_each_size(spot)
            for spot in np.flatnonzero(spots.spread(solved.is_solved, self.count)).tolist()
        }
        games = {spot: list(filter(None, map(solved.game_of, own))) for spot, own in rows.items()}
        known = solutions(game for own in games.values() for game in own)
        count_ranges(self.spots[entries.cards.name], has_calls=bool(spots[entries.opponent_calls]))
        for spot in filter(games.get, rows):
            by_size = [known[game] for game in games[spot]]
            for figure, number in _solved_figures(rows[spot], by_size, bets[spot]).items():
                found[figure.name][spot] = number
        return {name: each for name, each in found.items() if is_filled(each).any()}

    def _with_stated_calls(self, spots: Figures) -> Iterator[int]:
        """The spots whose bet meets hands that the user named for that size, or for any."""
        all_calls = calls_in(str(spots[entries.opponent_calls]))
        columns = (entries.cards, entries.opponent, felt_size, played.takes_calls_as_named)
        rows = zip(*(spots.spread(each, self.count).tolist() for each in columns), strict=True)
        for spot, (text, opponent, size, is_as_named) in enumerate(rows):
            sizes = [each for each, _ in all_calls.get(opponent, ())]
            is_named = len(sizes) == 1 or any(abs(size - each) <= _NEAR_A_SIZE for each in sizes)
            if is_as_named and (showdown_in(text).range or is_named):
                yield spot


def _solved_figures(
    rows: list[Figures], by_size: list[Solution], bet_played: float
) -> dict[Quantity, float]:
    amounts = [row.number(entries.bet_chips) for row in rows]
    best = int(np.argmax([each.range_ev for each in by_size]))
    at = next((at for at, each in enumerate(amounts) if np.isclose(each, bet_played)), None)
    solution, cards = by_size[best if at is None else at], showdown_in(rows[0][entries.cards])
    figures = {verdict.bet_solved: amounts[best if at is None else at]}
    if by_size[best].is_bet:
        figures[verdict.range_bet] = amounts[best]
        if at is not None:
            figures[verdict.size_cost] = (by_size[best].range_ev - solution.range_ev) / solution.pot
    if cards.cards.hand:
        staying = CALL if CALL in solution.evs else CHECK
        figures[verdict.ev_of_bet] = solution.mean(solution.evs, solution.bet, cards.our_hands)
        figures[verdict.ev_of_staying] = solution.mean(solution.evs, staying, cards.our_hands)
    return figures


@lru_cache(maxsize=64)
def fixed_figures(given: frozenset[str]) -> tuple[Quantity, ...]:
    """The figures that Python counts from these entries."""
    simplify = simplifier(given)
    in_use = [name for name in _COUNTED if simplify(name) != BLANK]
    return (*in_use, *([entries.stack] if entries.stacks.name in given else []))
