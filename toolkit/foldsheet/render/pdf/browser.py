"""Renders a batch with a browser, and makes its PDF like WeasyPrint's."""

import io
import os
import re
import subprocess
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from html.parser import HTMLParser
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from pypdfium2 import PdfDocument

from foldsheet.base.errors import FoldsheetError
from foldsheet.render.pdf.engines import BROWSER_SETTING
from foldsheet.render.pdf.printout import (
    Batch,
    Bookmark,
    Rendering,
    data_uri,
    media_type,
    refused_fetch,
    undrawable,
)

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


# Reads from the HTML what a browser leaves out of its PDF.

_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_UNSEEN = {"desc", "script", "style", "title"}
_PAGE_ID = re.compile(r"page-\d+")


class HtmlContents(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.authors: list[str] = []
        self.language = ""
        self.bookmarks: list[Bookmark] = []
        self.first_page_of: dict[str, int] = {}  # for each character
        self._pages_begun = 0
        self._heading = ""
        self._seen = True
        self.feed(html)
        self.close()

    @property
    def _page(self) -> int:
        return max(self._pages_begun - 1, 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if _PAGE_ID.fullmatch(attributes.get("id", "")):
            self._pages_begun += 1
        if tag == "html":
            self.language = attributes.get("lang", "")
        elif tag == "meta" and attributes.get("name") == "author":
            self.authors.append(attributes.get("content", ""))
        elif tag in _HEADING_LEVELS:
            self._heading = ""
        elif tag == "br":
            self._heading += " "
        self._seen = tag not in _UNSEEN

    def handle_endtag(self, tag: str) -> None:
        self._seen = True
        if tag in _HEADING_LEVELS and (label := " ".join(self._heading.split())):
            self.bookmarks.append(Bookmark(_HEADING_LEVELS[tag], label, self._page))

    def handle_data(self, data: str) -> None:
        if self._seen:
            self._heading += data
            for character in data:
                self.first_page_of.setdefault(character, self._page)


# The policy binds only what follows it, so it goes before all of the template's own markup.
_PROLOGUE = (
    '<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="'
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline' data:\">"
    "<style>html { -webkit-print-color-adjust: exact; print-color-adjust: exact }</style>"
)
_BLOCKED = re.compile(
    r"(?:Loading the|Refused to load the|Framing) [\w ]*'([^']+)'.*Security Policy"
)


def render_in_browser(browser: Path, batch: Batch) -> Rendering:
    html, assets = batch.html(), batch.printout.assets
    with TemporaryDirectory(prefix="foldsheet-", ignore_cleanup_errors=True) as folder:
        page = Path(folder, "page.html")
        page.write_text(_PROLOGUE + _with_assets_inside(html, assets), "utf-8", errors="replace")
        pdf, log = print_page(browser, page, tagged=batch.whole)
    if blocked := _BLOCKED.search(log):
        address = blocked[1].removeprefix(f"{page.parent.as_uri()}/")
        raise refused_fetch(unquote(address), assets)
    contents = HtmlContents(html)
    with closing(PdfDocument(pdf)) as printed:
        pages, warnings = len(printed), list(map(undrawable, _undrawn(contents, printed, assets)))
    author = ", ".join(contents.authors)
    return Rendering(pdf, pages, warnings, contents.language, contents.bookmarks, author)


def _with_assets_inside(html: str, assets: Mapping[str, bytes]) -> str:
    """The HTML with its assets embedded, since to allow one local file would allow them all."""
    for name, content in assets.items():
        reference = rf"""((?:url\(|src=|href=)\s*["']?)(?:\./)?{re.escape(name)}(?=["')\s>])"""
        html = re.sub(reference, rf"\g<1>{data_uri(name, content)}", html)
    return html


def _undrawn(
    contents: HtmlContents, printed: PdfDocument, assets: Mapping[str, bytes]
) -> list[str]:
    """A browser says nothing of a missing glyph, but its box reads back as something else."""
    doubtful = {
        character: page
        for character, page in contents.first_page_of.items()
        if not character.isascii() and character.isprintable() and page < len(printed)
    }
    if doubtful:
        for character in _characters_in_fonts(assets):
            doubtful.pop(character, None)
    texts = {page: printed[page].get_textpage().get_text_range() for page in set(doubtful.values())}
    return [character for character, page in doubtful.items() if character not in texts[page]]


def _characters_in_fonts(assets: Mapping[str, bytes]) -> set[str]:
    from fontTools.ttLib import TTFont

    fonts = [content for name, content in assets.items() if media_type(name).startswith("font/")]
    return {chr(code) for font in fonts for code in TTFont(io.BytesIO(font)).getBestCmap()}
