"""The opening pages: a summary, each member's totals, and a line on each spot."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from foldsheet.analysis.sizing import passive, played, totals, verdict
from foldsheet.analysis.sizing.sizing import Sizing
from foldsheet.analysis.sizing.spot import ReportedSpot, one_line
from foldsheet.analysis.sizing.wording import in_pots, leaks_among, summary
from foldsheet.documents.figures import headline_figures, note_text
from foldsheet.formula.expression import ONE, Expression, all_of
from foldsheet.poker.facing import faces_bet, facing_call_equity
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.solved import NEAR_TIE
from foldsheet.render.fonts import shortened
from foldsheet.render.layout.blocks import Block, Stack
from foldsheet.render.layout.paging import Section
from foldsheet.render.layout.table import Cell, Column, TableBlock


def of_mistakes(spots: Sequence[ReportedSpot], most: float) -> list[Column]:
    """`most` is the loss that fills a bar."""
    return [
        _played(spots),
        *of_best_plays(spots),
        Column(verdict.given_up.label, [spot.worth(spot[verdict.given_up]) for spot in spots]),
        _in_pots(spots, verdict.cost),
        Column("", [Cell(bar=spot[verdict.cost] / most) for spot in spots]),
    ]


def of_right_plays(spots: Sequence[ReportedSpot]) -> list[Column]:
    grades = Column("Verdict", [spot[verdict.verdict] for spot in spots], left=True)
    return [_played(spots), grades, _basis(spots), _in_pots(spots, verdict.cost)]


def of_best_plays(spots: Sequence[ReportedSpot]) -> list[Column]:
    return [_leading("Best", [spot.best_play for spot in spots]), _basis(spots)]


def of_sizes(spots: Sequence[ReportedSpot]) -> list[Column]:
    best = [spot.sizes[spot.range_row or 0] for spot in spots]
    return [_played(spots), _leading("Range's best", best), _in_pots(spots, verdict.size_cost)]


def of_bets(spots: Sequence[ReportedSpot]) -> list[Column]:
    lacks_equity = played.lacks_equity
    return [
        _played(spots),
        _figures(spots, "Needed", played.breakeven_fold, "Folds", played.is_made_without_equity),
        _figures(spots, "Expected", played.fold, "Folds"),
        _figures(spots, "Needed", played.required_equity, "Equity when called", lacks_equity),
        _figures(spots, "Expected", played.equity, "Equity when called", lacks_equity),
    ]


def of_calls(spots: Sequence[ReportedSpot]) -> list[Column]:
    return [
        _played(spots),
        _figures(spots, "A call needs", facing_call_equity, "Equity"),
        _figures(spots, "The hand has", passive.raw_equity, "Equity", passive.lacks_equity),
    ]


def of_others(spots: Sequence[ReportedSpot]) -> list[Column]:
    return [_played(spots), _basis(spots)]


def _played(spots: Sequence[ReportedSpot]) -> Column:
    return Column("Played", [spot.play for spot in spots], left=True)


def _basis(spots: Sequence[ReportedSpot]) -> Column:
    return Column("Basis", [Cell(spot[verdict.basis], tone="muted") for spot in spots], left=True)


def _leading(heading: str, texts: Sequence[str]) -> Column:
    return Column(heading, [Cell(text, strong=True, tone="lead") for text in texts], left=True)


def _in_pots(spots: Sequence[ReportedSpot], figure: Quantity) -> Column:
    return Column(verdict.cost.label, [Cell(in_pots(spot[figure]), strong=True) for spot in spots])


def _figures(
    spots: Sequence[ReportedSpot],
    heading: str,
    figure: Quantity,
    group: str,
    unless: Expression | None = None,
) -> Column:
    texts = [
        "" if unless and spot[unless] else spot.notation.figure(spot[figure], figure.unit)
        for spot in spots
    ]
    return Column(heading, texts, group=group)


# The report's two kinds of table.

SIZE = 8.5
ROW_HEIGHT = SIZE * 1.5
_NARROWEST_NAME = 60
_WIDEST_FIGURE = 80
_MOST_SPARE = 16  # for a column of figures; what is left goes to the names

PageOf = Callable[[ReportedSpot], int]


@dataclass(frozen=True)
class NamesTable(TableBlock):
    """A table with a row for each spot or member."""

    names_at: int = 0

    def widths(self, width: float) -> list[float]:
        widths, spare = super().widths(0), width - self.width()
        figures = range(self.names_at + 1, len(widths))
        for index in figures:
            widths[index] += min(_MOST_SPARE, spare / len(widths))
        roomy = self.has_bars.index(True) if any(self.has_bars) else self.names_at
        widths[roomy] += width - sum(widths)
        return widths


def spot_listing(
    spots: Sequence[ReportedSpot], columns: list[Column], page_of: PageOf, width: float
) -> TableBlock:
    """A table of these columns, between each spot's number and name and its page."""
    numbers = Column("Spot", [spot.number for spot in spots], left=True)
    names = Column("", [" · ".join(spot.names) for spot in spots], left=True)
    pages = Column("Page", [Cell(str(page_of(s)), link=page_of(s), tone="lead") for s in spots])
    return listing([numbers, names, *columns, pages], 1, width)


