"""Completes a study's examples, so that each can stand alone in a workbook."""

from collections.abc import Mapping
from typing import Any

from foldsheet.poker.cards.ranges import with_names_replaced
from foldsheet.study.study import Study

_RANGES = ("range", "their_range", "my_range")
_BESIDE_A_HAND = {"board", "range", "their_range", "equity", "outs"}


def completed_inputs(given: Mapping[str, Any], study: Study) -> dict[str, str]:
    """As texts, with named ranges written out.

    An example without a pot takes the study's first. One with a hand and nothing to give it an
    equity takes the study's board and ranges.
    """
    inputs = {name: _as_text(each) for name, each in given.items()}
    if "hand" in inputs and not _BESIDE_A_HAND & inputs.keys():
        inputs |= {name: text for name, text in study.card_texts.items() if name not in inputs}
    if "pot" not in inputs and "pot" in study.values:
        inputs["pot"] = f"{study.values['pot'][0].amount:.15g}"
    return {
        name: with_names_replaced(text, study.named_ranges) if name in _RANGES else text
        for name, text in inputs.items()
    }


def _as_text(given: Any) -> str:
    return ", ".join(map(str, given)) if isinstance(given, list) else " ".join(str(given).split())
