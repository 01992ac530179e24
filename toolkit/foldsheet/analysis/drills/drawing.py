"""Draws a set of questions. The same seed and inputs always give the same set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from numbers import Integral
from random import Random

import numpy as np

from foldsheet.analysis.drills.card_questions import cards_of, solved_questions, table_questions
from foldsheet.analysis.drills.question import (
    IN_ORDER,
    KINDS,
    Question,
    QuestionKind,
    stakes_to_tell,
)
from foldsheet.analysis.drills.variety import in_turn, round_bets, round_shares, with_variety
from foldsheet.analysis.wording.assumptions import conditions_of
from foldsheet.base import limits
from foldsheet.base.errors import InputError, warn
from foldsheet.base.options import option
from foldsheet.formula.arrays import Array, Figures, is_filled
from foldsheet.poker import bet, entries, ev
from foldsheet.poker.quantity import Unit
from foldsheet.poker.solved import is_solved
from foldsheet.study.combinations import Combinations, Rows
from foldsheet.study.grid import Grid
from foldsheet.study.values.value import first_alike

_CANDIDATES = 5000  # for each kind of question
_LARGEST_SEED = 999_999_999
_READS = ("equity", "fold", "check_equity", "street")
_OF_THE_HOUSE = ("rake", "rake_cap", "drop")
_MOST_AHEAD = 2  # questions with one answer, beyond all those with others
_ANSWER_BANDS = 20  # figures within 5 points count as the same answer


@dataclass(frozen=True)
class Drill:
    seed: int
    questions: tuple[Question, ...]  # those of one title stand together
    game: Sequence[str]  # what holds in all of them, and so is told only once


def draw_drill(grid: Grid, count: int, seed: int) -> Drill:
    """Draws as many of each kind as of the others, as far as the inputs allow without repeats."""
    _check_whole(option("questions"), count, 1, limits.QUESTIONS)
    _check_whole(option("seed"), seed, 0, _LARGEST_SEED)
    random = Random(int(seed))
    combinations = with_variety(grid, random)
    pools = [list(islice(_questions(grid, combinations, kind, random), count)) for kind in KINDS]
    bets = [each for pool in pools for each in pool if each.kind.answer is ev.breakeven_fold]
    at_the_table = [list(islice(each, count)) for each in table_questions(grid, random, bets)]
    at_the_table.append(list(islice(solved_questions(grid, random), count)))
    supply = _fairest_first([*at_the_table, *pools])
    if not supply:
        raise InputError("Every spot is too close to call for a question. Give some others.")
    if len(supply) < count:
        warn(
            f"These inputs allow only {len(supply):,} different questions, so some are repeated. "
            "Give more values, or leave some inputs out."
        )
    elif pools[0] and not (pools[-1] or grid.solved_rows):
        warn(f"“{KINDS[-1].title}” is left out, as it is too close to call with these inputs.")
    drawn = islice(cycle(supply), count)
    by_kind = sorted(
        drawn, key=lambda each: (IN_ORDER.index(each.kind), each.title, random.random())
    )
    return _with_the_game_told_once(int(seed), by_kind)


def _fairest_first(pools: Sequence[Sequence[Question]]) -> list[Question]:
    """A choice that nearly always has one answer teaches nothing, so its surplus comes last."""
    fair: list[list[Question]] = []
    surplus: list[Question] = []
    for pool in pools:
        answers: Counter[str] = Counter()
        fair.append([])
        for question in pool:
            is_ahead = 2 * answers[question.answer] - answers.total() >= _MOST_AHEAD
            (surplus if question.choices and is_ahead else fair[-1]).append(question)
            answers[question.answer] += 1
    return [*in_turn(*fair), *surplus]


def _with_the_game_told_once(seed: int, questions: Sequence[Question]) -> Drill:
    games = {
        tuple(conditions_of(_OF_THE_HOUSE, each.facts, each.notation))
        for each in questions
        if entries.rake.name in each.facts
    }
    if len(games) != 1:
        return Drill(seed, tuple(questions), ())
    return Drill(seed, tuple(replace(each, unsaid=_OF_THE_HOUSE) for each in questions), *games)


def _check_whole(flag: str, number: object, least: int, most: int) -> None:
    if isinstance(number, bool) or not isinstance(number, Integral):
        raise InputError(f"{flag} {number!r} is not a whole number. Give one such as 20.")
    if not least <= int(number) <= most:
        raise InputError(f"{flag} {number} is out of range. It must be from {least} to {most:,}.")


def _questions(
    grid: Grid, combinations: Combinations, kind: QuestionKind, random: Random
) -> Iterator[Question]:
    """The questions of a kind: different answers first, and easy amounts before awkward ones."""
    rows = _candidates(grid, combinations, kind, random)
    if not kind.defending:  # the sums of one bet alone could contradict the solver
        rows = rows.only(rows[is_solved] == 0)
    if not len(rows):
        return
    facts = _as_printed(rows, kind)
    units = grid.study.units_of(rows.spots)

    figures = Figures(facts)
    answers = figures.spread(kind.answer, len(rows))
    bands = (answers if kind.is_choice else np.ceil(answers.round(9) * _ANSWER_BANDS)).tolist()
    is_easy = np.isclose(facts["bet"], rows[bet.bet]) & (facts["bet"] % 1 == 0)
    is_good = np.logical_and(is_easy, figures[kind.is_instructive])
    is_first = first_alike([*facts.values(), units]) == np.arange(len(rows))
    is_wanted = np.logical_and(is_first, figures[kind.is_fair])

    seen: Counter[object] = Counter()
    turns = {}
    for row in sorted(np.flatnonzero(is_wanted).tolist(), key=lambda row: not is_good[row]):
        turns[row] = seen[bands[row]]
        seen[bands[row]] += 1
    for row in sorted(turns, key=turns.__getitem__):
        told = {name: each[row].item() for name, each in facts.items()}
        cards = None if kind.defending else cards_of(grid, rows, row)
        yield Question(kind, told, str(units[row]), cards)


def _candidates(grid: Grid, combinations: Combinations, kind: QuestionKind, random: Random) -> Rows:
    """Every combination in a random order or, of very many, a sample that favours no spot."""

    def fractions(count: int) -> Array:
        # Of Random's methods, only this one is promised to stay the same in every Python.
        return np.array([random.random() for _ in range(count)])

    slots = [slot for slot in combinations.values if not (kind.defending and slot in _READS)]
    counts = combinations.counts(slots)
    if (total := int(counts.sum())) <= _CANDIDATES:
        rows = next(combinations.walk(slots, total)).only(fractions(total).argsort(kind="stable"))
    else:
        spots = (fractions(_CANDIDATES) * len(counts)).astype(int)
        places = (fractions(_CANDIDATES) * counts[spots]).astype(np.int64)
        rows = combinations.rows_at(slots, spots, places)
    if possible := combinations.possible(rows):
        return possible
    first = next(grid.chunks(_CANDIDATES))
    return first.only(~is_filled(first[entries.no_raise]))


def _as_printed(rows: Rows, kind: QuestionKind) -> dict[str, Array]:
    """The kind's inputs, rounded, and without what makes no difference to the question."""
    is_as_typed = is_filled(rows[entries.bet_chips]) | (rows[entries.bet_streets] == 1)
    exact = Figures({**rows.figures.given, entries.chip.name: np.nan}).spread(bet.bet, len(rows))
    rounded = {bet.bet.name: round_bets(exact, rows[entries.facing])}
    in_chips = Figures({**rows.figures.given, **rounded})[entries.to_a_chip(bet.bet)]
    bets = np.where(is_as_typed | (in_chips <= rows[entries.facing]), rows[bet.bet], in_chips)
    # An opponent answers the bet that is printed, not the one that it was rounded from.
    rows = Rows(Figures({**rows.figures.given, bet.bet.name: bets}), rows.spots)
    facts = {
        each.name: round_shares(rows[each]) if each.unit is Unit.SHARE else rows[each].round(8)
        for each in kind.inputs
    }
    if kind.defending:  # the reader calls, and the reader's factor is always `bubble`
        swapped = {"bubble": bet.caller_bubble, "caller_bubble": entries.bubble}
        facts |= {name: rows[source] for name, source in swapped.items() if name in facts}
    matters = facts["stack"] < facts["bet"]
    for factor in facts.keys() & {"bubble", "caller_bubble"}:  # it is scaled to the stack
        matters |= facts[factor] > 1
    if "realisation" in facts:  # an all-in realises all of its equity
        matters |= (facts["stack"] == facts["bet"]) & (facts["realisation"] != 1)
    facts["stack"] = np.where(matters, facts["stack"], np.nan)
    for each in kind.inputs:
        if each.needs:
            facts[each.name] = np.where(facts[each.needs] > 0, facts[each.name], np.nan)
    return facts | stakes_to_tell(rows, kind.worked, defending=kind.defending)
