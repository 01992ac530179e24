"""Names the inputs of one spot that its story leaves out, such as the rake and the stack."""

from collections.abc import Container, Mapping
from typing import Any

from foldsheet.charts.chart_table import condition
from foldsheet.poker.inputs import SLOTS
from foldsheet.values.notation import Notation
from foldsheet.values.value import makes_a_difference, value_in

_IN_THE_STORY = ("pot", "bet", "facing", "equity", "check_equity", "fold", "cards")


def game_conditions(
    given: Mapping[str, Any], notation: Notation, without: Container[str] = ()
) -> list[str]:
    """Such as ["stack $200", "rake 10%", "rake cap $5"]."""
    values = {slot: value_in(slot, given) for slot in SLOTS if slot not in _IN_THE_STORY}
    return [
        condition(SLOTS[slot], value, notation)
        for slot, value in values.items()
        if value and slot not in without and makes_a_difference(value.entry.name, value.amount)
    ]
