"""Awkward grids: many are checked as laid out, and a few as printed."""

import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.documents.sheets import (
    OPPONENT,
    awkward_settings,
    missing_figures,
    sheet,
)
from tests.support.pdf_layout import layout_faults, printed
from tests.support.web_pages import (
    box_faults,
)

some_inputs_are_unused = pytest.mark.filterwarnings(
    "ignore:.*(left out|nothing in the):foldsheet.FoldsheetWarning"
)


@pytest.mark.parametrize("seed", range(20))
def test_every_block_has_room_and_every_figure_a_place(seed, recwarn):
    settings = awkward_settings(seed)
    pages = sheet(**settings)
    assert box_faults(pages) == []
    words = [word for page in pages for body in page.find("tbody") for word in body.words]
    is_cut = any("To fit one sheet" in str(each.message) for each in recwarn)
    assert bool(missing_figures(words, **settings)) == is_cut


@some_inputs_are_unused
@pytest.mark.parametrize("seed", [3, 4, 8, 14])
def test_the_printed_text_is_all_there_and_all_legible(seed, tmp_path, weasyprint):
    settings = awkward_settings(seed)
    pages = printed(foldsheet.build, tmp_path, OPPONENT, **settings)
    assert layout_faults(pages, least_size=7 if settings["layout"] == "cards" else 8) == []
    assert not missing_figures([word for page in pages for word in page.words], **settings)


def test_the_checks_see_a_bad_page(tmp_path, weasyprint):
    style = ".table { margin: -30pt } .hint { font-size: 6pt !important }"
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/own.css").write_text(style, encoding="utf-8")
    faults = " ".join(
        layout_faults(printed(foldsheet.build, tmp_path, charts="mdf", templates=tmp_path))
    )
    assert all(fault in faults for fault in ("in the margin", "overlaps", "is 6.0 pt"))

    [page] = sheet(charts="mdf")
    assert missing_figures([word for word in page.words if word != "57.1%"], charts=["mdf"])
    page.find(".table")[0].attributes["style"] = "left:20pt;top:40pt;width:90pt;height:400pt"
    page.find(".heading")[0].attributes["style"] = (
        "line-height:9pt;left:0pt;top:0pt;width:5pt;height:5pt"
    )
    assert {"wide", "tall", "leaves", "overlaps"} <= set(" ".join(box_faults([page])).split())


def test_every_part_of_a_split_table_has_its_headings():
    seen = []
    for page in sheet(charts="fold-equity", bet="5%..200%:5%", equity="1%..50%:1%"):
        for table in page.find("table"):
            key, *columns = (each.text for each in table.find(".headings")[0].find("th"))
            assert key == "Bet size"
            assert "How often must they fold?" in page.text
            seen += [(row[0], column) for row in table.rows for column in columns]
    assert len(seen) == len(set(seen)) == 40 * 50


@pytest.mark.parametrize("layout", ["page", "cards"])
def test_a_sheet_that_is_plainly_too_long_is_refused_on_an_estimate(layout):
    with pytest.raises(
        FoldsheetError, match=r"about .* may have 500.*200 of pot.*charts.*format.*xlsx"
    ):
        sheet(layout=layout, pot="10..2000:10", stack="50..500:50", equity="1%..50%:1%")


@pytest.mark.parametrize("layout", ["page", "cards"])
def test_the_limit_is_exact(layout, monkeypatch):
    settings = {"layout": layout, "pot": "10..60:10", "stack": "45"}
    pages = len(sheet(**settings))
    monkeypatch.setattr("foldsheet.base.limits.PAGES", pages)
    assert len(sheet(**settings)) == pages
    monkeypatch.setattr("foldsheet.base.limits.PAGES", pages - 1)
    with pytest.raises(FoldsheetError, match=f"more than {pages - 1} pages"):
        sheet(**settings)
