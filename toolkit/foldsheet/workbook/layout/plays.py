"""The calculator's two lines of play, and the formulas that concern them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import (
    BLANK,
    Expression,
    Name,
    all_of,
    first_of,
    is_number,
    snap,
    when,
)
from foldsheet.formula.maths import as_maths, word_for
from foldsheet.poker import bet, entries, equity_and_fold, ev
from foldsheet.poker.model import FURTHER_RESULTS, PLAIN_INPUTS, QUANTITIES, RESULTS, simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.workbook.layout.checks import (
    EDITED,
    INVALID,
    agreement,
    cell,
    is_generated,
    unedited,
)
from foldsheet.workbook.layout.fields import simplified_formula, workings
from foldsheet.workbook.layout.table import OK
from foldsheet.workbook.layout.validity import conditions, every, first_mend

_TYPED_AS = {
    bet.bet: entries.bet_chips,
    equity_and_fold.equity: entries.equity_given,
    equity_and_fold.fold: entries.fold_given,
    bet.caller_bubble: entries.caller_bubble_given,
    equity_and_fold.check_equity: entries.check_equity_given,
}
# Each entry that has a cell, and the input that it is.
INPUTS: dict[Name, Quantity] = {_TYPED_AS.get(each, each): each for each in PLAIN_INPUTS}
ENTRIES = [_TYPED_AS.get(each, each) for each in PLAIN_INPUTS]
SHOWN = (*RESULTS, *(each for each in FURTHER_RESULTS if each.unit is not Unit.TEXT))
STATUS = cell("status")

_simplify = simplifier(entry.name for entry in ENTRIES)
WORKINGS = workings(SHOWN, _simplify)
_OTHER = "other_"  # begins the second line's names in a formula about both
_SECOND = "b_"
_SCALE = entries.pot + entries.bet_chips


@dataclass(frozen=True)
class Play:
    """A column of inputs and all that follows from them."""

    label: str
    prefix: str  # of its workbook names
    given: Mapping[str, float]

    @cached_property
    def figures(self) -> Figures:
        figures = Figures(self.given)
        return Figures({**self.given, STATUS.name: str(figures[status()])})

    def name(self, name: Name) -> str:
        if is_generated(name):
            return name.name
        if name.name.startswith(_OTHER):
            return f"{_SECOND}out_{name.name.removeprefix(_OTHER)}"
        if name in INPUTS:
            return f"{self.prefix}in_{INPUTS[name].name}"
        return f"{self.prefix}out_{name.name}"

    def beside(self, second: "Play") -> Figures:
        """With the second line's figures too, for formulas that compare them."""
        theirs = {other(each).name: second.figures[each] for each in (*SHOWN, *WORKINGS, STATUS)}
        return Figures({**self.figures.given, **theirs})


def plays(first: Mapping[str, float], second: Mapping[str, float]) -> tuple[Play, Play]:
    return Play("Line A", "", first), Play("Line B", _SECOND, second)


def plays_of(spot: Figures) -> tuple[Play, Play]:
    """A spot as plain numbers; and the same with half as much to call."""
    first = {entry.name: spot.number(entry) for entry in ENTRIES}
    first |= {
        _TYPED_AS[q].name: spot.number(q)
        for q in (bet.bet, equity_and_fold.equity, equity_and_fold.fold)
    }
    if spot[equity_and_fold.check_equity] != spot[equity_and_fold.equity]:
        first[entries.check_equity_given.name] = spot.number(equity_and_fold.check_equity)
    second = {**first, entries.bet_chips.name: spot.number(entries.facing + bet.call / 2)}
    return plays(first, second if Figures(second)[status()] == OK else first)


def other(name: Name) -> Name:
    return cell(_OTHER + name.name)


def status() -> Expression:
    return first_mend(conditions([entry.name for entry in ENTRIES]))


def if_valid(formula: Expression, otherwise: Expression | str) -> Expression:
    return when(STATUS.equals(OK), formula, otherwise)


def formula_of(quantity: Quantity) -> Expression:
    return simplified_formula(quantity, _simplify)


def in_words(quantity: Quantity) -> str:
    def word(name: Name) -> str:
        if name in (entries.caller_bubble_given, entries.check_equity_given):
            return f"“{QUANTITIES[name.name].label}”"
        return word_for(INPUTS.get(name, name))

    return as_maths(formula_of(quantity), word)


def verdict_in_words() -> Expression:
    cases = ((ev.verdict.equals(word), sentence) for word, sentence in ev.VERDICTS.items())
    return if_valid(first_of(*cases, otherwise=""), STATUS)


def difference(quantity: Quantity) -> Expression:
    gap = snap(other(quantity) - quantity)
    return when(all_of(is_number(quantity), is_number(other(quantity))), gap, BLANK)


def comparison() -> Expression:
    lead = snap(ev.ev - other(ev.ev), _SCALE)
    better = first_of(
        (all_of(ev.gain <= 0, other(ev.gain) <= 0), "Neither line gains over checking."),
        (lead > 0, "Line A has the higher EV, if both reads are right."),
        (lead < 0, "Line B has the higher EV, if both reads are right."),
        otherwise="The two lines have the same EV.",
    )
    return when(_both_valid(), better, "")


def check() -> Expression:
    pairs = [(each, each) for each in SHOWN if each != ev.verdict]
    as_generated = when(every(unedited(ENTRIES)), agreement(pairs, _SCALE), EDITED)
    return when(_both_valid(), as_generated, INVALID)


def _both_valid() -> Expression:
    return all_of(STATUS.equals(OK), other(STATUS).equals(OK))
