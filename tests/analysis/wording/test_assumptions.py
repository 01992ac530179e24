"""What a chart tells its reader to bear in mind."""

import pytest

import foldsheet
from tests.support.asking import shown_chart
from tests.support.command import succeed
from tests.support.web_pages import pages_of

CAUTIONS = {
    "Equity",
    "A check",
    "A call",
    "Short stack",
    "Rake",
    "Opponents",
    "Bubble factor",
    "Outs",
}
LEGENDS = {"Raise sizes", "A raise's share of the pot", "Sizes such as 2e", "Balanced"}


def leads(among, chart, **inputs):
    notes = shown_chart(chart, **{"bet": "pot"} | inputs).notes
    return [lead for note in notes if (lead := note.partition(":")[0]) in among]


@pytest.mark.parametrize(
    ("chart", "given", "expected"),
    [
        ("mdf", {}, []),
        ("fold-equity", {}, ["Equity"]),
        ("ev", {}, ["Equity", "A check"]),
        ("ev", {"check_equity": 0.4}, ["Equity"]),
        ("mdf", {"stack": 50, "rake": "5%"}, ["Short stack", "Rake"]),
        ("mdf", {"stack": 100}, []),
        ("mdf", {"stack": 100, "bet": "pot,150%"}, ["Short stack"]),
        ("ev", {"facing": 50}, ["Equity", "A call"]),
        ("ev", {"fold": "station"}, ["Equity", "Opponents", "A check"]),
        ("mdf", {"rake": 0, "bubble": 1}, []),
        ("mdf", {"caller_bubble": 1.2}, ["Bubble factor"]),
        ("fold-equity", {"outs": 9}, ["Equity", "Outs"]),
    ],
)
def test_only_the_cautions_that_apply_are_given(chart, given, expected):
    assert leads(CAUTIONS, chart, **given) == expected


def test_an_opponent_who_shifts_no_equity_needs_no_caution(tmp_path):
    (study := tmp_path / "study.toml").write_text('opponents.nit.fold = "60%"', encoding="utf-8")
    assert leads(CAUTIONS, "ev", source=study, fold="nit") == ["Equity", "A check"]


def test_both_bubble_factors_are_stated():
    note = shown_chart("mdf", bubble=1.5, caller_bubble=1.2).notes[-1]
    assert note.index("yours (1.5)") < note.index("their call holds theirs (1.2)")


def test_the_ground_rules_follow_the_inputs():
    def foot(**settings):
        return pages_of(foldsheet.build, bet="pot", **settings)[0].find("footer")[0].text

    plain = foot(charts="mdf")
    assert ("Heads-up." in plain, "No rake." in plain) == (True, True)
    assert "Rake is counted." in foot(charts="mdf", rake="5%")
    assert "Heads-up." not in foot(charts="multiway")


def test_the_price_of_your_own_call_holds_your_factor():
    said = succeed("spot --pot 9 --facing 5 --bubble 1.5 --caller-bubble 1.2").prose
    assert "your call holds yours (1.5)" in said


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"bet": "pot,2x,all-in", "stack": 300}, []),
        ({"bet": "3x", "facing": 5}, ["Raise sizes"]),
        ({"facing": 50}, ["A raise's share of the pot"]),
        ({"bet": "2e", "stack": 300, "fold": "balanced"}, ["Sizes such as 2e", "Balanced"]),
    ],
)
def test_labels_that_cannot_be_guessed_are_explained(given, expected):
    assert leads(LEGENDS, "ev", **given) == expected
