"""Each input, declared once. Flags, study keys, list columns and cell checks all come from here."""

from collections.abc import Container
from dataclasses import dataclass
from enum import Enum, auto

from foldsheet.limits import LARGEST_AMOUNT, SMALLEST_AMOUNT
from foldsheet.poker import bet, beyond, entries, equity_and_fold
from foldsheet.poker.quantity import Quantity


class Spelling(Enum):
    AMOUNT = auto()
    LIMIT = auto()  # an amount, or "none"
    BET = auto()
    SHARE = auto()
    FOLD = auto()
    NUMBER = auto()
    STREET = auto()


@dataclass(frozen=True)
class Input:
    quantity: Quantity
    spelling: Spelling
    entries: tuple[Quantity, ...]  # the ways in which a row can hold it
    example: str
    stands_for: str = ""  # the input that it is another way to give
    chart: str = ""  # the one chart that it serves, if the grid has no use for it

    @property
    def name(self) -> str:
        return self.quantity.name

    @property
    def slot(self) -> str:
        """The name under which a study keeps its values."""
        return self.stands_for or self.name

    def is_among(self, names: Container[str]) -> bool:
        """Whether these entries hold it, in any of its ways."""
        return any(entry.name in names for entry in self.entries)


_BETS = (entries.bet_share, entries.bet_times, entries.bet_chips, entries.bet_streets)
_FOLDS = (entries.fold_given, entries.fold_offset, entries.opponent)
INPUTS = {
    declared.name: declared
    for declared in (
        Input(entries.pot, Spelling.AMOUNT, (entries.pot,), "100 or 12.5bb"),
        Input(bet.bet, Spelling.BET, _BETS, "40, 1/3, 75%, pot, 2x or all-in"),
        Input(
            equity_and_fold.equity,
            Spelling.SHARE,
            (entries.equity_given, entries.outs),
            "35% or 0.35",
        ),
        Input(equity_and_fold.fold, Spelling.FOLD, _FOLDS, "40%, balanced or balanced+10%"),
        Input(entries.stack, Spelling.LIMIT, (entries.stack,), "250 or none"),
        Input(entries.facing, Spelling.AMOUNT, (entries.facing, entries.facing_share), "50"),
        Input(entries.invested, Spelling.AMOUNT, (entries.invested,), "2"),
        Input(entries.rake, Spelling.SHARE, (entries.rake,), "5%"),
        Input(entries.rake_cap, Spelling.LIMIT, (entries.rake_cap,), "3 or none"),
        Input(entries.bubble, Spelling.NUMBER, (entries.bubble,), "1.5"),
        Input(bet.caller_bubble, Spelling.NUMBER, (entries.caller_bubble_given,), "1.2"),
        Input(equity_and_fold.check_equity, Spelling.SHARE, (entries.check_equity_given,), "45%"),
        Input(entries.outs, Spelling.NUMBER, (entries.outs,), "9", stands_for="equity"),
        Input(entries.street, Spelling.STREET, (entries.street,), "flop or turn"),
        Input(beyond.spr, Spelling.NUMBER, (beyond.spr,), "4", chart="streets"),
        Input(entries.streets, Spelling.NUMBER, (entries.streets,), "3", chart="streets"),
        Input(entries.defenders, Spelling.NUMBER, (entries.defenders,), "2", chart="multiway"),
    )
}
SLOTS = {name: declared for name, declared in INPUTS.items() if not declared.stands_for}
ENTRIES = {entry.name: entry for slot in SLOTS.values() for entry in slot.entries} | {
    entries.equity_fixed.name: entries.equity_fixed
}

# Cards are a third way to give the equity. They are texts, not values of a grid.
CARD_INPUTS = {
    "hand": "Your two cards, such as AhKh. With a range, they give the equity.",
    "board": "The three to five shared cards, such as Qh7h2c. Leave it out before the flop.",
    "range": 'The hands that call, such as "QQ+,AQs,A5s-A2s,KQo:0.5".',
}
STREETS = ("flop", "turn")

# The least and the most that each numeric entry may hold.
BOUNDS: dict[Quantity, tuple[float, float]] = {
    entries.pot: (0, LARGEST_AMOUNT),
    entries.stack: (SMALLEST_AMOUNT, LARGEST_AMOUNT),
    entries.facing: (0, LARGEST_AMOUNT),
    entries.facing_share: (0.001, 1000),
    entries.invested: (0, LARGEST_AMOUNT),
    entries.rake: (0, 0.25),
    entries.rake_cap: (0, LARGEST_AMOUNT),
    entries.bubble: (1, 20),
    entries.caller_bubble_given: (1, 20),
    entries.check_equity_given: (0, 1),
    entries.bet_chips: (SMALLEST_AMOUNT, LARGEST_AMOUNT),
    entries.bet_share: (0.001, 1000),
    entries.bet_times: (0.001, 1000),
    entries.bet_streets: (1, 3),
    entries.equity_given: (0, 1),
    entries.equity_fixed: (1, 1),
    entries.outs: (0, 21),
    entries.fold_given: (0, 1),
    entries.fold_offset: (-1, 1),
    beyond.spr: (0.01, 10_000),
    entries.streets: (1, 3),
    entries.defenders: (1, 8),
}
