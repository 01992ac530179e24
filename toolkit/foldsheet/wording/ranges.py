"""What documents say of ranges."""

import numpy as np

from foldsheet.phrasing import counted
from foldsheet.poker.cards.range_text import range_text
from foldsheet.poker.cards.ranges import top_shares_in
from foldsheet.poker.cards.showdown import Showdown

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
