"""What a spot's card says: the play made, the best play, and how sure either is."""

from foldsheet.formula.expression import all_of
from foldsheet.poker import entries
from foldsheet.poker.bet import live_pot, matched
from foldsheet.poker.calling import buys_one_card, facing_implied, facing_implied_reach
from foldsheet.poker.other_seat import faces_bet, facing_call, facing_call_equity
from foldsheet.poker.quantity import Unit
from foldsheet.poker.sizing import best, misreads, passive, played, tried, verdict
from foldsheet.printing.layout import Run, strong
from foldsheet.printing.report.spot import Spot, lacks_equity
from foldsheet.sizing.cautions import RESTS_ON_CHECK
from foldsheet.sizing.summary import in_pots

Words = list[str | Run]

DOING = {passive.CHECK: "checking", passive.CALL: "calling", passive.FOLD: "folding"}
_CHECK_TO_MATCH_THE_BET = passive.equity_to_match(played.played_ev)
_IMPLIED, _IMPLIED_REACH = map(played.as_played, (facing_implied, facing_implied_reach))
_MAY_BE_AS_GOOD = all_of(verdict.verdict.equals(verdict.UNSURE), misreads.least_given_up <= 0)
_STACK_IN_POTS = (entries.stack - entries.facing) / live_pot


def on_the_play(spot: Spot) -> Words:
    if spot.played_row is not None:
        size = f" ({spot.amount(spot[matched])}). "
        against = "" if spot[best.has_best] else f"{_against_a_check(spot)} "
        return [strong(f"Played {spot.play.lower()}"), size, against]
    if not spot[faces_bet]:
        return [strong("Checked. ")] if spot.play else []
    done = {"Call": "Called. ", "Fold": "Folded. "}.get(spot.play, "")
    return [strong(done), _price_of_a_call(spot), " "] if done or not spot.sizes else []


def on_the_best(spot: Spot) -> Words:
    if not spot[best.has_best]:
        wanted = f"a best {'size' if spot.sizes else 'play'}"
        return [Run(f"For {wanted}, add their range, or {spot[best.missing]}.", tone="muted")]
    if spot[verdict.wins_far_beyond_the_curve]:
        return [
            strong("Unsure. "),
            "It is best only if they call it as often as a far smaller bet.",
        ]
    grade = spot[verdict.verdict]
    if grade == verdict.BEST:
        is_two_way = spot[passive.called_or_folded] and not spot[best.bets_compete]
        return [strong(f"That was {'right' if is_two_way else 'the best play'}.", "lead")]
    name = spot.best_play.lower()
    bet = "" if spot.best_row is None else f" ({spot.amount(spot[best.best_bet])})"
    if not grade:
        return [strong(f"Best: {name}", "lead"), f"{bet}."]
    more = f"{spot[verdict.given_up_is]} {spot.worth(spot[best.given_up])} more".lstrip()
    gains = f"{bet}, which gains {more} ({in_pots(spot[best.given_up_in_pots])} pots)."
    lead = {
        verdict.NEAR_TIE: strong("A near tie. "),
        verdict.MISTAKE: strong("A mistake. ", "second"),
        verdict.UNSURE: strong("Unsure. "),
    }[grade]
    return [lead, strong(f"Best: {name}", "lead"), gains]


def on_doubts(spot: Spot) -> Words:
    doubts = [
        _condition(spot) if caution is RESTS_ON_CHECK else caution.sentence
        for caution in spot.cautions
    ]
    return [" ".join(filter(None, [_on_errors(spot), *doubts, _on_sizes_left_out(spot)]))]


