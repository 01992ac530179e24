"""What was measured in hands, as files for other commands: the bets, a spot list and a study."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from foldsheet.analysis.histories import rates
from foldsheet.analysis.histories.counting import BET_COLUMNS, NUMBER_COLUMNS
from foldsheet.analysis.histories.curves import opponent_name
from foldsheet.analysis.histories.hand import FLOP, STREETS
from foldsheet.analysis.histories.rates import Count
from foldsheet.analysis.histories.review import HandToReview
from foldsheet.analysis.histories.wording import interval
from foldsheet.analysis.listing import Chunks, data_column
from foldsheet.formula.arrays import Array
from foldsheet.poker.entries import bet_share
from foldsheet.poker.quantity import Unit
from foldsheet.study.branding import PrintSettings
from foldsheet.study.values.spellings import BALANCED_WORD

_SPOT_AMOUNTS = ("Pot (bb)", "Their bet (bb)", "Stack (bb)")
_SPOT_COLUMNS = (
    *("Member", "Hand", "Board", "Street", "Act"),
    *_SPOT_AMOUNTS,
    *("Bet (bb)", "Opponent", "My range", "Their range", "Note"),
)
_SMALLEST_SIZE, _LARGEST_SIZE = bet_share.bounds


def bets_table(batches: Iterable[Sequence[Array]]) -> Chunks:
    return _named(BET_COLUMNS, NUMBER_COLUMNS, batches)


def spots_table(to_review: Mapping[str, Sequence[HandToReview]]) -> Chunks:
    rows = [_spot(member, each) for member, hands in to_review.items() for each in hands]
    batches = [[np.array(column) for column in zip(*rows, strict=True)]] if rows else []
    return _named(_SPOT_COLUMNS, _SPOT_AMOUNTS, batches)


def study_text(
    curves: Mapping[str, Sequence[Count]], spots: str | None, look: PrintSettings
) -> str:
    """The study as TOML. `spots` is the name of the spot list, if it has any rows."""
    lines = [
        "# Measured in hand histories by `foldsheet hands`. Give it to `report` or `build`.",
        "# Each opponent is how often the pool folded to a first bet, heads-up, on one street.",
        "# Players choose their sizes by the spot, so a curve does not show what a size causes.",
        "",
        "format = 1",
        f"title = {_quoted(look.title or 'The pool that you play')}",
    ]
    if spots:
        lines += [
            "",
            "# Fill in both ranges to have a spot solved. Without the next line, a cheat sheet",
            "# is for a pot of 100 and not for the first spot.",
            f"spots = {_quoted(spots)}",
        ]
    if curves:
        lines += ["", "[grid]", f"fold = [{', '.join(map(_quoted, curves))}]"]
    for name, points in curves.items():
        lines += ["", f"[opponents.{name}.fold]", *_points(points)]
    if look.author:
        lines += ["", "[print]", f"author = {_quoted(look.author)}"]
    return "\n".join(lines) + "\n"


def _named(
    names: Sequence[str], numbers: Sequence[str], batches: Iterable[Sequence[Array]]
) -> Chunks:
    """It starts with no rows, so that there is a header even if none follow."""
    for batch in chain([[np.empty(0)] * len(names)], batches):
        units = (Unit.AMOUNT if name in numbers else Unit.TEXT for name in names)
        yield list(map(data_column, names, batch, units))


def _spot(member: str, each: HandToReview) -> tuple[str | float, ...]:
    """A turn or a river has no measured opponent, so that ranges are all it needs to be solved."""
    bet, hand = each.bet, each.hand
    pot, matched, stack = (round(n / hand.big_blind, 4) for n in (bet.pot, bet.matched, bet.stack))
    facing, played = (np.nan, f"{matched:.10g}") if each.is_own_bet else (matched, bet.response)
    opponent = opponent_name(FLOP) if each.is_own_bet and bet.street == FLOP else BALANCED_WORD
    source = ", ".join(filter(None, (f"{hand.room} #{hand.id}", hand.date)))
    note = f"{each.reason.value}. {each.seats}. {each.action} {source}"
    cards = each.cards, bet.board, STREETS[bet.street], each.act
    return member, *cards, pot, facing, stack, played, opponent, "", "", note


def _points(points: Sequence[Count]) -> Iterator[str]:
    by_size = {}
    for count in points:
        figures = rates.figures_of(count)
        size = min(max(rates.typical_size(count), _SMALLEST_SIZE), _LARGEST_SIZE)
        likely = interval(figures.number(rates.low), figures.number(rates.high)).replace("–", "-")
        by_size[f"{size:.1%}"] = (
            f'"{figures.number(rates.rate):.1%}"  '
            f"# folded to {count.hits:,.0f} of {count.bets:,}; likely {likely}"
        )
    return (f'"{size}" = {fold}' for size, fold in by_size.items())


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "")
