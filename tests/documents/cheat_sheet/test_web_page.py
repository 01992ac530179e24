import html
import json
import re
import subprocess

import pytest

from foldsheet.documents.cheat_sheet.builder import cheat_sheet
from foldsheet.render.pdf.browser import _FLAGS, print_page
from tests.documents.cheat_sheet.grids import grid_of, missing_figures
from tests.support.pdf_layout import layout_faults, read_pages

_MEASURE = """<body onload="document.body.textContent = JSON.stringify(
  [...document.querySelectorAll('iframe')].map(({contentDocument: page}) => ({
    width: page.documentElement.scrollWidth,
    scrolled: [...page.querySelectorAll('.table')].filter(
      t => t.scrollWidth > t.clientWidth).length,
    least: Math.min(...[...page.querySelectorAll('td, p')].map(
      each => parseFloat(getComputedStyle(each).fontSize))),
  })))">"""


@pytest.fixture(scope="module")
def web_page():
    return cheat_sheet(grid_of()).web_page()


def test_it_needs_no_other_file(web_page):
    addresses = re.findall(r"""(?:url\(|src=|href=)["']?([^"')]{1,15})""", web_page)
    assert [each for each in addresses if not each.startswith("#")] == ["data:font/woff;"] * 2
    assert len(web_page.encode()) < 150_000


def test_it_fits_a_phone(web_page, browser, tmp_path):
    look = {"title": "W" * 300, "unit": "big blinds"}
    awkward = cheat_sheet(grid_of(look, pot="25000000", equity="1%..50%:1%", rake="5%"))
    frames = (
        f'<iframe style="width: 375px; border: 0" srcdoc="{html.escape(each)}"></iframe>'
        for each in (web_page, awkward.web_page())
    )
    page = tmp_path / "phones.html"
    page.write_text(f'<meta charset="utf-8">{_MEASURE}{"".join(frames)}', encoding="utf-8")
    flags = [
        *_FLAGS,
        "--no-sandbox",
        "--hide-scrollbars",
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    shown = subprocess.run(
        [browser, *flags, "--dump-dom", page.as_uri()], capture_output=True, check=True, timeout=120
    )
    plain, wide = json.loads(re.search(rb">(\[\{.*\}\])<", shown.stdout)[1])
    assert plain == {"width": 375, "scrolled": 0, "least": 12}
    assert wide["width"] == 375
    assert wide["scrolled"] > 0


def test_it_prints_like_the_pdf(web_page, browser, tmp_path):
    page = tmp_path / "sheet.html"
    page.write_text(web_page, encoding="utf-8")
    print_page(browser, page, tagged=False)
    sides = read_pages(page.with_suffix(".pdf"))
    assert [(round(side.width), round(side.height)) for side in sides] == [(842, 595)] * 2
    assert layout_faults(sides) == []
    assert not missing_figures(grid_of(), [word for side in sides for word in side.words])
