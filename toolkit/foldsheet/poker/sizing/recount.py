"""Whether an edit in a report's workbook has left its counted folds and equities behind.

A spreadsheet cannot count cards. So the report keeps what they were counted for, and compares.
"""

from foldsheet.formula.expression import all_of, any_of, filled, most, negate, snap, when
from foldsheet.poker import entries
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import played, tried
from foldsheet.poker.sizing.over_sizes import over_sizes

_RATE = when(filled(entries.fold_from_cards), 0, tried.fold_rate)
opponent = Quantity(
    "opponent_when_counted",
    entries.opponent,
    "Opponent when counted",
    Unit.TEXT,
    "The opponent for whom folds and equities were counted.",
)
size = Quantity(
    tried.PREFIX + "size_when_counted",
    tried.size,
    "Size when counted",
    Unit.SIZE,
    "The size for which folds and equities were counted.",
)
rate = Quantity(
    tried.PREFIX + "rate_when_counted",
    _RATE,
    "Fold rate when counted",
    Unit.SHARE,
    "The share of their range that was to fold when folds and equities were counted.",
)
KEPT = (opponent, size, rate)  # a workbook holds these as values

_HAS_MOVED = any_of(
    negate(snap(tried.size - size).equals(0)),
    negate(snap(_RATE - rate).equals(0)),
    negate(entries.opponent.equals(opponent)),
)
_is_stale = Quantity(
    tried.PREFIX + "is_stale",
    when(filled(tried.counted_fold), when(_HAS_MOVED, 1, 0), 0),
    "Changed since counted",
    Unit.COUNT,
    "1 if the size, the fold or the opponent was edited after the cards were counted.",
)
is_due = all_of(
    played.has_cards, over_sizes("any_stale", most(_is_stale), "Any changed", Unit.COUNT) > 0
)
counts_are = Quantity(
    "counts_are",
    when(played.has_cards, when(is_due, "out of date", "counted"), ""),
    "Folds and equities",
    Unit.TEXT,
    "“counted” if they come from the cards. After an edit to a size, a fold or the opponent they "
    "are “out of date”: run foldsheet report on this workbook to count them again.",
)
