import pytest
from PIL import Image
from pypdf import PdfReader

from foldsheet import FoldsheetWarning
from tests.render.pdf.pages import TITLE, printed
from tests.support.needs import require_pango


def assert_described(path, pages):
    """Its text, metadata and bookmarks are those of the hand-made document."""
    pdf = PdfReader(path, strict=True)
    headings = [f"Heading {number + 1}" for number in range(pages)]
    assert [page.extract_text().splitlines()[0] for page in pdf.pages] == headings
    assert (pdf.metadata.title, pdf.metadata.author) == (TITLE, "Zoë")
    assert pdf.root_object["/Lang"] == "en-GB"
    main, children = pdf.outline
    assert [bookmark.title for bookmark in (main, *children)] == headings
    assert list(map(pdf.get_destination_page_number, (main, *children))) == list(range(pages))
    assert pdf.metadata.creator == "foldsheet"
    return pdf


def test_thirty_pages_are_tagged_real_text_in_an_embedded_font(engine, tmp_path):
    pdf = assert_described(printed(tmp_path, 30, "<p>Ривер Ωμέγα ⅓</p>"), 30)
    assert "/StructTreeRoot" in pdf.root_object
    assert pdf.root_object["/MarkInfo"]["/Marked"].value is True
    assert "Ривер Ωμέγα ⅓" in pdf.pages[0].extract_text()
    for font in pdf.pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font.get_object()["/DescendantFonts"][0]["/FontDescriptor"]


def test_a_long_document_is_joined_with_its_bookmarks_and_links(engine, tmp_path):
    Image.new("RGBA", (9, 9), "#f008").save(logo := tmp_path / "logo.png")
    path = printed(tmp_path, 51, '<img src="{{ urls.logo }}" alt="Logo">', logo=logo)
    pdf = assert_described(path, 51)
    links = [link.get_object() for page in pdf.pages for link in page.annotations]
    assert [pdf.get_page_number(link["/Dest"][0].get_object()) for link in links] == [50] * 51
    logos = {logo.idnum for page in pdf.pages for logo in page["/Resources"]["/XObject"].values()}
    assert len(logos) == 1


def test_a_template_gives_the_same_bytes_each_time(tmp_path):
    require_pango()
    assert printed(tmp_path, 2).read_bytes() == printed(tmp_path, 2).read_bytes()


def test_a_character_that_no_font_can_draw_warns(engine, tmp_path):
    # An old letter of Anatolia, in a block that ordinary fonts lack.
    with pytest.warns(FoldsheetWarning, match=r"No font .*U\+14400") as warnings:
        printed(tmp_path, 1, "<p>Ривер \U00014400 \U00014400</p>")
    assert len(warnings) == 1


def test_a_page_that_overflows_warns(tmp_path):
    require_pango()
    with pytest.warns(FoldsheetWarning, match="2 pages rather than 1"):
        printed(tmp_path, 1, '<p style="break-before: page">More</p>')


def test_what_weasyprint_would_only_log_is_a_warning(tmp_path):
    require_pango()
    with pytest.warns(FoldsheetWarning, match="WeasyPrint: .*colour"):
        printed(tmp_path, 1, '<p style="colour: red">Red</p>')
