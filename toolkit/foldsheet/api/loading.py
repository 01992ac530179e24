"""Makes a study of a source and the settings that go over it."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from foldsheet.analysis.charts.counted.shove_inputs import with_shove_spot
from foldsheet.base.errors import InputError, SpellingError
from foldsheet.base.files.paths import typed_path
from foldsheet.base.options import option
from foldsheet.sources.settings import with_setting
from foldsheet.study.branding import PRINT_KEYS
from foldsheet.study.cards import refuse_incomplete_cards
from foldsheet.study.overrides import try_inputs
from foldsheet.study.study import Study
from foldsheet.study.tournaments import with_tournament_checked

Source: TypeAlias = str | os.PathLike[str] | Study | None


def study_from(source: Source, settings: Mapping[str, Any], chart: str | None = None) -> Study:
    """Raises one InputError for all the bad settings. One that is None counts as not given."""
    inputs = {name: given for name, given in settings.items() if name not in PRINT_KEYS}
    filled = tuple(name for name, given in inputs.items() if given is not None)
    study, problems = try_inputs(_read(source, filled), inputs)
    look = study.look
    for key in PRINT_KEYS:
        if settings.get(key) is not None:
            try:
                look = with_setting(look, key, settings[key])
            except SpellingError as error:
                problems.append(f"{option(key)}: {error}")
    if problems:
        raise InputError("\n".join(problems))
    study = replace(study, look=look)
    refuse_incomplete_cards(study, charts=(*look.charts, chart))
    return with_shove_spot(with_tournament_checked(study), [chart] if chart else look.charts)


def warn_of_what_is_left_out(study: Study) -> None:
    """Name the user's own sheets and columns, which files made from a workbook will lack."""
    if study.sources and _is_our_workbook(study.sources[0]):
        from foldsheet.workbook.read.study import warn_of_own_work

        warn_of_own_work(study.sources[0])


def _is_our_workbook(path: Path) -> bool:
    if path.suffix.lower() != ".xlsx" or not os.path.isfile(path):
        return False
    from foldsheet.workbook.read.opening import is_ours

    return is_ours(path)


def _read(source: Source, filled: tuple[str, ...]) -> Study:
    if source is None or isinstance(source, Study):
        return source or Study()
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"The source is a {type(source).__name__}. Give a file's path or a Study, "
            "and give inputs by name, as in pot=100."
        )
    path = typed_path(source)
    if _is_our_workbook(path):
        from foldsheet.workbook.read.study import read_workbook

        return read_workbook(path)
    from foldsheet.sources.source import read_source

    return read_source(path, filled)
