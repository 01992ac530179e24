"""Refuses a workbook that is too large for Excel, and warns of one too large for Google Sheets."""

from foldsheet.base import limits
from foldsheet.base.errors import InputError, warn
from foldsheet.base.options import option
from foldsheet.workbook.write.book import Book


def check_rows(rows: int) -> None:
    if rows > limits.WORKBOOK_ROWS:
        raise InputError(
            f"The workbook would have {rows:,} rows, and Excel holds {limits.WORKBOOK_ROWS + 1:,} "
            f"with the header. Give fewer values, or get them all as CSV "
            f"with {option('format', 'csv')}."
        )


def warn_if_too_large_for_google(book: Book) -> None:
    streams = [sheet.stream for sheet in book.sheets.values() if sheet.stream]
    cells = sum(stream.rows * len(stream.table.fields) for stream in streams)
    if cells > limits.GOOGLE_SHEETS_CELLS:
        warn(
            f"The workbook has {cells:,} cells, and Google Sheets opens at most "
            f"{limits.GOOGLE_SHEETS_CELLS:,}. For that, give fewer values or "
            f"fewer {option('columns')}."
        )
