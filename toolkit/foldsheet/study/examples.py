"""The single spots that documents work through: the study's own, and those of its lesson."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from foldsheet.base.errors import InputError
from foldsheet.base.options import naming_keywords
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.poker import entries, streets
from foldsheet.poker.bet import size
from foldsheet.poker.cards.hands import CardsError
from foldsheet.poker.cards.showdown import Showdown, showdown_in
from foldsheet.poker.equity_and_fold import base_equity, fold, knows_check_equity
from foldsheet.poker.facing import calling_equity, facing_matched
from foldsheet.poker.inputs import ALIASES, ENTRIES, INPUTS, SLOTS, STREETS_FOR_OUTS
from foldsheet.study.cards import read_cards, refuse_incomplete_cards
from foldsheet.study.combinations import CHUNK_ROWS, Combinations
from foldsheet.study.grid import Grid, one_spot
from foldsheet.study.overrides import try_inputs
from foldsheet.study.study import Example, Study
from foldsheet.study.tournaments import REPLACED, with_tournament_checked
from foldsheet.study.values.value import (
    POT_SIZED,
    RAISE_SIZES,
    TYPICAL_EQUITY,
    Values,
    as_columns,
    makes_a_difference,
)

_STACKS = ("stack", "stacks", "payouts")
_NOT_OF_A_CALL = ("bet", "fold", "cards", "equity", "check_equity")
_TYPICAL_CALL = 0.35  # the equity of a flush draw

# For axes that the example spot has no value on, or only the plain one.
_INSTRUCTIVE = {
    entries.facing_share: 0.5,
    entries.bet_times: 3,
    entries.outs: 9,
    entries.rake: 0.05,
    entries.bubble: 1.5,
    streets.spr: 4,
    entries.streets: 2,
    entries.defenders: 2,
}


def example_spot(grid: Grid) -> Figures:
    """The first pot, the size nearest the pot and the equity nearest 20%; of all else the first."""
    study = grid.study
    if (calculator := study.example) and entries.no_raise.name not in calculator.held:
        if not study.values:
            return Figures({**grid.curves, **calculator.held})
        flags = {slot: values for slot, values in study.values.items() if not SLOTS[slot].chart}
        replaced = {entry.name for slot in flags for entry in SLOTS[slot].entries}
        kept = {name: each for name, each in calculator.held.items() if name not in replaced}
        if spot := _typical_spot(Combinations(flags, grid.curves | kept)):
            return spot
    raises = replace(grid.combinations, calls_all_ins=False)
    spot = _typical_spot(raises) or _typical_spot(_with_room_to_bet(grid, raises))
    assert spot, "a grid always has a row"
    return spot


def in_the_way_of_a_bet(grid: Grid) -> tuple[str, ...]:
    """The inputs without which a grid of nothing but all-ins has a bet, or a raise, to show."""
    has_pot = all(np.all(rows[entries.pot] > 0) for rows in grid.chunks())
    return (*_STACKS, "facing", "invested") if has_pot else _STACKS


def _with_room_to_bet(grid: Grid, combinations: Combinations) -> Combinations:
    gone = in_the_way_of_a_bet(grid)
    values = {slot: each for slot, each in combinations.values.items() if slot not in gone}
    return replace(
        combinations, values=values | {"bet": POT_SIZED if "facing" in gone else RAISE_SIZES}
    )


def first_call(grid: Grid) -> Figures | None:
    """The first spot that faces an all-in, if any does. A workbook's calculator comes first."""
    study = grid.study
    if study.example and entries.no_raise.name in study.example.held and not study.values:
        return Figures(study.example.held)
    if not grid.all_ins_faced:
        return None
    calls = (rows.only(is_filled(rows[entries.no_raise])) for rows in grid.chunks())
    return next(filter(None, calls)).spot(0)


def holds_a_hand(grid: Grid, call: Figures) -> bool:
    """Whether its equity is that of one hand, and not assumed or that of a whole range."""
    cards = showdown_in(text) if (text := call[entries.cards]) else grid.study.showdown
    if cards and cards.cards.my_range and not cards.cards.hand:
        return False
    return bool(call[knows_check_equity] or "equity" not in grid.assumed or call[base_equity])


def example_call(grid: Grid) -> Figures | None:
    """The first call, with its equity as outs or as a plain number."""
    if (spot := first_call(grid)) is None:
        return None
    unwanted = {entry.name for slot in _NOT_OF_A_CALL for entry in SLOTS[slot].entries}
    given = {n: each for n, each in spot.given.items() if n in ENTRIES and n not in unwanted}
    if is_filled(spot[entries.outs]) and not spot[knows_check_equity]:
        return Figures(given | {entries.outs.name: spot.number(entries.outs)})
    equity = spot.number(calling_equity) if holds_a_hand(grid, spot) else _TYPICAL_CALL
    return Figures(given | {entries.equity_given.name: equity})


