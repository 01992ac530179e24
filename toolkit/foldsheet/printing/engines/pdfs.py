"""Writes printouts as PDF files."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

from foldsheet.errors import warn
from foldsheet.printing.engines.choice import Engine, engine_for
from foldsheet.printing.engines.printout import Batch, Printout, Rendering
from foldsheet.progress import progress

_THREADS = 2  # each holds a batch in memory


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
        begun = deque(
            _begin(job[0], engine, threads) for job, engine in zip(jobs, engines, strict=True)
        )
        meanwhile()
        with progress("Printing pages", sum(printout.pages for printout, _ in jobs)) as advance:
            for engine, (printout, path) in zip(engines, jobs, strict=True):
                renderings = []
                for finish in begun.popleft():
                    renderings.append(finish())
                    advance(renderings[-1].pages)
                path.write_bytes(engine.join(renderings))
                warnings.update(_warnings(renderings, printout.pages))
    finally:
        threads.shutdown(cancel_futures=True)
    for warning in sorted(warnings):
        warn(warning)


def _begin(printout: Printout, engine: Engine, threads: Executor) -> list[Callable[[], Rendering]]:
    """For each batch, a function that gives its rendering."""
    renders = [partial(engine.render, Batch(printout, p)) for p in _batches(printout.pages, engine)]
    return [threads.submit(each).result if engine.runs_beside_python else each for each in renders]


def _batches(pages: int, engine: Engine) -> list[range]:
    """Near-equal runs of pages, since an engine holds all of a run in memory."""
    count = 1 if pages <= engine.most_pages_whole else math.ceil(pages / engine.batch_pages)
    edges = [pages * index // count for index in range(count + 1)]
    return [range(start, stop) for start, stop in pairwise(edges)]


def _warnings(renderings: list[Rendering], planned_pages: int) -> list[str]:
    warnings = [warning for rendering in renderings for warning in rendering.warnings]
    if (pages := sum(rendering.pages for rendering in renderings)) != planned_pages:
        warnings.append(
            f"A PDF came to {pages} pages rather than {planned_pages}, so its page numbers may "
            "be wrong. In a template of your own, make each page fill exactly one sheet."
        )
    return warnings
