"""What a report assumes, on paper and in the workbook alike."""

from foldsheet.formula.expression import all_of, filled, negate
from foldsheet.poker import calling, entries, ev
from foldsheet.poker.other_seat import faces_bet
from foldsheet.poker.sizing import best, misreads, passive, played, tried
from foldsheet.sizing.sizing import Sizing
from foldsheet.values.notation import Notation
from foldsheet.values.value import Value
from foldsheet.wording.assumptions import cautions, ground_rules
from foldsheet.wording.note import Note

_MOST_LISTED = 20
_IS_TYPED = negate(played.is_counted)
# Each note, and the spots that it concerns.
_NOTES = {
    Note(
        "Counted from ranges",
        "folds and equities come from the hands in their range, with your blockers. Unless a row "
        "says who calls, their weakest hands fold first: as many as their curve or the row's fold "
        "says, or else as many as a balanced player folds.",
    ): played.is_counted,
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
    Note(
        "A check",
        "unless check_equity or their range is given, it is valued at your equity when called. "
        "That is the least that it can be worth, so a verdict that depends on it is marked “?”, "
        "and the EV given up “at least” (≥) or “at most” (≤).",
    ): all_of(played.has_equity, negate(passive.is_known), best.shows_bets),
    Note(
        "A call or a fold",
        "it is scored against the other. A raise counts against it only if it would gain even "
        "when every hand that folds was beaten, or if the equity of a call is known.",
    ): passive.called_or_folded,
    Note("A call with outs", "it buys one card, unless it is all-in."): (
        all_of(faces_bet, calling.buys_one_card)
    ),
    Note("Facing a bet", "the better of calling and folding takes the place of checking."): (
        all_of(faces_bet, best.shows_bets)
    ),
    Note(
        "Five points of error",
        f"a best play survives if it stays within {misreads.NEAR_TIE} pots of the best when "
        "all folds, or all equities, are five points higher or lower, and when the equity shifts "
        "are half as large or half as large again. A mistake loses under all of these.",
    ): best.has_best,
    Note(
        "In pots",
        "an amount divided by the pot (facing a bet, the pot once you have called), so that "
        "games of any stake and unit add up.",
    ): best.has_play,
}


def footnote(sizing: Sizing) -> str:
    return " ".join(ground_rules(sizing.spots.entries, [ev.ev]))


def assumptions(sizing: Sizing) -> list[Note]:
    """The notes that apply to some spot."""
    notes = [
        Note(
            "One street",
            "nobody raises your bet, and no later street is bet. Before the river this leaves out "
            "implied odds and later bluffs, and makes strong hands bet larger than they need to.",
        ),
        *([Note("Sizes tried", _sizes_tried(sizing))] if sizing.count(best.shows_bets) else []),
        *(note for note, holds in _NOTES.items() if sizing.count(holds)),
    ]
    general = cautions({**sizing.curves, **sizing.spots.entries}, [ev.ev])
    return [*notes, *(note for note in general if note.lead != entries.cards.label)]


def _sizes_tried(sizing: Sizing) -> str:
    def listed(values: list[Value]) -> str:
        notation = Notation(sizing.study.unit)
        labels = [notation.label(value).lower() for value in values[:_MOST_LISTED]]
        return ", ".join(labels) + " and more" * (len(values) > len(labels))

    multiples = [value for value in sizing.sizes if value.entry == entries.bet_times]
    others = [value for value in sizing.sizes if value.entry != entries.bet_times]
    kinds = {
        listed(others): others,
        f"raises to {listed(multiples)} their bet": multiples,
        f"all-in, for a stack of up to {tried.DEEPEST_ALL_IN} pots": (
            tried.added_all_in.name in sizing.comparison.size_entries
        ),
        "and the size played": sizing.count(played.was_played),
    }
    text = "; ".join(kind for kind, is_there in kinds.items() if is_there) + "."
    if sizing.count(filled(entries.stack)):
        text += " Sizes at or above the stack merge into one."
    if (sizing.comparison.of_size(tried.standing) == tried.TOO_SMALL).any():
        text += " Sizes under the legal minimum are left out."
    return text
