"""One spot in sentences, as a coach would talk it through."""

from collections.abc import Iterator
from functools import partial

from foldsheet.analysis.wording import verdicts
from foldsheet.analysis.wording.assumptions import cautions
from foldsheet.analysis.wording.situations import (
    at_bubble_factor,
    bet_made,
    has_equity,
    is_about_a_call,
)
from foldsheet.analysis.wording.solved import SolvedSpot
from foldsheet.analysis.wording.worked_sums import WorkedSums
from foldsheet.base.options import option
from foldsheet.documents.terminal.call import CallExplanation, prize_money_of_a_bet
from foldsheet.documents.terminal.how_read import also_counted, cards_source
from foldsheet.documents.terminal.paragraphs import INDENT, sum_lines, wrapped
from foldsheet.documents.terminal.ranges import their_range, your_defence
from foldsheet.documents.terminal.solved import solved_sections
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import is_blank, snap
from foldsheet.poker import bet, entries, equity_and_fold, ev, streets
from foldsheet.poker.facing import faces_bet
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.grid import Grid


def explanation(grid: Grid, spot: Figures) -> str:
    call = CallExplanation(grid, spot)
    if solved := SolvedSpot.of(spot, grid.notation):
        sections = solved_sections(grid, solved, call.price())
    elif is_about_a_call(grid, spot):
        sections = call.sections()
    else:
        sections = BetExplanation(grid, spot).sections(call)
    return "\n\n".join(filter(None, ("\n".join(section) for section in sections)))


