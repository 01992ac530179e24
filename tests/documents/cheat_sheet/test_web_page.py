import re

import pytest

from tests.documents.sheets import missing_figures, web_page
from tests.support.pdf_layout import layout_faults, read_pages
from tests.support.phones import WIDTH

_MEASURE = """() => ({
  width: document.documentElement.scrollWidth,
  scrolled: [...document.querySelectorAll(".table")].filter(
    (table) => table.scrollWidth > table.clientWidth).length,
  least: Math.min(...[...document.querySelectorAll("td, p")].map(
    (each) => parseFloat(getComputedStyle(each).fontSize))),
})"""


@pytest.fixture(scope="module")
def usual():
    return web_page()


def test_it_needs_no_other_file(usual):
    addresses = re.findall(r"""(?:url\(|src=|href=)["']?([^"')]{1,15})""", usual)
    assert [each for each in addresses if not each.startswith("#")] == ["data:font/woff;"] * 2
    assert len(usual.encode()) < 150_000


def test_it_fits_a_phone(usual, phone):
    look = {"title": "W" * 300, "unit": "big blinds"}
    awkward = web_page(**look, pot="25000000", equity="1%..50%:1%", rake="5%")
    plain, wide = (phone(each).evaluate(_MEASURE) for each in (usual, awkward))
    assert plain == {"width": WIDTH, "scrolled": 0, "least": 12}
    assert wide["width"] == WIDTH
    assert wide["scrolled"] > 0


def test_it_prints_like_the_pdf(usual, phone, tmp_path):
    phone(usual).pdf(path=tmp_path / "sheet.pdf", prefer_css_page_size=True)
    sides = read_pages(tmp_path / "sheet.pdf")
    assert [(round(side.width), round(side.height)) for side in sides] == [(842, 595)] * 2
    assert layout_faults(sides) == []
    assert not missing_figures([word for side in sides for word in side.words])
