"""What is counted where, and the figures that follow from a count."""

import re
from itertools import count

import pytest

import foldsheet
from scripts.made_up_hands import Table, history
from tests.support.hands import fixture, heads_up, rates_on, read, sheets
from tests.support.pdf_layout import read_pages

SIZES = {"Under 40%": 0.25, "40–60%": 0.5, "60–85%": 0.75, "85–115%": 1, "Over 115%": 2}


def own_bets(answers, streets="-1-"):
    """A history of the member's bets into 8. The pool has (bets, folds) for each band of sizes."""
    numbers = count(1)
    return "".join(
        heads_up(streets, size=8 * SIZES[band], answer=answer, number=next(numbers))
        for band, (bets, folds) in answers.items()
        for answer in ["folds"] * folds + ["calls"] * (bets - folds)
    )


def points_of(reading, street="turn"):
    """The (bets, folds) behind each point of the pool's curve."""
    curve = reading.study.partition(f"[opponents.pool-{street}.fold]")[2].partition("[")[0]
    return [(int(bets), int(folds)) for folds, bets in re.findall(r"to (\d+) of (\d+)", curve)]


def counted(sheet):
    """The parts in which each kind of bet on each street is counted, by (bets, hits)."""
    parts = {}
    for kind, street, split, part, bets, hits, *_ in sheet[1:]:
        if split in ("Size", "Position", "Pot"):
            parts.setdefault((kind, street, bets, hits), []).append(part)
    return parts


def test_each_bet_is_counted_for_those_who_made_and_faced_it():
    """The bet into an all-in player in the second hand cannot win the pot, and is not counted."""
    book = sheets(fixture("pokerstars.txt"))
    river = ["85–115%", "Out of position", "Single-raised"]
    made = {
        ("First bet", "Flop", 1, 0): ["40–60%", "Out of position", "Single-raised"],
        ("First bet", "River", 1, 0): river,
        ("Steal", "Preflop", 1, 1): ["Small blind"],
    }
    assert counted(book["Folds to you"]) == counted(book["The pool"]) == made
    assert counted(book["River bluffs"]) == {("First bet", "River", 1, 1): river}
    [(raised, row)] = rates_on(book["Your defence"]).items()
    assert (raised, row["Bets"], row["Continued"]) == (("Raise", "Flop", "All"), 1, 1)


def test_only_what_can_be_called_sets_a_shoves_size_and_its_mdf():
    row = rates_on(sheets(fixture("ggpoker.txt"))["Folds to you"])["First bet", "Flop", "All"]
    assert row["Needed"] == pytest.approx(34 / (23.5 + 34))


def test_a_hand_that_several_members_sat_in_counts_once_in_the_pool():
    seats = {f"m{seat}": [*history(60, Table(member=seat))] for seat in (1, 2, 3)}
    streets = ("flop", "turn")
    sides = [bet["side"] for bet in read(m1=seats["m1"]).bets if bet["street"] in streets]
    against_others = len(sides) - sides.count("defender")

    def pool(**histories):
        found = read(**histories)
        return sum(bets for street in streets for bets, _ in points_of(found, street))

    assert pool(m1=seats["m1"]) == pool(m1=seats["m1"], copy=seats["m1"]) == against_others
    assert pool(m1=seats["m1"], m2=seats["m2"]) == pool(**seats) == len(sides) > against_others
    group = read(**seats)
    defences = [b for b in group.bets if b["side"] == "defender" and b["street"] in streets]
    assert (group.hands, len(defences)) == (60, len(sides))


def test_intervals_are_wilsons():
    # Newcombe (1998), Statistics in Medicine 17, table I: the score method.
    published = {
        (263, 81): (0.2553, 0.3662),
        (148, 15): (0.0624, 0.1605),
        (20, 0): (0, 0.1611),
        (29, 1): (0.0061, 0.1718),
    }
    answers = dict(zip(SIZES, published, strict=False))
    rows = rates_on(sheets(own_bets(answers))["The pool"])
    for band, counts in answers.items():
        row = rows["First bet", "Turn", band]
        assert (row["From"], row["To"]) == pytest.approx(published[counts], abs=5e-5)


def test_the_mdf_of_many_bets_is_their_mean_and_a_bluff_is_priced_by_it():
    """Half pot and twice the pot need a third and two thirds; three of the four were folded to."""
    book = sheets(own_bets({"40–60%": (2, 1), "Over 115%": (2, 2)}))
    row = rates_on(book["The pool"])["First bet", "Turn", "All"]
    assert row["Needed"] == pytest.approx(0.5)
    assert row["EV in the mean pot"] == pytest.approx(0.75 * 4 - 0.25 * 4)


def test_river_bets_are_counted_by_the_strength_of_the_hand(tmp_path):
    bets = {"9h 8h": 10, "3d 4d": 11, "Qs Js": 12, "As Ad": 13, "7s 2s": 14}
    dealt = [cards for cards, times in bets.items() for _ in range(times)]
    text = "".join(heads_up("--1", cards=each, number=n) for n, each in enumerate(dealt, 1))
    (path := tmp_path / "hands.txt").write_text(text, encoding="utf-8")
    [report] = foldsheet.hands(path, out=tmp_path, format="pdf")
    printed = " ".join(page.text for page in read_pages(report))
    for row in ("Less 21", "Second pair 12", "Top pair or overpair 13", "Two pair or better 14"):
        assert row in printed


def test_the_rivers_curve_counts_each_bet_once():
    assert points_of(read(own_bets({"40–60%": (30, 10)}, "--1")), "river") == [(30, 10)]


def test_a_curve_joins_thin_sizes_to_their_neighbours():
    answers = {band: (bets, 1) for band, bets in zip(SIZES, (5, 30, 25, 3, 4), strict=True)}
    found = read(own_bets(answers))
    assert re.findall(r"\[opponents\.(.+)\.fold]", found.study) == ["pool-turn"]
    assert points_of(found) == [(35, 2), (32, 3)]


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
    answers = {band: (100, each) for band, each in zip(SIZES, folds, strict=False)}
    assert points_of(read(own_bets(answers))) == points
