"""The names of the calculator's cells, for each of its two lines of play."""

from foldsheet.formula.expression import ONE, Name, Variant, names_in
from foldsheet.poker import bet, entries, equity_and_fold
from foldsheet.poker.model import PLAIN_INPUTS, QUANTITIES, simplifier
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.rules import RULES
from foldsheet.workbook.layout.validity import Condition, conditions

LINES = {"": "Line A", "b_": "Line B"}  # by the prefix of their names
# Each entry that takes an input as a plain number, and that input.
INPUTS: dict[Name, Quantity] = {each.plain_entry: each for each in PLAIN_INPUTS}
_OTHER_WAYS: dict[Quantity, list[Quantity]] = {
    bet.bet: [entries.bet_share],
    equity_and_fold.equity: [entries.outs, entries.street],
}
ENTRIES: list[Quantity] = [
    *(way for each in PLAIN_INPUTS for way in (each.plain_entry, *_OTHER_WAYS.get(each, ()))),
    entries.stacks,
    entries.payouts,
]
OF_YOUR_BET = (entries.bet_chips, entries.bet_share, entries.fold_given)


def input_name(prefix: str, entry: Name) -> str:
    return f"{prefix}in_{INPUTS.get(entry, entry).name}"


def result_name(prefix: str, result: Name) -> str:
    return f"{prefix}out_{result.name}"


def call_conditions(given: list[str]) -> list[Condition]:
    """The conditions that must hold even where there is no raise."""
    others = [name for name in given if name not in (each.name for each in OF_YOUR_BET)]
    simplify, without_raise = simplifier(others), Variant("", {entries.no_raise.name: ONE})
    rules = (rule for rule in RULES if entries.bet_streets not in names_in([rule.holds]))
    return conditions(others) + [
        Condition(simplify(without_raise(rule.holds)), QUANTITIES[rule.about[0]], rule.mend, 1)
        for rule in rules
    ]
