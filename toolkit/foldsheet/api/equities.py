"""The equity of a hand or a range against a range, as figures and in words."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from foldsheet.api.loading import study_from
from foldsheet.errors import InputError
from foldsheet.options import option
from foldsheet.poker.cards.showdown import Showdown
from foldsheet.values.notation import rounded
from foldsheet.wording.ranges import equity_source, shorthand_notes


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
