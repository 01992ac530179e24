import io

import pytest
from PIL import Image
from pypdf import PdfWriter

from foldsheet.printing.engines import is_our_png, logo_as_png, pictures
from foldsheet.system.logo import logo_from_bytes

HALF_BLUE = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">
<rect width="20" height="20" fill="blue"/></svg>"""


def test_each_page_becomes_a_picture_that_we_know_again(tmp_path):
    writer = PdfWriter()
    writer.add_blank_page(720, 1440)
    writer.add_blank_page(200, 100)
    writer.write(tmp_path / "sheet.pdf")
    large, small = pictures(tmp_path / "sheet.pdf")
    assert Image.open(io.BytesIO(large)).size == pytest.approx((1500, 3000), abs=1)
    assert Image.open(io.BytesIO(small)).size == (1600, 800)
    (tmp_path / "page.part").write_bytes(small)
    assert is_our_png(tmp_path / "page.part")


def test_other_files_are_not_taken_for_ours(tmp_path):
    Image.new("RGB", (1, 1)).save(tmp_path / "theirs.png")
    (tmp_path / "damaged").write_bytes((tmp_path / "theirs.png").read_bytes()[:20])
    (tmp_path / "empty").touch()
    assert not any(map(is_our_png, [*tmp_path.iterdir(), tmp_path / "absent"]))


def test_an_svg_logo_is_drawn_on_a_clear_ground(engine):
    picture = Image.open(io.BytesIO(logo_as_png(logo_from_bytes(HALF_BLUE, "logo"))))
    assert picture.size == (600, 300)
    assert picture.getpixel((290, 290)) == (0, 0, 255, 255)
    assert picture.getpixel((310, 10))[3] == 0


def test_without_an_engine_only_an_svg_logo_is_lost(monkeypatch, tmp_path):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browser")
    monkeypatch.setenv("FOLDSHEET_BROWSER", str(tmp_path / "absent"))
    jpeg = io.BytesIO()
    Image.new("RGB", (4, 2)).save(jpeg, "JPEG")
    assert logo_as_png(logo_from_bytes(jpeg.getvalue(), "logo")).startswith(b"\x89PNG")
    assert logo_as_png(logo_from_bytes(HALF_BLUE, "logo")) is None
