"""Reports against plain loops over exact fractions, which share nothing with the comparison."""

from fractions import Fraction
from itertools import pairwise

import pytest

from tests.support.reference import Spot, exact, least_that_pays, root
from tests.support.reports import RIVER, grades, lines_of, random_rows, records, written
from tests.support.spreadsheets import stored_values

SHARES = [Fraction(each) for each in ["1/4", "1/3", "1/2", "2/3", "3/4", "1", "5/4", "3/2", "2"]]
MULTIPLES = [Fraction(each) for each in ["2", "5/2", "3", "4"]]
# The folds and the shifts in equity of the opponents in the reports' study, by size.
OPPONENTS = {
    "station": ([(1 / 3, 0.15), (1, 0.3), (2, 0.42)], [(1 / 3, 0), (2, -0.08)]),
    "nit": ([(0.5, 0.6), (1.5, 0.8)], []),
}
NAMES = {
    "pot": "Pot",
    "facing": "Their bet",
    "invested": "Already in",
    "stack": "Stack",
    "drop": "Drop",
    "rake": "Rake",
    "rake_cap": "Rake cap",
    "bubble": "Bubble factor",
}


def number(text):
    return Fraction(text.rstrip("%")) / (100 if "%" in text else 1) if text else None


def on_curve(curve, size):
    points = [(exact(x), exact(y)) for x, y in curve or [(1, 0)]]
    for (left, low), (right, high) in pairwise(points):
        if left <= size <= right:
            return low + (high - low) * (size - left) / (right - left)
    return points[0][1] if size < points[0][0] else points[-1][1]


def verdict_on(cost):
    return "best" if cost == 0 else "near tie" if cost <= Fraction(2, 100) else "mistake"


class Row:
    def __init__(self, row):
        self.spot = spot = Spot(**{name: number(row[h]) for name, h in NAMES.items() if row[h]})
        self.live = spot.pot + 2 * spot.facing
        self.opponent = OPPONENTS.get(row["Opponent"])
        self.equity, self.fold = number(row["Equity"]), number(row["Fold"])
        self.play = row["Bet"] if row["Bet"].isalpha() else None
        bet = None if self.play else number(row["Bet"])
        self.bet = bet and self.capped(spot.facing + bet * self.live if bet < 1 else bet)
        self.faces_all_in = bool(spot.stack) and spot.stack <= spot.facing
        is_last = self.faces_all_in or (spot.facing > 0 and row["Street"] == "river")
        self.is_exact = is_last and not self.bet and self.equity is not None

    def capped(self, bet):
        return min(bet, self.spot.stack or bet)

    def bets(self):
        spot, is_described = self.spot, self.opponent or self.fold is not None
        if self.faces_all_in or (spot.facing and self.play and not is_described):
            return []
        sizes = [spot.facing * m for m in MULTIPLES] if spot.facing else []
        sizes = sizes or [self.live * share for share in SHARES]
        if spot.stack and spot.stack - spot.facing <= 5 * self.live:
            sizes.append(spot.stack)
        return sorted({*map(self.capped, sizes), self.bet} - {None})

    def showdown(self, chips, equity):
        spot = self.spot
        at_risk = (spot.pot + 2 * chips) / (spot.pot + 2 * spot.stack) if spot.stack else 1
        won, lost = spot.outcomes(chips, chips)
        return equity * won + (1 - equity) * Fraction(spot.bubble**at_risk) * lost

    def betting(self, bet, folds, equity):
        taken, _ = self.spot.outcomes(bet, self.spot.facing)
        return folds * taken + (1 - folds) * self.showdown(bet, equity)

    def usual(self, bet):
        if not self.opponent:
            return root(lambda folds: self.betting(bet, folds, 0)), 0
        size = (bet - self.spot.facing) / self.live
        return [on_curve(curve, size) for curve in self.opponent]

    def figures(self, bet):
        """A row's own fold and equity belong to the size played."""
        folds, shift = self.usual(bet)
        if self.fold is not None:
            folds = max(0, min(1, self.fold + (folds - self.usual(self.bet)[0] if self.bet else 0)))
        shift -= self.usual(self.bet)[1] if self.bet else 0
        equity = self.equity or 0
        room = min(equity, 1 - equity)
        equity += max(-room, min(room, shift))
        figures = {
            "Bet": bet,
            "Folds needed": least_that_pays(lambda each: self.betting(bet, each, equity)),
            "Folds expected": folds,
        }
        if self.equity is not None:
            figures["Equity when called"] = equity
            figures["Equity needed"] = least_that_pays(lambda each: self.betting(bet, folds, each))
            if self.opponent or self.fold is not None:
                figures["EV"] = self.betting(bet, folds, equity)
        return figures


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    rows, folder = random_rows(120, seed=1), tmp_path_factory.mktemp("random")
    values = stored_values(written(folder, *lines_of(rows)))
    return [*map(Row, rows)], grades(folder, *lines_of(rows)), values


