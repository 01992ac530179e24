"""Deals made-up hands, written as PokerStars writes them: for the sample, tests and benchmarks.

Every player defends at the MDF and bluffs the river at the balanced share, unless given a fault.
To remake the sample, run: python -m scripts.made_up_hands
"""

import datetime
import random
from dataclasses import dataclass, field
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "templates" / "studies" / "made-up-hands.txt"
PREFACE = (
    "These hands are made up. A program dealt them, and nobody played them.\n"
    "Player 1 was told to fold too much on the river. Run: foldsheet hands made-up-hands.txt\n\n"
)
RANKS, SUITS = "23456789TJQKA", "cdhs"
STREETS = ("flop", "turn", "river")
SIZES = (0.33, 0.33, 0.5, 0.5, 0.75, 0.75, 1, 1.5)
BIG_BLIND, STACK = 100, 20_000  # in cents
_STRAIGHTS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]


@dataclass(frozen=True)
class Table:
    seats: int = 3
    member: int = 1  # the seat whose history is written
    flops: float = 0.8  # the share of hands that see one
    extra_folds: dict = field(default_factory=dict)  # the member's, by street
    pool_extra_folds: dict = field(default_factory=dict)  # everyone else's
    extra_bluffs: float = 0  # the member's


# As in real six-handed cash games. Other tables see more flops, to have more to measure.
SIX_HANDED = Table(seats=6, flops=0.4)


