"""Judges by its content a file that its folder's record does not list.

Such a file was moved there, or was written before there were records. Not every edit shows.
"""

import re
from contextlib import closing
from pathlib import Path

from foldsheet.files.creator import CREATOR, WEB_PAGE_OPENING

_OUR_PRODUCERS = re.compile(r"$|WeasyPrint|Skia|Typst")  # an editor puts its own name there


def looks_untouched(path: Path) -> bool:
    """Whether a PDF, web page or PNG bears our name and no sign of an edit."""
    check = {".pdf": _pdf, ".html": _web_page, ".png": _png}.get(path.suffix.lower())
    try:
        return check is not None and check(path)
    except (OSError, ValueError, SyntaxError):  # Pillow raises the last for a file that is no PNG
        return False


def _pdf(path: Path) -> bool:
    import pypdfium2

    content = path.read_bytes()
    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            described = document.get_metadata_dict()
            has_notes = any(map(_has_notes, document))
    except pypdfium2.PdfiumError:
        return False
    # Viewers save by appending a revision. We append one ourselves to a browser's PDF.
    our_revisions = 2 if described["Producer"].startswith("Skia") else 1
    return (
        described["Creator"] == CREATOR
        and bool(_OUR_PRODUCERS.match(described["Producer"]))
        and content.count(b"startxref") <= our_revisions
        and not has_notes
    )


def _has_notes(page: object) -> bool:
    """Links are the only annotations that we make."""
    from pypdfium2 import raw

    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds - {raw.FPDF_ANNOT_LINK})


def _web_page(path: Path) -> bool:
    text = path.read_text(encoding="utf-8")
    return text.startswith(WEB_PAGE_OPENING) and text.rstrip().endswith("</html>")


def _png(path: Path) -> bool:
    from PIL.PngImagePlugin import PngImageFile

    with PngImageFile(path) as picture:  # which reads no further than the header
        return picture.info.get("Software") == CREATOR
