"""A printing process: pickled calls come in on stdin, and their results go out on stdout.

The system closes stdin however the parent ends, so the end of it is the order to stop at once.
"""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

from foldsheet.errors import FoldsheetError
from foldsheet.printing.engines.browser_process import stop_browsers

Order = Callable[[], object]

_busy, _stopping = threading.Event(), threading.Event()


def serve(folder: str) -> None:
    tempfile.tempdir = folder
    from_parent, to_parent = _take_pipes()
    orders: SimpleQueue[Order] = SimpleQueue()
    listener = threading.Thread(target=_listen, args=(from_parent, orders, folder), daemon=True)
    listener.start()
    try:
        while True:
            answer = _answer(orders.get())
            with suppress(OSError):  # the parent has gone, as the listener will find
                pickle.dump(answer, to_parent)
                to_parent.flush()
    finally:
        # Clearing up pulls the files from under a job, whose failure must not cut it short.
        if _stopping.is_set():
            listener.join()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes to where no library can print into them or wait on them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(from_parent: BinaryIO, orders: SimpleQueue[Order], folder: str) -> None:
    try:
        while True:
            orders.put(pickle.load(from_parent))
    finally:
        _stopping.set()
        was_busy = _busy.is_set()
        stop_browsers()
        shutil.rmtree(folder, ignore_errors=True)
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            if was_busy:
                _remove_after_death(folder)
            os.killpg(0, signal.SIGKILL)  # for a browser's own processes, or one just starting
        os._exit(0)


def _remove_after_death(folder: str) -> None:
    """A dying browser may make its profile again, so the last removal comes from outside."""
    removal = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"
    with suppress(OSError):
        ends_with_us, _ = os.pipe()
        command = [sys.executable, "-I", "-S", "-c", removal, folder]
        subprocess.Popen(command, stdin=ends_with_us, start_new_session=True)


def _answer(order: Order) -> object:
    _busy.set()
    try:
        return order()
    except FoldsheetError as error:
        return error
    finally:
        _busy.clear()


if __name__ == "__main__":
    serve(sys.argv[1])
