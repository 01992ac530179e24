"""`foldsheet drill`: a worksheet and its answer key."""

from typing import Annotated

from foldsheet.api.choices import DRILL_FORMATS, USUAL_QUESTIONS
from foldsheet.api.loading import study_from
from foldsheet.cli.console import say
from foldsheet.cli.flags import (
    Branding,
    Files,
    Inputs,
    Source,
    destination_from,
    flag_option,
    say_written,
)
from foldsheet.study.grid import Grid

_FORMATS_HELP = f"Any of {', '.join(DRILL_FORMATS)}. Default: {DRILL_FORMATS[0]}."
Formats = Annotated[list[str] | None, flag_option("format", "KINDS", _FORMATS_HELP, DRILL_FORMATS)]
Questions = Annotated[
    int, flag_option("questions", "NUMBER", f"How many questions. Default: {USUAL_QUESTIONS}.")
]
Seed = Annotated[int | None, flag_option("seed", "NUMBER", "Repeats an earlier set of questions.")]


def drill(
    *,
    source: Source = None,
    inputs: Inputs,
    files: Files,
    format: Formats = None,
    questions: Questions = USUAL_QUESTIONS,
    seed: Seed = None,
    branding: Branding,
) -> None:
    """Write a worksheet, and an answer key with the working.

    \b
    Examples:
      foldsheet drill
      foldsheet drill --questions 12 --seed 7 --unit bb
    """
    from foldsheet.api.jobs import drill_files, fresh_seed

    grid = Grid(study_from(source, inputs | branding))
    used = fresh_seed() if seed is None else seed
    formats = format or DRILL_FORMATS[0]
    say_written(drill_files(grid, destination_from(files), questions, used, formats=formats))
    if seed is None:
        say(f"To get the same questions again, add --seed {used}.")
