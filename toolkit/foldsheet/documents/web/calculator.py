"""The web page's calculator. It starts at the study's example spot, and keeps the study's game.

A page cannot count cards or prize money. So it is given the equity and the folds that were counted
for each size and opponent that it lists, and asks for any other. In a tournament the pot is fixed,
and the bet is chosen among sizes whose endings are counted here.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from foldsheet.analysis.charts.chart_table import ChartTable
from foldsheet.analysis.charts.declarations import ALL_IN_CHART, CHARTS, SIZES
from foldsheet.analysis.charts.tabulation import chart_table
from foldsheet.analysis.wording.assumptions import cautions, game_conditions, ground_rules
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.verdicts import BETTING, CALLING, QUOTED, SENTENCES, Answer
from foldsheet.documents.web.navigation import script_of
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import Name, is_blank, is_counted
from foldsheet.formula.writing import as_script, literal, names_needed
from foldsheet.poker import bet, entries, equity_and_fold, ev, facing
from foldsheet.poker.cards.showdown import showdown_in
from foldsheet.poker.facing import faces_bet
from foldsheet.poker.inputs import ENTRIES, SLOTS
from foldsheet.poker.opponents import Opponent
from foldsheet.poker.quantity import Entry, Quantity, Unit
from foldsheet.poker.tournament.worth import is_tournament
from foldsheet.render.html import Addition
from foldsheet.study.examples import example_call, example_spot
from foldsheet.study.grid import Grid
from foldsheet.study.overrides import LARGE_POT, SMALL_BET
from foldsheet.study.values.notation import Notation
from foldsheet.study.values.spellings import NAMED_SHARES, allowed_range
from foldsheet.study.values.value import (
    Value,
    as_values,
    distinct,
    standard_bets,
    value_in,
    with_values,
)

_MOST_SIZES = 12
_MOST_OPPONENTS_COUNTED = 20
_MOST_CELLS = 1000  # of a chart whose sizes are wanted
_TYPED = ("bet", "equity", "check_equity", "fold", "cards")


class InputBox(NamedTuple):
    name: str
    label: str
    entry: Entry  # which a plain number fills
    text: str  # as the page opens
    if_empty: str = ""  # a field with this may be left empty


class Choice(NamedTuple):
    """One decision: its answer, and a table of it at other sizes."""

    name: str
    answer: Answer
    question: str
    hint: str
    columns: dict[Quantity, str]


_CALL = Choice(
    "call",
    CALLING,
    "Facing other sizes",
    "With the pot and the equity above. Larger bets usually come from stronger ranges.",
    {
        entries.facing: "Bet",
        facing.facing_mdf: "MDF",
        facing.facing_call_equity: "Equity needed",
        facing.facing_call_ev: "EV of calling",
    },
)
_BET = Choice(
    "bet",
    BETTING,
    "Betting other sizes",
    "With the figures above. Real folds rise, and equity falls, as the bet grows.",
    {
        bet.bet: "Bet",
        ev.breakeven_fold: "Folds needed",
        ev.required_equity: "Equity needed",
        ev.ev: "EV",
    },
)
_COUNTED_HINT = "With the folds and equity counted for each size, until you type your own."
_FIGURES = (
    *SENTENCES.values(),
    *QUOTED,
    *BETTING.figures,
    *CALLING.figures,
    *_CALL.columns,
    *_BET.columns,
)


def calculator(grid: Grid, tables: Sequence[ChartTable]) -> Addition:
    """It offers the sizes of the first of the page's tables that has any."""
    call = example_call(grid) if grid.only_all_ins else None
    if call:
        table = chart_table(grid, CHARTS[ALL_IN_CHART], _MOST_CELLS)
        amounts = (each.amount for each in table.values(table.chart.rows))
        return _Calculator(
            grid, _as_their_bet(call), as_values(entries.bet_chips, *amounts)
        ).addition()
    sizes = next((table.values(SIZES) for table in tables if table.chart.rows is SIZES), ())
    return _Calculator(grid, example_spot(grid), sizes).addition()


