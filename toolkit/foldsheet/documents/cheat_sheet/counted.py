"""Lays out a counted chart's pages: grids as large as fit, with listings and notes beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product, repeat

import numpy as np

from foldsheet.analysis.charts.counted.content import ChartContent, ChartPage, Headline, LinePlot
from foldsheet.analysis.charts.counted.declarations import CountedChart
from foldsheet.documents.cheat_sheet.example import TITLE, notes_block
from foldsheet.documents.pictures import HandGridDrawing, PlayingCards
from foldsheet.documents.tables import listing_table
from foldsheet.poker.cards.hands import card_text
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.blocks import Block, Panel, Row, Stack
from foldsheet.render.layout.marks import Box
from foldsheet.render.layout.paging import paginate
from foldsheet.render.layout.plot import Plot, Ring, Series, round_scale
from foldsheet.render.layout.table import TableBlock
from foldsheet.render.layout.text import HINT, Text, TextStyle, titled
from foldsheet.study.values.notation import Notation, axis_percent

_TABLE_SIZES = (12, 11, 10, 9)
_GRID_WIDTHS = (365, 310)  # the least that a grid should have, and the least that it must
_ABOVE_A_GRID = 48  # its title, caption and key
_ABOVE_A_TABLE = 60
LEAST_ROOM = _GRID_WIDTHS[-1] + _ABOVE_A_GRID  # the height in which grids alone always fit
_CARD_PITCH, _NARROWEST_ANSWER, _PADDING = 27, 100, 8
_ANSWER = TextStyle(size=13, leading=1.2, strong=True)


def counted_pages(
    chart: CountedChart, content: ChartContent, frame: Frame, first_room: Box
) -> Iterator[Page]:
    rooms = chain([first_room], repeat(Box(0, 0, frame.width, frame.height)))
    for page, room in zip(content.pages, rooms, strict=False):
        for index, body in enumerate(_bodies(page, content.notation, room)):
            subject = page.subject + ", continued" * bool(index)
            yield Page(page.topic or chart.topic, subject, body, page.assumed or content.assumed)


def _bodies(page: ChartPage, notation: Notation, room: Box) -> Iterator[Block]:
    """One page if any arrangement fits. Or else the grids go first, with what fits beside them."""
    if body := _on_one_page(page, notation, room):
        yield body
        return
    for kept in range(max(1, len(page.listings)) - 1, -1, -1) if page.grids or page.plot else ():
        first = replace(page, listings=page.listings[:kept], notes=())
        if body := _on_one_page(first, notation, room):
            yield body
            page = replace(page, grids=(), listings=page.listings[kept:])
            break
    assert not page.grids, "grids alone fit LEAST_ROOM"
    parts = [
        titled(listing.title, listing.caption, part)
        for listing in page.listings
        for part in listing_table(listing, notation).parts(room.width, room.height - _ABOVE_A_TABLE)
    ]
    notes = [notes_block(page.notes, 10, page.notes_title or TITLE)] if page.notes else []
    yield from paginate([*parts, *notes], room.width, room.height)


def _on_one_page(page: ChartPage, notation: Notation, room: Box) -> Block | None:
    grids: list[Block] = [
        titled(grid.title, grid.caption, HandGridDrawing(grid)) for grid in page.grids
    ]
    grids += [_plotted(page.plot)] if page.plot else []
    tables = [listing_table(listing, notation) for listing in page.listings]
    for narrowest, headline, size in product(_GRID_WIDTHS, (page.headline, None), _TABLE_SIZES):
        sized = [replace(table, size=size) for table in tables]
        shown = replace(page, headline=headline)
        for body in _arrangements(shown, grids, sized, min(10, size), narrowest, room):
            if body.height(room.width) <= room.height:
                return body
    return None


def _plotted(plot: LinePlot) -> Block:
    sizes = plot.sizes.tolist()
    highest = max(np.nanmax(shares) for shares in plot.lines.values())
    across = round_scale(0, max(sizes), axis_percent, "Size, as a share of the pot")
    lines = [Series(label, sizes, shares.tolist()) for label, shares in plot.lines.items()]
    rings = [Ring(x, y) for x, y in zip(sizes, lines[0].ys, strict=True) if np.isfinite(y)]
    drawing = Plot(
        across, round_scale(0, highest, axis_percent), lines, plot.caption, rings, (220, 440), 10
    )
    return titled(plot.title, plot.caption, drawing)


def _arrangements(
    page: ChartPage,
    grids: Sequence[Block],
    tables: Sequence[TableBlock],
    note_size: float,
    narrowest: float,
    room: Box,
) -> Iterator[Block]:
    """Those that are narrow enough, the best first."""
    listings: list[Block] = [
        titled(listing.title, listing.caption, table)
        for listing, table in zip(page.listings, tables, strict=True)
    ]
    notes = [notes_block(page.notes, note_size, page.notes_title or TITLE)] if page.notes else []
    widths = [table.width() for table in tables]
    widest = max(widths, default=0)
    if len(grids) == 1:
        grid_width = min(room.height - _ABOVE_A_GRID, room.width - Row.gap - widest)
        shares = [grid_width, room.width - Row.gap - grid_width]
        if grid_width >= narrowest:
            listings[:0] = [_headline(page.headline, shares[1])] if page.headline else []
            yield Row([*grids, Stack([*listings, *notes], give=8)], shares)
            yield Row([Stack([*grids, *notes], gap=10), Stack(listings, gap=12, give=4)], shares)
    elif grids:
        if widest <= room.width:
            yield Stack([Row(grids), *listings, *notes], gap=10)
    else:
        is_in_halves = len(listings) > (1 if page.headline else 2)
        halves = [widths[0], max(widths[1:])] if is_in_halves else [room.width]
        if sum(halves) + Row.gap <= room.width:
            left = (room.width - Row.gap) * halves[0] / sum(halves)
            opening = [_headline(page.headline, left)] if page.headline else []
            yield Row([Stack([*opening, listings[0], *notes]), Stack(listings[1:])], halves)
        if sum(widths) + Row.gap * (len(widths) - 1) <= room.width:
            yield Stack([Row(listings, widths), *notes], give=8)
        if widest <= room.width:
            yield Stack([*listings, *notes], give=8)


def _headline(headline: Headline, width: float) -> Block:
    answer = Stack([Text(headline.answer.lead, _ANSWER), Text(headline.answer.text, HINT)], gap=0)
    hand, board = ([card_text(card) for card in each] for each in (headline.hand, headline.board))
    cards_width = _CARD_PITCH * (len(hand) + len(board) + bool(hand and board))
    shares = [cards_width, width - 3 * _PADDING - cards_width]
    if not (hand or board) or shares[1] < _NARROWEST_ANSWER:
        return Panel(answer, _PADDING)
    return Panel(Row([PlayingCards(hand, board), answer], shares, _PADDING), _PADDING)
