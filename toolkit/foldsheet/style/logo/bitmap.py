"""A logo as a PNG, the one form that every spreadsheet program draws."""

import io

from foldsheet.style.logo.reading import Logo

_LONG_SIDE = 600  # pixels
_PAGE_OF_ITS_SIZE = b"""
#let size(side) = int(sys.inputs.at(side)) * 1pt
#set page(width: size("width"), height: size("height"), margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%)
"""


def logo_as_png(logo: Logo) -> bytes:
    if logo.kind == "svg":
        return _drawn(logo)
    if logo.kind == "png":
        return logo.data
    from PIL import Image

    Image.open(io.BytesIO(logo.data)).save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()


def _drawn(logo: Logo) -> bytes:
    import typst

    inputs = {
        "svg": logo.data.decode(),
        "width": str(max(1, round(_LONG_SIDE * min(1, logo.aspect)))),
        "height": str(max(1, round(_LONG_SIDE / max(1, logo.aspect)))),
    }
    picture = typst.compile(_PAGE_OF_ITS_SIZE, format="png", ppi=72, sys_inputs=inputs)
    assert isinstance(picture, bytes), "one page gives one picture"
    return picture
