"""Runs a browser without a window, a network or the user's own profile."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from foldsheet.errors import FoldsheetError
from foldsheet.printing.engines.browser_search import BROWSER_SETTING

PATIENCE_SECONDS = 180
_SECONDS_TO_QUIT = 2
_FLAGS = (
    "--headless",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-extensions",
    "--disable-gpu",
    "--disable-sync",
    "--do-not-de-elevate",  # or, in an Administrator shell, it starts a copy of itself and exits
    "--edge-skip-compat-layer-relaunch",  # or Edge may hand over to a copy of itself and return
    "--enable-logging=stderr",  # where blocked fetches are named
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--no-proxy-server",
    "--password-store=basic",  # this and the next keep the keyring from asking for a password
    "--use-mock-keychain",
)


def print_page(browser: Path, page: Path, *, tagged: bool) -> tuple[bytes, str]:
    """The PDF and the browser's log. The page's folder takes all the working files."""
    pdf, log = page.with_suffix(".pdf"), page.with_suffix(".log")
    command = [
        str(browser),
        *_FLAGS,
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        "--generate-pdf-document-outline" if tagged else "--disable-pdf-tagging",
        f"--user-data-dir={page.with_name('profile')}",
        f"--print-to-pdf={pdf}",
        page.as_uri(),
    ]
    with log.open("wb") as output:
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        except OSError as error:
            raise _failure(browser, f"could not start ({error.strerror})") from error
    try:
        _wait_for(pdf, process)
        timed_out = process.poll() is None
    finally:
        _stop(process)
    said = log.read_text("utf-8", errors="replace")
    if _is_complete(pdf):
        return pdf.read_bytes(), said
    if timed_out:
        raise _failure(browser, f"made no PDF in {PATIENCE_SECONDS} seconds")
    last_words = said.strip().rpartition("\n")[2][-300:] or f"exit code {process.returncode}"
    raise _failure(browser, f"made no PDF ({last_words})")


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_QUIT)
    process.kill()
    process.wait()


def _wait_for(pdf: Path, process: subprocess.Popen[bytes]) -> None:
    """Watch the file as well as the process, since some browsers linger after printing."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and not _is_complete(pdf) and time.monotonic() < deadline:
        time.sleep(0.05)
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_QUIT)


def _is_complete(pdf: Path) -> bool:
    try:
        return pdf.read_bytes().rstrip().endswith(b"%%EOF")
    except OSError:
        return False


def _failure(browser: Path, what: str) -> FoldsheetError:
    return FoldsheetError(
        f"The browser at {browser} {what}. Set {BROWSER_SETTING} to the path of another Edge, "
        "Chrome or Chromium."
    )
