import random
from itertools import combinations

import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.command import succeed
from tests.support.poker_rules import CROWDED_DECK, DECK, meetings, range_equity

TURN = ("9h8h", "Kh7h2c3s")
TURN_RANGE = "KQ,KJ,77,22,TT,99,88,A7s,AQ,AJs,QJs"


def text_of(weights):
    return ",".join(f"{''.join(hand)}:{weight}" for hand, weight in weights.items())


def seeded_deal(seed, board_size, *range_sizes):
    chance = random.Random(seed)
    deck = CROWDED_DECK if seed % 2 else DECK
    board = tuple(chance.sample(deck, board_size))
    hands = list(combinations([card for card in deck if card not in board], 2))
    weights = [1, 1, 0.5, 0.125]
    return board, *(
        {h: chance.choice(weights) for h in chance.sample(hands, n)} for n in range_sizes
    )


def counted(hand, board, their_range, source=None, **who_calls):
    """The folds, the equity when called, and the equity against their whole range."""
    cards = {"hand": hand, "board": board, "their_range": their_range}
    [row] = foldsheet.table(source, **cards, **{"bet": "pot"} | who_calls).to_dict("records")
    return row["fold"], row["equity"], row["check_equity"]


@pytest.mark.parametrize(
    ("hand", "board", "calling_range", "percent"),
    [
        ("AhKh", "Qh7h2c", "QQ,JJ", "44.007"),
        ("AhKh", "Qh7h2c", "QQ,JJ:0.1", "30.168"),
        ("AcAs", "", "KhKd", "81.2555"),
        ("AcAs", "", "any", "85.20"),
        ("7c2d", "", "any", "34.58"),
        ("AA", "", "KK", "81.95"),
        ("2c2d", "AsKsQsJsTs", "any", "50.000000"),
        ("AhKh", "QhJhTh", "any", "100.000000"),
    ],
)
def test_known_equities(hand, board, calling_range, percent):
    decimals = len(percent.partition(".")[2])
    assert f"{100 * foldsheet.equity(hand, board, range=calling_range):.{decimals}f}" == percent


