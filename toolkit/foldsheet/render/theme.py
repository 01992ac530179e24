"""A page's colours. Each name is also a tone that a text or a line may ask for."""

from dataclasses import dataclass
from typing import Self

from foldsheet.study.branding import PrintSettings
from foldsheet.study.colours import (
    COOL,
    INK,
    READABLE,
    WHITE,
    contrast,
    is_warm,
    mixed,
    readable,
    tint,
)

_WARM = "#b4500f"
_RED_SUIT = "#c0262d"
_DEEPEST_TINT = 0.6


@dataclass(frozen=True)
class Theme:
    accent: str  # as given, for fills
    lead: str  # the accent, dark enough for text and lines
    second: str  # losses and cautions, which are warm whatever the accent is
    gain: str  # profits: the accent, unless that could be taken for a loss
    opposite: str  # stands out from the accent, as a plot's second line must
    wash: str  # behind a panel
    highlight: str  # behind a row that stands out
    rule: str
    ink: str
    muted: str
    mono: bool
    paper: str = WHITE

    @classmethod
    def of(cls, look: PrintSettings) -> Self:
        if look.mono:
            return cls(
                accent="#333333",
                lead="#000000",
                second="#444444",
                gain="#000000",
                opposite="#444444",
                wash="#f0f0f0",
                highlight="#d9d9d9",
                rule="#c8c8c8",
                ink="#000000",
                muted="#555555",
                mono=True,
            )
        wash = tint(readable(look.accent), 0.075)
        highlight = tint(readable(look.accent), 0.17)
        lead = readable(look.accent, highlight)
        warm, cool = readable(_WARM, wash), readable(COOL, wash)
        return cls(
            accent=look.accent,
            lead=lead,
            second=warm,
            gain=cool if is_warm(look.accent) else lead,
            opposite=cool if is_warm(look.accent) else warm,
            wash=wash,
            highlight=highlight,
            rule=mixed("#dcdcdc", lead, 0.08),
            ink=INK,
            muted="#5a6361",
            mono=False,
        )

    def colour(self, tone: str) -> str:
        return str(getattr(self, tone))

    def suit(self, sign: str) -> str:
        return _RED_SUIT if sign in "♦♥" and not self.mono else self.ink

    def heat(self, strength: float, tone: str = "gain") -> str:
        """A cell's background, from -1 (a loss) to 1 (the tone). Ink can be read on all of them."""
        if self.mono and strength < 0:
            return WHITE  # a grey would pass for a gain
        colour = self.colour(tone) if strength >= 0 else self.second
        deepest = _DEEPEST_TINT * (0.6 if self.mono else 1)
        while contrast(self.ink, tint(colour, deepest)) < READABLE + 1:
            deepest -= 0.05
        return tint(colour, deepest * (0.1 + 0.9 * min(abs(strength), 1)))

    def tint(self, colour: str, strength: float) -> str:
        return tint(colour, strength)
