"""Each room's hands, against amounts worked out from the fixtures by following the chips."""

import pytest

from tests.support.hands import (
    AMOUNTS,
    CUT_OFF,
    IMPOSSIBLE,
    NO_BIG_BLIND,
    OTHER_GAME,
    WRONG_TOTAL,
    fixture,
    games,
    read,
)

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


STREETS = ["preflop", "flop", "turn", "river"]


@pytest.mark.parametrize("name", BETS)
def test_every_bet_has_the_models_amounts(name):
    found, hands = read(fixture(name)), {number: [] for number in BETS[name]}
    assert (found.hands, found.left_out) == (len(hands), {})
    for bet in found.bets:
        players = STREETS.index(bet["street"]), int(bet["opponents"])
        hands[bet["hand_id"]].append((*players, *(bet[n] for n in AMOUNTS), bet["response"]))
    assert hands == BETS[name]


@pytest.mark.parametrize(
    ("name", "room", "date", "player", "cards", "board"),
    [
        ("pokerstars.txt", "PokerStars", "2026-01-31", "Player 1", "9h8h", "Kh7h2c3sQd"),
        ("ggpoker.txt", "GGPoker", "2026-03-01", "Hero", "QsQd", "2s8dTc"),
        ("winamax.txt", "Winamax", "2026-04-01", "Player 1", "Ah4h", "Kc9d3h5s"),
        ("acr.txt", "ACR", "2026-05-01", "Player 1", "JsJc", "4c4d9h"),
        ("ignition.txt", "Ignition", "2026-06-01", "Hero", "AsKs", "Qs6s2d"),
        ("pokernow.csv", "PokerNow", "2026-07-01", "Player 1", "Th9h", "Ts6d2c"),
    ],
)
def test_a_hand_says_where_when_and_whose_it_is(name, room, date, player, cards, board):
    found = read(fixture(name))
    *_, last = (bet for bet in found.bets if bet["hand_id"] == found.ids[0])
    told = [last[each] for each in ("room", "date", "member", "hand", "board")]
    assert told == [room, date, player, cards, board]
    kinds = [each.partition(",")[0] for each in games(fixture(name))]
    assert kinds == ["cash games", *["tournaments"] * (room != "PokerNow")]


def test_position_follows_the_order_of_acting():
    assert read(fixture("pokerstars.txt")).column("act")[1:4] == ["last", "first", "last"]


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("pokerstars.txt", "Total pot $120", "Total pot $121", WRONG_TOTAL),
        ("pokerstars.txt", "Middle: posts the ante 25\n", "", WRONG_TOTAL),
        ("winamax.txt", "Rake 0.50€", "Rake 0.60€", WRONG_TOTAL),
        ("acr.txt", " | JP Fee $0.10", "", WRONG_TOTAL),
        ("pokernow.csv", "collected 88", "collected 80", WRONG_TOTAL),
        ("pokerstars.txt", "Late: folds\n", "", IMPOSSIBLE),
        ("pokerstars.txt", "Player 1: calls $10", "Player 1: checks", IMPOSSIBLE),
        ("pokerstars.txt", "*** TURN *** [Kh 7h 2c] [3s]\n", "", IMPOSSIBLE),
        ("pokerstars.txt", "[Kh 7h 2c]\n", "[Kh Kh 2c]\n", IMPOSSIBLE),
        ("ggpoker.txt", "cc33 ($4 in", "cc33 ($3 in", IMPOSSIBLE),
        ("ignition.txt", "Total Pot($21)", "Total Po", CUT_OFF),
        ("ignition.txt", "Ignition Hand #501", "", CUT_OFF),
        ("ignition.txt", "Bovada Hand #502", "", CUT_OFF),
        ("pokerstars.txt", "101:  Hold'em No", "101:  Split Hold'em No", OTHER_GAME),
        ("pokerstars.txt", "101:  Hold'em No Limit", "101:  Hold'em Limit", OTHER_GAME),
        ("winamax.txt", "301 - Holdem no limit", "301 - Omaha pot limit", OTHER_GAME),
        ("acr.txt", "401 - Holdem(No Limit)", "401 - Omaha(Pot Limit)", OTHER_GAME),
        ("ignition.txt", "HOLDEM No Limit", "HOLDEM Pot Limit", OTHER_GAME),
        ("ignition.txt", "Big blind $0.50", "All-in $0.50", NO_BIG_BLIND),
    ],
)
def test_a_faulty_hand_is_left_out_and_counted(name, old, new, reason):
    assert old in fixture(name)
    found = read(fixture(name).replace(old, new))
    assert (found.hands, found.left_out) == (len(BETS[name]) - 1, {reason: 1})
