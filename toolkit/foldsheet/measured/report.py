"""What the report on some hands says, for one member or for all, in no format."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from foldsheet.measured.counts import (
    IN_POSITION,
    OUT_OF_POSITION,
    POT_TYPES,
    SIZE_BANDS,
    STEAL_SEATS,
    Count,
    Counts,
    Kind,
    Viewpoint,
)
from foldsheet.measured.hand import FLOP, RIVER, TURN
from foldsheet.measured.leaks import FEWEST_BETS, Leak, find_leaks
from foldsheet.measured.recorder import Measurements, Played

STREETS_AFTER_FLOP = (FLOP, TURN, RIVER)
ALL_BETS = "All"
# The parts into which a field of a situation splits the bets, in the order shown.
PARTS = {
    "size": SIZE_BANDS,
    "position": (IN_POSITION, OUT_OF_POSITION, *reversed(STEAL_SEATS)),
    "pot_type": POT_TYPES,
}


@dataclass(frozen=True)
class Line:
    street: int
    part: str
    count: Count


@dataclass(frozen=True, eq=False)
class HandsReport:
    member: str  # empty for the report on all the hands
    own: Counts
    pool: Counts
    hands: Counter[Played]
    different_hands: int
    dates: tuple[str, str] | None
    leaks: list[Leak]
    pool_leaks: list[Leak]
    tests: Counter[str]  # how many were made of each member's play
    reading: str  # how many hands were read, and why the rest were not
    members: Sequence["HandsReport"] = field(default_factory=list)

    @cached_property
    def hands_played(self) -> int:
        return sum(count for played, count in self.hands.items() if played.member)

    @property
    def whose(self) -> str:
        """The member's name or "the group", for a heading; empty if neither fits."""
        names = {played.member for played in self.hands} - {""}
        return names.pop() if len(names) == 1 else "the group" if self.members else ""

    def per_100_hands(self, leak: Leak) -> float:
        owner = next((each for each in self.members if each.member == leak.player), self)
        return 100 * leak.big_blinds / owner.hands_played

    def counts(self, viewpoint: Viewpoint, kind: Kind = Kind.FIRST_BET) -> Counts:
        return (self.pool if viewpoint is Viewpoint.POOL else self.own).where(
            viewpoint=viewpoint, kind=kind
        )

    def lines(
        self, viewpoint: Viewpoint, split: str = "", kind: Kind = Kind.FIRST_BET
    ) -> Iterator[Line]:
        """For each street that has bets: all of them, or each part of a split that has some."""
        for street, on_street in sorted(self.counts(viewpoint, kind).by("street").items()):
            parts = on_street.by(split) if split else {ALL_BETS: on_street}
            for part in PARTS.get(split) or sorted(parts):
                if part and part in parts:
                    yield Line(street, part, parts[part].total)

    @cached_property
    def months(self) -> dict[str, int]:
        """The hands played in each month that has enough bets; empty unless two months have."""
        counts = self.own.where(kind=Kind.FIRST_BET).by("month")
        months: Counter[str] = Counter()
        for played, count in self.hands.items():
            if played.member and played.month and counts[played.month].total.bets >= FEWEST_BETS:
                months[played.month] += count
        return dict(sorted(months.items())) if len(months) > 1 else {}


def hands_report(measured: Measurements, members: Sequence[str], reading: str) -> HandsReport:
    """The report on all hands, with one for each member. With no members, all are one player's."""
    by_member = measured.counts.by("member")
    pool = by_member.pop("", Counts({}))
    own = Counts({key: n for key, n in measured.counts.by_situation.items() if key.member})
    search = find_leaks({name: by_member[name] for name in members} or {"": own})
    whole = HandsReport(
        "",
        own,
        pool,
        measured.hands,
        measured.different_hands,
        _span(measured.dates),
        search.leaks,
        sorted(find_leaks({"": pool}).leaks, key=lambda leak: -leak.big_blinds / leak.count.bets),
        search.tests,
        reading,
    )
    played: Counter[str] = Counter()
    for key, count in measured.hands.items():
        played[key.member] += count
    parts = [
        replace(
            whole,
            member=name,
            own=by_member[name],
            hands=Counter({key: n for key, n in measured.hands.items() if key.member == name}),
            different_hands=played[name],
            dates=measured.dates.get(name),
            leaks=[leak for leak in search.leaks if leak.player == name],
        )
        for name in members
    ]
    whole = replace(whole, members=[part for part in parts if part.hands])
    return replace(whole, leaks=sorted(whole.leaks, key=whole.per_100_hands, reverse=True))


def _span(dates: Mapping[str, tuple[str, str]]) -> tuple[str, str] | None:
    days = [day for ends in dates.values() for day in ends]
    return (min(days), max(days)) if days else None
