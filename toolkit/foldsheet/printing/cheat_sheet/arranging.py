"""Finds the best way to put some tables, and what explains them, on one page.

Tables take the wide column. Each aside goes in the narrow column or under the tables. Every
arrangement that fits is given a cost, in points of wasted or wanting height, and the least wins.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from foldsheet.printing.cheat_sheet.captioned_tables import CaptionedTable
from foldsheet.printing.cheat_sheet.table_groups import MOST_ACROSS, grouped, sized
from foldsheet.printing.layout import GAP, Block, Box, Placed, Row, Stack

_WIDE_SHARE = 0.655
_LEAST_ASIDE_WIDTH = 225
_SIZE_COSTS = {13: 4, 12: 0, 11: 8, 10: 18, 9: 50}
_COST_OF_MOVING = 14  # an aside from where it is best read
_COST_OF_NO_SIDE = 40
_WASTE = 3  # the cost of each point of height that is left empty
_BREATHING = 0.35  # of its stretch, without which a column looks cramped


class Aside(Block):
    """A block beside or under the tables. Its sizes are cached, as each arrangement needs them."""

    def __init__(self, block: Block, *, belongs_under: bool = False, is_plot: bool = False) -> None:
        self.block = block
        self.belongs_under = belongs_under
        self.is_plot = is_plot
        self._height, self._stretch = cache(block.height), cache(block.stretch)

    def height(self, width: float) -> float:
        return self._height(width)

    def stretch(self, width: float) -> float:
        return self._stretch(width)

    def place(self, box: Box) -> Iterator[Placed]:
        return self.block.place(box)


class Asides(NamedTuple):
    """One choice of what to say beside the tables."""

    asides: Sequence[Aside]
    cost: float = 0


def arranged(
    tables: Sequence[CaptionedTable], choices: Sequence[Asides], width: float, height: float
) -> Block | None:
    """The page's best arrangement, or None if the tables and asides cannot share a page."""
    found = _arrangements(tables, choices, width, height)
    return min(found, key=lambda each: each[0], default=(0, None))[1]


def _arrangements(
    tables: Sequence[CaptionedTable], choices: Sequence[Asides], width: float, height: float
) -> Iterator[tuple[float, Block]]:
    wide = (width - Row.gap) * _WIDE_SHARE
    narrow = width - Row.gap - wide
    resized = {size: [sized(each, size) for each in tables] for size in _SIZE_COSTS}
    groupings = {room: list(_groupings(resized, room, height)) for room in (wide, width)}
    for cost, beside, foot in _divisions(choices):
        room = wide if beside else width
        if len(foot.blocks) * (_LEAST_ASIDE_WIDTH + Row.gap) > room + Row.gap:
            continue
        side = Stack(beside, gap=12, give=10)
        if beside:
            cost += _cost(side.height(narrow), side.stretch(narrow), height) * narrow / width
        else:
            cost += _COST_OF_NO_SIDE
        foot_height = foot.height(room) + GAP * bool(foot.blocks and tables)
        foot_stretch = foot.stretch(room)
        reaches = [block.height(own) + block.stretch(own) for block, own in foot.widths(room)]
        for size_cost, group, least, stretch in groupings[room]:
            waste = _cost(least + foot_height, stretch + foot_stretch, height)
            waste += _cost_of_holes(reaches, height - least - _BREATHING * stretch - GAP)
            waste *= room / width
            if (total := cost + size_cost + waste) < math.inf:
                main = Stack([each for each in (group, foot) if each.blocks], give=8)
                yield total, Row([main, side], [wide, narrow]) if beside else main


def _groupings(
    resized: dict[int, list[CaptionedTable]], width: float, height: float
) -> Iterator[tuple[float, Stack, float, float]]:
    for size, tables in resized.items():
        if all(captioned.table.width() <= width for captioned in tables):
            for most_across in (1, MOST_ACROSS) if len(tables) > 1 else (1,):
                group = grouped(tables, width, most_across)
                if (least := group.height(width)) <= height:
                    yield _SIZE_COSTS[size], group, least, group.stretch(width)


def _divisions(choices: Sequence[Asides]) -> Iterator[tuple[float, list[Aside], Row]]:
    """Under the tables, asides stand in a row, or the words stand in a pile beside the plot."""
    for asides, cost in choices:
        for places in product((False, True), repeat=len(asides)):
            placed = list(zip(asides, places, strict=True))
            moved = sum(aside.belongs_under != is_under for aside, is_under in placed)
            total = cost + moved * _COST_OF_MOVING
            beside = [aside for aside, is_under in placed if not is_under]
            under = [aside for aside, is_under in placed if is_under]
            yield total, beside, Row(under)
            words = [aside for aside in under if not aside.is_plot]
            if 1 < len(words) < len(under):
                plot = next(aside for aside in under if aside.is_plot)
                yield total, beside, Row([Stack(words, gap=12, give=10), plot])


def _cost(least: float, stretch: float, height: float) -> float:
    spare = height - least
    if spare < 0:
        return math.inf
    return _WASTE * max(0, spare - stretch) + max(0, _BREATHING * stretch - spare)


def _cost_of_holes(reaches: list[float], room: float) -> float:
    """The cost of the gaps under blocks that cannot stretch as far as the tallest in their row."""
    tallest = min(max(reaches, default=0), room)
    return _WASTE * sum(max(0, tallest - reach) for reach in reaches) / max(1, len(reaches))
