"""What a report says: its title, its findings, what it assumes, and a verdict on each spot."""

from collections import Counter

from foldsheet.analysis.sizing import passive, played, totals, verdict
from foldsheet.analysis.sizing.sizing import Sizing
from foldsheet.analysis.sizing.spot import ReportedSpot
from foldsheet.analysis.wording.assumptions import cautions, ground_rules
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.solved import DOING
from foldsheet.base.phrasing import capitalised, how_many, listed
from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import all_of, any_of, is_blank, negate, when
from foldsheet.poker import bet, entries, ev, facing, solved
from foldsheet.poker.facing import faces_bet, facing_call, facing_call_equity
from foldsheet.poker.quantity import Unit
from foldsheet.poker.solved import SAME_EV
from foldsheet.poker.solver.game import BET, CALL, CHECK, FOLD, RAISE
from foldsheet.study.values.notation import rounded, whole_percent

NAME = "Sizing report"
_DONE = {CHECK: "checked", CALL: "called", FOLD: "folded", BET: "bet", RAISE: "raised"}
_IS_EARLY = any_of(entries.is_preflop, entries.street.equals("flop"))


def title_of(sizing: Sizing) -> str:
    return " · ".join(filter(None, [sizing.study.look.title or NAME, sizing.part]))


def in_pots(pots: float) -> str:
    """A number of pots, in which a loss too small to show is still not nothing."""
    return "<0.01" if 0 < pots < 0.005 else rounded(pots, 2)


def summary(sizing: Sizing) -> list[Note]:
    return [*_on_the_plays(sizing), *what_is_missing(sizing)]


def leaks_among(sizing: Sizing, spots: Array | bool = True) -> dict[str, int]:
    """How many of these spots' mistakes are of each kind, with the costliest kind first."""
    of_spot = sizing.comparison.of_spot
    wanted = (of_spot(totals.mistakes) > 0) & spots
    plays = of_spot(when(passive.play.equals(FOLD), "", verdict.best_play))[wanted]
    costs = of_spot(verdict.cost)[wanted]
    counts = Counter(plays.tolist())
    in_order = sorted(counts, key=lambda play: -costs[plays == play].sum())
    return {f"should have {_DONE.get(play, 'continued')}": counts[play] for play in in_order}


def what_is_missing(sizing: Sizing) -> list[Note]:
    """Why spots are not graded, and the figures that the report had to supply itself."""
    is_open = all_of(verdict.is_assumed, negate(verdict.rests_on_assumed_pot))
    is_early = all_of(_IS_EARLY, negate(passive.faces_all_in))
    gaps = {
        "Before the turn": (
            all_of(is_open, is_early),
            "{} too much is still to come for a grade, so the report says only what a play needs.",
        ),
        "To get a grade": (
            all_of(is_open, negate(is_early), negate(facing.faces_all_in)),
            "{} it would take a turn or a river with My range and Their range, and no Fold or "
            "Opponent; or, for a river or all-in bet, the hands that call that very size.",
        ),
        "No hand given": (
            all_of(verdict.is_solved, negate(verdict.has_best)),
            "{} the ranges are solved, but a grade needs your hand.",
        ),
        "An all-in faced": (
            all_of(is_open, facing.faces_all_in),
            "{} a grade needs your equity, or your hand and their range.",
        ),
        "No pot given": (
            played.is_pot_assumed,
            "{} a pot of 100 is assumed, so only shares of the pot can be trusted there.",
        ),
    }
    return [
        Note(lead, text.format(_in_those(spots)))
        for lead, (holds, text) in gaps.items()
        if (spots := sizing.comparison.of_spot(holds) > 0).any()
    ]


def _on_the_plays(sizing: Sizing) -> list[Note]:
    if not (graded := sizing.count(verdict.is_graded)):
        return []
    ways = {
        verdict.BEST: ("was the best", "were the best"),
        verdict.NEAR_TIE: ("was a near tie", "were near ties"),
        verdict.MISTAKE: ("was a mistake", "were mistakes"),
    }
    counts = {grade: sizing.count(verdict.verdict.equals(grade)) for grade in ways}
    found = [f"{n:,} {ways[grade][n > 1]}" for grade, n in counts.items() if n]
    notes = [Note("The plays", f"of {graded:,} graded, {listed(found)}.")]
    if leaks := [f"{n:,} {kind}" for kind, n in leaks_among(sizing).items()]:
        notes.append(Note("The mistakes", f"{listed(leaks)}."))
    return notes


