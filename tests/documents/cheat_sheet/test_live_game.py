"""A game with rake, a cap, a drop and chips has more to say, and takes no more paper."""

import pytest

from tests.documents.sheets import (
    sheet,
)
from tests.support.web_pages import (
    box_faults,
)

GAME = {"pot": "$45", "rake": "10%", "rake_cap": "5", "drop": "2", "chip": "1", "stack": "300"}


def words_by_page(**settings):
    pages = sheet(**GAME, **settings)
    assert box_faults(pages) == []
    return [page.words for page in pages]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_usual_sheet_is_two_sides(paper):
    front, back = words_by_page(paper=paper)
    assert {"11", "23", "68", "46.1%", "Drop:"} <= set(front)
    assert {"33.5", "5.1"} <= set(back)


def test_the_calls_chart_is_one_side():
    [words] = words_by_page(charts="calls")
    assert {"27.4%", "36.11", "54.1%"} <= set(words)


def test_each_table_fits_one_face_of_a_card():
    fronts, _ = words_by_page(layout="cards")
    assert "3 of 3" in " ".join(fronts)


def test_the_range_page_names_the_game():
    cards = {"hand": "9h8h", "board": "Kh7h2c3s", "their_range": "KQ,77,AQ"}
    [words] = words_by_page(charts="range", **cards)
    assert "rake 10%, rake cap $5, drop $2" in " ".join(words)
