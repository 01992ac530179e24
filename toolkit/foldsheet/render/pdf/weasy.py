"""Renders a batch with WeasyPrint. Import this only once WeasyPrint is known to load."""

import logging
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import unquote

from weasyprint import HTML
from weasyprint.urls import URLFetcher, URLFetcherResponse

from foldsheet.render.pdf.engines import collector_paused
from foldsheet.render.pdf.printout import (
    Batch,
    Bookmark,
    Rendering,
    media_type,
    refused_fetch,
    undrawable,
)

_BASE_URL = "https://foldsheet.invalid/assets/"  # reserved, so it can name no real host
_POINTS_PER_PIXEL = 0.75
_one_at_a_time = threading.Lock()  # the log and the collector belong to the whole process


def render_in_weasyprint(batch: Batch) -> Rendering:
    with _one_at_a_time, collector_paused(), _clock_stopped(), _logged_warnings() as warnings:
        return _render(batch, warnings)


def _render(batch: Batch, warnings: list[str]) -> Rendering:
    fetcher = _AssetFetcher(batch.printout.assets)
    variant = "pdf/ua-1" if batch.whole else None
    html = HTML(string=batch.html(), base_url=_BASE_URL, url_fetcher=fetcher)
    document = html.render(pdf_variant=variant)
    pdf = document.write_pdf(pdf_variant=variant)
    if fetcher.refused:
        raise refused_fetch(fetcher.refused[0], batch.printout.assets)
    bookmarks = [
        Bookmark(level, label, index, (page.height - y) * _POINTS_PER_PIXEL)
        for index, page in enumerate(document.pages)
        for level, label, (_x, y), _state in page.bookmarks
    ]
    return Rendering(pdf, len(document.pages), warnings, document.metadata.lang or "", bookmarks)


class _AssetFetcher(URLFetcher):  # type: ignore[misc]
    """This fetcher keeps its refusals, because WeasyPrint swallows errors met inside an SVG."""

    def __init__(self, assets: Mapping[str, bytes]) -> None:
        super().__init__(allowed_protocols={"data"})
        self.assets = assets
        self.refused: list[str] = []

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        if url.lower().startswith("data:"):
            return super().fetch(url)
        name = unquote(url.removeprefix(_BASE_URL))
        if name not in self.assets:
            self.refused.append(name)
            raise PermissionError(name)
        return URLFetcherResponse(url, self.assets[name], {"Content-Type": media_type(name)})


@contextmanager
def _clock_stopped() -> Iterator[None]:
    """fontTools stamps each font that it saves with the time, unless it is given one."""
    if "SOURCE_DATE_EPOCH" in os.environ:
        yield
        return
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    try:
        yield
    finally:
        del os.environ["SOURCE_DATE_EPOCH"]


@contextmanager
def _logged_warnings() -> Iterator[list[str]]:
    warnings: list[str] = []

    def keep_from_log(record: logging.LogRecord) -> bool:
        if (message := _in_plain_words(record)) and message not in warnings:
            warnings.append(message)
        return False

    logger = logging.getLogger("weasyprint")
    level, disabled = logger.level, logger.disabled
    logger.setLevel(logging.WARNING)
    logger.disabled = False
    logger.addFilter(keep_from_log)
    try:
        yield warnings
    finally:
        logger.removeFilter(keep_from_log)
        logger.setLevel(level)
        logger.disabled = disabled


def _in_plain_words(record: logging.LogRecord) -> str:
    message = record.getMessage()
    if message.startswith(".notdef glyph") and isinstance(record.args, tuple):
        return undrawable(str(record.args[0]))
    if message.startswith("Using fontTools instead of HarfBuzz-Subset"):
        return ""  # the PDF is the same, and a short one is hardly slower
    return f"WeasyPrint: {message[:300]}"  # a message may quote a whole data: URI
