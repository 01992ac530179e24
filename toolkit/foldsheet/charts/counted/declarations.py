"""Every counted chart, declared once. Each has a module of its name here, with a `count(grid)`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from foldsheet.study.grid import Grid
from foldsheet.study.study import Study

if TYPE_CHECKING:
    from foldsheet.charts.counted.content import ChartContent


@dataclass(frozen=True)
class CountedChart:
    name: str
    sheet: str  # the name of its sheet in a workbook, which later releases must keep
    topic: str
    subject: str
    question: str
    suits: Callable[[Study], bool]  # whether "all" includes it
    is_default: bool = False  # whether a study that it suits gets it without naming any chart

    def content(self, grid: Grid) -> "ChartContent":
        """Counted once for all of a build's files. Raises InputError if an input is lacking."""
        known = _CONTENTS.setdefault(grid, {})
        if self.name not in known:
            module = import_module(f"{__package__}.{self.name}")  # only now, as it may be slow
            known[self.name] = module.count(grid)
        return known[self.name]


_CONTENTS: WeakKeyDictionary[Grid, dict[str, "ChartContent"]] = WeakKeyDictionary()
_DECLARED = (
    CountedChart(
        name="range",
        sheet="Their hands",
        topic="Their range",
        subject="classes of hand, and who calls",
        question="What can they have, and what of it calls?",
        suits=lambda study: any(cards.their_range for cards in study.all_cards()),
        is_default=True,
    ),
    CountedChart(
        name="bluffs",
        sheet="Bluffs",
        topic="Which hands to bet",
        subject="each hand's gain over checking",
        question="Which of your hands gain most from a bet?",
        suits=lambda study: any(
            cards.their_range and cards.my_range for cards in study.all_cards()
        ),
        is_default=True,
    ),
)
COUNTED_CHARTS = {chart.name: chart for chart in _DECLARED}
