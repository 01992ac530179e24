"""The Shove sheet: a coach edits the range that calls, cell by cell, and each hand's gain follows.

A gain is two SUMPRODUCTs of the calling grid with that hand's blocks on the Matchups sheet: how
often they hold each hand, given yours, and your equity against it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.pagebreak import Break

from foldsheet.charts.counted.content import GRID_RANKS
from foldsheet.charts.counted.shove_inputs import CALLERS, THEIR_RANGE, shove_spot
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import Call, Expression, Name, when
from foldsheet.formula.graph import Variant, names_in
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.hands import CELLS, SIDE
from foldsheet.poker.inputs import ENTRIES
from foldsheet.poker.model import QUANTITIES, simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.tournament.shove_spot import ShoveSpot
from foldsheet.study.grid import Grid
from foldsheet.style.colours import INK, readable, tint
from foldsheet.wording.shoves import ShoveWords
from foldsheet.workbook.layout.checks import CHECK, INVALID, cell
from foldsheet.workbook.layout.shove import (
    CALLS,
    EQUILIBRIUM,
    MEND_A_CALL,
    TITLE,
    shove_name,
)
from foldsheet.workbook.layout.table import OK, Field, Table
from foldsheet.workbook.layout.validity import conditions, every
from foldsheet.workbook.write.book import Book, Chunk, Sheet
from foldsheet.workbook.write.placing import flag_faults, place_table
from foldsheet.workbook.write.sheets.counted_chart import put_ranks
from foldsheet.workbook.write.styles import Role, Style, argb
from foldsheet.workbook.write.validation import apply, validate
from foldsheet.xlsx.addresses import Area

MATCHUPS = "Matchups"
_HINT = (
    "Type the share of each hand that calls, and the gain of shoving each hand follows. Suited "
    "hands are above the diagonal. Shove the hands whose gain is shaded. One opponent only."
)
_FIXED = " The prize money of each ending was computed, so build again for other stacks or blinds."
_CALLS_LEFT, _GAINS_LEFT = 4, 19  # the columns of each grid's ranks
_RIGHT = _GAINS_LEFT + SIDE
_BLOCK_ROWS = SIDE + 3
_MATCHUPS_HEADER = 4
_STAKES = (bet.steal, bet.win, bet.loss)
_STATUS, _CALLS = cell("check"), cell(CALLS)
_CHANCES, _EQUITIES = cell("chances"), cell("equities")


def add_shove(book: Book, grid: Grid) -> None:
    spot = shove_spot(grid.study)
    words = ShoveWords(spot, grid.notation)
    sheet = book.add_sheet(TITLE, "What shoving each hand gains, against the calls that you type.")
    grid_widths = (3, *[7.5] * SIDE)
    sheet.set_widths(24, 17, 2, *grid_widths, 2, *grid_widths)
    sheet.paragraph(1, 1, _RIGHT, f"Shove or fold: {words.situation}", Role.TITLE)
    sheet.paragraph(2, 1, _RIGHT, _HINT + _FIXED * words.is_tournament, Role.NOTE)
    role = Role.GENERATED if words.is_tournament else Role.INPUT
    top = _put_spot(sheet, spot, role) + 1
    for index in range(len(spot.stacks)):
        _Block(sheet, spot, index, top + index * _BLOCK_ROWS, role).put()
        if index and index % 2 == 0:
            sheet.worksheet.row_breaks.append(Break(top + index * _BLOCK_ROWS - 1))
    sheet.print_as(top + len(spot.stacks) * _BLOCK_ROWS - 2, _RIGHT)
    _add_matchups(book, spot)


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


def _put_entry(
    sheet: Sheet, row: int, entry: Quantity, value: object, role: Role, name: str
) -> None:
    style = (
        Style(Role.NOTE, "@") if entry.unit is Unit.TEXT else sheet.theme.style(role, entry.unit)
    )
    sheet.put(row, 1, entry.label, Style(Role.LABEL))
    sheet.put(row, 2, value, style, name=name)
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
        self._put_check(row)
        sheet.put(row + 1, 1, "Calls as generated", Style(Role.LABEL))
        origin = self.spot.callers[self.index] or EQUILIBRIUM
        sheet.put(row + 1, 2, origin, Style(Role.GENERATED, "@"), name=self._name(cell(CALLERS)))
        self._put_calls()
        self._put_gains()

    def _put_check(self, row: int) -> None:
        def of(function: str) -> Expression:
            return Call(function, (_CALLS,))

        typed = [name for name in (*self.spot.held, entries.stack.name) if self.role is Role.INPUT]
        tests = [each.holds for each in conditions(typed) if not each.stage]
        tests += [of("COUNT").equals(of("COUNTA")), of("MIN") >= 0, of("MAX") <= 1]
        tests += [
            entries.stack > entries.facing,
            entries.facing > 0,
            entries.facing >= entries.invested,
        ]
        formula = as_formula(
            when(every([*tests, Call("ISNUMBER", (entries.stack,))]), OK, INVALID), self._name
        )
        name = self._name(_STATUS)
        self.sheet.put(row, 1, CHECK, Style(Role.LABEL))
        self.sheet.put(row, 2, OK, Style(Role.LIVE, align="right"), formula=formula, name=name)
        self.sheet.book.check_names.append(name)
        flag_faults(self.sheet, self.sheet.area(row, 2))

    def _put_calls(self) -> None:
        area = self._grid(_CALLS_LEFT, "How much of each hand calls?")
        style = Style(Role.INPUT, "0%", "right")
        for hand, share in enumerate(self.spot.play.calls[self.index].tolist()):
            self.sheet.put(area.top + hand // SIDE, area.left + hand % SIDE, share, style)
        self.sheet.book.define(self._name(_CALLS), area)
        apply(self.sheet, DataValidation("decimal", "0", "1", error=MEND_A_CALL), area)
        self._shade_above_zero(area, "#b8860b")

    def _put_gains(self) -> None:
        notation = self.sheet.theme.notation
        area = self._grid(_GAINS_LEFT, notation.heading("What does a shove gain", Unit.GAIN) + "?")
        steal, win, loss = _STAKES
        called = Call("SUMPRODUCT", (_CALLS, _CHANCES))
        won = Call("SUMPRODUCT", (_CALLS, _CHANCES, _EQUITIES))
        gain = steal - called * (steal + loss) + won * (win + loss)
        digits = "0" + "." * bool(decimals := notation.of(Unit.GAIN).decimals) + "0" * decimals
        style = Style(Role.LIVE, f"+{digits};-{digits};{digits}", "right")
        gains = self.spot.game.shove_gains(self.spot.play.calls)[self.index]
        for hand, value in enumerate(gains.tolist()):
            row, column = area.top + hand // SIDE, area.left + hand % SIDE
            formula = None if np.isnan(value) else self._if_valid(gain, hand)
            self.sheet.put(row, column, value, style, formula=formula)
        self.sheet.book.define(self._name(cell("gains")), area)
        self._shade_above_zero(area, readable(self.sheet.theme.accent))

    def _grid(self, left: int, heading: str) -> Area:
        self.sheet.put(self.top, left, heading, Style(Role.HEADING))
        put_ranks(self.sheet, self.top + 1, left)
        return self.sheet.area(self.top + 2, left + 1, self.top + 1 + SIDE, left + SIDE)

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
        first = _MATCHUPS_HEADER + 1 + hand * SIDE
        blocks = {
            name: str(Area(MATCHUPS, first, left, first + SIDE - 1, left + SIDE - 1))
            for name, left in ((_CHANCES, 3), (_EQUITIES, 3 + SIDE))
        }
        gated = when(_STATUS.equals(OK), formula, "")
        return as_formula(gated, lambda name: blocks.get(name) or self._name(name))

    def _name(self, name: Name) -> str:
        return shove_name(name.name, None if name.name in self.spot.held else self.index + 1)

    @cached_property
    def _counted(self) -> list[Name]:
        is_tournament = entries.stacks.name in self.spot.held
        return [each for each in bet.worth[:4] if is_tournament]

    def _simplify(self, formula: Expression) -> Expression:
        all_in = Variant("", {bet.matched.name: entries.stack})
        given = [*self.spot.held, entries.stack.name, *(each.name for each in self._counted)]
        return simplifier(given)(all_in(formula))

    @cached_property
    def _stakes(self) -> list[Quantity]:
        """Each after those that it rests on."""
        named = names_in(self._simplify(each.definition) for each in _STAKES)
        steps = [QUANTITIES[n.name] for n in named if n.name not in ENTRIES]
        return [*steps, *_STAKES]


def _add_matchups(book: Book, spot: ShoveSpot) -> None:
    sheet = book.add_sheet(
        MATCHUPS, "Every starting hand against every other, for the Shove sheet."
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
    place_table(
        sheet, Table("matchups", fields), _MATCHUPS_HEADER, rows, [Chunk(rows, Figures(columns))]
    )
    sheet.paragraph(1, 1, len(fields), MATCHUPS, Role.TITLE)
    hint = (
        "For each hand of yours, two grids of their hands: how often they hold each, given your "
        "cards, and your exact equity against it. These were computed. Do not sort or edit them."
    )
    sheet.paragraph(2, 1, len(fields), hint, Role.NOTE)
    sheet.freeze(_MATCHUPS_HEADER + 1, 3)
    sheet.print_as(_MATCHUPS_HEADER + SIDE, len(fields))
