"""Open Hand History, whose amounts are the chips that each action adds."""

import json

import pytest

from foldsheet import FoldsheetError
from foldsheet.sources.histories import files
from foldsheet.sources.histories.hand_text import LeftOut
from foldsheet.sources.histories.omissions import Omissions
from foldsheet.sources.histories.stream import refuse_hand_histories
from tests.support.hands import fixture, read


def street(name, cards, *actions):
    keys = "player_id", "action", "amount", "cards"
    listed = [dict(zip(keys, action, strict=False)) for action in actions]
    return {"street": name, "cards": cards.split(), "actions": listed}


HAND = {
    "site_name": "Club",
    "game_number": "7",
    "start_date_utc": "2026-08-01T19:30:00Z",
    "game_type": "Holdem",
    "bet_limit": {"bet_type": "NL", "bet_cap": 0},
    "currency": "USD",
    "big_blind_amount": 0.5,
    "hero_player_id": 0,
    "players": [
        {"id": n, "seat": n + 1, "name": f"Player {n + 1}", "starting_stack": 50} for n in range(3)
    ],
    "rounds": [
        street(
            "Preflop",
            "",
            *((1, "Post SB", 0.25), (2, "Post BB", 0.5)),
            *((0, "Dealt Cards", 0, ["Kd", "Jd"]), (2, "Dealt Cards", 0, ["8c", "8s"])),
            *((0, "Raise", 1.5), (1, "Fold"), (2, "Raise", 4.5), (0, "Call", 3.5)),
        ),
        street("Flop", "Kc 6h 2d", (2, "Check"), (0, "Check")),
        street("Turn", "9s", (2, "Check"), (0, "Check")),
        street("River", "3c", (2, "Bet", 5), (0, "Call", 5)),
        street("Showdown", "", (2, "Shows Cards", 0, ["8c", "8s"])),
    ],
    "pots": [{"amount": 20.25, "rake": 1, "player_wins": [{"player_id": 0, "win_amount": 19.25}]}],
}


def entry(indent=None, **changes):
    return json.dumps({"ohh": HAND | changes}, indent=indent) + "\n\n"


def test_a_hand_has_the_models_amounts():
    [hand], omissions = read(entry())
    assert omissions == Omissions()
    assert (hand.room, hand.id, hand.date) == ("Open Hand History", "7", "2026-08-01")
    assert (hand.dealt_to, hand.cards, hand.winners) == ("Player 1", "KdJd", {"Player 1"})
    assert (hand.big_blind, hand.is_tournament, hand.is_play_money) == (50, False, False)
    assert [(b.pot, b.facing, b.invested, b.bet, b.stack, b.response) for b in hand.bets] == [
        (25, 50, 0, 150, 5000, "raise"),
        (25, 150, 50, 500, 5000, "call"),
        (1025, 0, 0, 500, 4500, "call"),
    ]
    assert hand.bets[-1].board == "Kc6h2d9s3c"


def test_it_says_its_kind_of_game():
    [hand], _ = read(entry(tournament=True, currency="PPC", bet_limit={"bet_type": "NL"}))
    assert (hand.is_tournament, hand.is_play_money) == (True, True)


def test_a_cap_is_the_stack():
    [hand], _ = read(entry(bet_limit={"bet_type": "NL", "bet_cap": 15}))
    assert hand.bets[0].stack == 1500


def test_a_second_run_is_passed_over():
    assert read(entry(rounds=[*HAND["rounds"], street("River", "4c")])) == read(entry())


def test_a_hand_is_known_by_its_site_and_number():
    [own, *_], _ = read(fixture("pokerstars.txt"))
    hands, _ = read(entry(game_number=101, site_name="PokerStars") + entry(game_number=101))
    assert [hand.identity == own.identity for hand in hands] == [True, False]


@pytest.mark.parametrize("size", [61, 1000, 2**20])
@pytest.mark.parametrize("indent", [None, 2])
def test_entries_may_be_listed_and_straddle_pieces(monkeypatch, size, indent):
    entries = [entry(indent, game_number=number) for number in range(3)]
    whole = read("".join(entries))
    monkeypatch.setattr(files, "PIECE_BYTES", size)
    assert read(f"[{','.join(entries)}]") == whole
    assert len(whole[0]) == 3


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (entry(game_type="Omaha"), LeftOut.OTHER_GAME),
        (entry(bet_limit={"bet_type": "PL"}), LeftOut.OTHER_GAME),
        (entry(big_blind_amount=None), LeftOut.NO_BIG_BLIND),
        (entry().replace("20.25", "21.25"), LeftOut.WRONG_TOTAL),
        (entry().replace("4.5", "5"), LeftOut.IMPOSSIBLE),
        (entry()[:300], LeftOut.CUT_OFF),
        (entry(players=HAND["players"][:2]), LeftOut.WRONG_FIELD),
    ],
    ids=range(7),
)
def test_a_faulty_entry_costs_one_hand(text, reason):
    hands, omissions = read(text + entry(game_number=8))
    assert ([hand.id for hand in hands], omissions.hands) == (["8"], {reason: 1})


def test_a_wrong_field_is_named():
    _, omissions = read(entry(big_blind_amount="$1"))
    assert [*omissions.details()] == [
        '1 hand with a missing or wrong field (entry 1 of history: "big_blind_amount" is "$1", '
        "and must be a number, 0 or more)"
    ]


def with_one_value_changed(value, new):
    yield new
    if isinstance(value, dict):
        for key, old in value.items():
            yield from (value | {key: each} for each in with_one_value_changed(old, new))
    elif isinstance(value, list):
        for at, old in enumerate(value):
            for each in with_one_value_changed(old, new):
                yield [*value[:at], each, *value[at + 1 :]]


@pytest.mark.parametrize(
    "new", [None, -1, 1e400, 10**30, "", "a\nb", "\ud800", [], [1], {}], ids=ascii
)
def test_any_value_anywhere_is_read_or_counted(new):
    for changed in with_one_value_changed(HAND, new):
        hands, omissions = read(json.dumps({"ohh": changed}))
        assert len(hands) + omissions.hands.total() + len(omissions.files) == 1


def test_other_commands_point_to_hands(tmp_path):
    (tmp_path / "a.ohh").write_text(entry(), encoding="utf-8")
    with pytest.raises(FoldsheetError, match="holds hand histories"):
        refuse_hand_histories(tmp_path / "a.ohh")
