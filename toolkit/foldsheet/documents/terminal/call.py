"""Call or fold, and the prize money at stake, in sentences."""

from collections.abc import Iterator, Mapping

import numpy as np

from foldsheet.analysis.listing import ListedColumn
from foldsheet.analysis.wording import verdicts
from foldsheet.analysis.wording.assumptions import cautions
from foldsheet.analysis.wording.situations import at_bubble_factor, bet_faced, has_equity
from foldsheet.analysis.wording.worked_sums import WorkedSums
from foldsheet.base.options import option
from foldsheet.documents.terminal.how_read import also_counted, cards_source
from foldsheet.documents.terminal.paragraphs import indented_table, sum_lines, wrapped
from foldsheet.documents.terminal.ranges import their_range, your_defence
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import is_blank
from foldsheet.poker import bet, entries, equity_and_fold, facing
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.tournament.premiums import risk_premium, their_risk_premium
from foldsheet.poker.tournament.worth import chips_in, is_tournament
from foldsheet.study.grid import Grid
from foldsheet.study.values.notation import Notation, listed_amounts

_OF_A_BET = {
    "You give up": bet.worth.give_up,
    "They fold": bet.worth.steal,
    "They call and you win": bet.worth.win,
    "They call and you lose": bet.worth.lose,
}
_OF_A_CALL = {
    "You fold": facing.from_their_seat(bet.worth.they_fold),
    "You call and win": facing.from_their_seat(bet.worth.they_win),
    "You call and lose": facing.from_their_seat(bet.worth.they_lose),
}


def prize_money_of_a_bet(spot: Figures, notation: Notation) -> Iterator[str]:
    """The endings of a bet. There are no lines outside a tournament."""
    if spot[is_tournament]:
        yield from _endings(_OF_A_BET, spot, notation)
        needed = spot.number(bet.loss / (bet.win + bet.loss))
        theirs = spot.number(bet.call_equity)
        yield from wrapped(
            _premium("If called, you need", needed, spot.number(risk_premium), notation),
            _premium("To call, they need", theirs, spot.number(their_risk_premium), notation),
        )


def prize_money_of_a_call(spot: Figures, notation: Notation) -> Iterator[str]:
    if spot[is_tournament]:
        yield from _endings(_OF_A_CALL, spot, notation)
        needed = spot.number(facing.facing_call_equity)
        premium = spot.number(facing.facing_risk_premium)
        yield from wrapped(_premium("You need", needed, premium, notation))


def in_prize_money(spot: Figures) -> list[str]:
    return [f"Gains are prize money, by ICM. {_the_table(spot)}"] if spot[is_tournament] else []


def _the_table(spot: Figures) -> str:
    stacks, payouts = (listed_amounts(spot[each]) for each in (entries.stacks, entries.payouts))
    return f"The stacks behind are {stacks}, for prizes of {payouts}."


def _endings(endings: Mapping[str, Quantity], spot: Figures, notation: Notation) -> Iterator[str]:
    yield "Prize money, by ICM"
    yield from wrapped(_the_table(spot))
    chips = np.array([spot.number(chips_in(ending)) for ending in endings.values()])
    columns = [
        ListedColumn("Ending", np.array(list(endings))),
        ListedColumn(notation.heading("Your stack", Unit.AMOUNT), chips, Unit.AMOUNT),
        ListedColumn("Prize money", np.array(list(map(spot.number, endings.values()))), Unit.WORTH),
    ]
    yield from indented_table(columns, notation)


def _premium(who_needs: str, needed: float, premium: float, notation: Notation) -> str:
    equity, in_chips = notation.share(needed), notation.share(needed - premium)
    points = notation.share(premium).replace("%", " points")
    return f"{who_needs} {equity} equity, against {in_chips} in chips: a risk premium of {points}."


