"""The report's four tables. Each figure is worked out on the first that has all that it needs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from foldsheet.formula.expression import (
    BLANK,
    Call,
    Constant,
    Expression,
    all_of,
    count_of,
    is_counted,
    when,
)
from foldsheet.formula.graph import names_directly_in
from foldsheet.poker import entries
from foldsheet.poker.model import simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import passive, played, totals, tried, verdict
from foldsheet.poker.sizing.over_sizes import OverSizes
from foldsheet.sizing.comparison import fixed_figures
from foldsheet.workbook.layout.checks import INVALID, check_field
from foldsheet.workbook.layout.fields import formula_field, input_field, workings
from foldsheet.workbook.layout.roles import Role
from foldsheet.workbook.layout.table import OK, Field, Table
from foldsheet.workbook.report import links
from foldsheet.workbook.report.figures import (
    AS_PLAYED,
    BEST,
    BY_SIZE,
    FINDINGS,
    ON_CALLING,
    guard_of,
    member_name,
    member_number,
    sheet_of,
    stored,
)
from foldsheet.workbook.report.inputs import BEHIND_COUNTS, WORKED_OUT, are_valid, fixed_among

MEMBER = "Member"
_MEMBER_FIELD = Field(MEMBER, Role.LABEL, Unit.TEXT, member_name, width=26)

_simplifier = lru_cache(maxsize=8)(simplifier)  # the members of a group have the same inputs


class Tables:
    """`names` are the user's short labels and `notes` the rest; `steps` give the sizes tried."""

    def __init__(
        self,
        inputs: Sequence[Quantity],
        steps: Sequence[Quantity],
        names: Sequence[Field] = (),
        notes: Sequence[Field] = (),
    ) -> None:
        self._inputs, self._steps, self._names, self._notes = inputs, steps, names, notes
        self._fixed = fixed_among(inputs)
        given = (*inputs, *steps, played.spot_number, tried.spot_above, tried.bet_above)
        self._counted = fixed_figures(frozenset(each.name for each in given))
        self._simplify = _simplifier(frozenset(each.name for each in (*given, *self._counted)))
        self._has_bets = not isinstance(self._simplify(played.was_played), Constant)
        self._has_plays = self._has_bets or passive.play in inputs
        self._summed = self._applying(totals.SUMMED)
        steps_between = workings(
            self._applying([*FINDINGS, *self._summed, *BY_SIZE]), self._simplify
        )
        self._workings = {
            title: [each for each in steps_between if sheet_of(each) == title]
            for title in (links.SPOTS, links.SIZES, links.SUMMARY)
        }

    @cached_property
    def by_title(self) -> dict[str, Table]:
        spots = self._spot_fields()
        sizes, summary = self._size_fields(spots), self._summary_fields(spots)
        on_spots = links.columns_on(links.SPOTS, spots)
        on_summary = links.columns_on(links.SUMMARY, summary)
        tables = {
            links.SUMMARY: (summary, on_spots | links.sizes_of_spot(sizes)),
            links.TOTALS: (self._total_fields(), on_summary),
            links.SPOTS: (spots, {}),
            links.SIZES: (sizes, on_spots | links.other_sizes(sizes)),
        }
        if not self._has_plays:
            del tables[links.TOTALS]
        return {title: Table(title.lower(), *table) for title, table in tables.items()}

    def _spot_fields(self) -> list[Field]:
        """What a reader edits comes first, and what can only be read comes after the notes."""
        typed = [each for each in self._inputs if each not in (*BEHIND_COUNTS, *WORKED_OUT)]
        return [
            _label(played.spot_number),
            *self._names,
            *(input_field(each, self._fixed) for each in typed),
            _check(when(are_valid(self._inputs), OK, INVALID)),
            *self._notes,
            *(self._worked_out(q, Role.LIVE) for q in self._applying([*AS_PLAYED, *ON_CALLING])),
            *self._counted_fields(per_size=False),
            *(input_field(each, self._fixed) for each in self._inputs if each in BEHIND_COUNTS),
            *(_label(each) for each in self._inputs if each in WORKED_OUT),
            *(self._worked_out(each, Role.WORKING) for each in self._workings[links.SPOTS]),
        ]

    def _size_fields(self, spots: list[Field]) -> list[Field]:
        own = [
            _label(played.spot_number),
            *self._names,
            *(input_field(each, self._fixed) for each in self._steps if each not in WORKED_OUT),
            *(self._worked_out(each, Role.LIVE) for each in BY_SIZE),
            *self._counted_fields(per_size=True),
            *(self._worked_out(each, Role.WORKING) for each in self._workings[links.SIZES]),
            *(_label(each) for each in self._steps if each in WORKED_OUT),
        ]
        return [*own, links.PLACE_FIELD, links.STATUS_FIELD, *self._borrowed(own, spots)]

    def _counted_fields(self, *, per_size: bool) -> list[Field]:
        def field(figure: Quantity) -> Field:
            if not is_counted(figure):
                return replace(input_field(figure, [figure]), role=Role.WORKING)
            header = figure.label.removesuffix(", counted") + ", counted"
            return Field(header, Role.LIVE, figure.unit, figure, name=figure, is_fixed=True)

        return [field(each) for each in self._counted if tried.is_per_size(each) == per_size]

    def _summary_fields(self, spots: list[Field]) -> list[Field]:
        of_spot = [
            entries.pot,
            *(each for each in self._inputs if each == passive.play),
            *(AS_PLAYED if self._has_bets else [played.base_equity]),
        ]
        steps = self._workings[links.SUMMARY]
        gathered = [each for each in steps if isinstance(each, OverSizes)]
        own = [
            _label(played.spot_number),
            *self._names,
            *(self._worked_out(each, Role.LIVE) for each in self._applying([verdict.verdict])),
            *(self._looked_up(each, Role.LIVE) for each in of_spot),
            *(self._worked_out(each, Role.LIVE) for each in self._applying(BEST)),
            _check(links.STATUS_OF_SPOT),
            links.PLACE_FIELD,
            *(self._worked_out(each, Role.WORKING) for each in steps if each not in gathered),
            *(self._worked_out(each, Role.WORKING, " (for totals)") for each in self._summed),
        ]
        return [
            *own,
            *self._borrowed(own, spots),
            *(formula_field(each, self._simplify, Role.WORKING) for each in gathered),
            _label(member_number),
        ]

    def _total_fields(self) -> list[Field]:
        members = links.column_of(member_number)
        sums = (
            _live(each, Call("SUMIF", (members, member_number, links.column_of(each))))
            for each in self._summed
        )
        spots = _live(totals.spots, count_of(member_number, members))
        return [_MEMBER_FIELD, spots, *sums, _label(member_number)]

    def _borrowed(self, own: list[Field], spots: list[Field]) -> list[Field]:
        """The figures of Spots that these fields use, and do not have yet."""
        wanted = {each.name for each in spots} - {each.name for each in own}
        return [
            self._looked_up(name, Role.WORKING, " (of the spot)")
            for name in names_directly_in(*(each.formula for each in own if each.formula))
            if isinstance(name, Quantity) and name in wanted
        ]

    def _applying(self, quantities: Iterable[Quantity]) -> list[Quantity]:
        """The figures that an edit can change; so not a best size in a report with no opponents."""
        return [
            each
            for each in quantities
            if not isinstance(self._simplify(each), Constant)
            and (self._has_bets or guard_of(each) is not played.was_played)
        ]

    def _worked_out(self, quantity: Quantity, role: Role, suffix: str = "") -> Field:
        field = formula_field(quantity, self._simplify, role, suffix)
        assert field.formula is not None
        holds = links.is_sound
        if guard := guard_of(quantity):  # no size of an unsound spot counts
            simple = self._simplify(guard)
            holds = simple if guard is tried.counts else all_of(links.is_sound, simple)
        formula = when(holds, field.formula, links.status if quantity == tried.standing else BLANK)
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


def _check(formula: Expression) -> Field:
    return replace(check_field(formula, links.status), name=links.status)


def _label(quantity: Quantity) -> Field:
    return replace(input_field(quantity), role=Role.LABEL)


def _live(quantity: Quantity, formula: Expression) -> Field:
    return Field(quantity.label, Role.LIVE, quantity.unit, quantity, formula, width=12)


def _width(quantity: Quantity) -> float | None:
    if quantity.unit is not Unit.TEXT:
        return None
    return {verdict.remark: 26, verdict.doubt: 24, tried.standing: 15}.get(quantity, 12)
