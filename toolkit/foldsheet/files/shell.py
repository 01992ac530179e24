"""Paths and commands as a user types them, whichever shell they have."""

import os
import shlex
import sys
from pathlib import Path


def typed_path(given: str | os.PathLike[str]) -> Path:
    """No shell expands ~ on Windows, in a study or in Python. A name such as ~$a.xlsx stays."""
    path = Path(given)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def command_line(*words: str) -> str:
    """To paste into a terminal. The Windows command prompt knows only double quotation marks."""
    if sys.platform != "win32":
        return shlex.join(words)
    from subprocess import list2cmdline

    return list2cmdline(words)
