"""Finds an installed Edge, Chrome or Chromium."""

import os
import shutil
import sys
from pathlib import Path

from foldsheet.printing.engines.messages import NoEngineError

BROWSER_SETTING = "FOLDSHEET_BROWSER"

_COMMANDS = (
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "microsoft-edge-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "msedge",
)
_ON_WINDOWS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_ON_LINUX = ("/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/usr/bin/chromium")


def find_browser() -> Path | None:
    if chosen := os.environ.get(BROWSER_SETTING):
        # Windows keeps the quotes of `set NAME="C:\Program Files\..."`.
        if program := shutil.which(chosen.strip('"')):
            return Path(program).absolute()
        raise NoEngineError(
            f"{BROWSER_SETTING} is {chosen}, which is not a program. "
            "Set it to the full path of Edge, Chrome or Chromium, or unset it."
        )
    found = filter(None, map(shutil.which, [*_COMMANDS, *usual_places(sys.platform)]))
    return next((Path(program).absolute() for program in found), None)


def usual_places(system: str) -> list[str]:
    if system == "win32":
        roots = map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA"))
        return [str(Path(root, place)) for root in roots if root for place in _ON_WINDOWS]
    if system == "darwin":
        return [
            f"{root}/Applications/{name}.app/Contents/MacOS/{name}"
            for root in ("", Path.home())
            for name in _ON_MACOS
        ]
    return list(_ON_LINUX)
