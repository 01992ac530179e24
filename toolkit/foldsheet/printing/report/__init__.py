"""The sizing report on paper: findings, contents, and then each spot."""

from foldsheet.printing.report.pages import report_document, report_documents

__all__ = ["report_document", "report_documents"]
