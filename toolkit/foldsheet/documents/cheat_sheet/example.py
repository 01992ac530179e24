"""A chart's worked example, and the notes on how far to trust its figures."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from itertools import chain

from foldsheet.analysis.wording.assumptions import (
    cautions,
    differences_in_game,
    ground_rules,
    joint_rules,
    legend,
    once_each,
)
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.ranges import equity_source
from foldsheet.analysis.wording.solved import SolvedSpot
from foldsheet.analysis.wording.verdicts import call_in_brief, said
from foldsheet.analysis.wording.worked_sums import Sum, WorkedSums
from foldsheet.base.phrasing import uncapitalised
from foldsheet.documents.cheat_sheet.presentation import ChartPresentation
from foldsheet.documents.figures import Equation, Tile, Tiles, note_text
from foldsheet.documents.pictures import PlayingCards
from foldsheet.formula.maths import Term, word_for
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.hands import card_text
from foldsheet.poker.facing import facing_call_ev
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.render.layout.blocks import Block, Panel, Stack, TwoColumns
from foldsheet.render.layout.text import BODY, HEADING, Run, Text, TextStyle

_OUTCOMES = {bet.steal: "They fold", bet.win: "Called, you win", bet.loss: "Called, you lose"}
_SITUATION = replace(BODY, size=9.5)
_STEP = TextStyle(size=9, tone="muted", role="hint")
_LABEL = TextStyle(size=9.5, leading=1.2, strong=True)


def example_panel(
    presentation: ChartPresentation, *, brief: bool = False, opens: bool = True
) -> Block:
    """The example's panel.

    A `brief` example leaves out how its outcomes come about. The first on a page `opens` it.
    """
    chart = presentation.chart
    working = WorkedSums(presentation.spot, presentation.grid.notation)
    has_outcomes = chart.has_outcomes and opens
    steps = working.steps(*presentation.worked)
    labels = dict(_OUTCOMES)
    if brief and has_outcomes:
        if any(step.quantity == bet.steal for step in steps):
            labels[bet.steal] += f": {word_for(bet.steal)}"  # which the sums use
        shown = {step.quantity for step in working.steps(*_OUTCOMES)}
        steps = [step for step in steps if step.quantity not in shown]
    title = "Three outcomes" if has_outcomes else "Worked example"
    if facing_call_ev in presentation.worked:
        title += f": {said(call_in_brief, working.spot, working.notation)}"
    situation = Text(presentation.described(presentation.spot, presentation.worked), _SITUATION)
    opening: list[Block] = [Stack([Text(title, HEADING), situation], gap=1)]
    if opens and (cards := presentation.showdown):
        opening.append(PlayingCards(*(list(map(card_text, c)) for c in (cards.hand, cards.board))))
    if has_outcomes:
        opening.append(_outcomes(working, labels))
    sums = sum_blocks(steps, presentation.worked, chart.heading)
    return Panel(Stack([*opening, TwoColumns(sums, gap=4, give=12)], gap=6, give=5), padding=10)


def sum_blocks(
    steps: Sequence[Sum], results: Container[Quantity], label: Callable[[Quantity], str]
) -> list[Block]:
    """The results as equations, and the steps that lead to them in small type."""
    peers = [Equation(_terms(each), each.result) for each in steps if each.quantity in results]
    return [
        _result(step, label(step.quantity), peers)
        if step.quantity in results
        else _step(step, label(step.quantity))
        for step in steps
    ]


def _outcomes(working: WorkedSums, labels: dict[Quantity, str]) -> Tiles:
    tiles = []
    for quantity, label in labels.items():
        change = working.spot.number(quantity) * (-1 if quantity == bet.loss else 1)
        figure = working.notation.phrase(change, Unit.GAIN)
        tiles.append(Tile(label, figure, "second" if change < 0 else "gain"))
    return Tiles(tiles)


def _terms(step: Sum) -> list[Term]:
    return [term for term in dict.fromkeys([step.words, step.numbers]) if term != step.result]


def _step(step: Sum, label: str) -> Text:
    terms = (Run(f"= {term} ", whole=True) for term in _terms(step))
    result = Run(f"= {step.result}", strong=True, tone="ink", whole=True)
    return Text([Run(f"{label} ", tone="ink"), *terms, result], _STEP)


def _result(step: Sum, label: str, peers: list[Equation]) -> Stack:
    return Stack([Text(label, _LABEL), Equation(_terms(step), step.result, peers=peers)], gap=1)


# What a page says in words: how far to trust its figures, and what they assume.

TITLE = "Before you trust it"


def notes_of(presentations: Sequence[ChartPresentation]) -> list[Note]:
    notes = []
    for each in presentations:
        if each.showdown:
            notes.append(Note("From cards", f"{equity_source(each.showdown)}."))
        if each.call and (solved := SolvedSpot.of(each.call, each.grid.notation)):
            notes.append(Note("Solved", uncapitalised(solved.range_play)))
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
