"""Sorts bets into situations, and adds them up a batch at a time so that memory stays flat."""

from typing import Any

import numpy as np

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import TOLERANCE
from foldsheet.measured.bet_rows import amounts_of, model_of
from foldsheet.measured.counts import (
    IN_POSITION,
    OUT_OF_POSITION,
    POT_TYPES,
    SIZE_BANDS,
    SIZE_EDGES,
    STEAL_SEATS,
    Count,
    Counts,
    Kind,
    Situation,
    Viewpoint,
)
from foldsheet.measured.hand import PREFLOP, Bet, Hand
from foldsheet.poker import entries
from foldsheet.poker.bet import bluff_fold, call, loss, matched, prize, size, steal

# A Situation's kind, street, position, pot type and month.
Setting = tuple[Kind, int, str, str, str]


def setting_of(bet: Bet, hand: Hand) -> Setting | None:
    """Where a bet is counted; None if the report has no place for it, as for a preflop 3-bet."""
    opponents = len(bet.opponents)
    if not (bet.is_contested and bet.pot + bet.facing):
        return None
    if bet.street == PREFLOP:
        is_steal = bet.is_opening and opponents <= len(STEAL_SEATS) and bet.facing == hand.big_blind
        if not is_steal or bet.invested == bet.facing:
            return None
        return Kind.STEAL, PREFLOP, STEAL_SEATS[opponents - 1], "", hand.date[:7]
    pot_type = POT_TYPES[min(bet.preflop_raises, 2)]
    if opponents > 1:
        return None if bet.facing else (Kind.MULTIWAY, bet.street, "", pot_type, hand.date[:7])
    kind = Kind.RAISE if bet.facing else Kind.FIRST_BET
    position = OUT_OF_POSITION if bet.in_position else IN_POSITION
    return kind, bet.street, position, pot_type, hand.date[:7]


class Tally:
    def __init__(self) -> None:
        self._numbers: dict[tuple[str, Viewpoint, Setting], int] = {}
        self._outcomes: list[int] = []
        self._amounts: list[int] = []
        self._sums = np.zeros((0, len(SIZE_BANDS), len(Count._fields)))

    def add(
        self,
        member: str,
        viewpoint: Viewpoint,
        setting: Setting,
        bet: Bet,
        hand: Hand,
        is_hit: bool,
    ) -> None:
        number = self._numbers.setdefault((member, viewpoint, setting), len(self._numbers))
        self._outcomes += (number, is_hit, len(bet.opponents), viewpoint is Viewpoint.SHOWN)
        self._amounts += amounts_of(bet, hand)

    def add_up(self) -> None:
        numbers, hits, defenders, are_shown = np.array(self._outcomes, dtype=int).reshape(-1, 4).T
        model = model_of(self._amounts)
        # What cannot be called is not at risk, so a shove is as large as the shorter stack.
        at_risk = Figures({**model.given, entries.bet_chips.name: model[matched]})
        bands = np.searchsorted(SIZE_EDGES, at_risk[size] + TOLERANCE)
        bluffs = np.where(hits, model[steal], -model[loss])
        catchers = np.where(hits, model[prize], -model[call])
        winnings = np.where(are_shown, catchers, bluffs)
        rows = np.column_stack(
            [np.ones(len(hits)), hits, model[bluff_fold], model[steal], defenders, winnings]
        )
        self._sums = np.pad(self._sums, ((0, len(self._numbers) - len(self._sums)), (0, 0), (0, 0)))
        np.add.at(self._sums, (numbers, bands), rows)
        self._outcomes, self._amounts = [], []

    def counts(self) -> Counts:
        self.add_up()
        return Counts(
            {
                Situation(member, viewpoint, *setting, band): _as_count(*sums)
                for (member, viewpoint, setting), number in self._numbers.items()
                for band, sums in zip(SIZE_BANDS, self._sums[number].tolist(), strict=True)
                if sums[0]
            }
        )


def _as_count(bets: float, hits: float, *sums: Any) -> Count:
    return Count(round(bets), round(hits), *sums)
