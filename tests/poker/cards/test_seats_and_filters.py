"""The built-in ranges by seat, and the filters that carry a range over the streets."""

import pytest

import foldsheet
from tests.support.asking import (
    weights_of,
)
from tests.support.lessons import lesson_from

BOARD = "Qs9d5sKh2c"
OPENS = ["utg-open", "hj-open", "co-open", "btn-open", "sb-open"]
DEFENCES = ["bb-v-utg", "bb-v-co", "bb-v-btn", "bb-v-sb"]
OTHERS = ["btn-v-co", "sb-3bet", "bb-3bet", "btn-3bet", "btn-v-3bet", "co-v-3bet"]


def share(name):
    return sum(weights_of(name).values()) / 1326


def test_every_seat_has_a_range_and_later_seats_play_more():
    for names, least, most in ((OPENS[:-1], 0.13, 0.5), (DEFENCES, 0.18, 0.6)):
        shares = [least, *map(share, names), most]
        assert shares == sorted(shares)
    assert all(0.04 < share(name) < 0.2 for name in OTHERS)


@pytest.mark.parametrize("name", [*OPENS, *DEFENCES, *OTHERS])
def test_aces_raise_and_seven_deuce_folds(name):
    held = weights_of(name)
    assert sum(held.get(hand, 0) for hand in weights_of("AA")) == (0 if "-v-" in name else 6)
    assert not held.keys() & weights_of("72o")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("AQ,KQ,JTs,99,66; flop: any pair; turn: top pair+", "KQ,99"),
        ("AQ,KQ,JTs,99,66; flop: top pair", "AQ,KQ"),  # as they were on the flop
        ("AQ,KQ,JTs,99,66; Turn : straight", "JTs"),
        ("AQ,22; river: set", "22"),
        ("AQ:0.5,KQ:0.8,99; flop: top pair:0.5, set; turn: any pair:0.5", "AQ:0.125,KQ:0.2,99:0.5"),
        ("flop: set", "QQ,99,55"),
        ("utg-open; flop: set", "QQ,99,55"),
        ("BB-v-BTN; flop: set", "99,55"),
        ("utg-open,QQ:0; flop: set", "99,55"),
    ],
)
def test_a_filter_keeps_what_fitted_on_its_street_and_weights_multiply(text, kept):
    assert weights_of(text, BOARD) == pytest.approx(weights_of(kept, BOARD))


def test_a_named_range_can_be_filtered_again(tmp_path):
    study = lesson_from(tmp_path, 'ranges.called = "AQ,KQ,JTs; flop: any pair"')
    assert weights_of("called; turn: top pair+", BOARD, study) == weights_of("KQ", BOARD)


def test_a_study_overrides_a_seat(tmp_path):
    grid = f'[grid]\nhand = "AcAd"\nboard = "{BOARD}"\ntheir_range = "btn-open"\nbet = "pot"\n'
    built_in, own = (
        foldsheet.table(lesson_from(tmp_path, ranges + grid))["check_equity"][0]
        for ranges in ("", '[ranges]\nbtn-open = "KK"\n')
    )
    assert (built_in > 0.8, own) == (True, 0)


@pytest.mark.parametrize(
    ("text", "board", "message"),
    [
        ("AQ; turn: top pair", "Qs9d5s", "needs a board of at least 4 cards"),
        ("AQ; flop: top pair", "", "needs a board of at least 3 cards"),
        ("AQ; flop: set", BOARD, "keeps no hand"),
        ("AQ; flop: top piar", BOARD, "top pair"),
        ("btn-opn", BOARD, "btn-open"),
    ],
)
def test_a_faulty_range_is_refused_with_its_mend(text, board, message):
    with pytest.raises(foldsheet.FoldsheetError, match=message):
        foldsheet.equity("7c7d", board, range=text)


def test_a_filtered_name_beside_other_hands_is_refused(tmp_path):
    study = '[ranges]\ncalled = "AQ,KQ; flop: any pair"\n[grid]\ntheir_range = "called,JTs"\n'
    with pytest.raises(foldsheet.FoldsheetError, match="Give it alone"):
        lesson_from(tmp_path, f'{study}hand = "AcAd"\nboard = "{BOARD}"\n')
