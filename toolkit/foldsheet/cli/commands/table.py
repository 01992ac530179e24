"""`foldsheet table`: results or a chart, on stdout."""

from typing import Annotated

from foldsheet.analysis.charts.declarations import CHART_NAMES
from foldsheet.api.choices import TABLE_FORMATS
from foldsheet.api.loading import study_from
from foldsheet.cli.console import say, show, showable
from foldsheet.cli.flags import ChartInputs, Columns, Source, flag_option
from foldsheet.documents.terminal.how_read import cards_source, footnotes
from foldsheet.study.grid import Grid

Format = Annotated[
    str, flag_option("format", "KIND", f"{', '.join(TABLE_FORMATS)}. Default: text.", TABLE_FORMATS)
]
Chart = Annotated[
    str | None,
    flag_option("chart", "NAME", f"Show one chart: {', '.join(CHART_NAMES)}.", CHART_NAMES),
]


def table(
    *,
    source: Source = None,
    inputs: ChartInputs,
    format: Format = TABLE_FORMATS[0],
    columns: Columns = None,
    chart: Chart = None,
) -> None:
    """Print a table of results, or one chart.

    Text and markdown are rounded, and show the main columns. CSV and JSON have every column,
    full precision, and shares from 0 to 1.

    \b
    Examples:
      foldsheet table --bet 1/3,2/3,pot --equity 0%..30%:10%
      foldsheet table --chart fold-equity --format markdown
      foldsheet table --pot 20..200:20 --columns pot,bet,equity,ev --format csv
    """
    from foldsheet.api.choices import chosen
    from foldsheet.api.tables import grid_table, named_chart
    from foldsheet.documents.data.csv_and_json import as_csv, as_json
    from foldsheet.documents.terminal.charts import rows_text
    from foldsheet.render.terminal import MARKDOWN, TEXT

    kind = chosen("--format", format, TABLE_FORMATS)
    styles = {"text": TEXT, "markdown": MARKDOWN}
    style = styles[kind].through(showable) if kind in styles else None
    as_data = as_csv if kind == "csv" else as_json
    grid = Grid(study_from(source, inputs, chart))
    charted = named_chart(grid, chart, columns, inputs)
    if charted:
        show(charted.for_people(style) if style else as_data(charted.data))
        say(*cards_source(grid), *([] if style else charted.caveats))
    else:
        rows = grid_table(grid, columns, for_people=bool(style))
        show(rows_text(rows, grid.notation, style) if style else as_data(rows))
        say(*footnotes(grid))
