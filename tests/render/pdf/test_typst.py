import io

import pytest
from PIL import Image
from pypdf import PdfReader

from foldsheet import FoldsheetWarning
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.blocks import Stack
from foldsheet.render.layout.table import Cell, Column, TableBlock
from foldsheet.render.layout.text import HEADING, Text
from foldsheet.render.pdf.printing import print_pdfs
from foldsheet.study.branding import PrintSettings
from foldsheet.study.logo import logo_from_bytes

MARKUP = r'#panic() #import "@preview/a:1.0.0" *b* _i_ $x$ <l> @r // c \n "q" -- (a) 9999 0 R'


@pytest.fixture(autouse=True)
def _typst(monkeypatch):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "typst")


def pdf_of(folder, words="Some words", pages=1, **settings):
    """Every page links to the last."""
    table = TableBlock(
        [Column("Spot", ["1"], left=True), Column("Page", [Cell("Last", link=pages)])]
    )
    body = Stack([Text("Section", HEADING), Text(words), table])
    numbered = [Page(f"Heading {number}", "", body) for number in range(pages)]
    document = Document(Frame(PrintSettings(**settings)), numbered, "Name")
    print_pdfs([(document.printout(), folder / "sheet.pdf")])
    return PdfReader(io.BytesIO((folder / "sheet.pdf").read_bytes()), strict=True)


def tags(element):
    element = element.get_object()
    if isinstance(element, list):
        return [tag for child in element for tag in tags(child)]
    if not isinstance(element, dict):
        return []
    own = [element["/S"][1:]] if "/S" in element else []
    return own + (tags(element["/K"]) if "/K" in element else [])


def link_targets(pdf):
    links = [link.get_object() for page in pdf.pages for link in page.annotations]
    return [pdf.get_page_number(link["/Dest"].get_object()[0].get_object()) for link in links]


def test_headings_paragraphs_and_tables_are_tagged_in_reading_order(tmp_path):
    pdf = pdf_of(tmp_path)
    found = [tag for tag in tags(pdf.root_object["/StructTreeRoot"]) if tag not in ("Span", "Div")]
    assert " ".join(found) == "Document H1 H2 P Table THead TR TH TH TBody TR TD TD Link P"
    assert b"<pdfuaid:part>1" in pdf.root_object["/Metadata"].get_data()


def test_users_text_is_never_markup(tmp_path):
    pdf = pdf_of(tmp_path, MARKUP, title=MARKUP, author=MARKUP)
    assert pdf.pages[0].extract_text().count(MARKUP) == 3
    assert (pdf.metadata.title, pdf.metadata.author) == (MARKUP, MARKUP)


@pytest.mark.parametrize("heading", ["((a)) 9999 0 R /Next 1 0 R /ID(U1)", "a) 9999 0 R \\"])
def test_a_heading_that_looks_like_a_pdfs_own_syntax_stays_text(heading, tmp_path):
    pages = [Page(heading, "", Text("Words"))] * 2
    print_pdfs([(Document(Frame(PrintSettings()), pages, "Name").printout(), tmp_path / "a.pdf")])
    assert [each.title for each in PdfReader(tmp_path / "a.pdf").outline] == [heading] * 2


def test_the_same_input_gives_the_same_bytes(tmp_path):
    assert pdf_of(tmp_path).stream.getvalue() == pdf_of(tmp_path).stream.getvalue()


def test_only_a_character_that_no_font_can_draw_warns(tmp_path):
    # An old letter of Anatolia, in a block that ordinary fonts lack.
    with pytest.warns(FoldsheetWarning, match=r"No font .*U\+14400") as warnings:
        pdf = pdf_of(tmp_path, "Ривер ⊕ \U00014400 \U00014400")
    assert len(warnings) == 1
    assert "⊕" in pdf.pages[0].extract_text()
    assert "/StructTreeRoot" in pdf.root_object


@pytest.mark.parametrize("pages", [2, 25])
def test_links_bookmarks_and_tags_lead_to_their_pages(pages, tmp_path):
    picture = io.BytesIO()
    Image.new("RGBA", (9, 9), "#f008").save(picture, "PNG")
    pdf = pdf_of(tmp_path, pages=pages, logo=logo_from_bytes(picture.getvalue(), "logo"))
    assert link_targets(pdf) == [pages - 1] * pages
    headings, sections = pdf.outline[::2], pdf.outline[1::2]
    assert [each.title for each in headings] == [f"Heading {number}" for number in range(pages)]
    assert [pdf.get_destination_page_number(each) for [each] in sections] == list(range(pages))
    tree = pdf.root_object["/StructTreeRoot"]
    assert tags(tree).count("Table") == pages
    by_key = tree["/ParentTree"]["/Nums"][1::2]
    for page in pdf.pages:
        own = by_key[page["/StructParents"]].get_object()
        assert {tag.get_object().raw_get("/Pg") for tag in own} == {page.indirect_reference}
    logos = {logo.idnum for page in pdf.pages for logo in page["/Resources"]["/XObject"].values()}
    assert len(logos) == 1
    assert (pdf.metadata.title, pdf.root_object["/Lang"]) == ("Name", "en-GB")


def test_one_page_that_is_not_accessible_withdraws_the_claim(tmp_path):
    pages = [Page("Heading", "", Text("\U00014400" if n == 9 else "Words")) for n in range(14)]
    printout = Document(Frame(PrintSettings()), pages, "Name").printout()
    with pytest.warns(FoldsheetWarning):
        print_pdfs([(printout, tmp_path / "a.pdf")])
    assert (
        b"<pdfuaid:part>" not in PdfReader(tmp_path / "a.pdf").root_object["/Metadata"].get_data()
    )


def test_templates_are_not_ignored_without_a_word(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/own.css").touch()
    with pytest.warns(FoldsheetWarning, match="Unset FOLDSHEET_PDF_ENGINE"):
        pdf_of(tmp_path, templates=tmp_path)
