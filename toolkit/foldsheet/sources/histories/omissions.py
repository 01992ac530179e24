"""Keeps count of all that was not read, and says why."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from foldsheet.base.phrasing import and_more, how_many
from foldsheet.sources.histories.hand_text import LeftOut
from foldsheet.sources.histories.rooms import ROOMS

WITHOUT_HANDS = "without hands"
_FILES_NAMED = 3
_ROOM_NAMES = ", ".join(room.name for room in ROOMS)
WHAT_IS_READ = (
    f"foldsheet reads no-limit hold'em, in English, from {_ROOM_NAMES}, "
    "and from Open Hand History (.ohh) files."
)


@dataclass
class Omissions:
    hands: Counter[LeftOut] = field(default_factory=Counter)
    first_hands: dict[LeftOut, str] = field(default_factory=dict)  # where to find an example
    files: dict[str, list[str]] = field(default_factory=dict)  # names, by what is wrong with them
    ownerless: Counter[str] = field(default_factory=Counter)  # hands with no member, by path

    def add_hand(self, reason: LeftOut, place: str, count: int = 1) -> None:
        self.hands[reason] += count
        self.first_hands.setdefault(reason, place)

    def add_file(self, reason: str, name: str) -> None:
        self.files.setdefault(reason, []).append(name)

    def summary(self, hands_read: int) -> str:
        """How many hands were read and left out. It goes into documents, so it names no file."""
        parts = [f"{count:,} {reason.value}" for reason, count in self.hands.most_common()]
        parts += [
            f"{how_many(len(names), 'file')} {reason}"
            for reason, names in self.files.items()
            if reason != WITHOUT_HANDS
        ]
        left_out = f"Left out: {'; '.join(parts)}." if parts else "None was left out."
        return f"{how_many(hands_read, 'hand')} read. {left_out}"

    def details(self) -> Iterator[str]:
        """A line for each reason, with where to look."""
        for reason, count in self.hands.most_common():
            example = ("such as " if count > 1 else "") + self.first_hands[reason]
            yield f"{how_many(count, 'hand')} {reason.value} ({example})"
        for fault, names in self.files.items():
            more = and_more(len(names) - _FILES_NAMED)
            yield f"{how_many(len(names), 'file')} {fault}: {', '.join(names[:_FILES_NAMED])}{more}"
