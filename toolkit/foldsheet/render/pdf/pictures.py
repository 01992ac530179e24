"""PNG pictures of a PDF's pages."""

import io
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from foldsheet.base.files.paths import CREATOR

if TYPE_CHECKING:
    from PIL.Image import Image

DOTS_PER_INCH = 150
LEAST_LONG_SIDE = 1600  # pixels, so that a small page still fills a phone's screen
_POINTS_PER_INCH = 72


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


def _encoded(picture: "Image", dots_per_inch: float) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    text = PngInfo()
    text.add_text("Software", CREATOR)
    encoded = io.BytesIO()
    picture.save(encoded, "PNG", pnginfo=text, dpi=(dots_per_inch, dots_per_inch))
    return encoded.getvalue()
