import io

from PIL import Image

from foldsheet.style.logo import logo_from_bytes
from foldsheet.style.logo.bitmap import logo_as_png

HALF_BLUE = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">
<rect width="20" height="20" fill="blue"/></svg>"""


def test_an_svg_logo_is_drawn_on_a_clear_ground():
    picture = Image.open(io.BytesIO(logo_as_png(logo_from_bytes(HALF_BLUE, "logo"))))
    assert picture.size == (600, 300)
    assert picture.getpixel((290, 290)) == (0, 0, 255, 255)
    assert picture.getpixel((310, 10))[3] == 0


def test_a_jpeg_logo_becomes_a_png():
    Image.new("RGB", (4, 2)).save(jpeg := io.BytesIO(), "JPEG")
    assert logo_as_png(logo_from_bytes(jpeg.getvalue(), "logo")).startswith(b"\x89PNG")
