"""The workbook of the report on hand histories."""

from foldsheet.workbook.hands.hands_book import write_hands_workbook

__all__ = ["write_hands_workbook"]
