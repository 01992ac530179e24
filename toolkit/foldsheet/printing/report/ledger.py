"""A spot's table: a row for each way not to bet, and then a row for each size."""

import math
from typing import NamedTuple

from foldsheet.poker.other_seat import faces_bet, facing_call
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import passive, tried
from foldsheet.printing.layout import Cell, Column, TableBlock
from foldsheet.printing.report.sentences import DOING
from foldsheet.printing.report.spot import AT_LEAST, Spot, lacks_equity
from foldsheet.printing.report.tables import SIZE, Ledger

PITCH = (1.3, 1.62)


class _Row(NamedTuple):
    name: str
    figures: dict[Quantity, float]
    is_played: bool
    is_best: bool
    is_lower_bound: bool = False


def ledger_of(spot: Spot) -> TableBlock:
    headings = _headings(spot)
    rows = [*_passive_rows(spot), *_size_rows(spot, list(headings))]

    def cell(row: _Row, figure: Quantity) -> Cell:
        number = row.figures.get(figure, math.nan)
        is_bound = row.is_lower_bound and figure in (tried.equity, tried.tried_ev)
        return Cell(
            AT_LEAST * is_bound + spot.notation.figure(number, figure.unit),
            strong=row.is_best,
            tone="second" if figure.unit in (Unit.GAIN, Unit.POINTS) and number < 0 else "",
        )

    columns = [
        Column("Play", [row.name for row in rows], left=True),
        *(Column(text, [cell(row, figure) for row in rows]) for figure, text in headings.items()),
    ]
    tags = [", ".join(["played"] * row.is_played + ["best"] * row.is_best) for row in rows]
    if any(tags):
        columns.append(Column("", [Cell(tag, strong=True, tone="lead") for tag in tags], left=True))
    marked = next((index for index, row in enumerate(rows) if row.is_played), None)
    return Ledger(columns, SIZE, marked_row=marked, pitch=PITCH)


def _headings(spot: Spot) -> dict[Quantity, str]:
    ev = spot.notation.heading("EV", Unit.GAIN) if spot.notation.prizes else "EV"
    if not spot.sizes:
        return {tried.bet: "Amount", tried.equity: "Equity", tried.tried_ev: ev}
    folds = {
        tried.bet: "Raise to" if spot[faces_bet] else "Bet",
        tried.breakeven_fold: "Folds needed",
        tried.fold: "They fold",
    }
    if spot[lacks_equity]:
        return folds | {tried.fold_margin: "Room for error", tried.tried_ev: "EV of a pure bluff"}
    gain = (
        f"Gain over {DOING[spot[passive.best_line]]}" if spot[passive.is_known] else "Gain, at most"
    )
    return folds | {tried.equity: "Equity", tried.tried_ev: ev, tried.gain: gain}


def _passive_rows(spot: Spot) -> list[_Row]:
    def row(name: str, figures: dict[Quantity, float], is_lower_bound: bool = False) -> _Row:
        return _Row(name, figures, spot.play == name, spot.best_play == name, is_lower_bound)

    if spot[lacks_equity] and not spot[passive.is_known]:
        return []
    staying = {tried.equity: spot[passive.raw_equity], tried.tried_ev: spot[passive.staying_ev]}
    is_bound = bool(spot.sizes) and not (spot[passive.is_known] or spot[passive.called_or_folded])
    if not spot[faces_bet]:
        return [row("Check", staying, is_bound)]
    call = staying if spot.sizes else {tried.bet: spot[facing_call], **staying}
    return [row("Fold", {tried.tried_ev: 0}), row("Call", call, is_bound)]


def _size_rows(spot: Spot, figures: list[Quantity]) -> list[_Row]:
    numbers = zip(*map(spot.by_size, figures), strict=True)
    return [
        _Row(name, dict(zip(figures, row, strict=True)), at == spot.played_row, at == spot.best_row)
        for at, (name, row) in enumerate(zip(spot.sizes, numbers, strict=True))
    ]
