import re
import warnings
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.asking import (
    possible_inputs,
    spot_list,
    with_opponents,
)
from tests.support.drills import answer_to, spot_in
from tests.support.expressions import is_true
from tests.support.internals import many_questions
from tests.support.web_pages import (
    documents_of,
    questions_on,
)

MDF = "How much of your range must continue?"
PRICE = "How much equity does a call need?"
FOLDS = "How often must they fold?"
FIGURES = (MDF, PRICE, FOLDS)


def drawn(count=8, seed=1, study=None, **inputs):
    """The questions of an answer key, each with what the key tells only once."""
    _, key = documents_of(foldsheet.drill, study, questions=count, seed=seed, **inputs)
    game = re.findall(r"In every question: .+?\.(?= |$)", key[0].text)
    return [
        replace(
            each, title=each.title.removesuffix(" (continued)"), sentences=each.sentences + game
        )
        for each in questions_on(key)
    ]


def facts(questions, name):
    figures = (getattr(spot_in(question.text), name) for question in questions)
    return {float(figure) for figure in figures if figure is not None}


def test_a_seed_gives_the_same_set_for_ever():
    assert [question.text for question in drawn(4, seed=7)] == [
        "They bet 300 into 400.",
        "They bet 280 into 140.",
        "You bet 70 into 280. Your equity is 40% when called.",
        "You can bet 210 into 280. They fold 40%. Your equity is 35% either way.",
    ]


def test_another_seed_gives_another_set():
    assert len({tuple(question.text for question in drawn(2, seed)) for seed in range(5)}) == 5


@pytest.mark.parametrize(("count", "each"), [(1, [1]), (6, [2, 2, 1, 1]), (500, [125] * 4)])
def test_the_kinds_take_equal_turns_with_no_repeat(count, each):
    questions = many_questions(count, seed=1)
    assert list(Counter(title for title, _ in questions).values()) == each
    assert len(set(questions)) == count


@pytest.mark.parametrize("seed", range(3))
def test_with_no_inputs_the_amounts_are_whole_and_the_answers_varied(seed):
    questions = drawn(20, seed)
    assert all(amount % 1 == 0 for amount in facts(questions, "pot") | facts(questions, "bet"))
    assert len(facts(questions, "pot")) > 7
    for kind in FIGURES:
        assert len({question.answer for question in questions if question.title == kind}) == 5
    plays = Counter(question.answer for question in questions if question.title not in FIGURES)
    assert sorted(plays.values()) == [2, 3]


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
@pytest.mark.parametrize("seed", range(20))
def test_each_answer_follows_exactly_from_the_words_of_its_question(seed):
    inputs = possible_inputs(Random(seed))
    for question in drawn(8, seed, with_opponents(), **inputs):
        assert question.answer == answer_to(question.title, question.text), question.text
        decimals = 0 if "25000" in inputs.get("pot", ()) else 2
        for step in question.steps:
            assert is_true(step, last_digits=1, least_decimals=decimals), step


@pytest.mark.parametrize("inputs", [{}, {"facing": 20}, {"fold": "balanced", "equity": "0%,20%"}])
def test_no_choice_hinges_on_rounding(inputs):
    choices = [text for title, text in many_questions(200, 1, **inputs) if title not in FIGURES]
    assert choices
    for spot in map(spot_in, choices):
        assert abs(spot.results()["gain"]) >= (spot.pot + 2 * spot.facing) / 50


def test_facing_a_bet_the_plays_are_to_raise_call_or_fold():
    choices = [question for question in drawn(24, facing=20) if question.title not in FIGURES]
    assert Counter(question.answer for question in choices) == {"Raise": 2, "Call": 2, "Fold": 2}
    assert not any("checking" in step for question in choices for step in question.steps)


