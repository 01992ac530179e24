"""The command that installs each system part on this computer."""

import platform
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class InstallCommands:
    pango: str
    harfbuzz_subset: str
    browser: str


_MSYS2 = "winget install MSYS2.MSYS2; C:\\msys64\\usr\\bin\\pacman -S mingw-w64-ucrt-x86_64-"
_COMMANDS = {
    "win32": InstallCommands(
        f"{_MSYS2}pango", f"{_MSYS2}harfbuzz", "winget install Microsoft.Edge"
    ),
    "darwin": InstallCommands(
        'brew install pango && export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"',
        "brew install harfbuzz",
        "brew install --cask google-chrome",
    ),
    "debian": InstallCommands(
        "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
        "sudo apt install libharfbuzz-subset0",
        "sudo apt install chromium",
    ),
    "fedora": InstallCommands(
        "sudo dnf install pango", "sudo dnf install harfbuzz", "sudo dnf install chromium"
    ),
    "arch": InstallCommands(
        "sudo pacman -S pango", "sudo pacman -S harfbuzz", "sudo pacman -S chromium"
    ),
    "suse": InstallCommands(
        "sudo zypper install libpango-1_0-0 libharfbuzz-subset0",
        "sudo zypper install libharfbuzz-subset0",
        "sudo zypper install chromium",
    ),
    "alpine": InstallCommands(
        "sudo apk add pango harfbuzz-subset",
        "sudo apk add harfbuzz-subset",
        "sudo apk add chromium",
    ),
}


def install_commands() -> InstallCommands:
    names = [sys.platform, *_linux_family()]
    return next((_COMMANDS[name] for name in names if name in _COMMANDS), _COMMANDS["debian"])


def _linux_family() -> list[str]:
    """The distribution's name, then those of its ancestors."""
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return []
    return [release["ID"], *release.get("ID_LIKE", "").split()]
