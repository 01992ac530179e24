"""Progress bars, for long work in a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

from foldsheet.progress import Advance, Watcher, unwatched, watcher

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

SECONDS_BEFORE_A_BAR = 1.0


def bars_in_terminal() -> AbstractContextManager[None]:
    return _watched_by(_Bars()) if sys.stderr.isatty() else nullcontext()


def no_bars(*, unless: bool) -> AbstractContextManager[None]:
    return nullcontext() if unless else _watched_by(unwatched)


@contextmanager
def _watched_by(new: Watcher) -> Iterator[None]:
    before = watcher.set(new)
    try:
        yield
    finally:
        watcher.reset(before)


class _Bars:
    """Work inside other work gets a bar below the other's. Quick work shows none."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._display: Progress | None = None

    @contextmanager
    def __call__(self, description: str, total: int) -> Iterator[Advance]:
        done = 0
        task: TaskID | None = None

        def appear() -> None:
            nonlocal task
            with self._lock:
                task = self._started().add_task(description, total=total, completed=done)

        def advance(steps: int) -> None:
            nonlocal done
            done += steps
            if task is not None and self._display:
                self._display.update(task, completed=done)

        timer = threading.Timer(SECONDS_BEFORE_A_BAR, appear)
        timer.daemon = True
        timer.start()
        try:
            yield advance
        finally:
            timer.cancel()
            timer.join()
            if task is not None:
                self._remove(task)

    def _started(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        if self._display is None:
            console = Console(stderr=True)
            self._display = Progress(console=console, transient=True, redirect_stdout=False)
            self._display.start()
        return self._display

    def _remove(self, task: "TaskID") -> None:
        with self._lock:
            display = self._started()
            display.remove_task(task)
            if not display.tasks:
                display.stop()
                self._display = None