def _against_a_check(spot: Spot) -> str:
    assert spot.played_row is not None
    if spot[lacks_equity]:
        needed, expected = (spot.share(spot[each]) for each in (played.breakeven_fold, played.fold))
        theirs = f", and they fold {expected}" if spot[played.has_fold] else ""
        return f"As a pure bluff it needs {needed} folds{theirs}."
    gain, doing = spot[passive.gain], DOING[spot[passive.best_line]]
    amount, is_known = spot.worth(gain), spot[passive.is_known]
    if gain < 0:
        return f"That is {'' if is_known else 'at least '}{amount} worse than {doing}."
    if gain == 0:
        return f"That is no better than {doing}."
    if is_known or spot.by_size(tried.sure_gain)[spot.played_row] > 0:
        return f"That is {'' if is_known else 'up to '}{amount} better than {doing}."
    return f"It beats {_if_it_wins_under(spot, spot[_CHECK_TO_MATCH_THE_BET])}."


def _if_it_wins_under(spot: Spot, equity: float) -> str:
    line = passive.CALL if spot[faces_bet] else passive.CHECK
    return f"a {line} only if {DOING[line]} wins less than {spot.share(equity)}"


def _price_of_a_call(spot: Spot) -> str:
    price = (
        f"A call of {spot.amount(spot[facing_call])} needs {spot.share(spot[facing_call_equity])}"
    )
    if not spot[passive.has_equity]:
        return f"{price} equity."
    ev = spot[passive.staying_ev]
    result = f"{'gains' if ev > 0 else 'loses'} {spot.worth(ev)}" if ev else "breaks even"
    raw, realised = (spot.share(spot[each]) for each in (passive.raw_equity, passive.equity))
    has = raw + " to hit the next card" * bool(spot[buys_one_card])
    has += f" ({realised} realised)" * (realised != raw)
    said = f"{price} and has {has}, so it {result}"
    if ev < 0 and spot[buys_one_card] and spot[_IMPLIED] > 0 and not spot[_IMPLIED_REACH]:
        return f"{said}, unless it wins {spot.amount(spot[_IMPLIED])} more when it hits."
    return f"{said}."


def _on_errors(spot: Spot) -> str:
    if spot[verdict.wins_far_beyond_the_curve]:
        return ""
    survives = spot[misreads.survives]
    if survives == misreads.YES and spot[_MAY_BE_AS_GOOD]:
        return "The best play survives five points of error, but the play made may then match it."
    if survives != misreads.NO:
        return "The best play survives five points of error." if survives else ""
    text = "Five points of error in folds or equity change the best play"
    if spot[best.is_judged] and (loss := spot[verdict.sure_loss]) > misreads.NEAR_TIE:
        return f"{text}, but the play made still gives up {in_pots(loss)} pots."
    return f"{text}."


def _condition(spot: Spot) -> str:
    """What must be true for the bet with the highest EV to beat not betting."""
    evs = spot.by_size(tried.tried_ev)
    row = evs.index(max(evs))
    if not spot[passive.called_or_folded]:
        return f"That bet beats {_if_it_wins_under(spot, spot[verdict.check_to_match])}."
    folds, equity = (spot.by_size(each)[row] for each in (tried.fold, tried.equity_to_match))
    needs = f"they fold {spot.share(folds)} to it"
    needs += f" and you still win {spot.share(equity)} when called" if equity > 0 else ""
    bet = spot.amount(spot.by_size(tried.bet)[row])
    return f"A raise to {bet} is better only if {needs}."


def _on_sizes_left_out(spot: Spot) -> str:
    if not spot[best.shows_bets]:
        could_raise = spot[best.has_best] and not spot[passive.faces_all_in]
        return "To compare raises too, add their range or an opponent." * bool(could_raise)
    standings, said = spot.standings, []
    if tried.TOO_SMALL in standings:
        least = spot.amount(spot[tried.minimum_bet])
        said.append(f"Sizes under {least} are left out, to respect the minimum bet.")
    if tried.TOO_DEEP in standings:
        pots = spot.notation.figure(spot[_STACK_IN_POTS], Unit.RATIO)
        said.append(f"All-in, at {pots} pots, is too deep to judge.")
    return " ".join(said)
