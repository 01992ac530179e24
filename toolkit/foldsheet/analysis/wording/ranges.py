"""What documents say of ranges."""

from foldsheet.base.phrasing import abridged
from foldsheet.poker.cards.hands import with_suit_signs
from foldsheet.poker.cards.ranges import SEAT_RANGES, top_shares_in, with_filters
from foldsheet.poker.cards.shorthand import lacks_suits
from foldsheet.poker.cards.showdown import Showdown
from foldsheet.poker.cards.starting_hands import range_text
from foldsheet.poker.cards.strength import FULL_BOARD
from foldsheet.study.values.notation import rounded

STILL_ASSUMED = "Nobody raises, and no later street is bet."


def shorthand_notes(cards: Showdown) -> list[str]:
    """How each shorthand that could be meant otherwise was read: "15%", or a bare board."""
    texts = filter(None, (cards.cards.their_range, cards.range, cards.cards.my_range))
    shares = {part: hands for text in texts for part, hands in top_shares_in(text).items()}
    notes = []
    if lacks_suits(cards.cards.board):
        flushes = ", on which no flush is possible" if len(cards.board) == FULL_BOARD else ""
        notes.append(f"{cards.cards.board} is read as {with_suit_signs(cards.board)}{flushes}.")
    return notes + [
        f"{part} is read as {range_text(hands > 0)} ({combinations_text(hands.sum())})."
        for part, hands in shares.items()
    ]


def count_text(weight: float) -> str:
    """A number of combinations, which weights may make a fraction."""
    return rounded(weight, 1, trimmed=True)


def combinations_text(weight: float) -> str:
    count = count_text(weight)
    return "1 combination" if count == "1" else f"{count} combinations"


def spaced(hands: str) -> str:
    """A typed range with a space after each comma, so that it can be broken into lines."""
    return ", ".join(filter(None, (part.strip() for part in hands.split(","))))


def told_range(hands: str, most: int = 400) -> str:
    """A range for a page: a seat's by its name, and a long one cut short, but for its filters."""
    start, filters = with_filters(hands)
    seat = next((name for name, each in SEAT_RANGES.items() if each == start), "")
    kept = (f"{street}: {abridged(spaced(each), most)}" for street, each in filters)
    return "; ".join([seat or abridged(spaced(start), most), *kept])


def equity_source(showdown: Showdown) -> str:
    """The cards and ranges that an equity was counted from."""
    held, calling = (told_range(each, 80) for each in (showdown.cards.their_range, showdown.range))
    if not (held or calling):
        return showdown.title
    against = f" against {held or calling}"
    called = f", called by {calling}" if held and calling else ""
    count = combinations_text(showdown.their_weights[showdown.met > 0].sum())
    return f"{showdown.title}{against}{called} (exact, against {count})"
