"""The spot that documents work through, as the web page's calculator opens on it."""

import re

import pytest

import foldsheet
from tests.support.asking import OPPONENTS, edited_workbook, spot_list, web_page


def example(source=OPPONENTS, **inputs):
    """Its pot, bet, equity or outs, and folds."""
    page = web_page(source, **inputs, charts="streets")
    fields = re.findall(r'id="field-(?:pot|bet|equity|outs|fold)"[^>]* value="([^"]*)"', page)
    return pytest.approx([float(each.replace(",", "")) for each in fields], abs=0.05)


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbook")
    [path] = foldsheet.build(pot=500, bet="pot", equity=0, charts="mdf", out=folder, format="xlsx")
    typed = {"in_pot": 80, "in_bet": 30, "in_bet_share": None, "in_equity": 0.1, "in_fold": 0.4}
    return foldsheet.load(edited_workbook(path, folder / "edited.xlsx", **typed))


@pytest.mark.filterwarnings("ignore:.*cannot exist")
@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({}, [100, 100, 20, 50]),
        ({"pot": "60,100", "bet": "1/3,2x,70", "fold": "35%,50%"}, [60, 70, 20, 35]),
        ({"bet": "1/2,150%", "equity": "25%,15%"}, [100, 50, 25, 50]),
        ({"outs": "2,9,15", "street": "turn"}, [100, 100, 9, 50]),
        ({"facing": "50"}, [100, 200, 20, 50]),
        ({"facing": "0,50"}, [100, 100, 20, 50]),
        ({"pot": "0,40"}, [40, 40, 20, 50]),
        ({"fold": "station", "bet": "2x"}, [100, 200, 20, 42]),
        ({"pot": 19000, "bet": "1000..20000:1", "equity": "0%"}, [19000, 19000, 0, 50]),
    ],
)
def test_the_first_pot_the_size_nearest_the_pot_and_the_equity_nearest_a_fifth(inputs, expected):
    assert example(**inputs) == expected


def test_a_list_shows_its_first_spot(tmp_path):
    study = spot_list(tmp_path, pot=[30, 100], bet=[10, 100], equity=[0.6, 0.2])
    assert example(study) == [30, 10, 60, 50]
    assert example(spot_list(tmp_path, pot=[30, 100]), equity="0%,25%") == [30, 30, 25, 50]


def test_a_workbook_shows_its_calculator_with_flags_over_it(workbook):
    assert example(workbook) == [80, 30, 10, 40]
    assert example(workbook, fold="balanced") == [80, 30, 10, 3000 / 110]
    assert example(workbook, bet="1/4,3/4", equity="0%,30%") == [80, 60, 30, 40]


def test_a_calculator_that_a_flag_makes_impossible_gives_way_to_the_results(workbook):
    assert example(workbook, facing="50") == [500, 650, 0, 50]
