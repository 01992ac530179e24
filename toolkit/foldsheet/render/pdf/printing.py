"""Writes printouts as PDF files."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

from foldsheet.base.errors import warn
from foldsheet.base.progress import Advance, progress
from foldsheet.render.pdf.engines import Engine, engine_for
from foldsheet.render.pdf.printout import Batch, Printout, Rendering

_THREADS = 2  # each holds a batch in memory

_Batches = deque[Callable[[], Rendering]]  # a function for each, which waits for its rendering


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
        begun = [_begin(job[0], e, threads) for job, e in zip(jobs, engines, strict=True)]
        meanwhile()
        with progress("Printing pages", sum(printout.pages for printout, _ in jobs)) as advance:
            for (printout, path), batches in zip(jobs, begun, strict=True):
                path.write_bytes(_finished(batches, printout.pages, warnings, advance))
    finally:
        threads.shutdown(cancel_futures=True)
    for warning in sorted(warnings):
        warn(warning)


def _begin(printout: Printout, engine: Engine, threads: Executor) -> _Batches:
    """Splits the pages into near-equal runs, and starts on them if a thread is any gain."""
    count = math.ceil(printout.pages / engine.batch_pages)
    edges = [printout.pages * index // count for index in range(count + 1)]
    renders = (partial(engine.render, Batch(printout, range(*each))) for each in pairwise(edges))
    return deque(threads.submit(r).result if engine.uses_threads else r for r in renders)


def _finished(batches: _Batches, planned_pages: int, warnings: set[str], advance: Advance) -> bytes:
    from foldsheet.render.pdf.finishing import finished

    renderings = []
    while batches:  # so that none is kept once its file is written
        renderings.append(rendering := batches.popleft()())
        warnings.update(rendering.warnings)
        advance(rendering.pages)
    pages = sum(each.pages for each in renderings)
    if pages != planned_pages:
        warnings.add(
            f"A PDF came to {pages} pages rather than {planned_pages}, so its page numbers may "
            "be wrong. In a template of your own, make each page fill exactly one sheet."
        )
    return finished(renderings)
