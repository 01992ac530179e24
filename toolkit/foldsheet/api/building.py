"""The main job: a workbook, a cheat sheet and a CSV of one grid."""

import re
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from foldsheet.api.choices import FILE_FORMATS
from foldsheet.api.delivery import Delivery, Destination, delivering
from foldsheet.api.naming import formats_among
from foldsheet.api.tables import grid_table
from foldsheet.choices import Names
from foldsheet.files.series import Series
from foldsheet.printing.engines import Printout, head_start, pictures
from foldsheet.progress import progress
from foldsheet.study.columns import chosen_columns
from foldsheet.study.grid import Grid
from foldsheet.text.csv_file import is_our_csv, write_csv


def build_files(
    grid: Grid,
    destination: Destination,
    *,
    formats: Names,
    columns: Names | None = None,
    protect: bool = False,
) -> Delivery:
    name, wanted = destination.name_for(grid.study), formats_among(FILE_FORMATS, formats)
    quantities = None if columns is None else chosen_columns(grid, columns)
    table = grid_table(grid, columns)
    with ExitStack() as clearing_up:
        worker = clearing_up.enter_context(head_start(wanted=bool(wanted & {"pdf", "png"})))
        if "xlsx" in wanted:
            from foldsheet import workbook

            workbook.check_size(grid.count)
        if wanted & {"pdf", "html", "png"}:
            from foldsheet.printing.cheat_sheet import cheat_sheet

            document = cheat_sheet(grid)

        delivery = clearing_up.enter_context(delivering(grid.study, destination))
        if "xlsx" in wanted:
            write = partial(workbook.write_workbook, grid, columns=quantities, protect=protect)
            delivery.add(f"{name}.xlsx", write)
        pdf = delivery.add_pdf(f"{name}.pdf", document.printout()) if "pdf" in wanted else None
        if "csv" in wanted:
            is_ours = partial(is_our_csv, names=table.names)
            delivery.add(f"{name}.csv", partial(write_csv, table), is_ours=is_ours)
        if "html" in wanted:
            delivery.add(f"{name}.html", lambda p: p.write_text(document.web_page(), "utf-8"))
        pngs = _claim_pictures(delivery, name, document.printout()) if "png" in wanted else []
        if pngs and not pdf:
            pdf = Path(clearing_up.enter_context(tempfile.TemporaryDirectory())) / "pages.pdf"
            delivery.add_printing(document.printout(), pdf)

        delivery.write(worker)
        if pdf and pngs and not delivery.unprinted:
            _write_pictures(pdf, pngs, delivery, name)
    return delivery


def _claim_picture(delivery: Delivery, name: str, page: int) -> Path | None:
    pages = Series(f"{name} pictures", rf"{re.escape(name)}-\d+\.png")
    return delivery.claim(f"{name}-{page}.png", pages)


def _claim_pictures(delivery: Delivery, name: str, printout: Printout) -> list[Path | None]:
    return [_claim_picture(delivery, name, page) for page in range(1, printout.pages + 1)]


def _write_pictures(pdf: Path, paths: list[Path | None], delivery: Delivery, name: str) -> None:
    with progress("Drawing pictures", len(paths)) as advance:
        for page, picture in enumerate(pictures(pdf), start=1):
            # A template of the user's own may run to more pages than were planned.
            path = paths[page - 1] if page <= len(paths) else _claim_picture(delivery, name, page)
            if path:
                path.write_bytes(picture)
            advance(1)
