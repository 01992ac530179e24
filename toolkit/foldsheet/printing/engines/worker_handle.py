"""The parent's hold on one printing process.

`multiprocessing` is no use here: on Windows and macOS it runs the user's script again in each
worker, and its workers outlive a parent that is killed.
"""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from foldsheet.errors import FoldsheetError
from foldsheet.printing.engines.choice import Engine, find_engine
from foldsheet.printing.engines.printout import Batch, Rendering

_SECONDS_TO_STOP = 5
_KILLED = -9  # by SIGKILL, which has no name on Windows


class Worker:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="foldsheet-"))
        self._log = self._folder / "worker.log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", self._folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={**os.environ, "PYTHONPATH": _import_path(), "PYTHONIOENCODING": "utf-8"},
                # Apart from the terminal, so that Ctrl-C reaches the parent alone.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        assert self._process.stdin
        assert self._process.stdout
        self._orders, self._answers = self._process.stdin, self._process.stdout

    def start_finding_engine(self) -> None:
        """It takes a while to load one, which this process need not wait for."""
        self._send(find_engine)

    def engine_found(self) -> Engine:
        engine: Engine = self._receive()
        return engine

    def render(self, engine: Engine, batch: Batch) -> Rendering:
        self._send(partial(engine.render, batch))
        rendering: Rendering = self._receive()
        return rendering

    def _send(self, order: Callable[[], object]) -> None:
        with suppress(OSError):  # it has died, as the wait for its answer will tell
            pickle.dump(order, self._orders)
            self._orders.flush()

    def _receive(self) -> Any:
        try:
            answer = pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise FoldsheetError(f"A printing process {self._cause_of_death()}.") from None
        if isinstance(answer, FoldsheetError):
            raise answer
        return answer

    def stop(self) -> None:
        if self._answers.closed:
            return
        with suppress(OSError):
            self._orders.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_STOP)
        if sys.platform != "win32":
            with suppress(OSError):  # a worker that was killed may have left a browser running
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._answers.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _cause_of_death(self) -> str:
        code = self._process.wait()
        if code == _KILLED:
            return "was killed, perhaps for lack of memory. Close other programs and try again"
        if code < 0:
            return f"was stopped by a signal ({signal.strsignal(-code)})"
        with suppress(OSError):
            if said := self._log.read_text("utf-8", errors="replace").strip():
                return f"failed: {said.splitlines()[-1]}"
        return f"stopped with exit code {code}"


def _import_path() -> str:
    """This process's path, less the user's own folders, where a random.py would hide Python's."""
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    users_folders = {Path().resolve(), Path(script or "script").resolve().parent}
    users_folders.discard(Path(__file__).resolve().parents[__name__.count(".")])
    entries = (Path(entry).resolve() for entry in sys.path)
    return os.pathsep.join(str(entry) for entry in entries if entry not in users_folders)
