"""Lines, seats and river calls, held against hands that are worked out by hand."""

import pytest

from foldsheet.analysis.histories.hand import line_of, seats_in
from foldsheet.analysis.histories.rates import Viewpoint
from tests.support.hands import read, report_on

BOARDS = ("FLOP *** [Kh 7h 2c]", "TURN *** [Kh 7h 2c] [3s]", "RIVER *** [Kh 7h 2c 3s] [Qd]")
PLAYS = {  # the big blind is Player 2, and acts first
    "-": "Player 2: checks\nPlayer 1: checks\n",
    "1": "Player 2: checks\nPlayer 1: bets 4\nPlayer 2: calls 4\n",
    "2": "Player 2: bets 4\nPlayer 1: calls 4\n",
}


def hand(streets, *, is_raised=True, ending="Player 2 collected 1 from pot\n"):
    opening = (
        "Player 1: raises 2 to 4\nPlayer 2: calls 2\n"
        if is_raised
        else "Player 1: calls 1\nPlayer 2: checks\n"
    )
    played = "".join(f"*** {b}\n{PLAYS[s]}" for b, s in zip(BOARDS, streets, strict=True))
    total = 4 + 4 * is_raised + 8 * sum(each != "-" for each in streets)
    return (
        "PokerStars Hand #1:  Hold'em No Limit (1/2) - 2026/01/31 20:00:00 ET\n"
        "Table 'One' 2-max Seat #1 is the button\n"
        "Seat 1: Player 1 (200 in chips)\nSeat 2: Player 2 (200 in chips)\n"
        "Player 1: posts small blind 1\nPlayer 2: posts big blind 2\n"
        f"*** HOLE CARDS ***\nDealt to Player 1 [As 7d]\n{opening}{played}{ending}"
        f"*** SUMMARY ***\nTotal pot {total} | Rake 0\n\n\n"
    )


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
    [only], _ = read(hand(streets, is_raised=is_raised))
    found = map(line_of, only.bets, [None, *only.bets])
    assert list(filter(None, found)) == lines
    assert seats_in(only) == {"Player 1": "SB", "Player 2": "BB"}


@pytest.mark.parametrize(
    ("winners", "wins", "big_blinds"), [("1", 1, 6), ("2", 0, -2), ("12", 0.5, 2)]
)
def test_a_river_call_is_counted_against_folding(winners, wins, big_blinds):
    ending = "".join(f"Player {each} collected 8 from pot\n" for each in winners)
    report = report_on(one=hand("--2", ending=f"Player 2: shows [9h 8h] (high card)\n{ending}"))
    calls, shown = (report.counts(each).total for each in (Viewpoint.CALLS, Viewpoint.POOL_SHOWN))
    assert (calls.bets, calls.hits, calls.folds_needed, calls.winnings) == (
        1,
        wins,
        0.25,
        big_blinds,
    )
    assert (shown.bets, shown.hits) == (1, winners == "1")
