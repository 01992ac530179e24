"""Questions with cards, answered again from their own words by plain counting."""

import re
from itertools import combinations

import pytest

import foldsheet
from tests.support.asking import (
    heard,
)
from tests.support.web_pages import (
    box_faults,
    documents_of,
    questions_on,
)

HANDS = """Hand,Board,Their range,Range,Pot,Bet,Stack
9h8h,Kh7h2c3s,"KQ,KJ,77,TT,AQ",KQ,60,40,250
KsTs,Kd8s3c5d2h,"AK,K9,QQ,33","AK,33",75,50,60
"""
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
SUITS = str.maketrans("♣♦♥♠", "cdhs")

COMBINATIONS, CALL_OR_FOLD = "How many combinations?", "Call or fold?"

pytestmark = pytest.mark.filterwarnings("ignore:These inputs allow only")


def drill_on(folder, text, count):
    """The worksheet and its key."""
    (path := folder / "hands.csv").write_text(text, encoding="utf-8")
    return documents_of(foldsheet.drill, path, questions=count, seed=1)


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    return heard(drill_on, tmp_path_factory.mktemp("hands"), HANDS, 40)[0]


def asked(drill, title):
    questions = [each for each in questions_on(drill[1]) if each.title.startswith(title)]
    assert questions
    return questions


def in_sight(question):
    return question.text.partition(".")[0].translate(SUITS).split(" on ")


def held(question, verb):
    cells = re.search(rf"They {verb} ([^.]+)\.", question.text)[1].split(", ")
    left = [card for card in DECK if card not in re.findall("..", "".join(in_sight(question)))]
    pairs = combinations(left, 2)
    return {pair for pair in pairs if sorted(c[0] for c in pair) in map(sorted, cells)}


def test_combinations_are_counted_with_blockers(drill):
    questions = asked(drill, COMBINATIONS)
    for question in questions:
        whole, calls = held(question, "hold"), held(question, "call with")
        last_word = re.search(r"\w+\?", question.text)[0]
        expected = {"fold?": whole - calls, "call?": calls, "hold?": whole}[last_word]
        assert question.answer == str(len(expected))
    assert len({question.text for question in questions}) == 6


def test_a_call_is_right_where_the_equity_beats_the_price(drill):
    questions = asked(drill, CALL_OR_FOLD)
    for question in questions:
        facing, pot = map(float, re.search(r"([\d.]+) into (\d+)", question.text).groups())
        their_range = re.search(r"They hold ([^.]+)\.", question.text)[1]
        margin = foldsheet.equity(*in_sight(question), range=their_range) - facing / (
            pot + 2 * facing
        )
        assert abs(margin) > 0.039
        assert question.answer == ("Call" if margin > 0 else "Fold")
        assert "equity" not in question.text
    assert {question.answer for question in questions} == {"Call", "Fold"}


def test_a_list_of_all_ins_is_drilled_as_calls(tmp_path):
    drill = drill_on(tmp_path, "pot,facing,stack,outs\n120,200,80,9\n", 2)
    assert [(each.text, each.answer) for each in asked(drill, CALL_OR_FOLD)] == [
        ("They put you all-in for 80 into 120. You have 9 outs on the flop.", "Call")
    ]


def test_with_a_calling_range_alone_the_folds_needed_are_asked_in_combinations(tmp_path):
    spots = 'Hand,Board,Range,Pot,Bet,Fold\n6s5s,Kh7h2c9sQd,"AK,77",60,40,50%\n'
    drill = drill_on(tmp_path, spots, 20)
    # Six-high never wins, so 40% must fold: 10 combinations beside the 12 + 3 that call.
    assert {each.answer for each in asked(drill, COMBINATIONS)} == {"10", "15"}
    assert asked(drill, "Bet or check?")


def test_the_worksheet_draws_the_cards(drill):
    worksheet, key = drill
    drawn = (
        cards.find("title")[0].text for page in worksheet for cards in page.find(".playing-cards")
    )
    hands = {each.partition(" on ")[0] for each in drawn}
    assert hands == {"9 of hearts, 8 of hearts", "K of spades, T of spades"}
    assert box_faults([*worksheet, *key]) == []
