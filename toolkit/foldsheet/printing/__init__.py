"""Pages, plots and the engines that print them.

Importing this package is cheap: each part is loaded by the first call that needs it.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foldsheet.printing.document import Document
    from foldsheet.study.grid import Grid

__all__ = ["cheat_sheet"]


def cheat_sheet(grid: "Grid") -> "Document":
    """The study's charts, as pages or as pocket cards. Too many pages raise InputError."""
    from foldsheet.printing.cheat_sheet import sheet_of

    return sheet_of(grid)