class CallExplanation:
    """Each method gives the lines of one section."""

    def __init__(self, grid: Grid, spot: Figures) -> None:
        self.grid, self.spot = grid, spot
        self.sums = WorkedSums(spot, grid.notation)
        self.say = self.sums.phrase
        self.is_all_in = bool(spot[facing.faces_all_in])

    def sections(self) -> list[Iterator[str]]:
        answer = self.verdict() if has_equity(self.grid) else self.what_to_give()
        spot, notation = self.spot, self.grid.notation
        held = their_range(spot, notation, is_betting=False)
        defence = your_defence(self.grid.study.showdown, spot, notation)
        prize_money = prize_money_of_a_call(spot, notation)
        return [self.price(), prize_money, answer, held, defence, self.cautions()]

    def price(self) -> Iterator[str]:
        say, spot = self.say, self.spot
        assumed = " (pot assumed)" if "pot" in self.grid.assumed else ""
        yield bet_faced(spot, self.grid.notation) + assumed
        yield from wrapped(*also_counted(spot, self.grid.notation))
        if (back := spot[entries.facing] - spot[facing.facing_matched]) > 0:
            yield from wrapped(
                f"Your stack matches only {say(entries.stack)}, so they take back "
                f"the other {self.grid.notation.amount(back)}."
            )
        weighed = " once prize money is counted" if self.grid.notation.prizes else ""
        if spot[entries.bubble] > 1:
            weighed = at_bubble_factor("your", self.sums, entries.bubble, facing.facing_bubble)
        at_risk = " This counts all of their bet as newly put at risk."
        yield from wrapped(
            f"A call costs {say(facing.facing_call)} to win {say(facing.facing_prize)}. "
            f"That is {say(facing.facing_pot_odds)}, so it needs "
            f"{say(facing.facing_call_equity)} equity{weighed}.",
            f"Your MDF is {say(facing.facing_mdf)}: continue with that much of your range, or "
            f"a bluff with any two cards profits.{at_risk if spot[entries.invested] else ''}",
        )

    def what_to_give(self) -> Iterator[str]:
        yield "Call or fold?"
        yield from wrapped(
            f"That takes your equity. Add {option('equity', '30%')}, {option('outs', '9')} or "
            "your cards."
        )

    def verdict(self, heading: str = "Verdict") -> Iterator[str]:
        yield f"{heading}: {self._verdict()}"
        yield from wrapped(self._equity(), *cards_source(self.grid))
        yield from sum_lines(self.sums.sum(facing.facing_call_ev))
        yield from wrapped(*self._later_streets())

    def _verdict(self) -> str:
        verdict, gain = str(self.spot[facing.facing_verdict]), self.say(facing.facing_call_ev)
        if self.spot[verdicts.is_conditional]:
            return f"close. The call {self._condition}"
        if verdict == facing.CALL:
            return f"{verdict}, {gain} against folding"
        if verdict == facing.BREAK_EVEN:
            return f"{verdict}: a call and a fold are worth the same"
        if self.spot[verdicts.is_draw_within_reach]:
            return f"{verdict} ({gain} to call), unless you can win {self._implied} more later"
        return f"{verdict}, as a call makes {gain}"

    def _equity(self) -> str:
        spot, share = self.spot, self.say(facing.calling_equity)
        sentence = f"You have {share} equity."
        if self._counts_outs:
            outs = self.grid.notation.label(self.grid.values["equity"][0])
            next_street = "river" if spot[equity_and_fold.on_turn] else "turn"
            sentence = f"With {outs} on the {spot[entries.street]} you hit {share} of the time " + (
                "by the river, as the call is all-in."
                if self.is_all_in and not spot[equity_and_fold.on_turn]
                else f"on the {next_street}, which is all that a call buys."
            )
        if spot[facing.realised_calling_equity] != spot[facing.calling_equity]:
            sentence += (
                f" At a realisation of {self.say(entries.realisation)}, that counts as "
                f"{self.say(facing.realised_calling_equity)}."
            )
        return sentence

    def _later_streets(self) -> Iterator[str]:
        spot = self.spot
        if spot[facing.ends_the_betting]:
            return
        if spot[verdicts.is_conditional]:
            yield (
                "That sum takes you to the showdown for free. Weak hands, and hands out of "
                "position, are often bet off their equity. Strong draws can realise more."
            )
            return
        if spot[facing.is_close_call]:
            yield f"If cards are to come, the call {self._condition}."
        if spot[facing.facing_implied] > 0:
            lead = "To break even it" if self._counts_outs else "If cards are to come, a call"
            when = "you hit" if self._counts_outs else "you end up ahead"
            yield f"{lead} must win {self._implied} more later, when {when}.{self._behind()}"
        if self._counts_outs and not spot[equity_and_fold.on_turn]:
            both = spot[equity_and_fold.base_equity]
            checked_down = WorkedSums(
                Figures({**spot.given, entries.check_equity_given.name: both}), self.grid.notation
            )
            yield (
                f"If no more is bet you see both cards, hit "
                f"{checked_down.phrase(facing.calling_equity)} of the time, and the call makes "
                f"{checked_down.phrase(facing.facing_call_ev)}."
            )

    def _behind(self) -> str:
        if is_blank(self.spot[entries.stack]):
            return ""
        behind = self.grid.notation.amount(self.spot.number(entries.stack - entries.facing))
        if self.spot[facing.facing_implied_reach]:
            return f" That is out of reach, with only {behind} behind."
        return f" There is {behind} behind."

    def cautions(self) -> Iterator[str]:
        notes = list(map(str, cautions(self.spot.given, [facing.facing_call_ev])))
        if not self.is_all_in:
            if has_equity(self.grid) and not (self._counts_outs or self.spot[entries.is_river]):
                notes.insert(0, "The call is valued as if no more is bet.")
            notes.append(f"To weigh a raise too, add {option('bet', '3x')} and {option('fold')}.")
        if notes:
            yield "Bear in mind"
            yield from wrapped(*notes)

    @property
    def _counts_outs(self) -> bool:
        return bool(self.spot[verdicts.counts_outs])

    @property
    def _condition(self) -> str:
        return verdicts.said(verdicts.condition, self.spot, self.grid.notation)

    @property
    def _implied(self) -> str:
        return self.say(facing.facing_implied)
