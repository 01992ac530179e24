"""Gathers a run's files under temporary names, and gives them their real names together."""

import errno
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from types import TracebackType
from typing import Self

from foldsheet.errors import FoldsheetError, warn
from foldsheet.files.names import folded
from foldsheet.files.record import Entry, Record, checksum_of, open_record
from foldsheet.files.replacing import Objection, check_replaceable, replace
from foldsheet.files.series import Series, remove_stale
from foldsheet.files.signals import signals_held, termination_unwinding
from foldsheet.files.temporaries import Temporaries, sweep
from foldsheet.options import option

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
    series: Series | None
    version: tuple[int, int] | None  # of the file that stood there when it was claimed

    def entry(self) -> Entry:
        series = self.series.label if self.series else ""
        return Entry(self.path.name, checksum_of(self.temporary), series)


class Outputs:
    """Claim every file, write each to the path that its claim gave, then leave the block."""

    def __init__(self, folder: Path, *, force: bool = False, sources: Sequence[Path] = ()) -> None:
        self.folder = folder
        self.written: list[Path] = []
        self.removed: list[Path] = []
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
        self, name: str, if_unrecorded: Objection, series: Series | None = None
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

    def _check(self, claim: _Claim, record: Record, *, is_known_untouched: bool = False) -> None:
        def objection(path: Path) -> str | None:
            if is_known_untouched or record.is_untouched(path):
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
                record.save([*record.entries, *new])  # so it is true wherever the run is killed
                for claim in ready:
                    replace(claim.temporary, claim.path)
                    self.written.append(claim.path)
                self._folders_made.clear()
                self._remove_stale(ready, record)
                others = {path.name for path in self.folder.iterdir()} - {each.name for each in new}
                record.save([*(each for each in record.entries if each.name in others), *new])

    def _remove_stale(self, written: Sequence[_Claim], record: Record) -> None:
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
