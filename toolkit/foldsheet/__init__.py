"""Poker defence, fold equity and EV tables, as DataFrames, workbooks and cheat sheets."""

from foldsheet.system.errors import FoldsheetError, FoldsheetWarning

__all__ = ["FoldsheetError", "FoldsheetWarning"]
