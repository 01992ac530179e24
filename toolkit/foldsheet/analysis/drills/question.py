"""One question: its kind, what it tells the reader, its answer and its working."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from foldsheet.analysis.charts.declarations import CHARTS
from foldsheet.analysis.wording.assumptions import is_in_play
from foldsheet.analysis.wording.ranges import told_range
from foldsheet.analysis.wording.vocabulary import vocabulary_of
from foldsheet.analysis.wording.worked_sums import Sum, WorkedSums
from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.expression import (
    BLANK,
    ONE,
    Expression,
    all_of,
    any_of,
    first_of,
    is_blank,
    most,
    names_in,
    negate,
    snap,
    when,
)
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet, entries, ev
from foldsheet.poker import facing as calling
from foldsheet.poker.cards.hands import card_text
from foldsheet.poker.cards.showdown import Showdown
from foldsheet.poker.entries import facing
from foldsheet.poker.inputs import INPUTS, SLOTS
from foldsheet.poker.model import PLAIN_INPUTS
from foldsheet.poker.quantity import Input, Quantity, Unit
from foldsheet.poker.tournament.worth import is_tournament
from foldsheet.study.combinations import Rows
from foldsheet.study.values.notation import Notation, decimals_for

BET_OR_CHECK = ("Bet", "Check")
RAISE_CALL_OR_FOLD = _RAISE, _CALL, _FOLD = ("Raise", "Call", "Fold")
RAISING_TITLE = "Raise, call or fold?"
# Margins, as shares of the pot: so far from a tie that rounding changes nothing, and too far.
_CLEAR, _OBVIOUS = 0.02, 0.25


@dataclass(frozen=True)
class QuestionKind:
    title: str
    hint: str
    answer: Quantity
    worked: tuple[Quantity, ...]  # the sums of the key
    defending: bool = False  # the reader faces the bet, and "they" make it
    is_fair: Expression = ONE  # what a spot needs for the question to be asked at all
    is_instructive: Expression = ONE  # such spots are asked first

    @property
    def is_choice(self) -> bool:
        return self.answer.unit is Unit.TEXT

    @cached_property
    def inputs(self) -> tuple[Input, ...]:
        """The inputs that a reader must be told."""
        simplify = Simplifier(each.name for each in PLAIN_INPUTS)
        needed = names_in(map(simplify, self.worked))
        return tuple(each for each in PLAIN_INPUTS if each in needed)


def _is_beyond(margin: Expression, share: float) -> Expression:
    pot = when(is_tournament, bet.steal, bet.live_pot)  # in the units of the margin
    return snap(most(margin, -margin) - share * pot, pot) >= 0


best_play = Quantity(
    "best_play",
    when(
        facing > 0,
        first_of((ev.gain > 0, _RAISE), (ev.check_ev > 0, _CALL), otherwise=_FOLD),
        when(ev.gain > 0, *BET_OR_CHECK),
    ),
    "Best play",
    Unit.TEXT,
    "The play with the highest EV.",
)

KINDS = (
    QuestionKind(
        CHARTS["mdf"].question,
        "Give the minimum defence frequency. It is a baseline against pure bluffs; "
        "a raise counts as continuing.",
        bet.mdf,
        (bet.mdf,),
        defending=True,
    ),
    QuestionKind(
        "How much equity does a call need?",
        "Give the equity at which calling breaks even. This concerns one hand, not your range.",
        bet.call_equity,
        (bet.call_equity,),
        defending=True,
    ),
    QuestionKind(
        CHARTS["fold-equity"].question,
        "Give the folds at which you break even, or “none” if you do not lose even when called.",
        ev.breakeven_fold,
        (ev.breakeven_fold,),
    ),
    QuestionKind(
        "Bet or check?",
        "Choose the play with the highest EV on these figures, if no more is bet. A bet that makes "
        "a profit may still be worse than a check.",
        best_play,
        (ev.ev, ev.check_ev, ev.gain),
        is_fair=all_of(
            _is_beyond(ev.gain, _CLEAR),
            any_of(facing <= 0, ev.gain > 0, _is_beyond(ev.call_instead_ev, _CLEAR)),
        ),
        is_instructive=negate(_is_beyond(ev.gain, _OBVIOUS)),
    ),
)

CALL_OR_FOLD = QuestionKind(
    "Call or fold?",
    "Work out the price, judge your equity against it, and choose your play.",
    replace(
        calling.facing_verdict,
        name="play",
        definition=when(calling.facing_call_ev > 0, _CALL, _FOLD),
    ),
    (calling.facing_call_equity, calling.facing_call_ev),
)
PRICE_OF_AN_ALL_IN = QuestionKind(
    KINDS[1].title, KINDS[1].hint, calling.facing_call_equity, (calling.facing_call_equity,)
)
COMBINATIONS = QuestionKind(
    "How many combinations?",
    "A pair has 6, a suited hand 4 and an offsuit hand 12, less those that are blocked.",
    Quantity("combinations", BLANK, "Combinations", Unit.COUNT, "The hands that they can hold."),
    (),
)
SOLVED = QuestionKind(
    "What does the solver do?",
    "Choose the play that makes most, when both ranges play perfectly.",
    best_play,
    (),
)
IN_ORDER = (*KINDS[:2], PRICE_OF_AN_ALL_IN, CALL_OR_FOLD, COMBINATIONS, *KINDS[2:], SOLVED)


# A tournament's questions. Nobody can work ICM out by hand, so they tell what is at stake.

_OF_A_CALL = tuple(map(calling.from_their_seat, (bet.their_win, bet.their_loss)))
STAKES = {
    each.name: each
    for each in (
        bet.steal,
        bet.win,
        bet.loss,
        ev.lost_call,
        bet.their_win,
        bet.their_loss,
        *_OF_A_CALL,
    )
}
TEXTS = (entries.stacks.name, entries.payouts.name)
_DIGITS = 3


def stakes_to_tell(rows: Rows, worked: Iterable[Quantity], *, defending: bool) -> dict[str, Array]:
    """The prize money that the sums need, rounded. Outside a tournament there is none."""
    if entries.stacks.name not in rows.figures.given:
        return {}
    simplify = Simplifier([*STAKES, *TEXTS, *(each.name for each in PLAIN_INPUTS)])
    needed = [name.name for name in names_in(map(simplify, worked)) if name.name in STAKES]
    given = dict(rows.figures.given)
    if defending:  # the reader calls, and the reader's stack is always the first
        given[entries.your_chips.name] = rows[entries.their_chips]
        given[entries.their_chips.name] = rows[entries.your_chips]
    seated = Rows(Figures(given), rows.spots)
    stakes = {name: _rounded(seated[STAKES[name]]) for name in needed}
    return stakes | {each.name: rows[each] for each in (entries.stacks, entries.payouts)}


def stakes_wording(facts: Mapping[str, object], *, defending: bool) -> Iterator[str]:
    if _OF_A_CALL[0].name in facts:
        yield "In prize money, your call wins {facing_their_win} or loses {facing_their_loss}."
    elif bet.their_win.name in facts:
        yield "In prize money, your call wins {their_win} or loses {their_loss}."
    elif bet.steal.name in facts and defending:
        yield "In prize money, their bluff wins {steal} or loses {loss}."
    elif bet.steal.name in facts:
        yield "In prize money, a steal wins {steal}; if called, you win {win} or lose {loss}."
    if facts.get(ev.lost_call.name):
        yield "A call wins {steal} or loses {lost_call}."


def _rounded(amounts: Array) -> Array:
    return np.array([float(f"{amount:.{_DIGITS}g}") for amount in amounts.tolist()])


# These make up the story of the hand. Any other input gets the sentence that it declares.
_WOVEN_IN = (
    *("pot", "bet", "facing", "invested", "stack"),
    *("equity", "outs", "street", "check_equity", "fold"),
)


class Figure(str):
    """A number in a question, as opposed to the words around it."""


@dataclass(frozen=True, eq=False)
class Question:
    kind: QuestionKind
    facts: Mapping[str, Any]  # the kind's inputs and any prize money, exactly as they are printed
    unit: str = ""
    cards: Showdown | None = None  # those that gave the equity
    unsaid: Container[str] = ()  # the inputs that the drill tells once, for all of its questions

    @cached_property
    def spot(self) -> Figures:
        entries = {name: INPUTS[name].plain_entry for name in self.facts if name in INPUTS} | STAKES
        return Figures({entries[name].name: each for name, each in self.facts.items()})

    @cached_property
    def notation(self) -> Notation:
        notation = Notation(self.unit, decimals_for(self.spot.number(bet.live_pot)))
        return notation.with_payouts(self.facts.get("payouts", ""))

    @property
    def title(self) -> str:
        return RAISING_TITLE if self.choices == RAISE_CALL_OR_FOLD else self.kind.title

    @cached_property
    def sentences(self) -> list[list[str]]:
        """The bet, and then all else that the reader is told. Each number is a `Figure`."""
        story, *details = (list(self._filled(sentence)) for sentence in self._wording())
        return [story, *([sentence] for sentence in self._ranges()), *details]

    @property
    def text(self) -> str:
        return " ".join(map("".join, self.sentences))

    @property
    def choices(self) -> tuple[str, ...]:
        """The plays to choose from, or none where the answer is a figure."""
        if not self.kind.is_choice:
            return ()
        return RAISE_CALL_OR_FOLD if self.facts["facing"] else BET_OR_CHECK

    @property
    def answer(self) -> str:
        return self.notation.phrase(self.spot[self.kind.answer], self.kind.answer.unit)

    @property
    def suffix(self) -> str:
        """What follows a figure that the reader gives."""
        return "%" if self.kind.answer.unit.is_percent else ""

    @property
    def cards_shown(self) -> tuple[list[str], list[str]] | None:
        """The hand and the board, as "A♥" and so on."""
        if self.cards is None:
            return None
        hand = list(map(card_text, self.cards.hand)) or [self.cards.cards.hand]
        return hand, list(map(card_text, self.cards.board))

    @property
    def findings(self) -> list[str]:
        """What the key says before its sums, where the reader had to work it out from the cards."""
        return []

    @cached_property
    def steps(self) -> list[Sum]:
        words = vocabulary_of(self.spot)
        seated = words.for_the_defender() if self.kind.defending else words
        return WorkedSums(self.spot, self.notation, seated).steps(*self.kind.worked)

    def _filled(self, sentence: str) -> Iterator[str]:
        """A figure keeps the punctuation after it, so that no line starts with that."""
        ours, theirs = ("Their", "Your") if self.kind.defending else ("Your", "Their")
        owners = {"Bettors": ours, "Callers": theirs}
        for words, name, stop in re.findall(r"([^{]+)|\{(\w+)\}([.,;]?)", sentence):
            if words or name in owners:
                yield words or owners[name]
            else:
                unit = (STAKES.get(name) or INPUTS[name]).unit
                yield Figure(self.notation.exactly(self.facts[name], unit) + stop)

    def _wording(self) -> Iterator[str]:
        facts = self.facts
        bettor, caller = ("They", "You") if self.kind.defending else ("You", "They")
        may = " can" if self.kind.is_choice else ""
        if not facts["facing"]:
            yield f"{bettor}{may} bet {{bet}} into {{pot}}."
        else:
            first = "bet {facing} into {pot}" if facts["pot"] else "have posted {facing}"
            yield f"{caller} {first}, and {bettor.lower()}{may} raise to {{bet}}."
        if facts.get("invested"):
            yield f"{bettor} already had {{invested}} in."
        if not is_blank(facts["stack"]):
            in_all = " in all" if facts["facing"] else ""
            yield f"{caller} can put in only {{stack}}{in_all}."
        yield from self._reads()
        yield from stakes_wording(facts, defending=self.kind.defending)
        yield from self._game()

    def _ranges(self) -> Iterator[str]:
        """Sentences on their ranges. They hold a user's text, and so are no templates."""
        if self.cards and self.cards.cards.their_range:
            yield f"They hold {told_range(self.cards.cards.their_range)}."
        if self.cards and self.cards.range:
            yield f"They call with {told_range(self.cards.range)}."

    def _game(self) -> Iterator[str]:
        facts = self.facts
        told = (*_WOVEN_IN, *STAKES, *TEXTS)
        for name in (name for name in facts if name not in told and name not in self.unsaid):
            declared = SLOTS[name]
            if is_in_play(declared, {declared.plain_entry.name: facts[name]}):
                yield declared.sentence or f"{declared.label} is {{{name}}}."

    def _reads(self) -> Iterator[str]:
        facts = self.facts
        if "fold" in facts:
            yield "They fold {fold}."
        if "equity" not in facts:
            return
        if facts.get("check_equity", facts["equity"]) != facts["equity"]:
            instead = "only call" if facts["facing"] else "check"
            yield f"Your equity is {{equity}} when called, and {{check_equity}} if you {instead}."
        elif not facts["equity"]:
            yield "It is a pure bluff."
        elif self.cards and "fold" in facts:  # the cards say nothing of the hands that fold
            yield "Take your equity as {equity}, called or not."
        else:
            yield f"Your equity is {{equity}} {'either way' if 'fold' in facts else 'when called'}."
