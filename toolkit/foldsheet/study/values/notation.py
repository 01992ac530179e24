"""Figures as people read them. This is the only place where they are rounded."""

import math
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

from foldsheet.base.phrasing import how_many
from foldsheet.formula.expression import is_blank
from foldsheet.formula.maths import MINUS
from foldsheet.poker import entries
from foldsheet.poker.cards.showdown import showdown_in
from foldsheet.poker.inputs import NO_LIMITS
from foldsheet.poker.quantity import Unit
from foldsheet.poker.tournament.icm import SEPARATOR, amounts_in, unit_in
from foldsheet.study.values.spellings import BALANCED_WORD
from foldsheet.study.values.value import Value

NONE = "none"
PRIZE_MONEY = "prize money"
_POOL_OVER_A_POT = 10  # roughly, so that prize money gets the decimals that a pot would
_VULGAR = {
    Fraction(1, 4): "¼",
    Fraction(1, 3): "⅓",
    Fraction(1, 2): "½",
    Fraction(2, 3): "⅔",
    Fraction(3, 4): "¾",
}
_SHORT_RANGE = 24  # characters; a longer one would crowd a caption, and stands in the notes
_ROOMY = Context(prec=400)
_CLEAN_DIGITS = 7  # beyond the last that is shown


def rounded(number: float, decimals: int, *, trimmed: bool = False) -> str:
    """The number as text, rounded half away from zero as a spreadsheet does, after float dust."""
    # Dust is relative to the figures that were subtracted, which may be far larger than this one.
    exact = Decimal(f"{round(float(number), decimals + _CLEAN_DIGITS):.15g}")
    figure = exact.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP, _ROOMY)
    text = f"{abs(figure):,f}"
    if trimmed and decimals:
        text = text.rstrip("0").rstrip(".")
    return MINUS + text if figure < 0 else text


def as_read(operand: str) -> float:
    """The number that a reader takes an operand to be."""
    digits = operand.replace(",", "").replace(MINUS, "-")
    return float(digits.removesuffix("%")) / (100 if digits.endswith("%") else 1)


def listed_amounts(text: str) -> str:
    """Stacks or payouts with commas in thousands, and then parted by slashes."""
    grouped = re.sub(r"(?<![\d.])\d{4,}", lambda digits: f"{int(digits[0]):,}", text)
    return text if grouped == text else grouped.replace(SEPARATOR, " / ")


def decimals_for(pot: float) -> int:
    """The decimals that amounts need beside a pot of this size."""
    if pot >= 10_000:
        return 0
    return 2 if pot >= 1 or pot <= 0 else 2 - math.floor(math.log10(pot))


