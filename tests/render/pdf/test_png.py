import pytest
from PIL import Image

import foldsheet
from tests.render.pdf.pages import own_templates


def test_each_page_becomes_a_picture_that_we_know_again(tmp_path):
    front, back = map(Image.open, foldsheet.build(format="png", out=tmp_path))
    assert front.size == back.size == pytest.approx((1754, 1240), abs=1)  # A4 at 150 to the inch
    assert front.info["Software"] == "foldsheet"


def test_a_small_page_still_fills_a_phones_screen(engine, tmp_path):
    [path] = foldsheet.build(
        charts="mdf", templates=own_templates(tmp_path), format="png", out=tmp_path
    )
    assert max(Image.open(path).size) == pytest.approx(1600, abs=1)
