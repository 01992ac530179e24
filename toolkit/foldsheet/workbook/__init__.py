"""Excel workbooks: writing them, reading them back and auditing them."""

from foldsheet.workbook.model_book import write_workbook
from foldsheet.workbook.saved.audit import audit
from foldsheet.workbook.saved.findings import Finding
from foldsheet.workbook.saved.recognising import is_ours, obstacle
from foldsheet.workbook.saved.way_back import read_workbook
from foldsheet.workbook.size import check_size

__all__ = [
    "Finding",
    "audit",
    "check_size",
    "is_ours",
    "obstacle",
    "read_workbook",
    "write_workbook",
]
