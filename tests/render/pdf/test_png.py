import io

import pytest
from PIL import Image
from pypdf import PdfWriter

from foldsheet.render.pdf.printing import pictures


def test_each_page_becomes_a_picture_that_we_know_again(tmp_path):
    writer = PdfWriter()
    writer.add_blank_page(720, 1440)
    writer.add_blank_page(200, 100)
    writer.write(tmp_path / "sheet.pdf")
    large, small = pictures(tmp_path / "sheet.pdf")
    assert Image.open(io.BytesIO(large)).size == pytest.approx((1500, 3000), abs=1)
    assert Image.open(io.BytesIO(small)).size == (1600, 800)
    assert Image.open(io.BytesIO(small)).info["Software"] == "foldsheet"
