"""A page's colours. Each name is also a tone that a text or a line may ask for."""

import colorsys
from dataclasses import dataclass
from typing import Self

from foldsheet.study.colours import INK, READABLE, WHITE, contrast, mixed, readable, text_on, tint
from foldsheet.study.look import Look

_WARM, _COOL = "#b4500f", "#1f5fa8"
_DEEPEST_TINT = 0.6


@dataclass(frozen=True)
class Theme:
    accent: str  # as given, for fills
    on_accent: str
    lead: str  # the accent, dark enough for text and lines
    second: str  # stands out from the accent: losses, and a plot's second line
    wash: str  # behind a panel
    rule: str
    ink: str
    muted: str
    mono: bool

    @classmethod
    def of(cls, look: Look) -> Self:
        if look.mono:
            return cls(
                "#333333",
                WHITE,
                "#000000",
                "#444444",
                "#f0f0f0",
                "#c8c8c8",
                "#000000",
                "#555555",
                True,
            )
        wash = tint(readable(look.accent), 0.075)
        lead = readable(look.accent, wash)
        return cls(
            accent=look.accent,
            on_accent=text_on(look.accent),
            lead=lead,
            second=readable(_COOL if _is_warm(look.accent) else _WARM, wash),
            wash=wash,
            rule=mixed("#dcdcdc", lead, 0.08),
            ink=INK,
            muted="#5a6361",
            mono=False,
        )

    def heat(self, strength: float) -> str:
        """A cell's background, from -1 (a loss) to 1. Ink can be read on all of them."""
        colour = self.lead if strength >= 0 else self.second
        deepest = _DEEPEST_TINT * (0.6 if self.mono else 1)
        while contrast(self.ink, tint(colour, deepest)) < READABLE + 1:
            deepest -= 0.05
        return tint(colour, deepest * (0.1 + 0.9 * min(abs(strength), 1)))

    def tint(self, colour: str, strength: float) -> str:
        return tint(colour, strength)


def _is_warm(colour: str) -> bool:
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour[1:]))
    return saturation > 0.25 and not 0.18 < hue < 0.88
