"""The opening pages: a summary, each member's totals, and a line on each spot."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.printing.fonts import shortened
from foldsheet.printing.layout import (
    HINT,
    Block,
    Cell,
    Column,
    Panel,
    Row,
    Stack,
    Style,
    Table,
    Text,
    strong,
)
from foldsheet.printing.report.flow import Section
from foldsheet.printing.report.spot import Spot, one_line
from foldsheet.study.charts import Note
from foldsheet.study.notation import Notation
from foldsheet.study.sizing import Sizing, best, played, totals, tried
from foldsheet.study.sizing.wording import in_pots, summary

SIZE, PITCH = 8.5, 1.5
_FIGURE = Style(size=21, leading=1.15, strong=True, tone="lead", role="figure")
_NARROWEST_NAME = 60
_SIGNS = {best.is_largest: "*", best.is_equity_held: "†", best.is_fold_held: "‡"}
_SHORTFALLS = {best.ADD_BOTH: "equity, opponent", best.ADD_EQUITY: "equity"} | {
    best.ADD_OPPONENT: "opponent"
}

PageOf = Callable[[Spot], int]
Columns = Callable[[Sequence[Spot]], list[Column]]


def findings(
    sizing: Sizing, spots: Sequence[Spot], page_of: PageOf, width: float
) -> Iterator[Block | Section]:
    yield _headline(sizing)
    if notes := summary(sizing):
        yield Stack([as_text(note) for note in notes], gap=3)
    if len(sizing.totals) > 1 and any(total.sums[totals.bets] for total in sizing.totals):
        yield _members(sizing, width)

    def section(title: str, hint: str, some: list[Spot], columns: Columns) -> Section:
        def part(rows: slice) -> Table:
            return spot_table(some[rows], columns(some[rows]), page_of, width)

        signs = [
            f"{s} {each[best_]}" for best_, s in _SIGNS.items() for each in _first(some, best_)
        ]
        hint += " " + ", ".join(signs) + "." if signs else ""
        return Section(title, hint, len(some), part, SIZE * PITCH)

    ranked = [spots[index] for index in sizing.ranking]
    yield section(
        "Which spots cost the most?",
        "The costliest first: by the EV that the size played gave up, in pots.",
        [spot for spot in ranked if spot[best.is_judged]],
        lambda some: [*_as_played(some), _best(some), *_given_up(some)],
    )
    yield section(
        "Did the bet beat a check?",
        "Spots with no best size. The costliest first: by the gain over checking, in pots.",
        [spot for spot in ranked if spot[played.was_played] and not spot[best.is_judged]],
        lambda some: [*_as_played(some), _gain_in_pots(some), _missing(some)],
    )
    yield section(
        "Which size is best?",
        "Spots with no size played. The figures are those of the best size.",
        [spot for spot in ranked if not spot[played.was_played] and spot[best.has_best]],
        lambda some: [_best(some), *_at_a_size(some, [spot.best_row for spot in some])],
    )
    yield section(
        "Which sizes beat a check?",
        "Spots with no size played and no best size. The figures run over all the sizes tried.",
        [spot for spot in ranked if not spot[played.was_played] and not spot[best.has_best]],
        lambda some: [*_over_sizes(some), _missing(some)],
    )


def as_text(note: Note) -> Text:
    return Text([strong(f"{note.lead}: "), note.text], most_lines=8)


def spot_table(
    spots: Sequence[Spot], columns: list[Column], page_of: PageOf, width: float
) -> Table:
    """The columns between each spot's number and name, and its page."""
    numbers = Column("Spot", [spot.number for spot in spots], left=True)
    pages = Column("Page", [Cell(str(page_of(s)), link=page_of(s), tone="lead") for s in spots])
    return _with_names(
        [" · ".join(spot.names) for spot in spots], [numbers, *columns, pages], width
    )


def _with_names(names: list[str], columns: list[Column], width: float, heading: str = "") -> Table:
    """Names get the room that the figures leave. Only vast amounts leave them none."""
    table = Table(columns, SIZE, pitch=(PITCH, PITCH))
    if table.width() > width:
        table = replace(table, columns=[each for each in columns if not _is_vast(each)])
    room = width - table.width() - 2 * table.padding - 1
    if not heading and (room < _NARROWEST_NAME or not any(names)):
        return table
    cells = [shortened(name, room, SIZE, strong=bool(heading)) for name in names]
    kept = list(table.columns)
    kept.insert(0 if heading else 1, Column(heading, cells, left=True))
    return replace(table, columns=kept)


def _is_vast(column: Column) -> bool:
    return Table([column], SIZE).width() > 80


def _first(spots: list[Spot], caution: Quantity) -> list[Spot]:
    return [spot for spot in spots if spot[caution]][:1]


