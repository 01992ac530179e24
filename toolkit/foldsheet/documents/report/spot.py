"""A spot in full: what it was, what came of it, and a table and a plot of its sizes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from foldsheet.analysis.listing import NO_FIGURE
from foldsheet.analysis.sizing import played, tried, verdict, wording
from foldsheet.analysis.sizing.sizing import is_range_header
from foldsheet.analysis.sizing.spot import ReportedSpot
from foldsheet.analysis.wording.ranges import combinations_text, equity_source
from foldsheet.base.phrasing import capitalised
from foldsheet.documents.report.findings import SIZE
from foldsheet.formula.expression import all_of, is_blank
from foldsheet.poker import bet, entries
from foldsheet.poker.facing import ends_the_betting, faces_bet
from foldsheet.poker.quantity import Unit
from foldsheet.poker.solver.game import FOLD
from foldsheet.render.layout.blocks import Block, Row, Stack
from foldsheet.render.layout.plot import Plot, Ring, Scale, Series, round_scale
from foldsheet.render.layout.table import Cell, Column, TableBlock
from foldsheet.render.layout.text import HEADING, HINT, Run, Text, TextStyle, strong
from foldsheet.study.values.notation import axis_percent, rounded, whole_percent

PITCH = (1.3, 1.62)


def ledger_of(spot: ReportedSpot) -> TableBlock | None:
    if not spot.sizes:
        return None
    columns = [
        Column("Size", spot.sizes, left=True),
        _figures(
            spot, "Raise to" if spot[faces_bet] else "Bet", spot.by_size(tried.bet), Unit.AMOUNT
        ),
        *(_solved(spot) if spot.solved else _needs(spot)),
    ]
    if spot.played_row is not None:
        tags = ["played" * (row == spot.played_row) for row in range(len(spot.sizes))]
        columns.append(Column("", [Cell(tag, strong=True, tone="lead") for tag in tags], left=True))
    return TableBlock(columns, SIZE, marked_row=spot.played_row, pitch=PITCH)


def _solved(spot: ReportedSpot) -> Iterator[Column]:
    solved = spot.solved
    move = solved[0].solution.bet
    defended = [1 - each.solution.their_share(FOLD) for each in solved]
    yield _shares("They defend", defended)
    yield _shares("MDF", [each.spot.number(bet.mdf) for each in solved])
    yield _shares(
        f"{capitalised(move)}s", [s.solution.range_share(move) for s in solved], "Your range"
    )
    yield _figures(spot, "EV", [each.solution.range_ev for each in solved], Unit.GAIN, "Your range")
    if solved[0].cards.cards.hand:
        yield _shares(
            f"{capitalised(move)}s", [s.hand_moves.get(move, 0) for s in solved], "This hand"
        )
        for each in [move, *solved[0].hand_evs.keys() - {move, FOLD}]:
            evs = [s.hand_evs[each] for s in solved]
            yield _figures(spot, f"EV, {each}", evs, Unit.GAIN, "This hand")


def _needs(spot: ReportedSpot) -> Iterator[Column]:
    expected = "Expected" if spot[played.is_described] else "At MDF"
    if spot[played.is_made_without_equity]:
        yield _figures(spot, expected, spot.by_size(tried.fold), Unit.SHARE, "Folds")
        return
    needed = "A bluff needs" if spot[played.lacks_equity] else "Needed"
    yield _figures(spot, needed, spot.by_size(tried.breakeven_fold), Unit.NEED, "Folds")
    yield _figures(spot, expected, spot.by_size(tried.fold), Unit.SHARE, "Folds")
    if not spot[played.lacks_equity]:
        called = "Equity when called"
        yield _figures(spot, "Needed", spot.by_size(tried.required_equity), Unit.NEED, called)
        yield _figures(spot, "Expected", spot.by_size(tried.equity), Unit.SHARE, called)
    if spot[verdict.shows_ev]:
        yield _figures(spot, "EV on these assumptions", spot.by_size(tried.tried_ev), Unit.GAIN)


def _figures(
    spot: ReportedSpot, heading: str, numbers: Sequence[float], unit: Unit, group: str = ""
) -> Column:
    tones = ["second" if unit is Unit.GAIN and number < 0 else "" for number in numbers]
    texts = (spot.notation.figure(number, unit) for number in numbers)
    heading = (
        spot.notation.heading(heading, unit) if spot.notation.prizes and unit.is_worth else heading
    )
    return Column(
        heading, [Cell(t, tone=tone) for t, tone in zip(texts, tones, strict=True)], group=group
    )


def _shares(heading: str, shares: Sequence[float], group: str = "") -> Column:
    texts = [NO_FIGURE if is_blank(share) else whole_percent(share) for share in shares]
    return Column(heading, texts, group=group)


# A spot's plot by size: their defence beside MDF, or the folds expected beside those needed.

_LEAST_HEIGHT = 76.0
_MORE_FOR_A_SIZE = 10.0  # so that it is about as tall as the table beside it
_TYPE_SIZE = 8


def plot_of(spot: ReportedSpot) -> Plot | None:
    if spot.solved:
        title = "They defend"
        lines = {
            "Solved": [1 - each.solution.their_share(FOLD) for each in spot.solved],
            "MDF": [each.spot.number(bet.mdf) for each in spot.solved],
        }
    else:
        title, expected = "Folds", "Expected" if spot[played.is_described] else "At MDF"
        lines = {expected: spot.by_size(tried.fold), "Needed": spot.by_size(tried.breakeven_fold)}
    first = next(iter(lines.values()))
    if sum(map(math.isfinite, first)) < 2 or spot[played.is_made_without_equity]:
        return None
    xs, across = _sizes(spot)
    highest = max(0.1, *(y for ys in lines.values() for y in ys if math.isfinite(y)))
    row = spot.played_row
    return Plot(
        across,
        round_scale(0, highest, axis_percent, title, steps=3),
        [Series(label, xs, ys) for label, ys in lines.items()],
        f"{title}, by size: {' beside '.join(lines)}",
        [Ring(xs[row], first[row])] if row is not None and math.isfinite(first[row]) else [],
        (_LEAST_HEIGHT, _LEAST_HEIGHT + _MORE_FOR_A_SIZE * max(0, min(len(xs), 10) - 4)),
        _TYPE_SIZE,
    )


def _sizes(spot: ReportedSpot) -> tuple[list[float], Scale]:
    """Bets go by their share of the pot, and raises by their multiple of the bet faced."""
    if facing := spot[entries.facing]:
        xs = [amount / facing for amount in spot.by_size(tried.bet)]
        scale = round_scale(min(xs), max(xs), _times, steps=4)
    else:
        xs = spot.by_size(tried.size)
        scale = round_scale(0, max(xs), _of_pot, steps=4)
    # The axis stops at the largest size, so that the lines end beside their labels.
    ticks = [tick for tick in scale.ticks if tick[0] <= max(xs) * 1.000001]
    return xs, replace(scale, high=max(xs), ticks=ticks)


def _of_pot(share: float) -> str:
    return _times(share) if share > 1 else {0.0: "0", 1.0: "pot"}.get(share) or axis_percent(share)


def _times(multiple: float) -> str:
    return rounded(multiple, 6, trimmed=True) + "×"


_TITLE = replace(HEADING, size=11.5)
_FACTS = replace(HINT, size=8.5, leading=1.25)
_VERDICT = TextStyle(size=9, leading=1.28)
_TABLE_WIDTH, _NARROWEST_PLOT, _GUTTER, _GAP = 350, 130, 16, 4
_MOST_NOTE_LINES = 6
_POSITION_IS_MOOT = all_of(faces_bet, ends_the_betting)


def least_height(sizes: int) -> float:
    """The least height of any card with so many sizes, which is known long before the card is."""
    lines = _TITLE.line_height + _FACTS.line_height + _VERDICT.line_height
    return lines + (sizes + 2) * SIZE * PITCH[0] * bool(sizes)


class Analysis:
    """All of a card but its head. It is the same in the group's report and in a member's."""

    def __init__(self, spot: ReportedSpot, width: float) -> None:
        tone = "second" if spot[verdict.is_mistake] else "lead"
        played, grade = (
            f"{each} ".lstrip() for each in (wording.what_was_played(spot), wording.grade(spot))
        )
        self.words = Text([strong(played), strong(grade, tone), wording.reasons(spot)], _VERDICT)
        self.table, self.plot, self.width = ledger_of(spot), plot_of(spot), width

    def parts(self, height: float) -> list[Block]:
        """The words, the plot and what fits of the table; then the rest of the table, in parts."""
        if self.table is None:
            return [self.words]
        left = min(self.width, max(self.table.width(), _TABLE_WIDTH))
        right = self.width - _GUTTER - left
        first, *rest = self.table.parts(self.width, height - self.words.height(self.width) - _GAP)
        if right < _NARROWEST_PLOT:
            return [Stack([self.words, first], _GAP), *rest]
        beside = Row([first, self.plot or Stack([])], [left, right], _GUTTER)
        return [Stack([self.words, beside], _GAP), *rest]


def card_of(spot: ReportedSpot, analysis: Analysis, height: float) -> list[Block]:
    """One block, or several if the sizes are too many for a page."""
    names = Run("".join(f" · {name}" for name in spot.names), tone="ink")
    head = Stack([Text([Run(f"Spot {spot.number}"), names], _TITLE, 2), *_facts(spot)], gap=1.5)
    first, *rest = analysis.parts(height - head.height(analysis.width) - _GAP)
    again = Text(f"Spot {spot.number}, continued", replace(_TITLE, tag="p"))
    return [Stack([head, first], _GAP), *(Stack([again, part], _GAP) for part in rest)]


def _facts(spot: ReportedSpot) -> list[Text]:
    sizing = spot.among.sizing
    facts = list(spot.facts.values())
    notes = {f"{header}: ": text for header, text in spot.notes.items()}
    if cards := sizing.showdown(spot.index):
        if not any(map(is_range_header, spot.notes)):
            notes = {"Equity from ": equity_source(cards), **notes}
        elif cards.hand:
            facts.append(f"they have {combinations_text(cards.held.sum())}")
        if spot.solved and not cards.cards.act and not spot[_POSITION_IS_MOOT]:
            facts.append("you act last (assumed)")
    if sizing.lines is not None:
        facts.append(f"list row {sizing.lines[spot.index]}")
    runs = [run for lead, text in notes.items() for run in (" · ", strong(lead), text)]
    texts = [Text(capitalised(" · ".join(facts)), _FACTS, 3)]
    if runs:
        texts.append(Text(runs[1:], _FACTS, _MOST_NOTE_LINES))
    return texts
