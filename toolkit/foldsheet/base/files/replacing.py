"""Decides whether a file that already exists may be replaced, and replaces it."""

import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from foldsheet.base.errors import FoldsheetError
from foldsheet.base.options import option

Objection = Callable[[Path], str | None]  # such as "was not written by foldsheet", or None

# Windows refuses to replace a file while a virus scanner or an indexer glances at it.
_PAUSES_BETWEEN_TRIES = (0.02, 0.05, 0.1, 0.3) if sys.platform == "win32" else ()


def check_replaceable(path: Path, objection: Objection, *, force: bool) -> None:
    if not path.is_file():
        raise FoldsheetError(
            f"{path} exists and is not a file. Choose another {option('name')} or {option('out')}."
        )
    if not is_read_only(path):
        replace(path, path)  # changes nothing, but Windows refuses it while the file is open
    if force:
        return
    lock = lock_file_of(path)
    # An edit is named first, since the advice to force a stale lock would cost the user that edit.
    if phrase := objection(path) or (is_read_only(path) and "is read-only"):
        also = " It is also open in a spreadsheet program: close it first." if lock else ""
        raise FoldsheetError(
            f"{path} {phrase}. Choose another {option('name')} or {option('out')}, "
            f"or pass {option('force', True)} to replace it.{also}"
        )
    if lock:
        raise FoldsheetError(
            f"{path} is open in a spreadsheet program. Close it and try again. If it is not "
            f"open, the lock file {lock.name} is stale: delete that, "
            f"or pass {option('force', True)}."
        )


def is_read_only(path: Path) -> bool:
    return not path.stat().st_mode & stat.S_IWUSR


def replace(new: Path, path: Path) -> None:
    try:
        if sys.platform == "win32" and path.exists() and is_read_only(path):
            path.chmod(stat.S_IWRITE)  # only --force gets this far
        for pause in _PAUSES_BETWEEN_TRIES:
            with suppress(PermissionError):
                new.replace(path)
                return
            time.sleep(pause)
        new.replace(path)
    except PermissionError as error:
        raise FoldsheetError(
            f"{path} is open in a spreadsheet program or a viewer, or is protected. "
            f"Close it and try again, or choose another {option('name')} or {option('out')}."
        ) from error


def lock_file_of(path: Path) -> Path | None:
    """What LibreOffice or Excel keeps beside a file that it has open."""
    # Office may drop a name's first letters. Such a lock could be a shorter-named neighbour's.
    shortened = [path.name[cut:] for cut in (1, 2) if cut < len(path.stem)]
    names = [f".~lock.{path.name}#", f"~${path.name}"]
    names += [f"~${name}" for name in shortened if not (path.parent / name).exists()]
    return next(filter(Path.exists, map(path.with_name, names)), None)
