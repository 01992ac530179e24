"""Decides whether a file that already exists may be replaced."""

from collections.abc import Callable
from pathlib import Path

from foldsheet.errors import FoldsheetError

Obstacle = Callable[[Path], str | None]


def check_replaceable(path: Path, reason_not_to_replace: Obstacle | None, *, force: bool) -> None:
    if not path.is_file():
        raise FoldsheetError(f"{path} exists and is not a file. Choose another --name or --out.")
    replace(path, path)  # changes nothing, but Windows refuses it while the file is open
    if force:
        return
    lock = _lock_file(path)
    # An edit is named first, since the advice to force a stale lock would cost the user that edit.
    if reason_not_to_replace and (phrase := reason_not_to_replace(path)):
        also = " It is also open in a spreadsheet program: close it first." if lock else ""
        raise FoldsheetError(
            f"{path} {phrase}. Choose another --name or --out, or pass --force to replace it.{also}"
        )
    if lock:
        raise FoldsheetError(
            f"{path} is open in a spreadsheet program. Close it and try again. If it is not "
            f"open, the lock file {lock.name} is stale: delete that, or pass --force."
        )


def replace(new: Path, path: Path) -> None:
    try:
        new.replace(path)
    except PermissionError as error:
        raise FoldsheetError(
            f"{path} is open in a spreadsheet program or a viewer, or is protected. "
            "Close it and try again, or choose another --name or --out."
        ) from error


def _lock_file(path: Path) -> Path | None:
    """What LibreOffice or Excel keeps beside a file that it has open."""
    # Office may drop a name's first letters. Such a lock could be a shorter-named neighbour's.
    shortened = [path.name[cut:] for cut in (1, 2) if cut < len(path.stem)]
    names = [f".~lock.{path.name}#", f"~${path.name}"]
    names += [f"~${name}" for name in shortened if not (path.parent / name).exists()]
    return next(filter(Path.exists, map(path.with_name, names)), None)
