"""The report's tables. In each, a rate stands between its count and its interval."""

from collections.abc import Callable, Iterable, Sequence

from foldsheet.formula.arrays import Figures
from foldsheet.formula.maths import MINUS
from foldsheet.measured import rates
from foldsheet.measured.counts import SIZE_BANDS, Count, Counts, Kind, Role
from foldsheet.measured.hand import STREETS
from foldsheet.measured.leaks import FEWEST_BETS
from foldsheet.measured.report import ALL_BETS, PARTS, STREETS_AFTER_FLOP, HandsReport
from foldsheet.measured.wording import bluff_result, interval, month_name, percent
from foldsheet.printing.frame import Frame
from foldsheet.printing.layout import Cell, Column, Table
from foldsheet.style.print_settings import PrintSettings

_SIZES = (9.5, 9, 8.5, 8)  # of type; a table takes the first that fits the page
_NARROWEST_PAGE = Frame(PrintSettings(), portrait=True).width
_MOST_MONTHS = 12  # the workbook has them all
_OWNERS = {Role.POOL: "The pool", Role.OPPONENTS: "Against your bets"}
_OTHER_BETS = {Kind.RAISE: "Raises", Kind.MULTIWAY: "Multiway"}


def by_size(report: HandsReport, *roles: Role) -> Table:
    """A row for each street, and under it one for each size."""
    found = [
        {
            (line.street, line.part): line.count
            for split in ("", "size")
            for line in report.lines(role, split)
        }
        for role in roles
    ]
    rows = _street_rows(key for counts in found for key in counts)
    columns = [_row_names(rows)]
    totals = [part == ALL_BETS for _, part in rows]
    for role, counts in zip(roles, found, strict=True):
        own = [counts.get(row, Count()) for row in rows]
        group = _OWNERS.get(role, "")
        if not counts:
            continue
        if not group:
            columns.append(_column("Typical size", own, _typical_size, totals))
        columns += rate_columns(own, role, group, totals)
        if group:
            columns.append(_column("Bluff won, of pot", own, _bluff_in_pots, totals, group))
    return table(columns)


def by_situation(report: HandsReport, role: Role) -> Table:
    """The splits that have enough bets on some street, and then the other kinds of bet."""
    first_bets = report.counts(role)
    rows = {
        part: first_bets.where(**{split: part})
        for split in ("position", "pot_type")
        for part in PARTS[split]
    }
    rows = {name: counts for name, counts in rows.items() if _is_enough(counts)}
    rows |= {name: report.counts(role, kind) for kind, name in _OTHER_BETS.items()}
    return by_street("", {name: row for name, row in rows.items() if row.by_situation}, role)


def by_street(heading: str, rows: dict[str, Counts], role: Role) -> Table:
    columns = [Column(heading, list(rows), left=True)]
    for street in STREETS_AFTER_FLOP:
        counts = [row.where(street=street).total for row in rows.values()]
        columns += rate_columns(counts, role, STREETS[street].capitalize())
    return table(columns)


def steals(report: HandsReport) -> Table:
    seats = [line.part for line in report.lines(Role.POOL, "position", Kind.STEAL)]
    columns = [Column("Opened from", seats, left=True)]
    for role, owner in _OWNERS.items():
        by_seat = report.counts(role, Kind.STEAL).by("position")
        counts = [by_seat[seat].total for seat in seats]
        columns += rate_columns(counts, role, owner)
        columns.append(_column("Bluff won, bb", counts, bluff_result, group=owner))
    return table(columns)


