"""The rows of a study: which inputs are in play, with which values, and how many rows can exist."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain

import numpy as np

from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetError, InputError, warn
from foldsheet.base.options import option
from foldsheet.base.phrasing import and_more
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.poker import entries, solved
from foldsheet.poker.bet import live_pot
from foldsheet.poker.cards.showdown import showdown_in
from foldsheet.poker.facing import faces_all_in
from foldsheet.poker.inputs import ENTRIES, SLOTS, STREETS_FOR_OUTS
from foldsheet.poker.opponents import curve_tables
from foldsheet.poker.quantity import Quantity
from foldsheet.poker.rules import RULED_SLOTS, RULES, are_possible
from foldsheet.poker.solver.game import RAISE_TIMES
from foldsheet.poker.solver.solution import solutions
from foldsheet.study.cards import count_ranges, refuse_calls_without_range, spots_to_count
from foldsheet.study.combinations import CHUNK_ROWS, ONE_BLANK_SPOT, Combinations, Rows
from foldsheet.study.study import Spots, Study
from foldsheet.study.tournaments import smallest_payouts, stacks_by_row
from foldsheet.study.values.notation import Notation, decimals_for
from foldsheet.study.values.value import (
    EQUITIES,
    NO_EQUITY,
    POT_SIZED,
    USUAL,
    Value,
    Values,
    as_columns,
    as_values,
    multiples_as_shares,
    standard_bets,
    value_in,
)

# Tells the user of combinations that cannot exist.

_MOST_ROWS_NAMED = 12


def why_impossible(spot: Figures, place: Callable[[str], str] = str) -> str | None:
    """The values at fault in one spot, and the mend. `place` is how an input is called."""
    for rule in RULES:
        if not spot[rule.holds]:
            values = (_value_of(slot, spot) for slot in rule.about)
            named = (
                f"{place(slot)} {Notation().label(value)}"
                for slot, value in zip(rule.about, values, strict=True)
            )
            return f"{' with '.join(named)}. {rule.mend}"
    return None


def _value_of(slot: str, spot: Figures) -> Value:
    if slot == entries.stack.name:  # a tournament's stacks may have set it
        return Value(entries.stack, spot.number(entries.stack))
    return value_in(slot, spot.given) or USUAL[slot][0]


class ImpossibleRows:
    """Counts the rows that cannot exist, and keeps the first as an example."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._count = 0
        self._example = ""

    def add(self, example: Figures, count: int) -> None:
        place = str if self._study.sources else option
        if not self._example:
            self._example = why_impossible(example, place) or ""
            if example[faces_all_in] and "bet" in self._study.values:
                self._example += f" To call or fold, leave {place('bet')} out."
        self._count += count

    def report(self, spots_kept: Array) -> None:
        """Warn of what is left out, or refuse if that is everything."""
        if not self._count:
            return
        spots = self._study.spots
        if not spots_kept.any():
            if sources := self._study.sources:
                place = sources[0] if spots is None else f"{spots.place}, row {spots.lines[0]}"
                raise FoldsheetError(f"{place}: {self._example}")
            raise InputError(self._example)
        message = (
            f"{self._count:,} combinations cannot exist and are left out, such as {self._example}"
            if self._count > 1
            else f"1 combination cannot exist and is left out: {self._example}"
        )
        if spots is not None and not spots_kept.all():
            lines = spots.lines[~spots_kept]
            more = and_more(len(lines) - _MOST_ROWS_NAMED)
            named = ", ".join(map(str, lines[:_MOST_ROWS_NAMED]))
            rows = "rows" if len(lines) > 1 else "row"
            message += f" Nothing is left of {rows} {named}{more} of {spots.place}."
        warn(message)


ALWAYS_IN_PLAY = ("pot", "bet", "equity", "fold")
# Without outs, a street changes figures only beside these inputs.
_STREET_MATTERS = {"preflop": {"rake", "drop"}, "river": {"realisation", "facing"}}


