"""Says when the parts of a page are not about the same game, as a workbook's sheets may not be."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import is_blank
from foldsheet.formula.graph import names_in
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.values.notation import Notation


def differences_in_game(
    parts: Iterable[tuple[Mapping[str, Any], Sequence[Quantity]]], notation: Notation
) -> list[str]:
    """Each part is its inputs and the figures that it shows. One that varies an input is exempt."""
    found = [(given, names_in(shows)) for given, shows in parts]
    sentences = []
    for entry in (e for e in SLOTS.values() if e.of_game and e.unit is not Unit.TEXT):
        held = (Figures(given)[entry] for given, used in found if entry in used)
        values = dict.fromkeys(
            "none" if is_blank(each) else notation.phrase(float(each), entry.unit)
            for each in held
            if not np.ndim(each)
        )
        if len(values) > 1:
            label = entry.label.lower()
            sentences.append(f"The parts of this page differ in {label}: {' and '.join(values)}.")
    return sentences
