"""A spot's verdicts as formulas whose values are sentences, so that a web page can say them too.

A sentence holds the names of figures, or of other sentences, in braces.
"""

import re
from typing import NamedTuple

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
from foldsheet.poker import bet, ev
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

# A bet against a check, said no more firmly than the inputs allow. Unless the equity of a check is
# known, the model values it at the equity when called. The hands that fold are usually the weaker
# ones, so a check is worth at least that. A bet that loses to even this check is worse for sure,
# but one that wins does so only on a condition.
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
_margin = Quantity(
    "margin_over_passive",
    most(gain_over_passive, -gain_over_passive),
    "Better or worse by",
    Unit.WORTH,
    "How far apart the bet and the best other play are.",
)
_most_check_equity = Quantity(
    "most_check_equity",
    ev.most_check_equity,
    "A check wins at most",
    Unit.SHARE,
    "Your equity if you check, had you beaten every hand that folds.",
)
# A raise with outs counts both cards to come, and so does `check_ev`, but a call buys only one.
_turns_on_a_free_card = all_of(
    faces_bet, calling.buys_one_card, gain_over_passive >= 0, ev.gain < 0
)
_is_flat = any_of(is_check_known, gain_over_passive < 0)
_sentence("move", (facing > 0, "raise"), otherwise="bet")
_sentence("passive_move", (faces_bet, "call"), otherwise="check")
_sentence(
    "at_least", (any_of(is_check_known, passive_play.equals("folding")), ""), otherwise="at least "
)
_sentence(
    "by_how_much",
    (gain_over_passive > 0, "{margin_over_passive} better"),
    (gain_over_passive < 0, "{at_least}{margin_over_passive} worse"),
    otherwise="no better and no worse",
)
against_passive = _sentence(
    "against_passive",
    (
        _turns_on_a_free_card,
        "It beats a call that buys one card. "
        "One that sees both, with no more bet, makes {check_ev}.",
    ),
    (_is_flat, "As {passive_play} makes {at_least}{passive_ev}, the {move} is {by_how_much}."),
    (
        negate(ev.check_equity_to_match <= 1),
        "It beats a {passive_move}, even one that always wins.",
    ),
    (
        ev.check_equity_to_match <= 0,
        "At best it matches a {passive_move}, and only one that never wins.",
    ),
    (negate(is_in_doubt), "It beats a {passive_move}, even if you beat every hand that folds."),
    otherwise="It beats a {passive_move} only if {passive_play} wins less than "
    "{check_equity_to_match}.",
)
_needs_folds = all_of(_is_flat, passive_ev.equals(ev.check_ev))
asks_for_check_equity = all_of(
    negate(any_of(_is_flat, _turns_on_a_free_card)), is_in_doubt, ev.check_equity_to_match > 0
)
to_match_passive = _sentence(
    "to_match_passive",
    (
        asks_for_check_equity,
        "That depends on the hands that fold: it wins {most_check_equity} if you beat them all, "
        "and {equity} if they do as well against you as those that call.",
    ),
    (negate(_needs_folds), ""),
    (
        negate(ev.fold_to_beat_check > 0),
        "It is at least as good as {passive_play} even if they never fold.",
    ),
    (
        ev.fold_to_beat_check <= 1,
        "To match {passive_play} it needs {at_least}{fold_to_beat_check} folds.",
    ),
)
_sentence("short_stack", (bet.returned > 0, "Only {matched} can be called. "))
_sentence(
    "against_opponent",
    (filled(opponent), "Against {opponent} it gets {fold} folds, and {equity} equity if called. "),
)
_sentence("no_move", (faces_bet, "do not raise: {call_verdict}"), otherwise="check")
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
        (_turns_on_a_free_card, "raise, unless a call sees the river for free"),
        (is_in_doubt, "{move}, unless a {passive_move} has over {check_equity_to_match} equity"),
        (gain_over_passive.equals(0), "a toss-up: the {move} makes as much as {passive_play}"),
        (_is_for_value, "{move} for value"),
        otherwise="{move}",
    ),
    tone=_sentence(
        "bet_tone",
        (_is_no_better, "second"),
        (any_of(is_in_doubt, gain_over_passive.equals(0)), "ink"),
        otherwise="gain",
    ),
    figures={ev.breakeven_fold: "Folds needed", ev.ev: "The bet's EV", bet.mdf: "Their MDF"},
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
call_in_brief = _sentence(
    "call_in_brief",
    (is_draw_within_reach, "fold, on price alone"),
    (is_conditional, "close"),
    otherwise=calling.facing_verdict,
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
    **{each.name: each for each in (passive_ev, _margin, _most_check_equity, percent_to_realise)},
    **SENTENCES,
}
QUOTED = [_NAMED[name] for each in SENTENCES.values() for name in _quoted_in(each.definition)]
