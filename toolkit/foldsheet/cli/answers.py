"""The commands that answer on stdout."""

from collections.abc import Mapping
from typing import Annotated, Any

from foldsheet.api.choices import TABLE_FORMATS
from foldsheet.api.loading import study_from
from foldsheet.charts.declarations import CHARTS
from foldsheet.cli.console import say, show, showable
from foldsheet.cli.flags import Cards, ChartInputs, Columns, Json, OneSpot, Source, option
from foldsheet.errors import InputError
from foldsheet.study.grid import Grid
from foldsheet.study.overrides import flag_for
from foldsheet.text.how_read import cards_source, footnotes

Format = Annotated[
    str, option("format", "KIND", f"{', '.join(TABLE_FORMATS)}. Default: text.", TABLE_FORMATS)
]
Chart = Annotated[
    str | None, option("chart", "NAME", f"Show one chart: {', '.join(CHARTS)}.", tuple(CHARTS))
]


def spot(inputs: OneSpot, json: Json = False) -> None:
    """Talk one spot through, with its sums.

    Left out, the bet is the size of the pot, you have no equity, and they fold half the time.
    With --facing and no --bet, it first gives your MDF and price against their bet.

    \b
    Examples:
      foldsheet spot --pot 100 --bet 2/3 --equity 20% --fold 40%
      foldsheet spot --pot '$45' --bet all-in --stack '$80' --outs 9
      foldsheet spot --pot 12bb --facing 8bb
    """
    from foldsheet.api.spots import Spot

    answer = Spot(study_from(None, inputs, flag_for), flag_for)
    if json:
        _show_json(answer)
        say(*footnotes(answer.grid))
    else:
        show([f"{answer}\n"])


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
    from foldsheet.api.naming import chosen
    from foldsheet.api.tables import grid_table, named_chart, warn_unused
    from foldsheet.text.charts import chart_caveats, flat_chart, pivoted_chart
    from foldsheet.text.data import as_csv, as_json
    from foldsheet.text.styles import MARKDOWN, TEXT, aligned

    kind = chosen("--format", format, TABLE_FORMATS)
    styles = {"text": TEXT, "markdown": MARKDOWN}
    style = styles[kind].through(showable) if kind in styles else None
    as_data = as_csv if kind == "csv" else as_json
    grid = Grid(study_from(source, inputs, flag_for))
    charted = None if chart is None else named_chart(grid, chart, columns)
    warn_unused(grid, charted, inputs, flag_for)
    if charted:
        show(pivoted_chart(charted, style) if style else as_data(flat_chart(charted)))
        say(*cards_source(grid), *([] if style else chart_caveats(charted)))
    else:
        rows = grid_table(grid, columns, for_people=bool(style))
        show(aligned(rows, grid.notation, style) if style else as_data(rows))
        say(*footnotes(grid))


def equity(cards: Cards, json: Json = False) -> None:
    """Work out a hand's exact equity against a calling range.

    \b
    Examples:
      foldsheet equity --hand AhKh --board Qh7h2c --range "QQ+,AQs,A5s-A2s,KQo:0.5"
      foldsheet equity --hand AcAs --range KhKd --json
    """
    from foldsheet.values.notation import rounded
    from foldsheet.wording.assumptions import equity_source

    showdown = study_from(None, cards, flag_for).showdown
    if showdown is None:
        raise InputError('Give --hand and --range, as in --hand AhKh --range "QQ+,AK".')
    if json:
        counted = {"equity": showdown.equity, "combinations": showdown.combinations}
        _show_json(showdown.inputs | counted)
    else:
        show([f"{rounded(showdown.equity * 100, 2)}% equity: {equity_source(showdown)}\n"])


def _show_json(figures: Mapping[str, Any]) -> None:
    import orjson

    show([orjson.dumps(dict(figures), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)])
