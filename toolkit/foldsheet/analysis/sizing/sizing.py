"""A study's spots, compared by size: in order of cost, by member, or in parts."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from foldsheet.analysis.sizing import passive, played, tried, verdict
from foldsheet.analysis.sizing.comparison import Comparison
from foldsheet.analysis.sizing.inputs import grid_of_spots, showdowns_by_row, spots_of
from foldsheet.analysis.sizing.sizes import TriedSizes, sizes_to_try
from foldsheet.analysis.sizing.totals import SUMMED, cost_of_mistakes
from foldsheet.base import limits
from foldsheet.base.errors import InputError, suggest, warn
from foldsheet.base.options import option
from foldsheet.base.phrasing import and_more
from foldsheet.formula.arrays import Array, Figures, at_rows
from foldsheet.formula.expression import Expression, all_of, filled, negate
from foldsheet.poker import entries
from foldsheet.poker.cards.showdown import Showdown
from foldsheet.poker.opponents import curve_tables
from foldsheet.poker.quantity import Quantity
from foldsheet.study.grid import Grid, ImpossibleRows
from foldsheet.study.study import MEMBER_HEADERS, Study
from foldsheet.study.values.value import BET_SIZES


@dataclass(frozen=True)
class Total:
    member: str
    number: int  # stands for the member wherever a name could be misread, counted from 1
    sums: dict[Quantity, float]


def totals_of(comparison: Comparison, names: list[str], member_of_spot: Array) -> list[Total]:
    """Each member's totals, with the member whose mistakes cost the most first."""
    sums = {each: np.bincount(member_of_spot, comparison.of_spot(each)) for each in SUMMED}
    order = np.argsort(-sums[cost_of_mistakes].round(9), kind="stable")
    return [
        Total(names[index], index + 1, {each: float(sums[each][index]) for each in SUMMED})
        for index in order.tolist()
    ]


_NOTE_HEADERS = ("note", "notes", "comment", "comments", "remark", "remarks", "act")
_LONGEST_NAME = 40
_MOST_NAMES = 4


