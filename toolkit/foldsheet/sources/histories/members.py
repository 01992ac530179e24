"""Reads the members' paths from start to finish, and works out who sat in each hand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from foldsheet.analysis.histories.hand import Hand
from foldsheet.analysis.histories.recorder import Recorder
from foldsheet.base.errors import FoldsheetError, InputError, warn
from foldsheet.base.files.checksums import RECORD_NAME
from foldsheet.base.options import option
from foldsheet.base.phrasing import printable_line
from foldsheet.base.progress import progress
from foldsheet.formula.arrays import Array
from foldsheet.sources.histories.files import files_in
from foldsheet.sources.histories.hand_text import LeftOut
from foldsheet.sources.histories.omissions import Omissions
from foldsheet.sources.histories.rooms import IGNITION, POKERNOW
from foldsheet.sources.histories.stream import hands_under

_HANDS_IN_A_BATCH = 5000
_NAMELESS = "Hero"  # as the rooms that hide screen names call the player


@dataclass(frozen=True)
class Histories:
    paths: Sequence[Path]
    members: Sequence[str] | None = None  # a name for each path, if each is one member's
    player: str | None = None
    since: str = ""  # a date, before which hands are passed over

    def read(self, recorder: Recorder, omissions: Omissions) -> Iterator[list[Array]]:
        """Pass every hand to the recorder, and yield its rows of bets in batches."""
        size = sum(file.size for path in self.paths for file in files_in(path))
        with progress("Reading hands", size) as advance:
            count, seen = 0, defaultdict(set)
            sources = [[path] for path in self.paths] if self.members else [self.paths]
            for source, paths in enumerate(sources):
                member = self.members[source] if self.members else None
                names = [name for name in (member, self.player) if name]
                for path, file, hand in hands_under(paths, omissions, advance, names):
                    if hand.date and hand.date < self.since:
                        omissions.add_hand(LeftOut.TOO_EARLY, f"hand {hand.id} of {file.name}")
                        continue
                    player = self._player_in(hand, member)
                    name = (member or _screen_name(hand, player)) if player else ""
                    if player and not self.player:
                        seen[member, hand.room].add(_screen_name(hand, player))
                    if not recorder.add(hand, source, name, player):
                        omissions.add_hand(LeftOut.REPEATED, f"hand {hand.id} of {file.name}")
                    elif not player:
                        omissions.ownerless[str(path)] += 1
                    count += 1
                    if count % _HANDS_IN_A_BATCH == 0:
                        yield from recorder.take_rows()
            yield from recorder.take_rows()
        _question_several_players(seen)

    def _player_in(self, hand: Hand, member: str | None) -> str | None:
        """The member's name in this hand. In a group, whoever was dealt cards comes first."""
        if hand.dealt_to in hand.seats and (member or not self.player):
            return hand.dealt_to
        return _seated(hand, member) or _seated(hand, self.player)


def _question_several_players(names: Mapping[tuple[str | None, str], set[str]]) -> None:
    for (member, room), own in names.items():
        if len(own) > 1:
            whose = f" of {member}" if member else ""
            warn(
                f"The histories{whose} are from {len(own)} players at {room}, and are counted as "
                "one. If they are different people, give each a zip or a folder, and "
                f"{option('by', 'member')}."
            )


def paths_of_members(paths: Sequence[Path]) -> Sequence[Path]:
    """One folder that holds zips or folders is an inbox, with a member in each of its entries."""
    if len(paths) > 1 or not paths[0].is_dir():
        return paths
    entries = sorted(each for each in paths[0].iterdir() if not each.name.startswith((".", "__")))
    entries = [each for each in entries if not (each / RECORD_NAME).exists()]  # our own outputs
    return entries if any(e.is_dir() or e.suffix.lower() == ".zip" for e in entries) else paths


def member_names(paths: Sequence[Path]) -> list[str]:
    """Each path's own name, with as many of its folders as it takes to tell them apart."""
    whole = [path.absolute() for path in paths]
    if len({path.resolve() for path in whole}) < len(whole):
        raise InputError(
            f"A path is given twice. With {option('by', 'member')}, give each member's once."
        )
    parts = [(*path.parent.parts[1:], path.name if path.is_dir() else path.stem) for path in whole]
    for depth in range(1, max(map(len, parts)) + 1):
        names = [printable_line(" ".join(each[-depth:])) or "Member" for each in parts]
        if len({name.casefold() for name in names}) == len(names):
            return names
    raise FoldsheetError(
        f"Two members would have the same name: {', '.join(map(str, paths))}. "
        "Put each member's files in one folder or zip, named after them."
    )


def _seated(hand: Hand, name: str | None) -> str | None:
    if not name or name in hand.seats:
        return name
    wanted = name.casefold()
    if hand.dealt_to in hand.seats and _screen_name(hand, hand.dealt_to).casefold() == wanted:
        return hand.dealt_to
    return next(
        (each for each in hand.seats if _screen_name(hand, each).casefold() == wanted), None
    )


def _screen_name(hand: Hand, player: str) -> str:
    if hand.room == IGNITION.name and player == hand.dealt_to:
        return _NAMELESS
    name = player.rpartition(" @ ")[0] if hand.room == POKERNOW.name else player
    return name if name.isprintable() else printable_line(name) or _NAMELESS
