"""What a page says in words: how far to trust its figures, and what they assume."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from foldsheet.poker import entries
from foldsheet.printing.cheat_sheet.presentation import ChartPresentation
from foldsheet.printing.headlines import note_text
from foldsheet.printing.layout import (
    BODY,
    HEADING,
    Block,
    Stack,
    Text,
    TwoColumns,
)
from foldsheet.wording.assumptions import cautions, ground_rules, joint_rules, legend, once_each
from foldsheet.wording.conditions import differences_in_game
from foldsheet.wording.note import Note
from foldsheet.wording.ranges import equity_source

TITLE = "Before you trust it"


def notes_of(presentations: Sequence[ChartPresentation]) -> list[Note]:
    notes = []
    for each in presentations:
        if each.showdown:
            notes.append(Note("From cards", f"{equity_source(each.showdown)}."))
        notes += [note for given in each.inputs for note in cautions(given, each.chart.shows)]
    tabled = [each for each in presentations if each.has_tables]
    notes += [
        note for each in tabled for note in (*legend(each.table.figures.given), *each.chart.notes)
    ]
    return once_each(notes)


def without_the_rake(notes: Sequence[Note]) -> list[Note]:
    """The notes but for those on the rake and the drop."""
    return [note for note in notes if note.lead not in (entries.rake.label, entries.drop.label)]


def notes_block(notes: Sequence[Note], size: float, title: str = TITLE) -> Block:
    texts = [note_text(note, replace(BODY, size=size, leading=1.25)) for note in notes]
    return Stack([Text(title, HEADING), TwoColumns(texts, gap=3, give=size - 4)], gap=3)


def rules_of(presentations: Sequence[ChartPresentation]) -> str:
    each_own = (
        ground_rules(given, each.chart.shows) for each in presentations for given in each.inputs
    )
    rules = list(joint_rules(chain.from_iterable(each_own)))
    if presentations and (grid := presentations[0].grid).study.chart_views:
        parts = ((given, each.chart.shows) for each in presentations for given in each.inputs)
        rules = [*differences_in_game(parts, grid.notation), *rules]
    return " ".join(rules)
