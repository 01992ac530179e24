"""What rooms, converters and archives write now and then, as edits of the plain fixtures."""

import textwrap

import pytest

from foldsheet.sources.histories.hand_text import LeftOut
from foldsheet.sources.histories.omissions import Omissions
from foldsheet.sources.histories.stream import hands_under
from tests.support.hands import fixture, read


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
        ("result $20", "result $22", LeftOut.WRONG_TOTAL),
        ("result $20", "result $19", LeftOut.WRONG_TOTAL),
        ("Result 210", "Result 209", LeftOut.WRONG_TOTAL),  # a tournament has no rake
        ("Hand result $20", "Leave(Auto)", LeftOut.CUT_OFF),
    ],
)
def test_without_a_total_the_winnings_must_make_up_the_pot(old, new, reason):
    totals = ("Total Pot($21)", ""), ("Total Pot(690)", "")
    assert read(edited(fixture("ignition.txt"), *totals, (old, new)))[1].hands == {reason: 1}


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
    hands, omissions = read(LEVEL.format(by=400 - big, answer=answer, **amounts))
    assert [hand.big_blind / 100 for hand in hands] == in_play
    assert omissions.hands == ({} if in_play else {LeftOut.NO_BIG_BLIND: 1})


def test_winamax_adds_chips_to_an_escape_pot():
    text = edited(
        fixture("winamax.txt"),
        ("Late (100€)\n", "Late (100€)\nEscape to Pot: total 20€\n"),
        ("17€", "37€"),
    )
    [hand, _], _ = read(text)
    assert [bet.pot for bet in hand.bets] == [2450, 3050]


def test_winamax_counts_a_dead_blind_in_a_raise():
    text = edited(
        fixture("winamax.txt"),
        ("Late checks", "Late raises 2€ to 3.50€"),
        ("calls 1€", "calls 3€"),
        ("calls 0.50€", "calls 2.50€"),
        ("Third checks", "Third calls 2€"),
        ("17€", "25€"),
    )
    [hand, _], _ = read(text)
    assert [(bet.bet, bet.pot) for bet in hand.bets] == [(300, 100), (300, 1250), (700, 1850)]


@pytest.mark.parametrize(
    ("names", "player", "cards"),
    [
        (["Player 1"], "Player 1", "9h8h"),
        (["week", "player 1"], "Player 1", "9h8h"),
        (["Late", "Player 1"], "Late", "4c4d"),
        ([], None, ""),
    ],
)
def test_of_everyones_cards_the_named_players_are_kept(tmp_path, names, player, cards):
    path = tmp_path / "hands.txt"
    text = edited(fixture("pokerstars.txt"), ("[9h 8h]\n", "[9h 8h]\nDealt to Late [4c 4d]\n"))
    path.write_text(text, encoding="utf-8")
    (_, _, hand), *_ = hands_under([path], Omissions(), int, names)
    assert (hand.dealt_to, hand.cards) == (player, cards)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pokerstars.txt", "'One' 6-max", "'One' 6-max (Play Money)"),
        ("pokerstars.txt", "($0.50/$1.00 USD) - 2026/01/31", "(1/1) - 2026/01/31"),
        ("winamax.txt", "5-max (real money)", "5-max (play money)"),
    ],
)
def test_play_money_is_told_from_real_money(name, old, new):
    assert not any(hand.is_play_money for hand in read(fixture(name))[0])
    [first, second, *_], _ = read(edited(fixture(name), (old, new)))
    assert (first.is_play_money, second.is_play_money) == (True, False)


@pytest.mark.parametrize(
    ("buy_in", "is_play_money"), [("900+100", True), ("$9+$1 USD", False), ("Freeroll ", False)]
)
def test_a_buy_in_without_a_currency_is_play_money(buy_in, is_play_money):
    text = LEVEL.format(stack=170, small=100, big=150, by=250, answer="", total=420)
    start = "Poker Hand #TM7: Tournament #8, Evening"
    [hand], _ = read(edited(text, (start, f"PokerStars Hand #7: Tournament #8, {buy_in}")))
    assert hand.is_play_money == is_play_money
