"""The Shove sheet: a coach edits the range that calls, cell by cell, and each hand's gain follows.

A gain is two SUMPRODUCTs of the calling grid with that hand's blocks on the Matchups sheet: how
often they hold each hand, given yours, and your equity against it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.pagebreak import Break

from foldsheet.analysis.charts.counted.content import GRID_RANKS
from foldsheet.analysis.charts.counted.shove import ShoveWords
from foldsheet.analysis.charts.counted.shove_inputs import CALLERS, THEIR_RANGE, shove_spot
from foldsheet.base.phrasing import capitalised
from foldsheet.base.xlsx.addresses import Area
from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.expression import Call, Constant, Expression, Name, Variant, names_in, when
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.hands import CELL_SIZES, CELLS, SIDE
from foldsheet.poker.inputs import ENTRIES
from foldsheet.poker.model import QUANTITIES, simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.tournament.shove import ShoveSpot
from foldsheet.study.colours import INK, readable, tint
from foldsheet.study.grid import Grid
from foldsheet.workbook.layout import game
from foldsheet.workbook.layout.checks import INVALID, are_sound, cell, every
from foldsheet.workbook.layout.names import CALLS, EQUILIBRIUM, MEND_A_CALL, SHOVE_TITLE, shove_name
from foldsheet.workbook.layout.table import OK, Field, Role, Table
from foldsheet.workbook.write.book import Book, Chunk, Sheet
from foldsheet.workbook.write.placing import apply, place_table, put_flag, validate
from foldsheet.workbook.write.sheets.counted_chart import put_ranks
from foldsheet.workbook.write.styles import Style, argb

MATCHUPS_TITLE = "Matchups"
_HEADER = 4


def grids_of(hand: int) -> list[Area]:
    """Where one hand's chances and equities stand, each shaped like the grid of calls."""
    top = _HEADER + 1 + hand * SIDE
    return [
        Area(MATCHUPS_TITLE, top, left, top + SIDE - 1, left + SIDE - 1) for left in (3, 3 + SIDE)
    ]


def add_matchups(book: Book, spot: ShoveSpot) -> None:
    sheet = book.add_sheet(
        MATCHUPS_TITLE, "Every starting hand against every other, for the Shove sheet."
    )
    deals = spot.game.deals
    chances = deals / np.maximum(deals.sum(axis=1, keepdims=True), 1e-300)
    columns = {"Your hand": np.repeat(CELLS, SIDE), "Their row": np.tile([*GRID_RANKS], len(CELLS))}
    for title, table in (("Chance", chances), ("Equity", spot.game.equities)):
        by_column = table.reshape(-1, SIDE).T
        columns |= {
            f"{title}, {rank}": each for rank, each in zip(GRID_RANKS, by_column, strict=True)
        }
    fields = [
        Field(
            header, Role.GENERATED, Unit.TEXT if index < 2 else Unit.SHARE, cell(header), width=10
        )
        for index, header in enumerate(columns)
    ]
    rows = len(CELLS) * SIDE
    place_table(sheet, Table("matchups", fields), _HEADER, rows, [Chunk(rows, Figures(columns))])
    sheet.paragraph(1, 1, len(fields), MATCHUPS_TITLE, Role.TITLE)
    hint = (
        "For each hand of yours, two grids of their hands: how often they hold each, given your "
        "cards, and your exact equity against it. These were computed, and are locked."
    )
    sheet.paragraph(2, 1, len(fields), hint, Role.NOTE)
    sheet.worksheet.protection.sheet = True  # a changed figure here would spoil every gain unseen
    sheet.freeze(_HEADER + 1, 3)
    sheet.print_as(_HEADER + SIDE, len(fields))


_HINT = (
    "Type the share of each hand that calls, and the gain of shoving each hand follows. Suited "
    "hands are above the diagonal. Shove the hands whose gain is shaded. One opponent only."
)
_FIXED = " The prize money of each ending was computed, so build again for other stacks or blinds."
_CALLS_LEFT, _GAINS_LEFT = 4, 19  # the columns of each grid's ranks
_RIGHT = _GAINS_LEFT + SIDE
_BLOCK_ROWS = SIDE + 3
_SHARE_WIDTH = 6.3
_STAKES = (bet.steal, bet.win, bet.loss)
_STATUS, _CALLS = cell("check"), cell(CALLS)
_CHANCES, _EQUITIES = cell("chances"), cell("equities")
_GAINS, _YOURS, _THEIRS = cell("gains"), cell("combinations"), cell("their_combinations")


