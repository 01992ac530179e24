"""Reads print settings and a coach's notes, as flags, a study or a workbook give them."""

import os
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from foldsheet.analysis.charts.declarations import CHART_NAMES, chart_names
from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetWarning, InputError, SpellingError
from foldsheet.base.files.paths import typed_path
from foldsheet.base.options import choice
from foldsheet.base.phrasing import printable_line
from foldsheet.poker.inputs import ALIASES, CARD_INPUTS, INPUTS
from foldsheet.study.branding import LAYOUTS, LONGEST_TEXTS, PAPERS, PrintSettings
from foldsheet.study.examples import example_grid
from foldsheet.study.study import INTRO, SAY, Example, Study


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
            from foldsheet.study.logo import read_logo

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


NOTE_KEYS = (INTRO, *CHART_NAMES)
EXAMPLE_KEYS = (SAY, *CARD_INPUTS, *INPUTS, *ALIASES)


def note_key(given: str) -> str:
    return choice(given.strip().replace("_", "-").replace(" ", "-"), NOTE_KEYS)


def read_words(given: Any) -> str:
    """A coach's text with its line breaks, and without the signs that cannot be printed."""
    if not isinstance(given, str):
        raise SpellingError(
            'It must be one text in quotation marks. For several lines, begin and end with """.'
        )
    words = "\n".join(map(printable_line, given.splitlines())).strip()
    if len(words) > limits.NOTE_CHARACTERS:
        raise SpellingError(
            f"It has {len(words):,} characters. Shorten it to {limits.NOTE_CHARACTERS:,} or fewer."
        )
    return words


def example_problems(study: Study, example: Example, number: int) -> Iterator[tuple[str, str]]:
    """Each problem, after the input that it concerns or else "". Warnings wait for the printing."""
    try:
        with warnings.catch_warnings(action="ignore", category=FoldsheetWarning):
            example_grid(study, example, number)
    except InputError as error:
        for problem in str(error).splitlines():
            named = re.match(r"example \d+, (\w+)", problem)
            yield named[1] if named else "", problem
