"""Seeded cuts and mutations: the reader never fails, and keeps no hand that does not add up."""

import random
import re

import pytest

from tests.support.hands import (
    AMOUNTS,
    REPEATED,
    ROOM_FILES,
    fixture,
    read,
)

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


def numbered(text, copy):
    """With numbers of its own, so that one run can read many copies of a file."""
    numbers = r"(?=[1-5]0[1-3](:| - | TBL))|(?<=ing hand #)|(?<=id: abc)"
    return re.sub(numbers, f"777{copy:03}", text)


def bets_by_hand(reading):
    hands = {}
    for bet in reading.bets:
        shown = [bet[name] for name in ("street", "opponents", *AMOUNTS, "response", "board")]
        hands.setdefault(bet["hand_id"], []).append(shown)
    return hands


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
    chance = random.Random(name)
    copies = (numbered(fixture(name), copy).encode() for copy in range(400))
    found = read(*(mutated(mutated(each, chance) or each, chance) for each in copies))
    for bet in found.bets:
        assert bet["pot"] >= 0
        assert bet["pot"] + bet["facing"] > 0
        assert bet["bet"] > bet["facing"] >= bet["invested"] >= 0
        assert len(bet["board"]) == {"preflop": 0, "flop": 6, "turn": 8, "river": 10}[bet["street"]]
    assert min(len(found.bets), found.hands, sum(found.left_out.values())) > 100


@pytest.mark.parametrize("name", ROOM_FILES)
def test_a_hand_with_any_one_amount_changed_is_not_kept(name):
    text = fixture(name)
    whole = read(text).hands
    amounts = [*_CHIPS.finditer(text)]
    assert len(amounts) > 10
    kept = []
    for amount in amounts:
        changed = f"{float(amount[1].replace(',', '')) + 1:g}"
        if read(text[: amount.start(1)] + changed + text[amount.end(1) :]).hands == whole:
            kept.append(amount[0])
    assert set(kept) <= set(_UNCHECKED.get(name, ()))


@pytest.mark.parametrize("name", ROOM_FILES)
def test_a_cut_anywhere_keeps_only_whole_hands(name):
    text, chance = fixture(name), random.Random(name)
    copies = [numbered(text, copy) for copy in range(300)]
    cuts = chance.choices(range(len(copies[0])), k=150)
    parts = [each[:cut] for each, cut in zip(copies[:150], cuts, strict=True)]
    parts += [each[cut:] for each, cut in zip(copies[150:], cuts, strict=True)]
    whole, found = bets_by_hand(read(text)), read(*parts)
    assert REPEATED not in found.left_out
    assert len(found.ids) > 20
    for number, bets in bets_by_hand(found).items():
        assert bets == whole[re.sub(r"777\d{3}", "", number)]
