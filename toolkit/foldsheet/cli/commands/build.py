"""`foldsheet build`: a workbook, a cheat sheet and a CSV."""

from typing import Annotated

from foldsheet.api.choices import FILE_FORMATS, USUAL_FILE_FORMATS
from foldsheet.api.loading import study_from
from foldsheet.base.phrasing import how_many
from foldsheet.cli.console import say
from foldsheet.cli.flags import (
    Branding,
    ChartInputs,
    Columns,
    Files,
    Protect,
    Sheet,
    Source,
    destination_from,
    flag_option,
    say_written,
)
from foldsheet.documents.terminal.how_read import how_read
from foldsheet.study.grid import Grid

_FORMATS_HELP = f"Any of {', '.join(FILE_FORMATS)}. Default: {','.join(USUAL_FILE_FORMATS)}."
Formats = Annotated[list[str] | None, flag_option("format", "KINDS", _FORMATS_HELP, FILE_FORMATS)]


def build(
    *,
    source: Source = None,
    inputs: ChartInputs,
    files: Files,
    format: Formats = None,
    columns: Columns = None,
    protect: Protect = False,
    sheet: Sheet,
    branding: Branding,
) -> None:
    """Write a live workbook, a printable cheat sheet and a CSV.

    Each input takes one value, several (1/3,1/2,pot) or a range (0%..40%:5%), and the grid is
    every combination. With no inputs, it makes the standard set.

    \b
    Examples:
      foldsheet build
      foldsheet build --pot 60,100 --bet 1/3,1/2,2/3,pot,2x --equity 0%..40%:5% --fold 35%,50%
      foldsheet build --pot '$20' --rake 5% --rake-cap '$3' --layout cards --format pdf
    """
    from foldsheet.api.jobs import build_files

    grid = Grid(study_from(source, inputs | sheet | branding))
    delivery = build_files(
        grid,
        destination_from(files),
        formats=format or USUAL_FILE_FORMATS,
        columns=columns,
        protect=protect,
        flags=inputs,
    )
    _say_how_read(grid)
    say_written(delivery)


def _say_how_read(grid: Grid) -> None:
    rows = how_many(grid.count, "row")
    say(f"Read the inputs as {rows}:", *(f"  {line}" for line in how_read(grid)))
