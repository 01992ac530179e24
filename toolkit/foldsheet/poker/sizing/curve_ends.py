"""Whether a bet gains only because an opponent's curve is taken to be flat beyond its ends.

Below a curve's first size a smaller bluff folds as many hands, so it always wins. Above its last, a
larger value bet is called as often. Neither says anything of the opponent.
"""

from foldsheet.formula.expression import (
    Expression,
    all_of,
    any_of,
    item,
    length,
    most,
    when,
)
from foldsheet.poker import equity_and_fold
from foldsheet.poker.entries import opponent_folds, opponent_sizes
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import played, tried
from foldsheet.poker.sizing.over_sizes import over_sizes

MARGIN = 0.02  # pots; 33% of the pot, or ⅓ rounded to a chip, is on a curve that starts at ⅓

_ROW = tried.at_this_size(equity_and_fold.curve_row)
_LAST_ROW = length(opponent_sizes)


def _folds_in(row: Expression | int) -> Expression:
    return item(opponent_folds, row, equity_and_fold.curve_column)


def _is_below(row: Expression | int) -> Expression:
    return tried.size < item(opponent_sizes, row) - MARGIN


def _is_above(row: Expression) -> Expression:
    return tried.size > item(opponent_sizes, row) + MARGIN


# The table has every opponent's sizes, and repeats a curve's ends in the rows beyond them.
_IS_BEYOND = any_of(
    _is_below(1),
    _is_above(_LAST_ROW),
    all_of(_is_below(_ROW + 1), _folds_in(_ROW + 1).equals(_folds_in(1))),
    all_of(_is_above(_ROW), _folds_in(_ROW).equals(_folds_in(_LAST_ROW))),
)
_HAS_CURVE = _folds_in(_LAST_ROW) > 0  # an opponent who is described by calls has none
_ev_on_curve = Quantity(
    tried.PREFIX + "ev_on_curve",
    when(
        played.has_opponent, when(all_of(_HAS_CURVE, _IS_BEYOND), 0, tried.tried_ev), tried.tried_ev
    ),
    "EV, if on the curve",
    Unit.GAIN,
    "The EV of this size, or 0 if it is beyond the ends of the opponent's curve.",
)
top_ev = over_sizes("top_ev_on_curve", most(_ev_on_curve), "Highest EV on the curve", Unit.GAIN)
