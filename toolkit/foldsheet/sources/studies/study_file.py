"""Reads a study file, and tells all that is wrong with it at once."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from foldsheet.base.errors import FoldsheetError, SpellingError, refuse_all, suggest
from foldsheet.base.files.paths import typed_path
from foldsheet.poker.cards.ranges import with_names_replaced
from foldsheet.poker.inputs import ALIASES, CARD_INPUTS, INPUTS
from foldsheet.poker.opponents import Opponent
from foldsheet.sources.settings import (
    EXAMPLE_KEYS,
    example_problems,
    note_key,
    read_words,
    with_setting,
)
from foldsheet.sources.studies.opponents import (
    CURVES,
    check_opponent_name,
    check_range_name,
    read_calls,
    read_curve,
    read_named_range,
)
from foldsheet.sources.studies.syntax import TomlFile
from foldsheet.study.branding import PRINT_KEYS
from foldsheet.study.overrides import try_inputs
from foldsheet.study.study import INTRO, SAY, Example, Lesson, Study
from foldsheet.study.values.spellings import quoted

_RANGES = ("range", "their_range", "my_range")
_BESIDE_A_HAND = {"board", "range", "their_range", "equity", "outs"}


def completed_inputs(given: Mapping[str, Any], study: Study) -> dict[str, str]:
    """As texts, with named ranges written out.

    An example without a pot takes the study's first. One with a hand and nothing to give it an
    equity takes the study's board and ranges.
    """
    inputs = {name: _as_text(each) for name, each in given.items()}
    if "hand" in inputs and not _BESIDE_A_HAND & inputs.keys():
        inputs |= {name: text for name, text in study.card_texts.items() if name not in inputs}
    if "pot" not in inputs and "pot" in study.values:
        inputs["pot"] = f"{study.values['pot'][0].amount:.15g}"
    return {
        name: with_names_replaced(text, study.named_ranges) if name in _RANGES else text
        for name, text in inputs.items()
    }


def _as_text(given: Any) -> str:
    return ", ".join(map(str, given)) if isinstance(given, list) else " ".join(str(given).split())


FORMAT = 1
_SETTINGS_AT_THE_TOP = ("format", "title", "spots")
_TOP = (*_SETTINGS_AT_THE_TOP, "grid", "ranges", "opponents", "print", "notes", "examples")
_GRID = (*INPUTS, *ALIASES, *CARD_INPUTS)
_OPPONENT = (*CURVES, "calls")
_HOMES = {
    "at the top, above the first [heading]": _SETTINGS_AT_THE_TOP,
    "under [grid]": _GRID,
    "under [print]": PRINT_KEYS,
    "under [opponents.NAME]": _OPPONENT,
    "under [notes]": (INTRO,),
    "under [[examples]]": (SAY,),
}

Keys = tuple[str, ...]


def read_study(path: Path, filled: tuple[str, ...] = ()) -> Study:
    return _Reader(path, filled).study()


class _Reader:
    def __init__(self, path: Path, filled: tuple[str, ...]) -> None:
        self._path, self._filled = path, filled
        self._file = TomlFile(path)
        self._problems: list[tuple[int, str]] = []

    def study(self) -> Study:
        content = self._file.content
        self._check_format(content.get("format", 1))  # with none given, it is the first
        top = self._table((), content, _TOP)
        grid = self._table(("grid",), top.get("grid", {}), _GRID)
        ranges = self._ranges(top.get("ranges", {}))
        opponents = self._opponents(top.get("opponents", {}), ranges)
        study = Study(opponents=opponents, named_ranges=ranges, sources=(self._path,))
        if "spots" in top:
            study = self._with_spots(study, top["spots"], grid)
        study = self._with_look(study, top)
        study, problems = try_inputs(study, grid, lambda name: self._place(("grid", name)))
        for problem in problems:
            line = re.match(r"line (\d+)", problem)
            self._problems.append((int(line[1]) if line else 0, problem))
        notes = self._notes(top.get("notes", {}))
        study = replace(study, lesson=Lesson(notes, self._examples(top.get("examples", []), study)))
        ordered = sorted(self._problems, key=lambda each: each[0])
        refuse_all(str(self._path), [text for _, text in ordered])
        return study

    def _place(self, keys: Keys) -> str:
        line, name = self._file.line_of(keys), ".".join(keys)
        if keys[0] == "examples" and keys[2:]:
            name = f"example {keys[1]}, {keys[2]}"
        return f"line {line}, {name}" if line else name

    def _note(self, keys: Keys, problem: str) -> None:
        self._problems.append((self._file.line_of(keys), f"{self._place(keys)}: {problem}"))

    @contextmanager
    def _at(self, *keys: str) -> Iterator[None]:
        try:
            yield
        except (SpellingError, FoldsheetError) as error:
            self._note(keys, str(error).replace("\n", "\n  "))

    def _check_format(self, given: Any) -> None:
        if str(given) in (str(FORMAT), f"{FORMAT}.0"):
            return
        if str(given).replace(".", "", 1).isdecimal() and float(given) > FORMAT:
            raise FoldsheetError(
                f"{self._path} is in format {given}, which is newer than this foldsheet reads "
                f"(format {FORMAT}). Upgrade foldsheet to read it."
            )
        self._note(("format",), f"{quoted(str(given))} is not a format. Write format = {FORMAT}.")

    def _table(self, keys: Keys, given: Any, known: Keys | None) -> dict[str, Any]:
        """The known keys of a table, or all if `known` is None."""
        if not isinstance(given, dict):
            name = ".".join(keys) + ".NAME" * (keys == ("opponents",))
            self._note(
                keys, f"It must be a heading, [{name}], with its settings on the lines below."
            )
            return {}
        if known is None:
            return given
        for key in [key for key in given if key not in known]:
            home = next((home for home, names in _HOMES.items() if key in names), None)
            mend = f"It belongs {home}." if home else suggest(key, known)
            self._note((*keys, key), f"There is no such key{' here' * bool(home)}. {mend}")
        return {key: value for key, value in given.items() if key in known}

    def _ranges(self, given: Any) -> dict[str, str]:
        """A range may use those above it. A faulty one is kept, so that it is only one fault."""
        ranges: dict[str, str] = {}
        for name, hands in self._table(("ranges",), given, None).items():
            read = "any"
            with self._at("ranges", name):
                check_range_name(name)
                read = read_named_range(hands, ranges)
            ranges[name] = read
        return ranges

    def _opponents(self, given: Any, ranges: dict[str, str]) -> tuple[Opponent, ...]:
        """A faulty opponent is still returned, so that naming it is not a second fault."""
        opponents: list[Opponent] = []
        for name, settings in self._table(("opponents",), given, None).items():
            keys = ("opponents", name)
            if name in CURVES:
                self._note(keys, "It belongs under a heading with a name: [opponents.station].")
                continue
            with self._at(*keys):
                check_opponent_name(name, [each.name for each in opponents])
            curves: dict[str, Any] = {}
            for key, points in self._table(keys, settings, _OPPONENT).items():
                curves[key], problems = (
                    read_calls(points, ranges) if key == "calls" else read_curve(key, points)
                )
                for problem in problems:
                    self._note((*keys, key), problem)
            if not {"fold", "calls"} & curves.keys() and isinstance(settings, dict):
                self._note(keys, f"It needs its folds by size, such as fold = {CURVES['fold']}.")
            opponents.append(Opponent(name, **{"fold": ()} | curves))
        return tuple(opponents)

    def _notes(self, given: Any) -> dict[str, str]:
        notes = {}
        for name, text in self._table(("notes",), given, None).items():
            with self._at("notes", name):
                key = note_key(name)
                if key in notes:
                    raise SpellingError(f"There is a note on {key} already. Keep only one.")
                notes[key] = read_words(text)
        return {key: words for key, words in notes.items() if words}

    def _examples(self, given: Any, study: Study) -> tuple[Example, ...]:
        if not isinstance(given, list) or not all(isinstance(each, dict) for each in given):
            self._note(("examples",), "Head each example [[examples]], with two pairs of brackets.")
            return ()
        examples = []
        for number, settings in enumerate(given, 1):
            keys, words = ("examples", str(number)), ""
            known = self._table(keys, settings, EXAMPLE_KEYS)
            is_whole = len(known) == len(settings)
            with self._at(*keys, SAY):
                words = read_words(known.pop(SAY, ""))
            examples.append(Example(completed_inputs(known, study), words))
            for name, problem in example_problems(study, examples[-1], number):
                if name or is_whole:  # a misspelt key is one fault, and not also a lack
                    line = self._file.line_of((*keys, name))
                    self._problems.append((line, f"line {line}, {problem}"))
        return tuple(examples)

    def _with_spots(self, study: Study, given: Any, grid: dict[str, Any]) -> Study:
        from foldsheet.sources.lists.spot_list import read_spots

        with self._at("spots"):
            path = self._beside(given)
            if path.suffix.lower() == ".toml":
                raise SpellingError(f"{quoted(given)} is a study. Name a list, such as spots.csv.")
            opponents = [each.name for each in study.opponents]
            spots = read_spots(path, opponents, (*grid, *self._filled), study.named_ranges)
            return replace(study, spots=spots, sources=(*study.sources, path))
        return study

    def _with_look(self, study: Study, top: dict[str, Any]) -> Study:
        printing = self._table(("print",), top.get("print", {}), PRINT_KEYS)
        settings: dict[Keys, Any] = {("print", key): value for key, value in printing.items()}
        if "title" in top:
            settings["title",] = top["title"]
            if "title" in printing:
                self._note(("print", "title"), "The title is given at the top too. Keep only one.")
        for keys, given in settings.items():
            with self._at(*keys):
                value = self._beside(given) if keys[-1] in ("logo", "templates") else given
                study = replace(study, look=with_setting(study.look, keys[-1], value))
                if keys[-1] == "logo":
                    study = replace(study, sources=(*study.sources, value))
        return study

    def _beside(self, given: Any) -> Path:
        """A path as the study means it, on whichever system it was written."""
        if not isinstance(given, str) or not given.strip() or not given.isprintable():
            raise SpellingError(f"{given!r} is not a path. Write one in quotation marks.")
        return self._path.parent / typed_path(given.strip().replace("\\", "/"))
