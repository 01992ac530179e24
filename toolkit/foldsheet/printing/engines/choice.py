"""Chooses the engine that prints a document."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from foldsheet.errors import FoldsheetError, suggest
from foldsheet.printing.engines import typst_joining
from foldsheet.printing.engines.browser_search import BROWSER_SETTING, find_browser
from foldsheet.printing.engines.messages import NoEngineError
from foldsheet.printing.engines.pango import weasyprint_fault
from foldsheet.printing.engines.printout import Batch, Printout, Rendering

ENGINE_SETTING = "FOLDSHEET_PDF_ENGINE"
_TYPST_BATCH_PAGES = 10
MOST_PAGES_FROM_HTML = 30  # beyond them WeasyPrint is too slow, and holds too much in memory


@dataclass(frozen=True)
class Engine:
    description: str
    render: Callable[[Batch], Rendering]
    join: Callable[[Sequence[Rendering]], bytes]
    most_pages_whole: int
    batch_pages: int  # for a longer document
    runs_beside_python: bool = False  # so that a thread is a gain


def engine_for(printout: Printout) -> Engine:
    """The engine that the environment names, or else the best for the document."""
    asked = os.environ.get(ENGINE_SETTING, "").strip().lower()
    if asked:
        return _asked_for(asked, printout)
    is_long = printout.is_bulk or printout.pages > MOST_PAGES_FROM_HTML
    if not printout.has_own_templates:
        return _typst() if is_long or weasyprint_fault() else _weasyprint()
    if not weasyprint_fault():
        return _weasyprint()
    try:
        return _browser()
    except NoEngineError as error:
        raise NoEngineError(f"Your own templates need a browser to make a PDF. {error}") from None


def _asked_for(name: str, printout: Printout) -> Engine:
    engines = {"typst": _typst, "weasyprint": _weasyprint, "browser": _browser}
    if name not in engines:
        raise FoldsheetError(f"{ENGINE_SETTING} is {name}. {suggest(name, engines)}")
    try:
        return engines[name]()
    except NoEngineError as error:
        raise NoEngineError(f"{ENGINE_SETTING} is {name}. {error}") from None


def _typst() -> Engine:
    try:
        from foldsheet.printing.engines.typesetter import render_in_typst
    except ImportError as error:
        raise NoEngineError(f"Typst cannot load ({error}). Install foldsheet again.") from None
    return Engine(
        "Typst",
        render_in_typst,
        typst_joining.join,
        _TYPST_BATCH_PAGES,
        _TYPST_BATCH_PAGES,
        runs_beside_python=True,
    )


def _weasyprint() -> Engine:
    if fault := weasyprint_fault():
        raise NoEngineError(f"WeasyPrint needs Pango, and {fault}. Unset it, or install Pango.")
    from foldsheet.printing.engines.weasy import render_in_weasyprint

    return Engine("WeasyPrint", render_in_weasyprint, _join, MOST_PAGES_FROM_HTML, batch_pages=10)


def _browser() -> Engine:
    if not (path := find_browser()):
        raise NoEngineError(
            "No Edge, Chrome or Chromium was found. "
            f"Install one, or set {BROWSER_SETTING} to its path."
        )
    from foldsheet.printing.engines.browser import render_in_browser

    render = partial(render_in_browser, path)
    # A browser is slow to start, and then quick.
    return Engine(f"the browser at {path}", render, _join, MOST_PAGES_FROM_HTML, batch_pages=50)


def _join(renderings: Sequence[Rendering]) -> bytes:
    if len(renderings) == 1:
        return renderings[0].pdf
    from foldsheet.printing.engines.html_joining import join

    return join(renderings)
