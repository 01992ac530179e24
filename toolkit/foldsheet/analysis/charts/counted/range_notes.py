"""What the charts of ranges, and `spot`, say of who calls and of blockers."""

from collections.abc import Sequence

import numpy as np

from foldsheet.analysis.charts.counted.range_spots import FROM_THE_SHEET, RangeSpot
from foldsheet.analysis.listing import ListedColumn, Listing
from foldsheet.analysis.wording.assumptions import AS_AN_ALL_IN, game_conditions, prices_an_all_in
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.ranges import (
    STILL_ASSUMED,
    count_text,
    shorthand_notes,
    spaced,
    told_range,
)
from foldsheet.analysis.wording.solved import the_game
from foldsheet.base.phrasing import abridged, capitalised
from foldsheet.formula.arrays import Array, is_filled
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.breakdown import Group, draw_groups, made_groups
from foldsheet.poker.cards.hands import Board, Floats, Integers
from foldsheet.poker.counting import calls_in
from foldsheet.poker.quantity import Unit
from foldsheet.study.values.value import Value, value_in

_ASSUMED = f"Counted exactly, with blockers. Heads-up. {STILL_ASSUMED}"
_DRAWS_AGAIN = "Hands with a draw are counted again at the foot."
_LONGEST_RANGE = 150


def range_notes(spot: RangeSpot) -> list[Note]:
    cards, game = spot.cards, game_conditions(spot.spot.given, spot.notation, ["street"])
    ranges = {"Your range": cards.cards.my_range * cards.has_a_game}
    ranges["Their range"] = cards.cards.their_range
    notes = {
        **{lead: f"{told_range(text, _LONGEST_RANGE)}." for lead, text in ranges.items() if text},
        "Who calls": "" if spot.is_solved else who_calls(spot),
        "The game": f"{', '.join(game)}." * bool(game),
        "Blockers": "" if spot.is_solved else blockers(spot, len(spot.sizes) // 2),
    }
    return [
        *(Note(lead, text) for lead, text in notes.items() if text),
        *(Note("Shorthand", text) for text in shorthand_notes(cards)),
    ]


def who_calls(spot: RangeSpot) -> str:
    cards, notation = spot.cards, spot.notation
    if cards.range:
        return f"{abridged(spaced(cards.range), _LONGEST_RANGE)}, at any size."
    if spot.opponent == FROM_THE_SHEET:
        return f"as typed on {FROM_THE_SHEET}."
    if calls := calls_in(str(spot.spot[entries.opponent_calls])).get(spot.opponent):
        sized = (
            f"{notation.label(Value(entries.bet_share, size)).lower()} with "
            + abridged(spaced(hands))
            for size, hands in calls
        )
        return f"{spot.opponent} calls {'; '.join(sized)}."
    given = value_in("fold", spot.spot.given)
    share = "as much of their range as MDF allows"
    if spot.opponent:
        share = f"the share of their range that {spot.opponent} gives up"
    elif is_filled(spot.spot[entries.fold_given]) and given:
        share = f"{notation.label(given)} of their range"
    elif given and given.amount:
        share = f"the share of their range that is {notation.label(given)}"
    against = "your range" if cards.cards.my_range else "their own range"
    return f"{share} folds, weakest first by equity against {against}. The nuts never fold."


def blockers(spot: RangeSpot, size: int) -> str:
    """What your cards take out of their range at one size. It is empty if you have no hand."""
    cards, calling = spot.cards, spot.calling[size]
    if not cards.cards.hand:
        return ""
    blocked = cards.their_weights - cards.met
    if not blocked.any():
        return "you block none of their hands."
    calls, folds = blocked @ calling, blocked @ (1 - calling)
    before, after = (
        spot.notation.figure(1 - np.average(calling, weights=each), Unit.SHARE)
        for each in (cards.their_weights, cards.met)
    )
    at = "" if (spot.calling == calling).all() else f"at {spot.labels[size].lower()} "
    return (
        f"{at}you block {count_text(calls)} of the combinations that call and {count_text(folds)} "
        f"that fold, which takes their folds from {before} to {after}."
    )


def listed_groups(
    hands: Integers, weights: Floats, board: Board
) -> tuple[list[Group], list[Group]]:
    """The made classes that have any weight, and then the draws among them, named for a table."""
    made = [Group(capitalised(name), holds) for name, holds in made_groups(hands, board)]
    drawing = [Group(f"+ {name}", holds) for name, holds in draw_groups(hands, board)]
    made, drawing = ([g for g in each if weights[g.holds].any()] for each in (made, drawing))
    return made, drawing


def by_class_listing(title: str, columns: Sequence[ListedColumn], draws: int) -> Listing:
    """The rows of `listed_groups`, of which the last are so many draws."""
    return Listing(title, _DRAWS_AGAIN if draws else "", columns, minor_rows=draws)


def by_group(groups: Sequence[Group], amounts: Floats) -> Floats:
    return np.array([amounts[group.holds].sum() for group in groups])


def combos_column(weights: Floats) -> ListedColumn:
    decimals = 1 if (weights.round(9) % 1 > 0).any() else 0
    return ListedColumn("Combos", weights, Unit.COUNT, decimals=decimals)


def where_and_who(spot: RangeSpot) -> str:
    """Such as "on Q♥7♥2♣, against station". A calling range takes an opponent's place."""
    if spot.opponent and not spot.cards.range:
        return f"{spot.cards.where}, against {spot.opponent}"
    return spot.cards.where


def spot_data(spot: RangeSpot, sizes: Array) -> list[ListedColumn]:
    """The columns that tell apart the spots and sizes of a chart's data."""
    texts = {"board": spot.cards.inputs["board"], "opponent": spot.opponent}
    return [
        *(
            ListedColumn(name.title(), np.full(len(sizes), each), name=name)
            for name, each in texts.items()
        ),
        *(ListedColumn.of(each, spot[each][sizes]) for each in (entries.pot, bet.bet, bet.size)),
    ]


def assumed(spots: Sequence[RangeSpot]) -> str:
    """What the figures of these spots rest on."""
    said = (solved_assumed(s) if s.is_solved else _ASSUMED + _in_prize_money(s) for s in spots)
    return " ".join(dict.fromkeys(said))


def solved_assumed(spot: RangeSpot) -> str:
    game = the_game(spot.cards, [each.solution for each in spot.solved])
    return f"Solved for these two ranges, heads-up. {game}{_in_prize_money(spot)}"


def _in_prize_money(spot: RangeSpot) -> str:
    if spot.notation.prizes:
        return f" {capitalised(entries.stacks.caution)}"
    return f" {AS_AN_ALL_IN}" if prices_an_all_in(spot.spot.given) else ""
