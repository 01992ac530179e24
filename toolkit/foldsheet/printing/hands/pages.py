"""Puts the pages of the report on hands in order."""

from collections.abc import Iterator

from foldsheet.measured import wording
from foldsheet.measured.counts import Role
from foldsheet.measured.leaks import FEWEST_BETS
from foldsheet.measured.report import HandsReport
from foldsheet.printing.document import Document
from foldsheet.printing.frame import Frame
from foldsheet.printing.hands import tables
from foldsheet.printing.hands.findings import as_text, findings
from foldsheet.printing.hands.plots import plots_by_street
from foldsheet.printing.layout import Block, Section, Stack, titled
from foldsheet.style.print_settings import PrintSettings

_THIN = f"Grey figures rest on fewer than {FEWEST_BETS} bets."
_GAP = 13.0

Items = Iterator[Block | Section]


def hands_document(report: HandsReport, look: PrintSettings) -> Document:
    frame = Frame(look, portrait=True)
    whose = report.member or ("the group" if report.members[1:] else "your hands")
    chapters = {
        "Findings": findings(report),
        "Your defence": _defence(report),
        "Their folds": _folds(report),
        "Your sizes": _sizes(report),
        "Notes": _notes(report),
    }
    pages = [
        page
        for heading, items in chapters.items()
        for page in frame.pages(heading, whose, items, wording.FOOTNOTE, _GAP)
    ]
    return Document(frame, pages, wording.NAME, is_bulk=True)


def _defence(report: HandsReport) -> Items:
    if (sizes := tables.by_size(report, Role.DEFENCE)).columns[0].cells:
        yield titled(
            "How often did you continue?",
            "By calling or raising, beside the MDF of the bets that you faced. A dot below the "
            f"curve is a size at which you folded more than the MDF allows. {_THIN}",
            Stack([plots_by_street(report, Role.DEFENCE), sizes], gap=6),
        )
    yield Section.of_table(
        "Does it depend on the spot?",
        "By your position and the pot; then against raises, and bets into several players. "
        "Multiway, the MDF is your equal share of the defence.",
        tables.by_situation(report, Role.DEFENCE),
    )


def _folds(report: HandsReport) -> Items:
    if (sizes := tables.by_size(report, Role.POOL, Role.OPPONENTS)).columns[0].cells:
        yield titled(
            "How often did they fold?",
            "The curve is what a bluff needs, which is all but the MDF; above it, a bluff with no "
            f"equity made money. Dots are the pool, and rings are folds to your own bets. {_THIN}",
            Stack([plots_by_street(report, Role.POOL, Role.OPPONENTS), sizes], gap=6),
        )
    yield Section.of_table(
        "Where did the pool fold?",
        "By the defender's position and the pot; then to raises, and all to a multiway bet.",
        tables.by_situation(report, Role.POOL),
    )
    yield Section.of_table(
        "Did steals work?",
        "How often everyone folded to an opening raise before the flop.",
        tables.steals(report),
    )


def _sizes(report: HandsReport) -> Items:
    yield Section.of_table(
        "Which sizes do you use?",
        "As shares of the pot, among your first bets against one opponent.",
        tables.sizes_used(report),
    )
    yield Section.of_table(
        "Where did they fold to you?",
        "By the defender's position and the pot; then to your raises and your multiway bets.",
        tables.by_situation(report, Role.OPPONENTS),
    )
    yield Section.of_table(
        "How many of your called river bets were bluffs?",
        f"A bluff is a bet that lost with less than second pair. {_THIN}",
        tables.by_size(report, Role.SHOWN),
    )
    yield Section.of_table(
        "What changed from month to month?",
        "All three streets together. Where two months' intervals overlap, it may be chance.",
        tables.months(report),
    )


def _notes(report: HandsReport) -> Items:
    notes = [as_text(note) for note in wording.method(report)]
    yield Section.of_blocks("How was it counted?", "", notes, gap=3)
