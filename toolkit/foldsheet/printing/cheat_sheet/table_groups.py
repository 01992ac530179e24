"""Groups tables under their chart's question, side by side where they fit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from foldsheet.charts.chart import Chart
from foldsheet.printing.cheat_sheet.captioned_tables import CaptionedTable, dotted
from foldsheet.printing.layout import (
    HEADING,
    HINT,
    Block,
    Row,
    Run,
    Stack,
    Text,
    TextStyle,
    fill_pages,
    strong,
)

MOST_ACROSS = 3
_SIZES = (10, 9)  # the first in which a table fits across the page is used
_LEAST_WIDTH = 150  # room for a caption
_CAPTION = replace(HINT, size=9.5)
_CAPTION_GAP = 2
_SPARE = 24  # for the caption that a part needs when it shares its page


def sized(captioned: CaptionedTable, size: float) -> CaptionedTable:
    return captioned.with_table(replace(captioned.table, size=size, pitch=(1.5, 2.6)))


def grouped(
    tables: Sequence[CaptionedTable], width: float, most_across: int = MOST_ACROSS
) -> Stack:
    by_chart = groupby(tables, key=lambda captioned: captioned.chart.name)
    return Stack([_section(list(own), width, most_across) for _, own in by_chart], gap=12, give=10)


def in_parts(captioned: CaptionedTable, width: float, height: float) -> Iterator[CaptionedTable]:
    """A table's parts that each fit a page, under the chart's question and the caption."""
    choices = [sized(captioned, size) for size in _SIZES]
    whole = next((each for each in choices if each.table.width() <= width), choices[-1])
    for strip in whole.table.strips(width):
        above = _opening(whole.chart, whole.caption()).height(width)
        yield from map(whole.with_table, strip.slices(strip.rows_within(height - above - _SPARE)))


def tables_by_page(
    tables: Iterable[CaptionedTable], width: float, height: float
) -> Iterator[list[CaptionedTable]]:
    return fill_pages(tables, lambda page: grouped(page, width).height(width), height)


def _section(tables: list[CaptionedTable], width: float, most_across: int) -> Block:
    """One chart's tables. The conditions that they share are said once, above them."""
    first = tables[0]
    if len(tables) == 1:
        return Stack([_opening(first.chart, first.caption()), first.table], gap=_CAPTION_GAP)
    common = common_conditions(tables)
    rows = [side_by_side(each, common, width) for each in _in_rows(tables, width, most_across)]
    opening = _opening(first.chart, dotted([Run(", ".join(common))]))
    return Stack([opening, Stack(rows, gap=10, give=14)], gap=6)


def common_conditions(tables: Sequence[CaptionedTable]) -> list[str]:
    return [said for said in tables[0].conditions if all(said in e.conditions for e in tables)]


def _opening(chart: Chart, caption: list[Run]) -> Stack:
    hint = Text([*caption, Run(" · " if caption else ""), chart.hint], HINT)
    caveat = [Text([strong(chart.caveat, "second")], HINT)] if chart.caveat else []
    return Stack([Text(chart.question, HEADING), hint, *caveat], gap=1)


def _share(captioned: CaptionedTable) -> float:
    return max(captioned.table.width(), _LEAST_WIDTH)


def _in_rows(
    tables: list[CaptionedTable], width: float, most_across: int
) -> list[list[CaptionedTable]]:
    rows = [tables[:1]]
    for captioned in tables[1:]:
        row = rows[-1]
        needed = sum(_share(each) + Row.gap for each in row) + _share(captioned)
        if len(row) < most_across and needed <= width and _are_alike(row[0], captioned):
            row.append(captioned)
        else:
            rows.append([captioned])
    return rows


def _are_alike(one: CaptionedTable, other: CaptionedTable) -> bool:
    """A short table beside a long one would leave a hole."""
    return abs(len(one.table) - len(other.table)) <= 2


def side_by_side(
    tables: list[CaptionedTable],
    said: list[str],
    width: float,
    style: TextStyle = _CAPTION,
    gap: float = Row.gap,
    least_width: float = _LEAST_WIDTH,
) -> Row:
    """Tables side by side, which start level however long their captions are."""
    shares = [max(captioned.table.width(), least_width) for captioned in tables]
    scale = (width - gap * (len(shares) - 1)) / sum(shares)
    captions = [Text(captioned.caption(said), style) for captioned in tables]
    heights = [text.height(own * scale) for text, own in zip(captions, shares, strict=True)]
    return Row(
        [
            Stack([caption, captioned.table], gap=_CAPTION_GAP + max(heights) - height)
            for captioned, caption, height in zip(tables, captions, heights, strict=True)
        ],
        shares,
        gap,
    )
