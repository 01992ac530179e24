"""A chart's worked example."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from foldsheet.formula.maths import Term, word_for
from foldsheet.poker import bet
from foldsheet.poker.cards.card import card_text
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.printing.cheat_sheet.figures import Equation, Tile, Tiles
from foldsheet.printing.cheat_sheet.presentation import ChartPresentation
from foldsheet.printing.layout import (
    BODY,
    HEADING,
    Block,
    Panel,
    Run,
    Stack,
    Text,
    TextStyle,
    TwoColumns,
)
from foldsheet.printing.layout.playing_cards import PlayingCards
from foldsheet.wording.worked_sums import Sum, WorkedSums

_OUTCOMES = {bet.steal: "They fold", bet.win: "Called, you win", bet.loss: "Called, you lose"}
_SITUATION = replace(BODY, size=9.5)
_STEP = TextStyle(size=9, tone="muted", role="hint")
_LABEL = TextStyle(size=9.5, leading=1.2, strong=True)


def worked_example(
    presentation: ChartPresentation, *, brief: bool = False, opens: bool = True
) -> Block:
    """The example's panel.

    A `brief` example leaves out how its outcomes come about. The first on a page `opens` it.
    """
    chart = presentation.chart
    working = WorkedSums(presentation.spot, presentation.grid.notation)
    has_outcomes = chart.has_outcomes and opens
    steps = working.steps(*chart.worked)
    labels = dict(_OUTCOMES)
    if brief and has_outcomes:
        if any(step.quantity == bet.steal for step in steps):
            labels[bet.steal] += f": {word_for(bet.steal)}"  # which the sums use
        shown = {step.quantity for step in working.steps(*_OUTCOMES)}
        steps = [step for step in steps if step.quantity not in shown]
    title = "Three outcomes" if has_outcomes else "Worked example"
    situation = Text(presentation.described(presentation.spot, chart.worked), _SITUATION)
    opening: list[Block] = [Stack([Text(title, HEADING), situation], gap=1)]
    if opens and (cards := presentation.showdown):
        opening.append(PlayingCards(*(list(map(card_text, c)) for c in (cards.hand, cards.board))))
    if has_outcomes:
        opening.append(_outcomes(working, labels))
    sums = sum_blocks(steps, chart.worked, chart.heading)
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
