"""The opening pages: a summary, each member's totals, and a line on each spot."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from foldsheet.formula.expression import ONE, Expression, any_of
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.sizing import best, misreads, played, totals, tried, verdict
from foldsheet.printing.headlines import note_text, tiles
from foldsheet.printing.layout import Block, Cell, Column, Section, Stack, TableBlock
from foldsheet.printing.report import columns
from foldsheet.printing.report.spot import Spot, one_line
from foldsheet.printing.report.tables import PageOf, listing, spot_listing
from foldsheet.sizing import Sizing
from foldsheet.sizing.summary import in_pots, leaks_among, summary


class _Kind(NamedTuple):
    """A table of the findings. A spot is listed in the first whose condition holds."""

    holds: Expression
    title: str
    hint: str
    columns: Callable[[Sequence[Spot]], list[Column]]


def _kinds(largest_loss: float) -> list[_Kind]:
    return [
        _Kind(
            totals.mistakes,
            "Which mistakes cost the most?",
            "In each, the best play survives five points of error in folds or equity.",
            partial(columns.of_mistakes, most=largest_loss),
        ),
        _Kind(
            verdict.verdict.equals(verdict.UNSURE),
            "Which verdicts are unsure?",
            "Worth talking over, but not counted as mistakes. “At the least” is the pots given up "
            "under the error that suits the play most.",
            columns.of_unsure_plays,
        ),
        _Kind(
            best.is_judged,
            "Which spots were played well?",
            f"The best play, or within {misreads.NEAR_TIE} pots of it.",
            columns.of_right_plays,
        ),
        _Kind(
            totals.is_bet_with_equity,
            "Did the bet beat a check?",
            "Spots with no best size, the worst first. Facing a bet, the gain is over calling or "
            "folding.",
            columns.of_bets_with_equity,
        ),
        _Kind(
            played.was_played,
            "Would a bluff have worked?",
            "Spots with no equity: the folds that a pure bluff of this size needs, against how "
            "often this opponent folds to it.",
            columns.of_bets_without_equity,
        ),
        _Kind(
            best.has_best,
            "Which play is best?",
            "Spots with no play made. The figures are those of the best size.",
            columns.of_best_plays,
        ),
        _Kind(
            ONE,
            "What would each size need?",
            "Spots with no bet made and no best size. The figures run over all the sizes tried.",
            columns.of_all_sizes,
        ),
    ]


def findings(
    sizing: Sizing, spots: Sequence[Spot], page_of: PageOf, width: float
) -> Iterator[Block | Section]:
    yield _headline(sizing)
    if notes := summary(sizing):
        yield Stack([note_text(note) for note in notes], gap=3)
    if len(sizing.totals) > 1 and sizing.count(any_of(best.is_judged, totals.is_bet_with_equity)):
        yield _members(sizing, width)

    def section(kind: _Kind, some: list[Spot]) -> Section:
        def part(rows: slice) -> TableBlock:
            return spot_listing(some[rows], kind.columns(some[rows]), page_of, width)

        return Section(kind.title, f"{kind.hint} {columns.key_to_signs(some)}", len(some), part)

    left = [spots[index] for index in sizing.ranking]
    for kind in _kinds(sizing.comparison.of_spot(totals.cost_of_mistakes).max()):
        yield section(kind, [spot for spot in left if spot[kind.holds]])
        left = [spot for spot in left if not spot[kind.holds]]


def _headline(sizing: Sizing) -> Block:
    sums = {each: sum(total.sums[each] for total in sizing.totals) for each in totals.SUMMED}
    members = sum(map(bool, set(sizing.labels.get(sizing.member_header or "", ()))))
    spots = "spot" if len(sizing) == 1 else "spots"
    figures = {f"{spots} from {members:,} members" if members > 1 else spots: f"{len(sizing):,}"}
    if sums[totals.judged]:
        figures["played well"] = f"{sums[totals.right]:,.0f} of {sums[totals.judged]:,.0f}"
        figures["mistake" + "s" * (sums[totals.mistakes] != 1)] = f"{sums[totals.mistakes]:,.0f}"
        figures["pots lost to mistakes"] = in_pots(sums[totals.cost_of_mistakes])
    elif bets := sizing.count(totals.is_bet_with_equity):
        figures["bets worse than checking"] = f"{sums[totals.below_check]:,.0f} of {bets:,}"
    elif bets := sizing.count(played.was_played):
        enough = sizing.count(played.folds_suffice)
        figures["bets get more folds than a bluff needs"] = f"{enough:,} of {bets:,}"
    else:
        figures["bets compared"] = f"{sizing.comparison.of_size(tried.counts).sum():,.0f}"
    return tiles(figures)


def _members(sizing: Sizing, width: float) -> Section:
    most = max(total.sums[totals.cost_of_mistakes] for total in sizing.totals)
    is_judged = sizing.count(best.is_judged)

    def part(rows: slice) -> TableBlock:
        members = sizing.totals[rows]

        def count(figure: Quantity, heading: str = "") -> Column:
            return Column(heading or figure.label, [f"{m.sums[figure]:,.0f}" for m in members])

        shown = [
            Column("Member", [one_line(m.member) for m in members], left=True),
            count(totals.spots),
        ]
        if not is_judged:
            shown += [count(totals.bets), count(totals.below_check)]
            return listing(shown, 0, width)
        costs = [each.sums[totals.cost_of_mistakes] for each in members]
        leaks = (leaks_among(sizing, sizing.members[1] == each.number - 1) for each in members)
        shown += [
            count(totals.judged),
            count(totals.right, "Played well"),
            count(totals.mistakes),
            Column("Costliest kind", [next(iter(each), "") for each in leaks]),
            Column("Pots lost", [Cell(in_pots(pots), strong=True) for pots in costs]),
            Column("", [Cell(bar=pots / (most or 1)) for pots in costs]),
        ]
        return listing(shown, 0, width)

    hint = "By what their mistakes cost: in pots, since stakes and units differ." * bool(is_judged)
    return Section("How did each member do?", hint, len(sizing.totals), part)
