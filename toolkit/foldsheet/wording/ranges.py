"""What documents say of ranges."""

import numpy as np

from foldsheet.phrasing import counted
from foldsheet.poker.cards.range_text import range_text
from foldsheet.poker.cards.ranges import top_shares_in
from foldsheet.poker.cards.showdown import Showdown
from foldsheet.values.notation import rounded

STILL_ASSUMED = "Nobody raises, and no later street is bet."


def top_share_notes(cards: Showdown) -> list[str]:
    """Programs rank hands differently, so each part such as "15%" is spelt out."""
    texts = filter(None, (cards.cards.their_range, cards.range, cards.cards.my_range))
    shares = {part: hands for text in texts for part, hands in top_shares_in(text).items()}
    return [
        f"{part} is read as {range_text(hands > 0)} "
        f"({counted(np.count_nonzero(hands), 'combination')})."
        for part, hands in shares.items()
    ]


def count_text(weight: float) -> str:
    """A number of combinations, which weights may make a fraction."""
    return rounded(weight, 1, trimmed=True)


def combinations_text(weight: float) -> str:
    return f"{count_text(weight)} combination{'s' * (count_text(weight) != '1')}"


def spaced(hands: str) -> str:
    """A typed range with a space after each comma, so that it can be broken into lines."""
    return ", ".join(filter(None, (part.strip() for part in hands.split(","))))