def _typical_spot(combinations: Combinations) -> Figures | None:
    """The spot that `example_spot` describes, or None if no combination can exist."""
    values, spots = combinations.values, combinations.spots
    others = [slot for slot in values if slot not in ("bet", "equity")]
    bets = max(1, len(values.get("bet", ())))
    chunk_rows = bets * max(1, CHUNK_ROWS // bets)
    rows = next(combinations.walk_possible([*others, "bet"], chunk_rows), None)
    if rows is None:
        return None
    first = rows.spots[0]
    alike = rows.spots == first
    for entry in (entry for slot in others for entry in SLOTS[slot].entries):
        column = rows[entry]
        alike &= (column == column[0]) | ~(is_filled(column) | is_filled(column[0]))
    given = rows.spot(int(_nearest(rows[size], 1, alike).argmax())).given

    equities = as_columns(values.get("equity", ()))
    if spots.have("equity")[first]:
        names = {entry.name for entry in SLOTS["equity"].entries} & combinations.listed.keys()
        equities = {name: combinations.listed[name][[first]] for name in names}
    distances = np.abs(Figures({**given, **equities})[base_equity] - TYPICAL_EQUITY)
    nearest = distances.round(12).argmin()
    return Figures({**given, **{name: each[nearest].item() for name, each in equities.items()}})


def nearest_typical(figures: Figures, exists: Array, example: Figures) -> tuple[int, int]:
    """The row and column of the cell that is most like the example spot."""
    targets: dict[Any, float] = {}
    for entry, instructive in _INSTRUCTIVE.items():
        if np.ndim(figures.given.get(entry.name, 0)):
            is_own = entry.name in example.given and makes_a_difference(entry.name, example[entry])
            targets[entry] = example.number(entry) if is_own else instructive
    if entries.bet_times.name in example.given:
        targets.pop(entries.bet_times, None)
    if entries.facing_all_in.name in figures.given:
        faced = example.number(entries.facing if example[entries.stacks] else facing_matched)
        targets[entries.facing] = faced or example.number(entries.pot)
    targets |= {quantity: example.number(quantity) for quantity in (size, base_equity, fold)}
    chosen = exists
    for quantity, target in targets.items():
        chosen = _nearest(figures.spread(quantity, exists.shape), target, chosen)
    row, column = np.unravel_index(chosen.argmax(), exists.shape)
    return int(row), int(column)


def _nearest(figures: Array, target: float, among: Array) -> Array:
    distance = np.where(among, np.nan_to_num(np.abs(figures - target), nan=1e300), np.inf)
    return np.asarray(among & (distance <= distance.min() + 1e-12))


# Makes a spot of a lesson's example. It takes the study's game and opponents, and no more.

_IN_CHIPS = (*(slot for slot, each in SLOTS.items() if each.of_game), "caller_bubble")
_IN_PRIZES = ("stacks", "payouts", "chip")


def example_grid(study: Study, example: Example, number: int) -> Grid:
    """A grid of one row. Raises InputError with a line for each problem.

    A line begins like "example 2, pot" if one input is at fault, and else like "example 2:".
    """

    def place(name: str) -> str:
        return f"example {number}, {name}"

    game, inputs = _game(study, example.inputs), dict(example.inputs)
    keeps_unit = ("stacks" in {*game, *inputs}) == ("stacks" in _game(study, ()))
    look = replace(study.look, unit=study.unit if keeps_unit else "")
    own, problems = Study(game, opponents=study.opponents, look=look), []
    try:
        drawn = _take_cards_to_draw(inputs)
    except CardsError as error:
        drawn, problems = None, [f"{place(error.part)}: {error}"]
    own, unread = try_inputs(own, inputs, place)
    problems += unread + [f"{place(name)}: {fault}" for name, fault in _not_one_spot(own, inputs)]
    if problems:
        raise InputError("\n".join(problems))
    try:
        with naming_keywords():
            if not {"bet", "facing"} & own.values.keys():
                raise InputError("It needs your bet, or theirs as facing.")
            refuse_incomplete_cards(own, charts=())
            own = with_tournament_checked(replace(own, showdown=drawn or own.showdown))
            return one_spot(own)
    except InputError as error:
        raise InputError(f"example {number}: {error}") from None


def _take_cards_to_draw(inputs: dict[str, str]) -> Showdown | None:
    """Beside a typed equity or outs, and no range, cards are only drawn, and tell the street."""
    if not {"equity", "outs"} & inputs.keys() or {"range", "their_range"} & inputs.keys():
        return None
    texts: dict[str, str] = {name: inputs.pop(name) for name in ("hand", "board") if name in inputs}
    cards = read_cards(texts, {}) if texts else None
    if cards and cards.board:
        if "outs" in inputs and cards.street not in STREETS_FOR_OUTS:
            raise CardsError("board", "No card is to come, so give equity in place of outs.")
        if inputs.setdefault("street", cards.street).lower() != cards.street:
            raise CardsError(
                "board", f"It is the {cards.street}, and street says not. Leave street out."
            )
    return cards


def _game(study: Study, own: Container[str]) -> Values:
    """The first value of each input of the game.

    An example with its own stack or rake is in chips; one with its own stacks is in prize money.
    """
    values = {**study.lesson.game, **study.values}
    is_in_chips = any(slot in own for slot in REPLACED)
    is_in_prizes = "stacks" in own or ("stacks" in values and not is_in_chips)
    return {
        slot: values[slot][:1]
        for slot in (_IN_PRIZES if is_in_prizes else _IN_CHIPS)
        if slot in values and makes_a_difference(values[slot][0].entry.name, values[slot][0].amount)
    }


def _not_one_spot(own: Study, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        declared = INPUTS.get(ALIASES.get(name, name))
        if declared and declared.chart:
            yield name, f"It serves only the {declared.chart} chart. Leave it out."
        elif declared and (count := len(own.values.get(declared.slot, ()))) > 1:
            yield name, f"It has {count:,} values, and an example takes one."