def _in_those(spots: Array) -> str:
    return "in every spot" if spots.all() else f"in {how_many(spots.sum(), 'spot')}"


# What a report assumes, on paper and in the workbook alike.

_IS_TYPED = negate(played.is_counted)
# Each note, and the spots that it concerns.
_NOTES = {
    Note(
        "Solved",
        "both ranges play perfectly, with one size of bet and a raise to three times it. After a "
        "turn, either may bet ¾ pot on the river. The hand is graded on betting against not "
        "betting, at the size played or else at the range's best. The size is a matter for the "
        "whole range, and is costed apart.",
    ): verdict.is_solved,
    Note(
        "Exact",
        "a call or a fold after which nobody bets is graded against the other. A river or all-in "
        "bet against hands that you said will call is graded against not betting, which wins its "
        "share of the pot.",
    ): verdict.basis.equals(verdict.EXACT),
    Note(
        "Assumed",
        "any other play is not graded. What it needs is to break even against giving up, if nobody "
        "raises and no later street is bet. To beat a check, a bet usually needs more.",
    ): verdict.is_assumed,
    Note(
        "Counted from ranges",
        "folds and equities come from the hands in their range, with your blockers. Unless a row "
        "says who calls, their weakest hands fold first: as many as their curve or the row's fold "
        "says, or else as many as MDF allows.",
    ): all_of(played.is_counted, negate(verdict.is_solved)),
    Note(
        "A spot's own fold",
        "it belongs to the size played. Other sizes keep its distance from the opponent's "
        "curve, or from balanced if no opponent is named.",
    ): all_of(played.has_own_fold, _IS_TYPED),
    Note(
        "A spot's own equity",
        "it belongs to the size played. At other sizes it moves with the opponent's "
        "equity_shift, but never by more than its distance from 0% or 100%.",
    ): all_of(played.has_own_equity, played.has_opponent, _IS_TYPED),
    Note("A call with outs", "it buys one card, unless it is all-in."): (
        all_of(faces_bet, facing.buys_one_card)
    ),
    Note(
        "In pots",
        "an amount divided by the pot (facing a bet, the pot once you have called), so that games "
        f"of any stake add up. A play within {solved.NEAR_TIE} pots of the best is a near tie.",
    ): verdict.is_graded,
}


def footnote(sizing: Sizing) -> str:
    rules = ground_rules(sizing.spots.entries, [ev.ev])
    return " ".join(rule for rule in rules if rule != "The bet ends the action.")


def assumptions(sizing: Sizing) -> list[Note]:
    """The notes that apply to some spot."""
    general = cautions({**sizing.curves, **sizing.spots.entries}, [ev.ev])
    return [
        *(note for note, holds in _NOTES.items() if sizing.count(holds)),
        *(note for note in general if note.lead != entries.cards.label),
    ]


# What a report says of one spot: its verdict if it has one, and otherwise what the play needs.

_OPENINGS = {CHECK: "Checked.", CALL: "Called.", FOLD: "Folded."}
_GRADES = {verdict.BEST: "Right.", verdict.NEAR_TIE: "A near tie.", verdict.MISTAKE: "A mistake."}
_IMPLIED, _IMPLIED_REACH, _TO_REALISE = map(
    played.as_played,
    (facing.facing_implied, facing.facing_implied_reach, facing.facing_realisation),
)
_IS_CLOSE = played.AS_PLAYED(facing.is_close_call)


def what_was_played(spot: ReportedSpot) -> str:
    if spot.played_row is None:
        return _OPENINGS.get(spot.play.lower(), "")
    if spot.play == "All-in":
        return f"Went all-in ({spot.amount(spot[bet.matched])})."
    done = "Raised" if spot[faces_bet] else "Bet"
    return f"{done} {spot.play.lower()} ({spot.amount(spot[bet.matched])})."


def grade(spot: ReportedSpot) -> str:
    if spot[verdict.has_best] and not spot[verdict.is_graded]:
        return f"Best: {spot.best_play.lower()}."
    return _GRADES.get(spot[verdict.verdict], "")


def reasons(spot: ReportedSpot) -> str:
    if spot[verdict.is_assumed]:
        said = [_on_the_bet(spot), _on_the_call(spot)]
    else:
        said = [_on_the_call(spot) * (not spot[verdict.is_solved]), _on_the_evs(spot)]
    return " ".join(filter(None, [*said, *_on_the_solution(spot)]))


