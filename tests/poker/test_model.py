"""The model against an exact reference, and the laws that it must keep."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from foldsheet.formula.arrays import Figures
from foldsheet.poker import bet, ev
from foldsheet.poker.model import QUANTITIES, RESULTS
from tests.support.reference import random_spot
from tests.support.spots import entries_of, figures_of

AMOUNTS = ("pot", "bet_chips", "stack", "facing", "invested", "rake_cap", "drop")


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
    return spots


@pytest.fixture(scope="module")
def exact(spots):
    return [spot.results() for spot in spots]


@pytest.fixture(scope="module")
def figures(spots):
    return Figures(entries_of(spots))


def scale_of(quantity, figures):
    return figures[bet.live_pot] if quantity.unit.is_amount else 1


def test_the_reference_has_every_result_and_meets_every_verdict(exact):
    assert list(exact[0]) == [quantity.name for quantity in RESULTS]
    assert {each["verdict"] for each in exact} == set(ev.VERDICTS)


@pytest.mark.parametrize("quantity", RESULTS[:-1], ids=lambda quantity: quantity.name)
def test_a_result_agrees_with_the_reference(quantity, figures, exact):
    expected = np.array([float(each[quantity.name]) for each in exact])
    scale = scale_of(quantity, figures)
    np.testing.assert_allclose(figures[quantity] / scale, expected / scale, 1e-10, 1e-11)


@pytest.mark.parametrize("quantity", RESULTS[:-1], ids=lambda quantity: quantity.name)
def test_a_result_that_is_zero_has_no_float_dust(quantity, figures, exact):
    assert (figures[quantity] == 0).tolist() == [each[quantity.name] == 0 for each in exact]


def test_verdicts_agree_with_the_reference_even_on_ties(figures, exact):
    assert figures[ev.verdict].tolist() == [each["verdict"] for each in exact]


def test_one_spot_gives_the_same_figures_as_a_column_of_them(spots, figures):
    for row in range(0, len(spots), 20):
        alone = figures_of(spots[row])
        assert [alone[each] for each in RESULTS] == [figures[each][row] for each in RESULTS]


def test_ev_is_zero_at_the_folds_and_at_the_equity_needed(figures):
    for entry, need in (("fold_given", ev.breakeven_fold), ("equity_given", ev.required_equity)):
        at_need = Figures({**figures.given, entry: figures[need]})[ev.ev]
        assert (at_need[figures[need] > 0] == 0).all()
        assert (at_need >= 0).all()


def test_a_bet_ties_with_a_check_at_the_folds_that_beat_it(figures):
    need = figures[ev.fold_to_beat_check]
    assert (Figures({**figures.given, "fold_given": need})[ev.gain][need > 0] == 0).all()


def test_mdf_and_the_folds_that_a_bluff_needs_sum_to_one(figures):
    np.testing.assert_allclose(figures[bet.mdf] + figures[bet.bluff_fold], 1, rtol=1e-14)


def test_a_need_is_a_share(figures):
    in_full = Figures({**figures.given, "realisation": 1})  # else no equity may be enough
    for need in (ev.breakeven_fold, ev.required_equity, ev.fold_to_beat_check):
        assert ((in_full[need] >= 0) & (in_full[need] <= 1 + 1e-12)).all()


@pytest.mark.parametrize("factor", [0.01, 1 / 3, 7, 1e6])
def test_scaling_every_amount_changes_no_share_and_no_verdict(figures, factor):
    scaled = Figures({**figures.given, **{name: figures.given[name] * factor for name in AMOUNTS}})
    assert scaled[ev.verdict].tolist() == figures[ev.verdict].tolist()
    for quantity in RESULTS[:-1]:
        np.testing.assert_allclose(
            scaled[quantity] / scale_of(quantity, scaled),
            figures[quantity] / scale_of(quantity, figures),
            atol=1e-10,
        )


def test_every_quantity_has_its_own_label_and_a_sentence():
    labels = [quantity.label for quantity in QUANTITIES.values()]
    assert len(set(labels)) == len(labels)
    assert all(quantity.meaning.endswith(".") for quantity in QUANTITIES.values())
