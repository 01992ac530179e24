"""What a player is asked with cards in hand."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, product
from random import Random
from typing import Any

import numpy as np

from foldsheet.analysis.charts.counted.range_spots import RangeSpot, range_spots
from foldsheet.analysis.charts.declarations import ALL_IN_CHART, CHARTS
from foldsheet.analysis.charts.tabulation import chart_table
from foldsheet.analysis.drills.question import (
    CALL_OR_FOLD,
    COMBINATIONS,
    PRICE_OF_AN_ALL_IN,
    SOLVED,
    Question,
    QuestionKind,
    stakes_to_tell,
    stakes_wording,
)
from foldsheet.analysis.drills.variety import (
    holding,
    in_turn,
    round_bets,
    shuffled,
    with_other_hands,
)
from foldsheet.analysis.wording.ranges import told_range
from foldsheet.analysis.wording.solved import SolvedSpot
from foldsheet.analysis.wording.verdicts import counts_outs
from foldsheet.analysis.wording.worked_sums import Sum, WorkedSums
from foldsheet.base import limits
from foldsheet.base.phrasing import capitalised
from foldsheet.formula.arrays import Figures, is_filled
from foldsheet.formula.expression import is_blank
from foldsheet.formula.maths import Term
from foldsheet.poker import entries, ev
from foldsheet.poker import facing as calling
from foldsheet.poker.cards.hands import CELL_OF_HAND, CELLS, Floats, by_cell
from foldsheet.poker.cards.showdown import Showdown, every_hand, showdown_in
from foldsheet.poker.cards.strength import FULL_BOARD
from foldsheet.poker.model import PLAIN_INPUTS
from foldsheet.poker.quantity import Unit
from foldsheet.poker.solved import NEAR_TIE
from foldsheet.poker.solver.game import GAME_INPUTS
from foldsheet.study.combinations import Rows
from foldsheet.study.grid import Grid
from foldsheet.study.values.notation import listed_amounts, rounded
from foldsheet.study.values.value import first_alike

_MOST_ROWS = 5000
_SIZES = np.array([1 / 4, 1 / 3, 1 / 2, 3 / 4, 1, 1.5])  # that they might have bet instead
_CLEAR = 0.04  # of equity: a reader's count of outs can be this far off, and still answer rightly
_MOST_CELLS = 16  # more would be a chore to count


@dataclass(frozen=True, eq=False)
class CallQuestion(Question):
    """With cards the equity is not told, since to judge it is the exercise."""

    @property
    def choices(self) -> tuple[str, ...]:
        return ("Call", "Fold") if self.kind.is_choice else ()

    @property
    def findings(self) -> list[str]:
        if not (self.cards or "outs" in self.facts):
            return []
        equity = self.notation.share(self.spot.number(calling.calling_equity))
        if "outs" in self.facts:
            return [f"By the river you hit {equity} of the time."]
        return [f"Against those hands you have {equity} equity."]

    def _wording(self) -> Iterator[str]:
        facts = self.facts
        into = " into {pot}" if facts["pot"] else ""
        is_all_in = is_filled(facts["stack"])
        move = (
            "go all-in for" if "stacks" in facts else "put you all-in for" if is_all_in else "bet"
        )
        yield f"They {move} {{facing}}{into}."
        if facts["invested"]:
            yield "You already have {invested} in."
        if "outs" in facts:
            yield f"You have {{outs}} outs on the {facts['street']}."
        elif self.cards and not is_all_in and len(self.cards.board) < FULL_BOARD:
            yield "No more is bet."
        elif "equity" in facts and self.cards is None:
            yield "Your equity is {equity}."
        yield from stakes_wording(facts, defending=False)
        yield from self._game()

    def _ranges(self) -> Iterator[str]:
        if self.cards:
            yield f"They hold {told_range(self.cards.cards.their_range or self.cards.range)}."


@dataclass(frozen=True, eq=False, kw_only=True)
class CountQuestion(Question):
    asked: str
    counts: dict[str, float]  # by cell

    @property
    def answer(self) -> str:
        return f"{sum(self.counts.values()):g}"

    @property
    def findings(self) -> list[str]:
        cells = " + ".join(f"{cell} ({count:g})" for cell, count in self.counts.items())
        return [f"{cells} = {self.answer}"]

    @cached_property
    def steps(self) -> list[Sum]:
        return []

    def _wording(self) -> Iterator[str]:
        yield self.asked


@dataclass(frozen=True, eq=False)
class FoldsNeededQuestion(Question):
    """The folds that a bet needs, as combinations beside those that call."""

    @property
    def answer(self) -> str:
        return str(math.ceil(round(self._needed, 9)))

    @property
    def findings(self) -> list[str]:
        return [f"{self._calls:g} combinations call."]

    @cached_property
    def steps(self) -> list[Sum]:
        sums = WorkedSums(self.spot, self.notation)
        share = self.notation.operand(self.spot[ev.breakeven_fold], Unit.SHARE, more_decimals=1)
        words = Term("calls × folds needed ÷ (1 − folds needed)")
        numbers = Term(f"{self._calls:g} × {share} ÷ (1 − {share})")
        last = Sum(self.kind.answer, "Must fold", words, numbers, rounded(self._needed, 1))
        return [*sums.steps(ev.breakeven_fold), last]

    @property
    def _calls(self) -> float:
        assert self.cards
        return round(float(_calling(self.cards).sum()), 2)

    @property
    def _needed(self) -> float:
        return self._calls * self.spot.number(ev.breakeven_fold / (1 - ev.breakeven_fold))

    def _wording(self) -> Iterator[str]:
        yield from super()._wording()
        yield "How many combinations must fold for it to break even?"


def cards_of(grid: Grid, rows: Rows, row: int) -> Showdown | None:
    """The hand and the range behind the equity of one of these rows."""
    listed = int(rows.spots[row])
    if grid.spots.have("equity")[listed]:
        cards = grid.spots.showdowns.get(listed)
    else:
        text = rows[entries.cards][row]
        cards = showdown_in(text) if text else grid.study.showdown
    return cards if cards and cards.cards.hand and cards.has_equity else None


def table_questions(grid: Grid, random: Random, bets: list[Question]) -> list[Iterator[Question]]:
    """A supply of each kind. `bets` ask for the folds needed, which can be combinations too."""
    if not (grid.study.showdown or grid.spots.showdowns or grid.all_ins_faced):
        return []
    rows = next(with_other_hands(grid, random).walk_possible(list(grid.values), _MOST_ROWS))
    firsts = np.unique(first_alike([rows.spots, rows[entries.cards]])).tolist()
    units = grid.study.units_of(rows.spots)
    spots = [
        (rows.spot(row), cards_of(grid, rows, row), str(units[row]))
        for row in shuffled(firsts, random)
    ]
    calls = in_turn(*(_calls(*each, random) for each in spots))
    counts = in_turn(*(_counts(cards) for _, cards, _ in spots if cards))
    needs = (
        FoldsNeededQuestion(COMBINATIONS, each.facts, each.unit, each.cards)
        for each in bets
        if each.cards and each.cards.hand and each.cards.range and not each.cards.cards.their_range
        if 0 < each.spot[ev.breakeven_fold] < 1
    )
    prices, all_ins = _all_ins(grid, random)
    return [prices, _either_answer(chain(calls, all_ins)), in_turn(needs, counts)]


def _calls(spot: Figures, cards: Showdown | None, unit: str, random: Random) -> Iterator[Question]:
    """The bet that was faced, if one was, and then others."""
    if not (spot[calling.faces_all_in] or (cards and not spot[entries.stacks])):
        return
    if not (cards or spot[calling.calling_equity] > 0):  # none was given
        return
    facts = _facts_of_a_call(spot, CALL_OR_FOLD)
    if cards:
        facts["equity"] = round(cards.range_equity, 3)
    if spot[entries.stacks]:  # another bet would have other prize money
        yield from _if_clear(CallQuestion(CALL_OR_FOLD, facts, unit, cards))
        return
    faced = [facts["facing"]] if facts["facing"] > facts["invested"] else []
    if cards and facts["pot"] and not facts["invested"]:
        others = entries.to_a_chip(entries.facing)
        amounts = round_bets(_SIZES * facts["pot"], np.zeros(1))
        faced += shuffled(Figures({**spot.given, "facing": amounts})[others].tolist(), random)
    for facing in dict.fromkeys(np.fmin(faced, facts["stack"]).tolist()):
        stack = facing if facing == facts["stack"] else np.nan
        sized = facts | {"facing": facing, "stack": stack}
        yield from _if_clear(CallQuestion(CALL_OR_FOLD, sized, unit, cards))


def _all_ins(grid: Grid, random: Random) -> tuple[Iterator[Question], Iterator[Question]]:
    """Where every spot is an all-in: the price of each row of that chart, and each of its cells."""
    if not grid.only_all_ins:
        return iter(()), iter(())
    table, unit = chart_table(grid, CHARTS[ALL_IN_CHART], _MOST_ROWS), grid.study.unit

    def questions(kind: QuestionKind, columns: int) -> Iterator[CallQuestion]:
        cells = shuffled([*product(range(table.shape[0]), range(columns))], random)
        return (CallQuestion(kind, _facts_of_a_call(table.spot(*at), kind), unit) for at in cells)

    calls = chain.from_iterable(map(_if_clear, questions(CALL_OR_FOLD, table.shape[1])))
    return questions(PRICE_OF_AN_ALL_IN, 1), calls


def _facts_of_a_call(spot: Figures, kind: QuestionKind) -> dict[str, Any]:
    facts: dict[str, Any] = {each.name: spot.number(each) for each in kind.inputs}
    facts.pop("check_equity", None)
    if spot[calling.faces_all_in] and not spot[entries.stacks]:
        facts["facing"] = facts["stack"] = spot.number(calling.facing_matched)
    if kind.is_choice and spot[counts_outs] and spot[calling.faces_all_in]:
        facts.pop("equity", None)
        facts |= {"outs": spot.number(entries.outs), "street": str(spot[entries.street])}
    elif kind.is_choice:
        facts["equity"] = round(spot.number(calling.calling_equity), 3)
    stakes = stakes_to_tell(Rows(spot, np.zeros(1)), kind.worked, defending=False)
    return facts | {name: each.item() for name, each in stakes.items()}


def _if_clear(question: Question) -> Iterator[Question]:
    margin = question.spot[calling.realised_calling_equity - calling.facing_call_equity]
    is_judged = question.cards or "outs" in question.facts
    return iter([question] if abs(margin) >= (_CLEAR if is_judged else _CLEAR / 4) else [])


def _either_answer(questions: Iterable[Question]) -> Iterator[Question]:
    """Calls and folds in turn, each question once."""
    by_answer: dict[str, dict[str, Question]] = {}
    for question in islice(questions, limits.QUESTIONS):
        told = f"{question.cards_shown} {question.text}"
        by_answer.setdefault(question.answer, {}).setdefault(told, question)
    return in_turn(*(each.values() for each in by_answer.values()))


def _calling(cards: Showdown) -> Floats:
    return np.asarray(cards.met * cards.fixed_defence().calling[0])


def _counts(cards: Showdown) -> Iterator[Question]:
    """Questions on combinations that the ranges alone decide, with no rate of folds."""
    if not cards.hand:
        return
    calling_hands = _calling(cards)
    asked: dict[str, Floats] = {}
    if cards.range and cards.cards.their_range:
        asked["How many combinations fold?"] = cards.met - calling_hands
    if cards.range:
        asked["How many combinations call?"] = calling_hands
    if cards.cards.their_range:
        asked["How many combinations can they hold?"] = cards.met
    for words, weights in asked.items():
        cells = by_cell(every_hand(cards.their_hands, weights)).round(2)
        counts = {CELLS[cell]: float(cells[cell]) for cell in np.flatnonzero(cells)}
        if 0 < len(counts) <= _MOST_CELLS:
            yield CountQuestion(COMBINATIONS, {}, cards=cards, asked=words, counts=counts)


# Questions on a solved spot: what one hand of your range should do.


@dataclass(frozen=True, eq=False, kw_only=True)
class SolvedQuestion(Question):
    solved: SolvedSpot

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(map(capitalised, reversed(self.solved.hand_evs)))

    @property
    def answer(self) -> str:
        evs = self.solved.hand_evs
        return capitalised(max(evs, key=evs.__getitem__))

    @property
    def findings(self) -> list[str]:
        return [self.solved.reasons]

    @cached_property
    def steps(self) -> list[Sum]:
        return []

    def _wording(self) -> Iterator[str]:
        if self.solved.faces_bet:
            yield "They bet {facing} into {pot}, and you can raise to {bet}."
        else:
            order = "You act first" if self.solved.cards.acts_first else "They check"
            yield f"{order}, and you can bet {{bet}} into {{pot}}."
        if not is_blank(self.facts["stack"]):
            yield "The shorter stack is {stack}."
        yield from self._game()

    def _ranges(self) -> Iterator[str]:
        cards = self.solved.cards.cards
        yield f"Your range is {told_range(cards.my_range)}."
        yield f"They hold {told_range(cards.their_range)}."
        if stacks := self.solved.spot[entries.stacks]:
            prizes = listed_amounts(self.solved.spot[entries.payouts])
            yield f"The stacks behind are {listed_amounts(stacks)}, for prizes of {prizes}."


def solved_questions(grid: Grid, random: Random) -> Iterator[Question]:
    """Each spot is asked at its range's best size. Spots and answers take turns."""
    can_bet = grid.solved_rows and not grid.only_all_ins
    spots = [each for each in range_spots(grid, "range") if each.is_solved] if can_bet else []
    by_spot = (_questions(each, grid.study.unit, random) for each in shuffled(spots, random))
    return in_turn(*by_spot)


def _questions(spot: RangeSpot, unit: str, random: Random) -> Iterator[Question]:
    solved = spot.solved[spot.best]
    solution = solved.solution
    evs = np.array(list(solution.evs.values()))
    *_, second, best = np.sort(evs, axis=0)
    is_clear = (best - second > NEAR_TIE * solution.pot) & (solution.weights > 0)
    one_of_each = {
        CELL_OF_HAND[each]: each for each in shuffled([*np.flatnonzero(is_clear)], random)
    }
    by_answer: dict[int, list[int]] = {}
    for hand in shuffled([*one_of_each.values()], random):
        by_answer.setdefault(int(evs[:, hand].argmax()), []).append(int(hand))
    facts = {each.name: solved.spot.number(each) for each in PLAIN_INPUTS if each in GAME_INPUTS}
    for hand in in_turn(*by_answer.values()):
        cards = holding(solved.cards, hand)
        held = Figures({**solved.spot.given, entries.cards.name: cards.text})
        yield SolvedQuestion(SOLVED, facts, unit, cards, solved=replace(solved, spot=held))
