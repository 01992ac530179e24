"""The jobs that write one grid's files: a workbook, a cheat sheet and a CSV, or a drill."""

import random
from collections.abc import Container
from functools import partial

from foldsheet.analysis.charts.tabulation import charts_of, counted_charts_of
from foldsheet.api.choices import DRILL_FORMATS, FILE_FORMATS, formats_among
from foldsheet.api.delivery import Delivery, Destination, delivering
from foldsheet.api.loading import warn_of_what_is_left_out
from foldsheet.api.tables import grid_table, warn_unused
from foldsheet.base.options import Names
from foldsheet.documents.data.csv_and_json import write_csv
from foldsheet.documents.drill import drill_documents
from foldsheet.study.columns import chosen_columns
from foldsheet.study.grid import Grid


def build_files(
    grid: Grid,
    destination: Destination,
    *,
    formats: Names,
    columns: Names | None = None,
    protect: bool = False,
    flags: Container[str] = (),
) -> Delivery:
    """`flags` names the inputs that were typed, as opposed to those of a source."""
    name, wanted = destination.name_for(grid.study), formats_among(FILE_FORMATS, formats)
    quantities = None if columns is None else chosen_columns(grid, columns)
    if "xlsx" in wanted:
        from foldsheet.workbook.write.model_book import write_workbook
        from foldsheet.workbook.write.size import check_rows

        check_rows(grid.count)
        grid.solve()
    if "csv" in wanted:
        table = grid_table(grid, columns)
    if wanted & {"pdf", "html", "png"}:
        from foldsheet.documents.cheat_sheet.builder import cheat_sheet

        document = cheat_sheet(grid)

    if wanted <= {"pdf", "png"} and grid.study.look.charts and not grid.study.lesson.examples:
        counted = [chart.name for chart in counted_charts_of(grid)]
        warn_unused(grid, flags, counted + [chart.name for chart in charts_of(grid)])
    warn_of_what_is_left_out(grid.study)
    with delivering(grid.study, destination) as delivery:
        if "xlsx" in wanted:
            write = partial(write_workbook, grid, columns=quantities, protect=protect)
            delivery.add(f"{name}.xlsx", write)
        pdf = delivery.add_pdf(f"{name}.pdf", document.printout()) if "pdf" in wanted else None
        if "csv" in wanted:
            delivery.add(f"{name}.csv", partial(write_csv, table))
        if "html" in wanted:
            delivery.add_web_page(name, document)
        if "png" in wanted:
            delivery.add_pictures(name, document.printout(), pdf)
        delivery.write()
    return delivery


def fresh_seed() -> int:
    """Short enough to copy from a sheet of paper."""
    return random.randrange(1000, 100_000)


def drill_files(
    grid: Grid, destination: Destination, questions: int, seed: int, *, formats: Names
) -> Delivery:
    name = f"{destination.name_for(grid.study)}-drill"
    wanted = formats_among(DRILL_FORMATS, formats)
    worksheet, key = drill_documents(grid, questions, seed)
    with delivering(grid.study, destination) as delivery:
        for stem, document in ((name, worksheet), (f"{name}-key", key)):
            printout = document.printout()
            pdf = delivery.add_pdf(f"{stem}.pdf", printout) if "pdf" in wanted else None
            if "html" in wanted:
                delivery.add_web_page(stem, document)
            if "png" in wanted:
                delivery.add_pictures(stem, printout, pdf)
        delivery.write()
    return delivery
