"""The Solved sheet: both strategies by class, and the result if real opponents call otherwise."""

from collections.abc import Sequence

import numpy as np
from openpyxl.worksheet.datavalidation import DataValidation

from foldsheet.analysis.charts.counted.range_notes import solved_assumed
from foldsheet.analysis.charts.counted.range_spots import FROM_THE_SHEET, RangeSpot
from foldsheet.analysis.charts.counted.solved import classes_of
from foldsheet.base.phrasing import capitalised, uncapitalised
from foldsheet.base.xlsx.addresses import address
from foldsheet.formula.expression import when
from foldsheet.formula.spreadsheet import as_formula
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.hands import Floats, share_of
from foldsheet.poker.cards.showdown import every_hand
from foldsheet.poker.cards.starting_hands import range_text
from foldsheet.poker.counting import calls_in
from foldsheet.poker.equity_and_fold import felt_size
from foldsheet.poker.quantity import Unit
from foldsheet.poker.solver.exploit import effects_of
from foldsheet.workbook.layout.checks import CALLS_CHECK, EDITED, REBUILD, cell, is_unchanged
from foldsheet.workbook.layout.ranges import MEND_A_SHARE, as_generated, range_name
from foldsheet.workbook.layout.table import OK, Role
from foldsheet.workbook.write.book import Book
from foldsheet.workbook.write.counts import put_freshness
from foldsheet.workbook.write.placing import apply
from foldsheet.workbook.write.styles import Style

TITLE = "Solved"
_HINT = (
    "Type how often real opponents call with each class, raises included. The live figures keep "
    "the rest of the solution as it is."
)
_STATE_ROW, _SUMMARY, _THEIR_TOP = 3, 5, 11
_COMBOS, _RIGHT, _WORKINGS = 2, 9, 11
_STATE = "solved_state"


def add_solved(book: Book, spot: RangeSpot) -> None:
    _Layout(book, spot).put()