def add_shove(book: Book, grid: Grid) -> None:
    spot = shove_spot(grid.study)
    words = ShoveWords(spot, grid.notation)
    sheet = book.add_sheet(
        SHOVE_TITLE, "What shoving each hand gains, against the calls that you type."
    )
    largest = np.nanmax(np.abs(spot.game.shove_gains(spot.play.calls)))
    gain_width = len(grid.notation.figure(largest, Unit.GAIN)) + 1.5
    shares = (3, *[_SHARE_WIDTH] * SIDE)
    sheet.set_widths(22, 14, 1, *shares, 1, 3, *[gain_width] * SIDE, 6, *shares, 1, *shares)
    sheet.worksheet.sheet_view.zoomScale = 90  # so that both grids fit a laptop's screen
    sheet.paragraph(1, 1, _RIGHT, f"Shove or fold: {words.situation}", Role.TITLE)
    sheet.paragraph(2, 1, _RIGHT, _HINT + _FIXED * words.is_tournament, Role.NOTE)
    role = Role.GENERATED if words.is_tournament else Role.INPUT
    top = _put_spot(sheet, spot, role) + 1
    _put_combinations(sheet, spot, top)
    for index in range(len(spot.stacks)):
        _Block(sheet, spot, index, top + index * _BLOCK_ROWS, role).put()
        if index and index % 2 == 0:
            sheet.worksheet.row_breaks.append(Break(top + index * _BLOCK_ROWS - 1))
    sheet.print_as(top + len(spot.stacks) * _BLOCK_ROWS - 2, _RIGHT)
    add_matchups(book, spot)


def _put_spot(sheet: Sheet, spot: ShoveSpot, role: Role) -> int:
    """What all the stacks share. Returns the first row that it leaves free."""
    row = 4
    for name, value in spot.held.items():
        _put_entry(sheet, row, ENTRIES[name], value, role, shove_name(name))
        row += 1
    if spot.their_range:
        sheet.put(row, 1, "Their range", Style(Role.LABEL))
        sheet.put(row, 2, spot.their_range, Style(Role.NOTE, "@"), name=shove_name(THEIR_RANGE))
    return row + bool(spot.their_range)


def _put_combinations(sheet: Sheet, spot: ShoveSpot, top: int) -> None:
    """The combinations stand off the page, and weigh the shares that call and shove."""
    grids = {_YOURS: CELL_SIZES, _THEIRS: CELL_SIZES * spot.dealt}
    for place, (name, counts) in enumerate(grids.items()):
        heading = capitalised(name.name.replace("_", " "))
        area = _put_frame(sheet, top, _RIGHT + 2 + place * (SIDE + 2), heading)
        _fill(sheet, area, counts, Style(Role.GENERATED, "General", "right"))
        sheet.book.define(shove_name(name.name), area)


def _put_frame(sheet: Sheet, top: int, left: int, heading: str) -> Area:
    """A grid's heading and ranks. Returns its cells."""
    sheet.put(top, left, heading, Style(Role.HEADING))
    put_ranks(sheet, top + 1, left)
    return sheet.area(top + 2, left + 1, top + 1 + SIDE, left + SIDE)


