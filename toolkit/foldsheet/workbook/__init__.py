"""Excel workbooks: writing them, reading them back and auditing them."""

from foldsheet.workbook.model_book import write_workbook
from foldsheet.workbook.saved.audit import audit
from foldsheet.workbook.saved.findings import Finding
from foldsheet.workbook.saved.recognising import is_ours, reason_not_to_replace
from foldsheet.workbook.saved.way_back import read_workbook
from foldsheet.workbook.size import check_size

__all__ = [
    "Finding",
    "audit",
    "check_size",
    "is_ours",
    "read_workbook",
    "reason_not_to_replace",
    "write_workbook",
]
