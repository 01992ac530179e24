"""How a study's documents look: the coach's mark and the paper."""

import os
import re
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from foldsheet.study.charts import chart_names
from foldsheet.study.choosing import choice
from foldsheet.system.errors import SpellingError
from foldsheet.system.logo import Logo
from foldsheet.system.phrasing import printable_line
from foldsheet.system.shell import typed_path

PAPERS = ("a4", "letter")
LAYOUTS = ("page", "cards")
LONGEST_TEXTS = {"title": 300, "author": 200, "unit": 12}


@dataclass(frozen=True)
class Look:
    title: str = ""
    author: str = ""
    logo: Logo | None = None
    accent: str = "#0f6b5c"
    unit: str = ""  # labels amounts, when they were typed without one
    paper: str = PAPERS[0]
    layout: str = LAYOUTS[0]
    mono: bool = False
    templates: Path | None = None
    charts: tuple[str, ...] = ()  # none means the default set

    @property
    def mark(self) -> str:
        """The title and the author, for a footer."""
        return " · ".join(filter(None, (self.title, self.author)))

    def having(self, key: str, given: Any) -> Self:
        """With one setting as a user gave it. Raises SpellingError, without the place."""
        return replace(self, **{key: _checked(key, given)})


LOOK_KEYS = tuple(field.name for field in fields(Look))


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
            from foldsheet.system.logo import read_logo

            return read_logo(typed_path(given))
        case "templates":
            folder = typed_path(given)
            # Path.is_dir raises on an overlong name.
            if not given or not os.path.isdir(folder):  # noqa: PTH112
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
            f"\"{given}\" is not a colour. Write it like '{Look.accent}' or navy."
        ) from None
    return "#" + "".join(f"{min(channel, 255):02x}" for channel in channels[:3])
