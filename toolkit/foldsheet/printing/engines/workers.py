"""Shares batches out among printing processes."""

import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from queue import SimpleQueue
from typing import TypeVar

from foldsheet.errors import FoldsheetError
from foldsheet.printing.engines.choice import Engine
from foldsheet.printing.engines.printout import Batch, Rendering
from foldsheet.printing.engines.worker_handle import Worker

Key = TypeVar("Key")
WriteTask = Callable[[], object]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def head_start(*, wanted: bool = True) -> Iterator[Worker | None]:
    """A worker that loads the engine while this process lays the pages out, if that is a gain."""
    with ExitStack() as on_leaving:
        worker = None
        if wanted and usable_cores() > 1 and "weasyprint" not in sys.modules:
            with suppress(OSError):  # a short document can do without
                worker = Worker()
                on_leaving.callback(worker.stop)
                worker.start_finding_engine()
        yield worker


def render_batches(
    engine: Engine,
    batches: Iterable[tuple[Key, Batch]],
    workers: int,
    first: Worker | None = None,
    chores: Iterable[WriteTask] = (),
) -> Generator[tuple[Key, Rendering], None, None]:
    """Yield each rendering as it is finished. Closing the generator stops every worker."""
    if workers == 1 and not engine.browser and not first:
        for key, batch in batches:
            yield key, engine.render(batch)
        return

    # Even a lone browser gets a worker, which is there to stop it if this process is killed.
    idle: SimpleQueue[Worker] = SimpleQueue()

    def render(batch: Batch) -> Rendering:
        worker = idle.get()
        try:
            return worker.render(engine, batch)
        finally:
            idle.put(worker)

    with ThreadPoolExecutor(workers) as threads, ExitStack() as on_leaving:
        for number in range(workers):
            worker = first if first and number == 0 else _start_worker()
            on_leaving.callback(worker.stop)
            idle.put(worker)
        waiting, chores = iter(batches), iter(chores)
        pending: dict[Future[Rendering], Key] = {}
        while True:
            # A spare batch stands ready, so that no worker waits while HTML is being made.
            for key, batch in islice(waiting, workers + 1 - len(pending)):
                pending[threads.submit(render, batch)] = key
            if not pending:
                return
            if chore := next(chores, None):
                chore()
            # On Windows, Ctrl-C does not interrupt a wait that has no time limit.
            finished, _ = wait(pending, timeout=0 if chore else 0.2, return_when=FIRST_COMPLETED)
            for future in finished:
                yield pending.pop(future), future.result()


def _start_worker() -> Worker:
    try:
        return Worker()
    except OSError as error:
        raise FoldsheetError(f"A printing process could not start: {error}.") from error
