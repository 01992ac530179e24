from random import Random

import numpy as np
import pytest

import foldsheet
from tests.support.asking import (
    results_of,
)


@pytest.mark.parametrize(
    ("bet", "fold", "shift"),
    [
        ("10%", 0.15, 0),
        ("1/3", 0.15, 0),
        ("2/3", 0.225, -0.016),
        ("2x", 0.42, -0.08),
        ("9x", 0.42, -0.08),
    ],
)
def test_a_curve_is_straight_between_its_points_and_flat_beyond(bet, fold, shift):
    results = results_of(bet=bet, equity="30%", fold="station")
    assert (results["fold"], results["equity"]) == pytest.approx((fold, 0.3 + shift))
    assert results["check_equity"] == 0.3


def test_chips_that_they_cannot_match_scare_nobody():
    assert results_of(bet="900", stack="100", fold="station")["fold"] == pytest.approx(0.3)
    assert results_of(bet="900", stack="250", facing="50", fold="station")["fold"] == pytest.approx(
        0.3
    )


def test_offsets_and_shifts_are_points_and_stay_within_bounds():
    assert results_of(fold="balanced+10%")["fold"] == pytest.approx(0.6)
    assert results_of(fold="balanced+60%")["fold"] == 1
    assert results_of(fold="balanced-60%")["fold"] == 0
    assert results_of(bet="2x", equity="5%", fold="station")["equity"] == 0


def test_a_balanced_player_allows_for_rake_and_the_bubble():
    assert results_of(fold="balanced", rake="10%", bubble="2")["fold"] == pytest.approx(200 / 290)


@pytest.mark.parametrize("seed", range(25))
def test_opponents_with_different_sizes_keep_their_own_curves(tmp_path, seed):
    random = Random(seed)

    def curve(least_points, low, high):
        sizes = sorted(random.sample([0.25, 1 / 3, 0.5, 1, 2, 5], random.randint(least_points, 3)))
        return tuple((size, random.uniform(low, high)) for size in sizes)

    def written(points):
        return ", ".join(f'"{size}x pot" = "{100 * share}%"' for size, share in points)

    opponents = {name: (curve(1, 0, 1), curve(0, -0.2, 0.2)) for name in "abc"[seed % 3 :]}
    lines = [
        f"opponents.{name}.{key} = {{ {written(points)} }}"
        for name, curves in opponents.items()
        for key, points in zip(("fold", "equity_shift"), curves, strict=True)
        if points
    ]
    (study := tmp_path / "study.toml").write_text("\n".join(lines), encoding="utf-8")
    sizes = [0.01, 0.25, 0.3, 1 / 3, 0.5, 0.9, 1, 2, 3, 5, 50]
    rows = foldsheet.table(study, bet=[f"{s}x pot" for s in sizes], equity=0.5, fold=[*opponents])
    for name, (folds, shifts) in opponents.items():
        own = rows[rows["opponent"] == name]
        assert own["fold"].tolist() == pytest.approx(np.interp(sizes, *zip(*folds, strict=True)))
        shifted = 0.5 + np.interp(sizes, *zip(*shifts or [(1, 0)], strict=True))
        assert own["equity"].tolist() == pytest.approx(shifted)
