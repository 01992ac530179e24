"""Reads the Opponents sheet."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from foldsheet.base.xlsx.addresses import Area
from foldsheet.formula.arrays import Array
from foldsheet.poker import entries
from foldsheet.poker.counting import calls_in
from foldsheet.poker.opponents import Curve, Opponent
from foldsheet.workbook.layout.names import OPPONENTS_TITLE
from foldsheet.workbook.layout.ranges import with_only_calls
from foldsheet.workbook.layout.validity import CURVE_BOUNDS, mend_for_curve
from foldsheet.workbook.read.named_inputs import InputsRead
from foldsheet.workbook.read.ranges import saved_calls
from foldsheet.workbook.read.saved_book import Finding, SavedBook, finding_at, shown


def read_curves(book: SavedBook) -> InputsRead:
    if entries.opponent_names.name not in book.references:
        return InputsRead({})
    tables = (entries.opponent_sizes, *CURVE_BOUNDS)
    areas = {
        each: book.require_area(each.name, OPPONENTS_TITLE)
        for each in (entries.opponent_names, *tables)
    }
    names = ["" if n is None else n for n in book.values(areas[entries.opponent_names])[0]]
    findings = list(_bad_names(names, areas[entries.opponent_names]))
    used = [index for index, name in enumerate(names) if name != ""]
    curves = {entries.opponent_names.name: np.array([str(names[index]) for index in used])}
    if len({areas[each].width for each in CURVE_BOUNDS} | {len(names)}) > 1:
        problem = "A column was inserted or deleted among the folds or the shifts alone. Undo that."
        return InputsRead(curves, [finding_at(areas[entries.opponent_names], problem)])

    for curve in tables:
        rows, is_sizes = book.values(areas[curve]), curve == entries.opponent_sizes
        columns = [0] if is_sizes else used
        numbers = np.array([[_number(row[column]) for column in columns] for row in rows])
        if is_sizes:
            is_valid = np.diff(numbers, axis=0, prepend=0) > 0
            mend = "Give a share of the pot that is larger than the one above it."
        else:
            least, most = CURVE_BOUNDS[curve]
            is_valid, mend = (least <= numbers) & (numbers <= most), mend_for_curve(curve)
        for row, column in np.argwhere(~is_valid).tolist():
            problem = f"It holds {shown(rows[row][columns[column]])}. {mend}"
            findings.append(finding_at(areas[curve], problem, row, columns[column]))
        curves[curve.name] = numbers[:, 0] if is_sizes else numbers
    findings += _left_out(book, areas[entries.opponent_sizes], areas[entries.opponent_folds], used)
    curves[entries.opponent_calls.name] = np.array(saved_calls(book, findings))
    return InputsRead(curves, findings)


def opponents_of(curves: Mapping[str, Array]) -> tuple[Opponent, ...]:
    if not curves:
        return ()
    names, sizes, folds, shifts = (curves[curve.name] for curve in entries.CURVES)
    calls = calls_in(str(curves[entries.opponent_calls.name]))

    def curve(shares: Array) -> Curve:
        return tuple(zip(sizes.tolist(), shares.tolist(), strict=True))

    curveless = with_only_calls(curves)
    return tuple(
        Opponent(name, () if name in curveless else curve(fold), curve(shift), calls.get(name, ()))
        for name, fold, shift in zip(names.tolist(), folds.T, shifts.T, strict=True)
    )


def _bad_names(names: list[Any], area: Area) -> Iterator[Finding]:
    seen: Counter[str] = Counter()
    for index, name in enumerate(names):
        seen[str(name).casefold()] += 1
        if not isinstance(name, str) or (name and seen[name.casefold()] > 1):
            problem = f"It holds {shown(name)}. Give each opponent a name of its own, in words."
            yield finding_at(area, problem, 0, index)


def _left_out(book: SavedBook, sizes: Area, folds: Area, used: list[int]) -> Iterator[Finding]:
    """Figures that were typed where no formula looks: below the last size, or under no name."""
    below = book.cell(sizes.sheet, sizes.bottom + 1, sizes.left)
    if isinstance(below.value, float) and ":" not in (below.formula or ""):
        problem = (
            f"It holds {shown(below.value)}, below the last size, where it does not count. For a "
            "larger size, insert a row above the last, move the last into it, and type over that."
        )
        yield finding_at(sizes, problem, sizes.bottom + 1 - sizes.top, 0)
    for place in sorted(set(range(folds.width)) - set(used)):
        if isinstance(book.cell(folds.sheet, folds.top, folds.left + place).value, float):
            yield finding_at(
                folds, "The folds below it have no name, so they do not count.", -1, place
            )


def _number(content: Any) -> float:
    return content if isinstance(content, float) else np.nan