class _Layout:
    """From the top: the range's results, their classes and yours. The workings are to the right."""

    def __init__(self, book: Book, spot: RangeSpot) -> None:
        self.sheet = book.add_sheet(TITLE, "Both strategies by class, and real opponents' calls.")
        self.spot, self.solved = spot, spot.solved[spot.best]
        solution, cards = self.solved.solution, spot.cards
        self.theirs = classes_of(cards.their_hands, cards.board)
        self.mine = classes_of(solution.hands, cards.board)
        self.bottom = _THEIR_TOP + len(self.theirs) - 1
        self.combos = np.array([cards.their_weights[each.holds].sum() for each in self.theirs])
        self.defended = self._by_their_class(solution.continuing)
        self.typed = self._as_last_typed()
        groups = [each.holds for each in self.theirs]
        self.effects = effects_of(spot.games[spot.best], groups)
        # How much of each class's calls turn to folds, and how much of its folds to calls.
        self.changes = np.nan_to_num(
            [
                share_of(np.maximum(self.defended - self.typed, 0), self.defended),
                share_of(np.maximum(self.typed - self.defended, 0), 1 - self.defended),
            ]
        )
        self.workings = _WORKINGS + 4  # the first free column

    def put(self) -> None:
        sheet, size = self.sheet, uncapitalised(self.spot.labels[self.spot.best])
        sheet.set_widths(30, *[12] * (_RIGHT - 1), 3, *[13] * (6 + 2 * len(self.mine)))
        sheet.paragraph(1, 1, _RIGHT, f"Solved {self.spot.cards.where}, at {size}", Role.TITLE)
        sheet.paragraph(2, 1, _RIGHT, f"{_HINT} {solved_assumed(self.spot)}", Role.NOTE)
        put_freshness(sheet, _STATE_ROW, _STATE, follows_calls=True)
        self._their_classes()
        self._summary()
        sheet.print_as(self._my_classes(self.bottom + 3), _RIGHT, landscape=False, one_page=True)

    def _their_classes(self) -> None:
        sheet, cards, top = self.sheet, self.spot.cards, _THEIR_TOP
        answers = dict(reversed(list(self.solved.solution.answers.items())))
        self._column(top, 1, "Their class", [capitalised(each.name) for each in self.theirs])
        self._column(top, _COMBOS, "Combos", self.combos, Unit.RATIO)
        for column, (answer, shares) in enumerate(answers.items(), _COMBOS + 1):
            self._column(top, column, capitalised(answer), self._by_their_class(shares), Unit.SHARE)
        self.own, typed = _COMBOS + len(answers) + 1, _COMBOS + len(answers) + 2
        self._column(top, self.own, "Solver calls or raises", self.defended, Unit.SHARE)
        self._column(top, typed, "Real opponents call", self.typed, Unit.SHARE, Role.INPUT)
        rule = DataValidation("decimal", "0", "1", error=MEND_A_SHARE)
        apply(sheet, rule, sheet.area(top, typed, self.bottom))
        for column, header, change, formula in zip(
            (_WORKINGS, _WORKINGS + 1),
            ("Calls that turn to folds", "Folds that turn to calls"),
            self.changes,
            ("IF({1}<{0},1-{1}/{0},0)", "IF({1}>{0},({1}-{0})/(1-{0}),0)"),
            strict=True,
        ):
            rows = range(top, self.bottom + 1)
            formulas = [formula.format(address(row, self.own), address(row, typed)) for row in rows]
            self._column(top, column, header, change, Unit.SHARE, Role.WORKING, formulas)
        held = every_hand(cards.their_hands, cards.their_weights) > 0
        hands = [
            range_text(every_hand(cards.their_hands, e.holds * 1.0) > 0, held) for e in self.theirs
        ]
        self._column(top, _WORKINGS + 2, "As generated", self.typed, Unit.SHARE)
        self._column(top, _WORKINGS + 3, "The exact hands", hands, role=Role.NOTE)
        # These are read back as the Range sheet's are.
        calls = range_name("calls")
        for name, column in (
            (calls, typed),
            (as_generated(calls), _WORKINGS + 2),
            (range_name("hands"), _WORKINGS + 3),
        ):
            sheet.book.define(name, sheet.area(top, column, self.bottom))
        size = sheet.theme.style(Role.GENERATED, Unit.SIZE)
        sheet.put(
            _SUMMARY, _WORKINGS, self.solved.spot.number(felt_size), size, name=range_name("sizes")
        )
        sheet.put(
            _SUMMARY + 1, _WORKINGS, cards.text, Style(Role.NOTE, "@"), name=range_name("cards")
        )
        flag = when(is_unchanged(cell(calls), cell(as_generated(calls))), OK, EDITED)
        sheet.put(
            _SUMMARY + 2,
            _WORKINGS,
            OK,
            Style(Role.NOTE),
            formula=as_formula(flag),
            name=CALLS_CHECK.name,
        )

    def _summary(self) -> None:
        sheet, solution = self.sheet, self.solved.solution
        for column, header in enumerate(("", "Solved", "Live"), 1):
            sheet.put(_SUMMARY, column, header, _header(column))
        combos, calls = self._down(_COMBOS), range_name("calls")
        dealt = (solution.weights * solution.met)[solution.hands]
        bets = solution.moves[solution.bet][solution.hands]
        change, terms = self._effect("the range", dealt * bets / dealt.sum())
        lines = {
            "MDF says": (Unit.SHARE, self.solved.spot.number(bet.mdf), None, ""),
            "They defend": (
                Unit.SHARE,
                np.average(self.defended, weights=self.combos),
                np.average(self.typed, weights=self.combos),
                _if_fresh(f"SUMPRODUCT({combos},{calls})/SUM({combos})"),
            ),
            "Your range's EV": (
                Unit.GAIN,
                solution.range_ev,
                solution.range_ev + change,
                _if_fresh(f"{address(_SUMMARY + 3, 2)}+{terms}"),
            ),
        }
        for row, (label, (unit, solved, live, formula)) in enumerate(lines.items(), _SUMMARY + 1):
            sheet.put(row, 1, label, Style(Role.LIVE))
            sheet.put(row, 2, solved, sheet.theme.style(Role.GENERATED, unit))
            sheet.put(row, 3, live, sheet.theme.style(Role.LIVE, unit), formula=formula or None)

    def _my_classes(self, top: int) -> int:
        """Returns the last row."""
        solution, move = self.solved.solution, self.solved.solution.bet
        hands, rows = solution.hands, range(top, top + len(self.mine))
        dealt = (solution.weights * solution.met)[hands]
        shares = [share_of(dealt * each.holds, dealt[each.holds].sum()) for each in self.mine]
        combos = np.array([solution.weights[hands][each.holds].sum() for each in self.mine])
        self._column(top, 1, "Your class", [capitalised(each.name) for each in self.mine])
        self._column(top, _COMBOS, "Combos", combos, Unit.RATIO)
        plays = {play: each[hands] for play, each in self.solved.plays.items() if play != "fold"}
        for column, (play, amounts) in enumerate(plays.items(), _COMBOS + 1):
            made = np.array([amounts[each.holds].sum() for each in self.mine])
            self._column(top, column, capitalised(play), share_of(made, combos), Unit.SHARE)
        others = np.max([ev[hands] for each, ev in solution.evs.items() if each != move], axis=0)
        instead, solved = (np.array(shares) @ each for each in (others, solution.evs[move][hands]))
        changes, terms = zip(
            *map(self._effect, (each.name for each in self.mine), shares), strict=True
        )
        first = _COMBOS + len(plays) + 1
        self._column(top, first, f"EV without a {move}", instead, Unit.GAIN)
        self._column(top, first + 1, f"EV of a {move}, solved", solved, Unit.GAIN)
        live = [
            _if_fresh(f"{address(row, first + 1)}+{each}")
            for row, each in zip(rows, terms, strict=True)
        ]
        self._column(
            top, first + 2, f"EV of a {move}, live", solved + changes, Unit.GAIN, Role.LIVE, live
        )
        gains = [_if_fresh(f"{address(row, first + 2)}-{address(row, first)}") for row in rows]
        gain = solved + changes - instead
        self._column(top, first + 3, f"The {move} gains, live", gain, Unit.GAIN, Role.LIVE, gains)
        return rows[-1]

    def _effect(self, whose: str, shares: Floats) -> tuple[float, str]:
        """Writes what each change of theirs is worth to these hands. Gives the sum and formula."""
        total, terms = 0.0, []
        for at, way in enumerate(("all fold", "all call")):
            worth = self.effects[at] @ shares
            self._column(_THEIR_TOP, self.workings, f"If {way}: {whose}", worth, Unit.GAIN)
            terms.append(f"SUMPRODUCT({self._down(_WORKINGS + at)},{self._down(self.workings)})")
            total += self.changes[at] @ worth
            self.workings += 1
        return total, "+".join(terms)

    def _column(
        self,
        top: int,
        column: int,
        header: str,
        values: Floats | Sequence[str],
        unit: Unit = Unit.TEXT,
        role: Role = Role.GENERATED,
        formulas: Sequence[str] = (),
    ) -> None:
        sheet = self.sheet
        sheet.put(top - 1, column, header, _header(column))
        sheet.fit(top - 1, header, sheet.width(column) - 1)
        style = sheet.theme.style(Role.LABEL if column == 1 else role, unit)
        for at, value in enumerate(np.asarray(values).tolist()):
            sheet.put(top + at, column, value, style, formula=formulas[at] if formulas else None)

    def _down(self, column: int) -> str:
        return self.sheet.area(_THEIR_TOP, column, self.bottom).local

    def _by_their_class(self, shares: Floats) -> Floats:
        weights = self.spot.cards.their_weights
        return np.array(
            [np.average(shares[e.holds], weights=weights[e.holds]) for e in self.theirs]
        )

    def _as_last_typed(self) -> Floats:
        """A workbook that was built from an edited one keeps the calls that were typed there."""
        calls = calls_in(str(self.spot.spot[entries.opponent_calls])).get(FROM_THE_SHEET)
        if not calls:
            return self.defended
        defence = self.spot.cards.defence_by_size(calls)
        return self._by_their_class(defence.calling_at(self.solved.spot.number(felt_size)))


def _header(column: int) -> Style:
    role = Role.LIVE if column <= _RIGHT else Role.WORKING
    return Style(role, align="right" if column > 1 else "left", is_header=True, wraps=True)


def _if_fresh(formula: str) -> str:
    return f'IF({_STATE}="{OK}",{formula},"{REBUILD}")'