class Sizing:
    """Each spot of a study at each of its sizes. Spots are counted from 0, in the list's order."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.part = ""  # the value that this part's rows share, if it is one of `by`
        grid = grid_of_spots(study)
        self._refuse_if_too_large(grid)
        self._showdowns = showdowns_by_row(study)
        self.curves = curve_tables(study.opponents)
        self.spots = spots_of(grid)
        sizes, impossible = sizes_to_try(study, self.spots)
        kept = self._without_impossible(sizes, impossible, len(grid.spots))
        self._take(kept, sizes)
        self._warn_of_unknown_plays()

    def __len__(self) -> int:
        return len(self.spots)

    def by(self, column: str) -> list[tuple[str, "Sizing"]]:
        """A part for each value of a column. It holds nothing of the other parts' rows."""
        header, values = self._column(column)
        names, part_of_spot = _numbered(values, header)
        if len(names) > limits.MEMBERS:
            raise InputError(
                f'{option("by")}: "{header}" has {len(names):,} different values, and may have '
                f"{limits.MEMBERS:,}. Choose another column, or split the list."
            )
        rows = np.split(np.argsort(part_of_spot, kind="stable"), np.bincount(part_of_spot).cumsum())
        return [(name, self._part(name, spots)) for name, spots in zip(names, rows, strict=False)]

    @cached_property
    def labels(self) -> dict[str, Array]:
        """The list's texts for each spot, by their header. The member comes first."""
        listed = {} if self.study.spots is None else self.study.spots.labels
        labels = at_rows(listed, self.spots.rows)
        in_use = [header for header, column in labels.items() if (column != "").any()]
        in_use.sort(key=lambda header: header != self.member_header)
        return {header: labels[header] for header in in_use}

    @cached_property
    def member_header(self) -> str | None:
        return None if self.study.spots is None else self.study.spots.member_header

    @cached_property
    def name_headers(self) -> list[str]:
        """The labels that are short enough to name a spot by. The others are notes."""
        short = (
            header
            for header, texts in self.labels.items()
            if header == self.member_header
            or (not _is_note(header) and max(map(len, texts)) <= _LONGEST_NAME)
        )
        return list(short)[:_MOST_NAMES]

    @cached_property
    def members(self) -> tuple[list[str], Array]:
        """Their names, and which of them each spot belongs to. With no such column, one for all."""
        if self.member_header not in self.labels:
            return [""], np.zeros(len(self), dtype=int)
        return _numbered(self.labels[self.member_header], self.member_header)

    @cached_property
    def totals(self) -> list[Total]:
        return totals_of(self.comparison, *self.members)

    @cached_property
    def ranking(self) -> Array:
        """The graded plays, the costliest first, and then the other spots in their order."""
        costs = np.nan_to_num(self.comparison.of_spot(verdict.cost), nan=-1)
        return np.argsort(-costs.round(9), kind="stable")

    @cached_property
    def units(self) -> Array:
        return self.study.units_of(self.spots.rows)

    def count(self, holds: Expression) -> int:
        """How many spots this is true of."""
        return int(self.comparison.of_spot(holds).sum())

    @property
    def lines(self) -> Array | None:
        """Each spot's row in the list, as its file counts them."""
        return None if self.study.spots is None else self.study.spots.lines[self.spots.rows]

    def showdown(self, spot: int) -> Showdown | None:
        """The cards that a spot's equity came from."""
        return self._showdowns[int(self.spots.rows[spot])]

    def _take(self, wanted: Array, sizes: TriedSizes) -> None:
        self.spots = self.spots.only(wanted)
        self.comparison = Comparison(
            len(self), self.spots.entries, self.curves, sizes.of_spots(wanted)
        )

    def _refuse_if_too_large(self, grid: Grid) -> None:
        sizes = len(self.study.values.get("bet", BET_SIZES))
        sizes += self.study.spots is not None and bool(self.study.spots.have("bet").any())
        sizes += any(each in grid.entries for each in (entries.stack, entries.stacks))
        spots = grid.count
        if spots * sizes > limits.WORKBOOK_ROWS:
            raise InputError(
                f"The report has {spots * sizes:,} rows ({spots:,} spots at {sizes:,} sizes), and "
                f"may have {limits.WORKBOOK_ROWS:,}. Give fewer spots or sizes, or use "
                "`foldsheet build --format csv` for the figures alone."
            )

    def _without_impossible(self, sizes: TriedSizes, lost: TriedSizes, listed_rows: int) -> Array:
        """The spots that are left, once the user is told of the sizes that cannot exist."""
        kept = np.isin(range(len(self)), sizes.spots) | ~np.isin(range(len(self)), lost.spots)
        kept |= Figures(self.spots.entries).spread(passive.was_played, len(self)) > 0
        if len(lost.spots):
            example = {name: each.item(lost.spots[0]) for name, each in self.spots.entries.items()}
            for name, step in tried.ENTRIES.items():
                example[name] = (
                    lost.entries[step.name].item(0) if step.name in lost.entries else np.nan
                )
            impossible = ImpossibleRows(self.study)
            impossible.add(Figures(example), len(lost.spots))
            impossible.report(np.bincount(self.spots.rows[kept], minlength=listed_rows) > 0)
        return np.flatnonzero(kept)

    def _warn_of_unknown_plays(self) -> None:
        is_lost = all_of(
            filled(passive.play), negate(passive.was_played), negate(played.was_played)
        )
        lost = Figures(self.spots.entries).spread(is_lost, len(self)) > 0
        if lost.any() and self.study.spots is not None and self.lines is not None:
            first, *others = np.unique(self.lines[lost])
            warn(
                f"{self.study.spots.place}, row {first}{and_more(len(others))}: the play is not "
                'scored. A call or a fold needs their bet, in a "Their bet" column; facing one, '
                "you cannot check."
            )

    def _column(self, wanted: str) -> tuple[str, Array]:
        if self.study.spots is None:
            raise InputError(
                f'{option("by")} "{wanted}" needs a spot list with that column, such as '
                "`foldsheet report spots.csv --by member`."
            )
        columns = at_rows(self.study.spots.labels, self.spots.rows)
        for entry in entries.opponent, entries.street:
            if entry.name in self.spots.entries and entry.name not in map(_key, columns):
                columns[entry.name] = self.spots.entries[entry.name]
        for header in sorted(columns, key=lambda header: header != wanted):
            if _key(header) == _key(wanted):
                return header, columns[header]
        if _key(wanted) in MEMBER_HEADERS and self.member_header:
            return self.member_header, columns[self.member_header]
        mend = suggest(wanted, map(_key, columns)) if columns else "Add one, such as member."
        raise InputError(
            f'{option("by")}: {self.study.spots.place} has no text column "{wanted}". {mend}'
        )

    def _part(self, name: str, wanted: Array) -> "Sizing":
        part = copy(self)
        for cached in vars(self).keys() & vars(Sizing).keys():  # the cached properties
            delattr(part, cached)
        faced = set(self.spots.only(wanted).entries.get(entries.opponent.name, ()))
        opponents = tuple(each for each in self.study.opponents if each.name in faced)
        part.study, part.part = replace(self.study, opponents=opponents), name
        part.curves = curve_tables(opponents)
        part._take(wanted, self.comparison.sizes)
        return part


def _key(header: str) -> str:
    return " ".join(header.casefold().replace("_", " ").split())


def _is_note(header: str) -> bool:
    return _key(header) in _NOTE_HEADERS or is_range_header(header)


def is_range_header(header: str) -> bool:
    return _key(header).endswith("range")


def _numbered(values: Array, header: str) -> tuple[list[str], Array]:
    """The distinct values in the order in which they come, and which of them each one is."""
    numbers: dict[str, int] = {}
    which = np.array([numbers.setdefault(value, len(numbers)) for value in values.tolist()])
    return [value or f"(no {_key(header)})" for value in numbers], which
