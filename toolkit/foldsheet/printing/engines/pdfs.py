"""Writes printouts as PDF files."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from foldsheet.errors import warn
from foldsheet.printing.engines.choice import Engine, engine_for
from foldsheet.printing.engines.printout import Batch, Printout, Rendering
from foldsheet.progress import progress


def print_pdfs(jobs: Sequence[tuple[Printout, Path]]) -> None:
    """Write each printout to its path. Raises `NoEngineError` before it writes anything."""
    if not jobs:
        return
    engines = [engine_for(printout) for printout, _ in jobs]
    warnings: set[str] = set()
    with progress("Printing pages", sum(printout.pages for printout, _ in jobs)) as advance:
        for engine, (printout, path) in zip(engines, jobs, strict=True):
            renderings = []
            for pages in _batches(printout.pages, engine):
                renderings.append(engine.render(Batch(printout, pages)))
                advance(len(pages))
            path.write_bytes(engine.join(renderings))
            warnings.update(_warnings(renderings, printout.pages))
    for warning in sorted(warnings):
        warn(warning)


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
