"""The coach's branding, and templates of one's own."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.needs import require_pango
from tests.support.pdf_layout import layout_faults, printed
from tests.support.web_pages import web_pages

TYPED = '<b>Tom & "Jo"</b> {{ 7 }} Ривер Ωμέγα'
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1">
<path d="M0 0h3v1H0" fill="red"/></svg>"""


@pytest.fixture(params=["typst", "weasyprint"])
def engine(request, monkeypatch):
    if request.param == "weasyprint":
        require_pango()
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", request.param)
    return request.param


SMALL = {"charts": "mdf", "bet": "pot"}


def web_page(**look):
    return web_pages(foldsheet.build, **SMALL, **look)[0]


def sheet(folder, **look):
    return printed(foldsheet.build, folder, name="printed", **SMALL | look)


def pixels(pdf, page=0):
    return np.asarray(pypdfium2.PdfDocument(pdf.read_bytes())[page].render().to_pil()).astype(int)


def with_template(folder, name, content):
    (folder / "pages").mkdir(exist_ok=True)
    (folder / "pages" / name).write_bytes(content)


def test_users_text_comes_out_as_typed(engine, tmp_path):
    study = tmp_path / "study.toml"
    study.write_text(f"notes.mdf = '{TYPED}'", encoding="utf-8")
    [page] = sheet(tmp_path, source=study, title=TYPED, author=TYPED)
    assert page.text.count(TYPED) == 3
    metadata = PdfReader(tmp_path / "printed.pdf").metadata
    assert (metadata.title, metadata.author) == (TYPED, TYPED)
    assert "<b>" not in web_page(source=study, title=TYPED, author=TYPED)


@pytest.mark.parametrize(
    ("job", "settings"), [(foldsheet.build, SMALL), (foldsheet.drill, {"questions": 1, "seed": 1})]
)
def test_the_longest_title_and_author_are_printed_whole(engine, job, settings, tmp_path):
    [page] = printed(job, tmp_path, title="Ж" * 300, author="Ψ" * 200, **settings)
    assert layout_faults([page]) == []
    assert (page.text.count("Ж"), page.text.count("Ψ")) == (300, 200)


def test_a_character_that_no_font_has_gives_a_warning(engine, tmp_path):
    with pytest.warns(FoldsheetWarning, match=r"No font .* \(U\+14400\)"):
        sheet(tmp_path, title="Odd \U00014400")


@pytest.mark.parametrize("kind", ["png", "jpeg", "svg"])
def test_the_logo_stands_in_the_corner_in_its_own_shape(engine, kind, tmp_path):
    path = tmp_path / f"logo.{kind}"
    if kind == "svg":
        path.write_text(SVG, encoding="utf-8")
    else:
        Image.new("RGB", (300, 100), "red").save(path)
    sheet(tmp_path, title="Turn barrels", logo=path)
    page = pixels(tmp_path / "printed.pdf")
    ys, xs = np.nonzero((page[..., 0] > 200) & (page[..., 1] < 60))
    assert (xs.min(), xs.max(), ys.min(), ys.max()) == pytest.approx((720, 810, 32, 62), abs=2)
    assert engine == "weasyprint" or web_page(logo=path).count("data:image/") == 1


def test_mono_has_no_colour_even_in_its_suits(engine, tmp_path):
    look = {"mono": True, "accent": "red", "charts": "ev"}
    sheet(tmp_path, **look, hand="AhKh", board="Qh7h2c", range="QQ")
    assert np.ptp(pixels(tmp_path / "printed.pdf")[..., :3], axis=2).max() == 0


def test_a_template_that_nothing_uses_is_named(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/part.css").touch()
    with_template(tmp_path, "own.css", b'{% include "pages/part.css" %}')
    with_template(tmp_path, "tiles.html", b"")
    with pytest.warns(FoldsheetWarning, match=r"Nothing uses the template .*tiles\.html") as caught:
        web_page(templates=tmp_path)
    assert len(caught) == 1


def test_a_template_of_ones_own_replaces_ours(tmp_path):
    with_template(tmp_path, "own.css", b"\xef\xbb\xbf.heading { color: {{ theme.second }} }")
    with_template(tmp_path, "ground.html", b'<hr title="{{ title }}">')
    html = web_page(templates=tmp_path, title="Name")
    assert "\n.heading { color: #b4500f }" in html
    assert html.count('<hr title="Name">') == 2
    assert "Worked example" in html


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
    with_template(tmp_path, "table.html", b"<p>\n\n" + line + b"\n</p>")
    with pytest.raises(FoldsheetError) as caught:
        web_page(templates=tmp_path)
    assert str(caught.value).startswith(f"{tmp_path / 'pages' / 'table.html'}, line 3: ")
    assert problem in str(caught.value)


def test_a_template_in_the_wrong_place_is_pointed_out(tmp_path):
    (tmp_path / "own.css").write_text("p { color: red }", encoding="utf-8")
    with pytest.warns(FoldsheetWarning, match=r"own\.css.*Did you mean pages/own\.css\?"):
        web_page(templates=tmp_path)
