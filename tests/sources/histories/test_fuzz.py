"""Seeded cuts and mutations: the reader never fails, and keeps no hand that does not add up."""

import random
import re

import pytest

from foldsheet.analysis.histories.counting import Recorder
from foldsheet.analysis.histories.report import hands_report
from tests.support.hands import ROOM_FILES, fixture, read

# A line that moves chips, and on it the amount that counts.
_CHIPS = re.compile(
    r"(?i)(?:posts [a-z& ]*|posts |calls |bets |raises (?:\S+ )?to |straddle |ante chip |: all-in "
    r"|: small blind |returned |uncalled (?:portion of )?bet (?:of )?\(?|total pot ?\(?)[$€]?"
    r"(\d[\d.,]*\d|\d)"
)
# The pot is the same whatever these were: each is uncalled, or is overtaken by a stated total.
_UNCHECKED = {
    "pokerstars.txt": ["posts small blind €1", "raises €4 to €6"],
    "winamax.txt": ["posts small blind 50"],
    "ignition.txt": [": Small blind 50"],
    "pokernow.csv": [
        "posts a missed big blind of 2",
        "bets 11",
        "posts a straddle of 4",
        "posts a small blind of 1",
    ],
}


def mutated(data, chance):
    lines = data.split(b"\n")
    first, second = (chance.randrange(len(lines)) for _ in range(2))
    at = chance.randrange(len(data))
    return chance.choice(
        [
            lambda: data[:at],
            lambda: data[at:],
            lambda: data[:at] + data[at + chance.randrange(1, 80) :],
            lambda: data[:at] + chance.randbytes(chance.randrange(1, 4)) + data[at + 1 :],
            lambda: data[:at] + b"9" * chance.choice([1, 20, 400]) + data[at:],
            lambda: b"\n".join(lines[:first] + lines[first + 1 :]),
            lambda: b"\n".join([*lines[:first], lines[second], *lines[first:]]),
            lambda: re.sub(rb"(?<=[$ (])\d[\d.]*", b"0", data, count=chance.randrange(30)),
        ]
    )()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ROOM_FILES)
def test_whatever_is_kept_of_a_mutated_file_is_a_possible_spot(name):
    chance, original = random.Random(name), fixture(name).encode()
    recorder, left_out = Recorder(top=2), 0
    for source in range(400):
        hands, omissions = read(mutated(mutated(original, chance) or original, chance))
        left_out += omissions.hands.total()
        for hand in hands:
            player = hand.dealt_to if hand.dealt_to in hand.seats else None
            recorder.add(hand, source, "member" if player else "", player)
            for bet in hand.bets:
                assert bet.pot >= 0
                assert bet.pot + bet.facing > 0
                assert bet.bet > bet.facing >= bet.invested >= 0
                assert len(bet.board) == (0, 6, 8, 10)[bet.street]
    assert left_out > 100
    assert [*recorder.take_rows()]
    assert sum(hands_report(game, [], "").hands_played for game in recorder.finish()) > 100


@pytest.mark.parametrize("name", ROOM_FILES)
def test_a_hand_with_any_one_amount_changed_is_not_kept(name):
    text = fixture(name)
    whole = len(read(text)[0])
    amounts = [*_CHIPS.finditer(text)]
    assert len(amounts) > 10
    kept = []
    for amount in amounts:
        changed = f"{float(amount[1].replace(',', '')) + 1:g}"
        hands, _ = read(text[: amount.start(1)] + changed + text[amount.end(1) :])
        if len(hands) == whole:
            kept.append(amount[0])
    assert set(kept) <= set(_UNCHECKED.get(name, ()))


@pytest.mark.parametrize("name", ROOM_FILES)
def test_a_cut_anywhere_keeps_only_whole_hands(name):
    text = fixture(name)
    whole = {hand.id: hand.bets for hand in read(text)[0]}
    for cut in random.Random(name).sample(range(len(text)), 150):
        for part in (text[:cut], text[cut:]):
            assert all(hand.bets == whole[hand.id] for hand in read(part)[0])