def listing(columns: list[Column], names_at: int, width: float) -> TableBlock:
    """Names are cut to the room that the figures leave. Vast amounts make way for them."""
    names, others = columns[names_at], [*columns[:names_at], *columns[names_at + 1 :]]
    if _table(others).width() > width - _NARROWEST_NAME:
        others = [each for each in others if _table([each]).width() <= _WIDEST_FIGURE]
    figures = _table(others)
    room = width - figures.width() - 2 * figures.padding - 1
    cells = [shortened(str(name), room, SIZE, strong=not names_at) for name in names.cells]
    others.insert(names_at, replace(names, cells=cells))
    return _table(others, names_at)


def _table(columns: list[Column], names_at: int = 0) -> NamesTable:
    return NamesTable(columns, SIZE, pitch=(ROW_HEIGHT / SIZE,) * 2, names_at=names_at)


class _Kind(NamedTuple):
    """A table of the findings. A spot is listed in the first whose condition holds."""

    holds: Expression
    title: str
    hint: str
    columns: Callable[[Sequence[ReportedSpot]], list[Column]]


def _kinds(largest_loss: float) -> list[_Kind]:
    return [
        _Kind(
            totals.mistakes,
            "Which mistakes cost the most?",
            "Against the ranges that were given. Other ranges could change a verdict.",
            partial(of_mistakes, most=largest_loss),
        ),
        _Kind(
            verdict.is_graded,
            "Which spots were played well?",
            f"The best play, or within {NEAR_TIE} pots of it.",
            of_right_plays,
        ),
        _Kind(
            verdict.has_best,
            "Which play is best?",
            "Spots with no play made.",
            of_best_plays,
        ),
        _Kind(
            all_of(verdict.is_assumed, played.was_played),
            "What did the other bets need?",
            "To break even, against giving up. They are not graded. With no equity, the folds "
            "needed are a pure bluff's; with no opponent, those expected are at MDF.",
            of_bets,
        ),
        _Kind(
            all_of(verdict.is_assumed, faces_bet),
            "What did the other calls need?",
            "They are not graded. With cards to come, a hand may realise more or less than this.",
            of_calls,
        ),
        _Kind(ONE, "Which spots are left?", "Their pages give each size.", of_others),
    ]


_COSTLY_SIZES = _Kind(
    all_of(verdict.is_solved, verdict.size_cost > NEAR_TIE),
    "Which sizes cost the range most?",
    "If the whole range had just the size played, and not its best one. This is not counted as a "
    "mistake, as one hand may suit another size.",
    of_sizes,
)


def findings(
    sizing: Sizing, spots: Sequence[ReportedSpot], page_of: PageOf, width: float
) -> Iterator[Block | Section]:
    yield _headline(sizing)
    if notes := summary(sizing):
        yield Stack([note_text(note) for note in notes], gap=3)
    if len(sizing.totals) > 1 and sizing.count(verdict.is_graded):
        yield _members(sizing, width)

    def section(kind: _Kind, some: list[ReportedSpot]) -> Section:
        def part(rows: slice) -> TableBlock:
            return spot_listing(some[rows], kind.columns(some[rows]), page_of, width)

        return Section(kind.title, kind.hint, len(some), part)

    left = [spots[index] for index in sizing.ranking]
    for kind in _kinds(sizing.comparison.of_spot(totals.cost_of_mistakes).max()):
        yield section(kind, [spot for spot in left if spot[kind.holds]])
        left = [spot for spot in left if not spot[kind.holds]]
        if kind.holds is verdict.is_graded:
            costly = (spot for spot in spots if spot[_COSTLY_SIZES.holds])
            yield section(_COSTLY_SIZES, sorted(costly, key=lambda spot: -spot[verdict.size_cost]))


def _headline(sizing: Sizing) -> Block:
    sums = {each: sum(total.sums[each] for total in sizing.totals) for each in totals.SUMMED}
    members = sum(map(bool, set(sizing.labels.get(sizing.member_header or "", ()))))
    spots = "spot" if len(sizing) == 1 else "spots"
    figures = {f"{spots} from {members:,} members" if members > 1 else spots: f"{len(sizing):,}"}
    figures["graded"] = f"{sums[totals.graded]:,.0f}"
    if sums[totals.graded]:
        figures["mistake" + "s" * (sums[totals.mistakes] != 1)] = f"{sums[totals.mistakes]:,.0f}"
        figures["pots lost to mistakes"] = in_pots(sums[totals.cost_of_mistakes])
    return headline_figures(figures)


def _members(sizing: Sizing, width: float) -> Section:
    most = max(total.sums[totals.cost_of_mistakes] for total in sizing.totals)

    def part(rows: slice) -> TableBlock:
        members = sizing.totals[rows]

        def count(figure: Quantity) -> Column:
            return Column(figure.label, [f"{m.sums[figure]:,.0f}" for m in members])

        costs = [each.sums[totals.cost_of_mistakes] for each in members]
        leaks = (leaks_among(sizing, sizing.members[1] == each.number - 1) for each in members)
        shown = [
            Column("Member", [one_line(m.member) for m in members], left=True),
            count(totals.spots),
            count(totals.graded),
            count(totals.right),
            count(totals.mistakes),
            Column("Costliest kind", [next(iter(each), "") for each in leaks]),
            Column("Pots lost", [Cell(in_pots(pots), strong=True) for pots in costs]),
            Column("", [Cell(bar=pots / (most or 1)) for pots in costs]),
        ]
        return listing(shown, 0, width)

    hint = "By what their mistakes cost: in pots, since stakes and units differ."
    return Section("How did each member do?", hint, len(sizing.totals), part)
