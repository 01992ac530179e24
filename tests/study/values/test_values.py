import math
import pickle

import numpy as np

from foldsheet.poker import entries
from foldsheet.study.values.value import (
    Value,
    as_columns,
    distinct,
    distinct_values_in,
    first_alike,
    values_in,
)

FOLDS = (
    Value(entries.fold_given, 0.4),
    Value(entries.opponent, "a"),
    Value(entries.fold_offset, 0),
)


def test_values_are_the_same_whatever_their_unit_but_not_whatever_their_kind():
    assert Value(entries.pot, 5, "$") == Value(entries.pot, 5.0)
    assert Value(entries.bet_share, 2) != Value(entries.bet_times, 2)


def test_no_limit_is_one_value_however_it_was_made():
    none = Value(entries.stack, math.nan)
    copies = [none, Value(entries.stack, float("nan")), pickle.loads(pickle.dumps(none))]
    assert distinct(copies) == (none,)


def test_values_of_several_kinds_become_columns_and_come_back():
    columns = as_columns(FOLDS)
    assert columns["opponent"].tolist() == ["", "a", ""]
    assert values_in("fold", columns) == FOLDS
    assert values_in("pot", columns) == ()


def test_different_values_keep_the_order_in_which_they_first_appear():
    columns = as_columns([FOLDS[place] for place in (2, 2, 0, 2, 1, 0)])
    assert distinct_values_in("fold", columns) == (FOLDS[2], FOLDS[0], FOLDS[1])
    assert distinct_values_in("fold", columns, most=2) == (FOLDS[2], FOLDS[0])
    assert distinct_values_in("fold", columns, np.arange(6) > 3) == (FOLDS[1], FOLDS[0])


def test_rows_are_alike_only_if_every_column_is():
    columns = [np.array([5, math.nan, 5, math.nan, 5]), np.array(["a", "b", "b", "b", "a"])]
    assert first_alike(columns).tolist() == [0, 1, 2, 1, 0]
