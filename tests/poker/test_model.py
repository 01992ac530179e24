"""The model against an exact reference, and the laws that it must keep."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import foldsheet
from tests.support.asking import (
    heard,
    table_of,
)
from tests.support.command import succeed
from tests.support.reference import Spot, random_spot

AMOUNTS = ("pot", "bet", "stack", "facing", "invested", "rake_cap", "drop")
RESULTS = [name for name in Spot().results() if name != "verdict"]
IN_CHIPS = {
    "matched",
    "returned",
    "steal",
    "win",
    "loss",
    "called_ev",
    "ev",
    "ev_per_point",
    "check_ev",
    "gain",
}


@pytest.fixture(scope="module")
def spots():
    """Random spots, and some of them moved on to each of the model's ties."""
    random = Random(1)
    spots = [random_spot(random) for _ in range(600)]
    for spot in spots[:200]:
        exact = spot.results()
        spots += [
            replace(spot, fold=exact["breakeven_fold"]),
            replace(spot, fold=exact["fold_to_beat_check"]),
            replace(spot, fold=exact["bluff_fold"], equity=Fraction(0)),
            replace(spot, equity=exact["required_equity"]),
            replace(spot, equity=exact["crossover_equity"]),
            replace(spot, equity=exact["loss"] / (exact["win"] + exact["loss"])),
            replace(spot, equity=Fraction(1, 2)),
        ]
    return [spot for spot in spots if 0 <= spot.equity <= 1 and 0 <= spot.fold <= 1]


@pytest.fixture(scope="module")
def exact(spots):
    return [spot.results() for spot in spots]


@pytest.fixture(scope="module")
def figures(spots, tmp_path_factory):
    return table_of(tmp_path_factory.mktemp("spots"), spots)


def in_pots(name, figures):
    live_pot = figures["pot"] + 2 * figures["facing"]
    return figures[name] / (live_pot if name in IN_CHIPS else 1)


def test_the_reference_has_every_result_and_meets_every_verdict(figures, exact):
    assert [*figures.loc[:, "size":"verdict"]] == [*exact[0]]
    assert len({each["verdict"] for each in exact}) == 6


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_agrees_with_the_reference(name, figures, exact):
    expected = figures.assign(**{name: [float(each[name]) for each in exact]})
    np.testing.assert_allclose(in_pots(name, figures), in_pots(name, expected), 1e-10, 1e-11)


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_that_is_zero_has_no_float_dust(name, figures, exact):
    assert (figures[name] == 0).tolist() == [each[name] == 0 for each in exact]


def test_verdicts_agree_with_the_reference_even_on_ties(figures, exact):
    assert figures["verdict"].tolist() == [each["verdict"] for each in exact]


def test_one_spot_gives_the_same_figures_as_a_column_of_them(spots, figures):
    names = [*RESULTS, "verdict"]
    for row in range(0, len(spots), 20):
        alone, _ = heard(foldsheet.spot, **spots[row].floats())
        assert [alone[name] for name in names] == figures.loc[row, names].tolist()


@pytest.mark.parametrize(
    ("name", "need", "result"),
    [
        ("fold", "breakeven_fold", "ev"),
        ("equity", "required_equity", "ev"),
        ("fold", "fold_to_beat_check", "gain"),
    ],
)
def test_a_need_that_is_typed_back_in_makes_a_tie(tmp_path, spots, figures, name, need, result):
    needs = zip(spots, figures[need], strict=True)
    at_need = table_of(tmp_path, [replace(spot, **{name: x}) for spot, x in needs if x <= 1])
    assert (at_need[result][at_need[name] > 0] == 0).all()
    assert (at_need[result] >= 0).all()


def test_mdf_and_the_folds_that_a_bluff_needs_sum_to_one(figures):
    np.testing.assert_allclose(figures["mdf"] + figures["bluff_fold"], 1, rtol=1e-14)


def test_a_need_is_a_share(figures):
    in_full = figures[figures["realisation"] == 1]  # else no equity may be enough
    for need in ("breakeven_fold", "required_equity", "fold_to_beat_check"):
        assert in_full[need].between(0, 1 + 1e-12).all()


@pytest.mark.parametrize("factor", [0.01, 1 / 3, 7, 1e6])
def test_scaling_every_amount_changes_no_share_and_no_verdict(tmp_path, spots, figures, factor):
    scaled = {}
    for row, spot in enumerate(spots):
        amounts = {name: x * factor for name in AMOUNTS if (x := getattr(spot, name))}
        if all(0.0001 <= each <= 1e12 for each in amounts.values()):  # as an amount must be
            scaled[row] = replace(spot, **amounts)
    assert len(scaled) > len(spots) / 2
    before, after = figures.loc[[*scaled]], table_of(tmp_path, scaled.values())
    assert after["verdict"].tolist() == before["verdict"].tolist()
    for name in RESULTS:
        np.testing.assert_allclose(in_pots(name, after), in_pots(name, before), atol=1e-10)


def test_every_column_has_its_own_label():
    line = (
        "table --format markdown --columns all --stacks 30,20,50 --payouts 2,1 --facing 5 --outs 9"
    )
    labels = [each.strip() for each in succeed(line).out.splitlines()[0].split("|")[1:-1]]
    assert len(set(labels)) == len(labels) > 50