@dataclass(frozen=True)
class Notation:
    unit: str = ""
    decimals: int = 2
    prizes: "Notation | None" = None  # in a tournament, that of gains

    def with_payouts(self, payouts: str) -> "Notation":
        """This notation with gains in prize money, if there are payouts. Bets stay in chips."""
        if not payouts:
            return self
        decimals = decimals_for(sum(amounts_in(payouts)) / _POOL_OVER_A_POT)
        prizes = Notation(unit_in(payouts).removesuffix("%"), decimals)
        return Notation(self.unit or "chips", self.decimals, prizes)

    def of(self, unit: Unit) -> "Notation":
        """The notation that figures of this kind are written in."""
        return self.prizes if self.prizes and unit.is_worth else self

    def heading(self, label: str, unit: Unit) -> str:
        """A column's label with the unit of its amounts, if there is one."""
        named = PRIZE_MONEY if self.prizes and unit.is_worth else self.unit
        return f"{label} ({named})" if named and unit.is_amount else label

    def figure(self, number: Any, unit: Unit, *, bare: bool = False) -> str:
        """A figure for a table: fixed decimals, no unit of amounts, and no % sign if `bare`."""
        if unit is Unit.TEXT or is_blank(number):
            return "" if is_blank(number) else str(number)
        if unit is Unit.NEED and number == 0:
            return NONE
        if unit.is_percent:
            text = _percent(number, signed=unit is Unit.POINTS)
            return text if bare else text + "%"
        if unit.is_amount:
            text = rounded(number, self.of(unit).decimals)
            return with_plus(text) if unit is Unit.GAIN else text
        if unit is Unit.ODDS:
            return rounded(number, 1) + ("" if bare else " : 1")
        return rounded(number, 1) if unit is Unit.RATIO else rounded(number, 2, trimmed=True)

    def phrase(self, number: Any, unit: Unit) -> str:
        """A figure for a sentence: an amount has its unit, and no needless .00."""
        if is_blank(number) or not unit.is_amount:
            return self.figure(number, unit)
        text = self.operand(number, unit)
        return self.of(unit)._with_unit(with_plus(text) if unit is Unit.GAIN else text)

    def amount(self, chips: float) -> str:
        return self.phrase(chips, Unit.AMOUNT)

    def share(self, share: float) -> str:
        """A share for a sentence, without a needless .0."""
        return self.operand(share, Unit.SHARE)

    def exactly(self, number: float, unit: Unit) -> str:
        """A figure that a reader will work with, so with every decimal that it has."""
        text = self.operand(number, unit, more_decimals=6)
        return self.of(unit)._with_unit(text) if unit.is_amount else text

    def operand(self, number: Any, unit: Unit, more_decimals: int = 0) -> str:
        """A figure for a sum: as short as it can be, and never a word."""
        if unit.is_percent:
            return rounded(number * 100, 1 + more_decimals, trimmed=True) + "%"
        if not unit.is_amount:
            return rounded(number, 2 + more_decimals, trimmed=True)
        text = rounded(number, self.of(unit).decimals + more_decimals, trimmed=True)
        return text + "0" if text[-2:-1] == "." else text  # cents have two digits

    def label(self, value: Value) -> str:
        """An input as it was given: "⅓ pot", "3×", "balanced +10%", "no limit"."""
        entry, amount = value.entry, value.amount
        if entry == entries.cards and amount:
            cards = showdown_in(str(amount))
            held = cards.cards.their_range
            return f"{cards.title} against {held if len(held) <= _SHORT_RANGE else 'their range'}"
        if entry in (entries.stacks, entries.payouts) and amount:
            return listed_amounts(str(amount))
        if isinstance(amount, str) or is_blank(amount):
            return str(amount) if not is_blank(amount) else NO_LIMITS.get(entry.name, "not given")
        match entry:
            case entries.bet_share | entries.facing_share:
                return _share_of_pot(amount)
            case entries.bet_times:
                return rounded(amount, 3, trimmed=True) + "×"
            case entries.bet_streets:
                return "All-in" if amount == 1 else f"{amount:g}e"
            case entries.equity_from_cards | entries.fold_from_cards:
                return "as counted"
            case entries.outs:
                return how_many(amount, "out")
            case entries.fold_offset:
                offset = f" {with_plus(rounded(amount * 100, 3, trimmed=True))}%" if amount else ""
                return BALANCED_WORD + offset
        if entry.unit.is_percent:
            return _typed_percent(amount)
        typed = rounded(amount, 4, trimmed=True)
        if not entry.unit.is_amount:
            return typed
        return self._with_unit(max(typed, self.operand(amount, entry.unit), key=len))

    def _with_unit(self, text: str) -> str:
        if (text, self.unit) == ("1", "chips"):
            return "1 chip"
        if len(self.unit) != 1 or self.unit.isalpha():
            return f"{text} {self.unit}".rstrip()
        sign = text[0] if text[0] in ("+", MINUS) else ""
        return sign + self.unit + text.removeprefix(sign)


def whole_percent(share: float) -> str:
    return rounded(share * 100, 0) + "%"


def axis_percent(share: float) -> str:
    return rounded(share * 100, 4, trimmed=True) + "%"


def with_plus(text: str) -> str:
    """A written number with a + before it, if it is above zero."""
    return text if text.startswith(MINUS) or not text.strip("0.,") else "+" + text


def _percent(share: float, *, signed: bool) -> str:
    text = rounded(share * 100, 1)
    if signed:
        return with_plus(text)
    return "<0.1" if text == "0.0" and share > 0 else text


def _typed_percent(share: float) -> str:
    """A percentage with up to three decimals if it has no more, or else with one."""
    is_short = math.isclose(share * 100, round(share * 100, 3), abs_tol=1e-9)
    return rounded(share * 100, 3 if is_short else 1, trimmed=True) + "%"


def _share_of_pot(share: float) -> str:
    nearest = Fraction(share).limit_denominator(4)
    whole, part = divmod(nearest, 1)
    if not nearest or not math.isclose(nearest, share, rel_tol=1e-9):
        return f"{_typed_percent(share)} pot"
    if nearest == 1:
        return "Pot"
    return f"{whole:,}{_VULGAR.get(part, '')}× pot" if whole else f"{_VULGAR[part]} pot"
