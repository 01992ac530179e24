"""Best sizes against plain loops over exact fractions, which share nothing with the comparison."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from foldsheet.poker.sizing import best, tried
from tests.support.group import random_columns, sizing_of
from tests.support.reference import Spot, exact
from tests.support.spots import NIT, STATION

SHARES = [Fraction(each) for each in ["1/4", "1/3", "1/2", "2/3", "3/4", "1", "5/4", "3/2", "2"]]
MULTIPLES = [Fraction(each) for each in ["2", "5/2", "3", "4"]]
OPPONENTS = {"station": STATION, "nit": NIT}


def on_curve(curve, size):
    points = [(exact(x), exact(y)) for x, y in curve or [(1, 0)]]
    for (left, low), (right, high) in pairwise(points):
        if left <= size <= right:
            return low + (high - low) * (size - left) / (right - left)
    return points[0][1] if size < points[0][0] else points[-1][1]


def kept_in_range(share):
    return max(0, min(1, share))


def brute_force(row):
    """The bet played, each bet's EV, and the EV of not betting."""
    names = ("pot", "facing", "invested", "stack", "rake", "rake_cap", "bubble")
    spot = Spot.of(**{name: row[name] for name in names if row[name] is not None})
    live = spot.pot + 2 * spot.facing
    opponent = OPPONENTS.get(row["opponent"])
    equity, fold = exact(row["equity_given"]), exact(row["fold_given"])

    def capped(bet):
        return bet and min(bet, spot.stack or bet)

    def usual(bet):
        if not opponent:
            return replace(spot, bet=bet).results()["bluff_fold"], 0
        size = (bet - spot.facing) / live
        return on_curve(opponent.fold, size), on_curve(opponent.equity_shift, size)

    by_share = row["bet_share"] and spot.facing + exact(row["bet_share"]) * live
    played = capped(exact(row["bet_chips"]) or by_share)
    ladder = [spot.facing * m for m in MULTIPLES] if spot.facing else [live * s for s in SHARES]
    check_equity = exact(row["check_equity_given"])
    spot = replace(spot, check_equity=(equity or 0) if check_equity is None else check_equity)
    evs = {}
    for bet in {*map(capped, ladder), played} - {None}:
        folds, shift = usual(bet)
        if fold is not None:
            folds = kept_in_range(fold + folds - usual(played)[0]) if played else fold
        if played and equity is not None:
            shift -= usual(played)[1]
        results = replace(spot, bet=bet, fold=folds, equity=kept_in_range((equity or 0) + shift))
        evs[bet] = results.results()["ev"]
    return played, evs, spot.results()["check_ev"]


@pytest.mark.parametrize("seed", [1, 2])
def test_every_size_and_every_best_size_agrees(seed):
    columns = random_columns(150, seed)
    comparison = sizing_of(**columns).comparison
    counts, bets, evs = map(comparison.of_size, (tried.counts, tried.bet, tried.tried_ev))
    lines, best_bets, losses = map(
        comparison.of_spot, (best.best_line, best.best_bet, best.given_up)
    )
    seen = set()
    for spot, cells in enumerate(zip(*columns.values(), strict=True)):
        row = dict(zip(columns, cells, strict=True))
        played, expected, passive = brute_force(row)
        rows = (comparison.spot_of_size == spot) & (counts > 0)
        assert bets[rows] == pytest.approx([float(bet) for bet in sorted(expected)])
        assert evs[rows] == pytest.approx([float(expected[b]) for b in sorted(expected)], abs=1e-7)

        top = max(passive, *expected.values())
        if row["equity_given"] is None or row["opponent"] is None:
            wanted, bet = {""}, None
        elif played and expected[played] == top:
            wanted, bet = {"as played"}, played
        elif passive == top:
            wanted, bet = {"check", "call", "fold"}, None
        else:
            wanted, bet = {"bet", "raise"}, min(b for b in expected if expected[b] == top)
        loss = top - expected[played] if played and wanted != {""} else None
        assert lines[spot] in wanted, row
        assert (exact(best_bets[spot]), exact(losses[spot]) is None) == (bet, loss is None), row
        assert loss is None or losses[spot] == pytest.approx(float(loss), abs=1e-7)
        seen.add(lines[spot])
    assert seen >= {"", "as played", "check", "call", "bet", "raise"}