def _headline(sizing: Sizing) -> Block:
    sums = {each: sum(total.sums[each] for total in sizing.totals) for each in totals.SUMMED}
    members = len(sizing.totals)
    spots = "spot" if len(sizing) == 1 else "spots"
    figures = {f"{spots} from {members:,} members" if members > 1 else spots: f"{len(sizing):,}"}
    if sums[totals.judged]:
        figures["played at the best size"] = (
            f"{sums[totals.found]:,.0f} of {sums[totals.judged]:,.0f}"
        )
        figures["pots of EV given up"] = in_pots(sums[totals.given_up])
    elif sums[totals.bets]:
        figures["worse than checking"] = (
            f"{sums[totals.below_check]:,.0f} of {sums[totals.bets]:,.0f}"
        )
        figures["pots gained over checking"] = _signed(sums[totals.gain])
    else:
        counted = sizing.comparison.of_size(tried.counts) > 0
        better = (sizing.comparison.of_size(tried.gain)[counted] > 0).sum()
        figures |= {"bets compared": f"{counted.sum():,}", "better than checking": f"{better:,}"}
    tiles = [Stack([Text(n, _FIGURE, 1), Text(word, HINT)], gap=0) for word, n in figures.items()]
    return Row([Panel(tile) for tile in tiles], gap=10)


def _members(sizing: Sizing, width: float) -> Section:
    most = max(total.sums[totals.given_up] for total in sizing.totals)
    is_judged = any(total.sums[totals.judged] for total in sizing.totals)

    def part(rows: slice) -> Table:
        sums = [total.sums for total in sizing.totals[rows]]

        def counts(*figures: Quantity) -> list[Column]:
            return [Column(f.label, [f"{each[f]:,.0f}" for each in sums]) for f in figures]

        columns = counts(totals.spots, totals.bets, totals.below_check)
        columns.append(Column(totals.gain.label, [_gain(each[totals.gain]) for each in sums]))
        if is_judged:
            lost = [(each[totals.given_up], each[totals.judged]) for each in sums]
            columns += [
                *counts(totals.judged, totals.found),
                Column("Given up a spot", [in_pots(pots / n) if n else "" for pots, n in lost]),
                Column(
                    totals.given_up.label,
                    [Cell(in_pots(pots) if n else "", strong=True) for pots, n in lost],
                ),
                Column("", [Cell(bar=pots / (most or 1)) for pots, _ in lost]),
            ]
        names = [one_line(total.member) for total in sizing.totals[rows]]
        return _with_names(names, columns, width, "Member")

    hint = "Totals are in pots, since stakes and units differ. The costliest first."
    hint += f" {totals.judged.label}: {totals.judged.meaning.lower()}" * is_judged
    return Section("How did each member do?", hint, len(sizing.totals), part, SIZE * PITCH)


def _signed(pots: float) -> str:
    return Notation().figure(pots, Unit.GAIN)


def _gain(number: float, text: str = "") -> Cell:
    return Cell(text or _signed(number), tone="second" if number < 0 else "")


def _as_played(spots: Sequence[Spot]) -> list[Column]:
    rows = [spot.played_row for spot in spots]
    sizes = [spot.sizes[row or 0] for spot, row in zip(spots, rows, strict=True)]
    return [Column("Size played", sizes, left=True), *_at_a_size(spots, rows)]


def _at_a_size(spots: Sequence[Spot], rows: list[int | None]) -> list[Column]:
    def at(figure: Quantity) -> list[tuple[Spot, float]]:
        pairs = zip(spots, rows, strict=True)
        return [(s, float("nan") if row is None else s.by_size(figure)[row]) for s, row in pairs]

    shares = [
        Column(figure.label, [spot.notation.figure(n, figure.unit) for spot, n in at(figure)])
        for figure in (tried.breakeven_fold, tried.fold)
    ]
    gains = [_gain(n, spot.amount(n, Unit.GAIN)) if n == n else "" for spot, n in at(tried.gain)]
    return [*shares, Column(tried.gain.label, gains)]


def _over_sizes(spots: Sequence[Spot]) -> list[Column]:
    def span(spot: Spot, figure: Quantity) -> str:
        numbers = spot.by_size(figure)
        ends = (spot.notation.figure(end(numbers), figure.unit) for end in (min, max))
        return " to ".join(dict.fromkeys(ends))

    gains = [spot.by_size(tried.gain) for spot in spots]
    return [
        *(
            Column(figure.label, [span(spot, figure) for spot in spots])
            for figure in (tried.breakeven_fold, tried.fold, tried.gain)
        ),
        Column(
            "Sizes that beat it", [f"{sum(g > 0 for g in each)} of {len(each)}" for each in gains]
        ),
    ]


def _best(spots: Sequence[Spot]) -> Column:
    def cell(spot: Spot) -> Cell:
        line, row = spot[best.best_line], spot.best_row
        name = line.capitalize() if row is None or line == best.AS_PLAYED else spot.sizes[row]
        signs = "".join(sign for caution, sign in _SIGNS.items() if spot[caution])
        return Cell(f"{name} {signs}".rstrip(), strong=True, tone="lead")

    return Column(best.best_size.label, [cell(spot) for spot in spots], left=True)


def _given_up(spots: Sequence[Spot]) -> list[Column]:
    pots = [Cell(in_pots(spot[best.given_up_in_pots]), strong=True) for spot in spots]
    amounts = [spot.amount(spot[best.given_up]) for spot in spots]
    return [Column(best.given_up.label, amounts), Column("In pots", pots)]


def _gain_in_pots(spots: Sequence[Spot]) -> Column:
    return Column("In pots", [_gain(s[played.gain_in_pots])._replace(strong=True) for s in spots])


def _missing(spots: Sequence[Spot]) -> Column:
    cells = [Cell(_SHORTFALLS[spot[best.missing]], tone="muted") for spot in spots]
    return Column(best.missing.label, cells, left=True)
