"""One spot in sentences, as a coach would talk it through."""

import textwrap
from collections.abc import Iterable, Iterator

from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import is_blank, snap
from foldsheet.poker import bet, entries, equity_and_fold, ev, other_seat, streets
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.grid import Grid
from foldsheet.text.how_read import cards_source
from foldsheet.text.styles import LINE_LENGTH
from foldsheet.wording.assumptions import cautions
from foldsheet.wording.worked_sums import Sum, WorkedSums

_INDENT = "  "


def explanation(grid: Grid, spot: Figures, faces_a_bet: bool) -> str:
    coach = _Coach(grid, spot)
    sections = [
        *([_defence(coach.working)] if faces_a_bet else []),
        coach.opening(),
        coach.outcomes(),
        coach.sums(),
        coach.verdict(),
        coach.against_checking(),
        coach.stacks(),
        coach.other_seat(),
        coach.cautions(),
    ]
    return "\n\n".join(filter(None, ("\n".join(section) for section in sections)))


def _defence(sums: WorkedSums) -> Iterator[str]:
    say, mine = sums.phrase, sums.spot[entries.invested] > 0
    already = f", with {say(entries.invested)} of yours already in" if mine else ""
    yield f"Facing a bet of {say(entries.facing)} into {say(entries.pot)}{already}"
    yield from _wrapped(
        f"Your MDF is {say(other_seat.facing_mdf)}: continue with that much of your range, or a "
        "bluff with any two cards profits."
        + " This counts all of their bet as newly put at risk."
        * bool(mine),
        f"A call costs {say(other_seat.facing_call)} to win {say(other_seat.facing_prize)}. "
        f"That is {say(other_seat.facing_pot_odds)}, so it needs "
        f"{say(other_seat.facing_call_equity)} equity.",
    )


