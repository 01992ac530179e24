"""Lays a study's charts out on pages. Charts of one topic share a page when they fit."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, product

from foldsheet.documents.cheat_sheet.arranging import (
    SideBlock,
    SideBlocks,
    arranged,
    grouped,
    in_parts,
    tables_by_page,
)
from foldsheet.documents.cheat_sheet.example import (
    example_panel,
    notes_block,
    notes_of,
    rules_of,
    without_the_rake,
)
from foldsheet.documents.cheat_sheet.plots import curves_of, ev_line
from foldsheet.documents.cheat_sheet.presentation import ChartPresentation
from foldsheet.documents.lesson.notes import ChartNotes, Preface
from foldsheet.documents.tables import CaptionedTable, tables_of
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.blocks import Block
from foldsheet.render.layout.paging import paginate

_MOST_TABLES_WITH_ASIDES = 6
_NOTE_COSTS = {11: 0, 10: 2, 9: 17}  # by the size of their type
_COST_OF_BRIEF = 30
_COST_OF_ONE_EXAMPLE = 25
_COST_OF_FEWER_NOTES = 100

Spread = tuple[list[ChartPresentation], Iterator[Page]]


def spreads(
    presentations: Sequence[ChartPresentation], frame: Frame, notes: ChartNotes
) -> Iterator[Spread]:
    """The charts that are shown together, and their pages, which are made as they are taken."""
    for topic in _by_topic(presentations):
        while topic:
            count, preface, bodies = _first_spread(topic, frame, notes)
            together = [presentation for own in topic[:count] for presentation in own]
            yield together, preface.before(_framed(together, bodies))
            topic = topic[count:]


def _by_topic(
    presentations: Sequence[ChartPresentation],
) -> Iterator[list[list[ChartPresentation]]]:
    """Within a topic, a chart without tables stays with the one before it."""
    topics = list(dict.fromkeys(presentation.declared.topic for presentation in presentations))
    in_order = sorted(
        presentations, key=lambda presentation: topics.index(presentation.declared.topic)
    )
    for _, members in groupby(in_order, key=lambda presentation: presentation.declared.topic):
        topic: list[list[ChartPresentation]] = []
        for presentation in members:
            if presentation.has_tables or not topic:
                topic.append([])
            topic[-1].append(presentation)
        yield topic


def _framed(presentations: list[ChartPresentation], bodies: Iterator[Block]) -> Iterator[Page]:
    lead, note = presentations[0].chart, rules_of(presentations)
    for index, body in enumerate(bodies):
        yield Page(lead.topic, lead.subject + ", continued" * bool(index), body, note)


def _first_spread(
    topic: list[list[ChartPresentation]], frame: Frame, notes: ChartNotes
) -> tuple[int, Preface, Iterator[Block]]:
    for count in range(len(topic), 0, -1):
        together = [presentation for own in topic[:count] for presentation in own]
        preface = Preface(notes.on(each.declared.name for each in together), frame)
        tables = list(islice(_tables(together), _MOST_TABLES_WITH_ASIDES + 1))
        if len(tables) <= _MOST_TABLES_WITH_ASIDES and (
            body := _on_one_page(tables, together, frame.width, preface.room.height)
        ):
            return count, preface, iter([body])
    return 1, preface, _running_on(topic[0], frame.width, preface.room.height)


def _on_one_page(
    tables: list[CaptionedTable], together: list[ChartPresentation], width: float, height: float
) -> Block | None:
    """A chart by itself gives up its curves sooner than take a second page."""
    body = arranged(tables, _choices(together), width, height)
    if body or together[1:] or together[0].chart.has_ev_line:
        return body
    return arranged(tables, _choices(together, with_plot=False), width, height)


def _tables(presentations: Sequence[ChartPresentation]) -> Iterator[CaptionedTable]:
    tabled = [presentation for presentation in presentations if presentation.has_tables]
    return chain.from_iterable(tables_of(each, ringing=each is tabled[0]) for each in tabled)


def _running_on(
    presentations: list[ChartPresentation], width: float, height: float
) -> Iterator[Block]:
    """The asides go on the first page if any table leaves them room, or else on the last."""
    choices = _choices(presentations)
    parts = (part for each in _tables(presentations) for part in in_parts(each, width, height))
    first = list(islice(parts, _MOST_TABLES_WITH_ASIDES))
    opening = None
    for count in range(len(first), 0, -1):
        if opening := arranged(first[:count], choices, width, height):
            yield opening
            del first[:count]
            break
    last: list[CaptionedTable] = []
    for page in tables_by_page(chain(first, parts), width, height):
        if last:
            yield grouped(last, width)
        last = page
    if not opening and (closing := arranged(last, choices, width, height)):
        yield closing
        return
    if last:
        yield grouped(last, width)
    if not opening:
        alone = arranged([], choices, width, height)
        yield from [alone] if alone else paginate(choices[0].asides, width, height)


def _choices(presentations: list[ChartPresentation], *, with_plot: bool = True) -> list[SideBlocks]:
    """The sets of asides that a page may have, the fullest first.

    A chart that was asked for by name always has its own example.
    """
    lead, *others = (presentation for presentation in presentations if presentation.has_tables)
    examples = [
        SideBlocks([SideBlock(example_panel(lead, brief=brief))], brief * _COST_OF_BRIEF)
        for brief in ((False, True) if lead.chart.has_outcomes else (False,))
    ]
    with_line = next((each for each in presentations if each.chart.has_ev_line), None)
    plot = ev_line(with_line) if with_line else curves_of(lead)
    plots = [SideBlocks([SideBlock(plot, is_plot=True)] if plot and with_plot else [])]
    further = [
        SideBlocks(
            [SideBlock(example_panel(each, opens=False), belongs_under=True) for each in others]
        )
    ]
    cautions = {0: notes_of(presentations)}  # by their cost
    if others and not lead.grid.study.look.charts:
        further.append(SideBlocks([], _COST_OF_ONE_EXAMPLE))
        # This is the back of the usual sheet, whose front has the cautions about the rake.
        if (fewer := without_the_rake(cautions[0])) != cautions[0]:
            cautions[_COST_OF_FEWER_NOTES] = fewer
    notes = [
        SideBlocks(
            [SideBlock(notes_block(said, size), belongs_under=True)] if said else [], cost + more
        )
        for more, said in cautions.items()
        for size, cost in _NOTE_COSTS.items()
    ]
    return [
        SideBlocks(
            [aside for part in parts for aside in part.asides], sum(part.cost for part in parts)
        )
        for parts in product(examples, further, plots, notes)
    ]
