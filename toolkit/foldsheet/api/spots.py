"""One spot, and the equity of cards: as figures by name, and in words."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from foldsheet.analysis.wording.ranges import equity_source, shorthand_notes
from foldsheet.analysis.wording.situations import has_equity, is_about_a_call
from foldsheet.api.loading import study_from
from foldsheet.api.tables import warn_unused
from foldsheet.base.errors import InputError, warn
from foldsheet.base.options import option
from foldsheet.documents.terminal.spot import explanation
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import is_blank
from foldsheet.poker import entries
from foldsheet.poker.cards.showdown import LAST, Showdown, showdown_in
from foldsheet.poker.facing import faces_all_in
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import CALL_RESULTS, PRICES_FACED, as_shown
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.columns import every_column
from foldsheet.study.grid import one_spot
from foldsheet.study.study import Study
from foldsheet.study.values.notation import rounded


class Spot(Mapping[str, Any]):
    """Every input and result by name. Printing it gives the explanation."""

    def __init__(self, inputs: Mapping[str, Any]) -> None:
        study = study_from(None, inputs)
        _refuse_several(study)
        self.grid = one_spot(study)
        warn_unused(self.grid, inputs)
        self._spot = spot = next(self.grid.chunks()).spot(0)
        if spot[faces_all_in] and "bet" in study.values:
            warn(f"{option('bet')} does nothing: their bet covers the stack, so you cannot raise.")
        shown = [
            *every_column(self.grid),
            *(PRICES_FACED if is_about_a_call(self.grid, spot) else ()),
        ]
        self._figures = {each.name: _plain(spot, each) for each in shown}
        if not has_equity(self.grid):
            self._figures |= dict.fromkeys(each.name for each in CALL_RESULTS)
        if study.showdown:
            self._figures |= {"act": LAST} if self.grid.solved_rows else {}
            self._figures |= study.showdown.inputs
        if spot[entries.cards]:
            self._figures["combinations"] = float(showdown_in(str(spot[entries.cards])).held.sum())

    def __getitem__(self, name: str) -> Any:
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        return f"Spot({self._figures!r})"

    def __str__(self) -> str:
        return explanation(self.grid, self._spot)


def _refuse_several(study: Study) -> None:
    for slot, values in study.values.items():
        name = entries.outs.name if values[0].entry == entries.outs else slot
        if chart := SLOTS[slot].chart:
            raise InputError(f"{option(name)} serves only the {chart} chart. Use table for that.")
        if len(values) > 1:
            raise InputError(
                f"{option(name)} has {len(values):,} values, and spot takes one. "
                "Use table to compare several."
            )


def _plain(spot: Figures, quantity: Quantity) -> float | str | None:
    value = spot[as_shown(quantity)]
    if is_blank(value):
        return None
    return str(value) if quantity.unit is Unit.TEXT else float(value) + 0.0


def equity_of(cards: Mapping[str, Any]) -> Showdown:
    showdown = study_from(None, cards).showdown
    if showdown is None or not showdown.has_equity:
        raise InputError(
            f"Give {option('hand')} and {option('range')}, as in {option('hand', 'AhKh')} "
            f"{option('range', 'QQ+,AK')}. For a range against a range, give "
            f"{option('my_range')} in place of the hand."
        )
    return showdown


def equity_figures(showdown: Showdown) -> dict[str, Any]:
    figures = {"equity": showdown.equity, "combinations": showdown.combinations}
    if showdown.range and showdown.cards.their_range:
        figures |= {"fold": _fold(showdown), "check_equity": showdown.range_equity}
    return showdown.inputs | figures


def equity_lines(showdown: Showdown) -> list[str]:
    lines = [f"{_percent(showdown.equity)} equity: {equity_source(showdown)}"]
    if showdown.range and showdown.cards.their_range:
        lines.append(
            f"That is against the hands that call. They fold {_percent(_fold(showdown))}, and "
            f"against their whole range you have {_percent(showdown.range_equity)}."
        )
    return lines + shorthand_notes(showdown)


def _fold(showdown: Showdown) -> float:
    return float(showdown.fold(showdown.fixed_defence(), np.zeros(1))[0])


def _percent(share: float) -> str:
    return f"{rounded(share * 100, 2)}%"
