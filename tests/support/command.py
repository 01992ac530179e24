"""Runs the foldsheet command: quickly in this process, or as a process of its own."""

import io
import json
import os
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from foldsheet.cli.app import run

MAIN_JOB = "build --pot 60,100 --bet 1/3,1/2,2/3,pot,2x --equity 0%..40%:5% --fold 35%,50%"

# WeasyPrint itself is left alone, so that it fails as it does on a computer without Pango.
_PIP_ALONE = """
import cffi
from foldsheet.render.pdf import engines
def dlopen(self, name, *flags):
    raise OSError(f"cannot load library {name!r}: no such file")
cffi.FFI.dlopen = dlopen
engines.find_browser = lambda: None
"""
# A background job inherits Ctrl-C as ignored.
_MAIN = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
from foldsheet.cli import main
main()
"""


@dataclass(frozen=True)
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def prose(self):
        """What was shown, without its line breaks and alignment."""
        return " ".join(self.out.split())


def attempt(line, *more):
    """Lines end alike on every system, here and in `finish`."""
    out, err = (
        io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2)
    )
    with redirect_stdout(out), redirect_stderr(err):
        code = run([*shlex.split(line), *map(str, more)])
    return Outcome(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def succeed(line, *more):
    outcome = attempt(line, *more)
    assert outcome.code == 0, outcome.err
    return outcome


def start(line, *, before="", **options):
    """`before` is Python that runs first, in the new process."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-B", "-c", before + _MAIN, *shlex.split(line)]
    return subprocess.Popen(command, **(pipes | options))


def with_pip_alone(folder):
    """An environment in which the command finds neither Pango nor a browser."""
    (folder / "site").mkdir()
    (folder / "site/sitecustomize.py").write_text(_PIP_ALONE, encoding="utf-8")
    path = os.pathsep.join([str(folder / "site"), *sys.path[1:]])
    return os.environ | {"PYTHONPATH": path, "FOLDSHEET_PDF_ENGINE": ""}


def finish(process, encoding="utf-8"):
    out, err = (text.decode(encoding) if text else "" for text in process.communicate(timeout=300))
    return Outcome(process.returncode, out.replace(os.linesep, "\n"), err.replace(os.linesep, "\n"))
