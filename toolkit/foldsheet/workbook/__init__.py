"""Excel workbooks: writing them, reading them back and auditing them."""

from foldsheet.workbook.audit.workbook import audit_workbook
from foldsheet.workbook.read.findings import Finding
from foldsheet.workbook.read.opening import is_ours, reason_not_to_replace
from foldsheet.workbook.read.own_work import warn_of_own_work
from foldsheet.workbook.read.study import read_workbook
from foldsheet.workbook.write.model_book import write_workbook
from foldsheet.workbook.write.size import check_size

__all__ = [
    "Finding",
    "audit_workbook",
    "check_size",
    "is_ours",
    "read_workbook",
    "reason_not_to_replace",
    "warn_of_own_work",
    "write_workbook",
]
