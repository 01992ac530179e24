"""Excel workbooks: writing them, reading them back and auditing them."""

from foldsheet.workbook.model_book import write_workbook
from foldsheet.workbook.size import check_size

__all__ = ["check_size", "write_workbook"]
