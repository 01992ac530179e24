"""Says how the inputs were read, so that a misreading shows at once."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from foldsheet.analysis.wording.assumptions import cautions, conditions_of
from foldsheet.analysis.wording.ranges import equity_source, shorthand_notes
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import Expression
from foldsheet.poker import entries
from foldsheet.poker.equity_and_fold import equity
from foldsheet.poker.facing import facing_call_ev
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import PLAIN_INPUTS
from foldsheet.study.grid import Grid
from foldsheet.study.values.notation import Notation
from foldsheet.study.values.value import Value

_MOST_LISTED = 10
_IN_THE_STORY = ("pot", "bet", "equity", "fold", "facing", "invested")


def how_read(grid: Grid) -> list[str]:
    study = grid.study
    lines = {}
    if study.spots is not None:
        lines["spots"] = f"{len(study.spots):,} from {study.spots.place}"
    for_charts = {slot: values for slot, values in study.values.items() if SLOTS[slot].chart}
    for slot, values in ({slot: grid.values[slot] for slot in grid.slots} | for_charts).items():
        lines[slot.replace("_", " ")] = _how_given(grid, slot, values)
    if study.showdown:
        lines["cards"] = equity_source(study.showdown)
    if study.spots is not None and study.spots.labels:
        lines["kept as text"] = ", ".join(study.spots.labels)
    room = max(map(len, lines))
    return [f"{name:{room}}  {text}" for name, text in lines.items()] + _outs_caveats_of(grid)


def footnotes(grid: Grid) -> list[str]:
    """What a table of results rests on, but does not show."""
    listed = {slot: _listed(grid.values[slot], grid.notation) for slot in _assumed(grid)}
    phrases = [f"{slot} {text.replace('Pot', 'pot')}" for slot, text in listed.items()]
    assumed = [f"Assumed: {'; '.join(phrases)}."] if phrases else []
    return assumed + cards_source(grid) + _outs_caveats_of(grid)


def _assumed(grid: Grid) -> list[str]:
    """A row that faces an all-in has no use for a bet or a fold."""
    if not grid.all_ins_faced:
        return list(grid.assumed)
    raising = np.concatenate(
        [rows.spots[np.isnan(rows[entries.no_raise])] for rows in grid.chunks()]
    )
    idle = [slot for slot in ("bet", "fold") if grid.spots.have(slot)[raising].all()]
    return [slot for slot in grid.assumed if slot not in idle]


def cards_source(grid: Grid) -> list[str]:
    showdown = grid.study.showdown
    if showdown is None:
        return []
    if not (showdown.has_equity or showdown.cards.their_range):
        return shorthand_notes(showdown)
    lead = "Counted for" if showdown.cards.their_range else "The equity is that of"
    return [f"{lead} {equity_source(showdown)}.", *shorthand_notes(showdown)]


def also_counted(spot: Figures, notation: Notation) -> list[str]:
    """A sentence on the inputs of one spot that the story of the hand does not tell."""
    slots = (each.name for each in PLAIN_INPUTS if each.name not in _IN_THE_STORY)
    said = conditions_of(slots, spot.given, notation)
    return [f"Counted: {', '.join(said)}."] if said else []


def outs_caveats(given: Mapping[str, Any], shown: Iterable[Expression]) -> list[str]:
    return [str(note) for note in cautions(given, shown) if note.lead == entries.outs.label]


def _outs_caveats_of(grid: Grid) -> list[str]:
    if entries.outs not in grid.entries:
        return []
    streets = [value.amount for value in grid.values["street"]]
    streets += np.unique(grid.spots.entries.get(entries.street.name, [])).tolist()
    may_call_or_raise = "facing" in grid.slots and not grid.only_all_ins
    shown = [equity, *([facing_call_ev] if may_call_or_raise else [])]
    return outs_caveats({entries.outs.name: 1, entries.street.name: streets}, shown)


def _how_given(grid: Grid, slot: str, values: Sequence[Value]) -> str:
    if not values:
        return "each spot's own"
    text = _listed(values, grid.notation)
    if grid.spots.have(slot).any():
        text = f"each spot's own, or else {text}"
    return text if slot in grid.study.values else f"{text} (assumed)"


def _listed(values: Sequence[Value], notation: Notation) -> str:
    if len(values) <= _MOST_LISTED:
        return ", ".join(map(notation.label, values))
    first = ", ".join(map(notation.label, values[:3]))
    return f"{first} … {notation.label(values[-1])} ({len(values):,} values)"
