"""The Calculator sheet: one spot with every input, and a second line of play beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from foldsheet.formula.expression import BLANK, ONE, ZERO, Expression, is_counted
from foldsheet.poker import bet, calling, entries, ev, other_seat
from foldsheet.poker.inputs import NO_LIMITS
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.style.colours import INK, readable
from foldsheet.workbook.layout import game, plays
from foldsheet.workbook.layout.checks import CHECK, STATE, cell, generated
from foldsheet.workbook.layout.names import CALCULATOR_CHECK, CALCULATOR_TITLE
from foldsheet.workbook.layout.plays import Play, if_valid
from foldsheet.workbook.layout.roles import Role
from foldsheet.workbook.layout.table import OK
from foldsheet.workbook.write.book import Book, Sheet
from foldsheet.workbook.write.masthead import add_masthead
from foldsheet.workbook.write.placing import flag_faults
from foldsheet.workbook.write.plots import Line, Points, Scale, add_plot
from foldsheet.workbook.write.styles import GREY, SECOND, Style
from foldsheet.workbook.write.validation import validate
from foldsheet.xlsx.addresses import Area

_IF_EMPTY = {
    **NO_LIMITS,
    entries.caller_bubble_given.name: "the same",
    entries.check_equity_given.name: "equity",
}
_OUTCOMES = {
    bet.steal: "Steal: they fold",
    bet.win: "Win: they call, and you win",
    bet.loss: "Loss: they call, and you lose",
}
_LABELS: dict[Quantity, str] = {
    entries.bet_chips: "Bet, as an amount",
    entries.bet_share: "   or as a share of the pot",
    entries.outs: "   or outs",
    entries.street: "   on this street",
}
_SECTIONS = {
    "Call or fold": (
        calling.facing_call_ev,
        other_seat.facing_call_equity,
        calling.facing_implied,
        calling.facing_implied_reach,
    ),
    "Three outcomes": tuple(_OUTCOMES),
    "What it is worth": (ev.called_ev, ev.ev, ev.ev_per_point, ev.check_ev, ev.gain),
    "What it needs": (
        ev.breakeven_fold,
        ev.fold_margin,
        ev.mdf_margin,
        ev.fold_to_beat_check,
        ev.check_equity_to_match,
        ev.required_equity,
        bet.crossover_equity,
    ),
    "From the other seat": (
        bet.mdf,
        bet.bluff_fold,
        bet.pot_odds,
        bet.call_equity,
        bet.bluff_share,
        bet.value_per_bluff,
    ),
}
_IN_PRIZE_MONEY = (
    "Bets are chips, and gains are prize money. foldsheet counts the prize money of each ending "
    "from the grey cells, so build again to change those."
)
_LABEL, _A, _B, _DIFFERENCE, _GENERATED, _WORDS = range(1, 7)
_AS_GENERATED = "A as generated"


def add_calculator(book: Book, first: Play, second: Play, subtitle: str = "") -> None:
    sheet = book.add_sheet(
        CALCULATOR_TITLE, "One spot with every input and result, and a second beside it."
    )
    sheet.set_widths(37, *[max(sheet.theme.width(Unit.GAIN), 17)] * 4, 60)
    subtitle = " · ".join(filter(None, (subtitle, _IN_PRIZE_MONEY * bool(first.cells.fixed))))
    add_masthead(sheet, sheet.theme.look.title or "What is this bet worth?", _WORDS, subtitle)
    layout = _Layout(sheet, first, second)
    beside_inputs = layout.inputs()
    layout.verdicts()
    for heading, quantities in _SECTIONS.items():
        layout.results(heading, quantities, Role.LIVE)
    placed = {
        ev.verdict,
        calling.facing_verdict,
        *(each for section in _SECTIONS.values() for each in section),
    }
    layout.results("Sizes and stacks", [q for q in plays.SHOWN if q not in placed], Role.LIVE)
    sheet.print_as(layout.row, _WORDS, landscape=False, one_page=True)
    layout.results("Workings", first.cells.workings, Role.WORKING)
    layout.statuses()
    layout.plot(beside_inputs)


class _Layout:
    """Fills the sheet from the top down."""

    def __init__(self, sheet: Sheet, first: Play, second: Play) -> None:
        self.sheet = sheet
        self.style = sheet.theme.style
        self.first, self.cells = first, first.cells
        self.plays = {_A: first, _B: second}
        self.figures = {first.prefix: first.beside(second), second.prefix: second.figures}
        self.row = 1

    def inputs(self) -> Area:
        """Writes the inputs, and returns the empty cells beside them."""
        top = self._header("Inputs", {_GENERATED: _AS_GENERATED})
        for entry in self.cells.entries:
            label = _LABELS.get(entry, entry.label)
            is_fixed = entry in self.cells.fixed
            if_empty = None if is_fixed else _IF_EMPTY.get(entry.name)
            role = Role.GENERATED if is_fixed else Role.INPUT
            self._label(f"{label} (empty: {if_empty})" if if_empty else label)
            for column, play in self.plays.items():
                style, name = self.style(role, entry.unit), play.name(entry)
                value = play.given[entry.name]
                if is_fixed and entry.unit is Unit.TEXT:
                    style = replace(style, wraps=True)
                    self.sheet.fit(self.row, value, self.sheet.width(column) - 2)
                formula = game.formula_to_follow(self.sheet.book.game, entry, value)
                self.sheet.put(self.row, column, value, style, formula=formula, name=name)
            validate(
                self.sheet,
                entry,
                self.sheet.area(self.row, _A, None, _B),
                prompt=True,
                is_fixed=is_fixed,
            )
            self._generated(entry)
        return self.sheet.area(top, _WORDS, self.row + 2)

    def verdicts(self) -> None:
        self.row += 2
        for column in range(_LABEL, _WORDS):
            text = ev.verdict.label if column == _LABEL else None
            self.sheet.put(self.row, column, text, Style(Role.LIVE, is_header=True))
            for below in range(1, 3 * len(self.plays) + 3):  # rules run on under the sentences
                self.sheet.put(self.row + below, column, None, Style(Role.LIVE))
        strong, plain = Style(Role.LIVE, bold=True), Style(Role.LIVE)
        for play in self.plays.values():
            self._label(play.label)
            verdict = if_valid(plays.formula_of(ev.verdict, self.cells), "see the inputs")
            self._formula(_A, play, verdict, strong, play.name(ev.verdict))
            self._formula(
                _B,
                play,
                plays.verdict_in_words(self.cells),
                plain,
                play.name(cell("verdict_words")),
            )
            self._label("   on one condition")
            figure, words = plays.condition_of_verdict(self.cells)
            share = replace(self.style(Role.LIVE, Unit.SHARE), align="left")
            self._formula(_A, play, figure, share, play.name(cell("condition")))
            self._formula(_B, play, words, plain, play.name(cell("condition_words")))
            self._label("   call or fold")
            answer = calling.facing_verdict
            self._formula(_A, play, plays.shown(answer, self.cells), strong, play.name(answer))
            self._formula(
                _B, play, plays.call_in_words(self.cells), plain, play.name(cell("call_words"))
            )
        self._label("Side by side")
        self._formula(_A, self.first, plays.comparison(), plain, "calculator_comparison")
        self._label(CHECK)
        formula = game.written(plays.check(self.cells), self.first.name)
        self.sheet.put(self.row, _A, OK, plain, formula=formula, name=CALCULATOR_CHECK)
        self.sheet.book.check_names.append(CALCULATOR_CHECK)
        flag_faults(self.sheet, self.sheet.area(self.row, _A))

    def results(self, heading: str, quantities: Sequence[Quantity], role: Role) -> None:
        more = {_DIFFERENCE: "B less A", _GENERATED: _AS_GENERATED, _WORDS: "In words"}
        self._header(heading, more, role)
        for quantity in quantities:
            self._label(_OUTCOMES.get(quantity, quantity.label), role)
            formula = plays.shown(quantity, self.cells)
            for column, play in self.plays.items():
                name = play.name(quantity)
                if is_counted(quantity):
                    style = self.style(Role.GENERATED, quantity.unit)
                    self.sheet.put(
                        self.row, column, play.figures.number(quantity), style, name=name
                    )
                else:
                    self._formula(column, play, formula, self.style(role, quantity.unit), name)
            gap = _signed(quantity.unit, is_tournament=bool(self.cells.fixed))
            style, name = self.style(Role.WORKING, gap), quantity.name
            if quantity.unit is Unit.TEXT:
                self.sheet.put(self.row, _DIFFERENCE, None, style)
            else:
                self._formula(
                    _DIFFERENCE, self.first, plays.difference(quantity), style, f"gap_{name}"
                )
            self._generated(quantity)
            words = plays.in_words(quantity, self.cells)
            self.sheet.put(self.row, _WORDS, words, Style(Role.WORKING, wraps=True))
            self.sheet.fit(self.row, words, self.sheet.width(_WORDS) + 6)

    def statuses(self) -> None:
        self.row += 1
        for play in self.plays.values():
            for name, status in plays.statuses(self.cells).items():
                purpose = " to call" * (name == plays.CALL_STATUS)
                self._label(f"{STATE}{purpose}, {play.label}", Role.WORKING)
                self._formula(_A, play, status, Style(Role.NOTE), play.name(name))

    def plot(self, over: Area) -> None:
        """EV is a straight line in the folds, so its two ends draw it."""
        self._header("Points of the chart", {}, Role.WORKING)
        folds = self._points("Folds", Unit.SHARE, fold_0=ZERO, fold_100=ONE)
        ends = self._points(ev.ev.label, Unit.GAIN, ev_0=ev.called_ev, ev_100=bet.steal)
        check = self._points(
            ev.check_ev.label, Unit.GAIN, check_0=ev.check_ev, check_100=ev.check_ev
        )
        even = self._points("Break-even folds", Unit.SHARE, even_fold=ev.breakeven_fold)
        even_ev = self._points("EV there", Unit.GAIN, even_ev=ev.called_ev + ev.shortfall)
        lines = [
            Line(self.plays[_A].label, folds[_A], ends[_A], readable(self.sheet.theme.accent)),
            Line(self.plays[_B].label, folds[_B], ends[_B], GREY, "sysDot"),
            Line("Check, A", folds[_A], check[_A], SECOND, "dash"),
            Line("Break-even, A", even[_A], even_ev[_A], INK, marked=True),
        ]
        across = Scale(entries.fold_given.meaning.rstrip("."), "0%", (0, 1))
        add_plot(self.sheet, over, "EV against folds", lines, across, Scale(ev.ev.label, "General"))

    def _points(self, label: str, unit: Unit, **ends: Expression) -> dict[int, Points]:
        top, style = self.row + 1, self.style(Role.WORKING, unit)
        for (key, end), where in zip(ends.items(), ("start", "end"), strict=False):
            self._label(f"{label}, {where}" if len(ends) > 1 else label, Role.WORKING)
            for column, play in self.plays.items():
                self._formula(column, play, if_valid(end, BLANK), style, f"{play.prefix}plot_{key}")
        return {
            column: Points(
                self.sheet.area(top, column, self.row), [play.figures[end] for end in ends.values()]
            )
            for column, play in self.plays.items()
        }

    def _header(self, heading: str, more: Mapping[int, str], role: Role = Role.LIVE) -> int:
        self.row += 2
        texts = {_LABEL: heading, **{column: p.label for column, p in self.plays.items()}, **more}
        for column in range(_LABEL, max(texts) + 1):
            is_text = column in (_LABEL, _WORDS)
            style = Style(role, align="left" if is_text else "right", is_header=True)
            self.sheet.put(self.row, column, texts.get(column), style)
        return self.row

    def _label(self, text: str, role: Role = Role.LIVE) -> None:
        self.row += 1
        self.sheet.put(self.row, _LABEL, text, Style(role))

    def _formula(
        self, column: int, play: Play, formula: Expression, style: Style, name: str
    ) -> None:
        stored = np.asarray(self.figures[play.prefix][formula]).item()
        written = game.written(formula, play.name)
        self.sheet.put(self.row, column, stored, style, formula=written, name=name)

    def _generated(self, quantity: Quantity) -> None:
        style = self.style(Role.GENERATED, quantity.unit)
        figure = quantity if quantity in self.cells.entries else plays.shown(quantity, self.cells)
        value = self.first.figures.spread(figure, 1).item()
        self.sheet.put(self.row, _GENERATED, value, style, name=generated(quantity).name)


def _signed(unit: Unit, *, is_tournament: bool) -> Unit:
    """The unit of a difference."""
    if unit.is_worth:
        return Unit.GAIN
    if unit.is_amount:  # chips, which in a tournament are no gain
        return unit if is_tournament else Unit.GAIN
    return Unit.POINTS if unit.is_percent else Unit.RATIO
