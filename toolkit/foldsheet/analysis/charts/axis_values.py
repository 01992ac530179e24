"""The values that a study offers to a chart, and the standard ones that stand in for the rest."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from foldsheet.analysis.charts.all_ins import as_all_ins
from foldsheet.analysis.charts.declarations import ALL_IN_CHART, CHARTS, SIZES, Axis, Chart
from foldsheet.base.errors import warn
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.formula.expression import names_in
from foldsheet.poker import bet, entries
from foldsheet.poker.equity_and_fold import fold
from foldsheet.poker.inputs import SLOTS, STREETS_FOR_OUTS
from foldsheet.poker.model import simplifier
from foldsheet.poker.rules import BLAMED_SLOTS, RULES
from foldsheet.study.examples import (
    example_call,
    example_spot,
    first_call,
    holds_a_hand,
    in_the_way_of_a_bet,
)
from foldsheet.study.grid import Grid
from foldsheet.study.study import Study
from foldsheet.study.tournaments import REPLACED
from foldsheet.study.values.value import (
    TYPICAL_EQUITY,
    USUAL,
    Value,
    as_columns,
    as_values,
    blank_of,
    distinct,
    distinct_values_in,
    multiples_as_shares,
    standard_bets,
    value_in,
)

ValuesBySlot = dict[str, tuple[Value, ...]]

MOST_FROM_A_LIST = 12  # values on an axis, and repeats of a chart
_HELD = {
    "pot": USUAL["pot"],
    "fold": USUAL["fold"],
    "equity": as_values(entries.equity_given, TYPICAL_EQUITY),
}
_EVERY_SPOT = "Every spot is in the results, and `foldsheet report` prints each."
_SHARES_OF_A_SHORT_STACK = (0.1, 0.2, 0.3, 0.4, 0.5)


def given_values(grid: Grid, chart: Chart, *, as_data: bool = False) -> ValuesBySlot:
    """The study's values that bear on a chart, so that each heading means what it says."""
    if chart.name == ALL_IN_CHART:
        return as_all_ins(_values_of_the_call(grid, chart))
    given = _offered_values(grid, chart)
    unwanted = set(chart.ignores)
    if grid.only_all_ins and any(axis.slot == "bet" for axis in chart.axes):
        warn("You face an all-in, so any chart of a bet or a raise leaves the stacks out.")
        given = {slot: given[slot] for slot in given if slot not in in_the_way_of_a_bet(grid)}
    slots = [axis.slot for axis in chart.axes]
    # An opponent would shift the equity that heads each column. A row of data gives its own.
    has_fixed_equities = "equity" in slots and "cards" not in given and not as_data
    if has_fixed_equities and fold not in names_in(chart.shows):
        unwanted.add("fold")
    if "stacks" in given and REPLACED.keys() & slots:  # a chart of bubble factors is in chips
        given["stack"] = as_values(entries.stack, example_spot(grid).number(entries.stack))
        unwanted |= {"stacks", "payouts"}
    elif "stacks" in given:
        unwanted |= REPLACED.keys()
    if "facing" in slots and "facing" not in given:
        bets = given.get("bet", ())
        if chart.rows.borrows_bets and (faced := _as_bets_faced(bets)):
            given["facing"] = faced
        elif _are_first_bets(grid.study, bets):
            unwanted.add("bet")
    return {slot: values for slot, values in given.items() if slot not in unwanted}


def inputs_recast(grid: Grid, chart: Chart) -> set[str]:
    """The slots that `given_values` turns into others, so that they count without being shown."""
    if chart.name == ALL_IN_CHART:
        return {"stack", "cards", "check_equity"} if grid.all_ins_faced else set()
    if "stacks" in grid.values and REPLACED.keys() & {axis.slot for axis in chart.axes}:
        return {"stacks", "payouts"}
    return {"bet"} if chart.rows.borrows_bets and "facing" not in grid.values else set()


