"""The pages of the report on hand histories."""

from foldsheet.printing.hands.pages import hands_document

__all__ = ["hands_document"]
