"""Says why a user's file cannot be opened, and what to do about it."""

import os
import sys
from difflib import get_close_matches
from pathlib import Path

from foldsheet.errors import FoldsheetError
from foldsheet.files.shell import has_wildcard, matching_paths

_MOST_NAMED = 5


def cannot_read(path: Path, error: OSError) -> FoldsheetError:
    if has_wildcard(path):  # which Windows reports as an invalid argument
        names = ", ".join(each.name for each in matching_paths(path)[:_MOST_NAMED])
        if not names:
            return FoldsheetError(f"No file matches {path}. Check its name and its folder.")
        return FoldsheetError(f"{path} has a wildcard, but one file is read. Name one: {names}.")
    if isinstance(error, FileNotFoundError):
        return FoldsheetError(f"{path} does not exist. {_nearest(path)}")
    if os.path.isdir(path):
        return FoldsheetError(f"{path} is a folder. Give a file inside it.")
    if isinstance(error, PermissionError) and sys.platform == "win32":
        return FoldsheetError(
            f"{path} is held by another program, such as Excel or OneDrive, or you may not read "
            "it. Close that program, and try again."
        )
    return FoldsheetError(
        f"{path} cannot be read: {error.strerror or error}. Check its name and permissions."
    )


def _nearest(path: Path) -> str:
    try:
        names = {each.name.casefold(): each.name for each in path.parent.iterdir()}
    except OSError:
        names = {}
    near = get_close_matches(path.name.casefold(), names, n=1, cutoff=0.75)
    return f"Did you mean {names[near[0]]}?" if near else "Check its name and its folder."
