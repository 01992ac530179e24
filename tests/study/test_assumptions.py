import pytest

from foldsheet.poker import bet, beyond, ev
from foldsheet.study.assumptions import cautions, ground_rules

PLAIN = {"pot": 100.0, "bet_share": 1.0, "equity_given": 0.2}


@pytest.mark.parametrize(
    ("given", "shown", "leads"),
    [
        ({}, bet.mdf, []),
        ({}, ev.breakeven_fold, ["Equity"]),
        ({}, ev.gain, ["Equity", "A check"]),
        ({"check_equity_given": 0.4}, ev.gain, ["Equity"]),
        ({"stack": 50.0, "rake": 0.05}, bet.mdf, ["Short stack", "Rake"]),
        ({"rake": 0.0, "bubble": 1.0}, bet.mdf, []),
        ({"caller_bubble_given": 1.2}, bet.call_equity, ["Bubble factor"]),
        ({"outs": 9.0}, ev.breakeven_fold, ["Equity", "Outs"]),
    ],
)
def test_only_the_cautions_that_apply_are_given(given, shown, leads):
    assert [note.lead for note in cautions(PLAIN | given, [shown])] == leads


def test_both_bubble_factors_are_stated():
    [note] = cautions(PLAIN | {"bubble": 1.5, "caller_bubble_given": 1.2}, [bet.call_equity])
    assert note.text.startswith("1.5 for the bettor, 1.2 for the caller.")


def test_the_ground_rules_follow_the_inputs():
    assert {"Heads-up.", "No rake."} <= set(ground_rules(PLAIN, [bet.mdf]))
    assert "Rake is counted." in ground_rules(PLAIN | {"rake": 0.05}, [bet.mdf])
    assert "Heads-up." not in ground_rules(PLAIN | {"defenders": 2.0}, [beyond.each_defends])
