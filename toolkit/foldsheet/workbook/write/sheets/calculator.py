"""The Calculator sheet: a scratch pad for one spot, with a second line of play beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from foldsheet.analysis.wording.verdicts import against_checking
from foldsheet.base.limits import SMALLEST_AMOUNT
from foldsheet.base.xlsx.addresses import address
from foldsheet.formula.arrays import Figures, is_filled
from foldsheet.formula.expression import (
    Call,
    Expression,
    Name,
    first_of,
    is_counted,
    least,
    names_in,
    negate,
    snap,
    when,
)
from foldsheet.formula.maths import as_maths, word_for
from foldsheet.formula.simplify import condensed
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker import bet, entries, equity_and_fold, ev, facing
from foldsheet.poker.inputs import NO_LIMITS, SLOTS
from foldsheet.poker.model import ALL_RESULTS, simplifier
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.rules import are_possible
from foldsheet.study.colours import readable
from foldsheet.study.examples import example_call, example_spot
from foldsheet.study.grid import Grid
from foldsheet.study.overrides import LARGE_POT, SMALL_BET
from foldsheet.study.values.value import Value, with_values
from foldsheet.workbook.layout import calculator, game
from foldsheet.workbook.layout.checks import INVALID, REBUILD, are_sound, cell, every, generated
from foldsheet.workbook.layout.fields import behind_counts, simplified_formula, workings
from foldsheet.workbook.layout.names import CALCULATOR_TITLE
from foldsheet.workbook.layout.table import OK, Role
from foldsheet.workbook.write.book import Book, add_branding
from foldsheet.workbook.write.placing import flag_faults, validate
from foldsheet.workbook.write.plots import PlotAxis, PlotLine, Points, add_plot
from foldsheet.workbook.write.styles import GREY, RULE, SECOND, Align, Style, argb

NO_RAISE, MEANT_AS_A_SHARE = "call or fold only", "is the bet a share?"
_ALWAYS = (
    *(entries.pot, entries.bet_chips, entries.bet_share, entries.stack, entries.equity_given),
    *(entries.outs, entries.street, entries.fold_given, entries.check_equity_given, entries.facing),
)
_OF_THE_BET = (
    *(ev.verdict, against_checking, ev.check_equity_to_match, ev.ev, ev.check_ev),
    *(ev.breakeven_fold, bet.mdf, bet.call_equity),
)
OF_THE_CALL = (
    facing.facing_verdict,
    facing.facing_call_equity,
    facing.facing_call_ev,
    facing.facing_implied,
)
SHOWN = (*_OF_THE_BET, *OF_THE_CALL)
_NOT_OF_A_CALL = (*calculator.OF_YOUR_BET, entries.check_equity_given)
_LABELS: dict[Quantity, str] = {
    entries.bet_chips: "Your bet, as an amount",
    entries.bet_share: "   or as a share of the pot",
    entries.equity_given: "Your equity when called",
    entries.outs: "   or outs",
    entries.street: "   on this street",
    entries.fold_given: "How often they fold",
    equity_and_fold.base_equity: "Equity, typed or from outs",
    equity_and_fold.realised_check_equity: "Equity that a check makes good",
    bet.matched: "Your bet, up to the stack",
    bet.mdf: "Their MDF",
    bet.call_equity: "Equity that their call needs",
    bet.steal: "You gain if they fold",
    bet.win: "You gain if called, and you win",
    bet.loss: "You lose if called, and beaten",
}
_IF_EMPTY = {**NO_LIMITS, entries.caller_bubble_given.name: "the same"}
_STATUS = cell("status")
_HAS_NO_RAISE = snap(bet.call) <= 0
_LABEL, _A, _B, _WORDS, _SPARE = range(1, 6)
_COLUMNS = dict(zip(calculator.LINES, (_A, _B), strict=True))
_FIRST_ROW = 3
_LESS_EQUITY = 0.1
_LONGEST_MATHS = 120  # characters; beyond it a sentence is easier to read


def starting_spots(grid: Grid) -> list[dict[str, Any]]:
    """Line A is the study's example, as plain numbers. That of an all-in has no bet of yours."""
    call = example_call(grid) if grid.only_all_ins else None
    spot, in_use = call or example_spot(grid), grid.entries
    wanted = [*_ALWAYS, *(e for e in calculator.ENTRIES if e in in_use or e.name in spot.given)]
    if spot[entries.stacks]:
        wanted.remove(entries.stack)
    if call:
        wanted = [each for each in wanted if each not in _NOT_OF_A_CALL]
        return [_as_given(each, wanted) for each in (call, _other_call(grid, call))]
    return [_as_numbers(each, wanted) for each in (spot, _line_b(grid, spot))]


