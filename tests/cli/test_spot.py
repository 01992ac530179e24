import pytest

from tests.support.command import attempt, succeed
from tests.support.reference import INPUT_NAMES, Spot

SHOVE = "spot --pot 100 --bet 100 --equity 20% --fold 50%"


def test_a_spot_is_talked_through():
    said = succeed(SHOVE).prose
    for sentence in [
        "Bet 100 into 100",
        "They fold 50% you gain 100",
        "They call and you win 10% you gain 200",
        "They call and you lose 40% you lose 100",
        "= 20% × 200 − (1 − 20%) × 100 = −40",
        "= 50% × 100 + (1 − 50%) × (−40) = +30",
        "Verdict: profitable",
        "it needs 28.6% folds, so your read can be 21.4 points too high",
        "It beats a check only if checking wins less than 30.0%",
        "They call 100 to win 200. That is 2.0 : 1, so they need 33.3% equity",
    ]:
        assert sentence in said
    assert "Assumed" not in said


@pytest.mark.parametrize(
    ("flags", "sentence"),
    [
        ("", "Assumed: a pot of 100, a pot-size bet, no equity (a pure bluff), 50% folds."),
        ("--bet 1/3 --fold 25%", "Verdict: break-even"),
        ("--bet 1/3 --fold 25%", "none, as it needs 25.0% folds, exactly"),
        ("--fold 40%", "10 points more than you expect"),
        ("--fold 40% --equity 20%", "At these folds it needs 11.1% equity"),
        ("--fold 35% --equity 20%", "the bet is at least 11 worse"),
        ("--fold 35% --equity 20%", "Verdict: profitable, but worse than checking"),
        ("--bet 3/4 --equity 30%", "since it needs no folds"),
        ("--equity 90%", "Each further point of folds costs 0.70"),
        ("--bet 500 --stack 200", "They can match only 200, so 300 comes back to you"),
        ("--bet 50 --stack 400", "The stack-to-pot ratio is 4. A call leaves 350 behind"),
        ("--pot 0.3 --bet 1/3 --stack 0.1", "A call puts them all-in"),
        ("--stacks 15,40,25 --payouts 70,30 --pot 3 --bet all-in", "they have you covered"),
        ("--stacks 15,40,25 --payouts 70,30 --pot 3 --bet 20", "You have only 15 chips to put in"),
        ("--stacks 40,15,25 --payouts 70,30 --pot 3 --bet 15", "A call puts them all-in"),
        ("--outs 9", "all are taken to be clean. The flop counts two cards, as if all-in"),
        ("--outs 9 --street turn", "You have 19.6% equity when called"),
        ("--pot '$20' --bet 1/2", "Bet $10 into $20"),
        ("--facing 50 --bet 3x --fold 10%", "folding makes 0"),
        ("--facing 50 --bet 3x --equity 40% --check-equity 40%", "calling makes +30"),
        ("--equity 20% --check-equity 25%", "As checking makes +25, the bet is 5 better"),
        ("--equity 70% --bet 1/2", "It beats a check, even if you beat every hand that folds"),
        ("--bet 1/2 --bubble 1.2 --their-bubble 2", "40.0% equity at their bubble factor of 2"),
        (
            "--pot 1bb --invested 0.5 --facing 1 --bet jam --stack 12",
            "Jam 12 bb from the small blind, with 1 bb of antes",
        ),
    ],
)
def test_each_kind_of_spot_gets_its_sentence(flags, sentence):
    assert sentence in succeed(f"spot {flags}").prose


def test_facing_a_bet_your_defence_comes_first():
    said = succeed("spot --pot 100 --facing 50").prose
    assert said.startswith("Facing a bet of 50 into 100")
    assert "Your MDF is 66.7%" in said
    assert "A call costs 50 to win 150. That is 3.0 : 1, so it needs 25.0% equity" in said
    assert "Raise to" not in said
    assert "profitable" not in said
    assert "Your MDF" not in succeed("spot --pot 100 --facing 50 --bet 3x").out


def test_the_defence_counts_your_chips_and_your_own_bubble_factor():
    spot = succeed("spot --pot 1 --facing 3 --invested 1 --bubble 2 --caller-bubble 1 --json").json
    assert spot["facing_mdf"] == pytest.approx(2 / (2 + 3))
    assert spot["facing_pot_odds"] == pytest.approx(5 / 2)
    assert spot["facing_call_equity"] == pytest.approx(2 * 2 / (2 * 2 + 5))


def test_with_nothing_to_call_there_is_no_defence():
    said = succeed("spot --pot 1 --facing 1 --invested 1").prose
    assert "Your MDF" not in said
    assert "Against checking" in said


def test_json_is_one_flat_object_of_every_input_and_result():
    spot = succeed(SHOVE, "--json").json
    assert spot.keys() >= {*INPUT_NAMES, *Spot().results()}
    assert (spot["ev"], spot["stack"], spot["verdict"]) == (30, None, "profitable")
    assert spot["breakeven_fold"] == pytest.approx(2 / 7, rel=1e-15)


def test_json_says_what_was_assumed_on_stderr():
    assert succeed("spot --pot 5 --json").err == "Assumed: bet pot; equity 0%; fold 50%.\n"


@pytest.mark.parametrize("flag", ["--bet 1/3,pot", "--pot 1 --pot 2", "--outs 8..9:1"])
def test_several_values_belong_to_table(flag):
    outcome = attempt(f"spot {flag}")
    assert (outcome.code, outcome.out) == (2, "")
    assert f"{flag.split()[0]} has 2 values, and spot takes one. Use table" in outcome.err


def test_equity_from_cards():
    cards = "--hand AhKh --board Qh7h2c --range QQ,JJ"
    assert succeed(f"equity {cards}").out.startswith("44.01% equity: A♥K♥ on Q♥7♥2♣")
    assert succeed(f"equity {cards} --json").json["equity"] == pytest.approx(0.44007, abs=5e-6)
    assert "The equity is that of A♥K♥ on Q♥7♥2♣" in succeed(f"spot {cards}").prose
    assert "A♥K♥" in succeed(f"table {cards}").err


@pytest.mark.parametrize(
    ("flags", "message"),
    [("", "Give --hand and --range"), ("--hand AhAh --range QQ", '--hand: "AhAh" repeats Ah')],
)
def test_bad_cards(flags, message):
    outcome = attempt(f"equity {flags}")
    assert outcome.code == 2
    assert message in outcome.err
