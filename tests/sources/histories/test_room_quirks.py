"""What rooms, converters and archives write now and then, as edits of the plain fixtures."""

import textwrap

import pytest

from tests.support.hands import (
    CUT_OFF,
    NO_BIG_BLIND,
    WRONG_TOTAL,
    fixture,
    games,
    measured,
    read,
)


def edited(text, *edits):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pokerstars.txt", "Hold'em", "Hold\u2019em"),
        ("ggpoker.txt", "Hold'em", "Hold\u2019em"),
        ("pokerstars.txt", "Hold'em No Limit", "No Limit Texas Hold'em"),
        ("pokerstars.txt", "in chips", "in Chips"),
        ("acr.txt", "- Tournament #", "- $2,500 GTD Tournament #"),
        ("ignition.txt", "All-in $8", "Bets chip info(timeout) $8"),
        ("ignition.txt", "Total Pot($21)", ""),
        ("ignition.txt", "Total Pot(690)", ""),
    ],
)
def test_another_spelling_reads_the_same(name, old, new):
    assert read(edited(fixture(name), (old, new))) == read(fixture(name))


@pytest.mark.parametrize("indent", [" ", "    ", "\t"])
@pytest.mark.parametrize("name", ["pokerstars.txt", "winamax.txt", "ignition.txt"])
def test_indented_hands_read_the_same(name, indent):
    assert read("*** # 1 ***\n" + textwrap.indent(fixture(name), indent)) == read(fixture(name))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("result $20", "result $22", WRONG_TOTAL),
        ("result $20", "result $19", WRONG_TOTAL),
        ("Result 210", "Result 209", WRONG_TOTAL),  # a tournament has no rake
        ("Hand result $20", "Leave(Auto)", CUT_OFF),
    ],
)
def test_without_a_total_the_winnings_must_make_up_the_pot(old, new, reason):
    totals = ("Total Pot($21)", ""), ("Total Pot(690)", "")
    assert read(edited(fixture("ignition.txt"), *totals, (old, new))).left_out == {reason: 1}


LEVEL = """\
Poker Hand #TM7: Tournament #8, Evening Hold'em No Limit - Level5 (100/200) - 2026/03/02 20:00:00
Table '1' 6-max Seat #1 is the button
Seat 1: Player 1 (4,000 in chips)
Seat 2: Player 2 (4,000 in chips)
Seat 3: Player 3 ({stack} in chips)
Player 3: posts the ante 20
Player 2: posts small blind {small}
Player 3: posts big blind {big}
*** HOLE CARDS ***
Dealt to Player 1 [Ac Jc]
Dealt to Player 2
Player 1: raises {by} to 400
Player 2: folds
{answer}Uncalled bet ({by}) returned to Player 1
*** SUMMARY ***
Total pot {total}
"""


@pytest.mark.parametrize(
    ("stack", "small", "big", "in_play"),
    [(4000, 80, 160, [160]), (4000, 100, 200, [200]), (170, 100, 150, [200]), (170, 80, 150, [])],
)
def test_the_big_blind_is_the_one_posted_unless_it_is_all_in(stack, small, big, in_play):
    answer = "Player 3: folds\n" * (stack > big + 20)
    amounts = {"stack": stack, "small": small, "big": big, "total": 20 + small + 2 * big}
    found = read(LEVEL.format(by=400 - big, answer=answer, **amounts))
    assert found.column("bet") == [400 / big_blind for big_blind in in_play]
    assert found.left_out == ({} if in_play else {NO_BIG_BLIND: 1})


def test_winamax_adds_chips_to_an_escape_pot():
    text = edited(
        fixture("winamax.txt"),
        ("Late (100€)\n", "Late (100€)\nEscape to Pot: total 20€\n"),
        ("17€", "37€"),
    )
    assert read(text).column("pot")[:2] == [24.5, 30.5]


def test_winamax_counts_a_dead_blind_in_a_raise():
    text = edited(
        fixture("winamax.txt"),
        ("Late checks", "Late raises 2€ to 3.50€"),
        ("calls 1€", "calls 3€"),
        ("calls 0.50€", "calls 2.50€"),
        ("Third checks", "Third calls 2€"),
        ("17€", "25€"),
    )
    assert [(bet["bet"], bet["pot"]) for bet in read(text).bets[:3]] == [
        (3, 1),
        (3, 12.5),
        (7, 18.5),
    ]


@pytest.mark.parametrize(
    ("file", "flags", "cards"),
    [
        ("hands", ["--player=Player 1"], "9h8h"),
        ("week", ["--by=member", "--player=player 1"], "9h8h"),
        ("Late", ["--by=member", "--player=Player 1"], "4c4d"),
        ("hands", [], ""),
    ],
)
def test_of_everyones_cards_the_named_players_are_kept(tmp_path, file, flags, cards):
    path = tmp_path / f"{file}.txt"
    text = edited(fixture("pokerstars.txt"), ("[9h 8h]\n", "[9h 8h]\nDealt to Late [4c 4d]\n"))
    path.write_text(text, encoding="utf-8")
    assert measured(path, *flags).bets[0]["hand"] == cards


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pokerstars.txt", "'One' 6-max", "'One' 6-max (Play Money)"),
        ("pokerstars.txt", "($0.50/$1.00 USD) - 2026/01/31", "(1/1) - 2026/01/31"),
        ("winamax.txt", "5-max (real money)", "5-max (play money)"),
    ],
)
def test_play_money_is_told_from_real_money(name, old, new):
    assert "week-play-money" not in read(fixture(name)).said
    first_hand = edited(fixture(name), (old, new)).partition("\n\n")[0]
    assert games(first_hand) == ["play money, big blind 1"]


@pytest.mark.parametrize(
    ("buy_in", "is_play_money"), [("900+100", True), ("$9+$1 USD", False), ("Freeroll ", False)]
)
def test_a_buy_in_without_a_currency_is_play_money(buy_in, is_play_money):
    text = LEVEL.format(stack=170, small=100, big=150, by=250, answer="", total=420)
    start = "Poker Hand #TM7: Tournament #8, Evening"
    text = edited(text, (start, f"PokerStars Hand #7: Tournament #8, {buy_in}"))
    assert games(text) == ["play money" if is_play_money else "tournaments"]
