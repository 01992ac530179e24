import json

import pytest

import foldsheet
from tests.support.lessons import lesson_from
from tests.support.web_pages import (
    pages_of,
)

LONG = "Most players at these stakes bluff the turn far too seldom against"


def printed(folder, typed):
    """The blocks of a note, as a cheat sheet has them."""
    lesson = lesson_from(folder, f"notes.intro = {json.dumps(typed)}")
    [page, *_] = pages_of(foldsheet.build, lesson, charts="mdf", bet="pot")
    kinds = (".words", ".list-marker", ".list-item")
    return [block for block in page.find(".text") if any(map(block.matches, kinds))]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("One.\nTwo.\n\n\nThree.", ["One.", "Two.", "Three."]),
        ("Rule one\nRule two", ["Rule one", "Rule two"]),
        ("Fold more\nagainst a nit.", ["Fold more against a nit."]),
        (f"{LONG}\nAK.", [f"{LONG} AK."]),
        ("**Sizing**\nbet small.", ["Sizing", "bet small."]),
        ("Ask:\n- who\n* what\nand why\n12) when", ["Ask:", "• who", "• what and why", "12) when"]),
        ("-5 bb is a loss.\n2.5x is a size.", ["-5 bb is a loss.", "2.5x is a size."]),
    ],
)
def test_lines_become_paragraphs_and_lists(tmp_path, typed, read):
    blocks = printed(tmp_path, typed)
    text = "".join(each.text + (" " if each.matches(".list-marker") else "\n") for each in blocks)
    assert text.splitlines() == read


@pytest.mark.parametrize(
    ("typed", "bold"),
    [("a **b** c **d e**", ["b", "d e"]), ("2 ** 3 ** 4", []), ("**open", []), ("A*s _x_ *y*", [])],
)
def test_only_paired_stars_make_bold(tmp_path, typed, bold):
    [block] = printed(tmp_path, typed)
    assert [each.text for each in block.find("span.strong")] == bold
    assert block.text == (typed.replace("**", "") if bold else typed)