def _on_the_evs(spot: ReportedSpot) -> str:
    if not spot[verdict.has_best]:
        return ""
    evs = {CALL if spot[faces_bet] else CHECK: spot[verdict.staying_ev]}
    if not is_blank(spot[verdict.betting_ev]):
        evs[RAISE if spot[faces_bet] else BET] = spot[verdict.betting_ev]
    made = [f"{_doing(spot, move)} makes {spot.amount(ev, Unit.GAIN)}" for move, ev in evs.items()]
    said = capitalised(listed(made))
    if not spot[verdict.cost] > 0:
        return f"{said}."
    move = spot[passive.play] or (RAISE if spot[faces_bet] else BET)
    return f"{said}, so the {move} cost {in_pots(spot[verdict.cost])} pots."


def _doing(spot: ReportedSpot, move: str) -> str:
    if move not in (BET, RAISE) or not spot.solved:
        return DOING[move]
    size = spot.sizes[spot.solved_row].lower()
    return f"{'going' if size == 'all-in' else DOING[move]} {size}"


def _on_the_solution(spot: ReportedSpot) -> list[str]:
    if not spot.solved:
        return []
    solved, said = spot.solved[spot.solved_row], []
    if solved.cards.cards.hand:
        if len(solved.hand_moves) > 1:
            said.append(f"The solver plays {solved.verdict}.")
        said += [*solved.doubts, _on_other_sizes(spot)]
    return [*said, _on_the_range(spot)]


def _on_other_sizes(spot: ReportedSpot) -> str:
    """A thin value bet may be a check at the range's size, and a bet at a smaller one."""
    gains = [each.hand_evs.get(BET, 0) - each.hand_evs.get(CHECK, 0) for each in spot.solved]
    row = gains.index(max(gains))
    if spot[verdict.best_play] != CHECK or gains[row] <= SAME_EV * spot.solved[row].solution.pot:
        return ""
    return f"If your size were {spot.sizes[row].lower()}, this hand would bet."


def _on_the_range(spot: ReportedSpot) -> str:
    if spot.range_row is None or not spot.sizes[1:]:
        return ""
    evs = [each.solution.range_ev / each.solution.pot for each in spot.solved]
    if max(evs) - min(evs) <= SAME_EV:
        return "For the whole range, the size hardly matters."
    if (cost := spot[verdict.size_cost]) <= SAME_EV:
        return "For the whole range, that size is as good as any."
    best = f"The best size for the whole range is {spot.sizes[spot.range_row].lower()}"
    return f"{best}." if is_blank(cost) else f"{best}, by {in_pots(cost)} pots."


def _on_the_bet(spot: ReportedSpot) -> str:
    if spot.played_row is None:
        return "" if spot[faces_bet] or not spot.sizes else "The table gives what a bet would need."
    if spot[played.is_made_without_equity]:
        price = spot.share(spot[bet.call_equity])
        return f"They need {price} equity to call. For what this hand needs, add their range."
    needed, expected = (spot.share(spot[each]) for each in (played.breakeven_fold, played.fold))
    folds = f"you expect {expected}" if spot[played.is_described] else f"MDF allows {expected}"
    if spot[played.lacks_equity]:
        beside = f", and {folds}" if spot[played.is_described] else ""
        return f"A pure bluff of this size needs {needed} folds{beside}."
    equity = whole_percent(spot[played.equity])
    if not spot[played.breakeven_fold]:
        return f"With {equity} equity when called, it needs no folds to beat giving up."
    return (
        f"With {equity} equity when called, it needs {needed} folds to beat giving up, and {folds}."
    )


def _on_the_call(spot: ReportedSpot) -> str:
    if not spot[faces_bet] or spot.played_row is not None:
        return ""
    call, needed = spot.amount(spot[facing_call]), spot.share(spot[facing_call_equity])
    price = f"A call of {call} needs {needed} equity"
    if not spot[passive.has_equity]:
        return f"{price}."
    raw, realised = (spot.share(spot[each]) for each in (passive.raw_equity, passive.equity))
    has = raw + " to hit the next card" * bool(spot[facing.buys_one_card])
    said = f"{price}, and the hand has {has}{f' ({realised} realised)' * (realised != raw)}."
    if spot[facing.buys_one_card] and spot[_IMPLIED] > 0:
        beyond = ", which is more than is behind" * bool(spot[_IMPLIED_REACH])
        later = spot.amount(spot[_IMPLIED])
        return f"{said} To break even it must win {later} more when it hits{beyond}."
    if spot[_IS_CLOSE]:
        coming = "It" if spot[entries.street] else "If cards are to come, it"
        share = whole_percent(spot[_TO_REALISE])
        return f"{said} {coming} pays only if the hand realises {share} of that."
    return said