def test_a_defender_is_told_of_their_own_bet_as_theirs():
    question = drawn(2, pot=60, facing=20, bet=70)[1]
    assert question.text == "You bet 20 into 60, and they raise to 70."
    assert question.steps[0] == "Call = raise − your bet = 70 − 20 = 50"


def test_the_values_given_are_the_values_asked():
    questions = drawn(
        12, pot="$12.35,$80", bet="$7.125,jam", stack="$66.6", rake="2.5%", fold="1/3"
    )
    assert facts(questions, "pot") == {12.35, 80}
    assert facts(questions, "bet") == {7.125, 66.6}
    assert facts(questions, "rake") == {0.025}
    assert {*re.findall(r"They fold (\d+%)", str(questions))} == {"33%"}
    assert any("$7.125 into $12.35. " in question.text for question in questions)


@pytest.mark.parametrize(
    ("inputs", "least", "most"),
    [({"bet": "$5000"}, 2500, 20000), ({"facing": "0.5"}, 0.5, 2), ({"stack": "30"}, 3, 30)],
)
def test_pots_that_are_left_out_suit_the_amounts_that_are_given(inputs, least, most):
    pots = facts(drawn(**inputs), "pot")
    assert least <= min(pots) < max(pots) <= most


def test_a_list_gives_its_own_spots_in_their_own_units(tmp_path):
    study = spot_list(tmp_path, pot=["10bb", "$200"], bet=[7, 90])
    asked = {question.text for question in drawn(8, study=study) if question.title == MDF}
    assert asked == {"They bet 7 bb into 10 bb.", "They bet $90 into $200."}


def test_a_kind_that_runs_out_leaves_its_turns_to_the_others():
    questions = drawn(10, pot=100, bet="pot")
    assert list(Counter(question.title for question in questions).values()) == [1, 1, 4, 4]


def test_questions_are_repeated_only_when_there_are_no_others():
    with pytest.warns(FoldsheetWarning, match="only 4 different questions"):
        questions = drawn(6, pot=100, bet="pot", equity="20%", fold="50%")
    assert len(questions) == 6


def test_a_choice_that_is_always_a_tie_is_left_out():
    with pytest.warns(FoldsheetWarning, match="too close to call"):
        assert {each.title for each in drawn(equity="0%", fold="balanced")} == {*FIGURES}


def test_one_possible_spot_among_millions_is_found():
    with warnings.catch_warnings(action="ignore"):
        (question,) = drawn(1, pot=9, bet="$2", facing="1..100000:1", bubble="1..20:1")
    assert spot_in(question.text).facing == Fraction(1)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"pot": 100, "bet": "1/3"}, 35),
        ({"pot": 40, "bet": "1/3"}, 13),
        ({"pot": 100, "bet": "125%"}, 125),
        ({"pot": 400, "bet": "1/3"}, 130),
        ({"pot": 10, "bet": "3/4"}, 7.5),
        ({"pot": 0.2, "bet": "1/3"}, 0.07),
        ({"pot": 0.1, "bet": "1/4"}, 0.025),
        ({"pot": 100, "facing": 50, "bet": "1.01x"}, 50.5),
        ({"pot": 25_000_000, "bet": "1/3"}, 8_500_000),
    ],
)
def test_a_share_of_the_pot_is_rounded_as_a_player_would(inputs, expected):
    assert facts(drawn(1, **inputs), "bet") == {expected}


@pytest.mark.parametrize(
    ("count", "seed", "message"),
    [
        (0, 1, "questions 0 is out of range. It must be from 1 to 500."),
        (10**9, 1, "questions 1000000000 is out of range"),
        (2.5, 1, "questions 2.5 is not a whole number"),
        (True, 1, "questions True is not a whole number"),
        (5, -7, "seed -7 is out of range"),
        (5, "seven", "seed 'seven' is not a whole number"),
    ],
)
def test_a_bad_count_or_seed_is_refused(count, seed, message):
    with pytest.raises(FoldsheetError, match=re.escape(message)):
        drawn(count, seed)
