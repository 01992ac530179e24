import re
from itertools import product
from random import Random

import pytest

import foldsheet
from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.asking import (
    OPPONENTS,
    flags,
    heard,
    rows_of,
    spot_list,
)
from tests.support.command import attempt, succeed


def table(*names, source=OPPONENTS, **inputs):
    return rows_of(foldsheet.table(source, **inputs), *names)


def assumed(*arguments):
    """The inputs that the command says it has assumed."""
    said = succeed("table --format csv", *arguments).err
    return re.findall(r"(?:Assumed:|;) (\w+)", said)


def test_the_grid_is_every_combination_in_the_order_given():
    inputs = {"pot": "100,60", "bet": "40,10,25", "equity": "0%..20%:10%", "fold": "35%,50%"}
    expected = list(product([100, 60], [40, 10, 25], [0, 0.1, 0.2], [0.35, 0.5]))
    assert table(*inputs, **inputs) == expected
    assert assumed(*flags(**inputs)) == []


def test_with_no_inputs_the_standard_values_are_assumed():
    sizes = [1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1, 1.25, 1.5, 2]
    equities = [percent / 100 for percent in range(0, 41, 5)]
    expected = product([100], sizes, equities, [0.5])
    assert table("pot", "size", "equity", "fold") == [*map(pytest.approx, expected)]
    assert assumed() == ["pot", "bet", "equity", "fold"]


def test_a_job_may_assume_other_values_but_the_user_has_the_last_word():
    spot = foldsheet.spot(fold="10%")
    assert (spot["bet"], spot["equity"], spot["fold"]) == (100, 0, 0.1)


def test_standard_sizes_are_shares_for_a_bet_and_multiples_for_a_raise():
    rows = table("facing", "bet", facing="0,10", equity="0%")
    assert [amount for facing, amount in rows if facing] == [20, 25, 30, 40]
    assert len(rows) == 13


def test_a_multiple_is_of_the_pot_until_there_is_a_bet_to_raise(tmp_path):
    assert table("bet", bet="2x,200%", equity="0%") == [(200,)]
    assert table("bet", bet="2x", facing="0,10", equity="0%") == [(200,), (20,)]
    assert table("bet", source=spot_list(tmp_path, bet=["2x", "pot"])) == [(200,), (100,)]


def is_impossible(row):
    """Whatever flags may fill its empty cells."""
    _, bet, _, _, stack, facing = row
    return bool(bet and facing and min(bet, stack or bet) <= facing)


@pytest.mark.parametrize("seed", range(40))
def test_a_list_takes_every_combination_of_what_each_row_leaves_out(tmp_path, seed):
    random = Random(seed)
    choices = {
        "pot": [20, 45, 100, 0],
        "bet": [10, 30, 75],
        "equity": [0, 0.2, 0.35],
        "fold": [0.3, 0.5],
        "stack": [25, 500],
        "facing": [0, 20, 40],
    }
    given = {name: random.sample(each, random.randint(1, 2)) for name, each in choices.items()}
    count = random.randint(1, 5)
    columns = {  # a list may not have a pot of 0 without a bet to face
        name: [random.choice(each[:3]) if random.random() < chance else None for _ in range(count)]
        for name, each in choices.items()
        for chance in [random.choice([0, 0.5, 1])]
    }
    every = []
    for row in range(count):
        own = {n: given[n] if columns[n][row] is None else [columns[n][row]] for n in choices}
        for pot, size, *reads, stack, facing in product(*own.values()):
            if stack > facing or columns["bet"][row]:
                every.append((pot, size, *reads, stack, facing))
            elif size == own["bet"][0]:  # an all-in is one call, with no bet
                every.append((pot, None, *reads, stack, facing))
    possible = [
        each
        for each in every
        if (each[1] is None or min(each[1], each[4]) > each[5]) and each[0] + each[5]
    ]
    study = spot_list(tmp_path, note=["a"] * count, **columns)
    if any(map(is_impossible, zip(*columns.values(), strict=True))) or not possible:
        with pytest.raises(FoldsheetError):
            heard(table, source=study, **given)
        return
    rows, said = heard(table, *choices, source=study, **given)
    left_out = [int(each.split()[0]) for each in said if "cannot exist" in each]
    assert left_out == [len(every) - len(possible)] * (possible != every)
    shown = [(*row[:3], None if row[1] is None else row[3], *row[4:]) for row in possible]
    assert rows == shown