def test_known_folds_and_equities():
    calls = "KQ,KJ,K9s,77,AK,QQ,JJ,TT"
    river = "KcTd", "Kh7h2c3s9d", f"{calls},88,A7s,AQs,AJs,QJs"
    for figures, expected in [
        (counted(*river, range=calls), (0.3281, 0.3488, 0.5625)),
        (counted(*TURN, TURN_RANGE, range="top pair+"), (0.5652, 0.1909, 0.2431)),
        (counted(*TURN, TURN_RANGE, fold=0.4), (0.4203, 0.1909, 0.2431)),
    ]:
        assert figures == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(
    ("seed", "board_size", "sizes"),
    [(seed, 5, (12, 30)) for seed in range(6)] + [(6, 4, (3, 6)), (7, 4, (3, 6)), (9, 3, (1, 3))],
)
def test_weighted_ranges_match_brute_force(seed, board_size, sizes):
    board, ours, theirs = seeded_deal(seed, board_size, *sizes)
    equity = foldsheet.equity(
        "", "".join(board), their_range=text_of(theirs), my_range=text_of(ours)
    )
    assert equity == pytest.approx(range_equity(ours, theirs, board), abs=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_the_weakest_hands_fold_as_a_brute_force_folds_them(seed):
    board, ours, theirs = seeded_deal(seed, 5, 1, 30)
    share = random.Random(seed).uniform(0.1, 0.8)
    strength = {hand: round(range_equity({hand: 1}, theirs, board), 10) for hand in theirs}
    calling, to_fold = {}, share * sum(theirs.values())
    for level in sorted(set(strength.values())):
        tier = {hand: weight for hand, weight in theirs.items() if strength[hand] == level}
        folds = min(1, max(0, to_fold / sum(tier.values())))
        calling |= {hand: weight * (1 - folds) for hand, weight in tier.items()}
        to_fold -= sum(tier.values())
    called, dealt = (sum(w for *_, w in meetings(ours, each, board)) for each in (calling, theirs))

    fold, equity, _ = counted("".join(*ours), "".join(board), text_of(theirs), fold=share)
    assert (fold, equity) == pytest.approx((1 - called / dealt, range_equity(ours, calling, board)))


def test_calls_run_straight_between_sizes_and_are_flat_beyond(tmp_path):
    described = 'opponents.reg.calls = { "1/2" = "any pair", pot = "top pair+" }'
    (study := tmp_path / "study.toml").write_text(described, encoding="utf-8")
    for size, hands in [
        ("10%", "any pair"),
        ("75%", "any pair:0.5,top pair+"),
        ("3x", "top pair+"),
    ]:
        by_size = counted(*TURN, TURN_RANGE, study, fold="reg", bet=size)
        assert by_size == pytest.approx(counted(*TURN, TURN_RANGE, range=hands))


def test_the_whole_range_is_the_mix_of_the_hands_that_call_and_fold():
    fold, equity, whole = counted("A5s", "Kh7h2c", "30%", range="gutshot+,any pair")
    _, against_folds, _ = counted("A5s", "Kh7h2c", "30%", range="any,gutshot+:0,any pair:0")
    assert 0.2 < fold < 0.8
    assert fold * against_folds + (1 - fold) * equity == pytest.approx(whole)


def test_a_cell_weights_each_hand_by_the_hands_that_it_leaves():
    board = ("Kh", "7h", "2c", "3s", "5h")
    ours = {(f"A{suit}", f"Q{suit}"): 1 for suit in "cdhs"}
    theirs = {("Ah", "Kd"): 1, ("Ah", "Jd"): 0.5, ("Qs", "Qd"): 1, ("Tc", "9c"): 1}
    cards = succeed(
        "equity --json --hand qas --board", "".join(board), "--range", text_of(theirs)
    ).json
    assert cards["equity"] == pytest.approx(range_equity(ours, theirs, board))
    assert cards["hand"] == "AQs"


def test_the_result_says_where_it_came_from():
    said = succeed("equity --json --hand 'ah kh' --board 'Q♥ 7♥ 2♣' --range ' QQ, JJ '").json
    cards = {"hand": "AhKh", "board": "Qh7h2c", "range": "QQ, JJ", "combinations": 9}
    assert said.items() >= cards.items()


@pytest.mark.parametrize(
    ("hand", "short", "full"),
    [("JJ", "T84r", "Td8c4h"), ("AK", "K932r", "Kc9d3h2s"), ("JJ", "K93 2 Q", "Kc9d3h2sQc")],
)
def test_a_board_without_suits_gets_some_that_fit(hand, short, full):
    ranges = "QQ+,AK,T9s"
    assert foldsheet.equity(hand, short, range=ranges) == pytest.approx(
        foldsheet.equity(hand, full, range=ranges)
    )


@pytest.mark.parametrize(
    ("texts", "part", "message"),
    [
        (("AhAh", "Qh7h2c", "QQ"), "hand", '"AhAh" repeats Ah'),
        (("AhKh", "Kh7h2c", "QQ"), "board", '"Kh7h2c" has Kh, which is in the hand'),
        (("AA", "AhAsAd", "QQ"), "hand", "needs a card from the board"),
        (("AhAd", "As7h2c", "AA,7h6h"), "range", '"AA,7h6h" is wholly blocked'),
        (("AhAd", "As7h2c", "", "flush"), "their_range", "wholly blocked"),
        (("AhAd", "As7h2c", "KK", "QQ"), "range", "holds none of the hands"),
        (("AhAd", "As7h2c", "", "QQ", "KKs"), "my_range", "Write just KK"),
        (("JJ", "T84", "QQ"), "board", "write T84r"),
        (("AhKh", "T84r", "QQ"), "board", "backdoor"),
        (("JJ", "T84r", "AhKh"), "board", "a range names suits"),
    ],
)
def test_impossible_spots_are_refused(texts, part, message):
    names = "hand", "board", "range", "their_range", "my_range"
    with pytest.raises(FoldsheetError, match=f"^{part}: .*{message}"):
        foldsheet.equity(**dict(zip(names, texts, strict=False)))
