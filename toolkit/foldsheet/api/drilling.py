"""A worksheet and its answer key."""

import random

from foldsheet.api.delivery import Delivery, Destination, delivering
from foldsheet.printing.drills import drill_documents
from foldsheet.printing.engines import head_start
from foldsheet.study.grid import Grid


def fresh_seed() -> int:
    """Short enough to copy from a sheet of paper."""
    return random.randrange(1000, 100_000)


def drill_files(grid: Grid, destination: Destination, questions: int, seed: int) -> Delivery:
    name = f"{destination.name_for(grid.study)}-drill"
    with head_start() as worker:
        worksheet, key = drill_documents(grid, questions, seed)
        with delivering(grid.study, destination) as delivery:
            delivery.add_pdf(f"{name}.pdf", worksheet.printout())
            delivery.add_pdf(f"{name}-key.pdf", key.printout())
            delivery.write(worker)
    return delivery
