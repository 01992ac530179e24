"""One spot: its figures by name, and their explanation."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from foldsheet.api.tables import warn_unused
from foldsheet.errors import InputError
from foldsheet.formula.arrays import Figures
from foldsheet.options import option
from foldsheet.poker import entries, other_seat
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.columns import every_column
from foldsheet.study.grid import Grid
from foldsheet.study.study import Study
from foldsheet.text.spot_explanation import explanation
from foldsheet.values.value import NO_EQUITY, POT_SIZED

_AGAINST_THEIR_BET = (
    other_seat.facing_mdf,
    other_seat.facing_pot_odds,
    other_seat.facing_call_equity,
)


class Spot(Mapping[str, Any]):
    """Every input and result by name. Printing it gives the explanation."""

    def __init__(self, study: Study) -> None:
        _refuse_several(study)
        self.grid = Grid(study, assuming={"bet": POT_SIZED, "equity": NO_EQUITY})
        warn_unused(self.grid, None, study.values)
        self._spot = spot = next(self.grid.chunks()).spot(0)
        self._figures = {each.name: _plain(spot, each) for each in every_column(self.grid)}
        self._faces_a_bet = (
            "bet" in self.grid.assumed and spot[entries.facing] > spot[entries.invested]
        )
        if self._faces_a_bet:
            self._figures |= {each.name: _plain(spot, each) for each in _AGAINST_THEIR_BET}
        if study.showdown:
            self._figures |= study.showdown.inputs

    def __getitem__(self, name: str) -> Any:
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        return f"Spot({self._figures!r})"

    def __str__(self) -> str:
        return explanation(self.grid, self._spot, self._faces_a_bet)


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
    if quantity.unit is Unit.TEXT:
        return str(spot[quantity])
    number = spot.number(quantity)
    return None if math.isnan(number) else number
