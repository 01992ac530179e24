"""PNG pictures, of a PDF's pages and of a logo."""

import io
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from foldsheet.printing.engines.choice import find_engine
from foldsheet.printing.engines.messages import NoEngineError
from foldsheet.printing.engines.printout import CREATOR, Batch
from foldsheet.printing.engines.workers import render_batches
from foldsheet.system.logo import Logo

if TYPE_CHECKING:
    from PIL.Image import Image

DOTS_PER_INCH = 150
LEAST_LONG_SIDE = 1600  # pixels, so that a small page still fills a phone's screen
_POINTS_PER_INCH = 72
_LOGO_LONG_SIDE = 600  # pixels


def pictures(pdf: Path) -> Iterator[bytes]:
    """A PNG of each page."""
    import pypdfium2

    with closing(pypdfium2.PdfDocument(pdf.read_bytes())) as document:
        for page in document:
            with closing(page):
                scale = max(
                    DOTS_PER_INCH / _POINTS_PER_INCH, LEAST_LONG_SIDE / max(page.get_size())
                )
                yield _encoded(page.render(scale=scale).to_pil(), scale * _POINTS_PER_INCH)


def is_our_png(path: Path) -> bool:
    from PIL.PngImagePlugin import PngImageFile

    try:
        with PngImageFile(path) as picture:  # which reads no further than the header
            return picture.info.get("Software") == CREATOR
    except (OSError, SyntaxError, ValueError):
        return False


def logo_as_png(logo: Logo) -> bytes | None:
    """The logo in a form that a workbook can hold, or None for an SVG with no engine to draw it."""
    if logo.kind == "png":
        return logo.data
    if logo.kind == "jpeg":
        from PIL import Image

        return _encoded(Image.open(io.BytesIO(logo.data)))
    try:
        return _encoded(_drawn(logo))
    except NoEngineError:
        return None


def _drawn(logo: Logo) -> "Image":
    import pypdfium2

    width = max(1, round(_LOGO_LONG_SIDE * min(1, logo.aspect)))
    height = max(1, round(_LOGO_LONG_SIDE / max(1, logo.aspect)))
    # A browser rounds the size of its sheet, so the logo is cut from the corner of a larger one.
    html = (
        f"<!doctype html><style>@page {{ size: {2 * _LOGO_LONG_SIDE}pt; margin: 0 }}</style>"
        '<body style="margin: 0"><img src="logo.svg" alt="" '
        f'style="display: block; width: {width}pt; height: {height}pt">'
    )
    batch = Batch(html, {"logo.svg": logo.data}, whole=False)
    [(_, rendering)] = render_batches(find_engine(), [("logo", batch)], workers=1)
    with closing(pypdfium2.PdfDocument(rendering.pdf)) as document:
        sheet: Image = document[0].render(fill_color=(0, 0, 0, 0)).to_pil()
        return sheet.crop((0, 0, width, height))


def _encoded(picture: "Image", dots_per_inch: float = 96) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    text = PngInfo()
    text.add_text("Software", CREATOR)
    encoded = io.BytesIO()
    picture.save(encoded, "PNG", pnginfo=text, dpi=(dots_per_inch, dots_per_inch))
    return encoded.getvalue()
