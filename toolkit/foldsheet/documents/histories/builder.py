"""Puts the pages of the report on hands in order."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from foldsheet.analysis.histories import wording
from foldsheet.analysis.histories.hand import STREETS
from foldsheet.analysis.histories.leaks import FEWEST_BETS, Leak
from foldsheet.analysis.histories.rates import Viewpoint
from foldsheet.analysis.histories.report import FEWEST_SHOWN, HandsReport
from foldsheet.analysis.histories.review import HandToReview
from foldsheet.base.phrasing import capitalised
from foldsheet.documents.figures import FIGURE, headline_figures, note_text
from foldsheet.documents.histories import tables
from foldsheet.documents.histories.tables import plots_by_street
from foldsheet.poker.cards.hands import SUIT_SIGNS
from foldsheet.render.document import Document
from foldsheet.render.fonts import shortened
from foldsheet.render.frame import Frame
from foldsheet.render.layout.blocks import Block, Panel, Row, Stack
from foldsheet.render.layout.paging import Section
from foldsheet.render.layout.table import Column, TableBlock
from foldsheet.render.layout.text import HINT, Run, Text, TextStyle, strong, titled
from foldsheet.study.branding import PrintSettings
from foldsheet.study.values.notation import rounded

_MOST_LEAKS = 6
_MOST_HANDS = 10
_SMALLER_FIGURE = replace(FIGURE, size=15, leading=1.1, align="right")
_LEAD = TextStyle(size=11.5, strong=True)
_NAME_EMS = 7


def first_page(report: HandsReport) -> Iterator[Block | Section]:
    yield _tiles(report)
    yield _to_work_on(report)
    hint = "How often you continued against a bet, and how often your opponents folded to one."
    yield Section.of_table("How does each street look?", hint, _streets(report))
    yield Panel(Stack([note_text(note) for note in wording.on_reading_rates()], gap=4))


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
    return Stack([headline_figures(figures), Text(wording.scope(report), HINT)], gap=5)


def _to_work_on(report: HandsReport) -> Block:
    is_group = bool(report.members[1:])
    things = report.to_work_on
    if is_group:
        things = [(e, False) for e in report.leaks[:_MOST_LEAKS]] + [
            (e, True) for e in report.pool_leaks[:3]
        ]
    rows: list[Block] = [_finding(report, leak, is_pools) for leak, is_pools in things]
    if not report.leaks:
        rows.append(Text(wording.no_leaks(report)))
    hint = (
        "“Proved” is more than chance explains. “Watch” may yet be chance. Each figure is what the "
        "gap offers to a player who always plays against it, and not what was lost."
    )
    title = "What should the group work on?" if is_group else "What should you work on?"
    return titled(title, hint * bool(things), Stack(rows, gap=9))


def _finding(report: HandsReport, leak: Leak, is_pools: bool) -> Block:
    if is_pools:
        note, worth = (
            wording.pool_note(leak),
            f"{rounded(wording.gain_each_time(leak), 1)} bb a time",
        )
    else:
        note = wording.leak_note(leak, names_player=bool(report.members[1:]))
        worth = f"{rounded(report.per_100_hands(leak), 1)} bb/100"
    tone = "muted" if not leak.is_proved else "lead" if is_pools else "second"
    standing = Text("Proved" if leak.is_proved else "Watch", replace(_SMALLER_FIGURE, tone=tone), 1)
    beside = Stack([standing, Text(worth, replace(HINT, size=8, align="right"))], gap=0)
    words = [Text(note.lead, _LEAD, most_lines=2), Text(capitalised(note.text))]
    return Row([beside, Stack(words, gap=0)], shares=[1, 8], gap=12)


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


_THIN = (
    f"Grey figures rest on fewer than {FEWEST_BETS} bets, and none on fewer than {FEWEST_SHOWN}."
)
_FEWEST_BETS_FOR_CHAPTERS = 300  # with fewer, each would leave its page nearly empty
_SMALL = TextStyle(size=9)

Items = Iterator[Block | Section]


def hands_document(report: HandsReport, look: PrintSettings) -> Document:
    frame = Frame(look, portrait=True)
    chapters: dict[str, list[Block | Section]] = {
        "Findings": [*first_page(report), *_progress(report)],
        "Members": [*members(report)],
        "Your defence": [*_defence(report)],
        "Their folds": [*_folds(report)],
        "The river": [*_river(report)],
        "Review" if report.to_review else "The method": [_to_review(report), _notes(report)],
    }
    if report.counts(Viewpoint.POOL).total.bets < _FEWEST_BETS_FOR_CHAPTERS:
        chapters = {"Findings": [*chain(*chapters.values())]}
    pages = [
        page
        for heading, items in chapters.items()
        for page in frame.pages(heading, report.whose, items, wording.FOOTNOTE)
    ]
    return Document(frame, pages, wording.NAME)


def _defence(report: HandsReport) -> Items:
    yield Section.of_table(
        "Where did you continue?",
        "By the bettor's line, your position, the pot and the size; then against raises, and bets "
        f"into several players, where the MDF is your equal share of the defence. {_THIN}",
        tables.by_situation(report, Viewpoint.DEFENCE),
    )
    key = "A dot below the curve is a size at which you folded more than the MDF allows."
    yield from _plotted(key, plots_by_street(report, Viewpoint.DEFENCE))


def _folds(report: HandsReport) -> Items:
    yield Section.of_table(
        "Where did the pool fold?",
        "Beside the folds that a bluff with no equity needed. The position is the defender's. "
        "Multiway, it counts when everyone folded.",
        tables.by_situation(report, Viewpoint.POOL),
    )
    key = "Dots are the pool, and rings are folds to your own bets. Above the curve, a bluff pays."
    yield from _plotted(key, plots_by_street(report, Viewpoint.POOL, Viewpoint.OPPONENTS))
    yield Section.of_table(
        "Did steals work?", "How often everyone folded to an opening raise.", tables.steals(report)
    )


def _plotted(key: str, plots: Block | None) -> Items:
    if plots:
        hint = f"{key} Each line spans where the true rate is likely to lie."
        yield titled("How does it go by size?", hint, plots)


def _river(report: HandsReport) -> Items:
    yield Section.of_table(
        "Did river calls pay?",
        "The share that won, beside the share that their prices needed, and what they made against "
        f"folding. {_THIN}",
        tables.on_the_river(report, Viewpoint.CALLS, Viewpoint.POOL_CALLS),
    )
    yield Section.of_table(
        "How many called river bets were bluffs?",
        "A bluff is a bet that lost with less than second pair. The pool's count only if shown.",
        tables.on_the_river(report, Viewpoint.SHOWN, Viewpoint.POOL_SHOWN),
    )
    yield Section.of_table(
        "Does the size tell the hand?",
        "River bets by what the bettor held. Large bets need weak hands as well as the best.",
        tables.size_tells(report),
    )


def _progress(report: HandsReport) -> Items:
    yield Section.of_table(
        "What changed from week to week?",
        "Where two weeks' intervals overlap, it may be chance.",
        tables.weeks(report),
    )


def _to_review(report: HandsReport) -> Section:
    hint = "A lost pot need not be a mistake. The list of spots has these, ready for ranges."
    hands = [_told(each) for each in report.to_review[:_MOST_HANDS]]
    return Section.of_blocks("Which hands should you look at again?", hint, hands, gap=6)


def _told(each: HandToReview) -> Block:
    bet, hand = each.bet, each.hand
    cards, board = (e.translate(SUIT_SIGNS) for e in (each.cards, bet.board))
    facts = (
        f" · {each.seats} · pot {each.in_big_blinds(bet.pot)} bb, with "
        f"{each.in_big_blinds(bet.stack)} behind · #{hand.id}"
    )
    head: list[Run | str] = [
        strong(f"{cards} on {board}"),
        " · ",
        strong(each.reason.value, "lead"),
        Run(facts, tone="muted"),
    ]
    return Stack([Text(head, _SMALL), Text(each.action, _SMALL)], gap=0)


def _notes(report: HandsReport) -> Section:
    notes = [note_text(note, _SMALL) for note in wording.method(report)]
    return Section.of_blocks("How was it counted?", "", notes, gap=2)
