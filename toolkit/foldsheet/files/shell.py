"""Paths and commands as a user types them, whichever shell they have."""

import glob
import os
import re
import shlex
import sys
from pathlib import Path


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