def test_a_long_grid_loses_only_the_rows_that_cannot_exist():
    pots, bets, facings = range(1, 301), range(10, 110), (50, 0, 20)
    with pytest.warns(FoldsheetWarning, match="^15,600 combinations cannot exist"):
        rows = table("pot", "bet", "facing", pot=pots, bet=bets, equity=0, facing=facings)
    assert rows == [each for each in product(pots, bets, facings) if each[1] > each[2]]


def test_a_row_of_a_list_with_no_bet_takes_the_standard_sizes_and_no_equity(tmp_path):
    study = spot_list(tmp_path, pot=[10, 20, 30], bet=[5, None, None], facing=[None, None, 10])
    assert table("pot", "equity", source=study) == [(10, 0)] + [(20, 0)] * 9 + [(30, 0)] * 4
    assert assumed(study) == ["bet", "equity", "fold"]


def test_an_equity_listed_beside_its_bet_is_not_shifted_again(tmp_path):
    study = spot_list(tmp_path, bet=["200%", None], equity=[0.3, 0.3])
    rows = table("equity", source=study, fold="station", bet="2x")
    assert rows == [(0.3,), (pytest.approx(0.22),)]


def test_one_opponent_also_serves_rows_with_a_fold_of_their_own(tmp_path):
    study = spot_list(tmp_path, pot=[100] * 3, fold=[0.9, "balanced", None])
    rows = table("opponent", "fold", source=study, fold="station", bet="pot")
    assert rows == [("station", 0.9), ("", 0.5), ("station", 0.3)]


@pytest.mark.filterwarnings("ignore:.*does nothing")
def test_a_street_is_in_play_only_beside_outs(tmp_path):
    assert len(table("pot", street="flop,turn")) == 81
    assert len(table("pot", street="flop,turn", outs=9)) == 18
    study = spot_list(tmp_path, bet=["pot"], equity=[0.2], outs=[None])
    assert len(table("pot", source=study, street="flop,turn")) == 1


@pytest.mark.filterwarnings("ignore:.*does nothing")
def test_the_input_of_one_chart_adds_no_rows():
    assert len(table("pot", defenders="2,3", spr="1,4", streets="2,3")) == 81


def test_what_cannot_exist_is_counted_with_an_example():
    with pytest.warns(FoldsheetWarning) as caught:
        rows = table("bet", bet="40,50,150", facing="50", equity="0%,10%,20%")
    assert str(caught[0].message) == (
        "6 combinations cannot exist and are left out, such as bet 40 with facing 50. "
        "A raise must be to more than their bet."
    )
    assert rows == [(150,)] * 3


def test_a_row_of_which_nothing_is_left_is_named(tmp_path):
    with pytest.warns(FoldsheetWarning, match=r"Nothing is left of row 3 of .*spots\.csv"):
        table(source=spot_list(tmp_path, bet=[90, 10]), facing="20")


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"pot": 0}, "--pot 0 with --facing 0. The pot must be above 0"),
        ({"invested": 1}, "--invested 1 with --facing 0. What you already have in"),
        (
            {"stack": 50, "facing": 50, "bet": 90},
            "--stack 50 with --facing 50. The stack must be more",
        ),
        ({"bet": "jam"}, "--bet All-in. An all-in or a geometric size needs a stack."),
        ({"bet": "1x", "facing": 0.1}, "--bet 1× with --facing 0.10. A raise must be"),
    ],
)
def test_a_grid_with_nothing_left_is_refused(inputs, message):
    outcome = attempt("table", *flags(**inputs))
    assert outcome.code == 2
    assert message in outcome.err


def test_an_impossible_file_is_a_bad_file_and_not_a_bad_flag(tmp_path):
    (path := tmp_path / "game.toml").write_text("grid.pot = 0", encoding="utf-8")
    outcome = attempt("table", path)
    assert outcome.code == 1
    assert "game.toml: pot 0" in outcome.err


def test_too_large_a_grid_is_refused_with_its_count_even_beyond_64_bits():
    many = "1..10000:1"
    with pytest.raises(
        FoldsheetError, match=r"900,000,000 rows \(10,000 values of pot, .* 50,000,000"
    ):
        foldsheet.table(pot=many, bet="1%..10000%:1%")
    with pytest.raises(FoldsheetError, match="Give fewer values"):
        foldsheet.table(pot=many, stack=many, facing=many, invested=many, rake_cap=many, rake="5%")


@pytest.mark.parametrize(
    ("pots", "decimals"), [("100", 2), ("0.07,100", 4), ("25000", 0), ("0,25000", 0)]
)
def test_amounts_have_the_decimals_that_the_smallest_pot_needs(pots, decimals):
    shown = succeed("table --columns pot --bet pot --equity 0 --pot", pots).out.split()[-1]
    assert len(shown.partition(".")[2]) == decimals
