"""A spot in full: what it was, what came of it, and a table and plots of its sizes."""

from dataclasses import replace

from foldsheet.phrasing import capitalised, counted
from foldsheet.printing.layout import HEADING, HINT, Block, Row, Run, Stack, Text, TextStyle, strong
from foldsheet.printing.report import sentences
from foldsheet.printing.report.ledger import PITCH, ledger_of
from foldsheet.printing.report.plots import LEAST_HEIGHT, plots_of
from foldsheet.printing.report.spot import Spot
from foldsheet.printing.report.tables import SIZE
from foldsheet.sizing.sizing import is_range_header
from foldsheet.wording.ranges import equity_source

_TITLE = replace(HEADING, size=11.5)
_FACTS = replace(HINT, size=8.5, leading=1.25)
_VERDICT = TextStyle(size=9, leading=1.28)
_TABLE_WIDTH, _NARROWEST_PLOT, _GUTTER, _GAP = 328, 160, 16, 4
_MOST_NOTE_LINES = 6


def least_height(sizes: int) -> float:
    """The least height of any card with so many sizes, which is known long before the card is."""
    lines = _TITLE.line_height + _FACTS.line_height + _VERDICT.line_height
    return lines + (sizes + 2) * SIZE * PITCH[0]


class Analysis:
    """All of a card but its head. It is the same in the group's report and in a member's."""

    def __init__(self, spot: Spot, width: float) -> None:
        said = [*sentences.on_the_play(spot), *sentences.on_the_best(spot)]
        self.words = Stack([Text(said, _VERDICT), Text(sentences.on_doubts(spot), _FACTS)], gap=1.5)
        self.table, self.width = ledger_of(spot), width
        self.left = max(self.table.width(), _TABLE_WIDTH)
        self.right = width - _GUTTER - self.left
        self.is_beside = self.right >= _NARROWEST_PLOT
        self.plots = plots_of(spot, stacked=self.is_beside)

    def parts(self, height: float) -> list[Block]:
        """The words, the plots and what fits of the table; then the rest of the table, in parts."""
        words, shares = self.words, [self.left, self.right]
        if not len(self.table):
            return [words]
        if not self.plots and self.table.width() <= self.right:
            return [Row([words, self.table], shares, _GUTTER)]
        room = (
            height - words.height(self.left) - _GAP - (LEAST_HEIGHT + _GAP) * (not self.is_beside)
        )
        first, *rest = self.table.parts(self.width, room)
        text = Stack([words, first], _GAP)
        if self.is_beside:
            return [Row([text, Stack(self.plots, gap=0)], shares, _GUTTER), *rest]
        return [Stack([text, Row(self.plots)], _GAP) if self.plots else text, *rest]


def card_of(spot: Spot, analysis: Analysis, height: float) -> list[Block]:
    """One block, or several if the sizes are too many for a page."""
    names = Run("".join(f" · {name}" for name in spot.names), tone="ink")
    head = Stack([Text([Run(f"Spot {spot.number}"), names], _TITLE, 2), *_facts(spot)], gap=1.5)
    first, *rest = analysis.parts(height - head.height(analysis.width) - _GAP)
    again = Text(f"Spot {spot.number}, continued", replace(_TITLE, tag="p"))
    return [Stack([head, first], _GAP), *(Stack([again, part], _GAP) for part in rest)]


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
