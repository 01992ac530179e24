"""Pages that are printed from a coach's workbook."""

import openpyxl
import pytest

import foldsheet
from foldsheet.documents.cheat_sheet.builder import cheat_sheet
from foldsheet.documents.figures import Equation
from foldsheet.render.layout.plot import Plot
from foldsheet.render.layout.table import TableBlock
from foldsheet.study.grid import Grid
from foldsheet.workbook import read_workbook
from tests.documents.cheat_sheet.boxes import drawn
from tests.documents.cheat_sheet.test_charts import blocks_of, pages_of, text_of
from tests.support.spreadsheets import named
from tests.support.workbooks import written


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return written(tmp_path_factory.mktemp("coach") / "a.xlsx", {"rake": "0"})


def pages_from(path):
    return list(drawn(cheat_sheet(Grid(read_workbook(path)))))


def test_an_unedited_workbook_prints_as_its_inputs_did(original):
    assert text_of(*pages_from(original)) == text_of(*pages_of())


def test_the_worked_example_is_the_calculators_even_if_no_table_has_it(original, tmp_path):
    workbook = openpyxl.load_workbook(original)
    for name, value in {
        "pot": 20,
        "bet": 15,
        "equity": 0.27,
        "rake": 0.05,
    }.items():
        named(workbook, f"in_{name}").value = value
    workbook.save(tmp_path / "edited.xlsx")
    front, *backs = pages = pages_from(tmp_path / "edited.xlsx")
    assert "Bet 15 into 20; rake 5%." in text_of(front)
    assert blocks_of(front, Equation)[0].result == "55.9%"  # 19 ÷ (19 + 15)
    assert "Bet 15 into 20; equity 27%, rake 5%." in text_of(*backs)
    assert "Rake only where stated." in text_of(front)
    assert not blocks_of(front, Plot)[0].marks
    for table in (table for page in pages for table in blocks_of(page, TableBlock)):
        assert table.marked_row is None
        assert not any(cell.marked for row in table.rows() for cell in row)


@pytest.mark.parametrize("chart", ["range", "bluffs"])
def test_a_chart_of_ranges_keeps_the_sizes_of_its_workbook(chart, tmp_path):
    cards = {"board": "Kh7h2c3s9d", "their_range": "KQ,77,AQ", "my_range": "AK,QJs"}
    [path] = foldsheet.build(**cards, bet="1/4,3/4,2x", out=tmp_path, format="xlsx")
    assert set(foldsheet.table(path, chart=chart).bet) == {25, 75, 200}
