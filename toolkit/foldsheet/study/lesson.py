"""A coach's own words: notes on the charts, and examples with what is said of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from foldsheet.values.value import Values

INTRO = "intro"
SAY = "say"


@dataclass(frozen=True)
class Example:
    inputs: Mapping[str, str]  # as typed
    say: str = ""


@dataclass(frozen=True)
class Lesson:
    notes: Mapping[str, str] = field(default_factory=dict)  # by chart, or under INTRO
    examples: tuple[Example, ...] = ()
    game: Values = field(default_factory=dict, compare=False)  # where a workbook has set one

    def __bool__(self) -> bool:
        return bool(self.notes or self.examples)
