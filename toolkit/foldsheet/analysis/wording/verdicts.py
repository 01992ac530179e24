"""A spot's verdicts as formulas whose values are sentences, so that a web page can say them too.

A sentence holds the names of figures, or of other sentences, in braces.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from foldsheet.analysis.wording.vocabulary import vocabulary_of
from foldsheet.base.options import option
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import (
    Constant,
    Expression,
    Name,
    Operand,
    all_of,
    any_of,
    filled,
    first_of,
    most,
    negate,
    parts,
    rounded_to,
    snap,
    when,
)
from foldsheet.poker import bet, equity_and_fold, ev
from foldsheet.poker import facing as calling
from foldsheet.poker.entries import facing, invested, is_river, opponent, outs, pot, street
from foldsheet.poker.equity_and_fold import fold, knows_check_equity
from foldsheet.poker.facing import faces_bet
from foldsheet.poker.model import QUANTITIES
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.rules import RULES
from foldsheet.study.values.notation import Notation

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
SENTENCES: dict[str, Name] = {}


def said(sentence: Name, spot: Figures, notation: Notation) -> str:
    """The sentence of one spot with its figures filled in, or a figure as a phrase."""
    if isinstance(sentence, Quantity):
        return notation.phrase(spot[sentence], sentence.unit)
    words = str(spot[sentence])
    return _PLACEHOLDER.sub(lambda found: said(_NAMED[found[1]], spot, notation), words)


def _sentence(name: str, *cases: tuple[Expression, Operand], otherwise: Operand = "") -> Name:
    SENTENCES[name] = Name(name, first_of(*cases, otherwise=otherwise))
    return SENTENCES[name]


def _quoted_in(expression: Expression) -> list[str]:
    if isinstance(expression, Constant):
        return _PLACEHOLDER.findall(str(expression.value))
    return [name for part in parts(expression) for name in _quoted_in(part)]


class Answer(NamedTuple):
    """What to tell a player of one decision. Any sentence may be empty."""

    problem: Name  # why there is no such decision, and so nothing else to say
    situation: Name
    verdict: Name
    tone: Name  # "gain", "second" for a loss, or "ink" where neither is sure
    figures: dict[Quantity, str]  # with their labels
    reasons: Name


_sentence("into_the_pot", (pot > 0, " into {pot}"))

# A bet against a check. The note above `AgainstChecking` tells why it may need a proviso.
is_check_known = any_of(knows_check_equity, fold.equals(0))
# A call with outs is valued at one card, as the call's own verdict has it.
passive_ev = Quantity(
    "passive_ev",
    when(faces_bet, most(0, calling.facing_call_ev), ev.check_ev),
    "EV without betting",
    Unit.GAIN,
    "What the best of checking, calling and folding makes.",
)
gain_over_passive = Quantity(
    "gain_over_passive",
    snap(ev.ev - passive_ev, bet.gain_scale),
    "Gain over not betting",
    Unit.GAIN,
    "What the bet makes beyond a check; for a raise, beyond the better of a call and a fold.",
)
is_in_doubt = all_of(negate(is_check_known), ev.check_equity_to_match < ev.most_check_equity)
against_checking = Quantity(
    "against_checking",
    first_of(
        (gain_over_passive < 0, "worse"),
        (is_in_doubt, "it depends"),
        (gain_over_passive > 0, "better"),
        otherwise="the same",
    ),
    "Against checking, or calling",
    Unit.TEXT,
    "“It depends” on your equity if you check: the bet is better below the figure in the next row.",
)
_call_may_be_better = all_of(negate(is_check_known), gain_over_passive >= 0)
passive_play = _sentence(
    "passive_play",
    (negate(faces_bet), "checking"),
    (any_of(passive_ev > 0, _call_may_be_better), "calling"),
    otherwise="folding",
)
proviso = _sentence(
    "proviso",
    (ev.ev < 0, ""),
    (gain_over_passive < 0, ", but worse than {passive_play}"),
    (is_in_doubt, ", but it may be no better than {passive_play}"),
)
_sentence(
    "against_passive",
    (passive_play.equals("folding"), "It is measured against folding, which makes nothing."),
    (is_check_known, "It makes {ev}, and {passive_play} makes {passive_ev}."),
    (gain_over_passive < 0, "It makes {ev}, and {passive_play} at least {passive_ev}."),
    (negate(is_in_doubt), "It beats {passive_play}, even if you beat every hand that folds."),
    (ev.check_equity_to_match <= 0, "At best it matches {passive_play}, if that never wins."),
    otherwise="It beats {passive_play} only if that wins less than {check_equity_to_match}.",
)
_sentence("short_stack", (bet.returned > 0, "Only {matched} can be called. "))
_sentence(
    "against_opponent",
    (filled(opponent), "Against {opponent} it gets {fold} folds, and {equity} equity if called. "),
)
_sentence("move", (facing > 0, "raise"), otherwise="bet")
_sentence("no_move", (faces_bet, "do not raise"), otherwise="check")
_sentence("passive_move", (faces_bet, "call"), otherwise="check")
_sentence("why", *((ev.verdict.equals(name), meaning) for name, meaning in ev.VERDICTS.items()))
_is_no_better = any_of(ev.ev < 0, gain_over_passive < 0)
_is_for_value = any_of(*map(ev.verdict.equals, ("wants a call", "value")))

BETTING = Answer(
    problem=_sentence("bet_problem", *((negate(rule.holds), rule.mend) for rule in RULES)),
    situation=_sentence(
        "your_bet",
        (facing > 0, "If you raise to {bet}"),
        otherwise="If you bet {bet}{into_the_pot}",
    ),
    verdict=_sentence(
        "bet_verdict",
        (any_of(_is_no_better, all_of(is_in_doubt, ev.check_equity_to_match <= 0)), "{no_move}"),
        (is_in_doubt, "{move}, unless a {passive_move} wins over {check_equity_to_match}"),
        (gain_over_passive.equals(0), "{move} or {no_move}: they make the same"),
        (_is_for_value, "{move} for value"),
        otherwise="{move}",
    ),
    tone=_sentence(
        "bet_tone",
        (_is_no_better, "second"),
        (any_of(is_in_doubt, gain_over_passive.equals(0)), "ink"),
        otherwise="gain",
    ),
    figures={ev.breakeven_fold: "Folds needed", ev.ev: "EV", bet.mdf: "Their MDF"},
    reasons=_sentence(
        "bet_reasons", otherwise="{short_stack}{against_opponent}{why} {against_passive}"
    ),
)

# A call against a fold.
_can_win_later = all_of(calling.facing_implied > 0, negate(filled(calling.facing_implied_reach)))
counts_outs = all_of(filled(outs), negate(knows_check_equity))
is_draw_within_reach = all_of(counts_outs, _can_win_later)
percent_to_realise = Quantity(
    "percent_to_realise",
    rounded_to(calling.facing_realisation * 100, 0),
    calling.facing_realisation.label,
    Unit.COUNT,
    "In whole percents, since nobody can judge it more finely.",
)
is_conditional = all_of(calling.is_close_call, filled(street))  # cards are known to be coming
condition = _sentence(
    "condition",
    otherwise="pays only if the hand realises {percent_to_realise}% of its equity",
)
CALLING = Answer(
    problem=_sentence(
        "call_problem",
        (filled(BETTING.problem), BETTING.problem),
        (negate(faces_bet), "There is no bet to call."),
    ),
    situation=_sentence(
        "their_bet",
        (calling.faces_all_in, "If they go all-in for {facing}{into_the_pot}"),
        (invested > 0, "If you only call their {facing}"),
        otherwise="If they bet {facing}{into_the_pot}",
    ),
    verdict=_sentence(
        "call_verdict",
        (is_draw_within_reach, "fold, unless you can win {facing_implied} more later"),
        (is_conditional, "close: a call {condition}"),
        otherwise=calling.facing_verdict,
    ),
    tone=_sentence(
        "call_tone",
        (is_conditional, "ink"),
        (calling.facing_call_ev > 0, "gain"),
        (any_of(calling.facing_call_ev.equals(0), is_draw_within_reach), "ink"),
        otherwise="second",
    ),
    figures={
        calling.facing_call_equity: "Equity needed",
        calling.facing_call_ev: "EV of calling",
        calling.facing_mdf: "Your MDF",
    },
    reasons=_sentence(
        "call_reasons",
        (calling.faces_all_in, "{price} That is all-in."),
        (negate(is_river), "{price} {later}"),
        otherwise="{price}",
    ),
)
DEFENDING = CALLING._replace(  # with no hand to judge, there is only the price
    verdict=_sentence("defence", otherwise="defend {facing_mdf} of your range"),
    tone=_sentence("defence_tone", otherwise="ink"),
    figures={calling.facing_call_equity: "Equity needed", calling.facing_mdf: "Your MDF"},
    reasons=_sentence("price", otherwise="You call {facing_call} to win {facing_prize}."),
)
_sentence(
    "later",
    (
        calling.buys_one_card,
        "A call buys one card, which hits {calling_equity} of the time. {reach}",
    ),
    (is_conditional, "The EV counts all of it, as if no more is bet."),
    (calling.is_close_call, "If cards are to come, a call {condition}."),
    (_can_win_later, "If cards are to come, a call must win {facing_implied} more later."),
    otherwise="It is valued as if no more is bet.",
)
_sentence(
    "reach",
    (filled(calling.facing_implied_reach), "Too little is behind to win {facing_implied} later."),
)

_NAMED: dict[str, Name] = {
    **QUANTITIES,
    **{each.name: each for each in (passive_ev, percent_to_realise)},
    **SENTENCES,
}
QUOTED = [_NAMED[name] for each in SENTENCES.values() for name in _quoted_in(each.definition)]


# How a bet compares with checking or calling, said no more firmly than the inputs allow.
# Unless the equity of a check is known, the model values a check at the equity when called. The
# hands that fold are usually the weaker ones, so a check is worth at least that. A bet that loses
# to even this check is worse for sure, but one that wins does so only on a condition.


class AgainstChecking:
    def __init__(self, spot: Figures, notation: Notation) -> None:
        self._spot, self._notation = spot, notation
        self._share = notation.share
        self._move = vocabulary_of(spot).bet
        self._faces_bet = bool(spot[faces_bet])
        self._is_known = bool(spot[is_check_known])
        self._passive = spot.number(passive_ev)
        self._gain = spot.number(gain_over_passive)

    @property
    def play(self) -> str:
        """The best of the plays that put no more in than they must."""
        return str(self._spot[passive_play])

    def proviso(self) -> str:
        """What a verdict that sounds good must go on to say."""
        return said(proviso, self._spot, self._notation)

    def sentences(self) -> Iterator[str]:
        if self._is_known or self._gain < 0:
            yield from self._flatly()
        else:
            yield from self._on_a_condition()

    def _flatly(self) -> Iterator[str]:
        at_least = "" if self._is_known or self.play == "folding" else "at least "
        by = self._notation.phrase(abs(self._gain), Unit.WORTH)
        outcome = f"{at_least}{by} {'better' if self._gain > 0 else 'worse'}"
        yield (
            f"{self.play.capitalize()} makes {at_least}"
            f"{self._notation.phrase(self._passive, Unit.GAIN)}, so the {self._move} is "
            f"{outcome if self._gain else 'no better and no worse'}."
        )
        if self._passive != self._spot[ev.check_ev]:
            return
        needed = self._spot.number(ev.fold_to_beat_check)
        if not needed > 0:
            yield f"It is at least as good as {self.play} even if they never fold."
        elif needed <= 1:
            yield f"To match {self.play} it needs {at_least}{self._share(needed)} folds."

    def _on_a_condition(self) -> Iterator[str]:
        noun = "call" if self._faces_bet else "check"
        to_match = self._spot.number(ev.check_equity_to_match)
        if not to_match <= 1:
            yield f"It beats a {noun}, even one that always wins."
            return
        if to_match <= 0:
            yield f"At best it matches a {noun}, and only one that never wins."
            return
        yield f"It beats a {noun} only if {self.play} wins less than {self._share(to_match)}."
        most = self._share(self._spot.number(ev.most_check_equity))
        if not self._spot[is_in_doubt]:
            yield f"That holds: even if you beat every hand that folds, it wins only {most}."
            return
        yield (
            f"That depends on the hands that fold: it wins {most} if you beat them all, and "
            f"{self._share(self._spot.number(equity_and_fold.equity))} if they do as well against "
            f"you as those that call. Add {option('check_equity')} for a firm answer."
        )
