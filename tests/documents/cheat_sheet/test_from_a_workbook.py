"""Pages that are printed from a coach's workbook."""

import openpyxl
import pytest

import foldsheet
from tests.documents.sheets import (
    sheet,
)
from tests.support.spreadsheets import named
from tests.support.web_pages import text_of


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return foldsheet.build(rake="0", out=tmp_path_factory.mktemp("coach"), format="xlsx")[0]


def test_an_unedited_workbook_prints_as_its_inputs_did(original):
    assert text_of(*sheet(original)) == text_of(*sheet())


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
    front, *backs = pages = sheet(tmp_path / "edited.xlsx")
    assert "Bet 15 into 20; rake 5%." in text_of(front)
    assert front.find(".equation")[0].find("text")[-1].text == "55.9%"  # 19 ÷ (19 + 15)
    assert "Bet 15 into 20; equity 27%, rake 5%." in text_of(*backs)
    assert "Rake only where stated." in text_of(front)
    assert not front.find(".plot")[0].find("circle")
    assert not any(page.find(".marked") for page in pages)


@pytest.mark.parametrize("chart", ["range", "bluffs"])
def test_a_chart_of_ranges_keeps_the_sizes_of_its_workbook(chart, tmp_path):
    cards = {"board": "Kh7h2c3s9d", "their_range": "KQ,77,AQ", "my_range": "AK,QJs"}
    [path] = foldsheet.build(**cards, bet="1/4,3/4,2x", out=tmp_path, format="xlsx")
    assert set(foldsheet.table(path, chart=chart).bet) == {25, 75, 200}
