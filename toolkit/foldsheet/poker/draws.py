"""Draws: what the next card is worth, and what a call must win later."""

from foldsheet.formula.expression import (
    BLANK,
    Expression,
    all_of,
    filled,
    first_of,
    is_number,
    most,
    negate,
    snap,
    when,
)
from foldsheet.poker.bet import call, caller_weight, is_all_in, live_pot, matched, prize
from foldsheet.poker.entries import outs, stack
from foldsheet.poker.equity_and_fold import equity, next_card_hits, on_turn, two_cards_hit
from foldsheet.poker.quantity import Quantity, Unit

OUT_OF_REACH = "out of reach"
_DRAWS = {
    0: "No draw",
    2: "Pair to a set",
    3: "One overcard",
    4: "Gutshot",
    5: "Pair to improve",
    6: "Two overcards",
    8: "Open-ender",
    9: "Flush draw",
    12: "Flush + gutshot",
    15: "Flush + open-ender",
}
draw = Quantity(
    "draw",
    first_of(*((outs.equals(count), name) for count, name in _DRAWS.items()), otherwise=""),
    "Typical draw",
    Unit.TEXT,
    "A draw that has this many outs.",
)
one_card_equity = Quantity(
    "one_card_equity",
    when(filled(outs), next_card_hits, equity),
    "Next-card equity",
    Unit.SHARE,
    "The chance that the next card is one of the outs; without outs, the equity.",
    word="next-card equity",
)

_on_flop = all_of(is_number(outs), negate(on_turn))
next_card = Quantity(
    "next_card",
    when(is_number(outs), next_card_hits, BLANK),
    "Next card",
    Unit.SHARE,
    "The exact chance that the next card is one of the outs.",
)
rule_of_two = Quantity(
    "rule_of_two",
    when(is_number(outs), outs * 2 / 100, BLANK),
    "Rule of 2",
    Unit.SHARE,
    "The quick estimate for one card: 2% for each out.",
)
two_cards = Quantity(
    "two_cards",
    when(_on_flop, two_cards_hit, BLANK),
    "Both cards",
    Unit.SHARE,
    "The exact chance of hitting on the turn or the river, which counts when you are all-in.",
)
rule_of_four = Quantity(
    "rule_of_four",
    when(_on_flop, outs * 4 / 100, BLANK),
    "Rule of 4",
    Unit.SHARE,
    "The quick estimate for two cards: 4% for each out.",
)


by_the_river = Quantity(
    "by_the_river",
    when(on_turn, next_card, two_cards),
    "Hits by the river",
    Unit.SHARE,
    "The exact chance of hitting with all the cards that are to come.",
)
rule_of_thumb = Quantity(
    "rule_of_thumb",
    when(on_turn, rule_of_two, rule_of_four),
    "Rule of thumb",
    Unit.SHARE,
    "The quick estimate of that: 4% for each out on the flop, and 2% on the turn.",
)


def to_win_later(
    hits: Expression, risk: Expression, prize: Expression, all_in: Expression, pays: Expression
) -> Expression:
    """Implied odds. An all-in has no later: it is 0 if the call `pays` as it is, and else empty."""
    missing = most(0, snap(risk / hits - (prize + risk), live_pot))
    return first_of((all_in, when(pays, 0, BLANK)), (hits > 0, missing))


def reach(needed: Expression, behind: Expression) -> Expression:
    if_beyond = when(snap(needed - most(0, behind), live_pot) > 0, OUT_OF_REACH, "")
    return when(all_of(filled(stack), is_number(needed)), if_beyond, "")


_risk = caller_weight * call
_all_in_pays = snap(equity * prize - (1 - equity) * _risk, live_pot) >= 0
implied = Quantity(
    "implied",
    to_win_later(one_card_equity, _risk, prize, is_all_in, _all_in_pays),
    "Must win later",
    Unit.AMOUNT,
    "Implied odds: what a call with this draw must win on later streets, seeing one card.",
)
implied_reach = Quantity(
    "implied_reach",
    reach(implied, stack - matched),
    "Within the stack?",
    Unit.TEXT,
    f"“{OUT_OF_REACH}” where the call must win more later than is behind.",
)
