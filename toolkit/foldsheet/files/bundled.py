"""Finds the templates, which a wheel holds inside the package and a checkout beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def templates_folder() -> Path:
    bundled = _PACKAGE / "templates"
    return bundled if bundled.is_dir() else _PACKAGE.parent.parent / "templates"
