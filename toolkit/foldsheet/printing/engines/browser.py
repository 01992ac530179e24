"""Renders a batch with a browser, and makes its PDF like WeasyPrint's."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from pypdf import PdfReader
from pypdf.generic import (
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

from foldsheet.files.creator import CREATOR
from foldsheet.printing.engines.browser_process import print_page
from foldsheet.printing.engines.markup import Markup
from foldsheet.printing.engines.media import data_uri, media_type
from foldsheet.printing.engines.messages import refused_fetch, undrawable
from foldsheet.printing.engines.printout import Batch, Rendering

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
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page = Path(folder, "page.html")
        page.write_text(_PROLOGUE + _with_assets_inside(batch), "utf-8", errors="replace")
        pdf, log = print_page(browser, page, tagged=batch.whole)
    if blocked := _BLOCKED.search(log):
        address = blocked[1].removeprefix(f"{page.parent.as_uri()}/")
        raise refused_fetch(unquote(address), batch.assets)
    markup = Markup(batch.html)
    reader = PdfReader(io.BytesIO(pdf))
    warnings = [undrawable(character) for character in _undrawn(markup, reader, batch.assets)]
    signed = pdf + _signature(pdf, reader, ", ".join(markup.authors))
    return Rendering(signed, len(reader.pages), markup.language, markup.bookmarks, warnings)


def _with_assets_inside(batch: Batch) -> str:
    """A policy that allowed the files beside the page would allow every file on the computer."""
    html = batch.html
    for name, content in batch.assets.items():
        reference = rf"""((?:url\(|src=|href=)\s*["']?)(?:\./)?{re.escape(name)}(?=["')\s>])"""
        html = re.sub(reference, rf"\g<1>{data_uri(name, content)}", html)
    return html


def _undrawn(markup: Markup, reader: PdfReader, assets: Mapping[str, bytes]) -> list[str]:
    """A browser says nothing of a missing glyph, but the box that it draws reads back as NUL."""
    doubtful = {
        character: page
        for character, page in markup.first_page_of.items()
        if not character.isascii() and character.isprintable() and page < len(reader.pages)
    }
    if doubtful:
        for character in _characters_in_fonts(assets):
            doubtful.pop(character, None)
    texts = {page: reader.pages[page].extract_text() for page in set(doubtful.values())}
    return [
        character
        for character, page in doubtful.items()
        if "\0" in texts[page] and character not in texts[page]
    ]


def _characters_in_fonts(assets: Mapping[str, bytes]) -> set[str]:
    from fontTools.ttLib import TTFont

    fonts = [content for name, content in assets.items() if media_type(name).startswith("font/")]
    return {chr(code) for font in fonts for code in TTFont(io.BytesIO(font)).getBestCmap()}


def _signature(pdf: bytes, reader: PdfReader, author: str) -> bytes:
    """An incremental update (ISO 32000, 7.5.6) that names the creator and the author.

    Rewriting the file instead would copy every tag, which takes longer than the printing did.
    """
    information = DictionaryObject(reader.metadata or {})
    for key, text in {"/Creator": CREATOR, "/Author": author}.items():
        if text:
            information[NameObject(key)] = TextStringObject(text)
    number = reader.trailer.raw_get("/Size")
    trailer = DictionaryObject(reader.trailer)
    trailer[NameObject("/Size")] = NumberObject(number + 1)
    trailer[NameObject("/Info")] = IndirectObject(number, 0, reader)
    trailer[NameObject("/Prev")] = NumberObject(int(pdf.rpartition(b"startxref")[2].split()[0]))

    update = io.BytesIO()
    update.write(b"\n%d 0 obj\n" % number)
    information.write_to_stream(update)
    update.write(b"\nendobj\n")
    table_offset = len(pdf) + update.tell()
    update.write(b"xref\n0 1\n0000000000 65535 f \n")
    update.write(b"%d 1\n%010d 00000 n \ntrailer\n" % (number, len(pdf) + 1))
    trailer.write_to_stream(update)
    update.write(b"\nstartxref\n%d\n%%%%EOF\n" % table_offset)
    return update.getvalue()
