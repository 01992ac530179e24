"""The opening pages: a summary, each member's totals, and a line on each spot."""

from collections.abc import Callable, Iterator, Sequence

from foldsheet.poker.quantity import Quantity
from foldsheet.poker.sizing import best, played, totals, tried
from foldsheet.printing.layout import (
    HINT,
    Block,
    Cell,
    Column,
    Panel,
    Row,
    Section,
    Stack,
    Style,
    Table,
    Text,
    strong,
)
from foldsheet.printing.report import columns
from foldsheet.printing.report.spot import Spot, one_line
from foldsheet.printing.report.tables import PageOf, listing, spot_listing
from foldsheet.sizing import Sizing
from foldsheet.sizing.wording import in_pots, summary
from foldsheet.wording.note import Note

_FIGURE = Style(size=21, leading=1.15, strong=True, tone="lead", role="figure")
_MOST_LINES = 8

Columns = Callable[[Sequence[Spot]], list[Column]]


def findings(
    sizing: Sizing, spots: Sequence[Spot], page_of: PageOf, width: float
) -> Iterator[Block | Section]:
    yield _headline(sizing)
    if notes := summary(sizing):
        yield Stack([as_text(note) for note in notes], gap=3)
    if len(sizing.totals) > 1 and any(total.sums[totals.bets] for total in sizing.totals):
        yield _members(sizing, width)

    ranked = [spots[index] for index in sizing.ranking]

    def section(kind: tuple[bool, bool], title: str, hint: str, figures: Columns) -> Section:
        some = [spot for spot in ranked if (spot[played.was_played], spot[best.has_best]) == kind]

        def part(rows: slice) -> Table:
            return spot_listing(some[rows], figures(some[rows]), page_of, width)

        if any(spot[played.passive_line] != played.CHECK for spot in some):
            hint += " Facing a bet, the gain is over calling or folding."
        return Section(title, f"{hint} {columns.key_to_signs(some)}", len(some), part)

    yield section(
        (True, True),
        "Which spots cost the most?",
        "The costliest first: by the EV that the size played gave up, in pots.",
        lambda some: [*columns.as_played(some), columns.best_size(some), *columns.given_up(some)],
    )
    yield section(
        (True, False),
        "Did the bet beat a check?",
        "Spots with no best size. The costliest first: by the gain over checking, in pots.",
        lambda some: [*columns.as_played(some), columns.gain_in_pots(some), columns.missing(some)],
    )
    yield section(
        (False, True),
        "Which size is best?",
        "Spots with no size played. The figures are those of the best size.",
        columns.at_the_best,
    )
    yield section(
        (False, False),
        "Which sizes beat a check?",
        "Spots with no size played and no best size. The figures run over all the sizes tried.",
        lambda some: [*columns.over_sizes(some), columns.missing(some)],
    )


def as_text(note: Note) -> Text:
    return Text([strong(f"{note.lead}: "), note.text], most_lines=_MOST_LINES)


def _headline(sizing: Sizing) -> Block:
    sums = {each: sum(total.sums[each] for total in sizing.totals) for each in totals.SUMMED}

    def out_of(some: Quantity, among: Quantity) -> str:
        return f"{sums[some]:,.0f} of {sums[among]:,.0f}"

    members = sum(map(bool, set(sizing.labels.get(sizing.member_header or "", ()))))
    spots = "spot" if len(sizing) == 1 else "spots"
    figures = {f"{spots} from {members:,} members" if members > 1 else spots: f"{len(sizing):,}"}
    if sums[totals.judged]:
        figures["played at the best size"] = out_of(totals.found, totals.judged)
        figures["pots of EV given up"] = in_pots(sums[totals.given_up])
    elif sums[totals.bets]:
        figures["worse than checking"] = out_of(totals.below_check, totals.bets)
        figures["pots gained over checking"] = columns.gain_cell(sums[totals.gain]).text
    else:
        gains = sizing.comparison.of_size(tried.gain)[sizing.comparison.of_size(tried.counts) > 0]
        figures["bets compared"] = f"{len(gains):,}"
        figures["of them better than checking"] = f"{(gains > 0).sum():,}"
    tiles = [Stack([Text(n, _FIGURE, 1), Text(word, HINT)], gap=0) for word, n in figures.items()]
    return Row([Panel(tile) for tile in tiles], gap=10)


def _members(sizing: Sizing, width: float) -> Section:
    most = max(total.sums[totals.given_up] for total in sizing.totals)
    is_judged = any(total.sums[totals.judged] for total in sizing.totals)

    def part(rows: slice) -> Table:
        sums = [total.sums for total in sizing.totals[rows]]

        def counts(*figures: Quantity) -> list[Column]:
            return [Column(f.label, [f"{each[f]:,.0f}" for each in sums]) for f in figures]

        shown = [
            Column("Member", [one_line(total.member) for total in sizing.totals[rows]], left=True),
            *counts(totals.spots, totals.bets, totals.below_check),
            Column(totals.gain.label, [columns.gain_cell(each[totals.gain]) for each in sums]),
        ]
        if is_judged:
            lost = [(each[totals.given_up], each[totals.judged]) for each in sums]
            in_all = [Cell(in_pots(pots) if spots else "", strong=True) for pots, spots in lost]
            shown += [
                *counts(totals.judged, totals.found),
                Column("Given up per spot", [in_pots(pots / n) if n else "" for pots, n in lost]),
                Column(totals.given_up.label, in_all),
                Column("", [Cell(bar=pots / (most or 1)) for pots, _ in lost]),
            ]
        return listing(shown, 0, width)

    hint = "The costliest first. Totals are in pots, since stakes and units differ."
    hint += f" {totals.judged.label}: {totals.judged.meaning.lower()}" * is_judged
    return Section("How did each member do?", hint, len(sizing.totals), part)
