"""Writes printouts as PDF files, and knows those files again."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from foldsheet.errors import warn
from foldsheet.printing.engines.choice import Engine, find_engine
from foldsheet.printing.engines.links import with_links_set_aside
from foldsheet.printing.engines.printout import Batch, Printout, Rendering
from foldsheet.printing.engines.worker_handle import Worker
from foldsheet.printing.engines.workers import WriteTask, render_batches, usable_cores
from foldsheet.progress import progress

MOST_PAGES_WHOLE = 30
WEASYPRINT_BATCH_PAGES = 10  # it holds every box in memory until the batch is written
BROWSER_BATCH_PAGES = 50  # it is slow to start, and then quick
LEAST_PAGES_PER_WORKER = 4  # fewer are done sooner than a worker can start
MOST_WORKERS = 8


@dataclass(frozen=True)
class _Part:
    job: int
    pages: range


def print_pdfs(
    jobs: Sequence[tuple[Printout, Path]],
    first: Worker | None = None,
    chores: Iterable[WriteTask] = (),
) -> None:
    """Write each printout to its path. Raises `NoEngineError` before it writes anything.

    `first` is from `head_start`. Some of the chores may be done while workers print.
    """
    if not jobs:
        return
    engine = first.engine_found() if first else find_engine()
    parts = [
        _Part(job, pages)
        for job, (printout, _) in enumerate(jobs)
        for pages in _split(printout.pages, engine)
    ]
    parts.sort(key=lambda part: -len(part.pages))  # so that no long one is left to run alone
    total = sum(printout.pages for printout, _ in jobs)
    workers = max(1, min(usable_cores(), MOST_WORKERS, len(parts), total // LEAST_PAGES_PER_WORKER))
    batches = ((part, _batch(jobs[part.job][0], part.pages)) for part in parts)

    finished: dict[int, dict[range, Rendering]] = defaultdict(dict)
    warnings: set[str] = set()
    with (
        progress("Printing pages", total) as advance,
        closing(render_batches(engine, batches, workers, first, chores)) as renderings,
    ):
        for part, rendering in renderings:
            printout, path = jobs[part.job]
            finished[part.job][part.pages] = rendering
            if sum(map(len, finished[part.job])) == printout.pages:
                warnings.update(_write(finished.pop(part.job), path, printout.pages))
            advance(len(part.pages))
    for warning in sorted(warnings):
        warn(warning)


def _split(pages: int, engine: Engine) -> list[range]:
    """Near-equal runs that do not depend on the number of cores, lest the bytes should."""
    if pages <= MOST_PAGES_WHOLE:
        return [range(pages)]
    count = math.ceil(pages / (BROWSER_BATCH_PAGES if engine.browser else WEASYPRINT_BATCH_PAGES))
    edges = [pages * index // count for index in range(count + 1)]
    return [range(start, stop) for start, stop in pairwise(edges)]


def _batch(printout: Printout, pages: range) -> Batch:
    whole = printout.pages <= MOST_PAGES_WHOLE
    html = printout.html(pages)
    return Batch(html if whole else with_links_set_aside(html), dict(printout.assets), whole)


def _write(finished: dict[range, Rendering], path: Path, planned_pages: int) -> list[str]:
    """Write one document from all its batches, and return its warnings."""
    renderings = [finished[pages] for pages in sorted(finished, key=lambda pages: pages.start)]
    if planned_pages <= MOST_PAGES_WHOLE:
        path.write_bytes(renderings[0].pdf)
    else:
        from foldsheet.printing.engines.joining import join

        path.write_bytes(join(renderings))
    warnings = [warning for rendering in renderings for warning in rendering.warnings]
    if (pages := sum(rendering.pages for rendering in renderings)) != planned_pages:
        warnings.append(
            f"A PDF came to {pages} pages rather than {planned_pages}, so its page numbers may "
            "be wrong. In a template of your own, make each page fill exactly one sheet."
        )
    return warnings
