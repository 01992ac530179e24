"""Refuses a cheat sheet of too many pages: at once, unless it is too close to foresee."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from foldsheet.analysis.charts.chart_table import ChartTable
from foldsheet.base import limits
from foldsheet.base.errors import InputError
from foldsheet.base.options import option
from foldsheet.documents.cheat_sheet.arranging import in_parts, tables_by_page
from foldsheet.documents.cheat_sheet.cards import faces_on_a_page, table_faces
from foldsheet.documents.cheat_sheet.presentation import ChartPresentation
from foldsheet.documents.tables import tables_in
from foldsheet.render.frame import Frame

_Item = TypeVar("_Item")

# A larger chart is judged by laying out only this much of it.
_SAMPLE_PANELS, _SAMPLE_COLUMNS, _SAMPLE_ROWS, _SAMPLE_CELLS = 40, 200, 1000, 15_000
_BENEFIT_OF_THE_DOUBT = 1.1


def refuse_if_too_long(presentations: Sequence[ChartPresentation], frame: Frame) -> None:
    pages = sum(_foreseen_pages(each.table, frame) for each in presentations if each.has_tables)
    if pages > limits.PAGES * _BENEFIT_OF_THE_DOUBT:
        raise _too_long(f"about {float(f'{pages:.2g}'):,.0f}", presentations)


def at_most(
    items: Iterable[_Item], most: int, presentations: Sequence[ChartPresentation]
) -> list[_Item]:
    """The pages or cards, unless there are too many: then it stops making them, and raises."""
    taken = list(islice(items, max(0, most) + 1))
    if len(taken) > most:
        raise _too_long(f"more than {limits.PAGES}", presentations)
    return taken


def _foreseen_pages(table: ChartTable, frame: Frame) -> float:
    """An estimate of a large chart's pages, or 0 for a chart no larger than the sample."""
    all_rows, all_columns = table.shape
    columns = min(all_columns, _SAMPLE_COLUMNS)
    panels = _middle(table, min(_SAMPLE_ROWS, _SAMPLE_CELLS // columns), columns).panels()
    first = max(0, len(panels) - _SAMPLE_PANELS) // 2
    sample = panels[first : first + _SAMPLE_PANELS]
    share = sum(panel.shape[0] for panel in sample) * columns / (all_rows * all_columns)
    if share == 1:
        return 0
    tables = tables_in(sample)
    if frame.look.layout == "cards":
        return len(list(table_faces(tables))) / faces_on_a_page(frame) / share
    parts = (part for each in tables for part in in_parts(each, frame.width, frame.height))
    pages = len(list(tables_by_page(parts, frame.width, frame.height)))
    return (pages - 0.5) / share  # the last page is half full


def _middle(table: ChartTable, rows: int, columns: int) -> ChartTable:
    first = max(0, table.shape[0] - rows) // 2
    view = replace(
        table.view,
        rows={name: each[first : first + rows] for name, each in table.view.rows.items()},
        columns={name: each[:columns] for name, each in table.view.columns.items()},
    )
    return replace(table, view=view)


def _too_long(pages: str, presentations: Sequence[ChartPresentation]) -> InputError:
    values = presentations[0].grid.study.values
    most = sorted(values, key=lambda slot: -len(values[slot]))[:3]
    counts = ", ".join(f"{len(values[s]):,} of {s}" for s in most if len(values[s]) > 1)
    return InputError(
        f"The cheat sheet would have {pages} pages, and may have {limits.PAGES}. "
        f"Give fewer values{f' (there are {counts})' if counts else ''}, name fewer charts with "
        f"{option('charts')}, or get the workbook alone with {option('format', 'xlsx')}."
    )
