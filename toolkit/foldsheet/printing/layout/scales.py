"""A plot's axes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    """An axis of a plot. Ticks that would collide are left out when it is drawn."""

    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    title: str = ""

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5


def round_scale(
    low: float, high: float, label: Callable[[float], str], title: str = "", steps: int = 5
) -> Scale:
    """A scale that holds both values, and has about so many round steps."""
    span = high - low or abs(high) or 1
    power = 10 ** math.floor(math.log10(span / steps))
    step = next(power * each for each in (1, 2, 2.5, 5, 10) if power * each * steps >= span * 0.999)
    first = math.floor(low / step + 1e-9)
    last = max(first + 1, math.ceil(high / step - 1e-9))
    ticks = [(index * step, label(index * step)) for index in range(first, last + 1)]
    return Scale(first * step, last * step, ticks, title)
