import re

import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.asking import (
    flags,
    spot_list,
    unit_of,
)
from tests.support.command import attempt

CARDS = {"hand": "AhKh", "board": "Qh7h2c", "range": "QQ,JJ"}


@pytest.fixture
def listed(tmp_path):
    return spot_list(tmp_path, pot=["$10", "20bb"], bet=["pot"] * 2, stack=[50, None])


def amounts(study, name):
    return foldsheet.table(study)[name].unique().tolist()


def refusal(*source, **given):
    outcome = attempt("table", *source, *flags(**given))
    assert outcome.code == 2
    return outcome.err.removeprefix("Error: ")


def test_later_inputs_replace_earlier_ones_and_none_is_not_given():
    study = foldsheet.load(pot=50, equity="20%", fold="30%")
    study = foldsheet.load(study, pot="60,100", outs=9, fold=None)
    assert [amounts(study, name) for name in ("pot", "outs", "fold")] == [[60, 100], [9], [0.3]]


def test_a_typed_unit_is_never_relabelled(tmp_path):
    assert unit_of(unit="bb", pot=30) == "bb"
    assert unit_of(unit="bb", pot="$30") == "$"
    mixed = spot_list(tmp_path, pot=["$10", 20], bet=[5, 5])
    assert foldsheet.table(mixed, unit="bb")["unit"].tolist() == ["$", "bb"]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"pot": "1,500,000"}, "Write 1500000"),
        ({"pot": "$100,10bb"}, r"^--pot is in \$ and bb"),
        ({"equity": "50/50"}, "a split or a fraction. Write 50%"),
        ({"facing": "1/2"}, "an amount, not a share"),
        ({"fold": "station"}, "describe them in a study"),
        ({"street": "fourth"}, "preflop, flop, turn or river"),
        ({"equity": 20, "hand": "AhKh", "board": "Qh7h2c"}, "--equity and --hand each"),
    ],
)
def test_a_refusal_has_a_mend_that_works(given, said):
    assert re.search(said, refusal(**given))


def test_all_bad_inputs_are_refused_at_once():
    with pytest.raises(FoldsheetError) as raised:
        foldsheet.load(pot="-1", rake_cap="lots", eqity=5)
    pot, cap, unknown = str(raised.value).splitlines()
    assert pot.startswith('pot: "-1"')
    assert cap.startswith('rake_cap: "lots"')
    assert unknown.endswith("Did you mean equity?")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"equity": 30, "outs": 9}, "--equity and --outs each give"),
        ({"equity": 30, **CARDS}, "--equity and --range each give"),
        ({"outs": 9, "hand": "AhKh"}, "--outs and --hand each give"),
        ({"pot": "$10", "bet": "5bb"}, r"--pot is in \$ and --bet is in bb"),
    ],
)
def test_inputs_that_clash(given, message):
    assert re.search(message, refusal(**given))


def test_a_unit_concerns_only_the_rows_that_take_the_value(listed):
    assert foldsheet.table(listed, stack="100bb")["stack"].tolist() == [50, 100]
    assert re.search(r"row 3 of .*spots\.csv is in bb", refusal(listed, stack="$100"))


def test_an_input_that_every_row_has_is_questioned(listed):
    with pytest.warns(FoldsheetWarning, match=r"pot does nothing, as every row of .*spots\.csv"):
        foldsheet.load(listed, pot=30)


def test_cards_give_the_equity_and_one_part_can_be_changed():
    study = foldsheet.load(**CARDS)
    assert amounts(study, "equity") == [pytest.approx(0.44007, abs=1e-5)]
    weighted = foldsheet.load(study, range=["QQ", "JJ:0.1"])
    assert amounts(weighted, "equity") == [pytest.approx(0.30168, abs=1e-5)]
    assert amounts(foldsheet.load(study, pot=5), "equity") == amounts(study, "equity")
    assert amounts(foldsheet.load(study, equity="20%"), "equity") == [0.2]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"bet": "0.5"}, "0.5 chips into a pot of 100.* 50% or 0.5x"),
        ({"rake_cap": 3}, "does nothing without rake"),
    ],
)
def test_what_can_hardly_be_meant_is_questioned(given, message):
    with pytest.warns(FoldsheetWarning, match=message):
        foldsheet.load(**given)


@pytest.mark.parametrize("given", [{"bet": "$0.5"}, {"pot": 1.5, "bet": 0.5}])
def test_a_small_bet_that_is_plainly_chips_is_not(given):
    assert amounts(foldsheet.load(**given), "bet") == [0.5]
