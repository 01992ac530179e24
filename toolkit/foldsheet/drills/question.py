"""One question: what it tells the reader, its answer and its working."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from foldsheet.drills.kinds import BET_OR_CHECK, RAISE_CALL_OR_FOLD, RAISING_TITLE, Kind
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import is_blank
from foldsheet.poker import bet, ev
from foldsheet.poker.entries import facing
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.model import QUANTITIES
from foldsheet.values.notation import Notation, decimals_for
from foldsheet.wording.worked_sums import Sum, WorkedSums

_ENTRY_FOR = {name: slot.entries[0].name for name, slot in SLOTS.items()} | {"bet": "bet_chips"}


class Figure(str):
    """A number in a question, as opposed to the words around it."""


@dataclass(frozen=True, eq=False)
class Question:
    kind: Kind
    facts: Mapping[str, float]  # each of the kind's inputs, exactly as it is printed
    unit: str = ""

    @cached_property
    def spot(self) -> Figures:
        return Figures({_ENTRY_FOR[name]: number for name, number in self.facts.items()})

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.unit, decimals_for(self.spot.number(bet.live_pot)))

    @property
    def title(self) -> str:
        return RAISING_TITLE if self.choices == RAISE_CALL_OR_FOLD else self.kind.title

    @cached_property
    def sentences(self) -> list[list[str]]:
        """The bet, and then all else that the reader is told. Each number is a `Figure`."""
        return [list(self._filled(sentence)) for sentence in self._wording()]

    @property
    def text(self) -> str:
        return " ".join(map("".join, self.sentences))

    @property
    def choices(self) -> tuple[str, ...]:
        """Empty where the answer is a figure."""
        if not self.kind.is_choice:
            return ()
        return RAISE_CALL_OR_FOLD if self.facts["facing"] else BET_OR_CHECK

    @property
    def answer(self) -> str:
        return self.notation.phrase(self.spot[self.kind.answer], self.kind.answer.unit)

    @property
    def steps(self) -> list[Sum]:
        steps = WorkedSums(self.spot, self.notation).steps(*self.kind.worked)
        return [self._for_a_raise(step) for step in steps] if self.facts["facing"] else steps

    def _for_a_raise(self, step: Sum) -> Sum:
        """In the question's own words: there is no check, and the first bet may be the reader's."""
        instead = {
            facing.word: "your bet" if self.kind.defending else facing.word,
            ev.check_ev.word: ev.LABELS_FOR_A_RAISE[ev.check_ev],
            bet.bet.name: "raise",
        }
        words = re.sub("|".join(instead), lambda found: instead[found[0]], step.words)
        label = ev.LABELS_FOR_A_RAISE.get(step.quantity, step.quantity.label)
        return replace(step, quantity=replace(step.quantity, label=label), words=words)

    def _filled(self, sentence: str) -> Iterator[str]:
        """A figure keeps the punctuation after it, so that no line starts with that."""
        for words, name, stop in re.findall(r"([^{]+)|\{(\w+)\}([.,]?)", sentence):
            yield words or Figure(
                self.notation.exactly(self.facts[name], QUANTITIES[name].unit) + stop
            )

    def _wording(self) -> Iterator[str]:
        facts = self.facts
        bettor, caller = ("They", "You") if self.kind.defending else ("You", "They")
        may = " can" * self.kind.is_choice
        if not facts["facing"]:
            yield f"{bettor}{may} bet {{bet}} into {{pot}}."
        else:
            first = "bet {facing} into {pot}" if facts["pot"] else "have posted {facing}"
            yield f"{caller} {first}, and {bettor.lower()}{may} raise to {{bet}}."
        if facts.get("invested"):
            yield f"{bettor} already had {{invested}} in."
        if not is_blank(facts["stack"]):
            yield f"{caller} can put in only {{stack}}{' in all' * bool(facts['facing'])}."
        yield from self._reads()
        if facts["rake"]:
            yield f"Rake is {{rake}}{'' if is_blank(facts['rake_cap']) else ', up to {rake_cap}'}."
        if facts.get("bubble", 1) > 1:
            yield f"{'Their' if self.kind.defending else 'Your'} bubble factor is {{bubble}}."
        if facts.get("caller_bubble", 1) > 1:
            yield "Your bubble factor is {caller_bubble}."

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
        else:
            yield f"Your equity is {{equity}} {'either way' if 'fold' in facts else 'when called'}."
