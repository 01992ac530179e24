"""Each room's hands, against amounts worked out from the fixtures by following the chips."""

import pytest

from foldsheet.sources.histories.hand_text import LeftOut
from tests.support.hands import fixture, read

# For each bet, in big blinds: street, opponents, pot, facing, invested, bet, stack and response.
BETS = {
    "pokerstars.txt": {
        "101": [  # dead blinds, odd names, chat, and a player who sits out
            (0, 3, 2, 1, 0, 4, 100, "call"),
            (1, 1, 10, 0, 0, 5, 96, "raise"),
            (1, 1, 10, 5, 0, 15, 96, "call"),
            (3, 1, 40, 0, 0, 40, 81, "call"),
        ],
        "102": [(1, 2, 2.975, 0, 0, 1.5, 13.875, "call")],  # antes, and a short blind all-in
        "103": [(0, 1, 0, 1, 0.5, 3, 20, "fold")],  # a cap, and no line for the uncalled bet
    },
    "ggpoker.txt": {
        "RC201": [  # a cash drop, a straddle, a short call, run twice and cashed out
            (0, 3, 11.5, 2, 0, 6, 100, "call"),
            (1, 1, 23.5, 0, 0, 94, 34, "call"),
        ],
        "TM202": [(0, 2, 0.875, 1, 0, 2, 15, "fold")],
    },
    "winamax.txt": {
        "30-1-301": [(1, 3, 4.5, 0, 0, 3, 59.5, "call"), (2, 1, 10.5, 0, 0, 7, 56.5, "fold")],
        "30-2-302": [(0, 1, 0.2, 1, 0.5, 20, 10, "fold")],
    },
    "acr.txt": {
        "401": [(0, 3, 2, 1, 0, 4, 100, "call"), (1, 1, 10, 0, 0, 5, 46, "fold")],
        "402": [],
    },
    "ignition.txt": {
        "501": [(0, 3, 2, 1, 0, 4, 100, "call"), (1, 1, 10, 0, 0, 16, 16, "call")],
        "502": [(0, 2, 0.8, 0.6, 0, 3, 15, "raise"), (0, 2, 0.9, 3, 0.5, 30, 15, "call")],
    },
    "pokernow.csv": {
        "1": [
            (0, 2, 1, 2, 0.5, 5, 75, "call"),
            (1, 1, 11, 0, 0, 5.5, 70, "raise"),
            (1, 1, 11, 5.5, 0, 16.5, 70, "call"),
        ],
        "2": [(0, 2, 1, 1, 1, 4, 53, "fold")],
    },
}


def in_big_blinds(hand):
    return [
        (
            bet.street,
            len(bet.opponents),
            *(n / hand.big_blind for n in (bet.pot, bet.facing, bet.invested, bet.bet, bet.stack)),
            bet.response,
        )
        for bet in hand.bets
    ]


@pytest.mark.parametrize("name", BETS)
def test_every_bet_has_the_models_amounts(name):
    hands, omissions = read(fixture(name))
    assert not omissions.hands
    assert {hand.id: in_big_blinds(hand) for hand in hands} == BETS[name]


@pytest.mark.parametrize(
    ("name", "room", "date", "player", "cards", "board"),
    [
        ("pokerstars.txt", "PokerStars", "2026-01-31", "Player 1", "9h8h", "Kh7h2c3sQd"),
        ("ggpoker.txt", "GGPoker", "2026-03-01", "Hero", "QsQd", "2s8dTc"),
        ("winamax.txt", "Winamax", "2026-04-01", "Player 1", "Ah4h", "Kc9d3h5s"),
        ("acr.txt", "ACR", "2026-05-01", "Player 1", "JsJc", "4c4d9h"),
        ("ignition.txt", "Ignition", "2026-06-01", "Dealer", "AsKs", "Qs6s2d"),
        ("pokernow.csv", "PokerNow", "2026-07-01", "Player 1 @ id1", "Th9h", "Ts6d2c"),
    ],
)
def test_a_hand_says_where_when_and_whose_it_is(name, room, date, player, cards, board):
    [first, second, *_], _ = read(fixture(name))
    assert (first.room, first.date, first.dealt_to, first.cards) == (room, date, player, cards)
    assert first.bets[-1].board == board
    assert (first.is_tournament, second.is_tournament) == (False, room != "PokerNow")


def test_position_follows_the_order_of_acting():
    [hand, *_], _ = read(fixture("pokerstars.txt"))
    assert [bet.in_position for bet in hand.bets[1:]] == [True, False, True]


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("pokerstars.txt", "Total pot $120", "Total pot $121", LeftOut.WRONG_TOTAL),
        ("pokerstars.txt", "Middle: posts the ante 25\n", "", LeftOut.WRONG_TOTAL),
        ("winamax.txt", "Rake 0.50€", "Rake 0.60€", LeftOut.WRONG_TOTAL),
        ("acr.txt", " | JP Fee $0.10", "", LeftOut.WRONG_TOTAL),
        ("pokernow.csv", "collected 88", "collected 80", LeftOut.WRONG_TOTAL),
        ("pokerstars.txt", "Late: folds\n", "", LeftOut.IMPOSSIBLE),
        ("pokerstars.txt", "Player 1: calls $10", "Player 1: checks", LeftOut.IMPOSSIBLE),
        ("pokerstars.txt", "*** TURN *** [Kh 7h 2c] [3s]\n", "", LeftOut.IMPOSSIBLE),
        ("pokerstars.txt", "[Kh 7h 2c]\n", "[Kh Kh 2c]\n", LeftOut.IMPOSSIBLE),
        ("ggpoker.txt", "cc33 ($4 in", "cc33 ($3 in", LeftOut.IMPOSSIBLE),
        ("ignition.txt", "Total Pot($21)", "Total Po", LeftOut.CUT_OFF),
        ("ignition.txt", "Ignition Hand #501", "", LeftOut.CUT_OFF),
        ("ignition.txt", "Bovada Hand #502", "", LeftOut.CUT_OFF),
        ("pokerstars.txt", "101:  Hold'em No", "101:  Split Hold'em No", LeftOut.OTHER_GAME),
        ("pokerstars.txt", "101:  Hold'em No Limit", "101:  Hold'em Limit", LeftOut.OTHER_GAME),
        ("winamax.txt", "301 - Holdem no limit", "301 - Omaha pot limit", LeftOut.OTHER_GAME),
        ("acr.txt", "401 - Holdem(No Limit)", "401 - Omaha(Pot Limit)", LeftOut.OTHER_GAME),
        ("ignition.txt", "HOLDEM No Limit", "HOLDEM Pot Limit", LeftOut.OTHER_GAME),
        ("ignition.txt", "Big blind $0.50", "All-in $0.50", LeftOut.NO_BIG_BLIND),
    ],
)
def test_a_faulty_hand_is_left_out_and_counted(name, old, new, reason):
    assert old in fixture(name)
    hands, omissions = read(fixture(name).replace(old, new))
    assert omissions.hands == {reason: 1}
    assert len(hands) == len(BETS[name]) - 1