def history(hands, table=None, seed=0, first_number=1):
    """The same seed deals the same hands, whichever seat's history is written."""
    chance = random.Random(seed)
    start = datetime.datetime(2026, 1, 5, 20)
    for index in range(hands):
        moment = start + datetime.timedelta(days=80 * index // hands, minutes=index % 200)
        yield _Hand(table or Table(), chance, index).text(first_number + index, moment)


class _Hand:
    def __init__(self, table, chance, index):
        self.table, self.chance = table, chance
        # From the small blind round to the button.
        self.order = [(index + step) % table.seats + 1 for step in range(table.seats)]
        self.behind = dict.fromkeys(self.order, STACK)
        self.posted = dict.fromkeys(self.order, 0)
        self.lines = []
        self.board, self.strong, self.middling, self.weak = _cards(chance)
        self.cards = {}
        self.live = []

    def text(self, number, moment):
        for seat, name, blind in zip(self.order, ("small", "big"), (50, BIG_BLIND), strict=False):
            self._put(seat, blind, f"posts {name} blind {_dollars(blind)}")
        blinds, self.lines = self.lines, []
        self._preflop()
        for street in STREETS:
            if len(self.live) > 1:
                self._street(street)
        pot = sum(STACK - chips for chips in self.behind.values())
        self._end(pot)
        own = self.cards.get(self.table.member) or self._spare_hand()
        lines = [
            f"PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - "
            f"{moment:%Y/%m/%d %H:%M:%S} ET",
            f"Table 'Made up' {self.table.seats}-max Seat #{self.order[-1]} is the button",
            *(f"Seat {n}: Player {n} ({_dollars(STACK)} in chips)" for n in sorted(self.order)),
            *blinds,
            "*** HOLE CARDS ***",
            f"Dealt to Player {self.table.member} [{own}]",
            *self.lines,
            "*** SUMMARY ***",
            f"Total pot {_dollars(pot)} | Rake $0",
        ]
        return "\n".join(lines) + "\n\n\n"

    def _preflop(self):
        """One player opens, and one of those behind calls or 3-bets, unless the steal works."""
        acting = [*self.order[2:], *self.order[:2]]
        place = self.chance.randrange(len(acting) - 1)
        opener, later = acting[place], acting[place + 1 :]
        caller = self.chance.choice(later) if self.chance.random() < self.table.flops else None
        is_three_bet = caller and self.chance.random() < 0.25
        for seat in acting:
            if seat == opener:
                self._raise(seat, 250)
            elif seat != caller:
                self._say(seat, "folds")
            else:
                self._raise(seat, 900) if is_three_bet else self._call(seat)
        if is_three_bet:
            self._call(opener)
        self.live = [seat for seat in self.order if seat in (opener, caller)]
        if caller is None:
            self._give_back(opener, 250 - BIG_BLIND)

    def _street(self, street):
        shown = STREETS.index(street) + 3
        old, new = (self.board[:3], ()) if shown == 3 else (self.board[: shown - 1], [shown - 1])
        cards = "".join([f"[{' '.join(old)}]", *(f" [{self.board[at]}]" for at in new)])
        self.lines.append(f"*** {street.upper()} *** {cards}")
        self.posted = dict.fromkeys(self.order, 0)
        for bettor, defender in (self.live, self.live[::-1]):
            if not self.behind[bettor]:
                return
            if self.chance.random() < 0.45:
                self._bet(street, bettor, defender)
                return
            self._say(bettor, "checks")

    def _bet(self, street, bettor, defender):
        table, pot = self.table, sum(STACK - chips for chips in self.behind.values())
        bet = min(round(pot * self.chance.choice(SIZES)), self.behind[bettor])
        self._put(bettor, bet, f"bets {_dollars(bet)}")
        if street == "river":
            bluffs = bet / (pot + 2 * bet) + table.extra_bluffs * (bettor == table.member)
            own = self.weak if self.chance.random() < bluffs else self.strong
            self.cards = {bettor: own, defender: self.middling}
        extra = table.extra_folds if defender == table.member else table.pool_extra_folds
        if self.chance.random() < bet / (pot + bet) + extra.get(street, 0):
            self._say(defender, "folds")
            self._give_back(bettor, bet)
            self.live = [bettor]
        else:
            self._call(defender)

    def _end(self, pot):
        winner = self.live[0]
        if len(self.live) > 1:
            self.cards = self.cards or dict(zip(self.live, (self.middling, self.weak), strict=True))
            best_first = [self.strong, self.middling, self.weak]
            winner = min(self.live, key=lambda seat: best_first.index(self.cards[seat]))
            self.lines.append("*** SHOW DOWN ***")
            for seat in self.live:
                self._say(seat, f"shows [{self.cards[seat]}]")
        self.lines.append(f"Player {winner} collected {_dollars(pot)} from pot")

    def _spare_hand(self):
        hands = (self.strong, self.middling, self.weak)
        return next(hand for hand in hands if hand not in self.cards.values())

    def _raise(self, seat, total):
        by = total - max(self.posted.values())
        self._put(seat, total - self.posted[seat], f"raises {_dollars(by)} to {_dollars(total)}")

    def _call(self, seat):
        owed = max(self.posted.values()) - self.posted[seat]
        self._put(seat, owed, f"calls {_dollars(owed)}")

    def _put(self, seat, chips, words):
        self.behind[seat] -= chips
        self.posted[seat] += chips
        self._say(seat, words if self.behind[seat] else f"{words} and is all-in")

    def _give_back(self, seat, chips):
        self.behind[seat] += chips
        self.lines.append(f"Uncalled bet ({_dollars(chips)}) returned to Player {seat}")

    def _say(self, seat, words):
        self.lines.append(f"Player {seat}: {words}")


def _cards(chance):
    """A board, and on it a top pair, a second pair and a hand with nothing."""
    while True:
        ranks = chance.sample(RANKS, 9)
        board, spare = ranks[:5], ranks[5:]
        top, second, *_ = sorted(board, key=RANKS.index, reverse=True)
        hands = [(top, spare[0]), (second, spare[1]), (spare[2], spare[3])]
        if not any(run <= {*board, *hand} for hand in hands for run in _STRAIGHTS):
            break
    suits = chance.sample(SUITS * 2, 5)  # at most two of a suit, so nobody has a flush
    taken = dict(zip(board, suits, strict=True))

    def card(rank):
        return rank + chance.choice([suit for suit in SUITS if suit != taken.get(rank)])

    shared = [rank + suit for rank, suit in taken.items()]
    return shared, *(" ".join(map(card, hand)) for hand in hands)


def _dollars(cents):
    return f"${cents / 100:.2f}".removesuffix(".00")


def sample_text():
    table = Table(extra_folds={"river": 0.38}, pool_extra_folds={"flop": 0.1, "turn": 0.27})
    return PREFACE + "".join(history(600, table, seed=1))


if __name__ == "__main__":
    SAMPLE.write_text(sample_text(), encoding="utf-8", newline="\n")
