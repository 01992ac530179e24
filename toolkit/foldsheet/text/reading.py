"""Says how the inputs were read, so that a misreading shows at once."""

from collections.abc import Sequence

from foldsheet.poker import entries
from foldsheet.poker.inputs import SLOTS
from foldsheet.study.assumptions import equity_source
from foldsheet.study.grid import Grid
from foldsheet.study.notation import Notation
from foldsheet.study.values import Value

_MOST_LISTED = 10


def how_read(grid: Grid) -> list[str]:
    study = grid.study
    lines = {}
    if study.spots is not None:
        lines["spots"] = f"{len(study.spots):,} from {study.spots.place}"
    for_charts = {slot: values for slot, values in study.values.items() if SLOTS[slot].chart}
    for slot, values in {**grid.values, **for_charts}.items():
        lines[slot.replace("_", " ")] = _how_given(grid, slot, values)
    if study.showdown:
        lines["cards"] = equity_source(study.showdown)
    if study.spots is not None and study.spots.labels:
        lines["kept as text"] = ", ".join(study.spots.labels)
    room = max(map(len, lines))
    return [f"{name:{room}}  {text}" for name, text in lines.items()]


def assumed(grid: Grid) -> str:
    """A sentence on the main inputs that nobody gave, if there are any."""
    phrases = [f"{slot} {_listed(grid.values[slot], grid.notation)}" for slot in grid.assumed]
    return f"Assumed: {'; '.join(phrases)}." if phrases else ""


def _how_given(grid: Grid, slot: str, values: Sequence[Value]) -> str:
    if not values:
        return "each spot's own"
    text = _listed(values, grid.notation)
    if grid.spots.have(slot).any():
        text = f"each spot's own, or else {text}"
    is_given = slot in grid.study.values or (slot == entries.facing.name and not values[0].amount)
    return text if is_given else f"{text} (assumed)"


def _listed(values: Sequence[Value], notation: Notation) -> str:
    if len(values) <= _MOST_LISTED:
        return ", ".join(map(notation.label, values))
    first = ", ".join(map(notation.label, values[:3]))
    return f"{first} … {notation.label(values[-1])} ({len(values):,} values)"
