"""`foldsheet report`: a sizing report on many spots."""

from typing import Annotated

from foldsheet.api.choices import REPORT_FORMATS, USUAL_REPORT_FORMATS
from foldsheet.api.loading import study_from
from foldsheet.base.phrasing import how_many
from foldsheet.cli.console import say
from foldsheet.cli.flags import (
    Branding,
    Files,
    Inputs,
    Protect,
    Source,
    destination_from,
    flag_option,
    say_written,
)

_FORMATS_HELP = f"Any of {', '.join(REPORT_FORMATS)}. Default: {','.join(USUAL_REPORT_FORMATS)}."
ReportFormats = Annotated[
    list[str] | None,
    flag_option("format", "KINDS", _FORMATS_HELP, REPORT_FORMATS),
]
By = Annotated[
    str | None, flag_option("by", "COLUMN", "Add a report for each value of this column.")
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

    It grades a turn or a river that has both ranges, and a play that ends the betting. Of any
    other spot it says what the play needs.

    \b
    Examples:
      foldsheet report spots.csv --by member
      foldsheet report --pot 20,45 --equity 25%
    """
    from foldsheet.analysis.sizing.sizing import Sizing
    from foldsheet.analysis.sizing.verdict import is_graded
    from foldsheet.api.reporting import report_files

    sizing = Sizing(study_from(source, inputs | branding))
    delivery = report_files(
        sizing,
        destination_from(files),
        formats=format or USUAL_REPORT_FORMATS,
        by=by,
        protect=protect,
    )
    say(f"Read {how_many(len(sizing), 'spot')}, and graded {sizing.count(is_graded):,}.")
    say_written(delivery)
