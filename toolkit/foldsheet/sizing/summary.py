"""A report's title, and its findings in a few sentences."""

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import all_of, negate
from foldsheet.options import option
from foldsheet.phrasing import counted, listed
from foldsheet.poker.sizing import best, misreads, passive, played, totals, verdict
from foldsheet.sizing.sizing import Sizing
from foldsheet.values.notation import rounded
from foldsheet.wording.note import Note

NAME = "Sizing report"
_LEAKS = {
    verdict.TOO_SMALL: "bet too small",
    verdict.TOO_LARGE: "bet too large",
    **{
        f"should {line}": f"should have {done}"
        for line, done in zip(
            (*passive.PLAYS, best.BET, best.RAISE),
            ("checked", "called", "folded", "bet", "raised"),
            strict=True,
        )
    },
}


def title_of(sizing: Sizing) -> str:
    return " · ".join(filter(None, [sizing.study.look.title or NAME, sizing.part]))


def in_pots(pots: float) -> str:
    """A number of pots, in which a loss too small to show is still not nothing."""
    return "<0.01" if 0 < pots < 0.005 else rounded(pots, 2)


def summary(sizing: Sizing) -> list[Note]:
    return [
        *_on_the_plays(sizing),
        *_on_checking(sizing),
        *_on_doubts(sizing),
        *what_is_missing(sizing),
    ]


def leaks_among(sizing: Sizing, spots: Array | bool = True) -> dict[str, int]:
    """How many of these spots' mistakes are of each kind, with the costliest kind first."""
    of_spot = sizing.comparison.of_spot
    wanted = (of_spot(totals.mistakes) > 0) & spots
    kinds, which, counts = np.unique(
        of_spot(verdict.leak)[wanted], return_inverse=True, return_counts=True
    )
    costs = np.bincount(which, of_spot(best.given_up_in_pots)[wanted])
    return {str(kinds[index]): int(counts[index]) for index in np.argsort(-costs, kind="stable")}


def what_is_missing(sizing: Sizing) -> list[Note]:
    """The figures that the report had to supply itself, and what to add for a best size."""
    lacks_equity = all_of(negate(best.has_best), negate(played.has_equity))
    is_standard = played.equity_assumed.name in sizing.spots.entries
    stand_in = (
        "a standard equity is assumed" if is_standard else "the bet is taken to be a pure bluff"
    )
    gaps = {
        "No pot given": (
            played.is_pot_assumed,
            "{} a pot of 100 is assumed, so only shares of the pot can be trusted there.",
        ),
        "No fold given": (
            best.assumes_balanced,
            "{} the opponent is assumed to be balanced, and folds just what a pure bluff needs.",
        ),
        "No equity given": (all_of(lacks_equity, best.shows_bets), f"{{}} {stand_in}."),
        "No best size": (
            negate(best.has_best),
            f"{{}} too little is known. {_what_to_add(sizing)}",
        ),
    }
    return [
        Note(lead, text.format(_in_those(spots)))
        for lead, (holds, text) in gaps.items()
        if (spots := sizing.comparison.of_spot(holds)).any()
    ]


def _what_to_add(sizing: Sizing) -> str:
    is_list = sizing.study.spots is not None
    define = "" if sizing.study.opponents else ", defined under [opponents] in a study file"
    mends = {
        best.ADD_EQUITY: "an equity column" if is_list else f"an equity ({option('equity')})",
        best.ADD_OPPONENT: "a named opponent "
        f"({'an opponent column' if is_list else option('fold', 'NAME')}{define})",
    }
    missing = set(sizing.comparison.of_spot(best.missing).tolist())
    wanted = [mend for each, mend in mends.items() if missing & {each, best.ADD_BOTH}]
    return f"To get one, give the hand, the board and their range, or add {' and '.join(wanted)}."


def _on_the_plays(sizing: Sizing) -> list[Note]:
    if not (judged := sizing.count(best.is_judged)):
        return []
    ways = {
        verdict.BEST: ("was the best", "were the best"),
        verdict.NEAR_TIE: (
            f"was a near tie (within {misreads.NEAR_TIE} pots)",
            f"were near ties (within {misreads.NEAR_TIE} pots)",
        ),
        verdict.MISTAKE: ("was a mistake", "were mistakes"),
        verdict.UNSURE: ("is unsure", "are unsure"),
    }
    counts = {grade: sizing.count(verdict.verdict.equals(grade)) for grade in ways}
    found = [f"{n:,} {ways[grade][n > 1]}" for grade, n in counts.items() if n]
    notes = [Note("The plays", f"of {judged:,} judged, {listed(found)}.")]
    if leaks := [f"{n:,} {_LEAKS[kind]}" for kind, n in leaks_among(sizing).items()]:
        notes.append(Note("The mistakes", f"{listed(leaks)}."))
    return notes


def _on_checking(sizing: Sizing) -> list[Note]:
    """How many bets did worse than a check, unless the verdicts say so of them all."""
    bets, worse = map(sizing.count, (totals.is_bet_with_equity, totals.below_check))
    if not worse or not sizing.count(all_of(totals.is_bet_with_equity, negate(best.has_best))):
        return []
    return [
        Note("Bet or check", f"{worse:,} of {counted(bets, 'bet')} did worse than not betting.")
    ]


def _on_doubts(sizing: Sizing) -> list[Note]:
    """The doubts that most often change the advice. The others are explained beside their signs."""
    fails = sizing.comparison.of_spot(misreads.survives) == misreads.NO
    clauses = {"five points of error in folds or equity change the best play": fails}
    clauses |= {each.clause: spots for each, spots in sizing.cautions.items() if each.clause}
    doubts = [f"{_in_those(spots)} {clause}" for clause, spots in clauses.items() if spots.any()]
    return [Note("Take care", "; ".join(doubts) + ".")] if doubts else []


def _in_those(spots: Array) -> str:
    return "in every spot" if spots.all() else f"in {counted(spots.sum(), 'spot')}"
