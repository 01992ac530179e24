"""The coach's branding, and templates of one's own."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from foldsheet import FoldsheetError, FoldsheetWarning
from foldsheet.documents.cheat_sheet.builder import cheat_sheet
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.blocks import Stack
from foldsheet.render.layout.table import Column, TableBlock
from foldsheet.render.layout.text import Text
from foldsheet.study.branding import PrintSettings
from foldsheet.study.logo import read_logo
from tests.documents.cheat_sheet.grids import grid_of
from tests.support.needs import require_pango
from tests.support.pdf_layout import layout_faults, printed

TYPED = '<b>Tom & "Jo"</b> {{ 7 }} Ривер Ωμέγα'
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1">
<path d="M0 0h3v1H0" fill="red"/></svg>"""


@pytest.fixture(params=["typst", "weasyprint"])
def engine(request, monkeypatch):
    if request.param == "weasyprint":
        require_pango()
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", request.param)


def document(heading="Heading", *, portrait=False, **look):
    body = Stack([Text("Some words"), TableBlock([Column(heading, [heading], left=True)])])
    return Document(
        Frame(PrintSettings(**look), portrait), [Page(heading, "", body, "A note.")], "Name"
    )


def pixels(pdf, page=0):
    return np.asarray(pypdfium2.PdfDocument(pdf.read_bytes())[page].render().to_pil()).astype(int)


def with_template(folder, name, content):
    (folder / "pages").mkdir(exist_ok=True)
    (folder / "pages" / name).write_bytes(content)
    return document(templates=folder)


def test_users_text_comes_out_as_typed(engine, tmp_path):
    typed = document(TYPED, title=TYPED, author=TYPED)
    [page] = printed(typed, tmp_path)
    assert page.text.count(TYPED) == 5
    metadata = PdfReader(tmp_path / "printed.pdf").metadata
    assert (metadata.title, metadata.author) == (TYPED, TYPED)
    assert "<b>" not in typed.web_page()


@pytest.mark.parametrize("portrait", [False, True])
def test_the_longest_title_and_author_are_printed_whole(engine, portrait, tmp_path):
    long = document("Word " * 90, title="Ж" * 300, author="Ψ" * 200, portrait=portrait)
    [page] = printed(long, tmp_path)
    assert layout_faults([page]) == []
    assert (page.text.count("Ж"), page.text.count("Ψ")) == (300, 200)


def test_a_character_that_no_font_has_gives_a_warning(engine, tmp_path):
    with pytest.warns(FoldsheetWarning, match=r"No font .* \(U\+10FFFD\)"):
        printed(document(title="Odd \U0010fffd"), tmp_path)


@pytest.mark.parametrize("kind", ["png", "jpeg", "svg"])
def test_the_logo_stands_in_the_corner_in_its_own_shape(engine, kind, tmp_path):
    path = tmp_path / f"logo.{kind}"
    if kind == "svg":
        path.write_text(SVG, encoding="utf-8")
    else:
        Image.new("RGB", (300, 100), "red").save(path)
    marked = document(title="Turn barrels", logo=read_logo(path))
    printed(marked, tmp_path)
    page = pixels(tmp_path / "printed.pdf")
    ys, xs = np.nonzero((page[..., 0] > 200) & (page[..., 1] < 60))
    assert (xs.min(), xs.max(), ys.min(), ys.max()) == pytest.approx((720, 810, 32, 62), abs=2)
    assert marked.web_page().count("data:image/") == 1


def test_mono_has_no_colour_even_in_its_suits(engine, tmp_path):
    look = {"mono": True, "accent": "red", "charts": "ev"}
    printed(cheat_sheet(grid_of(look, hand="AhKh", board="Qh7h2c", range="QQ")), tmp_path)
    assert np.ptp(pixels(tmp_path / "printed.pdf")[..., :3], axis=2).max() == 0


def test_a_template_that_nothing_uses_is_named(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/part.css").touch()
    with_template(tmp_path, "own.css", b'{% include "pages/part.css" %}')
    with pytest.warns(UserWarning, match=r"Nothing uses the template .*tiles\.html"):
        with_template(tmp_path, "tiles.html", b"")


def test_a_template_of_ones_own_replaces_ours(tmp_path):
    with_template(tmp_path, "own.css", b"\xef\xbb\xbf.heading { color: {{ theme.second }} }")
    own = with_template(tmp_path, "ground.html", b'<hr title="{{ title }}">')
    html = own.printout().html(range(1))
    assert "\n.heading { color: #b4500f }" in html
    assert html.count('<hr title="Name">') == 2
    assert "Some words" in html


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (b"{% if %}", "Expected an expression"),
        (b"{{ titel }}", "'titel' is undefined"),
        (b"{{ 1 / 0 }}", "division by zero"),
        (b"{{ box | shout }}", "No filter named 'shout'"),
        (b"{% include 'gone.html' %}", "there is no template gone.html"),
        (b"{{ block.__class__.__name__ }}", "unsafe"),
        (b"caf\xe9", "not UTF-8"),
    ],
)
def test_a_fault_in_a_template_is_told_with_its_file_and_line(line, problem, tmp_path):
    faulty = with_template(tmp_path, "table.html", b"<p>\n\n" + line + b"\n</p>")
    with pytest.raises(FoldsheetError) as caught:
        faulty.web_page()
    assert str(caught.value).startswith(f"{tmp_path / 'pages' / 'table.html'}, line 3: ")
    assert problem in str(caught.value)


def test_a_template_in_the_wrong_place_is_pointed_out(tmp_path):
    (tmp_path / "own.css").write_text("p { color: red }", encoding="utf-8")
    with pytest.warns(FoldsheetWarning, match=r"own\.css.*Did you mean pages/own\.css\?"):
        document(templates=tmp_path)
