"""Every input, gathered from its declaration. All other lists of inputs follow from these."""

from foldsheet.poker import bet, entries, equity_and_fold, streets
from foldsheet.poker.declaration import Entry, Input
from foldsheet.poker.quantity import Quantity

# The order of a grid's rows and of a table's columns, on which programs rely. Others follow.
_ORDER = (
    *("pot", "bet", "equity", "fold", "stack", "facing", "invested", "rake", "rake_cap"),
    *("bubble", "caller_bubble", "check_equity", "outs", "street", "spr", "streets", "defenders"),
)
_DECLARED = {
    each.name: each
    for module in (entries, bet, equity_and_fold, streets)
    for each in vars(module).values()
    if isinstance(each, Input)
}
INPUTS = {name: _DECLARED[name] for name in _ORDER} | _DECLARED
ALIASES = {alias: name for name, declared in INPUTS.items() for alias in declared.aliases}
SLOTS = {name: declared for name, declared in INPUTS.items() if not declared.stands_for}
_WAYS = (*(entry for slot in SLOTS.values() for entry in slot.entries), entries.equity_fixed)
_ENTRIES = [entry for entry in _WAYS if isinstance(entry, Entry)]
ENTRIES: dict[str, Quantity] = {entry.name: entry for entry in _ENTRIES}
BOUNDS: dict[Quantity, tuple[float, float]] = {entry: entry.bounds for entry in _ENTRIES}
NO_LIMITS = {entry.name: entry.if_empty for entry in _ENTRIES if entry.if_empty}

# Cards are a third way to give the equity. They are texts, not values of a grid.
CARD_INPUTS = {
    "hand": "Your two cards, such as AhKh. With a range, they give the equity.",
    "board": "The three to five shared cards, such as Qh7h2c. Leave it out before the flop.",
    "range": 'The hands that call, such as "QQ+,AQs,A5s-A2s,KQo:0.5".',
}
STREETS = ("flop", "turn")
