"""A chart in the words of a raise, where there is no bet to make and no check."""

import re
from dataclasses import replace

from foldsheet.charts.declarations import Chart
from foldsheet.poker import bet, entries, ev
from foldsheet.wording.note import Note

_INSTEAD = {
    "a bet": "a raise",
    "the bet": "the raise",
    "The bet": "The raise",
    "bigger bet": "bigger raise",
    "a check": "a call",
    **{quantity.label: label for quantity, label in ev.LABELS_FOR_A_RAISE.items()},
}
_PHRASE = re.compile(rf"\b({'|'.join(_INSTEAD)})\b")
_SEATS = Note("Seats", f"the sums are the raiser's, so “{entries.facing.word}” is yours.")


def for_raises(chart: Chart) -> Chart:
    headings = {each: reworded(chart.heading(each)) for each in (*chart.shows, *chart.worked)}
    notes = tuple(note._replace(text=reworded(note.text)) for note in chart.notes)
    is_defending = bet.mdf in chart.shows
    return replace(
        chart,
        topic=reworded(chart.topic),
        question=reworded(chart.question),
        hint=reworded(chart.hint),
        notes=(_SEATS, *notes) if is_defending else notes,
        headings=tuple((headings | {bet.bet: "Raise to"}).items()),
        curves=chart.curves and replace(chart.curves, title=reworded(chart.curves.title)),
    )


def reworded(text: str) -> str:
    return _PHRASE.sub(lambda found: _INSTEAD[found[0]], text)
