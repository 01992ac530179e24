"""The report's tables and plots, in which a rate stands beside its count and its interval."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from foldsheet.analysis.histories import rates
from foldsheet.analysis.histories.hand import STREETS, STRENGTHS
from foldsheet.analysis.histories.leaks import FEWEST_BETS
from foldsheet.analysis.histories.rates import SIZE_BANDS, BetKind, Count, Counts, Viewpoint
from foldsheet.analysis.histories.report import (
    ALL_BETS,
    FEWEST_SHOWN,
    PARTS,
    STREETS_AFTER_FLOP,
    HandsReport,
)
from foldsheet.analysis.histories.wording import day_name, interval
from foldsheet.formula.arrays import Figures
from foldsheet.poker import entries
from foldsheet.render.frame import Frame
from foldsheet.render.layout.blocks import Block, Row
from foldsheet.render.layout.marks import Box, Circle, Line, Mark
from foldsheet.render.layout.plot import Plot, Scale, Series
from foldsheet.render.layout.table import Cell, Column, TableBlock
from foldsheet.render.theme import Theme
from foldsheet.study.branding import PrintSettings
from foldsheet.study.colours import WHITE
from foldsheet.study.values.notation import rounded, whole_percent, with_plus

_SIZES = (9.5, 9, 8.5, 8)  # of type; a table takes the first that fits the page
_NARROWEST_PAGE = Frame(PrintSettings(), portrait=True).width
_MOST_WEEKS = 8  # the workbook has them all
_OWNERS = {Viewpoint.POOL: "The pool", Viewpoint.OPPONENTS: "Against your bets"}
_OTHER_BETS = {BetKind.RAISE: "Raises", BetKind.MULTIWAY: "Multiway"}


def by_situation(report: HandsReport, viewpoint: Viewpoint) -> TableBlock:
    """The splits that have enough bets on some street, and then the other kinds of bet."""
    first_bets = report.counts(viewpoint)
    rows = {
        f"{part.capitalize()}{' of pot' * (split == 'size')}": first_bets.where(**{split: part})
        for split in ("line", "position", "pot_type", "size")
        for part in PARTS[split]
    }
    rows |= {name: report.counts(viewpoint, kind) for kind, name in _OTHER_BETS.items()}
    rows = {name: counts for name, counts in rows.items() if _is_enough(counts)}
    return by_street(Column("", [*rows], left=True), [*rows.values()], viewpoint)


def by_street(names: Column, rows: Sequence[Counts], viewpoint: Viewpoint) -> TableBlock:
    columns = [names]
    for street in STREETS_AFTER_FLOP:
        counts = [row.where(street=street).total for row in rows]
        columns += rate_columns(counts, viewpoint, STREETS[street].capitalize())
    return table(columns)


def steals(report: HandsReport) -> TableBlock:
    seats = [
        line.part
        for line in report.lines(Viewpoint.POOL, "position", BetKind.STEAL)
        if line.count.bets >= FEWEST_SHOWN
    ]
    columns = [Column("Opened from", seats, left=True)]
    for viewpoint, owner in _OWNERS.items():
        by_seat = report.counts(viewpoint, BetKind.STEAL).by("position")
        counts = [by_seat[seat].total for seat in seats]
        columns += rate_columns(counts, viewpoint, owner)[:-1]  # a steal is no pure bluff
    return table(columns)


def on_the_river(report: HandsReport, own: Viewpoint, pool: Viewpoint) -> TableBlock:
    """All bets, and each size and line of which you or the pool have enough."""
    sides = {"You": report.counts(own), "The pool": report.counts(pool)}
    wanted: dict[str, dict[str, str]] = {ALL_BETS: {}}
    wanted |= {p.capitalize(): {s: p} for s in ("size", "line") for p in PARTS[s]}
    rows = {
        name: [counts.where(**where).total for counts in sides.values()]
        for name, where in wanted.items()
    }
    rows = {name: own for name, own in rows.items() if max(e.bets for e in own) >= FEWEST_SHOWN}
    columns = [Column("Size or line", [*rows], left=True)]
    for at, group in enumerate(sides):
        counts = [each[at] for each in rows.values()]
        columns += rate_columns(counts, own, group)
        if own.is_a_call:
            columns.append(_column("Big blinds", counts, _winnings, group))
    return table([_with_bold(column, [name == ALL_BETS for name in rows]) for column in columns])


def size_tells(report: HandsReport) -> TableBlock:
    sides = {"You": Viewpoint.RIVER_BETS, "The pool, when called": Viewpoint.POOL_SHOWN}
    found = {group: report.counts(each).by("strength") for group, each in sides.items()}
    rows = [s for s in STRENGTHS if any(e[s].total.bets >= FEWEST_SHOWN for e in found.values())]
    columns = [Column("Hand", rows, left=True)]
    for group, by_strength in found.items():
        counts = [_with_large_as_hits(by_strength[row]) for row in rows]
        columns += [
            _column("Bets", counts, _bets, group, is_a_count=True),
            _column("Typical size", counts, _typical_size, group),
            _column("60% of pot or more", counts, lambda n: _rate(rates.figures_of(n)), group),
            _column("Likely", counts, lambda n: _interval(rates.figures_of(n)), group, "muted"),
        ]
    return table(columns)


def _with_large_as_hits(counts: Counts) -> Count:
    large = sum(counts.where(size=band).total.bets for band in SIZE_BANDS[2:])
    return counts.total._replace(hits=large)


def weeks(report: HandsReport) -> TableBlock:
    latest = dict([*report.weeks.items()][-_MOST_WEEKS:])
    columns = [
        Column("Week of", [day_name(week) for week in latest], left=True),
        Column("Hands", [f"{hands:,}" for hands in latest.values()]),
    ]
    groups = {
        Viewpoint.DEFENCE: "Your defence",
        Viewpoint.CALLS: "Your river calls",
        Viewpoint.SHOWN: "Your called river bets",
    }
    for viewpoint, group in groups.items():
        counts = report.weekly.where(viewpoint=viewpoint, kind=BetKind.FIRST_BET).by("week")
        columns += rate_columns([counts[week].total for week in latest], viewpoint, group)
    return table(columns)


def rate_columns(counts: Sequence[Count], viewpoint: Viewpoint, group: str = "") -> list[Column]:
    measure = rates.MEASURES[viewpoint]

    def column(heading: str, text: Callable[[Figures], str], tone: str = "") -> Column:
        return _column(heading, counts, lambda n: text(rates.figures_of(n, viewpoint)), group, tone)

    def benchmark(model: Figures) -> str:
        return whole_percent(model.number(measure.benchmark))

    return [
        _column("Bets", counts, _bets, group, is_a_count=True),
        column(measure.outcome, _rate),
        column("Likely", _interval, "muted"),
        column(measure.benchmark_label, benchmark, "lead"),
    ]


def table(columns: Sequence[Column]) -> TableBlock:
    tables = [TableBlock(columns, size, keys=0, pitch=(1.55, 1.95), air=0.3) for size in _SIZES]
    return next((each for each in tables if each.width() <= _NARROWEST_PAGE), tables[-1])


def _column(
    heading: str,
    counts: Sequence[Count],
    text: Callable[[Count], str],
    group: str = "",
    tone: str = "",
    *,
    is_a_count: bool = False,
) -> Column:
    """Figures that rest on few bets are grey, and those of a handful are left out."""
    texts = [text(n) if n.bets >= (1 if is_a_count else FEWEST_SHOWN) else "" for n in counts]
    tones = [tone if count.bets >= FEWEST_BETS else "muted" for count in counts]
    cells = [Cell(each, tone=own) for each, own in zip(texts, tones, strict=True)]
    return Column(heading, cells, group=group)


def _with_bold(column: Column, are_bold: Sequence[bool]) -> Column:
    cells = (Cell(cell) if isinstance(cell, str) else cell for cell in column.cells)
    pairs = zip(cells, are_bold, strict=True)
    return replace(column, cells=[cell._replace(strong=is_bold) for cell, is_bold in pairs])


def _is_enough(counts: Counts) -> bool:
    return any(each.total.bets >= FEWEST_SHOWN for each in counts.by("street").values())


def _bets(count: Count) -> str:
    return f"{count.bets:,}"


def _typical_size(count: Count) -> str:
    return whole_percent(rates.typical_size(count))


def _winnings(count: Count) -> str:
    return with_plus(rounded(count.winnings, 0))


def _rate(figures: Figures) -> str:
    return whole_percent(figures.number(rates.rate))


def _interval(figures: Figures) -> str:
    return interval(figures.number(rates.low), figures.number(rates.high))


# Measured rates and their intervals, drawn over the model's curve.

_LARGEST_SIZE = 2.0  # a larger typical size is left to the table
_CURVE = np.linspace(0, _LARGEST_SIZE, 41)
_ACROSS = Scale(
    0, _LARGEST_SIZE, [(0, "0"), (0.5, "½"), (1, "pot"), (1.5, "1½"), (2, "2×")], "Size of the bet"
)
_HEIGHT = 150.0
_ASIDE = 2.5  # keeps a second viewpoint's interval clear of the first's


class Estimate(NamedTuple):
    size: float
    rate: float
    low: float
    high: float
    is_second: bool


@dataclass(frozen=True)
class EstimatePlot(Plot):
    estimates: Sequence[Estimate] = ()

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        yield from super().draw(width, height, theme)
        layout = self.drawn(Box(0, 0, width, height))
        for each in self.estimates:
            x = layout.across(each.size) + _ASIDE * each.is_second
            colour = theme.opposite if each.is_second else theme.ink
            yield Line([(x, layout.down(each.low)), (x, layout.down(each.high))], colour, 0.9)
            yield Circle(
                x, layout.down(each.rate), 2.1, WHITE if each.is_second else colour, colour, 1
            )


def plots_by_street(report: HandsReport, *viewpoints: Viewpoint) -> Block | None:
    """Dots are the first viewpoint, and rings a second. None if there is no point to draw."""
    measure = rates.MEASURES[viewpoints[0]]
    curve = Figures({entries.bet_share.name: _CURVE, entries.defenders.name: 1})[measure.benchmark]
    ticks = [(share, whole_percent(share)) for share in (0, 0.25, 0.5, 0.75, 1)]
    plots = [
        EstimatePlot(
            _ACROSS,
            Scale(0, 1, ticks, STREETS[street].capitalize()),
            [Series(measure.benchmark_label, _CURVE.tolist(), curve.tolist())],
            f"{measure.outcome} on the {STREETS[street]}, by size; the table gives the figures",
            heights=(_HEIGHT, _HEIGHT),
            size=8,
            estimates=[*_estimates(report, viewpoints, street)],
        )
        for street in STREETS_AFTER_FLOP
    ]
    return Row(plots, gap=8) if any(plot.estimates for plot in plots) else None


def _estimates(
    report: HandsReport, viewpoints: Sequence[Viewpoint], street: int
) -> Iterator[Estimate]:
    for viewpoint in viewpoints:
        for line in report.lines(viewpoint, "size"):
            size = rates.typical_size(line.count)
            if line.street == street and line.count.bets >= FEWEST_SHOWN and size <= _LARGEST_SIZE:
                number = rates.figures_of(line.count, viewpoint).number
                shares = number(rates.rate), number(rates.low), number(rates.high)
                yield Estimate(size, *shares, viewpoint != viewpoints[0])
