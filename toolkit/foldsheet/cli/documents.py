"""The commands that write documents."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from foldsheet.api.choices import (
    FILE_FORMATS,
    REPORT_FORMATS,
    USUAL_FILE_FORMATS,
    USUAL_FOLDER,
    USUAL_QUESTIONS,
)
from foldsheet.api.loading import study_from
from foldsheet.cli.console import say
from foldsheet.cli.flags import (
    ChartInputs,
    Columns,
    Files,
    Given,
    Inputs,
    Mark,
    Protect,
    Sheet,
    Source,
    option,
)
from foldsheet.phrasing import counted
from foldsheet.study.grid import Grid
from foldsheet.study.overrides import flag_for
from foldsheet.text.how_read import how_read

if TYPE_CHECKING:
    from foldsheet.api.delivery import Delivery, Destination

_FORMATS_HELP = f"Any of {', '.join(FILE_FORMATS)}. Default: {','.join(USUAL_FILE_FORMATS)}."
Formats = Annotated[list[str] | None, option("format", "KINDS", _FORMATS_HELP, FILE_FORMATS)]
ReportFormats = Annotated[
    list[str] | None,
    option("format", "KINDS", f"{' or '.join(REPORT_FORMATS)}. Default: both.", REPORT_FORMATS),
]
By = Annotated[
    str | None, option("by", "COLUMN", "Add a PDF and a workbook for each value of this column.")
]
Questions = Annotated[
    int, option("questions", "NUMBER", f"How many questions. Default: {USUAL_QUESTIONS}.")
]
Seed = Annotated[int | None, option("seed", "NUMBER", "Repeats an earlier set of questions.")]


def build(
    *,
    source: Source = None,
    inputs: ChartInputs,
    files: Files,
    format: Formats = None,
    columns: Columns = None,
    protect: Protect = False,
    sheet: Sheet,
    mark: Mark,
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
    from foldsheet.api.building import build_files

    grid = Grid(study_from(source, inputs | sheet | mark, flag_for))
    delivery = build_files(
        grid,
        _destination(files),
        formats=format or USUAL_FILE_FORMATS,
        columns=columns,
        protect=protect,
    )
    _tell_reading(grid)
    _tell_written(delivery)


def report(
    *,
    source: Source = None,
    inputs: Inputs,
    files: Files,
    by: By = None,
    format: ReportFormats = None,
    protect: Protect = False,
    mark: Mark,
) -> None:
    """Write a sizing report on many spots, as a PDF and a workbook.

    A spot with an equity and a named opponent also gets its best size. Where no fold is given,
    they are taken to be balanced.

    \b
    Examples:
      foldsheet report spots.csv --by member
      foldsheet report --pot 20,45 --equity 25%
    """
    from foldsheet.api.reporting import report_files
    from foldsheet.sizing import Sizing

    sizing = Sizing(study_from(source, inputs | mark, flag_for))
    delivery = report_files(
        sizing, _destination(files), formats=format or REPORT_FORMATS, by=by, protect=protect
    )
    sizes = "the standard sizes" if sizing.has_standard_sizes else "your sizes"
    say(f"Compared {counted(len(sizing), 'spot')} at {sizes}.")
    if sizing.assumes_balanced:
        say("Assumed: balanced folds, where none were given.")
    _tell_written(delivery)


def drill(
    *,
    source: Source = None,
    inputs: Inputs,
    files: Files,
    questions: Questions = USUAL_QUESTIONS,
    seed: Seed = None,
    mark: Mark,
) -> None:
    """Write a worksheet, and an answer key with the working.

    \b
    Examples:
      foldsheet drill
      foldsheet drill --questions 12 --seed 7 --unit bb
    """
    from foldsheet.api.drilling import drill_files, fresh_seed

    grid = Grid(study_from(source, inputs | mark, flag_for))
    used = fresh_seed() if seed is None else seed
    _tell_written(drill_files(grid, _destination(files), questions, used))
    if seed is None:
        say(f"To get the same questions again, add --seed {used}.")


def _destination(files: Given) -> "Destination":
    from foldsheet.api.delivery import Destination

    return Destination(
        Path(files.get("out", USUAL_FOLDER)), files.get("name"), bool(files.get("force"))
    )


def _tell_reading(grid: Grid) -> None:
    rows = counted(grid.count, "row")
    say(f"Read the inputs as {rows}:", *(f"  {line}" for line in how_read(grid)))


def _tell_written(delivery: "Delivery") -> None:
    if delivery.written:
        say("Wrote:", *(f"  {path}" for path in delivery.written))
    delivery.raise_if_unprinted()
