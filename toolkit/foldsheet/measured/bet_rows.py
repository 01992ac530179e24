"""A row for each bet or raise, gathered into columns a batch at a time."""

import numpy as np

from foldsheet.formula.arrays import Array, Figures
from foldsheet.measured.hand import STREETS, Bet, Hand
from foldsheet.poker import entries
from foldsheet.poker.bet import size

AMOUNTS = ("pot", "facing", "invested", "bet", "stack")
BET_COLUMNS = (
    *("room", "hand_id", "date", "member", "side", "street", "opponents"),
    *AMOUNTS,
    *("size", "response", "hand", "board"),
)
NUMBER_COLUMNS = (*AMOUNTS, "size")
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

    def add(self, bet: Bet, hand: Hand, member: str, side: str, cards: str) -> None:
        self._amounts += amounts_of(bet, hand)
        self._texts += (hand.room, hand.id, hand.date, member, side, STREETS[bet.street])
        self._texts += (str(len(bet.opponents)), bet.response, cards, bet.board)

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
