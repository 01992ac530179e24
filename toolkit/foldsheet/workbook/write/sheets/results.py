"""The Results sheet: a row for each combination, each result both as generated and live."""

from collections.abc import Iterator, Sequence

from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.expression import Constant, Name, when
from foldsheet.poker import entries
from foldsheet.poker.bet import bet
from foldsheet.poker.equity_and_fold import equity, fold
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.model import PLAIN_INPUTS, QUANTITIES, simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.columns import AS_GENERATED
from foldsheet.study.grid import Grid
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
from foldsheet.workbook.layout.table import OK, Field, Table
from foldsheet.workbook.layout.validity import all_hold, conditions, every
from foldsheet.workbook.write.book import Book, Chunk
from foldsheet.workbook.write.placing import columns_of, place_table
from foldsheet.workbook.write.styles import Role

TITLE = "Results"
KEY = "results"
LIVE = " (live)"
UNIT = "Unit"
_CHUNK_ROWS = 4096
_INPUTS_STATE = Name("inputs_state", Constant(OK))


def add_results(book: Book, grid: Grid, shown: Sequence[Quantity]) -> None:
    sheet = book.add_sheet(TITLE, "A row for each combination of the inputs, to filter and sort.")
    labels = _labels(grid)
    # An input that is asked for by name gets a cell even if it is not in play.
    unused = (SLOTS[q.name] for q in shown if q in PLAIN_INPUTS and q.name not in grid.values)
    asked = {slot.entries[0] for slot in unused}
    inputs = [entry for entry in ENTRIES.values() if entry in grid.entries or entry in asked]
    table = results_table(inputs, shown, labels)
    place_table(sheet, table, 1, grid.count, _chunks(grid, labels), filtered=True)
    typed = [field for field in table.fields if field.role in (Role.LABEL, Role.INPUT)]
    sheet.freeze(2, len(typed) + 1 if sheet.width(1, len(typed)) < 60 else 1)
    sheet.print_as(grid.count + 1, columns_of(table, CHECK)[0], header=range(1, 2))


def results_table(
    inputs: Sequence[Quantity], shown: Sequence[Quantity], labels: Sequence[tuple[str, Array]] = ()
) -> Table:
    given = [entry.name for entry in inputs]
    simplify = simplifier(given)
    # An input that is typed in another way, such as a bet as a share, is shown as the number too.
    resolved = [each for each in (bet, equity, fold) if has_own_formula(each, simplify)]
    has_column = (*inputs, bet, equity, fold, entries.outs, entries.street, entries.opponent)
    results = [each for each in shown if each not in has_column]
    fixed = behind_counts([*resolved, *results], simplify)
    fields = [input_field(entry, fixed) for entry in inputs]
    fields += [formula_field(each, simplify, Role.LIVE) for each in resolved]
    pairs = []
    for each in results:
        live = formula_field(each, simplify, Role.LIVE, LIVE)
        fields += [Field(each.label, Role.GENERATED, each.unit, each, name=generated(each)), live]
        pairs.append((each, live.name or each))

    agrees = agreement(pairs, simplify(entries.pot + bet))
    state = when(every(unedited(inputs)), OK, EDITED)
    if kept := unedited(entry for entry in inputs if entry in fixed):
        state = when(every(kept), state, MISMATCH)
    state = when(all_hold(conditions(given)), state, INVALID)
    fields.append(check_field(when(_INPUTS_STATE.equals(OK), agrees, _INPUTS_STATE), Constant(OK)))
    steps = workings([*resolved, *results], simplify)
    fields += [formula_field(each, simplify, Role.WORKING) for each in steps]
    fields.append(
        Field(STATE, Role.WORKING, Unit.TEXT, Constant(OK), state, _INPUTS_STATE, width=14)
    )
    fields += map(generated_input, inputs)
    return Table(KEY, [*label_fields(labels, _reserved_headers()), *fields])


def _reserved_headers() -> set[str]:
    """Every header that this sheet can have, so that no label is ever mistaken for one."""
    labels = [quantity.label for quantity in QUANTITIES.values()]
    return {CHECK, STATE, *(label + end for label in labels for end in ("", LIVE, AS_GENERATED))}


def _labels(grid: Grid) -> list[tuple[str, Array]]:
    """Whatever stands under UNIT is read back as the amounts' unit, so no label may."""
    labels = [
        (header + RENAMED if header.casefold() == UNIT.casefold() else header, texts)
        for header, texts in grid.spots.labels.items()
    ]
    if grid.mixed_units is not None:
        labels.append((UNIT, grid.mixed_units))
    return labels


def _chunks(grid: Grid, labels: Sequence[tuple[str, Array]]) -> Iterator[Chunk]:
    for rows in grid.chunks(_CHUNK_ROWS):
        texts = {label_name(index): each[rows.spots] for index, (_, each) in enumerate(labels)}
        yield Chunk(len(rows), Figures({**rows.figures.given, **texts}))
