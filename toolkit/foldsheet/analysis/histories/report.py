"""What the report on some hands says, for one member or for all, in no format."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from foldsheet.analysis.histories.hand import FLOP, LINES, RIVER, TURN
from foldsheet.analysis.histories.leaks import Leak, find_leaks
from foldsheet.analysis.histories.rates import (
    IN_POSITION,
    OUT_OF_POSITION,
    POT_TYPES,
    SIZE_BANDS,
    STEAL_SEATS,
    BetKind,
    Count,
    Counts,
    Viewpoint,
)
from foldsheet.analysis.histories.recorder import Measurements, Played
from foldsheet.analysis.histories.review import HandToReview

STREETS_AFTER_FLOP = (FLOP, TURN, RIVER)
ALL_BETS = "All"
FEWEST_SHOWN = 10  # a rate of fewer bets says nothing
_THINGS = 3
# The parts into which a field of a situation splits the bets, in the order shown.
PARTS = {
    "size": SIZE_BANDS,
    "position": (IN_POSITION, OUT_OF_POSITION, *reversed(STEAL_SEATS)),
    "pot_type": POT_TYPES,
    "line": LINES,
}


@dataclass(frozen=True)
class RateRow:
    street: int
    part: str
    count: Count


@dataclass(frozen=True, eq=False)
class HandsReport:
    member: str  # empty for the report on all the hands
    game: str
    own: Counts
    pool: Counts
    weekly: Counts  # the members' own
    hands: Counter[Played]
    different_hands: int
    dates: tuple[str, str] | None
    leaks: list[Leak]
    to_watch: list[Leak]
    pool_leaks: list[Leak]
    pool_to_watch: list[Leak]
    to_review: Sequence[HandToReview]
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

    def counts(self, viewpoint: Viewpoint, kind: BetKind = BetKind.FIRST_BET) -> Counts:
        return (self.pool if viewpoint.is_of_the_pool else self.own).where(
            viewpoint=viewpoint, kind=kind
        )

    def lines(
        self, viewpoint: Viewpoint, split: str = "", kind: BetKind = BetKind.FIRST_BET
    ) -> Iterator[RateRow]:
        """For each street that has bets: all of them, or each part of a split that has some."""
        weekly = self.weekly.where(viewpoint=viewpoint, kind=kind)
        counts = weekly if split == "week" else self.counts(viewpoint, kind)
        for street, on_street in sorted(counts.by("street").items()):
            parts = on_street.by(split) if split else {ALL_BETS: on_street}
            for part in PARTS.get(split) or sorted(parts):
                if part and part in parts:
                    yield RateRow(street, part, parts[part].total)

    @cached_property
    def weeks(self) -> dict[str, int]:
        """The hands played in each week that has enough bets; empty unless two weeks have."""
        counts = self.weekly.where(kind=BetKind.FIRST_BET, viewpoint=Viewpoint.DEFENCE).by("week")
        weeks: Counter[str] = Counter()
        for played, count in self.hands.items():
            if played.member and played.week and counts[played.week].total.bets >= FEWEST_SHOWN:
                weeks[played.week] += count
        return dict(sorted(weeks.items())) if len(weeks) > 1 else {}

    @property
    def to_work_on(self) -> list[tuple[Leak, bool]]:
        """Three things, each with whether it is a habit of the pool. What is proved comes first."""
        own, watched = ([(each, False) for each in some] for some in (self.leaks, self.to_watch))
        pool = [(each, True) for each in (*self.pool_leaks, *self.pool_to_watch)]
        room = max(0, _THINGS - len(own) - bool(self.pool_leaks))
        chosen = [*own, *watched[:room], *pool][:_THINGS] if self.hands_played else []
        return sorted(chosen, key=lambda each: not each[0].is_proved)


def hands_report(measured: Measurements, members: Sequence[str], reading: str) -> HandsReport:
    """The report on all hands, with one for each member. With no members, all are one player's."""
    by_member = measured.counts.by("member")
    pool = by_member.pop("", Counts({}))
    own = Counts({key: n for key, n in measured.counts.by_situation.items() if key.member})
    search = find_leaks({name: by_member[name] for name in members} or {"": own})
    habits = find_leaks({"": pool})
    whole = HandsReport(
        "",
        measured.game,
        own,
        pool,
        Counts({key: n for key, n in measured.weekly.by_situation.items() if key.member}),
        measured.hands,
        measured.different_hands,
        _span(measured.dates),
        search.leaks,
        search.to_watch,
        sorted(habits.leaks, key=lambda leak: -leak.big_blinds / leak.count.bets),
        habits.to_watch,
        [] if members else [*chain.from_iterable(measured.to_review.values())],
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
            weekly=measured.weekly.where(member=name),
            to_watch=[leak for leak in search.to_watch if leak.player == name],
            to_review=measured.to_review.get(name, ()),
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
