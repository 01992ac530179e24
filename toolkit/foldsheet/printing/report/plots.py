"""A spot's two plots: folds needed against folds expected, and EV, both by size."""

from dataclasses import dataclass, replace

from foldsheet.poker import entries
from foldsheet.poker.quantity import Unit
from foldsheet.poker.sizing import passive, tried
from foldsheet.printing.fonts import text_width
from foldsheet.printing.layout import Box, Plot, Ring, Scale, Series, round_scale
from foldsheet.printing.layout.plot import PlotLayout
from foldsheet.printing.report.spot import Spot, lacks_equity
from foldsheet.values.notation import rounded

LEAST_HEIGHT = 66.0
_GREATEST_HEIGHT = 115.0
_LEAST_SPAN = 0.1  # pots, so that a difference too small to matter looks small
_TYPE_SIZE = 8
_EXPECTED = "They fold"
# From which number on each sign is used, and what it stands for.
_MULTIPLES = ((1e12, "T", 1e12), (1e9, "B", 1e9), (1e6, "M", 1e6), (1e4, "k", 1e3))


@dataclass(frozen=True)
class AlignedPlot(Plot):
    """Its sizes stand exactly above those of the plot below it."""

    left: float = 0

    def drawn(self, box: Box) -> PlotLayout:
        drawing = super().drawn(box)
        drawing.left = self.left
        drawing.right = box.width - text_width(_EXPECTED, self.size, strong=True) - 7
        if not any(text for _, text in self.x.ticks):
            drawing.bottom = box.height - self.size
        return drawing


def plots_of(spot: Spot, *, stacked: bool) -> list[Plot]:
    """The plots of folds and of EV; with no equity only the first, and with no bet neither."""
    if not spot.sizes:
        return []
    xs, across = _sizes(spot)
    expected, needed, evs = map(spot.by_size, (tried.fold, tried.breakeven_fold, tried.tried_ev))
    check = spot[passive.best_ev]
    shares = round_scale(0, max(0.1, *expected, *needed), _percent, "Folds", steps=3)
    low = min(check, *evs)
    high = max(check, *evs, low + _LEAST_SPAN * spot[passive.pot_worth])
    amounts = round_scale(low, high, _short, spot.notation.heading("EV", Unit.GAIN), 3)
    left = 5 + max(text_width(text, _TYPE_SIZE) for _, text in [*shares.ticks, *amounts.ticks])

    def plot(x: Scale, y: Scale, description: str, *lines: Series) -> Plot:
        row = spot.played_row
        marks = [] if row is None else [Ring(xs[row], lines[0].ys[row])]
        heights = (LEAST_HEIGHT, _GREATEST_HEIGHT)
        return AlignedPlot(x, y, lines, description, marks, heights, _TYPE_SIZE, left)

    folds = Series(_EXPECTED, xs, expected), Series("Needed", xs, needed)
    description = "How often they fold, and the folds needed, by size"
    if spot[lacks_equity]:
        return [plot(across, shares, description, *folds)]
    unlabelled = replace(across, ticks=[(x, "") for x, _ in across.ticks])
    return [
        plot(unlabelled if stacked else across, shares, description, *folds),
        plot(
            across,
            amounts,
            "EV by size, and the EV of not betting",
            Series("Raise" if spot[entries.facing] else "Bet", xs, evs),
            Series(spot[passive.best_line].capitalize(), [across.low, across.high], [check] * 2),
        ),
    ]


def _sizes(spot: Spot) -> tuple[list[float], Scale]:
    """Bets go by their share of the pot, and raises by their multiple of the bet faced."""
    if facing := spot[entries.facing]:
        xs = [bet / facing for bet in spot.by_size(tried.bet)]
        scale = round_scale(min(xs), max(xs), lambda times: f"{_short(times)}×", steps=4)
    else:
        xs = spot.by_size(tried.size)
        scale = round_scale(0, max(xs), _of_pot, steps=4)
    # The axis stops at the largest size, so that the lines end beside their labels.
    high = max(xs) if len(xs) > 1 else scale.high
    return xs, replace(scale, high=high, ticks=[t for t in scale.ticks if t[0] <= high * 1.000001])


def _of_pot(share: float) -> str:
    if share > 1:
        return f"{_short(share)}×"
    return {0.0: "0", 1.0: "pot"}.get(share) or _percent(share)


def _percent(share: float) -> str:
    return _short(share * 100) + "%"


def _short(number: float) -> str:
    for least, sign, multiple in _MULTIPLES:
        if abs(number) >= least:
            return rounded(number / multiple, 3, trimmed=True) + sign
    return rounded(number, 6, trimmed=True)
