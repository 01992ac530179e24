"""The state of each system part that printing uses."""

from dataclasses import dataclass

from foldsheet.errors import FoldsheetError
from foldsheet.printing.engines.browser_search import BROWSER_SETTING, find_browser
from foldsheet.printing.engines.choice import Engine
from foldsheet.printing.engines.installing import install_commands
from foldsheet.printing.engines.pango import has_harfbuzz_subset, weasyprint_fault
from foldsheet.printing.engines.printout import Batch
from foldsheet.printing.engines.workers import render_batches

_TRIAL = Batch("<!doctype html><title>Trial</title><p>Trial", assets={}, whole=True)


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    works: bool
    detail: str
    mend: str = ""  # a command, where one would help


def diagnose() -> list[Diagnosis]:
    """Either the first or the last of these is enough to make PDFs."""
    return [_weasyprint(), _harfbuzz_subset(), _browser()]


def _weasyprint() -> Diagnosis:
    subject = "WeasyPrint and Pango"
    if fault := weasyprint_fault():
        return Diagnosis(subject, False, fault, install_commands().pango)
    import weasyprint
    from weasyprint.text.ffi import pango

    version = pango.pango_version()  # 15012 is 1.50.12
    pango_version = f"{version // 10_000}.{version // 100 % 100}.{version % 100}"
    return Diagnosis(subject, True, f"WeasyPrint {weasyprint.__version__}, Pango {pango_version}")


def _harfbuzz_subset() -> Diagnosis:
    subject = "harfbuzz-subset"
    if weasyprint_fault():
        return Diagnosis(subject, False, "of use only with Pango")
    if has_harfbuzz_subset():
        return Diagnosis(subject, True, "installed")
    detail = "missing, so WeasyPrint embeds fonts slowly"
    return Diagnosis(subject, False, detail, install_commands().harfbuzz_subset)


def _browser() -> Diagnosis:
    subject = "Browser"
    try:
        browser = find_browser()
        if browser is None:
            detail = f"no Edge, Chrome or Chromium was found; {BROWSER_SETTING} can name one"
            return Diagnosis(subject, False, detail, install_commands().browser)
        # An installed browser may still be forbidden to run without a window.
        list(render_batches(Engine(browser), [("trial", _TRIAL)], workers=1))
    except FoldsheetError as error:
        return Diagnosis(subject, False, str(error))
    return Diagnosis(subject, True, str(browser))
