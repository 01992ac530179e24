"""The sizing report as a workbook, in which every row is live."""

from foldsheet.workbook.report.report_book import write_report_workbook

__all__ = ["write_report_workbook"]
