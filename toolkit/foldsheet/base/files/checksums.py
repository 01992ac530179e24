"""The hidden record, in each output folder, of the files that we wrote there.

It holds a checksum of each, so a later run can tell an untouched file from someone's work,
whatever its format. The checksum cannot go in the file itself, since a CSV must stay plain.
Runs into one folder take turns by locking the record.
"""

import hashlib
import io
import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from filelock import lock_descriptor, unlock_descriptor

from foldsheet.base.files.names import folded

RECORD_NAME = ".foldsheet-written"
_HEADING = b"# What foldsheet wrote in this folder, so that it never replaces an edited file.\n"
_HIDDEN_ON_WINDOWS = 2


class Checksum(NamedTuple):
    name: str
    checksum: str
    series: str


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Checksums:
    """An open record. Each entry has its own line, so that a damaged one costs no other."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.entries, self._checksums = _parsed(file.read())

    def knows(self, path: Path) -> bool:
        return folded(path.name) in self._checksums

    def is_untouched(self, path: Path) -> bool:
        return self.knows(path) and checksum_of(path) in self._checksums[folded(path.name)]

    def save(self, entries: Iterable[Checksum]) -> None:
        self._file.seek(0)
        self._file.write(_HEADING + "".join(f"{json.dumps(each)}\n" for each in entries).encode())
        self._file.truncate()
        self._file.flush()


@contextmanager
def open_record(folder: Path, *, create: bool) -> Iterator[Checksums]:
    """Wait for the folder's record. One that is absent, or another user's, counts as empty."""
    path = folder / RECORD_NAME
    flags = (os.O_CREAT if create else 0) | getattr(os, "O_NOFOLLOW", 0)

    def opener(name: str, usual_flags: int) -> int:
        return os.open(name, usual_flags | flags, 0o666)

    with ExitStack() as closing:
        file: BinaryIO
        try:
            file = closing.enter_context(open(path, "r+b", opener=opener))
        except OSError:
            file = io.BytesIO()
        else:
            with suppress(OSError):  # on a disk that has no locks, the work goes on without one
                lock_descriptor(file.fileno(), poll_interval=0.01)
                closing.callback(unlock_descriptor, file.fileno())
            if create:
                _hide(path)
        yield Checksums(file)


@lru_cache(maxsize=1)  # a run opens the record for each file that it claims
def _parsed(content: bytes) -> tuple[Sequence[Checksum], Mapping[str, set[str]]]:
    """The entries, and the checksums that go with each name, whatever its case."""
    entries = []
    checksums = defaultdict(set)
    for line in content.splitlines():
        with suppress(ValueError, TypeError):
            entries.append(entry := Checksum(*map(str, json.loads(line))))
            checksums[folded(entry.name)].add(entry.checksum)
    return entries, checksums


def _hide(path: Path) -> None:
    """Other systems hide any name that begins with a dot."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetFileAttributesW(str(path), _HIDDEN_ON_WINDOWS)