def _other_call(grid: Grid, call: Figures) -> Figures:
    """As it was in the workbook that was read, or else with less equity."""
    if (typed := grid.study.second_example) and not grid.study.values:
        return Figures(typed.held)
    equity = max(0, round(call.number(facing.calling_equity) - _LESS_EQUITY, 2))
    return with_values(call, {"equity": Value(entries.equity_given, equity)})


def _line_b(grid: Grid, spot: Figures) -> Figures:
    """As it was in the workbook that was read, or else with half as much to call."""
    study = grid.study
    if study.example:  # its folds are plain numbers, which would be wrong for another size
        second = None if study.values else study.second_example
        return Figures({**grid.curves, **second.held}) if second else spot
    no_bet = {entry.name: np.nan for entry in SLOTS["bet"].entries}
    halved = Figures({**spot.given, **no_bet, **_as_typed(spot, entries.facing + bet.call / 2)})
    return halved if are_possible(halved, 1).all() else spot


def _as_given(spot: Figures, wanted: Sequence[Quantity]) -> dict[str, Any]:
    line = {entry.name: spot.spread(entry, 1).item() for entry in wanted}
    return line | {entries.street.name: line[entries.street.name] or entries.street.usual}


def _as_numbers(spot: Figures, wanted: Sequence[Quantity]) -> dict[str, Any]:
    equity, check_equity = equity_and_fold.equity, equity_and_fold.check_equity
    line = _as_given(spot, wanted)
    line[entries.fold_given.name] = spot.number(equity_and_fold.fold)
    if not is_filled(spot[entries.outs]) or spot[equity] != spot[equity_and_fold.base_equity]:
        line |= {entries.equity_given.name: spot.number(equity), entries.outs.name: np.nan}
    if spot[check_equity] != spot[equity]:
        line[entries.check_equity_given.name] = spot.number(check_equity)
    return line | _as_typed(spot, bet.bet)


def _as_typed(spot: Figures, total: Expression) -> dict[str, float]:
    """The bet's cells. It is an amount, unless it is too small to be typed as one."""
    amount, share = spot.number(total), spot.number((total - entries.facing) / bet.live_pot)
    typed = (np.nan, share) if amount < SMALLEST_AMOUNT else (amount, np.nan)
    return dict(zip((entries.bet_chips.name, entries.bet_share.name), typed, strict=True))


def add_calculator(book: Book, lines: Sequence[Mapping[str, Any]], subtitle: str = "") -> None:
    layout = _Layout(book, lines)
    sheet = layout.sheet
    sheet.set_widths(34, *[max(sheet.theme.width(Unit.GAIN), 18)] * 2, 66)
    question = "Call or fold?" if layout.is_a_call else "What is this bet worth?"
    add_branding(sheet, sheet.theme.look.title or question, _WORDS, subtitle)
    layout.put()


