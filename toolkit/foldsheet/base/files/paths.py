"""Paths as users type them, the files that come with foldsheet, and why one cannot be opened."""

import glob
import os
import re
import shlex
import sys
from difflib import get_close_matches
from pathlib import Path

from foldsheet.base.errors import FoldsheetError

_PACKAGE = Path(__file__).resolve().parents[2]


def templates_folder() -> Path:
    bundled = _PACKAGE / "templates"
    return bundled if bundled.is_dir() else _PACKAGE.parent.parent / "templates"


# The name that stands in every file that we make.

CREATOR = "foldsheet"
WEB_PAGE_OPENING = f"<!doctype html>\n<!-- Made by {CREATOR} -->\n"


def typed_path(given: str | os.PathLike[str]) -> Path:
    """No shell expands ~ on Windows, in a study or in Python. A name such as ~$a.xlsx stays."""
    path = Path(given)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def has_wildcard(path: Path) -> bool:
    """Windows' shells pass * and ? on as they are. Elsewhere a file may have one in its name."""
    return bool({"*", "?"} & set(str(path))) and not os.path.lexists(path)


def matching_paths(path: Path) -> list[Path]:
    """What a pattern matches, without a spreadsheet's lock files. Brackets are no pattern."""
    if not has_wildcard(path):
        return [path]
    found = map(Path, glob.glob(str(path).replace("[", "[[]")))  # noqa: PTH207
    return sorted(each for each in found if not each.name.startswith("~$"))


def command_line(*words: str) -> str:
    """A command to paste into a terminal. On Windows it suits both cmd and PowerShell."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in words)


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
