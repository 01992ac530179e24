"""What works on this computer."""

import platform
import sys
from importlib.metadata import PackageNotFoundError, version

from foldsheet.errors import FoldsheetError
from foldsheet.files.shell import command_line
from foldsheet.poker.cards.stored import TABLES, stored_table
from foldsheet.printing.engines import Diagnosis, diagnose, find_engine


def check_up() -> tuple[list[Diagnosis], bool]:
    """Each part, and whether PDFs can be made."""
    python = f"{version('foldsheet')}, on Python {platform.python_version()}"
    pdfs = _pdfs()
    return [
        Diagnosis("foldsheet", True, python),
        Diagnosis("Workbook, CSV, HTML", True, "these need nothing more"),
        pdfs,
        *diagnose(),
        _font(),
        _cards(),
    ], pdfs.works


def _pdfs() -> Diagnosis:
    subject = "PDF and PNG"
    try:
        return Diagnosis(subject, True, f"through {find_engine().description}")
    except FoldsheetError as error:
        return Diagnosis(subject, False, str(error).splitlines()[0])


def _font() -> Diagnosis:
    package = "font-source-sans-pro"
    try:
        version(package)
    except PackageNotFoundError:
        return Diagnosis("Font", False, "Source Sans Pro is missing", _pip_install(package))
    return Diagnosis("Font", True, "Source Sans Pro, with this computer's fonts for other scripts")


def _cards() -> Diagnosis:
    subject = "Equity from cards"
    try:
        for name in TABLES:
            stored_table(name)
    except FoldsheetError as error:
        return Diagnosis(subject, False, str(error))
    return Diagnosis(subject, True, "its tables come with foldsheet")


def _pip_install(package: str) -> str:
    return command_line(sys.executable, "-m", "pip", "install", package)
