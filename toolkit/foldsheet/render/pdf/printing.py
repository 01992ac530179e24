"""Writes printouts as PDF files."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

from foldsheet.base.errors import warn
from foldsheet.base.progress import Advance, progress
from foldsheet.render.pdf.engines import Engine, engine_for
from foldsheet.render.pdf.printout import Batch, Printout

_THREADS = 2  # each holds a document in memory


def print_pdfs(
    jobs: Sequence[tuple[Printout, Path]], meanwhile: Callable[[], None] = lambda: None
) -> None:
    """Write each printout to its path, and do other work while Typst draws.

    `NoEngineError` is raised before anything is done.
    """
    engines = [engine_for(printout) for printout, _ in jobs]
    threads = ThreadPoolExecutor(_THREADS)
    warnings: set[str] = set()
    try:
        begun = [
            threads.submit(_printed, printout, engine, warnings) if engine.uses_threads else None
            for (printout, _), engine in zip(jobs, engines, strict=True)
        ]
        meanwhile()
        with progress("Printing pages", sum(printout.pages for printout, _ in jobs)) as advance:
            for (printout, path), engine in zip(jobs, engines, strict=True):
                if printing := begun.pop(0):  # so that none is kept once its file is written
                    path.write_bytes(printing.result())
                    advance(printout.pages)
                else:
                    path.write_bytes(_printed(printout, engine, warnings, advance))
    finally:
        threads.shutdown(cancel_futures=True)
    for warning in sorted(warnings):
        warn(warning)


def _printed(
    printout: Printout, engine: Engine, warnings: set[str], advance: Advance = lambda _: None
) -> bytes:
    """One PDF, whose pages the engine takes in near-equal runs."""
    from foldsheet.render.pdf.finishing import finished

    count = math.ceil(printout.pages / engine.batch_pages)
    edges = [printout.pages * index // count for index in range(count + 1)]
    renderings = []
    for run in pairwise(edges):
        renderings.append(rendering := engine.render(Batch(printout, range(*run))))
        warnings.update(rendering.warnings)
        advance(rendering.pages)
    pages = sum(each.pages for each in renderings)
    if pages != printout.pages:
        warnings.add(
            f"A PDF came to {pages} pages rather than {printout.pages}, so its page numbers may "
            "be wrong. In a template of your own, make each page fill exactly one sheet."
        )
    return finished(renderings)
