"""Open Hand History, whose amounts are the chips that each action adds."""

import json

import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.hands import (
    AMOUNTS,
    CUT_OFF,
    IMPOSSIBLE,
    NO_BIG_BLIND,
    OTHER_GAME,
    REPEATED,
    WRONG_FIELD,
    WRONG_TOTAL,
    fixture,
    games,
    rates_on,
    read,
    sheets,
)
from tests.support.internals import read_histories_in_pieces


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
    found = read(entry())
    assert (found.hands, found.left_out, games(entry())) == (1, {}, ["cash games, big blind 0.50"])
    names = "room", "hand_id", "date", "member", "hand", "board"
    told = ["Open Hand History", "7", "2026-08-01", "Player 1", "KdJd", "Kc6h2d9s3c"]
    assert [found.bets[-1][name] for name in names] == told
    assert [[bet[name] for name in (*AMOUNTS, "response")] for bet in found.bets] == [
        [0.5, 1, 0, 3, 100, "raise"],
        [0.5, 3, 1, 10, 100, "call"],
        [20.5, 0, 0, 10, 90, "call"],
    ]
    assert rates_on(sheets(entry())["River calls"])["First bet", "River", "All"]["Won"] == 1


def test_it_says_its_kind_of_game():
    tournament = {"tournament": True, "bet_limit": {"bet_type": "NL"}}
    both = entry(**tournament) + entry(**tournament, game_number=8, currency="PPC")
    assert games(both) == ["play money", "tournaments"]


def test_a_cap_is_the_stack():
    assert read(entry(bet_limit={"bet_type": "NL", "bet_cap": 15})).bets[0]["stack"] == 30


def test_a_second_run_is_passed_over():
    assert read(entry(rounds=[*HAND["rounds"], street("River", "4c")])) == read(entry())


def test_a_hand_is_known_by_its_site_and_number():
    for site, left_out in (("PokerStars", {REPEATED: 1}), ("Club", {})):
        found = read(fixture("pokerstars.txt"), entry(game_number=101, site_name=site))
        assert found.left_out == left_out


@pytest.mark.parametrize("size", [61, 1000, 2**20])
@pytest.mark.parametrize("indent", [None, 2])
def test_entries_may_be_listed_and_straddle_pieces(monkeypatch, size, indent):
    entries = [entry(indent, game_number=number) for number in range(3)]
    whole = read("".join(entries))
    read_histories_in_pieces(monkeypatch, size)
    assert read(f"[{','.join(entries)}]") == whole
    assert whole.hands == 3


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (entry(game_type="Omaha"), OTHER_GAME),
        (entry(bet_limit={"bet_type": "PL"}), OTHER_GAME),
        (entry(big_blind_amount=None), NO_BIG_BLIND),
        (entry().replace("20.25", "21.25"), WRONG_TOTAL),
        (entry().replace("4.5", "5"), IMPOSSIBLE),
        (entry()[:300], CUT_OFF),
        (entry(players=HAND["players"][:2]), WRONG_FIELD),
    ],
    ids=range(7),
)
def test_a_faulty_entry_costs_one_hand(text, reason):
    found = read(text + entry(game_number=8))
    assert (found.ids, found.left_out) == (["8"], {reason: 1})


def test_a_wrong_field_is_named():
    said = read(entry(big_blind_amount="$1")).said
    assert "1 hand with a missing or wrong field (entry 1 of " in said
    assert '"big_blind_amount" is "$1", and must be a number, 0 or more)' in said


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
    files = [json.dumps({"ohh": changed}) for changed in with_one_value_changed(HAND, new)]
    found = read(*(text.replace('"7"', f'"{number}"') for number, text in enumerate(files)))
    assert found.hands + sum(found.left_out.values()) == len(files)


def test_other_commands_point_to_hands(tmp_path):
    (tmp_path / "a.ohh").write_text(entry(), encoding="utf-8")
    with pytest.raises(FoldsheetError, match="holds hand histories"):
        foldsheet.table(tmp_path / "a.ohh")
