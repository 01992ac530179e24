"""`foldsheet report`: a sizing report on many spots."""

from typing import Annotated

from foldsheet.api.choices import REPORT_FORMATS
from foldsheet.api.loading import study_from
from foldsheet.cli.console import say
from foldsheet.cli.flags import Branding, Files, Inputs, Protect, Source, option
from foldsheet.cli.output_files import destination_from, say_written
from foldsheet.phrasing import counted

ReportFormats = Annotated[
    list[str] | None,
    option("format", "KINDS", f"{' or '.join(REPORT_FORMATS)}. Default: both.", REPORT_FORMATS),
]
By = Annotated[
    str | None, option("by", "COLUMN", "Add a PDF and a workbook for each value of this column.")
]


def report(
    *,
    source: Source = None,
    inputs: Inputs,
    files: Files,
    by: By = None,
    format: ReportFormats = None,
    protect: Protect = False,
    branding: Branding,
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

    sizing = Sizing(study_from(source, inputs | branding))
    delivery = report_files(
        sizing, destination_from(files), formats=format or REPORT_FORMATS, by=by, protect=protect
    )
    sizes = "the standard sizes" if sizing.has_standard_sizes else "your sizes"
    say(f"Compared {counted(len(sizing), 'spot')} at {sizes}.")
    if sizing.assumes_balanced:
        say("Assumed: balanced folds, where none were given.")
    say_written(delivery)
