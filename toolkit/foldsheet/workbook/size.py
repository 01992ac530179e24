"""Refuses a workbook that no spreadsheet program could open."""

from foldsheet.system import limits
from foldsheet.system.errors import InputError


def check_size(rows: int) -> None:
    if rows > limits.WORKBOOK_ROWS:
        raise InputError(
            f"The workbook would have {rows:,} rows, and Excel holds {limits.WORKBOOK_ROWS + 1:,} "
            "with the header. Give fewer values, or get them all as CSV with --format csv."
        )
