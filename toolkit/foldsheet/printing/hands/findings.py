"""The first page: the leaks that chance does not explain, and how to read the rest."""

from collections.abc import Iterator
from dataclasses import replace

from foldsheet.measured import wording
from foldsheet.measured.counts import Viewpoint
from foldsheet.measured.hand import STREETS
from foldsheet.measured.report import HandsReport
from foldsheet.phrasing import capitalised
from foldsheet.printing.fonts import shortened
from foldsheet.printing.hands import tables
from foldsheet.printing.headlines import FIGURE, note_text, tiles
from foldsheet.printing.layout import (
    HINT,
    Block,
    Column,
    Panel,
    Row,
    Section,
    Stack,
    TableBlock,
    Text,
    strong,
    titled,
)
from foldsheet.values.notation import rounded
from foldsheet.wording.note import Note

_MOST_LEAKS = 5
_MOST_POOL_LEAKS = 3
_SMALLER_FIGURE = replace(FIGURE, size=15, leading=1.1, align="right")
_NAME_EMS = 7


def findings(report: HandsReport) -> Iterator[Block | Section]:
    yield _tiles(report)
    yield _leaks(report)
    if report.pool_leaks:
        rows = [
            _finding(
                wording.bluff_result(leak.count), "bb a bluff", wording.pool_note(leak), "lead"
            )
            for leak in report.pool_leaks[:_MOST_POOL_LEAKS]
        ]
        hint = "Only gaps that chance does not explain, with what a pure bluff would have made."
        yield titled("Where can you exploit the pool?", hint, Stack(rows, gap=6))
    hint = "How often you continued against a bet, and how often your opponents folded to one."
    yield Section.of_table("How does each street look?", hint, _streets(report))
    yield Panel(Stack([note_text(note) for note in wording.cautions()], gap=4))


def members(report: HandsReport) -> Iterator[Section]:
    shown = report.members if report.members[1:] else []
    names = Column("Member", [shortened(each.member, _NAME_EMS, 1) for each in shown], left=True)
    for viewpoint, title, hint in (
        (Viewpoint.DEFENCE, "How did each member defend?", "Each also has a report of their own."),
        (
            Viewpoint.OPPONENTS,
            "How often did their bets win at once?",
            "Beside what a bluff needed.",
        ),
    ):
        table = tables.by_street(names, [each.counts(viewpoint) for each in shown], viewpoint)
        yield Section.of_table(title, hint, table)


def _tiles(report: HandsReport) -> Block:
    members = f" from {len(report.members):,} members" if report.members[1:] else ""
    counts = {
        ("hand", members): report.different_hands,
        ("heads-up bet", " faced"): report.counts(Viewpoint.DEFENCE).total.bets,
        ("heads-up bet", " made"): report.counts(Viewpoint.OPPONENTS).total.bets,
        ("bet", " that the pool faced"): report.counts(Viewpoint.POOL).total.bets,
    }
    figures = {f"{noun}{'s' * (n != 1)}{rest}": f"{n:,}" for (noun, rest), n in counts.items()}
    return Stack([tiles(figures), Text(wording.scope(report), HINT)], gap=5)


def _leaks(report: HandsReport) -> Block:
    title = "What are the largest leaks?"
    if not report.leaks:
        return titled(title, "", Text(wording.no_leaks(report)))
    rows = [
        _finding(
            rounded(report.per_100_hands(leak), 1), "bb/100", wording.leak_note(leak), "second"
        )
        for leak in report.leaks[:_MOST_LEAKS]
    ]
    hint = (
        "Only gaps that chance does not explain. Each figure is what the gap offers, in big blinds "
        "per 100 hands, to an opponent who always plays against it. It is not what you lost."
    )
    if len(report.leaks) > _MOST_LEAKS:
        hint += f" The workbook lists all {len(report.leaks)}."
    return titled(title, hint, Stack(rows, gap=6))


def _finding(figure: str, unit: str, note: Note, tone: str) -> Block:
    amount = Text(figure, replace(_SMALLER_FIGURE, tone=tone), 1)
    beside = Stack([amount, Text(unit, replace(HINT, size=8, align="right"))], gap=0)
    words = [Text([strong(note.lead)], most_lines=2), Text(capitalised(note.text))]
    return Row([beside, Stack(words, gap=0)], shares=[1, 10], gap=12)


def _streets(report: HandsReport) -> TableBlock:
    streets = sorted(
        {
            line.street
            for viewpoint in (Viewpoint.DEFENCE, Viewpoint.POOL)
            for line in report.lines(viewpoint)
        }
    )
    columns = [Column("Street", [STREETS[street].capitalize() for street in streets], left=True)]
    for viewpoint, group in ((Viewpoint.DEFENCE, "Your defence"), (Viewpoint.POOL, "The pool")):
        counts = report.counts(viewpoint).by("street")
        columns += tables.rate_columns(
            [counts[street].total for street in streets], viewpoint, group
        )
    return tables.table(columns)
