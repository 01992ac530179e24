"""The Results sheet: a row for each combination, each result both as generated and live."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.formula.expression import ZERO, Call, Constant, Name, filled, when
from foldsheet.formula.graph import names_in
from foldsheet.poker import entries
from foldsheet.poker.bet import bet
from foldsheet.poker.equity_and_fold import equity, fold
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.model import PLAIN_INPUTS, QUANTITIES, as_shown, simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.columns import AS_GENERATED
from foldsheet.study.grid import Grid
from foldsheet.workbook.layout import game
from foldsheet.workbook.layout.checks import (
    CHECK,
    EDITED,
    INVALID,
    MISMATCH,
    STATE,
    agreement,
    check_field,
    generated,
    generated_input,
    unedited,
    unless_broken,
)
from foldsheet.workbook.layout.fields import (
    RENAMED,
    behind_counts,
    formula_field,
    has_own_formula,
    input_field,
    label_fields,
    label_name,
    workings,
)
from foldsheet.workbook.layout.names import RESULTS_KEY, RESULTS_TITLE, UNIT_HEADER
from foldsheet.workbook.layout.roles import Role
from foldsheet.workbook.layout.table import OK, Field, Table
from foldsheet.workbook.layout.validity import all_hold, conditions, every
from foldsheet.workbook.write.book import Book, Chunk
from foldsheet.workbook.write.placing import columns_of, place_table

LIVE = " (live)"
MOST_ROWS_WITH_WHOLE_GAME = 5000
_CHUNK_ROWS = 4096
_CAN_RAISE = "Can raise"
_RAISE_STATE = Name("raise_state", when(filled(entries.no_raise), "", OK))
_INPUTS_STATE = Name("inputs_state", Constant(OK))


def add_results(book: Book, grid: Grid, shown: Sequence[Quantity]) -> None:
    sheet = book.add_sheet(
        RESULTS_TITLE, "A row for each combination of the inputs, to filter and sort."
    )
    labels = _labels(grid)
    # An input that is asked for by name gets a cell even if it is not in play.
    unused = (SLOTS[q.name] for q in shown if q in PLAIN_INPUTS and q.name not in grid.values)
    asked = {slot.entries[0] for slot in unused}
    inputs = [entry for entry in ENTRIES.values() if entry in grid.entries or entry in asked]
    added = _game_entries_to_add(book, grid, inputs, shown)
    constants = game_constants(grid)
    followed = [
        e for e in (*inputs, *added) if game.follows(book.game, e, constants.get(e.name, ()))
    ]
    table = results_table(inputs, shown, labels, added, followed)
    place_table(sheet, table, 1, grid.count, _chunks(grid, labels, added), filtered=True)
    typed = table.fields[: len(labels) + len(inputs)]
    sheet.freeze(2, len(typed) + 1 if sheet.width(1, len(typed)) < 60 else 1)
    sheet.print_as(grid.count + 1, columns_of(table, CHECK)[0], header=range(1, 2))


def results_table(
    in_play: Sequence[Quantity],
    shown: Sequence[Quantity],
    labels: Sequence[tuple[str, Array]] = (),
    added: Sequence[Quantity] = (),
    followed: Collection[Quantity] = (),
) -> Table:
    """The `added` inputs stand among the workings. The `followed` ones follow the Game sheet."""
    inputs = [*in_play, *added]
    given = [entry.name for entry in inputs]
    simplify = simplifier(given)
    # An input that is typed in another way, such as a bet as a share, is shown as the number too.
    resolved = [each for each in (bet, equity, fold) if has_own_formula(each, simplify)]
    has_column = (*inputs, bet, equity, fold, entries.outs, entries.street, entries.opponent)
    results = [each for each in shown if each not in has_column]
    fixed = behind_counts([*resolved, *results], simplify)

    def typed(entry: Quantity) -> Field:
        is_followed = entry in followed and entry not in fixed
        return replace(
            input_field(entry, fixed), formula=game.following(entry) if is_followed else None
        )

    def gated(field: Field) -> Field:
        """A row that faces an all-in has no figures of a raise."""
        assert isinstance(field.value, Quantity)
        is_of_raise = as_shown(field.value) != field.value or SLOTS["bet"].is_among(
            [n.name for n in names_in([simplify(field.value)])]
        )
        return (
            replace(field, gate=_RAISE_STATE)
            if is_of_raise and entries.no_raise in inputs
            else field
        )

    fields = list(map(typed, in_play))
    fields += [gated(formula_field(each, simplify, Role.LIVE)) for each in resolved]
    pairs = []
    for each in results:
        live = formula_field(each, simplify, Role.LIVE, LIVE)
        copy = Field(each.label, Role.GENERATED, each.unit, each, name=generated(each))
        fields += [gated(copy), gated(live)]
        pairs.append((each, live.name or each))

    agrees = agreement(pairs, entries.pot + Call("N", (simplify(bet),)))
    state = when(every(unedited(inputs)), OK, EDITED)
    if kept := unedited(entry for entry in inputs if entry in fixed):
        state = when(every(kept), state, MISMATCH)
    state = when(all_hold(conditions(given)), state, INVALID)
    check = when(_INPUTS_STATE.equals(OK), agrees, _INPUTS_STATE)
    is_invalid = _INPUTS_STATE.equals(INVALID)  # which explains any error in its row
    check = when(Call("IFERROR", (is_invalid, ZERO)), INVALID, unless_broken(check, fields))
    fields += [check_field(check, Constant(OK)), *map(typed, added)]
    steps = workings([*resolved, *results], simplify)
    fields += [gated(formula_field(each, simplify, Role.WORKING)) for each in steps]
    if entries.no_raise in inputs:
        can_raise = _RAISE_STATE.definition
        fields.append(
            Field(_CAN_RAISE, Role.WORKING, Unit.TEXT, can_raise, can_raise, _RAISE_STATE)
        )
    fields.append(
        Field(STATE, Role.WORKING, Unit.TEXT, Constant(OK), state, _INPUTS_STATE, width=14)
    )
    fields += map(generated_input, inputs)
    return Table(
        RESULTS_KEY, [*label_fields(labels, _reserved_headers()), *fields], follows_game=True
    )


def game_constants(grid: Grid) -> dict[str, float]:
    """The inputs of the game that are the same in every row."""
    constants = {}
    for entry in game.ENTRIES:
        values = [value.amount for value in grid.values.get(entry.name, ())]
        listed = grid.spots.entries.get(entry.name, np.array([]))
        distinct = np.unique([*values, *listed[is_filled(listed)]] or [game.LEFT_OUT[entry.name]])
        if len(distinct) == 1:
            constants[entry.name] = float(distinct[0])
    return constants


def _game_entries_to_add(
    book: Book, grid: Grid, inputs: Sequence[Quantity], shown: Sequence[Quantity]
) -> list[Quantity]:
    """The game's unused inputs, so that rows follow once they are set. Each slows every row."""
    if not book.game or grid.count > MOST_ROWS_WITH_WHOLE_GAME:
        return []
    wanted: list[Quantity] = [entry for entry in game.ENTRIES if entry not in inputs]
    simplify = simplifier(entry.name for entry in (*inputs, *wanted))
    fixed = behind_counts([bet, equity, fold, *shown], simplify)
    return [entry for entry in wanted if entry not in fixed]


def _reserved_headers() -> set[str]:
    """Every header that this sheet can have, so that no label is ever mistaken for one."""
    labels = [quantity.label for quantity in QUANTITIES.values()]
    return {
        CHECK,
        STATE,
        _CAN_RAISE,
        *(label + end for label in labels for end in ("", LIVE, AS_GENERATED)),
    }


def _labels(grid: Grid) -> list[tuple[str, Array]]:
    """Whatever stands under “Unit” is read back as the amounts' unit, so no label may."""
    labels = [
        (header + RENAMED if header.casefold() == UNIT_HEADER.casefold() else header, texts)
        for header, texts in grid.spots.labels.items()
    ]
    if grid.mixed_units is not None:
        labels.append((UNIT_HEADER, grid.mixed_units))
    return labels


def _chunks(
    grid: Grid, labels: Sequence[tuple[str, Array]], added: Sequence[Quantity]
) -> Iterator[Chunk]:
    left_out = {entry.name: game.LEFT_OUT[entry.name] for entry in added}
    for rows in grid.chunks(_CHUNK_ROWS):
        texts = {label_name(index): each[rows.spots] for index, (_, each) in enumerate(labels)}
        yield Chunk(len(rows), Figures({**left_out, **rows.figures.given, **texts}))
