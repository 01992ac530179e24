"""A spot in full: what it was, what came of it, and a table and plots of its sizes."""

from dataclasses import replace

from foldsheet.phrasing import capitalised, counted
from foldsheet.printing.layout import HEADING, HINT, Block, Row, Run, Stack, Style, Text, strong
from foldsheet.printing.report import sentences
from foldsheet.printing.report.ledger import PITCH, ledger_of
from foldsheet.printing.report.plots import LEAST_HEIGHT, plots_of
from foldsheet.printing.report.spot import Spot
from foldsheet.printing.report.tables import SIZE
from foldsheet.sizing.sizing import is_range_header
from foldsheet.wording.assumptions import equity_source

_TITLE = replace(HEADING, size=11.5)
_FACTS = replace(HINT, size=8.5, leading=1.25)
_VERDICT = Style(size=9, leading=1.28)
_TABLE_WIDTH, _NARROWEST_PLOT, _GUTTER, _GAP = 328, 160, 16, 4
_MOST_NOTE_LINES = 6


def least_height(sizes: int) -> float:
    """The least height of any card with so many sizes, which is known long before the card is."""
    lines = _TITLE.line_height + _FACTS.line_height + _VERDICT.line_height
    return lines + (sizes + 2) * SIZE * PITCH[0]


def card_of(spot: Spot, width: float, height: float) -> list[Block]:
    """One block, or several if the sizes are too many for a page."""
    names = Run("".join(f" · {name}" for name in spot.names), tone="ink")
    head = Stack([Text([Run(f"Spot {spot.number}"), names], _TITLE, 2), *_facts(spot)], gap=1.5)
    said = [*sentences.on_the_play(spot), *sentences.on_the_best(spot)]
    words = Stack([Text(said, _VERDICT), Text(sentences.on_doubts(spot), _FACTS)], gap=1.5)
    table = ledger_of(spot)
    if not len(table):
        return [Stack([head, words], gap=_GAP)]

    left = max(table.width(), _TABLE_WIDTH)
    right = width - _GUTTER - left
    is_beside = right >= _NARROWEST_PLOT
    above = head.height(width) + words.height(left if is_beside else width) + 2 * _GAP
    first, *rest = table.parts(width, height - above - (LEAST_HEIGHT + _GAP) * (not is_beside))
    plots = plots_of(spot, stacked=is_beside)
    body: list[Block] = [words, first, *([Row(plots)] if plots else [])]
    if not spot.sizes:
        body = [Row([words, first], [left, right], _GUTTER)] if first.width() <= right else body
    elif is_beside:
        body = [Row([Stack([words, first], _GAP), Stack(plots, gap=0)], [left, right], _GUTTER)]
    again = Text(f"Spot {spot.number}, continued", replace(_TITLE, tag="p"))
    return [Stack([head, *body], _GAP), *(Stack([again, part], _GAP) for part in rest)]


def _facts(spot: Spot) -> list[Text]:
    sizing = spot.among.sizing
    facts = list(spot.facts.values())
    notes = {f"{header}: ": text for header, text in spot.notes.items()}
    if cards := sizing.showdown(spot.index):
        if not any(map(is_range_header, spot.notes)):
            notes = {"Equity from ": equity_source(cards), **notes}
        elif cards.hand:
            facts.append(f"they have {counted((cards.met > 0).sum(), 'combination')}")
    if sizing.lines is not None:
        facts.append(f"list row {sizing.lines[spot.index]}")
    runs = [run for lead, text in notes.items() for run in (" · ", strong(lead), text)]
    texts = [Text(capitalised(" · ".join(facts)), _FACTS, 3)]
    if runs:
        texts.append(Text(runs[1:], _FACTS, _MOST_NOTE_LINES))
    return texts
