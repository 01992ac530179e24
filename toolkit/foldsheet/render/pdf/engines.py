"""Chooses the engine that prints a document, among those that this computer has."""

import functools
import gc
import importlib
import io
import os
import shutil
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from foldsheet.base.errors import FoldsheetError, suggest
from foldsheet.render.pdf.printout import Batch, NoEngineError, Printout, Rendering

BROWSER_SETTING = "FOLDSHEET_BROWSER"

_COMMANDS = (
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "microsoft-edge-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "msedge",
)
_ON_WINDOWS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_ON_LINUX = ("/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/usr/bin/chromium")


def find_browser() -> Path | None:
    if chosen := os.environ.get(BROWSER_SETTING):
        # Windows keeps the quotes of `set NAME="C:\Program Files\..."`.
        if program := shutil.which(chosen.strip('"')):
            return Path(program).absolute()
        raise NoEngineError(
            f"{BROWSER_SETTING} is {chosen}, which is not a program. "
            "Set it to the full path of Edge, Chrome or Chromium, or unset it."
        )
    found = filter(None, map(shutil.which, [*_COMMANDS, *usual_places(sys.platform)]))
    return next((Path(program).absolute() for program in found), None)


def usual_places(system: str) -> list[str]:
    if system == "win32":
        roots = map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA"))
        return [str(Path(root, place)) for root in roots if root for place in _ON_WINDOWS]
    if system == "darwin":
        return [
            f"{root}/Applications/{name}.app/Contents/MacOS/{name}"
            for root in ("", Path.home())
            for name in _ON_MACOS
        ]
    return list(_ON_LINUX)


@contextmanager
def collector_paused() -> Iterator[None]:
    """WeasyPrint's millions of objects live to the end, so to search them is time lost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@functools.cache
def weasyprint_fault() -> str | None:
    """Import WeasyPrint, and say why if that fails."""
    try:
        # Without Pango the import prints a banner on stdout, which may be a user's pipe.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(), collector_paused():
            warnings.simplefilter("ignore")
            importlib.import_module("weasyprint")
    except (OSError, ImportError, AttributeError) as error:  # the last, from too old a Pango
        return str(error).partition("\n")[0].partition(": ")[0] or type(error).__name__
    return None


ENGINE_SETTING = "FOLDSHEET_PDF_ENGINE"
_MOST_PAGES_AT_ONCE = 30  # from HTML; more hold too much in memory


@dataclass(frozen=True)
class Engine:
    description: str
    render: Callable[[Batch], Rendering]
    batch_pages: int  # how many it holds in memory at once
    uses_threads: bool = False  # a gain only for an engine that runs outside Python's lock


def engine_for(printout: Printout) -> Engine:
    """The engine that the environment names, or else the best for the document."""
    pages = printout.pages
    asked = os.environ.get(ENGINE_SETTING, "").strip().lower()
    if asked:
        return _asked_for(asked, pages)
    if not printout.has_own_templates and find_spec("typst"):  # Windows on ARM has no Typst
        return _typst(pages)
    if not weasyprint_fault():
        return _weasyprint(pages)
    try:
        return _browser(pages)
    except NoEngineError as error:
        who = "Your own templates need" if printout.has_own_templates else "This computer needs"
        raise NoEngineError(f"{who} a browser to make a PDF. {error}") from None


def _asked_for(name: str, pages: int) -> Engine:
    engines = {"typst": _typst, "weasyprint": _weasyprint, "browser": _browser}
    if name not in engines:
        raise FoldsheetError(f"{ENGINE_SETTING} is {name}. {suggest(name, engines)}")
    try:
        return engines[name](pages)
    except NoEngineError as error:
        raise NoEngineError(f"{ENGINE_SETTING} is {name}. {error}") from None


def _typst(pages: int) -> Engine:
    try:
        from foldsheet.render.pdf.typesetter import render_in_typst
    except ImportError as error:
        raise NoEngineError(f"Typst cannot load ({error}). Install foldsheet again.") from None
    return Engine("Typst", render_in_typst, pages, uses_threads=True)


def _weasyprint(pages: int) -> Engine:
    if fault := weasyprint_fault():
        raise NoEngineError(f"WeasyPrint needs Pango, and {fault}. Unset it, or install Pango.")
    from foldsheet.render.pdf.weasy import render_in_weasyprint

    return Engine("WeasyPrint", render_in_weasyprint, _html_batch(pages, 10))


def _browser(pages: int) -> Engine:
    if not (path := find_browser()):
        raise NoEngineError(
            "No Edge, Chrome or Chromium was found. "
            f"Install one, or set {BROWSER_SETTING} to its path."
        )
    from foldsheet.render.pdf.browser import render_in_browser

    render = partial(render_in_browser, path)
    # A browser is slow to start, and then quick.
    return Engine(f"the browser at {path}", render, _html_batch(pages, 50))


def _html_batch(pages: int, batch_pages: int) -> int:
    """A short document is printed whole, which keeps its tags."""
    return pages if pages <= _MOST_PAGES_AT_ONCE else batch_pages
