"""A worksheet of practice questions, and its answer key."""

from foldsheet.printing.drills.pages import drill_documents

__all__ = ["drill_documents"]
