"""Questions with cards, answered again from their own words by plain counting."""

import re
from itertools import combinations

import pytest

import foldsheet
from foldsheet.analysis.drills.drawing import draw_drill
from foldsheet.analysis.drills.question import CALL_OR_FOLD, COMBINATIONS
from foldsheet.documents.drill import drill_documents
from foldsheet.documents.pictures import PlayingCards
from foldsheet.study.grid import Grid
from tests.documents.cheat_sheet.boxes import box_faults, drawn

HANDS = """Hand,Board,Their range,Range,Pot,Bet,Stack
9h8h,Kh7h2c3s,"KQ,KJ,77,TT,AQ",KQ,60,40,250
KsTs,Kd8s3c5d2h,"AK,K9,QQ,33","AK,33",75,50,60
"""
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
SUITS = str.maketrans("♣♦♥♠", "cdhs")

pytestmark = pytest.mark.filterwarnings("ignore:These inputs allow only")


@pytest.fixture
def grid_of(tmp_path):
    def load(text):
        (path := tmp_path / "hands.csv").write_text(text, encoding="utf-8")
        return Grid(foldsheet.load(path))

    return load


def asked(grid, kind):
    questions = [each for each in draw_drill(grid, 40, 1).questions if each.kind is kind]
    assert questions
    return questions


def in_sight(question):
    return ["".join(cards).translate(SUITS) for cards in question.cards_shown]


def held(question, verb):
    cells = re.search(rf"They {verb} ([^.]+)\.", question.text)[1].split(", ")
    left = [card for card in DECK if card not in re.findall("..", "".join(in_sight(question)))]
    pairs = combinations(left, 2)
    return {pair for pair in pairs if sorted(c[0] for c in pair) in map(sorted, cells)}


def test_combinations_are_counted_with_blockers(grid_of):
    questions = asked(grid_of(HANDS), COMBINATIONS)
    for question in questions:
        whole, calls = held(question, "hold"), held(question, "call with")
        last_word = question.sentences[0][0].split()[-1]
        expected = {"fold?": whole - calls, "call?": calls, "hold?": whole}[last_word]
        assert (question.answer, question.suffix) == (str(len(expected)), "")
    assert len({question.text for question in questions}) == 6


def test_a_call_is_right_where_the_equity_beats_the_price(grid_of):
    questions = asked(grid_of(HANDS), CALL_OR_FOLD)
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


def test_a_list_of_all_ins_is_drilled_as_calls(grid_of):
    questions = draw_drill(grid_of("pot,facing,stack,outs\n120,200,80,9\n"), 1, 1).questions
    assert [(each.text, each.answer) for each in questions] == [
        ("They put you all-in for 80 into 120. Your equity is 35%.", "Call")
    ]


def test_with_a_calling_range_alone_the_folds_needed_are_asked_in_combinations(grid_of):
    grid = grid_of('Hand,Board,Range,Pot,Bet,Fold\n6s5s,Kh7h2c9sQd,"AK,77",60,40,50%\n')
    # Six-high never wins, so 40% must fold: 10 combinations beside the 12 + 3 that call.
    assert {each.answer for each in asked(grid, COMBINATIONS)} == {"10", "15"}
    assert "Bet or check?" in {each.title for each in draw_drill(grid, 40, 1).questions}


def test_the_worksheet_draws_the_cards(grid_of):
    worksheet, key = drill_documents(grid_of(HANDS), 20, 1)
    blocks = [block for page in drawn(worksheet) for block, _ in page]
    hands = {tuple(block.hand) for block in blocks if isinstance(block, PlayingCards)}
    assert hands == {("9♥", "8♥"), ("K♠", "T♠")}
    assert not [*box_faults(worksheet), *box_faults(key)]