class _Layout:
    """From the top: the inputs and their flag, the answers, and the workings."""

    def __init__(self, book: Book, lines: Sequence[Mapping[str, Any]]) -> None:
        self.sheet = book.add_sheet(
            CALCULATOR_TITLE, "A scratch pad for one spot, played two ways."
        )
        self.entries = [entry for entry in calculator.ENTRIES if entry.name in lines[0]]
        self.is_a_call = entries.bet_chips not in self.entries
        self.shown = OF_THE_CALL if self.is_a_call else SHOWN
        self.simplify = condensed(simplifier(lines[0]), self.shown)
        self.steps = workings(
            [*self.shown, *([] if self.is_a_call else [_HAS_NO_RAISE])], self.simplify
        )
        self.fixed = [e for e in self.entries if e in behind_counts(self.shown, self.simplify)]
        self.lines = {
            prefix: Figures({**line, _STATUS.name: OK})
            for prefix, line in zip(calculator.LINES, lines, strict=True)
        }
        self.sections: dict[str, Sequence[Name]] = {
            "Inputs": [*self.entries, _STATUS],
            **({} if self.is_a_call else {"Your bet": _OF_THE_BET}),
            "Calling their bet": OF_THE_CALL,
            "Workings": self.steps,
        }
        self.rows: dict[Name, int] = {}
        row = _FIRST_ROW
        for names in self.sections.values():
            self.rows |= {name: at for at, name in enumerate(names, row + 1)}
            row += len(names) + 2

    def put(self) -> None:
        for heading, names in self.sections.items():
            self._header(self.rows[names[0]] - 1, heading, names is self.steps)
        for entry in self.entries:
            self._input(entry)
        self._status()
        for quantity in (*self.shown, *self.steps):
            self._result(quantity, Role.WORKING if quantity in self.steps else Role.LIVE)
        (self._plot_the_call if self.is_a_call else self._plot)(max(self.rows.values()) + 3)
        self.sheet.print_as(max(self.rows.values()), _WORDS, landscape=False, one_page=True)

    def _header(self, row: int, heading: str, is_working: bool, last: str = "In words") -> None:
        texts = [heading, *calculator.LINES.values(), *[last] * (row > _FIRST_ROW)]
        for column, text in enumerate(texts, _LABEL):
            role = Role.WORKING if is_working else Role.LIVE
            align: Align = "right" if column in (_A, _B) else "left"
            self.sheet.put(row, column, text, Style(role, align=align, is_header=True))

    def _input(self, entry: Quantity) -> None:
        sheet, row, if_empty = self.sheet, self.rows[entry], _IF_EMPTY.get(entry.name)
        is_own_equity = self.is_a_call and entry == entries.equity_given
        label = "Your equity" if is_own_equity else _LABELS.get(entry, entry.label)
        label += f" (empty: {if_empty})" * bool(if_empty)
        sheet.put(row, _LABEL, label, Style(Role.LIVE))
        is_list = entry in (entries.stacks, entries.payouts)
        style = sheet.theme.style(Role.GENERATED if is_list else Role.INPUT, entry.unit)
        for prefix, line in self.lines.items():
            value, column = line.given[entry.name], _COLUMNS[prefix]
            sheet.put(
                row,
                column,
                value,
                replace(style, align="right", wraps=is_list),
                formula=game.formula_to_follow(sheet.book.game, entry, value),
                name=calculator.input_name(prefix, entry),
            )
            if entry in self.fixed:
                sheet.put(row, column + _SPARE, value, replace(style, role=Role.GENERATED))
        if is_list:
            sheet.fit(row, value, sheet.width(_A) - 2)
        validate(sheet, entry, sheet.area(row, _A, None, _B), prompt=True)

    def _status(self) -> None:
        """The flag refers to cells by their addresses, to keep it short."""
        sheet, row, amount = self.sheet, self.rows[_STATUS], entries.bet_chips
        as_built = every(entry.equals(generated(entry)) for entry in self.fixed)
        is_tiny = Call("COUNT", (amount,)) * (amount <= least(SMALL_BET, entries.pot / LARGE_POT))
        doubts = [(self.simplify(_HAS_NO_RAISE), NO_RAISE), (is_tiny, MEANT_AS_A_SHARE)]
        status = first_of(
            (negate(are_sound({entry: entry for entry in self.entries})), INVALID),
            *([(negate(as_built), REBUILD)] if self.fixed else []),
            *([] if self.is_a_call else doubts),
            otherwise=OK,
        )
        sheet.put(row, _LABEL, "The inputs are", Style(Role.LIVE))
        answers = OF_THE_CALL if self.is_a_call else _OF_THE_BET
        if self.fixed:
            sheet.put(_FIRST_ROW, _A + _SPARE, "As generated", Style(Role.NOTE))
        for prefix, column in _COLUMNS.items():
            formula = as_formula(status, lambda name: self._address(name, column))  # noqa: B023
            style, name = Style(Role.LIVE, align="right", bold=True), self._name(_STATUS, prefix)
            sheet.put(row, column, OK, style, formula=formula, name=name)
            flag = address(row, column).replace(str(row), f"${row}")
            faded = FormulaRule(
                [f'AND({flag}<>"{OK}",{flag}<>"{MEANT_AS_A_SHARE}")'], font=Font(color=argb(RULE))
            )
            results = sheet.area(self.rows[answers[1]], column, self.rows[answers[-1]])
            sheet.worksheet.conditional_formatting.add(results.local, faded)
        flag_faults(sheet, sheet.area(row, _A, None, _B), (NO_RAISE, MEANT_AS_A_SHARE))

    def _result(self, quantity: Quantity, role: Role) -> None:
        sheet, row = self.sheet, self.rows[quantity]
        sheet.put(row, _LABEL, _LABELS.get(quantity, quantity.label), Style(role))
        formula = None if is_counted(quantity) else simplified_formula(quantity, self.simplify)
        words = self._in_words(quantity, formula)
        sheet.put(row, _WORDS, words, Style(Role.WORKING, wraps=True))
        sheet.fit(row, words, sheet.width(_WORDS) + 6)
        if formula and quantity not in names_in([self.simplify(_HAS_NO_RAISE)]):  # or it would loop
            formula = self._if_fresh(formula)
        if formula and quantity == ev.verdict:
            formula = when(_STATUS.equals(OK), simplified_formula(quantity, self.simplify), _STATUS)
        style = sheet.theme.style(role if formula else Role.GENERATED, quantity.unit)
        style = replace(style, align="right", bold=quantity in (ev.verdict, facing.facing_verdict))
        for prefix, line in self.lines.items():
            sheet.put(
                row,
                _COLUMNS[prefix],
                line.spread(quantity, 1).item(),
                style,
                formula=self._written(formula, prefix) if formula else None,
                name=self._name(quantity, prefix) if self._is_named(quantity) else None,
            )

    def _in_words(self, quantity: Quantity, formula: Expression | None) -> str:
        if formula is None:
            return f"Counted by foldsheet. {quantity.meaning}"
        maths = "" if quantity in SHOWN else as_maths(formula, word_for)
        meaning = "Against giving up." if quantity == ev.verdict else quantity.meaning
        return maths if 0 < len(maths) <= _LONGEST_MATHS and " if " not in maths else meaning

    def _plot(self, top: int) -> None:
        """EV is a straight line in the folds, so its two ends draw it."""
        sheet, (first, second) = self.sheet, calculator.LINES
        self._header(top - 1, "For the plot: if they fold", True, "Checking, in line A")
        folds = self._points(top, _LABEL, first, 0.0, 1.0)
        ends = {p: self._points(top, at, p, ev.called_ev, bet.steal) for p, at in _COLUMNS.items()}
        check = self._points(top, _WORDS, first, ev.check_ev, ev.check_ev)
        lines = [
            PlotLine(calculator.LINES[first], folds, ends[first], readable(sheet.theme.accent)),
            PlotLine(calculator.LINES[second], folds, ends[second], GREY, "sysDot"),
            PlotLine("Check, A", folds, check, SECOND, "dash"),
        ]
        self._draw("EV against folds", lines, entries.fold_given.meaning.rstrip("."))

    def _plot_the_call(self, top: int) -> None:
        first, _ = calculator.LINES
        self._header(top - 1, "For the plot: at an equity of", True, "")
        equities = self._points(top, _LABEL, first, 0.0, 1.0)
        ends = -facing.call_loss, facing.call_win
        call, _ = (self._points(top, at, prefix, *ends) for prefix, at in _COLUMNS.items())
        line = PlotLine("Call, A", equities, call, readable(self.sheet.theme.accent))
        self._draw("EV of calling against equity", [line], "Your equity")

    def _draw(self, title: str, lines: Sequence[PlotLine], across: str) -> None:
        over = self.sheet.area(_FIRST_ROW, _WORDS, self.rows[_STATUS] + 1)
        axes = PlotAxis(across, "0%", (0, 1)), PlotAxis(ev.ev.label, "General")
        add_plot(self.sheet, over, title, lines, *axes)

    def _points(self, top: int, column: int, prefix: str, *ends: Expression | float) -> Points:
        line = self.lines[prefix]
        values = [line.number(end) if isinstance(end, Expression) else end for end in ends]
        style = self.sheet.theme.style(Role.WORKING, Unit.GAIN if column > _LABEL else Unit.SHARE)
        style = style if column in _COLUMNS.values() else replace(style, align="left")
        for row, (end, value) in enumerate(zip(ends, values, strict=True), top):
            formula = self._if_fresh(self.simplify(end)) if isinstance(end, Expression) else None
            written = self._written(formula, prefix) if formula else None
            self.sheet.put(row, column, value, style, formula=written)
        return Points(self.sheet.area(top, column, top + 1), values)

    @staticmethod
    def _if_fresh(formula: Expression) -> Expression:
        rests_on_counts = any(map(is_counted, names_in([formula])))
        return when(_STATUS.equals(REBUILD), REBUILD, formula) if rests_on_counts else formula

    def _written(self, formula: Expression, prefix: str) -> str:
        def cell_of(name: Name) -> str:
            if self._is_named(name) and name != _STATUS:
                return self._name(name, prefix)
            return self._address(name, _COLUMNS[prefix])

        return as_formula(formula, cell_of)

    def _is_named(self, name: Name) -> bool:
        """Of the workings, only those that are results of the model have a workbook name."""
        return name != against_checking and (name not in self.steps or name in ALL_RESULTS)

    def _name(self, name: Name, prefix: str) -> str:
        return (calculator.input_name if name in self.entries else calculator.result_name)(
            prefix, name
        )

    def _address(self, name: Name, column: int) -> str:
        if name in self.rows:
            return address(self.rows[name], column)
        assert isinstance(name.definition, Name), "it is an input as generated"
        return address(self.rows[name.definition], column + _SPARE)
