"""Removes the files that an earlier run wrote for a member, or a page, that is now gone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from foldsheet.base.errors import warn
from foldsheet.base.files.checksums import Checksums
from foldsheet.base.files.replacing import is_read_only, lock_file_of


@dataclass(frozen=True)
class FileSeries:
    """Files of which a run writes one for each member, or for each page."""

    label: str  # what the record calls it, such as "week-report by member"
    pattern: str  # matches the name of any file that could belong to it


def members_series(stem: str, column: str) -> FileSeries:
    """The reports that a run writes beside the whole group's, one for each value of a column."""
    return FileSeries(f"{stem} by {column}".casefold(), rf"{re.escape(stem)}-.+\.(pdf|xlsx|csv)")


def remove_stale(
    series: FileSeries,
    current: Sequence[Path],
    record: Checksums,
    is_in_use: Callable[[Path], bool],
) -> list[Path]:
    """Remove the untouched files of members or pages that `current` lacks, and warn of others.

    A member's workbook is not stale just because this run wrote only PDFs.
    """
    stems = {path.stem for path in current}
    in_series = {entry.name for entry in record.entries if entry.series == series.label}
    removed: list[Path] = []
    edited: list[Path] = []
    unknown: list[Path] = []
    for path in sorted(current[0].parent.iterdir()):
        if path.stem in stems or not re.fullmatch(series.pattern, path.name) or is_in_use(path):
            continue
        if path.name in in_series:
            (removed if _remove_if_untouched(path, record) else edited).append(path)
        elif not record.knows(path):
            unknown.append(path)
    _warn_of(edited, "Out of date, but kept for being edited, open or read-only")
    _warn_of(unknown, "Not written by this run, and perhaps out of date")
    return removed


def _remove_if_untouched(path: Path, record: Checksums) -> bool:
    try:
        if is_read_only(path) or lock_file_of(path) or not record.is_untouched(path):
            return False
        path.unlink()
    except OSError:
        return False
    return True


def _warn_of(paths: Sequence[Path], finding: str) -> None:
    if paths:
        warn(f"{finding}: {', '.join(map(str, paths))}.")
