"""What is counted where, and the figures that follow from a count."""

import pytest

from foldsheet.analysis.histories import rates
from foldsheet.analysis.histories.curves import pool_curves
from foldsheet.analysis.histories.hand import FLOP, PREFLOP, RIVER, strengths_of
from foldsheet.analysis.histories.rates import BetKind, Count, Counts, Situation, Viewpoint
from foldsheet.poker.bet import mdf
from foldsheet.poker.ev import ev
from scripts.made_up_hands import Table, history
from tests.support.hands import fixture, read, report_on


def counted(report, viewpoint):
    return {
        (key.kind, key.street, key.position, key.pot_type, key.size): (count.bets, count.hits)
        for key, count in (
            report.pool if viewpoint is Viewpoint.POOL else report.own
        ).by_situation.items()
        if key.viewpoint is viewpoint
    }


def test_each_bet_is_counted_for_those_who_made_and_faced_it():
    """The bet into an all-in player in the second hand cannot win the pot, and is not counted."""
    report = report_on(one=fixture("pokerstars.txt"))
    river = (BetKind.FIRST_BET, RIVER, "Out of position", "Single-raised", "85–115%")
    own_bets = {
        (BetKind.FIRST_BET, FLOP, "Out of position", "Single-raised", "40–60%"): (1, 0),
        river: (1, 0),
        (BetKind.STEAL, PREFLOP, "Small blind", "", "85–115%"): (1, 1),
    }
    assert counted(report, Viewpoint.OPPONENTS) == counted(report, Viewpoint.POOL) == own_bets
    assert counted(report, Viewpoint.SHOWN) == {river: (1, 1)}
    assert report.counts(Viewpoint.SHOWN).total.winnings == 80  # the pot of 40, and the bluff of 40
    assert counted(report, Viewpoint.DEFENCE) == {
        (BetKind.RAISE, FLOP, "In position", "Single-raised", "40–60%"): (1, 0)
    }


def test_only_what_can_be_called_sets_a_shoves_size_and_its_mdf():
    count = report_on(one=fixture("ggpoker.txt")).counts(Viewpoint.OPPONENTS).total
    assert rates.figures_of(count).number(mdf) == pytest.approx(23.5 / (23.5 + 34))


def test_a_hand_that_several_members_sat_in_counts_once_in_the_pool():
    seats = {f"m{seat}": [*history(60, Table(member=seat))] for seat in (1, 2, 3)}
    hands, _ = read("".join(seats["m1"]))
    bets = [bet for hand in hands for bet in hand.bets if bet.street]
    against_others = sum("Player 1" not in bet.opponents for bet in bets)

    def pool(**histories):
        return report_on(**histories).counts(Viewpoint.POOL).total.bets

    assert pool(m1=seats["m1"]) == pool(m1=seats["m1"], copy=seats["m1"]) == against_others
    assert pool(m1=seats["m1"], m2=seats["m2"]) == pool(**seats) == len(bets) > against_others
    group = report_on(**seats)
    assert (group.different_hands, group.hands_played) == (60, 180)
    assert group.counts(Viewpoint.DEFENCE).total.bets == len(bets)


@pytest.mark.parametrize(
    ("times", "bets", "low", "high"),
    # Newcombe (1998), Statistics in Medicine 17, table I: the score method.
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_intervals_are_wilsons(times, bets, low, high):
    figures = rates.figures_of(Count(bets, times, bets / 3, bets, bets))
    assert (figures.number(rates.low), figures.number(rates.high)) == pytest.approx(
        (low, high), abs=5e-5
    )


def test_the_mdf_of_many_bets_is_their_mean_and_a_bluff_is_priced_by_it():
    """Half pot and twice the pot need a third and two thirds; three of the four were folded to."""
    figures = rates.figures_of(Count(bets=4, hits=3, folds_needed=2, pot=40, defenders=4))
    assert figures.number(mdf) == pytest.approx(0.5)
    assert figures.number(ev) == pytest.approx(0.75 * 10 - 0.25 * 10)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("9h8h", "Less"),
        ("3d4d", "Less"),
        ("QsJs", "Second pair"),
        ("AsAd", "Top pair or overpair"),
        ("7s2s", "Two pair or better"),
    ],
)
def test_a_hands_strength(hand, expected):
    assert strengths_of([f"{hand}Kh7h2c3sQd", "AsAd9c5d4h2sJc"]) == [
        expected,
        "Top pair or overpair",
    ]


def test_a_curve_joins_thin_sizes_to_their_neighbours():
    bets = {"Under 40%": 5, "40–60%": 30, "60–85%": 25, "85–115%": 3, "Over 115%": 4}
    pool = Counts(
        {
            Situation("", Viewpoint.POOL, BetKind.FIRST_BET, RIVER, "", "", "", size): Count(
                n, 1, 1, 1, n
            )
            for size, n in bets.items()
        }
    )
    [(name, points)] = pool_curves(pool).items()
    assert (name, [(point.bets, point.hits) for point in points]) == (
        "pool-river",
        [(35, 2), (32, 3)],
    )


@pytest.mark.parametrize(
    ("folds", "points"),
    [
        ((30, 50, 60), [(100, 30), (100, 50), (100, 60)]),
        ((30, 60, 50), [(100, 30), (200, 110)]),
        ((52, 55, 40), [(300, 147)]),
        ((30, 80, 40), [(100, 30), (100, 80), (100, 40)]),  # too deep a dip for chance
    ],
)
def test_a_curve_has_no_dip_that_chance_explains(folds, points):
    place = ("", Viewpoint.POOL, BetKind.FIRST_BET, RIVER, "", "", "")
    sizes = ("Under 40%", "40–60%", "60–85%")
    counts = {
        Situation(*place, size): Count(100, n, 30, 1000, 100)
        for size, n in zip(sizes, folds, strict=True)
    }
    [curve] = pool_curves(Counts(counts)).values()
    assert [(point.bets, point.hits) for point in curve] == points
