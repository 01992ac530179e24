"""Makes one compact PDF of what an engine printed."""

import io
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf
from pikepdf import AccessMode, Name, OutlineItem, Pdf

from foldsheet.base.files.paths import CREATOR
from foldsheet.render.pdf.printout import Rendering, page_meant_by


def finished(renderings: Sequence[Rendering]) -> bytes:
    scratch = TemporaryDirectory(prefix="foldsheet-", ignore_cleanup_errors=True)
    with scratch as folder, ExitStack() as stack:
        paths = [Path(folder, f"{number}.pdf") for number in range(len(renderings))]
        for path, rendering in zip(paths, renderings, strict=True):
            path.write_bytes(rendering.pdf)
        # A mapped file is read twice as quickly as bytes in memory.
        pdfs = [stack.enter_context(Pdf.open(p, access_mode=AccessMode.mmap)) for p in paths]
        return _joined(pdfs, renderings)


def _joined(pdfs: Sequence[Pdf], renderings: Sequence[Rendering]) -> bytes:
    pdf, *others = pdfs
    pdf.docinfo[Name.Producer] = pdf.docinfo.get(Name.Producer) or pdf.docinfo[Name.Creator]
    pdf.docinfo[Name.Creator] = CREATOR
    if Name.Suspects in pdf.Root.get(Name.MarkInfo, {}):  # false, which poppler complains of
        del pdf.Root.MarkInfo.Suspects
    if author := renderings[0].author:
        pdf.docinfo[Name.Author] = author
    if others:
        for other in others:
            pdf.pages.extend(other.pages)
        pdf.Root.Lang = renderings[0].language
        pdf.Root.ViewerPreferences = pikepdf.Dictionary(DisplayDocTitle=True)
        _add_bookmarks(pdf, renderings)
        _restore_links(pdf)
        _share_pictures(pdf)
    saved = io.BytesIO()
    packed = pikepdf.ObjectStreamMode.generate  # which makes a tagged file a third the size
    pdf.save(saved, object_stream_mode=packed, deterministic_id=True, fix_metadata_version=False)
    return saved.getvalue()


def _add_bookmarks(pdf: Pdf, renderings: Sequence[Rendering]) -> None:
    """Nests by heading level, since a bookmark's parent may lie in an earlier batch."""
    with pdf.open_outline() as outline:
        outline.root.clear()
        ancestors, first_page = [(0, outline.root)], 0
        for rendering in renderings:
            for bookmark in rendering.bookmarks:
                while ancestors[-1][0] >= bookmark.level:
                    ancestors.pop()
                page = first_page + min(bookmark.page, rendering.pages - 1)
                top = pdf.pages[page].mediabox[3] if bookmark.top is None else bookmark.top
                item = OutlineItem(bookmark.label, page, "XYZ", left=0, top=float(top))
                ancestors[-1][1].append(item)
                ancestors.append((bookmark.level, item.children))
            first_page += rendering.pages


def _restore_links(pdf: Pdf) -> None:
    for link in (each for page in pdf.pages for each in page.obj.get(Name.Annots, ())):
        target = page_meant_by(str(link.A.get(Name.URI, ""))) if Name.A in link else None
        if target is not None:
            del link.A
            if 0 <= target < len(pdf.pages):
                link.Dest = [pdf.pages[target].obj, Name.Fit]


def _share_pictures(pdf: Pdf) -> None:
    """Each batch brings its own copy of the logo."""
    known: dict[tuple[bytes, bytes], pikepdf.Object] = {}
    for page in pdf.pages:
        for name, picture in page.resources.get(Name.XObject, {}).items():
            if picture.get(Name.Subtype) == Name.Image:
                mask = picture.SMask.read_raw_bytes() if Name.SMask in picture else b""
                same = known.setdefault((picture.read_raw_bytes(), mask), picture)
                page.resources.XObject[name] = same
