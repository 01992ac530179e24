"""Sorts bets into situations, and adds them up a batch at a time so that memory stays flat."""

import datetime
from functools import lru_cache
from typing import Any

import numpy as np

from foldsheet.analysis.histories.hand import (
    PREFLOP,
    STREETS,
    Bet,
    Hand,
)
from foldsheet.analysis.histories.rates import (
    IN_POSITION,
    OUT_OF_POSITION,
    POT_TYPES,
    SIZE_BANDS,
    SIZE_EDGES,
    STEAL_SEATS,
    BetKind,
    Count,
    Counts,
    Situation,
    Viewpoint,
)
from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.expression import TOLERANCE
from foldsheet.poker import entries
from foldsheet.poker.bet import bluff_fold, call, call_equity, loss, matched, prize, size, steal

AMOUNTS = ("pot", "facing", "invested", "bet", "stack")
BET_COLUMNS = (
    *("room", "hand_id", "date", "member", "side", "street", "opponents"),
    *AMOUNTS,
    *("size", "response", "hand", "board", "seat", "act", "pot_type", "line"),
)
NUMBER_COLUMNS = (*AMOUNTS, "size")
CASH, TOURNAMENTS, PLAY_MONEY = "cash", "tournaments", "play-money"
_DECIMALS = 6


def amounts_of(bet: Bet, hand: Hand) -> tuple[int, ...]:
    return bet.pot, bet.facing, bet.invested, bet.bet, bet.stack, hand.big_blind


def model_of(amounts: list[int]) -> Figures:
    """The model's figures, in big blinds, for many `amounts_of` laid end to end."""
    *chips, big_blind = np.array(amounts, dtype=float).reshape(-1, len(AMOUNTS) + 1).T
    given = (entries.pot, entries.facing, entries.invested, entries.bet_chips, entries.stack)
    return Figures({e.name: column / big_blind for e, column in zip(given, chips, strict=True)})


class BetRows:
    def __init__(self) -> None:
        self._texts: list[str] = []
        self._amounts: list[int] = []

    def add(
        self, bet: Bet, hand: Hand, member: str, side: str, cards: str, seat: str, line: str
    ) -> None:
        self._amounts += amounts_of(bet, hand)
        self._texts += (hand.room, hand.id, hand.date, member, side, STREETS[bet.street])
        self._texts += (str(len(bet.opponents)), bet.response, cards, bet.board, seat)
        if bet.street == PREFLOP:
            self._texts += ("", "", "")
        else:
            self._texts += ("last" if bet.in_position else "first", _pot_type(bet).lower(), line)

    def __bool__(self) -> bool:
        return bool(self._texts)

    def take(self) -> list[Array]:
        """The rows added since the last call, as BET_COLUMNS."""
        names = [name for name in BET_COLUMNS if name not in NUMBER_COLUMNS]
        texts = np.array(self._texts, dtype=object).reshape(-1, len(names)).T
        model = model_of(self._amounts)
        numbers = np.round([*model.given.values(), model[size]], _DECIMALS)
        columns = dict(zip((*names, *NUMBER_COLUMNS), (*texts, *numbers), strict=True))
        self._texts, self._amounts = [], []
        return [columns[name] for name in BET_COLUMNS]


# A Situation's kind, street, position, pot type, week and line.
Setting = tuple[BetKind, int, str, str, str, str]


def setting_of(bet: Bet, hand: Hand, line: str) -> Setting | None:
    """Where a bet is counted; None if the report has no place for it, as for a preflop 3-bet."""
    opponents, week = len(bet.opponents), week_of(hand.date)
    if not (bet.is_contested and bet.pot + bet.facing):
        return None
    if bet.street == PREFLOP:
        is_steal = bet.is_opening and opponents <= len(STEAL_SEATS) and bet.facing == hand.big_blind
        if not is_steal or bet.invested == bet.facing:
            return None
        return BetKind.STEAL, PREFLOP, STEAL_SEATS[opponents - 1], "", week, ""
    if opponents > 1:
        return None if bet.facing else (BetKind.MULTIWAY, bet.street, "", _pot_type(bet), week, "")
    kind = BetKind.RAISE if bet.facing else BetKind.FIRST_BET
    position = OUT_OF_POSITION if bet.in_position else IN_POSITION
    return kind, bet.street, position, _pot_type(bet), week, line


@lru_cache(maxsize=2**10)
def week_of(date: str) -> str:
    """The date of the Monday."""
    if not date:
        return ""
    day = datetime.date.fromisoformat(date)
    return (day - datetime.timedelta(day.weekday())).isoformat()


def _pot_type(bet: Bet) -> str:
    return POT_TYPES[min(bet.preflop_raises, len(POT_TYPES) - 1)]


class Tally:
    def __init__(self) -> None:
        self._numbers: dict[tuple[str, Viewpoint, Setting, str], int] = {}
        self._outcomes: list[float] = []
        self._amounts: list[int] = []
        self._sums = np.zeros((0, len(SIZE_BANDS), len(Count._fields)))

    def add(
        self,
        member: str,
        viewpoint: Viewpoint,
        setting: Setting,
        bet: Bet,
        hand: Hand,
        hit: float,
        strength: str = "",
    ) -> None:
        number = self._numbers.setdefault(
            (member, viewpoint, setting, strength), len(self._numbers)
        )
        self._outcomes += (number, hit, len(bet.opponents))
        self._amounts += amounts_of(bet, hand)

    def add_up(self) -> None:
        places, hits, defenders = np.array(self._outcomes, dtype=float).reshape(-1, 3).T
        numbers, viewpoints = places.astype(int), [key[1] for key in self._numbers]
        are_calls = np.isin(viewpoints, [each for each in Viewpoint if each.is_a_call])[numbers]
        are_shown = np.isin(viewpoints, [each for each in Viewpoint if each.is_shown])[numbers]
        model = model_of(self._amounts)
        # What cannot be called is not at risk, so a shove is as large as the shorter stack.
        at_risk = Figures({**model.given, entries.bet_chips.name: model[matched]})
        bands = np.searchsorted(SIZE_EDGES, at_risk[size] + TOLERANCE)
        bluffs = np.where(hits, model[steal], -model[loss])
        catchers = hits * model[prize] - (1 - hits) * model[call]
        winnings = np.where(are_shown | are_calls, catchers, bluffs)
        needed = np.where(are_calls, model[call_equity], model[bluff_fold])
        rows = np.column_stack(
            [np.ones(len(hits)), hits, needed, model[steal], defenders, winnings]
        )
        self._sums = np.pad(self._sums, ((0, len(self._numbers) - len(self._sums)), (0, 0), (0, 0)))
        np.add.at(self._sums, (numbers, bands), rows)
        self._outcomes, self._amounts = [], []

    def counts(self) -> Counts:
        self.add_up()
        return Counts(
            {
                Situation(member, viewpoint, *setting[:-1], band, setting[-1], strength): _as_count(
                    *sums
                )
                for (member, viewpoint, setting, strength), number in self._numbers.items()
                for band, sums in zip(SIZE_BANDS, self._sums[number].tolist(), strict=True)
                if sums[0]
            }
        )


def _as_count(bets: float, *sums: Any) -> Count:
    return Count(round(bets), *sums)
