"""The pictures of an example: its cards drawn large, and its EV as a line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from foldsheet.formula.arrays import Figures
from foldsheet.poker import calling, equity_and_fold, ev, other_seat
from foldsheet.printing.cheat_sheet.curves import percent
from foldsheet.printing.cheat_sheet.ev_line import ev_plot, gain_label
from foldsheet.printing.fonts import SUITS
from foldsheet.printing.layout import Box, Drawing, Plot, Ring, Series, round_scale
from foldsheet.printing.layout.marks import Label, Mark, Rectangle, centred
from foldsheet.printing.theme import Theme
from foldsheet.style.colours import WHITE
from foldsheet.wording.worked_sums import WorkedSums

PLOT_HEIGHTS = (110, 300)
_CARD_WIDTH, _CARD_HEIGHT, _BETWEEN_CARDS, _BEFORE_THE_BOARD = 32, 45, 3, 13
_CAPTION = 13  # the height of the words below the cards


@dataclass(frozen=True)
class DealtCards(Drawing):
    """Cards such as "A♥". A hand may also be one cell of the grid, such as "A5s"."""

    hand: Sequence[str]
    board: Sequence[str]

    @property
    def description(self) -> str:  # type: ignore[override]
        spoken = str.maketrans({sign: f" of {name}" for sign, name in SUITS.items()})
        return " ".join(
            f"{name}: {', '.join(cards)}.".translate(spoken) for name, cards in self._groups
        )

    def height(self, width: float) -> float:
        return _CARD_HEIGHT + _CAPTION

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        count = len(self.hand) + len(self.board)
        pitch = min(_CARD_WIDTH + _BETWEEN_CARDS, (width - _BEFORE_THE_BOARD) / count)
        left = 0.5
        for name, cards in self._groups:
            yield Label(name, left, height - 2, 9, theme.muted)
            for card in cards:
                yield from _card(card, Box(left, 0.5, pitch - _BETWEEN_CARDS, _CARD_HEIGHT), theme)
                left += pitch
            left += _BEFORE_THE_BOARD

    @property
    def _groups(self) -> list[tuple[str, Sequence[str]]]:
        return [each for each in (("You", self.hand), ("Board", self.board)) if each[1]]


def _card(card: str, box: Box, theme: Theme) -> Iterator[Mark]:
    yield Rectangle(box, WHITE, theme.muted, radius=3.5)
    rank, suit = card[:-1], card[-1]
    if suit in SUITS:
        half = box._replace(height=box.height / 2)
        yield centred(rank, half._replace(top=box.top + 2), 19, theme.suit(suit), strong=True)
        yield centred(suit, half._replace(top=box.top + half.height - 2), 20, theme.suit(suit))
    else:
        yield centred(card, box, 14, theme.ink, strong=True)


def bet_plot(working: WorkedSums) -> Plot:
    spot = working.spot
    here = Ring(spot.number(equity_and_fold.fold), spot.number(ev.ev), "this bet")
    return ev_plot(working, PLOT_HEIGHTS, [here])


def call_plot(working: WorkedSums, *, has_hand: bool) -> Plot:
    """A call's EV, from never winning to always."""
    spot, equity = working.spot, calling.realised_calling_equity
    swept = Figures({**spot.given, equity.name: np.array([0.0, 1.0])})
    ends = swept.spread(calling.facing_call_ev, 2).tolist()
    needed = other_seat.facing_call_equity
    rings = [Ring(spot.number(needed), 0, f"breaks even at {working.phrase(needed)}")]
    if has_hand:
        rings.append(Ring(spot.number(equity), spot.number(calling.facing_call_ev), "your hand"))
    return Plot(
        round_scale(0, 1, percent, "Your equity", steps=4),
        round_scale(min(0, *ends), max(0, *ends), gain_label),
        [Series("Call", (0, 1), ends, shaded=True), Series("Fold", (0, 1), (0, 0))],
        "The EV of a call against your equity.",
        rings,
        PLOT_HEIGHTS,
    )