def _fill(
    sheet: Sheet, area: Area, values: Array, style: Style, formulas: Sequence[str] = ()
) -> None:
    for hand, value in enumerate(values.astype(float).tolist()):
        formula = formulas[hand] if formulas and not np.isnan(value) else None
        sheet.put(area.top + hand // SIDE, area.left + hand % SIDE, value, style, formula=formula)


def _put_entry(
    sheet: Sheet, row: int, entry: Quantity, value: object, role: Role, name: str
) -> None:
    style = (
        Style(Role.NOTE, "@") if entry.unit is Unit.TEXT else sheet.theme.style(role, entry.unit)
    )
    sheet.put(row, 1, entry.label, Style(Role.LABEL))
    formula = game.formula_to_follow(sheet.book.game, entry, value) if role is Role.INPUT else None
    sheet.put(row, 2, value, style, formula=formula, name=name)
    if role is Role.INPUT:
        validate(sheet, entry, sheet.area(row, 2))


@dataclass(frozen=True, eq=False)
class _Block:
    """One stack: what is at stake, the grid of calls and the grid of gains."""

    sheet: Sheet
    spot: ShoveSpot
    index: int
    top: int
    role: Role  # of the stack

    def put(self) -> None:
        sheet, top, stack = self.sheet, self.top, self.spot.stacks[self.index]
        sheet.put(top, 1, "At stake", Style(Role.HEADING))
        _put_entry(sheet, top + 1, entries.stack, stack, self.role, self._name(entries.stack))
        row = top + 2
        for quantity in self._stakes:
            value = self.spot.figures.spread(quantity, (len(self.spot.stacks), 1))[self.index, 0]
            sheet.put(row, 1, quantity.label, Style(Role.LABEL))
            if quantity in self._counted:
                style, formula = sheet.theme.style(Role.GENERATED, quantity.unit), None
            else:
                style = sheet.theme.style(Role.LIVE, quantity.unit)
                formula = self._if_valid(self._simplify(quantity.definition))
            sheet.put(row, 2, value, style, formula=formula, name=self._name(quantity))
            row += 1
        self._put_shares(row)
        row += 2
        self._put_check(row)
        sheet.put(row + 1, 1, "Calls as generated", Style(Role.LABEL))
        origin = self.spot.callers[self.index] or EQUILIBRIUM
        sheet.put(row + 1, 2, origin, Style(Role.GENERATED, "@"), name=self._name(cell(CALLERS)))
        self._put_calls()
        self._put_gains()

    def _put_shares(self, top: int) -> None:
        calls = self.spot.play.calls[self.index]
        shares = (
            ("They call", _CALLS, _THEIRS, calls, CELL_SIZES * self.spot.dealt),
            ("Hands that gain", 1 * (_GAINS > 0), _YOURS, self._gains > 0, CELL_SIZES),
        )
        for row, (label, counted, weights, values, sizes) in enumerate(shares, top):
            formula = self._if_valid(
                Call("SUMPRODUCT", (counted, weights)) / Call("SUM", (weights,))
            )
            style = self.sheet.theme.style(Role.LIVE, Unit.SHARE)
            self.sheet.put(row, 1, label, Style(Role.LABEL, bold=True))
            self.sheet.put(row, 2, np.average(values, weights=sizes), style, formula=formula)

    def _put_check(self, row: int) -> None:
        def of(function: str) -> Expression:
            return Call(function, (_CALLS,))

        typed = [name for name in (*self.spot.held, entries.stack.name) if self.role is Role.INPUT]
        tests = [are_sound({ENTRIES[name]: ENTRIES[name] for name in typed})]
        tests += [of("COUNT").equals(of("COUNTA")), of("MIN") >= 0, of("MAX") <= 1]
        tests += [
            entries.stack > entries.facing,
            entries.facing > 0,
            entries.facing >= entries.invested,
        ]
        formula = as_formula(
            when(every([*tests, Call("ISNUMBER", (entries.stack,))]), OK, INVALID), self._name
        )
        self.sheet.put(row, 1, "The inputs are", Style(Role.LABEL))
        put_flag(self.sheet, row, 2, formula, self._name(_STATUS))

    def _put_calls(self) -> None:
        area = _put_frame(self.sheet, self.top, _CALLS_LEFT, "How much of each hand calls?")
        _fill(self.sheet, area, self.spot.play.calls[self.index], Style(Role.INPUT, "0%", "right"))
        self.sheet.book.define(self._name(_CALLS), area)
        apply(self.sheet, DataValidation("decimal", "0", "1", error=MEND_A_CALL), area)
        self._shade_above_zero(area, "#b8860b")

    def _put_gains(self) -> None:
        notation = self.sheet.theme.notation
        area = _put_frame(
            self.sheet,
            self.top,
            _GAINS_LEFT,
            notation.heading("What does a shove gain", Unit.GAIN) + "?",
        )
        steal, win, loss = _STAKES
        called = Call("SUMPRODUCT", (_CALLS, _CHANCES))
        won = Call("SUMPRODUCT", (_CALLS, _CHANCES, _EQUITIES))
        gain = steal - called * (steal + loss) + won * (win + loss)
        digits = "0" + "." * bool(decimals := notation.of(Unit.GAIN).decimals) + "0" * decimals
        style = Style(Role.LIVE, f"+{digits};-{digits};{digits}", "right")
        formulas = [self._if_valid(gain, hand) for hand in range(len(CELLS))]
        _fill(self.sheet, area, self._gains, style, formulas)
        self.sheet.book.define(self._name(_GAINS), area)
        self._shade_above_zero(area, readable(self.sheet.theme.accent))

    @cached_property
    def _gains(self) -> Array:
        return np.asarray(self.spot.game.shove_gains(self.spot.play.calls)[self.index])

    def _shade_above_zero(self, area: Area, colour: str) -> None:
        """A text counts as greater than any number, so the rule has an upper end."""
        rule = CellIsRule(
            operator="between",
            formula=["1E-9", "1E+99"],
            font=Font(bold=True, color=argb(INK)),
            fill=PatternFill(bgColor=argb(tint(colour, 0.4)), fill_type="solid"),
        )
        self.sheet.worksheet.conditional_formatting.add(area.local, rule)

    def _if_valid(self, formula: Expression, hand: int = 0) -> str:
        blocks = dict(zip((_CHANCES, _EQUITIES), map(str, grids_of(hand)), strict=True))
        gated = when(_STATUS.equals(OK), formula, "")
        return as_formula(gated, lambda name: blocks.get(name) or self._name(name))

    def _name(self, name: Name) -> str:
        return shove_name(
            name.name,
            None if name.name in self.spot.held or name in (_YOURS, _THEIRS) else self.index + 1,
        )

    @cached_property
    def _counted(self) -> list[Name]:
        is_tournament = entries.stacks.name in self.spot.held
        return [each for each in bet.worth[:4] if is_tournament]

    def _simplify(self, formula: Expression) -> Expression:
        all_in = Variant(
            "", {bet.matched.name: entries.stack, entries.street.name: Constant("preflop")}
        )
        given = [*self.spot.held, entries.stack.name, *(each.name for each in self._counted)]
        return simplifier(given)(all_in(formula))

    @cached_property
    def _stakes(self) -> list[Quantity]:
        """The amounts at stake, each after those that it rests on."""
        named = names_in(self._simplify(each.definition) for each in _STAKES)
        steps = [QUANTITIES[n.name] for n in named if n.name not in ENTRIES]
        return [*steps, *_STAKES]
