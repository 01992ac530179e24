"""A game with rake, a cap, a drop and chips has more to say, and takes no more paper."""

import pytest

from foldsheet.documents.cheat_sheet.builder import cheat_sheet
from tests.documents.cheat_sheet.boxes import box_faults, drawn, words_of
from tests.documents.cheat_sheet.grids import grid_of

GAME = {"pot": "$45", "rake": "10%", "rake_cap": "5", "drop": "2", "chip": "1", "stack": "300"}


def words_by_page(document):
    assert box_faults(document) == []
    return [list(words_of(page)) for page in drawn(document)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_usual_sheet_is_two_sides(paper):
    front, back = words_by_page(cheat_sheet(grid_of({"paper": paper}, **GAME)))
    assert {"11", "23", "68", "46.1%", "Drop:"} <= set(front)
    assert {"33.5", "5.1"} <= set(back)


def test_the_calls_chart_is_one_side():
    [words] = words_by_page(cheat_sheet(grid_of({"charts": "calls"}, **GAME)))
    assert {"27.4%", "36.11", "54.1%"} <= set(words)


def test_each_table_fits_one_face_of_a_card():
    fronts, _ = words_by_page(cheat_sheet(grid_of({"layout": "cards"}, **GAME)))
    assert "3 of 3" in " ".join(fronts)


def test_the_range_page_names_the_game():
    cards = {"hand": "9h8h", "board": "Kh7h2c3s", "their_range": "KQ,77,AQ"}
    [words] = words_by_page(cheat_sheet(grid_of({"charts": "range"}, **GAME, **cards)))
    assert "rake 10%, rake cap $5, drop $2" in " ".join(words)
