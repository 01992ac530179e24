"""What works on this computer. Each part is tried, so that no line can contradict another."""

import platform
from dataclasses import dataclass, replace
from importlib.metadata import version

from foldsheet.base.errors import FoldsheetError
from foldsheet.poker.cards.strength import TABLES, stored_table
from foldsheet.render import fonts
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.text import Text
from foldsheet.render.pdf.engines import engine_for
from foldsheet.render.pdf.printout import Batch
from foldsheet.study.branding import PrintSettings


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    works: bool
    detail: str  # with the mend, if it does not work


def check_up() -> tuple[list[Diagnosis], bool]:
    """Each part, and whether PDFs can be made."""
    python = f"{version('foldsheet')}, on Python {platform.python_version()}"
    sheets = _printing("PDF and PNG")
    return [
        Diagnosis("foldsheet", True, python),
        Diagnosis("Workbook, CSV, HTML", True, "these need nothing more"),
        sheets,
        _printing("PDFs with --templates", has_own_templates=True),
        _font(),
        _cards(),
    ], sheets.works


def _printing(subject: str, *, has_own_templates: bool = False) -> Diagnosis:
    """Prints a page with the engine that such a document would get."""
    try:
        page = Page("Trial", "", Text("Trial"))
        trial = Document(Frame(PrintSettings()), [page], "Trial").printout()
        trial = replace(trial, has_own_templates=has_own_templates)
        engine = engine_for(trial)
        warnings = engine.render(Batch(trial, range(1))).warnings
    except FoldsheetError as error:
        return Diagnosis(subject, False, str(error))
    return Diagnosis(subject, not warnings, " ".join(warnings) or f"through {engine.description}")


def _font() -> Diagnosis:
    try:
        for strong in (False, True):
            fonts.font_file(strong=strong)
    except FoldsheetError as error:
        return Diagnosis("Font", False, str(error))
    return Diagnosis("Font", True, f"{fonts.NAME}, with this computer's fonts for other scripts")


def _cards() -> Diagnosis:
    subject = "Equity from cards"
    try:
        for name in TABLES:
            stored_table(name)
    except FoldsheetError as error:
        return Diagnosis(subject, False, str(error))
    return Diagnosis(subject, True, "its tables come with foldsheet")
