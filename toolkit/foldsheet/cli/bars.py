"""Progress bars, for long work in a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

from foldsheet.system.progress import Advance, Watcher, unwatched, watcher

if TYPE_CHECKING:
    from rich.progress import Progress

SECONDS_BEFORE_A_BAR = 1.0


def bars_in_terminal() -> AbstractContextManager[None]:
    return _watched_by(_bar) if sys.stderr.isatty() else nullcontext()


def no_bars(*, unless: bool) -> AbstractContextManager[None]:
    return nullcontext() if unless else _watched_by(unwatched)


@contextmanager
def _watched_by(new: Watcher) -> Iterator[None]:
    before = watcher.set(new)
    try:
        yield
    finally:
        watcher.reset(before)


@contextmanager
def _bar(description: str, total: int) -> Iterator[Advance]:
    done = 0
    display: Progress | None = None

    def appear() -> None:
        nonlocal display
        from rich.console import Console
        from rich.progress import Progress

        starting = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
        starting.add_task(description, total=total, completed=done)
        starting.start()
        display = starting

    def advance(steps: int) -> None:
        nonlocal done
        done += steps
        if display:
            display.update(display.task_ids[0], completed=done)

    timer = threading.Timer(SECONDS_BEFORE_A_BAR, appear)
    timer.daemon = True
    timer.start()
    try:
        with _watched_by(unwatched):  # one bar stands for all the work inside it
            yield advance
    finally:
        timer.cancel()
        timer.join()
        if display:
            display.stop()