class BetExplanation:
    """Each method gives the lines of one section."""

    def __init__(self, grid: Grid, spot: Figures) -> None:
        self.grid, self.spot = grid, spot
        self.worked_sums = WorkedSums(spot, grid.notation)
        self.say = self.worked_sums.phrase
        self.share = grid.notation.share
        self.is_raise = bool(spot[entries.facing] > 0)
        self.move = self.worked_sums.words.bet
        self.said = partial(verdicts.said, spot=spot, notation=grid.notation)

    def sections(self, call: CallExplanation) -> list[Iterator[str]]:
        can_call = self.spot[faces_bet] and has_equity(self.grid)
        return [
            self.opening(),
            their_range(self.spot, self.grid.notation, is_betting=True),
            prize_money_of_a_bet(self.spot, self.grid.notation),
            self.outcomes(),
            self.sums(),
            self.verdict(),
            *([call.verdict("Without a raise")] if can_call else []),
            your_defence(self.grid.study.showdown, self.spot, self.grid.notation),
            self.against_checking(),
            self.stacks(),
            self.other_seat(),
            self.cautions(),
        ]

    def opening(self) -> Iterator[str]:
        spot, assumed = self.spot, self.grid.assumed
        equity = self.share(spot[equity_and_fold.equity])
        folds = self.share(spot[equity_and_fold.fold])
        yield bet_made(spot, self.grid.notation) + (" (assumed)" if "bet" in assumed else "")
        called = " once you have called" if self.is_raise else ""
        yield from wrapped(
            f"That is {self.share(spot[bet.size])} of the pot{called}. You have {equity} equity "
            f"when called, and they fold {folds} of the time."
        )
        yield from wrapped(*cards_source(self.grid))
        yield from wrapped(*also_counted(spot, self.grid.notation))
        if entries.outs in self.grid.entries:
            outs = self.grid.notation.label(self.grid.values["equity"][0])
            yield from wrapped(f"The equity is that of {outs} on the {spot[entries.street]}.")
        phrases = {
            "pot": f"a pot of {self.say(entries.pot)}",
            "bet": f"a pot-size {self.move}",
            "equity": "no equity (a pure bluff)",
            "fold": f"{folds} folds",
        }
        if assumed:
            yield from wrapped(f"Assumed: {', '.join(phrases[slot] for slot in assumed)}.")

    def outcomes(self) -> Iterator[str]:
        fold, equity = equity_and_fold.fold, equity_and_fold.realised_equity
        weighed = ", with the bubble factor" if self.spot[entries.bubble] > 1 else ""
        yield "Three things can happen" + (", in prize money" if self.grid.notation.prizes else "")
        for what, chance, result in (
            ("They fold", fold, f"you gain {self.say(bet.steal)}"),
            ("They call and you win", (1 - fold) * equity, f"you gain {self.say(bet.win)}"),
            (
                "They call and you lose",
                (1 - fold) * (1 - equity),
                f"you lose {self.say(bet.loss)}{weighed}",
            ),
        ):
            yield f"{INDENT}{what:22} {self.share(self.spot.number(chance)):>6}   {result}"

    def sums(self) -> Iterator[str]:
        yield "The sums"
        needs = [ev.breakeven_fold] if self.spot[ev.called_ev] < 0 else []
        for step in self.worked_sums.steps(ev.called_ev, ev.ev, *needs):
            yield from sum_lines(step)

    def verdict(self) -> Iterator[str]:
        spot, say, verdict = self.spot, self.say, str(self.spot[ev.verdict])
        yield f"{ev.verdict.label}: {verdict}{self.said(verdicts.proviso)}"
        yield from wrapped(
            f"{ev.VERDICTS[verdict]} On average the {self.move} makes {say(ev.ev)}, against "
            "giving up.",
            f"{ev.fold_margin.label}: {self._room()}",
        )
        if spot[ev.required_equity] > 1:
            yield from wrapped("At these folds no equity would be enough.")
        elif spot[ev.required_equity] > 0:
            yield from wrapped(f"At these folds it needs {say(ev.required_equity)} equity.")
        elif spot[ev.breakeven_fold] > 0:
            yield from wrapped("At these folds it needs no equity at all.")
        if per_point := spot[ev.ev_per_point]:
            effect = "adds" if per_point > 0 else "costs"
            change = self.grid.notation.phrase(abs(per_point), Unit.WORTH)
            yield from wrapped(f"Each further point of folds {effect} {change}.")

    def _room(self) -> str:
        margin = self.spot.number(ev.fold_margin)
        if not self.spot[ev.breakeven_fold] > 0:
            return "all that you could want, since it needs no folds."
        needs = f"it needs {self.say(ev.breakeven_fold)} folds"
        points = self.share(abs(margin)).replace("%", " points")
        if margin > 0:
            return f"{needs}, so your read can be {points} too high."
        return f"none, as {needs}, " + (f"{points} more than you expect." if margin else "exactly.")

    def against_checking(self) -> Iterator[str]:
        sentences = list(map(self.said, (verdicts.against_passive, verdicts.to_match_passive)))
        if self.spot[equity_and_fold.knows_check_equity]:
            equity, check = self.say(equity_and_fold.check_equity), self.worked_sums.words.check
            sentences.insert(0, f"If you {check}, you have {equity} equity.")
        elif self.spot[verdicts.asks_for_check_equity]:
            sentences.append(f"Add {option('check_equity')} for a firm answer.")
        yield f"Against {self.said(verdicts.passive_play)}"
        yield from wrapped(" ".join(filter(None, sentences)))

    def stacks(self) -> Iterator[str]:
        spot, say = self.spot, self.say
        if is_blank(spot[entries.stack]):
            return
        sentences = []
        if not is_blank(spot[streets.spr]):
            sentences.append(f"The stack-to-pot ratio is {say(streets.spr)}.")
        behind = spot.number(snap(entries.stack - bet.bet, bet.live_pot))
        is_covered = spot[entries.stacks] and spot[entries.their_chips] > spot[entries.your_chips]
        if behind < 0 and is_covered:
            sentences.append(f"You have only {say(bet.matched)} to put in.")
        elif behind < 0:
            sentences.append(
                f"They can match only {say(bet.matched)}, so {say(bet.returned)} comes back to "
                "you and is never at risk."
            )
        elif behind > 0:
            left = self.grid.notation.amount(behind)
            sentences.append(f"A call leaves {left} behind, and the sums count no later bets.")
        elif is_covered:
            sentences.append("You are all-in, and they have you covered.")
        else:
            sentences.append("A call puts them all-in.")
        yield "The stack"
        yield from wrapped(" ".join(sentences))

    def other_seat(self) -> Iterator[str]:
        say = self.say
        weighed = " in prize money" if self.grid.notation.prizes else ""
        if self.spot[bet.caller_bubble] > 1:
            weighed = at_bubble_factor(
                "their", self.worked_sums, bet.caller_bubble, bet.call_bubble
            )
        yield "From the other seat"
        yield from wrapped(
            f"They call {say(bet.call)} to win {say(bet.prize)}. That is {say(bet.pot_odds)}, so "
            f"they need {say(bet.call_equity)} equity{weighed}.",
            f"Their MDF is {say(bet.mdf)}: if they fold more than {say(bet.bluff_fold)}, a bluff "
            "with any two cards profits.",
        )

    def cautions(self) -> Iterator[str]:
        shown: tuple[Quantity, ...] = (ev.ev, ev.gain, bet.call_equity)
        yield "Bear in mind"
        yield from wrapped(
            f"Heads-up, the {self.move} ends the action, and the pot is the pot before any bet.",
            *map(str, cautions(self.spot.given, shown)),
        )