def sizes_used(report: HandsReport) -> Table:
    own = report.counts(Role.OPPONENTS)
    columns = [Column("Size", SIZE_BANDS if own.by_situation else (), left=True)]
    for street in STREETS_AFTER_FLOP:
        on_street, group = own.where(street=street), STREETS[street].capitalize()
        bets, bands = on_street.total.bets, on_street.by("size")
        used = [bands[band].total.bets for band in columns[0].cells]
        shares = [
            Figures({rates.bets.name: bets, rates.times.name: n}) if bets else None for n in used
        ]
        columns += [
            Column("Bets", [f"{n:,}" for n in used], group=group),
            Column(
                "Share", [Cell(_rate(s), strong=True) if s else "" for s in shares], group=group
            ),
            Column(
                "Likely",
                [Cell(_interval(s), tone="muted") if s else "" for s in shares],
                group=group,
            ),
        ]
    return table(columns)


def months(report: HandsReport) -> Table:
    latest = dict([*report.months.items()][-_MOST_MONTHS:])

    def by_month(role: Role) -> list[Count]:
        counts = report.counts(role).by("month")
        return [counts[month].total for month in latest]

    own = by_month(Role.OPPONENTS)
    columns = [
        Column("Month", [month_name(month) for month in latest], left=True),
        Column("Hands", [f"{hands:,}" for hands in latest.values()]),
        _column("Bets", own, _bets, group="Your bets"),
        _column("Typical size", own, _typical_size, group="Your bets"),
        *rate_columns(by_month(Role.SHOWN), Role.SHOWN, "Your called river bets"),
        *rate_columns(by_month(Role.DEFENCE), Role.DEFENCE, "Your defence"),
    ]
    return table(columns)


def rate_columns(
    counts: Sequence[Count], role: Role, group: str = "", totals: Sequence[bool] = ()
) -> list[Column]:
    measure = rates.MEASURES[role]

    def column(heading: str, text: Callable[[Figures], str], tone: str = "") -> Column:
        return _column(
            heading, counts, lambda n: text(rates.figures_of(n, role)), totals, group, tone
        )

    return [
        _column("Bets", counts, _bets, totals, group),
        column(measure.outcome, _rate),
        column("Likely", _interval, "muted"),
        column(
            measure.benchmark_label, lambda model: percent(model.number(measure.benchmark)), "lead"
        ),
    ]


def table(columns: Sequence[Column]) -> Table:
    tables = [Table(columns, size, keys=0, pitch=(1.55, 1.95), air=0.3) for size in _SIZES]
    return next((each for each in tables if each.width() <= _NARROWEST_PAGE), tables[-1])


def _column(
    heading: str,
    counts: Sequence[Count],
    text: Callable[[Count], str],
    totals: Sequence[bool] = (),
    group: str = "",
    tone: str = "",
) -> Column:
    cells = [
        Cell(text(count), strong=is_total, tone=tone if count.bets >= FEWEST_BETS else "muted")
        if count.bets
        else Cell("0" * (text is _bets), tone="muted")
        for count, is_total in zip(counts, totals or [False] * len(counts), strict=True)
    ]
    return Column(heading, cells, group=group)


def _street_rows(keys: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    order = (ALL_BETS, *SIZE_BANDS)
    return sorted(set(keys), key=lambda key: (key[0], order.index(key[1])))


def _row_names(rows: Sequence[tuple[int, str]]) -> Column:
    cells = [
        Cell(STREETS[street].capitalize(), strong=True) if part == ALL_BETS else Cell(part)
        for street, part in rows
    ]
    return Column("Street and size", cells, left=True)


def _is_enough(counts: Counts) -> bool:
    return any(each.total.bets >= FEWEST_BETS for each in counts.by("street").values())


def _bets(count: Count) -> str:
    return f"{count.bets:,}"


def _typical_size(count: Count) -> str:
    return percent(rates.typical_size(count))


def _bluff_in_pots(count: Count) -> str:
    figures = rates.figures_of(count)
    share = percent(figures.number(rates.bluff_in_pots))
    return share if share[0] in ("0", MINUS) else f"+{share}"


def _rate(figures: Figures) -> str:
    return percent(figures.number(rates.rate))


def _interval(figures: Figures) -> str:
    return interval(figures.number(rates.low), figures.number(rates.high))
