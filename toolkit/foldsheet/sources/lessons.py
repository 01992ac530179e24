"""Reads a coach's notes and examples, as a study or a workbook gives them."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from foldsheet import limits
from foldsheet.charts.declarations import CHART_NAMES
from foldsheet.choices import choice
from foldsheet.errors import FoldsheetWarning, InputError, SpellingError
from foldsheet.phrasing import printable_line
from foldsheet.poker.inputs import ALIASES, CARD_INPUTS, INPUTS
from foldsheet.study.lesson import INTRO, SAY, Example
from foldsheet.study.lesson_examples import example_grid
from foldsheet.study.study import Study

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
