"""The report's four tables. A figure is worked out on Sizes if it changes with the size."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from foldsheet.formula.expression import (
    BLANK,
    Call,
    Constant,
    Expression,
    Name,
    all_of,
    count_of,
    when,
)
from foldsheet.formula.graph import names_in, parts
from foldsheet.poker import entries
from foldsheet.poker.bet import bet, size
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.sizing import best, played, totals, tried
from foldsheet.workbook.checks import INVALID, check_field
from foldsheet.workbook.fields import formula_field, input_field, workings
from foldsheet.workbook.report import links
from foldsheet.workbook.report.inputs import are_valid
from foldsheet.workbook.styles import Role
from foldsheet.workbook.table import OK, Field, Table
from foldsheet.workbook.validity import simplifier

member_number = Quantity(
    "member_number", BLANK, "Member number", Unit.COUNT, "Whose totals the spot counts towards."
)

_AS_PLAYED = (bet, size, played.breakeven_fold, played.fold, played.gain, played.gain_in_pots)
_BEST = (best.best_line, best.best_bet, best.best_size, best.best_ev)
FINDINGS = (*_AS_PLAYED, *_BEST, best.given_up, best.given_up_in_pots, *best.CAUTIONS, best.missing)
BY_SIZE = (
    tried.standing,
    tried.bet,
    tried.size,
    tried.breakeven_fold,
    tried.fold,
    tried.equity,
    tried.tried_ev,
    tried.gain,
)
_NEED_A_BET = {name for name in names_in(_AS_PLAYED) if bet in names_in([name])}
_ALWAYS_WORKED_OUT = (tried.asked, tried.bet, tried.standing)


class Tables:
    """`names` are the user's short labels and `notes` the rest; `steps` give the sizes tried."""

    def __init__(
        self,
        inputs: Sequence[Quantity],
        steps: Sequence[Quantity],
        names: Sequence[Field],
        notes: Sequence[Field],
        spots: int,
    ) -> None:
        self._inputs, self._steps, self._names, self._notes = inputs, steps, names, notes
        self._count = spots
        given = (*inputs, *steps, played.spot_number, tried.spot_above, tried.bet_above)
        self._simplify = simplifier(each.name for each in given)
        self.has_bets = not isinstance(self._simplify(played.was_played), Constant)
        self._findings = [each for each in FINDINGS if self._applies(each)]
        self._summed = [each for each in totals.SUMMED if self._applies(each)]
        shown = [*self._findings, *self._summed, *BY_SIZE]
        self._workings = workings(shown, self._simplify)

    @cached_property
    def spots(self) -> Table:
        return Table("spots", self._spot_fields, links.sizes_of_spot(self._size_fields))

    @cached_property
    def sizes(self) -> Table:
        outside = self._spot_columns | links.size_above(self._size_fields)
        return Table("sizes", self._size_fields, outside)

    @cached_property
    def summary(self) -> Table:
        shown = [entries.pot, *([] if self.has_bets else [played.base_equity]), *self._findings]
        fields = [
            _fixed(played.spot_number),
            *self._names,
            *(self._looked_up(each, Role.LIVE) for each in shown if self._applies(each)),
            replace(check_field(links.STATUS_OF_SPOT, links.status), name=links.status),
            links.PLACE_FIELD,
        ]
        return Table("summary", fields, self._spot_columns)

    def totals(self, member: Field) -> Table:
        members = links.on_spots(member_number)
        fields = [member, _live(totals.spots, count_of(member_number, members))]
        fields += [
            _live(each, Call("SUMIF", (members, member_number, links.on_spots(each))))
            for each in self._summed
        ]
        return Table("totals", [*fields, _fixed(member_number)], self._spot_columns)

    @cached_property
    def _spot_fields(self) -> list[Field]:
        typed = [
            _fixed(each) if each == played.equity_assumed else input_field(each)
            for each in self._inputs
        ]
        check = check_field(when(are_valid(self._inputs), OK, INVALID), links.status)
        steps = (each for each in self._workings if not tried.is_per_size(each))
        return [
            _fixed(played.spot_number),
            *self._names,
            *typed,
            replace(check, name=links.status),
            *self._notes,
            *(self._worked_out(each, Role.LIVE) for each in self._findings),
            *(self._worked_out(each, Role.WORKING) for each in steps),
            *(self._worked_out(each, Role.WORKING, " (for totals)") for each in self._summed),
            _fixed(member_number),
        ]

    @cached_property
    def _size_fields(self) -> list[Field]:
        steps = filter(tried.is_per_size, self._workings)
        shown = [self._worked_out(each, Role.LIVE) for each in BY_SIZE]
        worked = [self._worked_out(each, Role.WORKING) for each in steps]
        used = _directly_in(each.formula for each in (*shown, *worked) if each.formula)
        spot_figures = {each.name for each in self._spot_fields} - {played.spot_number}
        borrowed = [n for n in used if isinstance(n, Quantity) and n in spot_figures]
        return [
            _fixed(played.spot_number),
            *self._names,
            *(
                _fixed(each) if each == tried.as_played else input_field(each)
                for each in self._steps
            ),
            *shown,
            *worked,
            links.PLACE_FIELD,
            Field(
                "State of the spot",
                Role.WORKING,
                Unit.TEXT,
                links.status,
                links.STATUS_OF_SPOT,
                links.status,
            ),
            *(self._looked_up(each, Role.WORKING, " (of the spot)") for each in borrowed),
        ]

    @cached_property
    def _spot_columns(self) -> dict[str, str]:
        return links.columns_of_spots(self._spot_fields, self._count)

    def _applies(self, quantity: Quantity) -> bool:
        """Not if it is the same whatever is typed, such as a best size with no opponents."""
        if quantity in _NEED_A_BET and not self.has_bets:
            return False
        if quantity == best.best_ev and entries.opponent not in self._inputs:
            return False
        return not isinstance(self._simplify(quantity), Constant)

    def _needs(self, quantity: Quantity) -> list[Expression]:
        """What must hold, beside sound inputs, for the figure to mean anything."""
        if quantity in _NEED_A_BET:
            return [played.was_played]
        needs = [best.has_best] if quantity == best.best_ev else []
        if tried.is_per_size(quantity) and quantity not in _ALWAYS_WORKED_OUT:
            needs.append(tried.counts)
        return needs

    def _stored(self, quantity: Quantity) -> Expression:
        needs = self._needs(quantity)
        return when(all_of(*needs), quantity, BLANK) if needs else quantity

    def _worked_out(self, quantity: Quantity, role: Role, suffix: str = "") -> Field:
        field = formula_field(quantity, self._simplify, role, suffix)
        assert field.formula is not None
        needs = list(map(self._simplify, self._needs(quantity)))
        working = field.formula
        if quantity in best.OVER_SIZES:
            # Unless counted first, the first cell can go missing when LibreOffice uses threads.
            working = when(Call("COUNT", parts(working)) > 0, working, 0)
        if tried.counts not in self._needs(quantity):  # no size of an unsound spot counts
            needs.insert(0, links.is_sound)
        otherwise = links.status if quantity == tried.standing else BLANK
        formula = when(all_of(*needs) if needs[1:] else needs[0], working, otherwise)
        return replace(field, value=self._stored(quantity), formula=formula, width=_width(quantity))

    def _looked_up(self, quantity: Quantity, role: Role, suffix: str = "") -> Field:
        return Field(
            quantity.label + suffix,
            role,
            quantity.unit,
            self._stored(quantity),
            links.from_spots(quantity),
            quantity,
            width=_width(quantity),
        )


def _directly_in(expressions: Iterable[Expression]) -> dict[Name, None]:
    found: dict[Name, None] = {}
    for each in expressions:
        found |= {each: None} if isinstance(each, Name) else _directly_in(parts(each))
    return found


def _fixed(quantity: Quantity) -> Field:
    return replace(input_field(quantity), role=Role.LABEL)


def _live(quantity: Quantity, formula: Expression) -> Field:
    return Field(quantity.label, Role.LIVE, quantity.unit, quantity, formula, width=12)


def _width(quantity: Quantity) -> float | None:
    if quantity.unit is not Unit.TEXT:
        return None
    return 27 if quantity == best.missing else 14