class Grid:
    """Each spot of the list, with every combination of the values that it leaves out.

    With no list there is one spot, which leaves out everything. `assuming` replaces the
    standard values of inputs that the user did not give.
    """

    def __init__(
        self, study: Study, assuming: Values | None = None, *, is_one_spot: bool = False
    ) -> None:
        self.study = study
        refuse_calls_without_range(study)
        self.spots = spots_to_count(study) or ONE_BLANK_SPOT
        self.curves = curve_tables(study.opponents)
        self.values = _values_in_play(study, self.spots, assuming or {}, is_one_spot=is_one_spot)
        asks_for_raises = "bet" in study.values and study.spots is None and not is_one_spot
        self.combinations = Combinations(
            self.values,
            self.curves,
            self.spots,
            _listed_entries(study, self.spots, self.values),
            has_standard_bets="bet" not in {**study.values, **(assuming or {})},
            calls_all_ins=not asks_for_raises and self._may_face_all_ins(),
        )
        self._most_rows = self.combinations.counts(self.values, float).sum()
        self._refuse_if_too_large()
        self.count, self.all_ins_faced = self._count_possible_rows()

    @property
    def only_all_ins(self) -> bool:
        """Whether every row faces an all-in, and so is a call or a fold."""
        return self.all_ins_faced == self.count

    @property
    def slots(self) -> list[str]:
        """The inputs in play. Against an all-in, you have no bet and they cannot fold."""
        return [slot for slot in self.values if not (self.only_all_ins and slot in ("bet", "fold"))]

    @property
    def assumed(self) -> tuple[str, ...]:
        """The main inputs that some rows take from neither the user nor the list."""
        given = self.study.values
        return tuple(slot for slot in ALWAYS_IN_PLAY if self.values[slot] and slot not in given)

    @cached_property
    def entries(self) -> tuple[Quantity, ...]:
        """The entries that rows may fill, in the model's order."""
        idle = {entry for slot in self.values.keys() - self.slots for entry in SLOTS[slot].entries}
        filled = (ENTRIES[name] for name in ENTRIES if name in self.combinations.entry_names)
        return tuple(entry for entry in filled if entry not in idle)

    @cached_property
    def notation(self) -> Notation:
        pots = (rows[live_pot] for rows in self.combinations.walk(["pot", "facing"]))
        smallest = min(each.min(initial=math.inf, where=each > 0) for each in pots)
        notation = Notation(self.study.unit, decimals_for(float(smallest)))
        return notation.with_payouts(smallest_payouts(self.study))

    @cached_property
    def mixed_units(self) -> Array | None:
        """Each spot's unit, if they differ and so need a column of their own."""
        units = self.study.units_of(np.arange(len(self.spots)))
        return units if not self.study.unit and (units != "").any() else None

    def chunks(self, size: int = CHUNK_ROWS) -> Iterator[Rows]:
        if self.count < self._most_rows:
            return self.combinations.walk_possible(list(self.values), size)
        return self.combinations.walk(list(self.values), size)

    @cached_property
    def solved_rows(self) -> int:
        if not self._has_games:
            return 0
        return sum(int(rows[solved.is_solved].sum()) for rows in self.chunks())

    def solve(self) -> None:
        """Counts and solves all rows at once, and so on every core. Too many are refused."""
        if self._has_games:
            games = (solved.games_of(rows.figures, len(rows)) for rows in self.chunks())
            solutions(filter(None, chain.from_iterable(games)))
        has_calls = any(opponent.calls for opponent in self.study.opponents)
        count_ranges(self.spots.entries.get(entries.cards.name, ()), has_calls=has_calls)

    @property
    def _has_games(self) -> bool:
        texts = {*self.spots.entries.get(entries.cards.name, ())}
        texts |= {str(value.amount) for value in self.values.get(entries.cards.name, ())}
        return any(showdown_in(text).is_solvable for text in texts if text)

    def _may_face_all_ins(self) -> bool:
        """Whether any row without a bet of its own has a stack that their bet covers."""

        def extreme(slot: str, pick: np.ufunc) -> Array:
            offered = [float(value.amount) for value in self.values.get(slot, ())]
            own = self.spots.entries.get(slot, math.nan)
            return np.where(is_filled(own), own, pick.reduce([math.nan, *offered]))

        given = {"stack": extreme("stack", np.fmin), "facing": extreme("facing", np.fmax)}
        if "stacks" in self.values:
            invested = np.nan_to_num(extreme("invested", np.fmin))
            given = {
                "stacks": stacks_by_row(self.study),
                "invested": invested,
                "facing": given["facing"],
            }
        covers = Figures(given)
        return bool(np.any(covers[faces_all_in] & ~self.spots.have("bet")))

    def _refuse_if_too_large(self) -> None:
        if self._most_rows > limits.GRID_ROWS:
            many = [f"{len(self.spots):,} spots"] if len(self.spots) > 1 else []
            many += [
                f"{len(each):,} values of {slot}" for slot, each in self.values.items() if each[1:]
            ]
            raise InputError(
                f"The grid has {self._most_rows:,.0f} rows ({', '.join(many)}), and may have "
                f"{limits.GRID_ROWS:,}. Give fewer values, or take larger steps."
            )

    def _count_possible_rows(self) -> tuple[int, int]:
        """All rows, and those that face an all-in. It walks only the inputs that rules concern."""
        combinations = self.combinations
        weights = combinations.counts(slot for slot in self.values if slot not in RULED_SLOTS)
        kept, calls = np.zeros((2, len(self.spots)), dtype=np.int64)
        impossible = ImpossibleRows(self.study)
        for rows in combinations.walk([s for s in self.values if s in RULED_SLOTS], 4 * CHUNK_ROWS):
            wanted, possible = combinations.are_wanted(rows), are_possible(rows.figures, len(rows))
            np.add.at(kept, rows.spots[wanted & possible], 1)
            np.add.at(calls, rows.spots[wanted & possible & is_filled(rows[entries.no_raise])], 1)
            if (lost := wanted & ~possible).any():
                impossible.add(rows.spot(int(lost.argmax())), int(weights[rows.spots[lost]].sum()))
        impossible.report(kept > 0)
        return int(kept @ weights), int(calls @ weights)


