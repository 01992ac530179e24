"""Joins the batches that WeasyPrint or a browser printed into one PDF."""

import io
from collections.abc import Sequence

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    Fit,
    IndirectObject,
    NameObject,
    TextStringObject,
)

from foldsheet.printing.engines.links import page_meant_by
from foldsheet.printing.engines.printout import Rendering


def join(renderings: Sequence[Rendering]) -> bytes:
    writer = PdfWriter()
    for rendering in renderings:
        writer.append(io.BytesIO(rendering.pdf), import_outline=False)
    _copy_description(renderings[0], writer)
    # Each batch brings its own logo. Two pictures compare equal only once their masks are one
    # object, which takes a pass of its own.
    for _ in ("masks", "pictures"):
        writer.compress_identical_objects()
    _add_bookmarks(renderings, writer)
    _restore_links(writer)
    joined = io.BytesIO()
    writer.write(joined)
    return joined.getvalue()


def _copy_description(first: Rendering, writer: PdfWriter) -> None:
    writer.add_metadata(dict(PdfReader(io.BytesIO(first.pdf)).metadata or {}))
    if first.language:
        writer.root_object[NameObject("/Lang")] = TextStringObject(first.language)
    writer.root_object[NameObject("/ViewerPreferences")] = DictionaryObject(
        {NameObject("/DisplayDocTitle"): BooleanObject(True)}
    )


def _add_bookmarks(renderings: Sequence[Rendering], writer: PdfWriter) -> None:
    """Nest by heading level, since a bookmark's parent may lie in an earlier batch."""
    ancestors: list[tuple[int, IndirectObject]] = []
    first_page = 0
    for rendering in renderings:
        for bookmark in rendering.bookmarks:
            while ancestors and ancestors[-1][0] >= bookmark.level:
                ancestors.pop()
            page = writer.pages[first_page + min(bookmark.page, rendering.pages - 1)]
            top = page.mediabox.top if bookmark.top is None else bookmark.top
            parent = ancestors[-1][1] if ancestors else None
            item = writer.add_outline_item(
                title=bookmark.label, page_number=page, parent=parent, fit=Fit.xyz(0, top)
            )
            ancestors.append((bookmark.level, item))
        first_page += rendering.pages


def _restore_links(writer: PdfWriter) -> None:
    for page in writer.pages:
        for annotation in page.annotations or ():
            link = annotation.get_object()
            target = page_meant_by(link["/A"].get("/URI", "")) if "/A" in link else None
            if target is None:
                continue
            del link["/A"]
            if 0 <= target < len(writer.pages):
                view = [writer.pages[target].indirect_reference, NameObject("/Fit")]
                link[NameObject("/Dest")] = ArrayObject(view)
