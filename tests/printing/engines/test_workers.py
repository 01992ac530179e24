import os
import signal
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.printing.engines.pages import output_of, start_script
from tests.support.needs import require_pango

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")

TWO_CORES = "from foldsheet.printing.engines import pdfs\npdfs.usable_cores = lambda: 2\n"
LONG_JOB = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it as ignored
try:
    printed(Path(), 500, "<p>fold</p>" * 10)
except FoldsheetError as error:
    print(error)
"""


def processes_working_in(folder, word=""):
    found = []
    for command_line in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            command = command_line.read_bytes()
            if f"{folder}/foldsheet-".encode() in command and word.encode() in command:
                found.append(int(command_line.parent.name))
    return found


def eventually(look):
    deadline = time.monotonic() + 60
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return seen


@contextmanager
def long_job_under_way(folder, engine):
    """Afterwards no process, working file or PDF may be left."""
    # Not under pytest's folder, whose path is too long for the socket that Chromium makes.
    with tempfile.TemporaryDirectory() as scratch:
        with start_script(folder, TWO_CORES + LONG_JOB, TMPDIR=scratch) as script:
            sign = "--type=" if engine == "browser" else "engines.worker"
            assert eventually(lambda: len(processes_working_in(scratch, sign)) >= 2)
            yield script, processes_working_in(scratch, "engines.worker")
            script.communicate()
        assert eventually(lambda: not processes_working_in(scratch))
        assert eventually(lambda: not any(Path(scratch).glob("foldsheet-*")))
    assert not (folder / "sheet.pdf").exists()


def test_workers_neither_rerun_a_script_nor_import_its_neighbours(tmp_path):
    require_pango()
    code = """
Path("pickle.py").write_text("raise SystemExit('the wrong pickle')")
print("started")
printed(Path(), 31)
"""
    assert output_of(tmp_path, TWO_CORES + code) == "started\n"
    assert len(PdfReader(tmp_path / "sheet.pdf").pages) == 31


@linux_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_a_stopped_run(engine, tmp_path, name):
    with long_job_under_way(tmp_path, engine) as (script, _):
        script.send_signal(getattr(signal, name))
    assert script.returncode == -getattr(signal, name)


@linux_only
def test_a_worker_that_dies_is_reported(engine, tmp_path):
    with long_job_under_way(tmp_path, engine) as (script, workers):
        os.kill(workers[0], signal.SIGKILL)
        assert script.stdout.readline().startswith("A printing process was killed, perhaps for")
