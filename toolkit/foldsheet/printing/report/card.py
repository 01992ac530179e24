"""A spot in full: what it was, what came of it, and a table and plots of its sizes."""

from dataclasses import replace

from foldsheet.formula.expression import Expression
from foldsheet.phrasing import capitalised
from foldsheet.poker import equity_and_fold
from foldsheet.poker.bet import matched
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import best, played, tried
from foldsheet.printing.layout import (
    HEADING,
    HINT,
    Block,
    Cell,
    Column,
    Row,
    Run,
    Stack,
    Style,
    Table,
    Text,
    strong,
)
from foldsheet.printing.report.plots import LEAST_HEIGHT, plots_of
from foldsheet.printing.report.spot import Spot
from foldsheet.printing.report.tables import SIZE, Ledger
from foldsheet.sizing.wording import in_pots
from foldsheet.wording.assumptions import equity_source

_TITLE = replace(HEADING, size=11.5)
_FACTS = replace(HINT, size=8.5, leading=1.25)
_VERDICT = Style(size=9, leading=1.28)
_PITCH = (1.3, 1.62)
_TABLE_WIDTH, _NARROWEST_PLOT, _GUTTER = 318, 170, 16
_MOST_NOTE_LINES = 6
_DOING = {played.CHECK: "checking", played.CALL: "calling", played.FOLD: "folding"}


def least_height(sizes: int) -> float:
    """Of any card with so many sizes, which is known long before the card is."""
    lines = _TITLE.line_height + _FACTS.line_height + _VERDICT.line_height
    return lines + max(2 * LEAST_HEIGHT, (sizes + 3) * SIZE * _PITCH[0])


def card_of(spot: Spot, width: float, height: float) -> list[Block]:
    """One block, or several if the sizes are too many for a page."""
    title = [
        Run(f"Spot {spot.number}"),
        Run("".join(f" · {name}" for name in spot.names), tone="ink"),
    ]
    head = Stack([Text(title, _TITLE, 2), *_facts(spot), Text(_verdict(spot), _VERDICT)], gap=1.5)
    table = _table(spot)
    table_width = max(table.width(), _TABLE_WIDTH)
    beside = width - _GUTTER - table_width
    room = height - head.height(width) - 4 - (LEAST_HEIGHT + 4) * (beside < _NARROWEST_PLOT)
    first, *rest = table.parts(width, room)
    body: list[Block] = (
        [Row([first, Stack(plots_of(spot, stacked=True), gap=0)], [table_width, beside], _GUTTER)]
        if beside >= _NARROWEST_PLOT
        else [first, Row(plots_of(spot, stacked=False))]
    )
    again = Text(f"Spot {spot.number}, continued", replace(_TITLE, tag="p"))
    return [Stack([head, *body], gap=4), *(Stack([again, part], gap=4) for part in rest)]


def _facts(spot: Spot) -> list[Text]:
    sizing = spot.among.sizing
    row = [] if sizing.lines is None else [f"row {sizing.lines[spot.index]} of the list"]
    facts = " · ".join([*spot.facts.values(), *row])
    texts = [Text(capitalised(facts), _FACTS, 3)]
    if cards := sizing.showdown(spot.index):
        texts.append(Text([strong("Equity from "), equity_source(cards)], _FACTS, 3))
    if notes := {k: text for k, text in spot.notes.items() if not cards or text != cards.range}:
        runs = [run for name, text in notes.items() for run in (" · ", strong(f"{name}: "), text)]
        texts.append(Text(runs[1:], _FACTS, _MOST_NOTE_LINES))
    return texts


def _verdict(spot: Spot) -> list[str | Run]:
    return [*_on_the_size_played(spot), *_on_the_best(spot)]


def _on_the_size_played(spot: Spot) -> list[str | Run]:
    if spot.played_row is None:
        return []
    gain, doing = spot[played.gain], _DOING[spot[played.passive_line]]
    against = (
        f"{spot.amount(abs(gain))} {'better' if gain > 0 else 'worse'} than"
        if gain
        else "as good as"
    )
    size = spot.sizes[spot.played_row].lower()
    return [strong(f"Played {size}"), f" ({spot.amount(spot[matched])}), {against} {doing}. "]


def _on_the_best(spot: Spot) -> list[str | Run]:
    line = spot[best.best_line]
    if not line:
        return [Run(f"For a best size, add {spot[best.missing]}.", tone="muted")]
    runs: list[str | Run] = []
    if line == best.AS_PLAYED:
        runs.append(strong("That was the best size. ", "lead"))
    else:
        row = spot.best_row
        runs.append(strong(f"Best: {line if row is None else spot.sizes[row].lower()}", "lead"))
        runs.append(". " if row is None else f" ({spot.amount(spot[best.best_bet])}). ")
        if spot.played_row is not None:
            pots = in_pots(spot[best.given_up_in_pots])
            runs.append(f"EV given up: {spot.amount(spot[best.given_up])}, or {pots} pots. ")
    return runs + [Run(f"{caution.sentence} ", tone="second") for caution in spot.cautions]


def _table(spot: Spot) -> Table:
    """Not betting is the first row, and the sizes follow it."""
    passive = spot[played.passive_line]
    best_row = 0 if spot[best.best_line] == passive else _below_the_first(spot.best_row)
    played_row = _below_the_first(spot.played_row)

    def column(heading: str, figure: Quantity, first: Expression | None = None) -> Column:
        numbers = [float("nan") if first is None else spot[first], *spot.by_size(figure)]
        cells = [
            Cell(
                spot.notation.figure(number, figure.unit),
                strong=row == best_row,
                tone="second" if figure.unit is Unit.GAIN and number < 0 else "",
            )
            for row, number in enumerate(numbers)
        ]
        return Column(heading, cells)

    names = [passive.capitalize(), *spot.sizes]
    tags = [
        ", ".join(tag for tag, at in (("played", played_row), ("best", best_row)) if at == row)
        for row in range(len(names))
    ]
    columns = [
        Column(tried.size.label, names, left=True),
        column(tried.bet.label, tried.bet),
        column(tried.breakeven_fold.label, tried.breakeven_fold),
        column(equity_and_fold.fold.label, tried.fold),
        column("Equity", tried.equity, None if passive == played.FOLD else played.check_equity),
        column(tried.tried_ev.label, tried.tried_ev, played.check_ev),
        column(f"Gain over {_DOING[passive]}", tried.gain),
    ]
    if any(tags):
        columns.append(Column("", [Cell(tag, strong=True, tone="lead") for tag in tags], left=True))
    return Ledger(columns, SIZE, marked_row=played_row, pitch=_PITCH)


def _below_the_first(row: int | None) -> int | None:
    return None if row is None else row + 1
