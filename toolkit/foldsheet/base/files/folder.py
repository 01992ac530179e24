"""Gathers a run's files under temporary names, and gives them their real names together."""

import datetime
import errno
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path
from types import TracebackType
from typing import Self

from filelock import lock_descriptor

from foldsheet.base.errors import FoldsheetError, warn
from foldsheet.base.files.checksums import Checksum, Checksums, checksum_of, open_record
from foldsheet.base.files.names import folded
from foldsheet.base.files.replacing import Objection, check_replaceable, replace
from foldsheet.base.files.series import FileSeries, remove_stale
from foldsheet.base.options import option

_TERMINATIONS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def termination_unwinding() -> Iterator[None]:
    """Make a polite kill unwind the stack, as Ctrl-C does, unless the program has its own plan."""

    def leave(number: int, _frame: object) -> None:
        raise SystemExit(128 + number)

    unhandled = [number for number in _TERMINATIONS if signal.getsignal(number) == signal.SIG_DFL]
    with _handled(unhandled, leave):
        yield


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off Ctrl-C and polite kills until the block is over."""
    held: list[int] = []
    try:
        with _handled([signal.SIGINT, *_TERMINATIONS], lambda number, _: held.append(number)):
            yield
    finally:
        for number in held:
            signal.raise_signal(number)


@contextmanager
def _handled(numbers: Iterable[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) is not None:  # one set from C could not be restored
                    restoring.callback(signal.signal, number, signal.signal(number, handler))
        yield


# Hidden working files, which a later run removes if their own run was killed.
# Each run holds a marker file open and locked. The system lets go of it however the run ends, and
# unlike a process number it means the same in every container that shares the folder.

_PREFIX = ".foldsheet-"
_TOKEN_BYTES = 8
_ANY_MARKER = f"{_PREFIX}{'[0-9a-f]' * 2 * _TOKEN_BYTES}.lock"


class Temporaries:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._numbers = count(1)

    def __enter__(self) -> Self:
        while True:
            self._marker = self._folder / f"{_PREFIX}{os.urandom(_TOKEN_BYTES).hex()}.lock"
            self._held = self._marker.open("xb")
            with suppress(OSError):  # on a disk without locks, nobody can sweep either
                lock_descriptor(self._held.fileno())
            if self._marker.exists():
                return self
            self._held.close()  # it was swept in the instant before it was locked

    def new(self) -> Path:
        return self._marker.with_suffix(f".{next(self._numbers)}.part")

    def __exit__(self, *_: object) -> None:
        self._held.close()
        with suppress(OSError):
            _remove_run(self._marker)


def sweep(folder: Path) -> None:
    """Remove what killed runs have left."""
    for marker in folder.glob(_ANY_MARKER):
        with suppress(OSError), marker.open("r+b") as file:  # it may be another user's
            if lock_descriptor(file.fileno(), blocking=False):
                if sys.platform == "win32":
                    file.close()  # Windows removes no file that is open
                _remove_run(marker)


def _remove_run(marker: Path) -> None:
    """The marker goes last, so that whatever cannot be removed now is found again."""
    for temporary in marker.parent.glob(f"{marker.stem}.*.part"):
        temporary.unlink(missing_ok=True)
    marker.unlink()


_EDITED = "was edited, or saved again, since foldsheet wrote it"
_MAKE_ROOM = "Free some space, or choose another {out}."
_MENDS = {
    errno.ENOSPC: _MAKE_ROOM,
    errno.EDQUOT: _MAKE_ROOM,
    errno.ENAMETOOLONG: "Choose a shorter {name} or {out}.",
}


@dataclass(frozen=True)
class _Claim:
    path: Path
    temporary: Path
    if_unrecorded: Objection
    series: FileSeries | None
    version: tuple[int, int] | None  # of the file that stood there when it was claimed

    def entry(self) -> Checksum:
        series = self.series.label if self.series else ""
        return Checksum(self.path.name, checksum_of(self.temporary), series)


class Outputs:
    """Claim every file, write each to the path that its claim gave, then leave the block."""

    def __init__(self, folder: Path, *, force: bool = False, sources: Sequence[Path] = ()) -> None:
        self.folder = folder
        self.written: list[Path] = []
        self.removed: list[Path] = []
        self.earlier: Path | None = None  # where an earlier run's files were moved
        self._kept = ""
        self._force = force
        self._sources = sources
        self._claims: dict[str, _Claim] = {}
        self._folders_made: list[Path] = []

    def __enter__(self) -> Self:
        with ExitStack() as clearing_up:
            clearing_up.enter_context(termination_unwinding())
            clearing_up.callback(self._remove_folders_made)
            try:
                self._make_folder()
                sweep(self.folder)
                self._temporaries = clearing_up.enter_context(Temporaries(self.folder))
            except OSError as error:
                raise _unwritable(f"to the folder {self.folder}", error) from error
            self._clearing_up = clearing_up.pop_all()
        return self

    def claim(
        self, name: str, if_unrecorded: Objection, series: FileSeries | None = None
    ) -> Path | None:
        """The path to write instead of `folder/name`, or None if that file is a source.

        A file that already has the name may go if the folder's record shows it to be untouched.
        `if_unrecorded` is asked about one that the record does not list.
        """
        path = self.folder / name
        if any(_is_same_file(path, source) for source in self._sources):
            warn(
                f"{path} is skipped, because the inputs were read from it. "
                f"Choose another {option('name')} or {option('out')} to get a fresh copy."
            )
            return None
        if folded(name) in self._claims:
            raise FoldsheetError(
                f"Two files would be called {path}. Choose another {option('name')}."
            )
        claim = _Claim(path, self._temporaries.new(), if_unrecorded, series, _version(path))
        if claim.version:
            with open_record(self.folder, create=False) as record:
                self._check(claim, record)
        self._claims[folded(name)] = claim
        return claim.temporary

    def keep_earlier(self, pattern: str) -> None:
        """Our files with such names move together to a dated folder, in place of being replaced."""
        self._kept = pattern

    def scratch_file(self) -> Path:
        """A path for a file that is needed only until the block is left."""
        return self._temporaries.new()

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        with self._clearing_up:
            if error is None:
                try:
                    self._put_in_place()
                except OSError as late_error:
                    error = late_error
        # A closed pipe is the terminal's affair, and no fault of the folder.
        if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
            raise self._explained(error) from error

    def _make_folder(self) -> None:
        lineage = [self.folder, *self.folder.parents]
        self._folders_made = list(takewhile(lambda folder: not folder.exists(), lineage))
        if file := next(filter(Path.is_file, lineage), None):
            raise NotADirectoryError(errno.ENOTDIR, f"{file} is a file")
        self.folder.mkdir(parents=True, exist_ok=True)

    def _remove_folders_made(self) -> None:
        for folder in self._folders_made:
            with suppress(OSError):  # another run may have filled it
                folder.rmdir()

    def _check(self, claim: _Claim, record: Checksums, *, is_known_untouched: bool = False) -> None:
        def objection(path: Path) -> str | None:
            if is_known_untouched or self._is_kept(path, record) or record.is_untouched(path):
                return None
            return _EDITED if record.knows(path) else claim.if_unrecorded(path)

        check_replaceable(claim.path, objection, force=self._force)

    def _put_in_place(self) -> None:
        ready = [claim for claim in self._claims.values() if claim.temporary.exists()]
        if not ready:
            return
        new = [claim.entry() for claim in ready]
        with open_record(self.folder, create=True) as record:
            # A long run leaves time to open a file, or to save over it, after it was claimed.
            for claim in ready:
                if version := _version(claim.path):
                    self._check(claim, record, is_known_untouched=version == claim.version)
            with signals_held():
                self._move_earlier(new, record)
                record.save([*record.entries, *new])  # so it is true wherever the run is killed
                for claim in ready:
                    replace(claim.temporary, claim.path)
                    self.written.append(claim.path)
                self._folders_made.clear()
                self._remove_stale(ready, record)
                others = {path.name for path in self.folder.iterdir()} - {each.name for each in new}
                record.save([*(each for each in record.entries if each.name in others), *new])

    def _is_kept(self, path: Path, record: Checksums) -> bool:
        return bool(re.fullmatch(self._kept, path.name)) and record.knows(path)

    def _move_earlier(self, new: Sequence[Checksum], record: Checksums) -> None:
        earlier = {p.name: p for p in sorted(self.folder.iterdir()) if self._is_kept(p, record)}
        replaced = [each for each in new if each.name in earlier]
        # A workbook holds the time of its making, so only the other files can show a mere repeat.
        others = [each for each in replaced if not each.name.endswith(".xlsx")]
        is_repeat = others and all(checksum_of(earlier[e.name]) == e.checksum for e in others)
        if not replaced or (is_repeat and all(map(record.is_untouched, earlier.values()))):
            return
        day = datetime.date.fromtimestamp(min(each.stat().st_mtime for each in earlier.values()))
        names = (f"{day}-{number}" if number > 1 else str(day) for number in count(1))
        self.earlier = next(
            self.folder / name for name in names if not (self.folder / name).exists()
        )
        self.earlier.mkdir()
        for name, path in earlier.items():
            replace(path, self.earlier / name)

    def _remove_stale(self, written: Sequence[_Claim], record: Checksums) -> None:
        def is_in_use(path: Path) -> bool:
            """Where case is ignored, Ann's new file may be listed under her old name, ann."""
            claim = self._claims.get(folded(path.name))
            in_use = [*self._sources, *([claim.path] if claim else [])]
            return any(_is_same_file(path, each) for each in in_use)

        for series in dict.fromkeys(claim.series for claim in written):
            if series:
                current = [claim.path for claim in written if claim.series == series]
                self.removed += remove_stale(series, current, record, is_in_use)

    def _explained(self, error: OSError) -> FoldsheetError:
        real_names = {str(claim.temporary): claim.path for claim in self._claims.values()}
        if error.filename is None:
            return _unwritable(f"to the folder {self.folder}", error)
        path = real_names.get(str(error.filename), Path(str(error.filename)))
        if path.parent == self.folder:
            return _unwritable(str(path), error)
        return FoldsheetError(f"Cannot use {path}: {error.strerror}.")


def _unwritable(place: str, error: OSError) -> FoldsheetError:
    mend = _MENDS.get(error.errno or 0, "Choose another folder with {out}.")
    mend = mend.format(name=option("name"), out=option("out"))
    return FoldsheetError(f"Cannot write {place}: {error.strerror or error}. {mend}")


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size
