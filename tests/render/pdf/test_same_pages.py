"""Typst and WeasyPrint print the same pages, by the places of their words and as pictures."""

from dataclasses import dataclass

import numpy as np
import pypdfium2
import pytest
from PIL import ImageChops, ImageFilter
from pypdf import PdfReader

import foldsheet
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame
from foldsheet.render.layout.blocks import Drawing
from foldsheet.render.layout.marks import Box, Circle, Label, Line, Polygon, Rectangle
from foldsheet.render.layout.text import Text
from foldsheet.render.pdf.printing import print_pdfs
from foldsheet.study.branding import PrintSettings
from foldsheet.study.logo import logo_from_bytes
from tests.support.group import write_group
from tests.support.needs import require_pango
from tests.support.pdf_layout import read_pages

MOST_SIDEWAYS, MOST_UP_OR_DOWN = 2, 1  # points
MOST_SHADES_APART = 70  # of 255, in any colour of any pixel, once both pages are blurred
LOGO = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1">
<path d="M0 0h3v1H0" fill="navy"/><circle cx="1" cy=".5" r=".4" fill="gold"/></svg>"""


@dataclass(frozen=True)
class EveryMark(Drawing):
    description = "One of each"
    nudge: float = 0

    def height(self, width):
        return 120

    def draw(self, width, height, theme):
        yield Rectangle(Box(5, 5, 80, 40), theme.wash, theme.ink, 2, radius=8)
        yield Circle(130 + self.nudge, 25, 15, theme.second)
        yield Polygon([(170, 45), (200, 5), (230, 45)], theme.lead)
        yield Line([(250, 45), (290, 5), (330, 45)], theme.ink, 4, (9, 9), rounded=True)
        for row, align in enumerate(("left", "center", "right")):
            yield Label(
                f"{align} text", 100 + self.nudge, 65 + 20 * row, 12, theme.ink, align=align
            )
            yield Label("A♥K♠", 250, 65 + 20 * row, 12, theme.lead, True, align)


def marks(folder, nudge=0):
    frame = Frame(PrintSettings(logo=logo_from_bytes(LOGO, "logo"), author="Zoë"))
    items = [EveryMark(nudge), Text("Ривер Ωμέγα\n⅓ <b> #emph[x] $1$", link=1)]
    document = Document(frame, frame.pages("Marks", "of each kind", items), "Marks")
    print_pdfs([(document.printout(), path := folder / f"{nudge}.pdf")])
    return path


def first_pdf(job, **settings):
    return lambda folder: job(out=folder, format="pdf", **settings)[0]


DOCUMENTS = {
    "marks": marks,
    "cheat sheet": first_pdf(foldsheet.build, hand="AhKh", board="Qh7h2c", range="QQ,JJ"),
    "powers": first_pdf(foldsheet.build, charts="multiway", mono=True),
    "hand grid": first_pdf(foldsheet.build, charts="shove", stack="10"),
    "cards": first_pdf(
        foldsheet.build, layout="cards", charts="fold-equity", bet="1/2,pot", equity="0%,20%,40%"
    ),
    "drill": first_pdf(foldsheet.drill, questions=8, seed=7),
    "report": lambda folder: first_pdf(foldsheet.report, source=write_group(folder, 2, 2))(folder),
}


def print_with(engine, kind, folder, monkeypatch):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", engine)
    (folder / engine).mkdir()
    path = DOCUMENTS[kind](folder / engine)
    return read_pages(path), path


def misplaced_words(ours, theirs):
    """The words of either page that the other lacks in that place."""

    def is_on(page, word):
        return any(
            abs(word["x0"] - each["x0"]) <= MOST_SIDEWAYS
            and abs(word["baseline"] - each["baseline"]) <= MOST_UP_OR_DOWN
            for each in page.boxes
            if each["text"] == word["text"]
        )

    pairs = ((ours, theirs), (theirs, ours))
    return [word["text"] for page, other in pairs for word in page.boxes if not is_on(other, word)]


def shades_apart(*pdfs):
    def blurred(pdf):
        for page in pypdfium2.PdfDocument(pdf.read_bytes()):
            yield page.render(scale=2).to_pil().reduce(2).filter(ImageFilter.GaussianBlur(1.5))

    pairs = zip(*map(blurred, pdfs), strict=True)
    return max(np.asarray(ImageChops.difference(*pair)).max() for pair in pairs)


def described(path):
    pdf = PdfReader(path)

    def bookmarks(items):
        return [
            bookmarks(item) if isinstance(item, list) else pdf.get_destination_page_number(item)
            for item in items
        ]

    links = [len(page.annotations or ()) for page in pdf.pages]
    about = pdf.metadata.title, pdf.metadata.author, pdf.metadata.creator, pdf.root_object["/Lang"]
    return about, bookmarks(pdf.outline), links


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_both_engines_print_the_same_pages(kind, tmp_path, monkeypatch):
    require_pango()
    ours, our_pdf = print_with("typst", kind, tmp_path, monkeypatch)
    theirs, their_pdf = print_with("weasyprint", kind, tmp_path, monkeypatch)
    assert [misplaced_words(*pair) for pair in zip(ours, theirs, strict=True)] == [[]] * len(ours)
    assert shades_apart(our_pdf, their_pdf) <= MOST_SHADES_APART
    assert described(our_pdf) == described(their_pdf)


def test_the_comparison_sees_a_shift_of_three_points(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "typst")
    [ours], [theirs] = (read_pages(marks(tmp_path, nudge)) for nudge in (0, 3))
    assert set(misplaced_words(ours, theirs)) == {"left", "center", "right", "text"}
    assert shades_apart(tmp_path / "0.pdf", tmp_path / "3.pdf") > MOST_SHADES_APART
