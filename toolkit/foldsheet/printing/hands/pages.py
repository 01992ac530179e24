"""Puts the pages of the report on hands in order."""

from collections.abc import Iterator

from foldsheet.measured import wording
from foldsheet.measured.counts import Role
from foldsheet.measured.leaks import FEWEST_BETS
from foldsheet.measured.report import HandsReport
from foldsheet.printing.document import Document
from foldsheet.printing.frame import Frame
from foldsheet.printing.hands import tables
from foldsheet.printing.hands.findings import findings
from foldsheet.printing.hands.plots import plots_by_street
from foldsheet.printing.headlines import as_text
from foldsheet.printing.layout import Block, Section, Stack, Style, titled
from foldsheet.style.print_settings import PrintSettings

_THIN = f"Grey figures rest on fewer than {FEWEST_BETS} bets."
_SMALL = Style(size=9)

Items = Iterator[Block | Section]


def hands_document(report: HandsReport, look: PrintSettings) -> Document:
    frame = Frame(look, portrait=True)
    every = {
        "Findings": findings(report),
        "Your defence": _defence(report),
        "Their folds": _folds(report),
        "By the spot": _spots(report),
        "Your sizes": _sizes(report),
    }
    chapters = {heading: [*items] for heading, items in every.items()}
    # The method closes the last chapter if that has anything else, and otherwise the first.
    has_sizes = bool(report.counts(Role.OPPONENTS).by_situation)
    chapters["Your sizes" if has_sizes else "Findings"].append(_notes(report))
    pages = [
        page
        for heading, items in chapters.items()
        for page in frame.pages(heading, report.whose, items, wording.FOOTNOTE)
    ]
    return Document(frame, pages, wording.NAME, is_bulk=True)


def _defence(report: HandsReport) -> Items:
    if len(sizes := tables.by_size(report, Role.DEFENCE)):
        yield titled(
            "How often did you continue?",
            "By calling or raising, beside the MDF of the bets that you faced. A dot below the "
            "curve is a size at which you folded more than the MDF allows; its line is the range "
            f"in which your true rate is likely to lie. {_THIN}",
            Stack([plots_by_street(report, Role.DEFENCE), sizes], gap=12),
        )


def _folds(report: HandsReport) -> Items:
    if len(sizes := tables.by_size(report, Role.POOL, Role.OPPONENTS)):
        yield titled(
            "How often did they fold?",
            "The curve is the folds that a bluff needs: 100% less the MDF. Above it, a bluff with "
            "no equity made money. Dots are the pool, and rings are folds to your own bets; each "
            f"line is the range in which the true rate is likely to lie. {_THIN}",
            Stack([plots_by_street(report, Role.POOL, Role.OPPONENTS), sizes], gap=12),
        )


def _spots(report: HandsReport) -> Items:
    yield Section.of_table(
        "Where did you continue?",
        "By your position and the pot, where a street has enough bets; then against raises, and "
        "bets into several players. Multiway, the MDF is your equal share of the defence.",
        tables.by_situation(report, Role.DEFENCE),
    )
    yield Section.of_table(
        "Where did the pool fold?",
        "The position is the defender's. Multiway, it counts when everyone folded.",
        tables.by_situation(report, Role.POOL),
    )
    yield Section.of_table(
        "Where did they fold to you?",
        "The same, against your own bets and raises.",
        tables.by_situation(report, Role.OPPONENTS),
    )
    yield Section.of_table(
        "Did steals work?",
        "How often everyone folded to an opening raise. A real hand has equity when it is called, "
        "so it needs far fewer folds than a pure bluff.",
        tables.steals(report),
    )


def _sizes(report: HandsReport) -> Items:
    yield Section.of_table(
        "Which sizes do you use?",
        "As shares of the pot, among your first bets against one opponent.",
        tables.sizes_used(report),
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


def _notes(report: HandsReport) -> Section:
    notes = [as_text(note, _SMALL) for note in wording.method(report)]
    return Section.of_blocks("How was it counted?", "", notes, gap=2)
