import re

import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.lessons import lesson_from
from tests.support.web_pages import pages_of

FAULTY = '''[notes]
intro = """
pot = 5
[[examples]]
"""
mdff = "A misspelt chart."
ev = 5

[[examples]]
pot = "abc"
bet = ["1/2", "pot"]
equty = "30%"

[[examples]]
pot = 10
say = ["a list"]

[[examples]]
facing = 50
bet = 20

[[examples]]
bet = 5
spr = 3
hand = "AhAh"
equity = "30%"

[[examples]]
facing = 5
outs = 9
board = "Kh7h2c3s9d"
'''


def examples_of(study, **inputs):
    """The words of each example's page."""
    pages = (page.text for page in pages_of(foldsheet.build, study, charts="mdf", **inputs))
    return [page for page in pages if re.search(r"Example \d ·", page)]


def test_every_mistake_is_named_with_its_line(tmp_path):
    with pytest.raises(FoldsheetError) as caught:
        lesson_from(tmp_path, FAULTY)
    assert re.findall(r"line (\d+), (.+?):", str(caught.value)) == [
        ("6", "notes.mdff"),
        ("7", "notes.ev"),
        ("10", "example 1, pot"),
        ("11", "example 1, bet"),
        ("12", "example 1, equty"),
        ("14", "example 2"),
        ("16", "example 2, say"),
        ("18", "example 3"),
        ("24", "example 4, spr"),
        ("25", "example 4, hand"),
        ("31", "example 5, board"),
    ]


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("[examples]\nbet = 5", r"\[\[examples\]\]"),
        ('notes = "Hello."', r"\[notes\]"),
        ('[notes]\nintro = "He said "fold" to me."', '"""'),
        ('[notes]\nintro = "Two\nlines."', '"""'),
        (f'[notes]\nintro = "{"x" * 30_001}"', "30,000"),
    ],
    ids=range(5),
)
def test_a_wrong_form_is_told_the_right_one(tmp_path, text, mend):
    with pytest.raises(FoldsheetError, match=rf"line \d.*{mend}"):
        lesson_from(tmp_path, text)


def test_an_example_takes_the_game_and_the_pot_and_no_other_input(tmp_path):
    study = lesson_from(
        tmp_path,
        """
        grid = { pot = [60, 90], facing = 10, equity = 0.3, fold = 0.1, stack = 300, rake = "5%" }
        examples = [{ bet = 30 }, { facing = 40, outs = 9, rake = 0 }]
        """,
    )
    bluff, draw = examples_of(study)
    for words in ("bet 30 into 60", "equity when called: 0%", "stack 300", "EV +13.50"):
        assert words in bluff  # (57 − 30) ÷ 2
    assert "EV of calling −13.19" in draw
    assert "EV +12 " in examples_of(study, rake="10%")[0]  # (54 − 30) ÷ 2


def test_a_flag_that_makes_an_example_impossible_names_it(tmp_path):
    study = lesson_from(tmp_path, "examples = [{ bet = 30 }, { pot = 4, bet = 1 }]")
    with pytest.raises(FoldsheetError, match=r"^example 2: drop 9"):
        examples_of(study, drop=9)


def test_a_hand_alone_takes_the_studys_board_and_ranges(tmp_path):
    study = lesson_from(
        tmp_path,
        """
        examples = [{ hand = "9h8h", bet = "2/3" }]
        ranges = { turn = "KQ,KJ,77,22,TT,99,88,A7s,AQ,AJs,QJs" }
        grid = { hand = "AsAd", board = "Kh7h2c3s", their_range = "turn", range = "top pair+" }
        """,
    )
    [page] = examples_of(study)
    assert re.search(r"They fold: 56\.5%.*equity when called: 19\.1%", page)


def test_cards_beside_outs_only_tell_the_street(tmp_path):
    text = 'examples = [{ hand = "Ah5h", board = "Kh7h2c3s", facing = 40, outs = 12 }]'
    [page] = examples_of(lesson_from(tmp_path, text))
    assert "26.1%, from 12 outs on the turn" in page


def test_a_tournament_example_in_a_raked_study_has_no_rake(tmp_path):
    study = lesson_from(
        tmp_path,
        """
        grid = { pot = "$20", rake = "5%", stack = "$200" }
        [[examples]]
        stacks = [14.5, 39, 25, 20]
        payouts = [50, 30, 20]
        pot = 0
        facing = 1
        invested = 0.5
        bet = "all-in"
        equity = "35%"
        """,
    )
    [page] = examples_of(study)
    assert "Folds needed 86.7%" in page
    assert "chips" in page
    assert "$" not in page
