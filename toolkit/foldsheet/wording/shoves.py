"""What the shove chart says of its spot, on pages, cards and sheets alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.phrasing import abridged
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.hands import CELL_OF_HAND
from foldsheet.poker.cards.range_text import range_text
from foldsheet.poker.inputs import CHIP_COSTS, SLOTS
from foldsheet.poker.quantity import Unit
from foldsheet.poker.tournament.shove_spot import ShoveSpot
from foldsheet.values.notation import (
    PRIZE_MONEY,
    Notation,
    decimals_for,
    listed_amounts,
    rounded,
    with_plus,
)
from foldsheet.values.value import value_in
from foldsheet.wording.note import Note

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
