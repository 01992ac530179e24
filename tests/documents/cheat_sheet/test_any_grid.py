"""Awkward grids: many are checked as laid out, and a few as printed."""

import pytest

from foldsheet.base import limits
from foldsheet.base.errors import InputError
from foldsheet.documents.cheat_sheet.builder import cheat_sheet
from foldsheet.render.document import Document
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.blocks import Row, Stack
from foldsheet.render.layout.table import Column, TableBlock
from foldsheet.render.layout.text import Text, TextStyle
from foldsheet.study.branding import PrintSettings
from tests.documents.cheat_sheet.boxes import box_faults, drawn, words_of
from tests.documents.cheat_sheet.grids import awkward_grid, grid_of, missing_figures
from tests.support.pdf_layout import layout_faults, printed

some_cannot_exist = pytest.mark.filterwarnings("ignore:.*left out:foldsheet.FoldsheetWarning")


@pytest.mark.parametrize("seed", range(20))
def test_every_block_has_room_and_every_figure_a_place(seed, recwarn):
    grid = awkward_grid(seed)
    document = cheat_sheet(grid)
    assert box_faults(document) == []
    missing = missing_figures(grid, [word for page in drawn(document) for word in words_of(page)])
    assert bool(missing) == any("To fit one sheet" in str(each.message) for each in recwarn)


@some_cannot_exist
@pytest.mark.parametrize("seed", [3, 4, 8, 14])
def test_the_printed_text_is_all_there_and_all_legible(seed, tmp_path, weasyprint):
    grid = awkward_grid(seed)
    pages = printed(cheat_sheet(grid), tmp_path)
    assert layout_faults(pages, least_size=7 if grid.study.look.layout == "cards" else 8) == []
    assert not missing_figures(grid, [word for page in pages for word in page.words])


def test_the_checks_see_a_bad_page(tmp_path, weasyprint):
    wide = TableBlock([Column("Figure", ["12,345,678.90"])] * 30)
    overprinted = Stack([Text("Over"), Text("Under")], gap=-13)
    body = Stack([Row([wide]), overprinted, Text("Small", TextStyle(size=6))])
    document = Document(Frame(PrintSettings()), [Page("Bad", "", body)], "Bad")
    assert {"wider", "overlaps"} <= set(" ".join(box_faults(document)).split())
    faults = " ".join(layout_faults(printed(document, tmp_path)))
    assert all(fault in faults for fault in ("in the margin", "overlaps", "is 6.0 pt"))


def test_every_part_of_a_split_table_has_its_headings():
    grid = grid_of({"charts": "fold-equity"}, bet="5%..200%:5%", equity="1%..50%:1%")
    seen = []
    for page in drawn(cheat_sheet(grid)):
        for table in (block for block, _ in page if isinstance(block, TableBlock)):
            key, *columns = table.columns
            assert key.heading == "Bet size"
            assert "How often must they fold?" in " ".join(words_of(page))
            seen += [(size, column.heading) for size in key.cells for column in columns]
    assert len(seen) == len(set(seen)) == 40 * 50


@pytest.mark.parametrize("layout", ["page", "cards"])
def test_a_sheet_that_is_plainly_too_long_is_refused_before_any_page_is_made(layout, monkeypatch):
    monkeypatch.delattr("foldsheet.documents.cheat_sheet.builder.at_most")
    grid = grid_of({"layout": layout}, pot="10..2000:10", stack="50..500:50", equity="1%..50%:1%")
    with pytest.raises(
        InputError, match=r"about .* may have 500.*200 of pot.*--charts.*--format xlsx"
    ):
        cheat_sheet(grid)


@pytest.mark.parametrize("layout", ["page", "cards"])
def test_the_limit_is_exact(layout, monkeypatch):
    grid = grid_of({"layout": layout}, pot="10..60:10", stack="45")
    pages = len(cheat_sheet(grid).pages)
    monkeypatch.setattr(limits, "PAGES", pages)
    assert len(cheat_sheet(grid).pages) == pages
    monkeypatch.setattr(limits, "PAGES", pages - 1)
    with pytest.raises(InputError, match=f"more than {pages - 1} pages"):
        cheat_sheet(grid)
