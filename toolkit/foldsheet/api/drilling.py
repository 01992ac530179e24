"""A worksheet and its answer key."""

import random

from foldsheet.api.choices import DRILL_FORMATS
from foldsheet.api.delivery import Delivery, Destination, delivering
from foldsheet.api.naming import formats_among
from foldsheet.choices import Names
from foldsheet.printing.drills import drill_documents
from foldsheet.study.grid import Grid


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
