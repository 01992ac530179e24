import re
import warnings
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from foldsheet.analysis.drills.drawing import draw_drill
from foldsheet.analysis.drills.question import KINDS
from foldsheet.analysis.drills.variety import round_bets
from foldsheet.base.errors import FoldsheetWarning, InputError
from tests.support.drills import answer_to, spot_in
from tests.support.expressions import value_of
from tests.support.spots import grid_of, listing, random_grid

MDF, PRICE, FOLDS, CHOICE = KINDS


def drawn(count=20, seed=1, study=None, **inputs):
    return draw_drill(grid_of(study, **inputs), count, seed).questions


def facts(questions, name):
    return {question.facts[name] for question in questions if name in question.facts}


def test_a_seed_gives_the_same_set_for_ever():
    assert [question.text for question in drawn(4, seed=7)] == [
        "They bet 300 into 400.",
        "They bet 280 into 140.",
        "You bet 70 into 280. Your equity is 40% when called.",
        "You can bet 210 into 280. They fold 40%. Your equity is 35% either way.",
    ]


def test_another_seed_gives_another_set():
    assert len({tuple(question.text for question in drawn(seed=seed)) for seed in range(5)}) == 5


@pytest.mark.parametrize(("count", "each"), [(1, [1]), (6, [2, 2, 1, 1]), (500, [125] * 4)])
def test_the_kinds_take_equal_turns_with_no_repeat(count, each):
    questions = drawn(count)
    assert list(Counter(question.kind.title for question in questions).values()) == each
    assert len({(question.kind.title, question.text) for question in questions}) == count


@pytest.mark.parametrize("seed", range(5))
def test_with_no_inputs_the_amounts_are_whole_and_the_answers_varied(seed):
    questions = drawn(seed=seed)
    assert all(amount % 1 == 0 for amount in facts(questions, "pot") | facts(questions, "bet"))
    assert len(facts(questions, "pot")) > 7
    for kind in (MDF, PRICE, FOLDS):
        assert len({question.answer for question in questions if question.kind is kind}) == 5
    plays = Counter(question.answer for question in questions if question.kind is CHOICE)
    assert sorted(plays.values()) == [2, 3]


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
@pytest.mark.parametrize("seed", range(30))
def test_each_answer_follows_exactly_from_the_words_of_its_question(seed):
    for question in draw_drill(random_grid(Random(seed)), 12, seed).questions:
        assert question.answer == answer_to(question.title, question.text), question.text
        for step in question.steps:
            printed = value_of(re.sub("[^−\\d.%]", "", step.result.replace("none", "0")))
            last_digit = 10.0**-question.notation.decimals if step.quantity.unit.is_amount else 1e-3
            last_digit = 0.01 if step.quantity.label.startswith("Bubble") else last_digit
            assert value_of(step.numbers) == pytest.approx(printed, abs=last_digit), str(step)


@pytest.mark.parametrize("inputs", [{}, {"facing": 20}, {"fold": "balanced", "equity": "0%,20%"}])
def test_no_choice_hinges_on_rounding(inputs):
    choices = [question for question in drawn(200, **inputs) if question.kind is CHOICE]
    assert choices
    for question in choices:
        spot = spot_in(question.text)
        assert abs(spot.results()["gain"]) >= (spot.pot + 2 * spot.facing) / 50


def test_facing_a_bet_the_plays_are_to_raise_call_or_fold():
    choices = [question for question in drawn(24, facing=20) if question.kind is CHOICE]
    assert Counter(question.answer for question in choices) == {"Raise": 2, "Call": 2, "Fold": 2}
    assert not any("checking" in str(step) for question in choices for step in question.steps)


def test_a_defender_is_told_of_their_own_bet_as_theirs():
    question = drawn(2, pot=60, facing=20, bet=70)[1]
    assert question.text == "You bet 20 into 60, and they raise to 70."
    assert str(question.steps[0]) == "Call = raise − your bet = 70 − 20 = 50"


def test_the_values_given_are_the_values_asked():
    questions = drawn(pot="$12.35,$80", bet="$7.125,jam", stack="$66.6", rake="2.5%", fold="1/3")
    assert facts(questions, "pot") == {12.35, 80}
    assert facts(questions, "bet") == {7.125, 66.6}
    assert (facts(questions, "rake"), facts(questions, "fold")) == ({0.025}, {0.33})
    assert any("$7.125 into $12.35. " in question.text for question in questions)


@pytest.mark.parametrize(
    ("inputs", "least", "most"),
    [({"bet": "$5000"}, 2500, 20000), ({"facing": "0.5"}, 0.5, 2), ({"stack": "30"}, 3, 30)],
)
def test_pots_that_are_left_out_suit_the_amounts_that_are_given(inputs, least, most):
    pots = facts(drawn(**inputs), "pot")
    assert least <= min(pots) < max(pots) <= most


def test_a_list_gives_its_own_spots_in_their_own_units():
    study = listing(pot=[10, 200], bet_chips=[7, 90])
    study = replace(study, spots=replace(study.spots, units=np.array(["bb", "$"])))
    asked = {question.text for question in drawn(8, study=study) if question.kind is MDF}
    assert asked == {"They bet 7 bb into 10 bb.", "They bet $90 into $200."}


def test_a_kind_that_runs_out_leaves_its_turns_to_the_others():
    questions = drawn(pot=100, bet="pot")
    assert list(Counter(question.kind.title for question in questions).values()) == [1, 1, 9, 9]


def test_questions_are_repeated_only_when_there_are_no_others():
    with pytest.warns(FoldsheetWarning, match="only 4 different questions"):
        questions = drawn(6, pot=100, bet="pot", equity="20%", fold="50%")
    assert len(questions) == 6


def test_a_choice_that_is_always_a_tie_is_left_out():
    with pytest.warns(FoldsheetWarning, match="too close to call"):
        assert CHOICE not in [question.kind for question in drawn(equity="0%", fold="balanced")]


def test_one_possible_spot_among_millions_is_found():
    with warnings.catch_warnings(action="ignore"):
        (question,) = drawn(1, pot=9, bet="$2", facing="1..100000:1", bubble="1..20:1")
    assert spot_in(question.text).facing == Fraction(1)


@pytest.mark.parametrize(
    ("bet", "facing", "expected"),
    [
        (100 / 3, 0, 33),
        (125, 0, 125),
        (400 / 3, 0, 130),
        (7.5, 0, 7.5),
        (0.2 / 3, 0, 0.07),
        (0.025, 0, 0.025),
        (50.5, 50, 50.5),
        (25_000_000 / 3, 0, 8_300_000),
    ],
)
def test_a_share_of_the_pot_is_rounded_as_a_player_would(bet, facing, expected):
    assert round_bets(np.array([bet]), np.array([facing])).tolist() == [expected]


@pytest.mark.parametrize(
    ("count", "seed", "message"),
    [
        (0, 1, "--questions 0 is out of range. It must be from 1 to 500."),
        (10**9, 1, "--questions 1000000000 is out of range"),
        (2.5, 1, "--questions 2.5 is not a whole number"),
        (True, 1, "--questions True is not a whole number"),
        (5, -7, "--seed -7 is out of range"),
        (5, "seven", "--seed 'seven' is not a whole number"),
    ],
)
def test_a_bad_count_or_seed_is_refused(count, seed, message):
    with pytest.raises(InputError, match=re.escape(message)):
        drawn(count, seed)
