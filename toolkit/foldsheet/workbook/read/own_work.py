"""Names a coach's own sheets and columns, which files made from the workbook leave out."""

from collections.abc import Iterator
from pathlib import Path

from foldsheet.errors import warn
from foldsheet.workbook.layout import record
from foldsheet.workbook.layout.names import RESULTS_KEY
from foldsheet.workbook.read.opening import is_untouched, opened
from foldsheet.workbook.read.report import SPOTS
from foldsheet.workbook.read.saved_book import LostPartError, SavedBook
from foldsheet.workbook.read.tables import SavedTable


def warn_of_own_work(path: Path) -> None:
    with opened(path) as book:
        parts = [] if is_untouched(book) else list(_own_parts(book))
    if parts:
        warn(
            f"Your own additions stay in {path}, and are not in the new files: {', '.join(parts)}."
        )


def _own_parts(book: SavedBook) -> Iterator[str]:
    titles = {key: book.title_of(key) for key in book.record}
    hidden = book.area(record.KEY)
    ours = {*titles.values(), hidden and hidden.sheet}
    yield from (f"the sheet “{title}”" for title in book.sheets if title not in ours)
    # The columns that are added to a table of spots come along, as labels.
    for key in (key for key, title in titles.items() if title and key not in (RESULTS_KEY, SPOTS)):
        try:
            yield from _own_columns(SavedTable(book, key)) if book.record[key].columns else ()
        except LostPartError:
            continue  # reading has named it


def _own_columns(table: SavedTable) -> Iterator[str]:
    ours = {column for item in table.items for column in table.columns_of(item)}
    labels = table.book.headers_of(SPOTS) if SPOTS in table.book.record else ()
    for header, column in table.headers.items():
        if column not in ours and header not in labels:
            yield f"the column “{header}” of {table.sheet}"
