"""Reports against plain loops over exact fractions, which share nothing with the comparison."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from foldsheet.poker.sizing import best, misreads, tried, verdict
from tests.support.group import random_columns, sizing_of
from tests.support.reference import Spot, exact
from tests.support.spots import NIT, STATION

SHARES = [Fraction(each) for each in ["1/4", "1/3", "1/2", "2/3", "3/4", "1", "5/4", "3/2", "2"]]
MULTIPLES = [Fraction(each) for each in ["2", "5/2", "3", "4"]]
OPPONENTS = {"station": STATION, "nit": NIT}
POINTS, TIE, HALF = Fraction(5, 100), Fraction(2, 100), Fraction(1, 2)
MISREADS = [
    *({"folds": sign * POINTS} for sign in (1, -1)),
    *({"equity": sign * POINTS} for sign in (1, -1)),
    *({"shifts": 1 + sign * HALF} for sign in (1, -1)),
]


def on_curve(curve, size):
    points = [(exact(x), exact(y)) for x, y in curve or [(1, 0)]]
    for (left, low), (right, high) in pairwise(points):
        if left <= size <= right:
            return low + (high - low) * (size - left) / (right - left)
    return points[0][1] if size < points[0][0] else points[-1][1]


def kept_in_range(share):
    return max(0, min(1, share))


def moved(equity, shift):
    room = min(equity, 1 - equity)
    return equity + max(-room, min(room, shift))


class Row:
    def __init__(self, row):
        names = ("pot", "facing", "invested", "stack", "rake", "rake_cap", "bubble", "drop")
        self.spot = spot = Spot.of(**{name: row[name] for name in names if row[name] is not None})
        self.live = spot.pot + 2 * spot.facing
        self.opponent = OPPONENTS.get(row["opponent"])
        self.equity, self.fold = exact(row["equity_given"]), exact(row["fold_given"])
        self.check_equity = exact(row["check_equity_given"])
        self.faces_bet = spot.facing > spot.invested
        self.faces_all_in = self.faces_bet and bool(spot.stack) and spot.stack <= spot.facing
        by_share = row["bet_share"] and spot.facing + exact(row["bet_share"]) * self.live
        self.bet = self.capped(exact(row["bet_chips"]) or by_share)
        self.play = self.bet or row["play"]

    def capped(self, bet):
        return bet and min(bet, self.spot.stack or bet)

    def bets(self):
        spot = self.spot
        if self.faces_all_in:
            return []
        sizes = (
            [spot.facing * m for m in MULTIPLES] if spot.facing else [self.live * s for s in SHARES]
        )
        if spot.stack and spot.stack - spot.facing <= 5 * self.live:
            sizes.append(spot.stack)
        return sorted({*map(self.capped, sizes), self.bet} - {None})

    def usual(self, bet):
        if not self.opponent:
            return replace(self.spot, bet=bet).results()["bluff_fold"], 0
        size = (bet - self.spot.facing) / self.live
        return on_curve(self.opponent.fold, size), on_curve(self.opponent.equity_shift, size)

    def reads(self, bet):
        folds, shift = self.usual(bet)
        if self.fold is not None:
            folds = self.fold + (folds - self.usual(self.bet)[0] if self.bet else 0)
        if self.bet and self.equity is not None:
            shift -= self.usual(self.bet)[1]
        return kept_in_range(folds), moved(self.equity or 0, shift)

    def betting(self, bet, folds, equity):
        taken, _ = self.spot.outcomes(bet, self.spot.facing)
        won, lost = self.spot.outcomes(bet, bet)
        return folds * taken + (1 - folds) * (equity * won + (1 - equity) * self.spot.bubble * lost)

    def staying(self, equity):
        matched = self.capped(self.spot.facing)
        won, lost = self.spot.outcomes(matched, matched)
        return equity * won + (1 - equity) * self.spot.bubble * lost

    def evs(self, folds=0, equity=0, shifts=1):
        """The EV of every play, with those that win a tie first."""
        base = self.equity or 0
        stays = self.staying(
            moved(base if self.check_equity is None else self.check_equity, equity)
        )
        evs = {"fold": 0, "call": stays} if self.faces_bet else {"check": stays}
        for bet in self.bets():
            fold, share = self.reads(bet)
            share = moved(kept_in_range(base + shifts * (share - base)), equity)
            evs[bet] = self.betting(bet, kept_in_range(fold + folds), share)
        return evs

    def a_bet_surely_gains(self):
        """Even if every hand that folds would have lost to a check or a call."""
        for bet in self.bets():
            fold, share = self.reads(bet)
            if self.play in ("call", "fold") and fold < 1:
                share = min(share, max(0, self.equity - fold) / (1 - fold))
            if self.betting(bet, fold, share) > max(0, self.staying(fold + (1 - fold) * share)):
                return True
        return self.check_equity is not None or self.equity == 1

    def candidates(self):
        """The plays among which a best is named, if one is."""
        is_call_or_fold = self.play in ("call", "fold")
        if (
            self.equity is not None
            and self.opponent
            and (not is_call_or_fold or self.a_bet_surely_gains())
        ):
            return list(self.evs())
        has_equity = self.equity is not None or self.check_equity is not None
        return ["fold", "call"] if has_equity and (is_call_or_fold or self.faces_all_in) else []


@pytest.fixture(scope="module", params=[1, 2])
def compared(request):
    columns = random_columns(150, request.param)
    rows = [
        Row(dict(zip(columns, cells, strict=True))) for cells in zip(*columns.values(), strict=True)
    ]
    return rows, sizing_of(**columns).comparison


def test_every_size_agrees(compared):
    rows, comparison = compared
    counts, bets, evs = map(comparison.of_size, (tried.counts, tried.bet, tried.tried_ev))
    for spot, row in enumerate(rows):
        own, expected = (comparison.spot_of_size == spot) & (counts > 0), row.evs()
        assert bets[own] == pytest.approx([float(bet) for bet in row.bets()])
        assert evs[own] == pytest.approx([float(expected[bet]) for bet in row.bets()], abs=1e-7)


def test_every_best_play_and_its_survival_agree(compared):
    rows, comparison = compared
    figures = (
        best.best_line,
        best.best_bet,
        best.given_up,
        misreads.survives,
        verdict.rests_on_check,
    )
    seen = set()
    for row, line, bet, loss, survives, rests_on_check in zip(
        rows, *map(comparison.of_spot, figures), strict=True
    ):
        seen |= {line, survives}
        if not (plays := row.candidates()):
            assert (line, survives, exact(loss)) == ("", "", None), vars(row)
            continue
        evs = row.evs()
        top = max(evs[play] for play in plays)
        tied = [play for play in plays if evs[play] == top]
        named = row.play if row.play in tied else tied[0]
        is_bet = not isinstance(named, str)
        word = ("raise" if row.spot.facing else "bet") if is_bet else named
        assert line == ("as played" if named == row.play else word), vars(row)
        assert exact(bet) == (named if is_bet else None), vars(row)
        assert loss == pytest.approx(
            float(top - evs[row.play]) if row.play else float("nan"), abs=1e-7, nan_ok=True
        )

        a_bet_leads = not isinstance(max(evs, key=evs.get), str)
        has_reads = row.equity is not None and bool(row.opponent)
        assert rests_on_check == (has_reads and a_bet_leads and not row.a_bet_surely_gains())
        if len(tied) == 1:
            misread = [row.evs(**each) for each in MISREADS]
            worst = max(each[play] - each[named] for each in misread for play in plays)
            assert survives == ("yes" if worst <= TIE * row.live else "no"), vars(row)
    assert seen >= {"", "as played", "check", "call", "bet", "raise", "yes", "no"}
