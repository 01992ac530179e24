"""Tells our workbooks from other files, and an untouched one from a coach's work."""

from pathlib import Path

from foldsheet.errors import FoldsheetError
from foldsheet.workbook.read.saved_book import opened


def is_ours(path: Path) -> bool:
    try:
        with opened(path) as book:
            return book.is_ours
    except FoldsheetError:
        return False


def reason_not_to_replace(path: Path) -> str | None:
    """Why the file may not simply be replaced, if there is a reason."""
    try:
        with opened(path) as book:
            if book.is_untouched:
                return None
            if book.is_ours:
                return "was edited, or saved again, since foldsheet wrote it"
    except FoldsheetError:
        return "is damaged or encrypted, or is no workbook, so it may hold someone's work"
    return "was not written by foldsheet"
