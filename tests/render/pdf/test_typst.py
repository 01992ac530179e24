import csv
import io
import re

import pytest
from PIL import Image
from pypdf import PdfReader

import foldsheet
from foldsheet import FoldsheetWarning

MARKUP = r'#panic() #import "@preview/a:1.0.0" *b* _i_ $x$ <l> @r // c \n "q" -- (a) 9999 0 R'


@pytest.fixture(autouse=True)
def _typst(monkeypatch):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "typst")


def pdf_of(folder, words="Some words", examples=0, **settings):
    """A note on one small chart, after a page for each example."""
    study = folder / "sheet.toml"
    text = f"notes.mdf = '''{words}'''\n" + "[[examples]]\nbet = 50\n" * examples
    study.write_text(text, encoding="utf-8")
    [path] = foldsheet.build(
        study, out=folder, format="pdf", **{"charts": "mdf", "bet": "pot"} | settings
    )
    return PdfReader(io.BytesIO(path.read_bytes()), strict=True)


def flattened(outline):
    return [
        mark for each in outline for mark in (flattened(each) if isinstance(each, list) else [each])
    ]


def tags(element):
    element = element.get_object()
    if isinstance(element, list):
        return [tag for child in element for tag in tags(child)]
    if not isinstance(element, dict):
        return []
    own = [element["/S"][1:]] if "/S" in element else []
    return own + (tags(element["/K"]) if "/K" in element else [])


def link_targets(pdf):
    links = [link.get_object() for page in pdf.pages for link in page.annotations or ()]
    return [pdf.get_page_number(link["/Dest"].get_object()[0].get_object()) for link in links]


def test_headings_paragraphs_and_tables_are_tagged_in_reading_order(tmp_path):
    pdf = pdf_of(tmp_path)
    found = [tag for tag in tags(pdf.root_object["/StructTreeRoot"]) if tag not in ("Span", "Div")]
    assert re.match(
        "Document H1 .*H2 P Table THead TR (TH )+TBody TR (TD )+.*Figure .*P$", " ".join(found)
    )
    assert b"<pdfuaid:part>1" in pdf.root_object["/Metadata"].get_data()


def test_users_text_is_never_markup(tmp_path):
    pdf = pdf_of(tmp_path, MARKUP, title=MARKUP, author=MARKUP)
    assert " ".join(pdf.pages[0].extract_text().split()).count(MARKUP) == 3
    assert (pdf.metadata.title, pdf.metadata.author) == (MARKUP, MARKUP)


@pytest.mark.parametrize("heading", ["((a)) 9999 0 R /Next 1 0 R /ID(U1)", "a) 9999 0 R \\"])
def test_a_heading_that_looks_like_a_pdfs_own_syntax_stays_text(heading, tmp_path):
    with (spots := tmp_path / "spots.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Member", "Pot"), (heading, 10), (heading, 20)])
    [path] = foldsheet.report(spots, out=tmp_path, format="pdf")
    titles = [each.title for each in flattened(PdfReader(path).outline)]
    assert [title for title in titles if title.startswith("Spot ")] == [
        f"Spot {number} · {heading}" for number in (1, 2)
    ]


def test_only_a_character_that_no_font_can_draw_warns(tmp_path):
    # An old letter of Anatolia, in a block that ordinary fonts lack.
    with pytest.warns(FoldsheetWarning, match=r"No font .*U\+14400") as warnings:
        pdf = pdf_of(tmp_path, "Ривер ⊕ \U00014400 \U00014400")
    assert len(warnings) == 1
    assert "⊕" in pdf.pages[0].extract_text()
    assert "/StructTreeRoot" in pdf.root_object


def test_links_bookmarks_and_tags_lead_to_their_pages(tmp_path):
    Image.new("RGBA", (9, 9), "#f008").save(logo := tmp_path / "logo.png")
    pdf = pdf_of(tmp_path, examples=13, charts="all", logo=logo)
    assert len(pdf.pages) > 20
    listed = re.findall(r"Page (\d+)", pdf.pages[0].extract_text())
    assert link_targets(pdf) == [int(number) - 1 for number in listed] != []
    texts = [" ".join(page.extract_text().split()) for page in pdf.pages]
    marks = [(each.title, pdf.get_destination_page_number(each)) for each in flattened(pdf.outline)]
    assert [title for title, page in marks if title not in texts[page]] == []
    assert {page for _, page in marks} == set(range(len(texts)))
    tree = pdf.root_object["/StructTreeRoot"]
    assert tags(tree).count("H1") == len(texts)
    assert tags(tree).count("Link") == len(listed)
    by_key = tree["/ParentTree"]["/Nums"][1::2]
    for page in pdf.pages:
        own = by_key[page["/StructParents"]].get_object()
        assert {tag.get_object().raw_get("/Pg") for tag in own} == {page.indirect_reference}
    logos = {logo.idnum for page in pdf.pages for logo in page["/Resources"]["/XObject"].values()}
    assert len(logos) == 1


def test_one_page_that_is_not_accessible_withdraws_the_claim(tmp_path):
    with pytest.warns(FoldsheetWarning, match="No font"):
        pdf = pdf_of(tmp_path, "\U00014400", examples=2)
    assert b"<pdfuaid:part>" not in pdf.root_object["/Metadata"].get_data()


def test_templates_are_not_ignored_without_a_word(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/own.css").touch()
    with pytest.warns(FoldsheetWarning, match="Unset FOLDSHEET_PDF_ENGINE"):
        pdf_of(tmp_path, templates=tmp_path)
