import io

import pytest
from PIL import Image
from pypdf import PdfWriter

from foldsheet.printing.engines import is_our_png, pictures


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
