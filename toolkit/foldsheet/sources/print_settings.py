"""Reads print settings as users give them, in flags, a study or a workbook."""

import os
import re
from dataclasses import replace
from typing import Any

from foldsheet.charts.declarations import chart_names
from foldsheet.choices import choice
from foldsheet.errors import SpellingError
from foldsheet.files.shell import typed_path
from foldsheet.phrasing import printable_line
from foldsheet.style.print_settings import LAYOUTS, LONGEST_TEXTS, PAPERS, PrintSettings


def with_setting(settings: PrintSettings, key: str, given: Any) -> PrintSettings:
    """The settings with one changed. Raises SpellingError, without the place."""
    return replace(settings, **{key: _checked(key, given)})


def _checked(key: str, given: Any) -> Any:
    if key == "mono":
        if not isinstance(given, bool):
            raise SpellingError(f'"{given}" is not true or false. Write one, with no quotes.')
        return given
    if key == "charts":
        return chart_names(list(map(str, given)) if isinstance(given, list | tuple) else str(given))
    if isinstance(given, bool | list | tuple | dict):
        raise SpellingError(f"{given!r} is not a text. Write one text, in quotation marks.")
    return _checked_text(key, str(given))


def _checked_text(key: str, given: str) -> Any:
    match key:
        case "paper":
            return choice(given, PAPERS)
        case "layout":
            return choice(given, LAYOUTS)
        case "accent":
            return _colour(given)
        case "logo":
            from foldsheet.style.logo import read_logo

            return read_logo(typed_path(given))
        case "templates":
            folder = typed_path(given)
            # Path.is_dir raises on an overlong name.
            if not given or not os.path.isdir(folder):
                raise SpellingError(f'"{given}" is not a folder. Give the folder of templates.')
            return folder
    return _one_line(given, LONGEST_TEXTS[key])


def _one_line(text: str, longest: int) -> str:
    line = printable_line(text)
    if len(line) > longest:
        raise SpellingError(
            f'"{line[:20]}…" has {len(line):,} characters. Shorten it to {longest} or fewer.'
        )
    return line


def _colour(given: str) -> str:
    from PIL import ImageColor

    text = given.strip()
    try:
        channels = ImageColor.getrgb(f"#{text}" if re.fullmatch("[0-9a-fA-F]{6}", text) else text)
    except ValueError:
        raise SpellingError(
            f'"{given}" is not a colour. Write it like "{PrintSettings.accent}" or navy.'
        ) from None
    return "#" + "".join(f"{min(channel, 255):02x}" for channel in channels[:3])
