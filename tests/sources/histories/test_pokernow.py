"""What only a PokerNow log as a whole can tell: its stakes, its kind of game and its owner."""

import csv
import io
import re

import pytest

from tests.support.hands import (
    NO_BIG_BLIND,
    OTHER_GAME,
    REPEATED,
    games,
    read,
)

FLOP = "Flop:  [Q♣, 7♦, 3♥]"


def log(*entries):
    """P1 stands for Player 1, and so on."""
    saved = io.StringIO()
    rows = [
        [re.sub(r"P(\d)", r'"Player \1 @ id\1"', entry), "2026-07-01T20:00:00.000Z"]
        for entry in reversed(entries)
    ]
    csv.writer(saved).writerows([["entry", "at"], *rows])
    return saved.getvalue()


def deal(number, *play, third=900):
    return (
        f"-- starting hand #{number} (id: a{number})  (No Limit Texas Hold'em) (dealer: P1) --",
        f"Player stacks: #1 P1 (900) | #2 P2 (900) | #3 P3 ({third})",
        *play,
        f"-- ending hand #{number} --",
    )


def walk(number, big_blind, *more):
    return deal(
        number,
        f"P2 posts a small blind of {big_blind // 2}",
        f"P3 posts a big blind of {big_blind}",
        *("P1 folds", "P2 folds", f"P3 collected {big_blind} from pot"),
        *more,
    )


def short_blind(number, *first, all_in=" and go all in "):
    return deal(
        number,
        *("P2 posts a small blind of 10", f"P3 posts a big blind of 4{all_in}"),
        *(first or ("P1 raises to 50", "P2 calls 50")),
        *(FLOP, "P2 bets 30", "P1 folds", "Uncalled bet of 30 returned to P2"),
        f"P2 collected {44 if first else 104} from pot",
        third=4,
    )


def change(old, new):
    return f"The game's big blind was changed from {old} to {new}."


def last_bet(text):
    found = read(text)
    assert (found.left_out, len(found.ids)) == ({}, 1)
    return tuple(found.bets[-1][name] for name in ("bet", "pot", "response"))


@pytest.mark.parametrize(
    "entries",
    [
        (*walk(1, 20), *short_blind(2)),
        (*walk(1, 20), *short_blind(2, all_in="")),
        (*short_blind(1), *walk(2, 20)),
        (change(10, 20), *short_blind(1)),
        (*walk(1, 10), change(10, 20), *short_blind(2)),
        (*short_blind(1), change(20, 40), *walk(2, 40)),
        (*walk(1, 10), *short_blind(2), *walk(3, 20)),
    ],
)
def test_a_short_blind_does_not_set_the_stakes(entries):
    assert last_bet(log(*entries)) == (1.5, 5.2, "call")  # the blind is still in


def test_a_short_blind_is_called_in_full():
    entries = *walk(1, 20), *short_blind(2, "P1 calls 20", "P2 calls 20")
    assert last_bet(log(*entries)) == (1.5, 2.2, "call")  # the blind is still in


@pytest.mark.parametrize("before", [(), walk(1, 10)])
def test_stakes_that_nothing_tells_are_not_guessed(before):
    assert read(log(*before, *short_blind(2))).left_out == {NO_BIG_BLIND: 1}


BOMB_POT = (
    "P2 posts a bet of 40 (bomb pot bet)",
    "P3 calls 40 (bomb pot bet)",
    "P1 calls 40 (bomb pot bet)",
    FLOP,
)
BET_WINS = "P2 bets 60", "P3 folds", "P1 folds", "P2 collected 120 from pot"


def test_a_bomb_pot_is_antes_and_no_bet():
    text = log(*walk(1, 20), *deal(2, *BOMB_POT, *BET_WINS))
    assert last_bet(text) == (3, 6, "fold")
    assert len(read(text).bets) == 1


def test_a_double_board_is_another_game():
    second = "Flop (second board):  [2♣, 2♦, 9♥]"
    found = read(log(*walk(1, 20), *deal(2, *BOMB_POT, second, *BET_WINS)))
    assert found.left_out == {OTHER_GAME: 1}


def test_a_raise_that_only_matches_an_all_in_is_a_call():
    play = "P2 checks", "P3 bets 80 and go all in", "P1 raises to 80", "P2 folds"
    hand = deal(2, *BOMB_POT, *play, "P1 collected 280 from pot", third=120)
    assert last_bet(log(*walk(1, 20), *hand)) == (4, 6, "call")


@pytest.mark.parametrize("named_by", ["id3", "new"])
def test_a_player_may_log_in_during_a_hand(named_by):
    login = f'The player "Player 3 @ {named_by}" changed the ID from id3 to new because of login.'
    play = [line.replace("P3", '"Player 3 @ new"') for line in BET_WINS]
    assert last_bet(log(*walk(1, 20), *deal(2, *BOMB_POT, login, *play))) == (3, 6, "fold")


@pytest.mark.parametrize(
    ("big_blinds", "told"),
    [
        ([20, 20, 20], ["cash games, big blind 20"]),
        ([20, 40, 40], ["cash games, big blind 20 and 40"]),
        ([20, 40, 20, 40], ["cash games, big blind 20 and 40"]),
        ([20, 20, 40, 60], ["tournaments"]),
        ([20, 40, 60, 10, 10], ["cash games, big blind 10", "tournaments"]),
    ],
)
def test_blinds_that_keep_rising_make_a_tournament(big_blinds, told):
    assert games(log(*(line for each in enumerate(big_blinds, 1) for line in walk(*each)))) == told


def test_a_dealers_name_does_not_make_a_tournament():
    assert games(log(*walk(1, 20)).replace("Player 1", "Tournament")) == [
        "cash games, big blind 20"
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_logs_of_a_game_the_one_with_cards_counts(order):
    first, second = (deal(number, *BOMB_POT, *BET_WINS) for number in (2, 3))
    own = deal(2, "Your hand is 5♠, 5♦", *BOMB_POT, *BET_WINS, "P2 shows a 5♠, 5♦.")
    logs = log(*walk(1, 20), *first, *second), log(*walk(1, 20), *own)
    found = read(*logs[::order])
    assert [(bet["hand_id"], bet["hand"]) for bet in found.bets] == [("2", "5s5d"), ("3", "")]
    assert (found.hands, found.left_out) == (3, {REPEATED: 2})