def test_only_a_last_call_or_fold_is_graded_among_typed_figures(compared):
    rows, found, _ = compared
    for row, graded in zip(rows, found, strict=True):
        grade = [graded[each] for each in ("basis", "best", "verdict", "cost")]
        if not row.is_exact:
            assert grade == ["assumed", "", "", ""], graded
            continue
        call = row.capped(row.spot.facing)
        evs = {"fold": 0, "call": row.showdown(call, row.equity)}
        best = max(evs, key=lambda play: (evs[play], play == row.play))
        assert grade[:2] == ["exact", best], graded
        if row.play:
            cost = (evs[best] - evs[row.play]) / (row.spot.pot + 2 * call)
            assert (grade[2], float(grade[3])) == (verdict_on(cost), pytest.approx(float(cost)))
    assert {each["verdict"] for each in found} >= {"", "best", "mistake"}


def test_what_each_size_needs_agrees(compared):
    rows, _, values = compared
    sizes = records(values, "Sizes")
    shown = ("Bet", "Folds needed", "Folds expected", "Equity needed", "Equity when called", "EV")
    for spot, row in enumerate(rows, 1):
        own = [each for each in sizes if each["Spot"] == spot]
        for size, bet in zip(own, row.bets(), strict=True):
            expected = {header: float(each) for header, each in row.figures(bet).items()}
            found = {header: size[header] for header in shown if size[header] != ""}
            assert found == pytest.approx(expected, abs=1e-7), vars(row)


def test_what_each_call_needs_agrees(compared):
    rows, _, values = compared
    for row, spot in zip(rows, records(values, "Spots"), strict=True):
        if call := row.capped(row.spot.facing):
            needed = root(lambda equity, row=row, call=call: row.showdown(call, equity))
            assert spot["Equity you need"] == pytest.approx(float(needed)), vars(row)


# On the river Kh7h2c3s9d, from the weakest up.
RANKED = ["QcJc", "As7s", "8c8d", "TcTd", "KcTh", "KdJd", "KsQs", "9c9h"]


@pytest.mark.parametrize("bet", [10, 60])
def test_a_river_bet_against_stated_callers_agrees(tmp_path, bet):
    cases = [(hand, least) for hand in ("8c8d", "KcTh", "KsQs") for least in (1, 3, 5, 7)]
    lines, expected = ["Hand,Board,Pot,Bet,Range,Their range"], []
    for hand, least in cases:
        held = [each for each in RANKED if each != hand]
        calling = [each for each in RANKED[least:] if each != hand]
        lines.append(f'{hand},{RIVER},30,{bet},"{",".join(calling)}","{",".join(held)}"')
        beaten = RANKED[: RANKED.index(hand)]
        called = sum(30 + bet if each in beaten else -bet for each in calling)
        betting = Fraction(30 * (len(held) - len(calling)) + called, len(held))
        cost = max(0, Fraction(30 * len(beaten), len(held)) - betting) / 30
        expected.append(("exact", verdict_on(cost), pytest.approx(float(cost))))
    found = [(r["basis"], r["verdict"], float(r["cost"])) for r in grades(tmp_path, *lines)]
    assert found == expected
    assert {"best", "mistake"} <= {verdict for _, verdict, _ in found}
