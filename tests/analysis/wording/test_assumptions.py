import numpy as np
import pytest

from foldsheet.analysis.wording.assumptions import cautions, ground_rules, legend
from foldsheet.poker import bet, ev, facing, multiway

PLAIN = {"pot": 100.0, "bet_share": 1.0, "equity_given": 0.2}


@pytest.mark.parametrize(
    ("given", "shown", "leads"),
    [
        ({}, bet.mdf, []),
        ({}, ev.breakeven_fold, ["Equity"]),
        ({}, ev.gain, ["Equity", "A check"]),
        ({"check_equity_given": 0.4}, ev.gain, ["Equity"]),
        ({"stack": 50.0, "rake": 0.05}, bet.mdf, ["Short stack", "Rake"]),
        ({"stack": 100.0}, bet.mdf, []),
        ({"stack": 100.0, "bet_share": np.array([1, 1.5])}, bet.mdf, ["Short stack"]),
        ({"facing": 50.0}, ev.gain, ["Equity", "A call"]),
        ({"opponent": "nit", "opponent_shifts": np.zeros((2, 1))}, ev.ev, ["Equity"]),
        ({"opponent": "nit", "opponent_shifts": np.eye(2)}, ev.ev, ["Equity", "Opponents"]),
        ({"rake": 0.0, "bubble": 1.0}, bet.mdf, []),
        ({"caller_bubble_given": 1.2}, bet.call_equity, ["Bubble factor"]),
        ({"outs": 9.0}, ev.breakeven_fold, ["Equity", "Outs"]),
    ],
)
def test_only_the_cautions_that_apply_are_given(given, shown, leads):
    assert [note.lead for note in cautions(PLAIN | given, [shown])] == leads


def test_both_bubble_factors_are_stated():
    [note] = cautions(PLAIN | {"bubble": 1.5, "caller_bubble_given": 1.2}, [bet.call_equity])
    assert note.text.index("yours (1.5)") < note.text.index("their call holds theirs (1.2)")


def test_the_ground_rules_follow_the_inputs():
    assert {"Heads-up.", "No rake."} <= set(ground_rules(PLAIN, [bet.mdf]))
    assert "Rake is counted." in ground_rules(PLAIN | {"rake": 0.05}, [bet.mdf])
    assert "Heads-up." not in ground_rules(PLAIN | {"defenders": 2.0}, [multiway.each_defends])


def test_the_price_of_your_own_call_holds_your_factor():
    given = {"pot": 9.0, "facing": 5.0, "bubble": 1.5, "caller_bubble_given": 1.2}
    [note] = cautions(given, [facing.facing_call_equity])
    assert "your call holds yours (1.5)" in note.text


@pytest.mark.parametrize(
    ("given", "leads"),
    [
        ({"bet_share": 1.0, "bet_times": 2.0, "bet_streets": 1.0}, []),
        ({"bet_times": 3.0, "facing": 5.0}, ["Raise sizes"]),
        ({"bet_share": 1.0, "facing_share": 0.5}, ["A raise's share of the pot"]),
        ({"bet_streets": 2.0, "fold_offset": 0.0}, ["Sizes such as 2e", "Balanced"]),
    ],
)
def test_labels_that_cannot_be_guessed_are_explained(given, leads):
    assert [note.lead for note in legend(given)] == leads
