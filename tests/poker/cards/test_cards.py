from random import Random

import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.command import succeed
from tests.support.poker_rules import DECK


def as_read(hand="2c2d", board=""):
    said = succeed("equity --json --range 33 --hand", hand, "--board", board).json
    return said["hand"], said["board"]


@pytest.mark.parametrize(
    "text",
    [
        "AhTd",
        "ahtd",
        "AHTD",
        " Ah Td ",
        "Ah,10d",
        "[Ah] [Td]",
        "A♥T♦",
        "A♡ 10♢",
        "A♥\ufe0fT♦\ufe0f",
    ],
)
def test_a_hand_is_read_however_it_is_typed(text):
    assert as_read(text) == ("AhTd", "")


@pytest.mark.parametrize("text", ["", "  ", "[]"])
def test_a_blank_board_is_preflop(text):
    assert as_read(board=text) == ("2c2d", "")


@pytest.mark.parametrize("cards", [3, 4, 5])
def test_every_card_of_a_board_reads_back_in_order(cards):
    deck = Random(cards).sample([card for card in DECK if card not in ("2c", "2d")], 50)
    for start in range(0, 51 - cards, cards):
        board = "".join(deck[start : start + cards])
        assert as_read(board=board)[1] == board


@pytest.mark.parametrize(
    ("part", "text", "advice"),
    [
        ("hand", "[]", "0 cards. A hand has two"),
        ("hand", "Ah", "1 card. A hand has two"),
        ("hand", "AhKhQh", "3 cards. A hand has two"),
        ("hand", "AKx", "and then a suit"),
        ("hand", "Ah1h", "such as AhKh"),
        ("hand", "Ah ah", "repeats Ah"),
        ("board", "Qh7h", "three, four or five"),
        ("board", "Qh7h2c3c4c5c", "6 cards"),
        ("board", "Qh7x2c", "such as Qh7h2c"),
        ("board", "Th 7h 10♥", "repeats Th"),
    ],
)
def test_bad_cards_are_quoted_with_advice(part, text, advice):
    with pytest.raises(FoldsheetError, match=f"^{part}: .*{advice}") as caught:
        foldsheet.equity(**{"hand": "2s2d", part: text}, range="33")
    assert f'"{text}"' in str(caught.value)
