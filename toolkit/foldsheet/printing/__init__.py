"""Pages, plots and the engines that print them.

Importing this package is cheap: each part is loaded by the first call that needs it.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from foldsheet.files.creator import CREATOR

if TYPE_CHECKING:
    from foldsheet.printing.document import Document
    from foldsheet.study.grid import Grid

__all__ = ["cheat_sheet", "is_our_html"]

WEB_PAGE_OPENING = f"<!doctype html>\n<!-- Made by {CREATOR} -->\n"


def cheat_sheet(grid: "Grid") -> "Document":
    """The study's charts, as pages or as pocket cards. Too many pages raise InputError."""
    from foldsheet.printing.cheat_sheet import sheet_of

    return sheet_of(grid)


def is_our_html(path: Path) -> bool:
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            return file.read(len(WEB_PAGE_OPENING)) == WEB_PAGE_OPENING
    except OSError:
        return False
