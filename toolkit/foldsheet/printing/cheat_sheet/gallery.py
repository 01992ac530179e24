"""Sets tables under their chart's question, and deals them out to pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from foldsheet.charts.declarations import Chart
from foldsheet.printing.cheat_sheet.exhibits import Exhibit, parted
from foldsheet.printing.layout import (
    HEADING,
    HINT,
    Block,
    Row,
    Run,
    Stack,
    Text,
    fill_pages,
    strong,
)

MOST_ACROSS = 3
_SIZES = (10, 9)  # the first in which a table fits across the page is used
_LEAST_SHELF_WIDTH = 150  # room for a caption
_CAPTION = replace(HINT, size=9.5)
_CAPTION_GAP = 2
_SPARE = 24  # for the caption that a part needs when it shares its page


def sized(exhibit: Exhibit, size: float) -> Exhibit:
    return exhibit.having(replace(exhibit.table, size=size, pitch=(1.5, 2.6)))


def gallery(exhibits: Sequence[Exhibit], width: float, most_across: int = MOST_ACROSS) -> Stack:
    by_chart = groupby(exhibits, key=lambda exhibit: exhibit.chart.name)
    return Stack([_section(list(own), width, most_across) for _, own in by_chart], gap=12, give=10)


def in_parts(exhibit: Exhibit, width: float, height: float) -> Iterator[Exhibit]:
    """Parts that each fit a page, with the chart's question and the caption above them."""
    choices = [sized(exhibit, size) for size in _SIZES]
    whole = next((each for each in choices if each.table.width() <= width), choices[-1])
    for strip in whole.table.strips(width):
        above = _opening(whole.chart, whole.caption()).height(width)
        yield from map(whole.having, strip.slices(strip.rows_within(height - above - _SPARE)))


def pagefuls(exhibits: Iterable[Exhibit], width: float, height: float) -> Iterator[list[Exhibit]]:
    return fill_pages(exhibits, lambda page: gallery(page, width).height(width), height)


def _section(exhibits: list[Exhibit], width: float, most_across: int) -> Block:
    """What holds for all its tables is said once, above them."""
    first = exhibits[0]
    if len(exhibits) == 1:
        return Stack([_opening(first.chart, first.caption()), first.table], gap=_CAPTION_GAP)
    common = [each for each in first.conditions if all(each in e.conditions for e in exhibits)]
    shelves = [_shelf(each, common, width) for each in _shelved(exhibits, width, most_across)]
    opening = _opening(first.chart, parted([Run(", ".join(common))]))
    return Stack([opening, Stack(shelves, gap=10, give=14)], gap=6)


def _opening(chart: Chart, caption: list[Run]) -> Stack:
    hint = Text([*caption, Run(" · " if caption else ""), chart.hint], HINT)
    caveat = [Text([strong(chart.caveat, "second")], HINT)] if chart.caveat else []
    return Stack([Text(chart.question, HEADING), hint, *caveat], gap=1)


def _share(exhibit: Exhibit) -> float:
    return max(exhibit.table.width(), _LEAST_SHELF_WIDTH)


def _shelved(exhibits: list[Exhibit], width: float, most_across: int) -> list[list[Exhibit]]:
    shelves = [exhibits[:1]]
    for exhibit in exhibits[1:]:
        shelf = shelves[-1]
        needed = sum(_share(each) + Row.gap for each in shelf) + _share(exhibit)
        if len(shelf) < most_across and needed <= width and _are_alike(shelf[0], exhibit):
            shelf.append(exhibit)
        else:
            shelves.append([exhibit])
    return shelves


def _are_alike(one: Exhibit, other: Exhibit) -> bool:
    """A short table beside a long one would leave a hole."""
    return abs(len(one.table) - len(other.table)) <= 2


def _shelf(exhibits: list[Exhibit], said: list[str], width: float) -> Row:
    """Tables side by side, which start level however long their captions are."""
    shares = [_share(exhibit) for exhibit in exhibits]
    scale = (width - Row.gap * (len(shares) - 1)) / sum(shares)
    captions = [Text(exhibit.caption(said), _CAPTION) for exhibit in exhibits]
    heights = [text.height(own * scale) for text, own in zip(captions, shares, strict=True)]
    return Row(
        [
            Stack([caption, exhibit.table], gap=_CAPTION_GAP + max(heights) - height)
            for exhibit, caption, height in zip(exhibits, captions, heights, strict=True)
        ],
        shares,
    )
