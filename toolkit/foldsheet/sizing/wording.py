"""What a report says of itself, on paper and in the workbook alike."""

import numpy as np

from foldsheet.formula.arrays import Array
from foldsheet.formula.expression import Expression, all_of, filled, negate, when
from foldsheet.phrasing import counted
from foldsheet.poker import entries, ev
from foldsheet.poker.bet import matched
from foldsheet.poker.sizing import best, played, totals
from foldsheet.sizing.sizing import Sizing
from foldsheet.values.notation import Notation, rounded
from foldsheet.values.value import Value
from foldsheet.wording.assumptions import cautions, ground_rules
from foldsheet.wording.note import Note

NAME = "Sizing report"
_MOST_LISTED = 20
_CLOSE = 0.02  # pots
_SHOWN = (ev.breakeven_fold, ev.gain)


def title_of(sizing: Sizing) -> str:
    return " · ".join(filter(None, [sizing.study.look.title or NAME, sizing.part]))


def in_pots(pots: float) -> str:
    """A loss too small to show is still not nothing."""
    return "<0.01" if 0 < pots < 0.005 else rounded(pots, 2)


def summary(sizing: Sizing) -> list[Note]:
    """The findings in a few sentences."""
    return [*_on_checking(sizing), *_on_sizes(sizing), *what_is_missing(sizing)]


def footnote(sizing: Sizing) -> str:
    return " ".join(ground_rules(sizing.spots.entries, _SHOWN))


def assumptions(sizing: Sizing) -> list[Note]:
    """Only those that apply to some spot."""
    notes = {
        Note("Sizes tried", _sizes_tried(sizing)): True,
        Note("All-in", "sizes at or above the stack merge into one."): (
            _count(sizing, filled(entries.stack))
        ),
        Note(
            "A spot's own fold",
            "it belongs to the size played. Other sizes keep its distance from the opponent's "
            "curve, or from balanced if no opponent is named.",
        ): _count(sizing, played.has_own_fold),
        Note(
            "A spot's own equity",
            "it belongs to the size played. Other sizes keep its distance from the opponent's "
            "curve of equity shifts.",
        ): _count(sizing, all_of(played.has_own_equity, played.has_opponent)),
        Note(
            "Best size",
            "the highest EV of the sizes tried and of checking. Ties go to the size played, then "
            "checking, then the smaller size. It is only as good as the opponent's curves, which "
            "are flat beyond their ends.",
        ): _count(sizing, best.has_best),
        Note("Facing a bet", "the better of calling and folding takes the place of checking."): (
            _count(sizing, entries.facing > entries.invested)
        ),
        Note(
            "In pots",
            "an amount divided by the pot (for a raise, the pot once you have called), so that "
            "games of any stake and unit add up.",
        ): _count(sizing, played.was_played),
    }
    own = [note for note, applies in notes.items() if applies]
    return [*own, *cautions(sizing.spots.entries, _SHOWN)]


def _what_is_assumed(sizing: Sizing) -> list[Note]:
    """The figures that the report had to supply itself."""
    notes = []
    if sizing.assumes_balanced:
        notes.append(
            Note(
                "No fold given",
                f"{_in_some(sizing, negate(played.has_fold))} the opponent is assumed to be "
                "balanced, and folds just what a pure bluff needs.",
            )
        )
    if _count(sizing, lacks := negate(played.has_equity)):
        is_ladder = played.equity_assumed.name in sizing.spots.entries
        stand_in = "a standard equity is assumed" if is_ladder else "the bet counts as a pure bluff"
        notes.append(Note("No equity given", f"{_in_some(sizing, lacks)} {stand_in}."))
    return notes


def _sizes_tried(sizing: Sizing) -> str:
    def listed(values: list[Value]) -> str:
        labels = [
            Notation(sizing.study.unit).label(value).lower() for value in values[:_MOST_LISTED]
        ]
        return ", ".join(labels) + " and more" * (len(values) > len(labels))

    multiples = [value for value in sizing.ladder if value.entry == entries.bet_times]
    others = [value for value in sizing.ladder if value.entry != entries.bet_times]
    kinds = {
        listed(others): others,
        f"raises to {listed(multiples)} their bet": multiples,
        "and the size played": _count(sizing, played.was_played),
    }
    return "; ".join(kind for kind, is_there in kinds.items() if is_there) + "."


def _count(sizing: Sizing, holds: Expression) -> int:
    return int(np.sum(sizing.comparison.of_spot(holds)))


def _in_some(sizing: Sizing, holds: Expression) -> str:
    return _in_those(sizing.comparison.of_spot(holds))


def _in_those(spots: Array) -> str:
    return "in every spot" if spots.all() else f"in {counted(spots.sum(), 'spot')}"


def _on_checking(sizing: Sizing) -> list[Note]:
    bets, worse = (_count(sizing, each) for each in (totals.bets, totals.below_check))
    if not bets:
        return []
    text = f"{worse:,} of {counted(bets, 'bet')} played gained less than not betting."
    return [Note("Bet or check", text if worse else "no bet played was worse than not betting.")]


def _on_sizes(sizing: Sizing) -> list[Note]:
    change = when(best.is_judged, best.best_bet - matched, 0)
    ways = {
        "the size played": totals.found,
        "a larger size": change > 0,
        "a smaller size": change < 0,
        "not to bet": all_of(best.is_judged, negate(best.best_is_a_bet)),
    }
    found = [f"{way} in {n:,}" for way, holds in ways.items() if (n := _count(sizing, holds))]
    notes = []
    if found:
        judged = counted(_count(sizing, best.is_judged), "spot")
        listed = " and ".join(filter(None, [", ".join(found[:-1]), found[-1]]))
        text = f"of {judged} judged, the best was {listed}."
        if close := _count(sizing, all_of(best.given_up > 0, best.given_up_in_pots < _CLOSE)):
            text += f" In {close:,} the size played missed by less than {_CLOSE} pots."
        notes.append(Note("Which size", text))
    doubts = [f"{_in_those(spots)} {each.clause}" for each, spots in sizing.cautions.items()]
    if doubts:
        notes.append(Note("Take care", "; ".join(doubts) + "."))
    return notes


def what_is_missing(sizing: Sizing) -> list[Note]:
    is_list = sizing.study.spots is not None
    define = "" if sizing.study.opponents else ", defined under [opponents] in a study file"
    mends = {
        played.has_equity: "an equity (an equity column)" if is_list else "an equity (--equity)",
        played.has_opponent: "a named opponent "
        f"({'an opponent column' if is_list else '--fold NAME'}{define})",
    }
    wanted = [mend for has, mend in mends.items() if _count(sizing, negate(has))]
    if not wanted:
        return []
    text = (
        f"none is named {_in_some(sizing, negate(best.has_best))}, since it would only echo what "
        "is assumed: with balanced folds and one equity, the largest would always win. "
        f"To get one, add {' and '.join(wanted)}."
    ).replace("in every spot", "in any spot")
    return [*_what_is_assumed(sizing), Note("No best size", text)]
