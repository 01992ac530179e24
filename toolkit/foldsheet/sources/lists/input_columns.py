"""Reads one column as the values of one input."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from foldsheet.base.errors import SpellingError, warn
from foldsheet.formula.arrays import Array
from foldsheet.poker import entries
from foldsheet.poker.inputs import BOUNDS, SLOTS
from foldsheet.poker.quantity import Input, Spelling, Unit
from foldsheet.sources.lists.decimal_marks import decimal_marks, with_point
from foldsheet.sources.lists.headers import PERCENT, TIMES, Meaning
from foldsheet.sources.lists.problems import Problems, column_named
from foldsheet.sources.lists.rough_cells import (
    CHECK,
    UNKNOWN,
    date_fault,
    outs_in,
    plain_spelling,
    play_called,
    why_too_rough,
)
from foldsheet.sources.lists.table import ListColumn
from foldsheet.sources.sheets.cells import Cell, CellKind, Stored, text_of
from foldsheet.study.values.amount_lists import read_amount_list
from foldsheet.study.values.spellings import (
    LIKELY_POTS,
    TAKES_AMOUNTS,
    ParsedValue,
    are_percents,
    is_bare_share,
    opponent_called,
    quoted,
    read,
    settle,
    unit_called,
)
from foldsheet.study.values.value import Value, blank_of

_LEFT_OUT = ("", "-", "–", "—", "n/a", "na", "null", *UNKNOWN)
_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/[AV]|Err:\d+")  # as a spreadsheet exports one


@dataclass(frozen=True)
class Conventions:
    """What the list as a whole says about how to read a cell."""

    decimal_marks: set[str]
    opponents: Collection[str]
    is_ours: bool
    named_ranges: Mapping[str, str]
    has_board: bool  # whether the study gives one to the rows that lack it


@dataclass(frozen=True, eq=False)
class Parsed:
    entries: dict[str, Array]
    units: Array
    filled: Array  # which rows give the input, even if as "no limit"
    rough: dict[str, str]  # what each estimate or piece of shorthand was read as


def is_given(cell: Cell) -> bool:
    return not isinstance(cell, str) or cell.lower() not in _LEFT_OUT


def given_text(cell: Cell) -> str:
    return text_of(cell) if is_given(cell) else ""


def fault_in(cell: Cell) -> str | None:
    """What is wrong with a cell that holds no value, whatever its column."""
    if _ERROR.fullmatch(cell) if isinstance(cell, str) else cell.kind is CellKind.ERROR:
        return f"It holds the error {text_of(cell)}. Mend its formula, or type the value."
    if isinstance(cell, Stored) and cell.kind is CellKind.UNCALCULATED:
        return (
            "Its formula was saved without a result. "
            "Open the file in a spreadsheet program and save it again."
        )
    return None


def parse_column(
    column: ListColumn,
    declared: Input,
    meaning: Meaning,
    conventions: Conventions,
    problems: Problems,
) -> Parsed:
    rough = {text: "empty" for text in map(text_of, column.cells) if text.lower() in UNKNOWN}
    if declared.name in ("bet", "facing"):
        column = _without_plays(column, declared, rough)
    marks = decimal_marks(column.cells) or conventions.decimal_marks
    usual = next(iter(marks)) if len(marks) == 1 else None
    readings: dict[int, ParsedValue] = {}
    faults: dict[int, str] = {}
    for code, cell in enumerate(column.cells):
        try:
            if is_given(cell):
                reading = _reading(cell, declared, usual, conventions.opponents, rough)
                readings[code] = _as_headed(reading, meaning)
        except SpellingError as error:
            faults[code] = date_fault(cell) or why_too_rough(text_of(cell), declared) or str(error)

    percents = _are_percents(readings, column, meaning, conventions, problems)
    values: list[Value | None] = [None] * len(column.cells)
    for code, reading in readings.items():
        try:
            values[code] = _value(reading, text_of(column.cells[code]), percents)
        except SpellingError as error:
            faults[code] = str(error)
    problems.in_cells(column, faults)
    _warn_of_other_units(column, meaning, values, problems)
    filled = column.where(is_given)
    if not readings and filled.sum() > 1 and _is_prose([column.cells[code] for code in faults]):
        problems.in_column(column, "No cell can be read. To carry it along as text, rename it.")
    return Parsed(
        {
            entry.name: column.spread(
                [
                    each.amount if each and each.entry is entry else blank_of(entry)
                    for each in values
                ],
                str if entry.unit is Unit.TEXT else float,
            )
            for entry in dict.fromkeys(each.entry for each in values if each)
        },
        column.spread([each.unit if each else "" for each in values], str),
        filled,
        rough,
    )


def plays_in(column: ListColumn) -> Array | None:
    """Each row's check, call or fold, from the bet column. None if no row has one."""
    plays = [play_called(cell) if isinstance(cell, str) else "" for cell in column.cells]
    return column.spread(plays, str) if any(plays) else None


def _without_plays(column: ListColumn, declared: Input, rough: dict[str, str]) -> ListColumn:
    """A check, call or fold of yours is no bet. A check of theirs is a bet of 0."""
    cells = list(column.cells)
    for code, cell in enumerate(cells):
        play = play_called(cell) if isinstance(cell, str) and cell[:1].isalpha() else ""
        if play == CHECK or (play and declared.name == "bet"):
            cells[code] = "" if declared.name == "bet" else "0"
            if text_of(cell).lower().startswith("x"):
                rough[text_of(cell)] = f"a {play}"
    return replace(column, cells=cells)