def _values_of_the_call(grid: Grid, chart: Chart) -> ValuesBySlot:
    call = None if chart.name in grid.study.chart_views else example_call(grid)
    if call is None:
        return _offered_values(grid, chart)
    if grid.all_ins_faced > 1 and not grid.spots.are_a_grid and len(grid.spots) > 1:
        warn(f"The {chart.name} chart is for the first all-in of {grid.spots.place}. {_EVERY_SPOT}")
    own, typed = _values_of(call, SLOTS), grid.study.values
    if not holds_a_hand(grid, first_call(grid) or call):
        return {slot: each for slot, each in (own | dict(typed)).items() if slot != "equity"}
    is_counted = "cards" in grid.values or "check_equity" in grid.values
    return own | dict(typed) | ({"equity": own["equity"]} if is_counted else {})


def _as_bets_faced(bets: Iterable[Value]) -> tuple[Value, ...]:
    ways = {entries.bet_share.name: entries.facing_share, entries.bet_chips.name: entries.facing}
    sizes = (each for each in multiples_as_shares(bets) if each.entry.name in ways)
    return tuple(replace(each, entry=ways[each.entry.name]) for each in sizes)


def _are_first_bets(study: Study, bets: Iterable[Value]) -> bool:
    """Whether another chart shows these sizes as first bets, so that they are no raises."""
    charts = (CHARTS[name] for name in study.look.charts if name in CHARTS)
    are_shown = any(SIZES in chart.axes for chart in charts)
    return are_shown and any(each.entry in (entries.bet_share, entries.bet_chips) for each in bets)


def _offered_values(grid: Grid, chart: Chart) -> ValuesBySlot:
    """A workbook's own sheet, or else its calculator, with flags over it; or else the list."""
    study = grid.study
    axes = {axis.slot: axis for axis in chart.axes}
    if view := study.chart_views.get(chart.name):
        given = view.values()
    elif view := study.example:
        given = {slot: values for slot, values in view.values().items() if slot not in axes}
    else:
        return dict(study.values) if study.spots is None else _listed_values(grid, chart)
    return given | {
        slot: values
        for slot, values in study.values.items()
        if slot not in axes or any(_belongs(value, axes[slot]) for value in values)
    }


def values_to_try(grid: Grid, chart: Chart, given: ValuesBySlot) -> Iterator[ValuesBySlot]:
    """The values as given; then, in case no cell can exist with them, ever more of our own."""
    yield given
    example = example_spot(grid)
    setting = BLAMED_SLOTS - {"bet"}
    unruled = {slot: values for slot, values in given.items() if slot not in setting}
    for values in (given, unruled | _values_of(example, setting)):
        facings = [values]
        if chart.rows.slot == "facing" and is_filled(stack := example.number(entries.stack)):
            amounts = (float(f"{share * stack:.2g}") for share in _SHARES_OF_A_SHORT_STACK)
            facings.append(values | {"facing": distinct(as_values(entries.facing, *amounts))})
        yield from facings
        yield from ({slot: each[slot] for slot in each if slot != "bet"} for each in facings)


def values_in_use(chart: Chart, given: ValuesBySlot) -> ValuesBySlot:
    """The values that the chart's figures rest on, with standard ones for what is missing."""
    chosen = _with_standard_values(chart, given)
    named = {value.entry.name for values in chosen.values() for value in values}
    simplify = simplifier(named)
    needed = set(names_in(map(simplify, chart.shows)))
    if needed & set(SLOTS["bet"].entries) and any(axis.slot == "bet" for axis in chart.axes):
        needed |= set(names_in(simplify(rule.holds) for rule in RULES))
    in_use: ValuesBySlot = {}
    for slot, values in chosen.items():
        # Of a fold, all that matters may be the opponent's name, or that there is none.
        if used := [value.entry for value in values if value.entry in needed]:
            blank = Value(used[0], blank_of(used[0]))
            in_use[slot] = distinct(value if value.entry in needed else blank for value in values)
    return in_use


