"""What every document tells its reader, where it applies to the inputs."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from foldsheet.analysis.wording.notes import Note
from foldsheet.base.phrasing import how_many
from foldsheet.formula.arrays import Figures, is_filled
from foldsheet.formula.expression import Expression, is_blank, names_in
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet, entries, equity_and_fold, ev, facing, streets
from foldsheet.poker.inputs import SLOTS
from foldsheet.poker.quantity import Input, Quantity, Unit
from foldsheet.study.values.notation import Notation
from foldsheet.study.values.value import Value, makes_a_difference, value_in

_COSTS = sorted(
    dict.fromkeys(each.cost for each in SLOTS.values() if each.cost),
    key=lambda cost: cost.without != entries.NO_RAKE,
)
_COUNTED_FROM_CARDS = (equity_and_fold.counted_equity, equity_and_fold.counted_fold)
_COUNTED = "{} is counted."
AS_AN_ALL_IN = "With no stack given, the bubble factor prices an all-in."
_NO_CALLER = "Theirs changes nothing here."


def ground_rules(given: Mapping[str, Any], shown: Iterable[Expression]) -> list[str]:
    """Short sentences for the foot of a page. `given` holds the entries of its figures."""
    uses = _names_behind(given, shown)
    if bet.bet not in uses and entries.facing not in uses:
        return ["Heads-up, with every bet called.", *_costs({})]
    return [
        *(["Heads-up."] if entries.defenders not in uses else []),
        *(["The bet ends the action."] if bet.bet in uses else []),
        "Pot means the pot before any bet.",
        *_costs(given),
        *([AS_AN_ALL_IN] if prices_an_all_in(given) else []),
    ]


def prices_an_all_in(given: Mapping[str, Any]) -> bool:
    is_known = _any(given, entries.stack.name) or _any(given, entries.facing_all_in.name)
    return _has_bubble(given) and not is_known


def _costs(given: Mapping[str, Any]) -> list[str]:
    """Which costs are counted, and which kinds of cost are not."""
    in_play = [each.cost for each in SLOTS.values() if each.cost and is_in_play(each, given)]
    absent = {cost.without for cost in _COSTS} - {cost.without for cost in in_play}
    said = (
        _COUNTED.format(cost.subject) if cost in in_play else cost.without
        for cost in _COSTS
        if cost in in_play or cost.without in absent
    )
    return list(dict.fromkeys(said))


def joint_rules(rules: Iterable[str]) -> list[str]:
    """The ground rules of figures that stand together, though their inputs may differ."""
    said = list(rules)
    instead = {}
    for cost in _COSTS:
        if cost.without in said and (rule := _COUNTED.format(cost.subject)) in said:
            instead[rule] = instead[cost.without] = f"{cost.subject} only where stated."
    return list(dict.fromkeys(instead.get(rule, rule) for rule in said))


def is_in_play(declared: Input, given: Mapping[str, Any]) -> bool:
    """Whether any of these values of an input is other than neutral."""
    values = (np.unique(given.get(entry.name, np.nan)).tolist() for entry in declared.entries)
    neutral = Figures({})[declared]
    return any(not is_blank(value) and value != neutral for each in values for value in each)


def cautions(given: Mapping[str, Any], shown: Iterable[Expression]) -> list[Note]:
    """What a reader should know before trusting the figures that are `shown`."""
    uses = _names_behind(given, shown)
    has_outs = entries.outs in uses and _any(given, entries.outs.name)
    on_flop = np.any(np.equal(given.get(entries.street.name, "flop"), "flop"))
    is_own_check_equity = np.all(Figures(given)[equity_and_fold.knows_check_equity])
    is_bet = bet.bet in uses
    can_be_folded_to = bet.fold_rake in uses or facing.from_their_seat(bet.fold_rake) in uses
    is_shifted = _has_shifts(given) and not _any(given, entries.cards.name)
    two_cards = "The flop counts two cards, as if all-in."
    if facing.facing_call_ev in uses:
        two_cards += " The EV of calling counts one, unless it is all-in."
    notes = {
        Note("Equity", "your share against the hands that call, not their whole range."): (
            equity_and_fold.equity in uses
        ),
        Note("Outs", "all are taken to be clean."): has_outs and not (on_flop and is_bet),
        Note("Outs", f"all are taken to be clean. {two_cards}"): has_outs and on_flop and is_bet,
        Note("Opponents", "a named opponent's calling range shifts your equity by size."): (
            equity_and_fold.equity in uses and is_shifted
        ),
        Note("Short stack", "only what can be matched is at risk."): (
            bet.matched in uses and _may_be_short(given)
        ),
        **{
            Note(each.label, each.caution): each in uses and is_in_play(each, given)
            for each in SLOTS.values()
            if each.caution and (can_be_folded_to or each not in (entries.rake, entries.drop))
        },
        Note("Bubble factor", _bubble_text(given, uses)): (
            entries.bubble in uses and _has_bubble(given)
        ),
        _check_note(given): ev.check_ev in uses and not is_own_check_equity,
    }
    return [note for note, applies in notes.items() if applies]


def legend(given: Mapping[str, Any]) -> list[Note]:
    """What the labels of these values mean, where a reader could not guess."""
    is_raise = _any(given, entries.facing.name, above=0) or _any(given, entries.facing_share.name)
    notes = {
        Note("Raise sizes", "3× is to three times their bet."): (
            is_raise and _any(given, entries.bet_times.name)
        ),
        Note("A raise's share of the pot", "it is of the pot once the raiser has called."): (
            is_raise and _any(given, entries.bet_share.name)
        ),
        Note("Sizes such as 2e", "equal shares of the pot, all-in after that many streets."): (
            _any(given, entries.bet_streets.name, above=1)
        ),
        Note("Balanced", "they fold just so often that a pure bluff breaks even."): (
            _any(given, entries.fold_offset.name)
        ),
    }
    return [note for note, applies in notes.items() if applies]


def once_each(notes: Iterable[Note]) -> list[Note]:
    """The notes of several charts without repeats. Of two on the bubble, the fuller stays."""
    distinct = list(dict.fromkeys(notes))
    fuller = {note.lead for note in distinct if not note.text.endswith(_NO_CALLER)}
    return [n for n in distinct if not (n.text.endswith(_NO_CALLER) and n.lead in fuller)]


def _names_behind(given: Mapping[str, Any], shown: Iterable[Expression]) -> set[Expression]:
    """The names that the figures rest on. No bet lies behind a given stack-to-pot ratio."""
    if streets.spr.name in given:
        shown = map(Simplifier(given), shown)
    return set(names_in(shown, _COUNTED_FROM_CARDS))


def _any(given: Mapping[str, Any], name: str, above: float | None = None) -> bool:
    values = given.get(name, np.nan)
    return bool(np.any(is_filled(values) if above is None else np.greater(values, above)))


def _has_shifts(given: Mapping[str, Any]) -> bool:
    """Whether an opponent who is faced shifts the equity. Without their curves, any may."""
    if entries.opponent_shifts.name not in given:
        return _any(given, entries.opponent.name)
    are_faced = np.isin(given[entries.opponent_names.name], given.get(entries.opponent.name, ""))
    return bool(np.any(given[entries.opponent_shifts.name][:, are_faced]))


def _may_be_short(given: Mapping[str, Any]) -> bool:
    """Whether there is a stack, unless every bet is known and the stack covers it."""
    return _any(given, entries.stack.name) and not np.all(Figures(given)[bet.returned] == 0)


def _check_note(given: Mapping[str, Any]) -> Note:
    instead = "A call" if np.all(Figures(given)[facing.faces_bet]) else "A check"
    return Note(instead, "it is worth more than is shown if you beat the hands that fold.")


def _has_bubble(given: Mapping[str, Any]) -> bool:
    return any(_any(given, e.name, above=1) for e in (entries.bubble, entries.caller_bubble_given))


def _bubble_text(given: Mapping[str, Any], uses: set[Expression]) -> str:
    """Says whose factor each figure holds, since one page may show both seats."""
    # A drill's columns differ in length, so the two are never worked out together.
    own = np.unique(given.get(entries.bubble.name, 1))
    typed = np.unique(given.get(entries.caller_bubble_given.name, np.nan))
    callers = np.union1d(typed[is_filled(typed)], [] if is_filled(typed).all() else own)
    ours, theirs = (f" ({each[0]:g})" if len(each) == 1 else "" for each in (own, callers))
    weighs = "It weighs losses only, and " + (
        "without a stack it prices an all-in."
        if prices_an_all_in(given)
        else "is scaled to the part of the stack at risk."
    )
    if bet.bet not in uses:
        return f"the price of your call holds yours{ours}. {weighs}"
    if bet.caller_bubble not in uses:
        return f"the figures hold yours{ours}, as the bettor. {weighs} {_NO_CALLER}"
    return (
        f"the folds that your bet needs hold yours{ours}, and the price of their call holds "
        f"theirs{theirs}. {weighs}"
    )


# Names the inputs that figures rest on, such as "stack $200" and "rake 10%".

_IN_THE_STORY = ("pot", "bet", "facing", "equity", "check_equity", "fold", "cards")


def condition(declared: Input, value: Value, notation: Notation) -> str:
    label = notation.label(value)
    if value.entry == entries.opponent:
        return f"against {label}" if value.amount else "no named opponent"
    if value.amount == "preflop" and declared == entries.street:
        return "before the flop"
    if is_blank(value.amount) and declared.phrase_if_empty:
        return declared.phrase_if_empty
    if value.entry.unit is Unit.COUNT and value.entry.label.endswith("s"):
        return how_many(float(value.amount), value.entry.label.lower().removesuffix("s"))
    return declared.said(label)


def conditions_of(slots: Iterable[str], given: Mapping[str, Any], notation: Notation) -> list[str]:
    """A phrase for each of these inputs that makes a difference to one spot."""
    return [
        condition(SLOTS[slot], value, notation)
        for slot in slots
        if (value := value_in(slot, given)) and makes_a_difference(value.entry.name, value.amount)
    ]


def game_conditions(
    given: Mapping[str, Any], notation: Notation, without: Container[str] = ()
) -> list[str]:
    """The inputs of one spot that the story of its hand leaves out."""
    slots = (slot for slot in SLOTS if slot not in _IN_THE_STORY and slot not in without)
    return conditions_of(slots, given, notation)


def differences_in_game(
    parts: Iterable[tuple[Mapping[str, Any], Sequence[Quantity]]], notation: Notation
) -> list[str]:
    """Says where the parts of a page are not about one game, as a workbook's sheets may not be.

    Each part is its inputs and the figures that it shows. One that varies an input is exempt.
    """
    found = [(given, names_in(shows)) for given, shows in parts]
    sentences = []
    for entry in (e for e in SLOTS.values() if e.of_game and e.unit is not Unit.TEXT):
        held = (Figures(given)[entry] for given, used in found if entry in used)
        values = dict.fromkeys(
            "none" if is_blank(each) else notation.phrase(float(each), entry.unit)
            for each in held
            if not np.ndim(each)
        )
        if len(values) > 1:
            label = entry.label.lower()
            sentences.append(f"The parts of this page differ in {label}: {' and '.join(values)}.")
    return sentences
