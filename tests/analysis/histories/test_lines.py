"""Lines, seats and river calls, held against hands that are worked out by hand."""

import pytest

from tests.support.hands import heads_up, rates_on, read, sheets


@pytest.mark.parametrize(
    ("streets", "is_raised", "lines"),
    [
        ("111", True, ["c-bet", "barrel", "barrel"]),
        ("221", True, ["donk", "barrel", "stab"]),
        ("-1-", True, ["delayed"]),
        ("1-2", True, ["c-bet", "probe"]),
        ("-22", False, ["lead", "barrel"]),
    ],
)
def test_each_first_bet_has_its_line(streets, is_raised, lines):
    bets = read(heads_up(streets, is_raised=is_raised)).bets[is_raised:]
    assert [bet["line"] for bet in bets] == lines
    assert [bet["seat"] for bet in bets] == [{"1": "SB", "2": "BB"}[s] for s in streets if s != "-"]


def called(winners, number=1):
    """A river bet of 2 big blinds into 4, which the member calls."""
    won = "".join(f"\nPlayer {each} collected 8 from pot" for each in winners)
    return heads_up("--2", number=number, ending=f"Player 2: shows [9h 8h] (high card){won}")


@pytest.mark.parametrize(("winners", "wins"), [("1", 1), ("2", 0), ("12", 0.5)])
def test_a_river_call_is_won_lost_or_chopped(winners, wins):
    book = sheets(called(winners))
    calls, shown = (
        rates_on(book[title])["First bet", "River", "All"]
        for title in ("River calls", "Their river bluffs")
    )
    assert [calls[each] for each in ("Bets", "Won", "Needed")] == [1, wins, pytest.approx(0.25)]
    assert (shown["Bets"], shown["Bluffs"]) == (1, winners == "1")


def test_river_calls_are_counted_against_folding():
    winners = ["1", "12", "12", *["2"] * 97]
    findings = sheets("".join(called(each, n) for n, each in enumerate(winners, 1)))["Findings"]
    [lost] = (size for name, _, size in findings if name.startswith("Losing calls"))
    assert lost == pytest.approx(97 * 2 - 6 - 2 * 2)
