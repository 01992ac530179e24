"""The two sides that most people print, read back from the PDF."""

from fractions import Fraction as F  # noqa: N817
from math import floor

import pytest
from pypdf import PdfReader

import foldsheet
from tests.documents.sheets import (
    MAIN_JOB,
)
from tests.support.pdf_layout import layout_faults, printed, read_pages

SIZES = {
    "¼ pot": F(1, 4),
    "⅓ pot": F(1, 3),
    "½ pot": F(1, 2),
    "⅔ pot": F(2, 3),
    "¾ pot": F(3, 4),
    "Pot": F(1),
    "1¼× pot": F(5, 4),
    "1½× pot": F(3, 2),
    "2× pot": F(2),
}


def fixed(number, decimals=1):
    return f"{floor(number * 10**decimals + F(1, 2)) / 10**decimals:.{decimals}f}"


def need(share):
    return fixed(100 * share) if share > 0 else "none"


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    return foldsheet.build(out=tmp_path_factory.mktemp("default"), format="pdf")[0]


@pytest.fixture(scope="module")
def sides(pdf):
    return read_pages(pdf)


def test_it_is_two_legible_sides(sides):
    assert [side.text[:12] for side in sides] == ["Facing a bet", "Making a bet"]
    assert [(round(side.width), round(side.height)) for side in sides] == [(842, 595)] * 2
    assert layout_faults(sides) == []
    assert sides[1].text.endswith("No rake. Chips valued as money. foldsheet · 2 of 2")


@pytest.mark.parametrize(("label", "size"), SIZES.items())
def test_each_row_holds_the_exact_figures(sides, label, size):
    defend, call, odds = 1 / (1 + size), size / (1 + 2 * size), (1 + size) / size
    shares = " ".join(f"{fixed(100 * each)}%" for each in (defend, 1 - defend, call))
    assert (
        f"{label} {fixed(100 * size, 2)} {shares} {fixed(odds)} : 1 {fixed(odds)}" in sides[0].text
    )

    costs = (max(0, size - F(each, 100) * (1 + 2 * size)) for each in range(0, 41, 5))
    assert f"{label} {' '.join(need(cost / (cost + 1)) for cost in costs)}" in sides[1].text

    folds = (F(each, 100) for each in range(20, 61, 5))
    equities = (need((size - fold / (1 - fold)) / (1 + 2 * size)) for fold in folds)
    assert f"{label} {' '.join(equities)}" in sides[1].text


def test_the_examples_work_out_the_pot_sized_bet(sides):
    assert "Equity to call bet pot + 2 × bet = 100 100 + 2 × 100 = 33.3%" in sides[0].text
    for phrase in (
        "They fold +100 Called, you win +200 Called, you lose −100",
        "= (1 − 20%) × 100 − 20% × 200 = 40",
        "Each point of folds adds 1.40",
        "breaks even at 28.6%",
        "Above 42.9% folds it beats a check that wins 20%",
    ):
        assert phrase in sides[1].text
    assert "A check: it is worth more than" in sides[1].text


def test_the_file_is_tagged_and_described(pdf):
    reader = PdfReader(pdf)
    assert reader.metadata.title == "Poker cheat sheet"
    assert reader.root_object["/Lang"] == "en-GB"
    assert "/StructTreeRoot" in reader.root_object
    first, within_first, second, _ = reader.outline
    assert first.title == "Facing a bet · minimum defence"
    assert second.title == "Making a bet · fold equity"
    assert within_first[0].title == "How much of your range must continue?"


def test_only_our_typeface_is_used(sides):
    fonts = {letter["fontname"].partition("+")[2] for side in sides for letter in side.letters}
    assert fonts == {"SourceSansPro-Regular", "SourceSansPro-Semibold"}


def test_the_same_input_gives_the_same_bytes(pdf, tmp_path):
    assert foldsheet.build(out=tmp_path, format="pdf")[0].read_bytes() == pdf.read_bytes()


def test_a_browser_prints_the_same_words_in_the_same_places(sides, tmp_path, browser, monkeypatch):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browser")
    theirs = printed(foldsheet.build, tmp_path)
    assert layout_faults(theirs) == []
    for our_side, their_side in zip(sides, theirs, strict=True):
        assert len(their_side.letters) == len(our_side.letters)
        for ours in our_side.letters[::7]:
            assert any(
                abs(ours["x0"] - each["x0"]) < 3 and abs(ours["top"] - each["top"]) < 3
                for each in their_side.letters
                if each["text"] == ours["text"]
            ), ours


def test_the_main_job_has_a_bet_column_for_each_pot(tmp_path, weasyprint):
    front, back = printed(foldsheet.build, tmp_path, paper="letter", **MAIN_JOB)
    assert (front.width, front.height) == (792, 612)
    assert layout_faults([front, back]) == []
    assert "Bet into 60 Bet into 100" in front.text
    assert "⅓ pot 20.00 33.33 75.0% 25.0% 20.0%" in front.text
    assert "2× pot 29.2% 20.0%" in back.text
