"""The report's four tables. A spot's figures are worked out on Spots, and a size's on Sizes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from foldsheet.analysis.sizing import passive, played, totals, tried, verdict
from foldsheet.analysis.sizing.comparison import fixed_figures
from foldsheet.formula.expression import (
    BLANK,
    ONE,
    Call,
    Constant,
    Expression,
    Name,
    Variant,
    all_of,
    count_of,
    filled,
    is_counted,
    item,
    names_directly_in,
    when,
)
from foldsheet.poker import entries
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.columns import AS_GENERATED
from foldsheet.workbook.layout.checks import (
    CARDS_CHECK,
    COUNTS_STATE,
    INVALID,
    REBUILD,
    check_field,
    counts_flag,
    every,
    generated,
    generated_input,
    unedited,
)
from foldsheet.workbook.layout.fields import NOT_TYPED, formula_field, input_field, workings
from foldsheet.workbook.layout.table import OK, Field, Role, Table
from foldsheet.workbook.report import links
from foldsheet.workbook.report.columns import (
    FINDINGS,
    SUMMARY,
    WORKED_OUT,
    are_valid,
    card_input_in,
    fixed_among,
    guard_of,
    member_name,
    member_number,
    stored,
    where_it_applies,
)

MEMBER = "Member"
_MEMBER_FIELD = Field(MEMBER, Role.LABEL, Unit.TEXT, member_name, width=26)
_MOST_ON_SUMMARY = 20
_simplifier = lru_cache(maxsize=8)(simplifier)  # the members of a group have the same inputs


class Tables:
    """`names` are the user's short labels and `notes` the rest; `steps` give the sizes tried."""

    def __init__(
        self,
        inputs: Sequence[Quantity],
        steps: Sequence[Quantity],
        names: Sequence[Field] = (),
        notes: Sequence[Field] = (),
        *,
        has_calls: bool = False,
    ) -> None:
        self._has_calls = has_calls  # whether Cards lists the hands with which opponents call
        self._inputs, self._steps, self._names, self._notes = inputs, steps, names, notes
        self._fixed = fixed_among(inputs)
        given = (*inputs, *steps, played.spot_number)
        self._counted = fixed_figures(frozenset(each.name for each in given))
        self._simplify = _simplifier(frozenset(each.name for each in (*given, *self._counted)))
        self._has_bets = not isinstance(self._simplify(played.was_played), Constant)
        self._summed = self._applying(totals.SUMMED)
        self._findings = self._applying(FINDINGS)
        self._by_size = [each for each in self._applying(tried.FIGURES) if not is_counted(each)]
        self._by_size *= bool(steps)
        self._workings = workings([*self._findings, *self._summed, *self._by_size], self._simplify)

    @cached_property
    def by_title(self) -> dict[str, Table]:
        spots = self._spot_fields()
        tables = {links.SUMMARY: self._summary_fields(spots)}
        if self._summed:
            tables[links.TOTALS] = self._total_fields(spots)
        tables[links.SPOTS] = spots
        if self._steps:
            tables[links.SIZES] = self._size_fields(spots)
        on_spots = links.columns_on_spots(spots)
        return {title: Table(title.lower(), fields, on_spots) for title, fields in tables.items()}

    def _spot_fields(self) -> list[Field]:
        """What a reader edits comes first, and what can only be read comes after the notes."""
        typed = [each for each in self._inputs if each not in (*NOT_TYPED, *WORKED_OUT)]
        labels = [*self._names, *self._notes]
        cards = [each for each in labels if card_input_in(each.header)]
        copied = [each for each in typed if each != passive.play] * bool(self._counted)
        tests = [ONE, *unedited(copied)]
        if self._has_calls and entries.opponent in copied:
            tests.append(when(filled(entries.opponent), CARDS_CHECK.equals(OK), 1))
        is_fresh = all_of(
            ONE,
            *(each.value.equals(generated(_name_of(each))) for each in cards),
            when(self._is_counted, every(tests), 1),
        )
        counts = [counts_flag(is_fresh)] if (is_fresh := self._simple(is_fresh)) != ONE else []
        state = when(are_valid(self._inputs), COUNTS_STATE if counts else OK, INVALID)
        return [
            _label(played.spot_number),
            *(replace(each, name=_name_of(each)) for each in self._names),
            *(input_field(each, self._fixed) for each in typed),
            _check(state),
            *(replace(each, name=_name_of(each)) for each in self._notes),
            *(self._worked_out(each, Role.LIVE) for each in self._findings),
            *self._counted_fields(per_size=False),
            *(input_field(each, self._fixed) for each in self._inputs if each in NOT_TYPED),
            *(_label(each) for each in self._inputs if each in WORKED_OUT),
            *self._working_fields(per_size=False),
            *(self._worked_out(each, Role.WORKING, " (for totals)") for each in self._summed),
            _label(member_number),
            *counts,
            *map(generated_input, copied),
            *map(_copy_of, cards),
        ]

    def _size_fields(self, spots: list[Field]) -> list[Field]:
        typed = [each for each in self._steps if each not in WORKED_OUT]
        copied = typed * bool(self._counted)
        of_spot = links.STATUS_OF_SPOT
        is_counted_here = when(filled(links.place), self._on_spots(self._is_counted), 0)
        is_fresh = when(is_counted_here, every(unedited(copied)), 1) if copied else ONE
        own = [
            _label(played.spot_number),
            *self._names,
            *(input_field(each, self._fixed) for each in typed),
            *(self._worked_out(each, Role.LIVE) for each in self._by_size),
            _check(when(is_fresh, of_spot, REBUILD) if copied else of_spot),
            *self._counted_fields(per_size=True),
            *self._working_fields(per_size=True),
            *(_label(each) for each in self._steps if each in WORKED_OUT),
        ]
        return [*own, links.PLACE_FIELD, *self._borrowed(own, spots), *map(generated_input, copied)]

    def _summary_fields(self, spots: list[Field]) -> list[Field]:
        on_spots = {each.name for each in spots} | {each.value for each in spots}
        wanted = [entries.pot, passive.play, *map(where_it_applies, SUMMARY)]
        shown = [each for each in wanted if each in on_spots or each in self._findings]
        return [
            _label(played.spot_number),
            *self._names[: _MOST_ON_SUMMARY - len(shown) - 3],
            *(self._looked_up(each, Role.LIVE) for each in shown),
            _check(links.STATUS_OF_SPOT),
            links.PLACE_FIELD,
        ]

    def _total_fields(self, spots: list[Field]) -> list[Field]:
        members = links.column_of(member_number)
        has_counts = any(each.name == COUNTS_STATE for each in spots)
        is_stale = count_of(Constant(REBUILD), links.column_of(links.status)) > 0

        def total(figure: Quantity) -> Field:
            """A spot that waits to be counted again would drop out of the sum unseen."""
            summed = Call("SUMIF", (members, member_number, links.column_of(figure)))
            return _live(figure, when(is_stale, REBUILD, summed) if has_counts else summed)

        count = _live(totals.spots, count_of(member_number, members))
        return [_MEMBER_FIELD, count, *map(total, self._summed), _label(member_number)]

    @property
    def _is_counted(self) -> Expression:
        """Whether a spot has figures that no formula gives."""
        return ONE if entries.stacks in self._inputs else filled(entries.cards)

    def _on_spots(self, condition: Expression) -> Expression:
        cell = item(links.column_of(entries.cards), links.place)
        return Variant("", {entries.cards.name: cell})(condition)

    def _simple(self, condition: Expression) -> Expression:
        names = [name.name for name in names_directly_in(condition) if name != entries.cards]
        return simplifier([*names, *(each.name for each in self._inputs)])(condition)

    def _counted_fields(self, *, per_size: bool) -> list[Field]:
        def field(figure: Quantity) -> Field:
            if not is_counted(figure):
                return replace(input_field(figure, [figure]), role=Role.WORKING)
            header = figure.label.removesuffix(", counted") + ", counted"
            return Field(header, Role.LIVE, figure.unit, figure, name=figure, is_fixed=True)

        return [field(each) for each in self._counted if tried.is_per_size(each) == per_size]

    def _working_fields(self, *, per_size: bool) -> list[Field]:
        shown = {each.label for each in (*self._findings, *self._by_size)}
        return [
            self._worked_out(each, Role.WORKING, " (working)" * (each.label in shown))
            for each in self._workings
            if tried.is_per_size(each) == per_size
        ]

    def _borrowed(self, own: list[Field], spots: list[Field]) -> list[Field]:
        """The figures of Spots that these fields use, and do not have yet."""
        wanted = {each.name for each in spots} - {each.name for each in own}
        return [
            self._looked_up(name, Role.WORKING, " (of the spot)")
            for name in names_directly_in(*(each.formula for each in own if each.formula))
            if isinstance(name, Quantity) and name in wanted
        ]

    def _applying(self, quantities: Iterable[Quantity]) -> list[Quantity]:
        """The figures that an edit can change; so no verdict in a report that can grade nothing."""
        return [
            each
            for each in map(where_it_applies, quantities)
            if each == verdict.basis or not isinstance(self._simplify(each), Constant)
            if self._has_bets or guard_of(each) is not played.was_played
        ]

    def _worked_out(self, quantity: Quantity, role: Role, suffix: str = "") -> Field:
        field = formula_field(quantity, self._simplify, role, suffix)
        assert field.formula is not None
        formula = field.formula
        if guard := guard_of(quantity):
            formula = when(self._simplify(guard), formula, BLANK)
        formula = when(links.is_sound, formula, BLANK)
        return replace(field, value=stored(quantity), formula=formula, width=_width(quantity))

    def _looked_up(self, quantity: Quantity, role: Role, suffix: str = "") -> Field:
        return Field(
            quantity.label + suffix,
            role,
            quantity.unit,
            stored(quantity),
            links.from_spots(quantity),
            quantity,
            width=_width(quantity),
        )


def _name_of(label: Field) -> Name:
    assert isinstance(label.value, Name)
    return label.value


def _copy_of(label: Field) -> Field:
    name = generated(_name_of(label))
    return replace(label, header=label.header + AS_GENERATED, role=Role.GENERATED, name=name)


def _check(formula: Expression) -> Field:
    return replace(check_field(formula, links.status), name=links.status)


def _label(quantity: Quantity) -> Field:
    return replace(input_field(quantity), role=Role.LABEL)


def _live(quantity: Quantity, formula: Expression) -> Field:
    return Field(quantity.label, Role.LIVE, quantity.unit, quantity, formula, width=12)


def _width(quantity: Quantity) -> float | None:
    return 12 if quantity.unit is Unit.TEXT else None
