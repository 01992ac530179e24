"""A column's formula with headers in place of addresses, so that it holds wherever they stand.

    [Pot]                 that column, in the same row; of a block, the column at the same place
    [Bet|above]           that column, in the row above
    [EV|first], [EV|last] the ends of a block, in the same row
    [outs|axis]           the cell of that entry which heads this column of a block
    [Pot|all|spots]       the whole of that column in the table `spots`
    [EV|run|sizes]        those rows of it that begin with the same number as this row

Workbooks store these patterns, so what they mean can never change.
"""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from foldsheet.xlsx.addresses import Area, letters, sheet_prefix
from foldsheet.xlsx.formulas import TEXT

# A template has these for the numbers of rows. A writer gives all but ROW among a row's figures.
ROW = "{row}"
ROW_ABOVE, RUN_START, RUN_END = "row_above", "run_start", "run_end"
_TEXT_OR_COLUMN = re.compile(rf"{TEXT}|\[([^\]]+)\]")


class MissingColumnError(Exception):
    """A pattern names a column that its table lacks. The arguments are the sheet and the header."""


@dataclass(frozen=True)
class Placement:
    """Where a table stands."""

    sheet: str
    columns: Mapping[str, int]  # by header; of a block, its first
    blocks: Collection[str]
    axis: Mapping[str, Area]  # by entry, the cells that head the first block
    rows: Callable[[], range]

    @property
    def width(self) -> int:
        """The number of columns in a block."""
        return max((area.width for area in self.axis.values()), default=1)

    def letter(self, header: str, place: int = 0) -> str:
        if header not in self.columns:
            raise MissingColumnError(self.sheet, header)
        return letters(self.columns[header] + place)


def template(
    pattern: str, own: Placement, place: int | None, table_called: Callable[[str], Placement]
) -> str:
    """The pattern with addresses, for a column at this place of a block, or in none."""

    def cells(header: str, which: str = "", key: str = "") -> str:
        table = table_called(key) if key else own
        if which == "axis":
            if header not in table.axis:
                raise MissingColumnError(table.sheet, header)
            area = table.axis[header]
            return f"{letters(area.left + (place or 0))}${area.top}"
        if which in ("first", "last"):
            return table.letter(header, table.width - 1 if which == "last" else 0) + ROW
        if header in table.blocks:
            return table.letter(header, place or 0) + ROW
        letter = table.letter(header)
        if which == "above":
            return f"${letter}{{{ROW_ABOVE}}}"
        if not which:
            return ("" if place is None else "$") + letter + ROW
        top, bottom = f"{{{RUN_START}}}", f"{{{RUN_END}}}"
        if which == "all":
            top, bottom = str(table.rows().start), str(table.rows().stop - 1)
        sheet = "" if table.sheet == own.sheet else sheet_prefix(table.sheet)
        return f"{sheet}${letter}${top}:${letter}${bottom}"

    return with_columns(pattern, cells)


def with_columns(pattern: str, change: Callable[..., str]) -> str:
    """Replaces each bracket by what `change` makes of its parts."""
    return _TEXT_OR_COLUMN.sub(lambda at: change(*at[1].split("|")) if at[1] else at[0], pattern)


def column(header: str, *which: str) -> str:
    return f"[{'|'.join((header, *which))}]"
