"""Chooses between WeasyPrint and a browser."""

import os
from dataclasses import dataclass
from pathlib import Path

from foldsheet.errors import FoldsheetError, suggest
from foldsheet.printing.engines.browser_search import BROWSER_SETTING, find_browser
from foldsheet.printing.engines.installing import install_commands
from foldsheet.printing.engines.messages import NoEngineError
from foldsheet.printing.engines.pango import weasyprint_fault
from foldsheet.printing.engines.printout import Batch, Rendering

ENGINE_SETTING = "FOLDSHEET_PDF_ENGINE"
_ENGINE_NAMES = ("weasyprint", "browser")


@dataclass(frozen=True)
class Engine:
    """The browser at the given path, or else WeasyPrint."""

    browser: Path | None = None

    @property
    def description(self) -> str:
        return f"the browser at {self.browser}" if self.browser else "WeasyPrint"

    def render(self, batch: Batch) -> Rendering:
        if self.browser:
            from foldsheet.printing.engines.browser import render_in_browser

            return render_in_browser(self.browser, batch)
        if weasyprint_fault():
            raise NoEngineError(_no_pango())
        from foldsheet.printing.engines.weasy import render_in_weasyprint

        return render_in_weasyprint(batch)


def find_engine() -> Engine:
    """WeasyPrint if it loads, or else a browser, unless the environment names one of them."""
    forced = os.environ.get(ENGINE_SETTING, "").strip().lower()
    if forced and forced not in _ENGINE_NAMES:
        raise FoldsheetError(f"{ENGINE_SETTING} is {forced}. {suggest(forced, _ENGINE_NAMES)}")
    if forced != "browser" and not weasyprint_fault():
        return Engine()
    if forced == "weasyprint":
        raise NoEngineError(f"{ENGINE_SETTING} is weasyprint. {_no_pango()}")
    if browser := find_browser():
        return Engine(browser)
    if forced == "browser":
        raise NoEngineError(f"{ENGINE_SETTING} is browser. {_no_browser()}")
    raise NoEngineError(
        f"A PDF needs either Pango or a browser.\n{_no_pango()}\n{_no_browser()}",
    )


def _no_pango() -> str:
    return f"WeasyPrint cannot load Pango. Install it with:\n  {install_commands().pango}"


def _no_browser() -> str:
    return (
        f"No Edge, Chrome or Chromium was found. Set {BROWSER_SETTING} to the path of one, "
        f"or install one with:\n  {install_commands().browser}"
    )