def one_spot(study: Study) -> Grid:
    """A grid of one row. Left out, the bet is the pot, or the solver's raise, and has no equity."""
    is_solved_raise = "facing" in study.values and study.showdown and study.showdown.is_solvable
    bet = as_values(entries.bet_times, RAISE_TIMES) if is_solved_raise else POT_SIZED
    return Grid(study, {"bet": bet, "equity": NO_EQUITY}, is_one_spot=True)


def _values_in_play(
    study: Study, spots: Spots, assuming: Values, *, is_one_spot: bool
) -> dict[str, tuple[Value, ...]]:
    """For each input in play, the values of the rows that leave it out."""
    own = {slot: spots.have(slot) for slot in SLOTS}
    facing = np.array([value.amount for value in study.values.get("facing", USUAL["facing"])])
    if own["facing"].any():  # only the rows without a bet take standard sizes
        listed = spots.entries[entries.facing.name][own["facing"] & ~own["bet"]]
        facing = listed if (own["facing"] | own["bet"]).all() else np.append(listed, facing)
    equities = EQUITIES if study.spots is None else NO_EQUITY
    known = {**USUAL, "bet": standard_bets(facing), "equity": equities, **assuming, **study.values}

    in_play = {*ALWAYS_IN_PLAY, *study.values, *(slot for slot in SLOTS if own[slot].any())}
    has_outs = is_filled(spots.entries.get(entries.outs.name, math.nan)).any() or (
        not own["equity"].all() and entries.outs.name in as_columns(known["equity"])
    )
    listed_streets = spots.entries.get(entries.street.name, ())
    streets = {*listed_streets, *(each.amount for each in study.values.get("street", ()))}
    if has_outs:
        _refuse_outs_without_a_card(known, own)
    elif "street" not in study.values:
        known["street"] = as_values(entries.street, "")
    matters = any(
        street in streets and in_play & slots for street, slots in _STREET_MATTERS.items()
    )
    is_wanted = has_outs or matters or (is_one_spot and streets)
    in_play = in_play | {"street"} if is_wanted else in_play - {"street"}
    if "facing" not in in_play:
        known["bet"] = multiples_as_shares(known["bet"])
    return {
        slot: () if own[slot].all() else known[slot]
        for slot, declared in SLOTS.items()
        if slot in in_play and not declared.chart
    }


def _refuse_outs_without_a_card(known: Values, own: Mapping[str, Array]) -> None:
    streets = {value.amount for value in known["street"]} - {*STREETS_FOR_OUTS}
    takes_outs = own["equity"] | (entries.outs.name in as_columns(known["equity"]))
    if streets and (takes_outs & ~own["street"]).any():
        raise InputError(
            f"{option('outs')} count on the flop or the turn, and the street is {streets.pop()}. "
            f"Give {option('equity')} in their place."
        )


def _listed_entries(study: Study, spots: Spots, values: Values) -> dict[str, Array]:
    """The list's columns that are in play, and those that follow from them."""
    wanted = {entry.name for slot in values for entry in SLOTS[slot].entries}
    listed = {
        name: column
        for name, column in spots.entries.items()
        if name in wanted and is_filled(column).any()
    }
    if "facing" not in values and entries.bet_times.name in listed:
        shares = listed.get(entries.bet_share.name, math.nan)
        listed[entries.bet_share.name] = np.fmax(shares, listed.pop(entries.bet_times.name))
    folds, has_fold = study.values.get("fold", ()), spots.have("fold")
    if [value.entry for value in folds] == [entries.opponent] and has_fold.any():
        # One opponent for the whole list is also the opponent of rows with a fold of their own.
        named = listed.get(entries.opponent.name, np.array(""))
        balanced = is_filled(listed.get(entries.fold_offset.name, math.nan))
        fills = has_fold & (named == "") & ~balanced
        listed[entries.opponent.name] = np.where(fills, folds[0].amount, named)
    if entries.opponent.name in {*listed, *as_columns(values["fold"])}:
        fixed = spots.entries.get(entries.equity_fixed.name)
        if fixed is None and not spots.are_a_grid:
            fixed = np.where(spots.have("bet") & spots.have("equity"), 1, math.nan)
        if fixed is not None and is_filled(fixed).any():
            listed[entries.equity_fixed.name] = fixed
    return listed
