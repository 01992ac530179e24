import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foldsheet.poker.cards.card import CardsError, read_board, read_hand
from foldsheet.poker.cards.showdown import _range_equity, showdown
from tests.support.needs import require_module

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
# Few suits and few ranks, so that flushes, wheels and full houses often meet.
CROWDED_DECK = [rank + suit for rank in "A23456" for suit in "hs"] + ["Ac", "2c", "Kh", "9h"]


@pytest.fixture(scope="module")
def evaluator():
    require_module("phevaluator")


def five_card_strength(cards):
    """The rules of poker, written plainly and sharing nothing with the code under test."""
    tally = Counter(RANKS.index(card[0]) for card in cards)
    ranks = sorted(tally, key=lambda rank: (tally[rank], rank), reverse=True)
    shape = [tally[rank] for rank in ranks]
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in cards}) == 1
    return straight and flush, shape in ([4, 1], [3, 2]), flush, straight, shape, ranks


def brute_force(ours, theirs, board):
    unseen = [card for card in DECK if card not in ours + theirs + board]
    shares = []
    for to_come in combinations(unseen, 5 - len(board)):
        our_best, their_best = (
            max(map(five_card_strength, combinations([*hand, *board, *to_come], 5)))
            for hand in (ours, theirs)
        )
        shares.append(0.5 if our_best == their_best else our_best > their_best)
    return sum(shares) / len(shares)


def deals(board_size):
    return st.one_of(map(st.permutations, [DECK, CROWDED_DECK])).map(
        lambda cards: (cards[:2], cards[2:4], cards[4 : 4 + board_size])
    )


def equity(ours, theirs, board):
    return showdown("".join(ours), "".join(board), "".join(theirs)).equity


@pytest.mark.usefixtures("evaluator")
class TestEquity:
    @pytest.mark.parametrize(
        ("hand", "board", "calling_range", "percent"),
        [
            ("AhKh", "Qh7h2c", "QQ,JJ", "44.007"),
            ("AhKh", "Qh7h2c", "QQ,JJ:0.1", "30.168"),
            ("AcAs", "", "KhKd", "81.2555"),
            ("AcAs", "", "any", "85.20"),
            ("7c2d", "", "any", "34.58"),
            ("2c2d", "AsKsQsJsTs", "any", "50.000000"),
            ("AhKh", "QhJhTh", "any", "100.000000"),
        ],
    )
    def test_known_values(self, hand, board, calling_range, percent):
        decimals = len(percent.partition(".")[2])
        assert f"{100 * showdown(hand, board, calling_range).equity:.{decimals}f}" == percent

    @settings(max_examples=60)
    @given(deals(4) | deals(5))
    def test_turns_and_rivers_match_brute_force(self, deal):
        assert equity(*deal) == pytest.approx(brute_force(*deal))

    @settings(max_examples=6)
    @given(deals(3))
    def test_flops_match_brute_force(self, deal):
        assert equity(*deal) == pytest.approx(brute_force(*deal))

    @settings(max_examples=10)
    @given(deals(0))
    def test_two_hands_share_the_whole_pot_preflop(self, deal):
        ours, theirs, board = deal
        assert equity(ours, theirs, board) + equity(theirs, ours, board) == pytest.approx(1)

    def test_a_range_is_the_weighted_mean_of_its_unblocked_hands(self):
        ours, board = ["Ah", "Kh"], ["Qh", "7h", "2c", "9s"]
        weights = {("Ac", "Qc"): 1, ("Ad", "Qd"): 1, ("As", "Qs"): 0.5, ("Jh", "Th"): 0.25}
        total = sum(
            weight * brute_force(ours, list(theirs), board) for theirs, weight in weights.items()
        )
        result = showdown("AhKh", "Qh7h2c9s", "AQs,AsQs:0.5,JhTh:25%")
        assert result.equity == pytest.approx(total / sum(weights.values()))
        assert result.combinations == 4

    def test_the_result_says_where_it_came_from(self):
        result = showdown("ah kh", "Q♥ 7♥ 2♣", " QQ, JJ ")
        assert (result.hand, result.board) == (read_hand("AhKh"), read_board("Qh7h2c"))
        assert result.range == "QQ, JJ"
        assert result.method == "exact, against 9 combinations"
        assert showdown("AcAs", "", "KhKd").method == "exact, against 1 combination"

    def test_a_spot_is_computed_once_however_it_is_spelt(self):
        first = showdown("9c8c", "Tc7d2s", "KK+")
        computed = _range_equity.cache_info().misses
        assert showdown("8♣ 9♣", "2s 7d 10c", "aa kk").equity == first.equity
        assert _range_equity.cache_info().misses == computed


@pytest.mark.parametrize(
    ("hand", "board", "calling_range", "part", "message"),
    [
        ("AhAh", "Qh7h2c", "QQ", "hand", '"AhAh" repeats Ah'),
        ("AhKh", "Kh7h2c", "QQ", "board", '"Kh7h2c" has Kh, which is in the hand'),
        ("AhKh", "Qh7h2c", "", "range", "holds no hands"),
        ("AhAd", "As7h2c", "AA,7h6h", "range", '"AA,7h6h" is wholly blocked'),
    ],
)
def test_impossible_spots_are_refused(hand, board, calling_range, part, message):
    with pytest.raises(CardsError, match=message) as caught:
        showdown(hand, board, calling_range)
    assert caught.value.part == part


def test_without_phevaluator_the_error_says_what_to_install():
    script = (
        "import sys; sys.modules['phevaluator'] = None\n"
        "from foldsheet.poker.cards.showdown import showdown\n"
        "showdown('AhKh', 'Qh7h2c', 'QQ')"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    last_line = run.stderr.splitlines()[-1]
    assert "FoldsheetError" in last_line
    assert last_line.endswith("python -m pip install phevaluator")