def _as_their_bet(call: Figures) -> Figures:
    """The one field for a bet holds their all-in, whose size is all that the stack would tell."""
    amount = call.number(entries.facing if call[is_tournament] else facing.facing_matched)
    gone = (entries.stack, entries.no_raise, *entries.facing.entries)
    kept = {name: each for name, each in call.given.items() if ENTRIES[name] not in gone}
    return Figures(kept | {entries.bet_chips.name: amount})


class _Calculator:
    def __init__(self, grid: Grid, spot: Figures, charted: Sequence[Value]) -> None:
        self.spot, self.notation = spot, grid.notation
        self.is_all_in = grid.only_all_ins
        self.is_tournament = bool(spot[is_tournament])
        self.is_raise = bool(spot[entries.facing] > 0)
        self.has_cards = bool(spot[entries.cards])
        has_showdown = bool(grid.study.showdown or grid.spots.showdowns)
        self.counts_equity = self.has_cards or (has_showdown and not self.is_all_in)
        self.opponents = self._opponents_among(grid.study.opponents)
        self.fields = list(self._fields())
        replaced = {*_TYPED, *(field.name for field in self.fields)}
        gone = {entry.name for slot in SLOTS.keys() & replaced for entry in SLOTS[slot].entries}
        gone |= {entries.equity_fixed.name, entries.no_raise.name, entries.opponent_calls.name}
        self.held = {name: each for name, each in spot.given.items() if name not in gone}
        own = [value_in("bet", spot.given)] if self.is_tournament or self.has_cards else []
        is_usable = self.is_all_in or 1 < len(distinct(charted)) <= _MOST_SIZES
        usual = (
            distinct(charted)[:_MOST_SIZES] if is_usable else standard_bets(spot[entries.facing])
        )
        self.sizes = distinct([*usual, *filter(None, own)])

    def _opponents_among(self, described: Sequence[Opponent]) -> list[str]:
        """Calls need their range, and a range that calls leaves an opponent nothing to say."""
        if self.is_all_in or (self.has_cards and showdown_in(self.spot[entries.cards]).range):
            return []
        if self.has_cards:
            return [each.name for each in described[:_MOST_OPPONENTS_COUNTED]]
        return [each.name for each in described if each.fold]

    def addition(self) -> Addition:
        context = {
            "fields": self.fields,
            "sizes": [self.notation.label(size) for size in self.sizes],
            "has_fixed_sizes": self.is_tournament,
            "opponents": self.opponents,
            "opponent": self.spot[entries.opponent],
            "seats": self._seats(),
            "notation": self.notation,
            "counts_equity": self.counts_equity,
            "counts_by_size": self.has_cards,
            "notes": list(self._notes()),
        }
        parts = (
            as_script(_FIGURES),
            script_of("notation", "reading", "calculator"),
            f"startCalculator({literal(self._setup())});",
        )
        return Addition("web/calculator.html", context, "\n".join(parts))

    def _fields(self) -> Iterator[InputBox]:
        spot, is_fixed = self.spot, self.is_tournament

        def field(figure: Quantity, label: str, entry: Entry, if_empty: str = "") -> InputBox:
            more = 2 if self.is_all_in else 0  # so that it agrees with the chart below it
            typed = self.notation.operand(spot[figure], figure.unit, more).removesuffix("%")
            return InputBox(figure.name, label, entry, typed, if_empty)

        if not is_fixed:
            yield field(entries.pot, "Pot before the bet", entries.pot)
        if self.is_raise and not is_fixed:
            yield field(entries.facing, "Their bet", entries.facing)
        label = "Their all-in" if self.is_all_in else "Raise to" if self.is_raise else "Bet"
        size = field(bet.bet, label, entries.bet_chips)
        own = value_in("bet", spot.given)
        yield size._replace(text=self.notation.label(own)) if is_fixed and own else size
        if not is_blank(spot[entries.outs]):
            yield field(entries.outs, f"Outs on the {spot[entries.street]}", entries.outs)
        else:
            equity = field(equity_and_fold.base_equity, "Your equity", entries.equity_given)
            yield equity._replace(name="equity")
        if self.is_all_in:
            return
        yield field(equity_and_fold.fold, "They fold", entries.fold_given)
        if spot[equity_and_fold.knows_check_equity]:
            label = "Equity to check or call"
            yield field(equity_and_fold.check_equity, label, entries.check_equity_given, "the same")
        if not (is_blank(spot[entries.stack]) or is_fixed):
            yield field(entries.stack, "Effective stack", entries.stack, entries.stack.if_empty)

    def _seats(self) -> list[Choice]:
        """Unless the study is of raises, the one bet is answered both as theirs and as yours."""
        if self.is_all_in:
            columns = {
                each: label for each, label in _CALL.columns.items() if each in CALLING.figures
            }
            return [_CALL._replace(question="Facing other all-ins", columns=columns)]
        betting = _BET._replace(hint=_COUNTED_HINT) if self.has_cards else _BET
        if not (self.is_raise or self.is_tournament):
            return [_CALL, betting]
        raising = betting._replace(question="Raising to other sizes") if self.is_raise else betting
        return [_CALL._replace(columns={}), raising] if self.spot[faces_bet] else [raising]

    def _setup(self) -> dict[str, Any]:
        needed = names_needed(_FIGURES)
        counted = list(filter(is_counted, needed))
        return {
            "held": self.held,
            "isRaise": self.is_raise,
            "facedAs": (entries.facing_all_in if self.is_all_in else entries.facing).name,
            "namedShares": NAMED_SHARES,
            "smallBet": SMALL_BET,
            "largePot": LARGE_POT,
            "notation": _notation_data(self.notation),
            "units": {each.name: each.unit.name for each in needed if isinstance(each, Quantity)},
            "fields": [_field_data(field) for field in self.fields],
            "sizes": [
                {
                    "label": self.notation.label(size),
                    "given": self._with_counts(size, counted),
                    "counted": {
                        name: dict(self._counted_at(size, name)) for name in ("", *self.opponents)
                    },
                }
                for size in self.sizes
            ],
        }

    def _counted_at(self, size: Value, opponent: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """What the cards give at this size, for each field that they fill."""
        if not self.has_cards:
            return
        values = {"bet": size} | ({"fold": Value(entries.opponent, opponent)} if opponent else {})
        sized = with_values(self.spot, values)
        figures = {"equity": equity_and_fold.base_equity, "fold": equity_and_fold.fold}
        for field in self.fields:
            if figure := figures.get(field.name):
                share = sized.number(figure)
                text = "" if math.isnan(share) else self.notation.operand(share, figure.unit)
                entered = {field.entry.name: share} if text else None
                yield field.name, {"text": text.removesuffix("%"), "given": entered}

    def _with_counts(self, size: Value, counted: Sequence[Name]) -> dict[str, Any]:
        given = {size.entry.name: size.amount}
        faced = {entries.facing_all_in.name: size.amount} if self.is_all_in else {}
        sized = Figures(self.held | given | faced)
        return given | {each.name: n for each in counted if not math.isnan(n := sized.number(each))}

    def _notes(self) -> Iterator[Note]:
        editable = [field.name for field in self.fields]
        if game := game_conditions(self.held, self.notation, without=[*editable, "street"]):
            yield Note("This game", f"{', '.join(game)}.")
        if self.is_tournament:
            pot = self.notation.phrase(self.spot[entries.pot], Unit.AMOUNT)
            yield Note("Prize money", f"it is counted only for these sizes, and a pot of {pot}.")
        typed = self.held | {field.entry.name: self.spot[field.entry] for field in self.fields}
        shown = [facing.facing_call_ev, *([] if self.is_all_in else [ev.ev])]
        yield from cautions(typed, shown)
        yield Note("Assumed", " ".join(ground_rules(self.held, shown)))


def _field_data(field: InputBox) -> dict[str, Any]:
    entry = field.entry
    kind = "bet" if entry == entries.bet_chips else entry.unit.name.lower()
    return {
        "name": field.name,
        "entry": entry.name,
        "kind": kind,
        "bounds": entry.bounds,
        "range": allowed_range(entry),
        "isOptional": bool(field.if_empty),
    }


def _notation_data(notation: Notation) -> dict[str, Any]:
    prizes = notation.prizes and _notation_data(notation.prizes)
    return {"unit": notation.unit, "decimals": notation.decimals, "prizes": prizes}