def _with_standard_values(chart: Chart, given: ValuesBySlot) -> ValuesBySlot:
    chosen = {**_HELD, **given}
    facing = [value.amount for value in chosen.get("facing", USUAL["facing"])]
    for axis in chart.axes:
        own = tuple(value for value in given.get(axis.slot, ()) if _belongs(value, axis))
        standard = standard_bets(facing) if axis is SIZES else axis.standard
        chosen[axis.slot] = distinct(axis.plain + (own or standard))
    if "bet" in chosen and "facing" not in chosen:
        chosen["bet"] = multiples_as_shares(chosen["bet"])
    if entries.outs.name in as_columns(chosen["equity"]):
        streets = (each for each in chosen.get("street", ()) if each.amount in STREETS_FOR_OUTS)
        chosen["street"] = tuple(streets) or USUAL["street"]
    elif not any(each.amount in ("preflop", "river") for each in chosen.get("street", ())):
        chosen.pop("street", None)
    return chosen


def _belongs(value: Value, axis: Axis) -> bool:
    is_no_bet = axis.slot == "facing" and not value.amount
    return axis.only in (None, value.entry) and not is_no_bet and value not in axis.plain


def _listed_values(grid: Grid, chart: Chart) -> ValuesBySlot:
    """A list's values where they are few. Many give way to standard ones, for looking up."""
    spots, given = grid.spots, grid.study.values
    columns = _with_sizes_for_amounts(grid)
    listed: ValuesBySlot = {}
    for slot in SLOTS:
        if (own := spots.have(slot)).any() and slot in grid.values:
            values = distinct_values_in(slot, columns, own, most=MOST_FROM_A_LIST + 1)
            is_assumed = slot in grid.assumed and slot != "pot"
            listed[slot] = distinct(values + (() if is_assumed else grid.values.get(slot, ())))
    axes = {axis.slot for axis in chart.axes}
    in_use = values_in_use(chart, {**given, **listed})
    repeating = (in_use.keys() & listed.keys()) - axes
    too_many = {slot for slot in axes if len(listed.get(slot, ())) > MOST_FROM_A_LIST}
    if math.prod(len(in_use[slot]) for slot in repeating) > MOST_FROM_A_LIST:
        # The other spots' sizes say nothing of the first, and a study's own values are better.
        too_many |= repeating | (axes & listed.keys() & {"bet", *given})
    if too_many:
        warn(
            f"The spots of {spots.place} differ too much for a chart of each, so the charts use "
            f"the first spot with a bet, and standard values. {_EVERY_SPOT}"
        )
    few = {
        slot: _rising(slot, values) if slot in axes else values
        for slot, values in listed.items()
        if slot not in too_many
    }
    first = _values_of(example_spot(grid), too_many - axes) if too_many else {}
    return {**given, **few, **first}


def _with_sizes_for_amounts(grid: Grid) -> Mapping[str, Array]:
    """The list's entries with bets as shares: amounts bet into different pots make no axis."""
    columns = grid.spots.entries
    chips, share = entries.bet_chips.name, entries.bet_share.name
    pots = distinct_values_in("pot", columns, grid.spots.have("pot"), most=2)
    if chips not in columns or len(pots) < 2:
        return columns
    facing = np.nan_to_num(columns.get(entries.facing.name, 0))
    sizes = Figures({"pot": columns["pot"], "facing": facing, "bet": columns[chips]})[bet.size]
    has_size = np.isfinite(sizes) & (sizes > 0)
    return {
        **columns,
        chips: np.where(has_size, math.nan, columns[chips]),
        share: np.where(has_size, _without_dust(sizes), columns.get(share, math.nan)),
    }


def _without_dust(sizes: Array) -> Array:
    """Rounds sizes, so that 0.10 into 0.30 equals 10 into 30, and a typed third."""
    twelfths = np.round(sizes * 12) / 12
    return np.where(np.isclose(sizes, twelfths, rtol=1e-12), twelfths, sizes.round(12))


def _values_of(spot: Figures, slots: Iterable[str]) -> ValuesBySlot:
    return {slot: (value,) for slot in slots if (value := value_in(slot, spot.given))}


def _rising(slot: str, values: tuple[Value, ...]) -> tuple[Value, ...]:
    ways = SLOTS[slot].entries
    return tuple(sorted(values, key=lambda value: (ways.index(value.entry), value.amount)))