class _Coach:
    def __init__(self, grid: Grid, spot: Figures) -> None:
        self.grid, self.spot = grid, spot
        self.working = WorkedSums(spot, grid.notation)
        self.say = self.working.phrase
        self.is_raise = bool(spot[entries.facing] > 0)
        self.move = self.working.words.bet

    def short(self, share: float) -> str:
        return self.grid.notation.operand(share, Unit.SHARE)

    def amount(self, amount: float) -> str:
        return self.grid.notation.phrase(amount, Unit.AMOUNT)

    def opening(self) -> Iterator[str]:
        spot, assumed = self.spot, self.grid.assumed
        equity, folds = (
            self.short(spot[equity_and_fold.equity]),
            self.short(spot[equity_and_fold.fold]),
        )
        yield self.working.situation() + " (assumed)" * ("bet" in assumed)
        called = " once you have called" * self.is_raise
        yield from _wrapped(
            f"That is {self.short(spot[bet.size])} of the pot{called}. You have {equity} equity "
            f"when called, and they fold {folds} of the time."
        )
        yield from _wrapped(*cards_source(self.grid))
        if entries.outs in self.grid.entries:
            outs = self.grid.notation.label(self.grid.values["equity"][0])
            yield from _wrapped(f"The equity is that of {outs} on the {spot[entries.street]}.")
        phrases = {
            "pot": f"a pot of {self.say(entries.pot)}",
            "bet": f"a pot-size {self.move}",
            "equity": "no equity (a pure bluff)",
            "fold": f"{folds} folds",
        }
        if assumed:
            yield from _wrapped(f"Assumed: {', '.join(phrases[slot] for slot in assumed)}.")

    def outcomes(self) -> Iterator[str]:
        fold, equity = equity_and_fold.fold, equity_and_fold.equity
        weighed = ", with the bubble factor" * bool(self.spot[entries.bubble] > 1)
        yield "Three things can happen"
        for what, chance, result in (
            ("They fold", fold, f"you gain {self.say(bet.steal)}"),
            ("They call and you win", (1 - fold) * equity, f"you gain {self.say(bet.win)}"),
            (
                "They call and you lose",
                (1 - fold) * (1 - equity),
                f"you lose {self.say(bet.loss)}{weighed}",
            ),
        ):
            yield f"{_INDENT}{what:22} {self.short(self.spot.number(chance)):>6}   {result}"

    def sums(self) -> Iterator[str]:
        yield "The sums"
        needs = [ev.breakeven_fold] if self.spot[ev.called_ev] < 0 else []
        for step in self.working.steps(ev.called_ev, ev.ev, *needs):
            yield from _sum_lines(step)

    def verdict(self) -> Iterator[str]:
        spot, say, verdict = self.spot, self.say, str(self.spot[ev.verdict])
        is_second_best = spot[ev.ev] >= 0 and spot[ev.gain] < 0
        but = f", but worse than {self._alternative()}" if is_second_best else ""
        yield f"{ev.verdict.label}: {verdict}{but}"
        yield from _wrapped(
            f"{ev.VERDICTS[verdict]} On average the {self.move} makes {say(ev.ev)}, against "
            "giving up.",
            f"{ev.fold_margin.label}: {self._room()}",
        )
        if spot[ev.required_equity] > 0:
            yield from _wrapped(f"At these folds it needs {say(ev.required_equity)} equity.")
        elif spot[ev.breakeven_fold] > 0:
            yield from _wrapped("At these folds it needs no equity at all.")
        if per_point := spot[ev.ev_per_point]:
            effect = "adds" if per_point > 0 else "costs"
            yield from _wrapped(
                f"Each further point of folds {effect} {self.amount(abs(per_point))}."
            )

    def _room(self) -> str:
        margin = self.spot.number(ev.fold_margin)
        if not self.spot[ev.breakeven_fold] > 0:
            return "all that you could want, since it needs no folds."
        needs = f"it needs {self.say(ev.breakeven_fold)} folds"
        points = self.short(abs(margin)).replace("%", " points")
        if margin > 0:
            return f"{needs}, so your read can be {points} too high."
        return f"none, as {needs}, " + (f"{points} more than you expect." if margin else "exactly.")

    def against_checking(self) -> Iterator[str]:
        spot, other = self.spot, self._alternative()
        gain = spot.number(ev.gain)
        if gain:
            outcome = f"{self.amount(abs(gain))} {'better' if gain > 0 else 'worse'}"
        else:
            outcome = "no better and no worse"
        sentences = [
            f"{other.capitalize()} makes {self.say(ev.check_ev)}, so the {self.move} is {outcome}."
        ]
        if not spot[ev.fold_to_beat_check] > 0:
            sentences.append(f"It is at least as good as {other} even if they never fold.")
        elif spot[ev.fold_to_beat_check] <= 1:
            sentences.append(f"To match {other} it needs {self.say(ev.fold_to_beat_check)} folds.")
        yield f"Against {other}"
        yield from _wrapped(" ".join(sentences))

    def _alternative(self) -> str:
        if not self.spot[entries.facing] > self.spot[entries.invested]:
            return "checking"
        return "calling" if self.spot[ev.check_ev] > 0 else "folding"

    def stacks(self) -> Iterator[str]:
        spot, say = self.spot, self.say
        if is_blank(spot[entries.stack]):
            return
        sentences = []
        if not is_blank(spot[streets.spr]):
            sentences.append(f"The stack-to-pot ratio is {say(streets.spr)}.")
        behind = spot.number(snap(entries.stack - bet.bet, bet.live_pot))
        if behind < 0:
            sentences.append(
                f"They can match only {say(bet.matched)}, so {say(bet.returned)} comes back to "
                "you and is never at risk."
            )
        elif behind > 0:
            sentences.append(
                f"A call leaves {self.amount(behind)} behind, and the sums count no later bets."
            )
        else:
            sentences.append("A call puts them all-in.")
        yield "The stack"
        yield from _wrapped(" ".join(sentences))

    def other_seat(self) -> Iterator[str]:
        say = self.say
        yield "From the other seat"
        yield from _wrapped(
            f"They call {say(bet.call)} to win {say(bet.prize)}. That is {say(bet.pot_odds)}, so "
            f"they need {say(bet.call_equity)} equity.",
            f"Their MDF is {say(bet.mdf)}: if they fold more than {say(bet.bluff_fold)}, a bluff "
            "with any two cards profits.",
        )

    def cautions(self) -> Iterator[str]:
        shown: tuple[Quantity, ...] = (ev.ev, ev.gain, bet.call_equity)
        yield "Bear in mind"
        yield from _wrapped(
            f"Heads-up, the {self.move} ends the action, and the pot is the pot before any bet.",
            *map(str, cautions(self.spot.given, shown)),
        )


def _wrapped(*sentences: str) -> Iterable[str]:
    return [
        textwrap.fill(text, LINE_LENGTH, initial_indent=_INDENT, subsequent_indent=_INDENT)
        for text in sentences
    ]


def _sum_lines(step: Sum) -> Iterator[str]:
    if len(whole := f"{_INDENT}{step}") <= LINE_LENGTH:
        yield whole
    else:
        yield f"{_INDENT}{step.label} = {step.words}"
        yield f"{_INDENT}{' ' * len(step.label)} = {step.numbers} = {step.result}"