def _warn_of_other_units(
    column: ListColumn, meaning: Meaning, values: list[Value | None], problems: Problems
) -> None:
    """A unit that is typed in a cell counts, whatever the header says."""
    others = [each.unit if each and each.unit != meaning.unit else "" for each in values]
    if meaning.unit and any(others):
        warn(
            f"{problems.at(column.spread(others, str) != '')}: {column_named(column)} is read in "
            f"{' or '.join(sorted(set(others) - {''}))}, as typed there, and not in {meaning.unit}."
        )


def _is_prose(cells: list[Cell]) -> bool:
    return bool(cells) and all(isinstance(cell, str) and cell[0].isalpha() for cell in cells)


def _reading(
    cell: Cell,
    declared: Input,
    usual: str | None,
    opponents: Collection[str],
    rough: dict[str, str],
) -> ParsedValue:
    """A cell that can be read only loosely is added to `rough`."""
    if fault := fault_in(cell):
        raise SpellingError(fault)
    if declared.spelling is Spelling.AMOUNTS:
        value = read_amount_list(declared, text_of(cell))
        return ParsedValue(declared, str(value.amount), value.unit, Fraction(1))
    if isinstance(cell, Stored):
        return read(declared, _spelling(cell, declared), shown=text_of(cell))
    if cell.startswith("0") and "/" in cell and (fault := date_fault(cell)):
        raise SpellingError(fault)
    text = cell.removeprefix("'")  # typed to stop a spreadsheet from making a date of it
    if not opponent_called(text, opponents):
        text = with_point(text, usual, may_be_thousands=declared.spelling in TAKES_AMOUNTS)
    try:
        return read(declared, text, opponents, shown=cell)
    except SpellingError:
        if declared.slot == "equity" and (outs := outs_in(text)) is not None:
            rough[cell] = "the equity of those outs"
            return ParsedValue(entries.outs, Fraction(outs))
        plain = plain_spelling(text, declared)
        reading = read(declared, plain, opponents, shown=cell)
        rough[cell] = plain
        return reading


def _spelling(cell: Stored, declared: Input) -> str:
    """A stored number as it would be typed, with what its format says about it."""
    is_bet = declared.spelling is Spelling.BET
    if cell.kind is CellKind.FRACTION and (is_bet or declared.entries[0].unit.is_percent):
        number = float(cell.text)
        if is_bet and number > LIKELY_POTS:
            raise SpellingError(
                f"{cell.text} is formatted as a fraction, so it could be chips or a share of the "
                f"pot. Format it as a number, or write {cell.text}x."
            )
        near = Fraction(number).limit_denominator(100)  # a third is stored with 15 digits
        is_near = math.isclose(near, number, rel_tol=1e-12)
        return f"{near.numerator}/{near.denominator}" if is_near else f"{cell.text}/1"
    sign = cell.sign.lower()
    is_telling = sign.startswith((PERCENT, TIMES, "×")) or sign == "pot"
    if is_telling or (unit_called(sign) and declared.spelling in TAKES_AMOUNTS):
        return f"{cell.text} {sign}"
    return cell.text


def _as_headed(reading: ParsedValue, meaning: Meaning) -> ParsedValue:
    """The reading with the unit or the scale that the header gives to a bare number."""
    if reading.entry is entries.bet_chips and meaning.scale and reading.scale is None:
        if meaning.scale == PERCENT:
            return ParsedValue(entries.bet_share, reading.number)
        entry = entries.bet_times if meaning.scale == TIMES else entries.bet_share
        return ParsedValue(entry, reading.number, scale=Fraction(1))
    is_in_chips = reading.entry.unit.is_amount or reading.entry == entries.stacks
    if meaning.unit and is_in_chips and reading.number is not None:
        return replace(reading, unit=reading.unit or meaning.unit)
    return reading


def _is_bare(reading: ParsedValue) -> bool:
    return reading.scale is None and reading.entry.unit.is_percent


def _are_percents(
    readings: dict[int, ParsedValue],
    column: ListColumn,
    meaning: Meaning,
    conventions: Conventions,
    problems: Problems,
) -> bool:
    bare = [each for each in readings.values() if _is_bare(each)]
    if meaning.scale != PERCENT:
        try:
            return are_percents(bare, one_is_whole=conventions.is_ours)
        except SpellingError as error:
            problems.in_column(column, f"{error} Or put % in the header, if all are percents.")
            return True
    # A percentage that loses its format leaves 0.35 under a header that still says %.
    numbers = {float(each.number or 0) for each in bare}
    most = min(BOUNDS[bare[0].entry][1], LIKELY_POTS) if bare else 0
    if numbers <= {0, 1} or max(numbers) > most:
        return True
    example = max(numbers - {1})
    warn(
        f"{problems.place}, {column_named(column)}: its numbers are all small, "
        f"so {example:g} is read as {example * 100:g}%. If it means {example:g}%, "
        "write the % sign in the cells."
    )
    return False


def _value(reading: ParsedValue, text: str, percents: bool) -> Value:
    if reading.number == 0 and reading.entry in SLOTS["bet"].entries:
        raise SpellingError(f'{quoted(text)} is no bet. Leave the cell empty, or write "check".')
    if _is_bare(reading) and not is_bare_share(reading):  # a bet under a header with %
        number = float(reading.number or 0)
        if percents and 0 < number <= LIKELY_POTS:
            raise SpellingError(
                f"{quoted(text)} could mean {number:g}% or {number * 100:g}% of the pot. "
                "Write it with a % sign."
            )
        reading = replace(reading, scale=Fraction(1, 100 if percents else 1))
    if isinstance(reading.number, str):
        return Value(reading.entry, reading.number, reading.unit)
    return settle(reading, text, percents=percents)
